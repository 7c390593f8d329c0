//! `moonsnake pack`, and what the other commands do with a pack.

use super::{check, output};
use crate::level;
use crate::store::{Kind, Pack, Packed, Request, Store};
use crate::text::{Problem, counted};
use clap::builder::{PathBufValueParser, TypedValueParser};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake pack caves -o caves.pack
  moonsnake export caves.pack -o caves.html";

/// Put a folder's levels, their mods and their ghosts into one text file
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder's path, or a pack's name
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,

    /// The file to write
    #[arg(short, long, value_name = "OUT.pack")]
    #[arg(value_parser = PathBufValueParser::new().try_map(pack_file))]
    output: PathBuf,
}

/// The ending keeps a typing slip from replacing a level or a mod.
fn pack_file(path: PathBuf) -> Result<PathBuf, &'static str> {
    if Pack::has_ending(&path) { Ok(path) } else { Err("end it in .pack") }
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    let store = Store::from_env();
    let by_path = || store.pack_in_folder(&args.folder).filter(|_| args.folder.is_dir());
    let pack = by_path().or_else(|| store.find_pack(&args.folder)).ok_or_else(|| {
        Problem::error(format!("cannot find a folder or a pack `{}`", args.folder.display()))
    })?;
    let packed = Packed { name: Pack::in_file(&args.output).name, ..to_send(&store, &pack)? };
    let text = packed.to_text();
    store.write(&args.output, text.as_bytes())?;
    let ghosts = packed.levels.iter().filter(|entry| entry.ghost.is_some()).count();
    let [levels, mods, ghosts] =
        [(packed.levels.len(), "level"), (packed.mods.len(), "mod"), (ghosts, "ghost")]
            .map(|(count, noun)| counted(count as u64, noun));
    let (path, size) = (args.output.display(), text.len().div_ceil(1000));
    output::out(format_args!("Wrote {path} ({size} kB): {levels}, {mods} and {ghosts}"));
    Ok(ExitCode::SUCCESS)
}

/// Gathers a pack, and refuses it if a level has an error, which its receiver could not mend.
pub fn to_send(store: &Store, pack: &Pack) -> Result<Packed, Problem> {
    let store = &store.listing_once();
    let (packed, left_out) = store.packed(pack)?;
    let mut faulty = 0;
    for level in store.levels_in(pack)? {
        let problems = check::problems(store, &level, Kind::Level);
        problems.iter().for_each(output::report);
        faulty += u64::from(problems.iter().any(Problem::is_error));
    }
    if faulty > 0 {
        let message =
            format!("nothing was written, for the errors in {}", counted(faulty, "level"));
        return Err(Problem::error(message));
    }
    if !left_out.is_empty() {
        let ghosts = counted(left_out.len() as u64, "ghost");
        output::report(&Problem::warning(format!("the pack goes without {ghosts}")));
    }
    Ok(packed)
}

/// If `request` names a pack, installs that and asks for its first level not yet won. That is
/// played for medals unless the game was changed in any way, its seed included.
pub fn open(store: &mut Store, request: &mut Request, has_seed: bool) -> Result<(), Problem> {
    let Some(given) = store.find_pack(&request.level) else { return Ok(()) };
    store.levels_in(&given)?;
    let pack = match store.take_in(&given) {
        Ok((pack, copy)) => {
            if let Some(path) = copy {
                output::err(format_args!("Added to your levels as {}", path.display()));
            }
            pack
        }
        Err(problem) => {
            output::report(
                &problem.into_warning().note("it plays, but is not added to your levels"),
            );
            given
        }
    };
    let progress = store.progress().value;
    let file = store.first_level(&pack, |level| !store.is_won(level, &progress))?;
    let level = file.source(Kind::Level).and_then(|source| level::parse(&source));
    let made = Request::as_made(&file, level.ok().as_ref());
    let is_plain = request.players == 1 && request.mods.is_empty() && request.settings.is_empty();
    request.is_trial |= made.is_trial && is_plain && !has_seed;
    request.level = made.level;
    Ok(())
}
