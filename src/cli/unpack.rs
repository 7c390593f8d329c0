//! `moonsnake unpack`.

use super::output;
use crate::store::Store;
use crate::text::Problem;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake unpack friend.replay -o friend";

/// Write a replay's level and mods into a folder, ready to play and edit
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The replay's name or path
    file: PathBuf,

    /// The folder to write into; nothing in it is overwritten
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    output: PathBuf,
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    let store = Store::from_env();
    let header = store.load_replay(&args.file)?.header;
    let unpacked = store.unpack(&header, &args.output)?;
    unpacked.warnings.iter().for_each(output::report);
    for path in [&unpacked.level].into_iter().chain(&unpacked.mods) {
        output::out(format_args!("Wrote {}", path.display()));
    }
    let (level, seed) = (output::shell_word(&unpacked.level), header.seed);
    let players = if header.players() > 1 {
        format!(" --players {}", header.players())
    } else {
        String::new()
    };
    output::out(format_args!(
        "Play the same game with:\n  moonsnake play {level} --seed {seed}{players}"
    ));
    Ok(ExitCode::SUCCESS)
}
