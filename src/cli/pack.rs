//! `moonsnake pack`, and what the other commands do with a pack.

use super::output;
use crate::check::{LevelCheck, Verdict, keep_only_what_is_sent};
use crate::screens::request_in_pack;
use crate::store::{File, LoadRequest, Pack, PackContents, PackUpdate, Store};
use crate::text::{Problem, counted, printable};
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
    let by_path = || store.finder.pack_in_folder(&args.folder).filter(|_| args.folder.is_dir());
    let pack = by_path().or_else(|| store.finder.find_pack(&args.folder)).ok_or_else(|| {
        Problem::error(format!("cannot find a folder or a pack `{}`", args.folder.display()))
    })?;
    let packed = PackContents { name: Pack::in_file(&args.output).name, ..to_send(&store, &pack)? };
    let text = packed.to_text();
    store.files.write(&args.output, text.as_bytes())?;
    let ghosts = packed.levels.iter().filter(|entry| entry.ghost.is_some()).count();
    let mods = packed.mods.len() + packed.levels.iter().map(|it| it.mods.len()).sum::<usize>();
    let [levels, mods, ghosts] = [(packed.levels.len(), "level"), (mods, "mod"), (ghosts, "ghost")]
        .map(|(count, noun)| counted(count as u64, noun));
    let (path, size) = (args.output.display(), text.len().div_ceil(1000));
    output::out(format_args!("Wrote {path} ({size} kB): {levels}, {mods} and {ghosts}"));
    list_files(&packed.file_names());
    Ok(ExitCode::SUCCESS)
}

pub fn list_files(names: &[String]) {
    for name in names {
        output::out(format_args!("  {}", printable(name)));
    }
}

/// Gathers and checks a pack, and returns what is to be sent of it.
pub fn to_send(store: &Store, pack: &Pack) -> Result<PackContents, Problem> {
    let store = &store.with_listing_cache();
    let (packed, _) = store.packs.contents_of(pack)?;
    checked(store, packed, &store.finder.levels_in(pack)?)
}

/// Checks the `levels` that `packed` was gathered from, and returns what is to be sent of it.
pub fn checked(
    store: &Store,
    mut packed: PackContents,
    levels: &[File],
) -> Result<PackContents, Problem> {
    let verdicts = check_levels(store, levels)?;
    keep_only_what_is_sent(&mut packed, &verdicts);
    let stale = verdicts.iter().filter(|verdict| verdict.stale_ghost.is_some()).count();
    if stale > 0 {
        let ghosts = counted(stale as u64, "ghost");
        output::report(&Problem::warning(format!("the pack goes without {ghosts}")));
    }
    Ok(packed)
}

/// Reports each problem, and fails if one is an error, which the receiver could not mend.
pub fn check_levels(store: &Store, levels: &[File]) -> Result<Vec<Verdict>, Problem> {
    let mut verdicts = Vec::new();
    for level in levels {
        let verdict = LevelCheck::read(store, level).run();
        verdict.problems.iter().for_each(output::report);
        verdicts.push(verdict);
    }
    let faulty = verdicts.iter().filter_map(Verdict::error).count();
    if faulty > 0 {
        let levels = counted(faulty as u64, "level");
        return Err(Problem::error(format!("nothing was written, for the errors in {levels}")));
    }
    Ok(verdicts)
}

/// If `request` names a pack, installs that and asks for its first level not yet won. Another
/// version of an installed pack is returned instead, for the player to decide on.
pub fn open(
    store: &mut Store,
    request: &mut LoadRequest,
    has_seed: bool,
) -> Result<Option<PackUpdate>, Problem> {
    let Some(given) = store.finder.find_pack(&request.level) else { return Ok(None) };
    store.finder.levels_in(&given)?;
    let update = store.packs.find_update_for_file(&given);
    let pack = if update.is_some() { given } else { take_in(store, given) };
    *request = request_in_pack(store, &pack, request, has_seed)?;
    Ok(update)
}

fn take_in(store: &mut Store, given: Pack) -> Pack {
    match store.open_pack(&given) {
        Ok((pack, copy)) => {
            if let Some(path) = copy {
                output::err(format_args!("Added to your levels as {}", path.display()));
            }
            pack
        }
        Err(problem) => {
            let note = "it plays, but is not added to your levels";
            output::report(&problem.into_warning().note(note));
            given
        }
    }
}
