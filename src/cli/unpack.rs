//! `moonsnake unpack`.

use super::output;
use crate::engine::RulesVersion;
use crate::store::{Store, Unpacked};
use crate::text::Problem;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake unpack friend.replay -o friend
  moonsnake unpack caves.pack -o caves";

/// Write the levels and mods of a replay or a pack into a folder, ready to play and edit
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The name or path of the replay or the pack
    file: PathBuf,

    /// The folder to write into; nothing in it is overwritten
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    output: PathBuf,
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    let store = Store::from_env();
    if let Some(pack) = store.finder.find_pack(&args.file) {
        let (contents, warnings) = store.packs.contents_of(&pack)?;
        warnings.iter().for_each(output::report);
        print_files(&store.authoring.unpack_pack(&contents, &args.output)?);
        let folder = output::shell_word(&args.output.join(""));
        output::out(format_args!("Play them with:\n  moonsnake play {folder}"));
        return Ok(ExitCode::SUCCESS);
    }
    let header = store.loader.load_replay(&args.file)?.header;
    let unpacked = store.authoring.unpack(&header, &args.output)?;
    print_files(&unpacked);
    if header.rules < RulesVersion::NEWEST && !header.mods.is_empty() {
        output::report(&older_rules_warning(header.rules, &args.file));
    }
    let level = output::shell_word(&unpacked.level);
    let seed = header.seed;
    let players = match header.players() {
        1 => String::new(),
        count => format!(" --players {count}"),
    };
    let mut carry = String::new();
    if !header.carry.is_empty() {
        carry = format!(" --carry {}", output::shell_word(header.carry.as_json().as_ref()));
    }
    output::out(format_args!(
        "Play its level, mods and seed with:\n  moonsnake play {level} --seed {seed}{players}{carry}"
    ));
    Ok(ExitCode::SUCCESS)
}

fn older_rules_warning(rules: RulesVersion, replay: &Path) -> Problem {
    let [then, now] = [rules, RulesVersion::NEWEST].map(|rules| rules as u32);
    let replay = output::shell_word(replay);
    Problem::warning(format!(
        "this replay has rules {then}, and a new game has rules {now}, so its mods may play differently"
    ))
    .note(format!("to play it under rules {then}, run `moonsnake replay {replay}` and press G"))
}

fn print_files(unpacked: &Unpacked) {
    unpacked.warnings.iter().for_each(output::report);
    for path in [&unpacked.level].into_iter().chain(&unpacked.others) {
        output::out(format_args!("Wrote {}", path.display()));
    }
}
