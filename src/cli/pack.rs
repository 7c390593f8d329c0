//! `moonsnake pack`, and what the other commands do with a pack.

use super::output;
use crate::check::{LevelCheck, Verdict, keep_only_what_is_sent};
use crate::screens::{PlayOptions, Route, request_in_pack, request_on_level};
use crate::store::{File, LoadRequest, Pack, PackContents, Store};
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

/// Parses `-o`. Requiring the extension keeps a typo from replacing a level or a mod.
fn pack_file(path: PathBuf) -> Result<PathBuf, &'static str> {
    if Pack::has_extension(&path) { Ok(path) } else { Err("end it in .pack") }
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    let store = Store::from_env();
    let by_path =
        if args.folder.is_dir() { store.finder.pack_in_folder(&args.folder) } else { None };
    let pack = by_path.or_else(|| store.finder.find_pack(&args.folder)).ok_or_else(|| {
        Problem::error(format!("cannot find a folder or a pack `{}`", args.folder.display()))
    })?;
    let contents =
        PackContents { name: Pack::in_file(&args.output).name, ..to_send(&store, &pack)? };
    let text = contents.to_text();
    store.files.write(&args.output, text.as_bytes())?;
    let ghosts = contents.levels.iter().filter(|entry| entry.ghost.is_some()).count();
    let mods = contents.mods.len() + contents.levels.iter().map(|it| it.mods.len()).sum::<usize>();
    let [levels, mods, ghosts] =
        [(contents.levels.len(), "level"), (mods, "mod"), (ghosts, "ghost")]
            .map(|(count, noun)| counted(count as u64, noun));
    let path = args.output.display();
    let size = text.len().div_ceil(1000);
    output::out(format_args!("Wrote {path} ({size} kB): {levels}, {mods} and {ghosts}"));
    list_files(&contents.file_names());
    Ok(ExitCode::SUCCESS)
}

pub fn list_files(names: &[String]) {
    for name in names {
        output::out(format_args!("  {}", printable(name)));
    }
}

/// Builds and checks a pack, and returns the contents to send.
pub fn to_send(store: &Store, pack: &Pack) -> Result<PackContents, Problem> {
    let store = &store.with_listing_cache();
    let (contents, _) = store.packs.contents_of(pack)?;
    checked(store, contents, &store.finder.levels_in(pack)?)
}

/// Checks the `levels` that `contents` was built from, and returns it without stale ghosts and
/// unused images.
pub fn checked(
    store: &Store,
    mut contents: PackContents,
    levels: &[File],
) -> Result<PackContents, Problem> {
    let verdicts = check_levels(store, levels)?;
    keep_only_what_is_sent(&mut contents, &verdicts);
    let stale = verdicts.iter().filter(|verdict| verdict.stale_ghost.is_some()).count();
    if stale > 0 {
        let ghosts = counted(stale as u64, "ghost");
        output::report(&Problem::warning(format!("the pack goes without {ghosts}")));
    }
    Ok(contents)
}

/// Checks the levels and reports each problem. It fails if any is an error, since the receiver
/// could not fix it.
pub fn check_levels(store: &Store, levels: &[File]) -> Result<Vec<Verdict>, Problem> {
    let mut verdicts = Vec::new();
    for level in levels {
        let verdict = LevelCheck::read(store, level).run();
        verdict.problems.iter().for_each(output::report);
        verdicts.push(verdict);
    }
    let failed = verdicts.iter().filter_map(Verdict::error).count();
    if failed > 0 {
        let levels = counted(failed as u64, "level");
        return Err(Problem::error(format!("nothing was written, for the errors in {levels}")));
    }
    Ok(verdicts)
}

/// Returns the first screen for `request`. If that names a pack, this installs the pack, and
/// changes `request` to its first level that is not yet won. If the pack is another version of an
/// installed one, it is not installed, and the player is asked what to do.
pub fn open(
    store: &mut Store,
    request: &mut LoadRequest,
    options: PlayOptions,
) -> Result<Route, Problem> {
    let Some(given) = store.finder.find_pack(&request.level) else {
        return Ok(Route::Play(request.clone(), options));
    };
    store.finder.levels_in(&given)?;
    if let Some(level) = store.packs.built_in_level_for_file(&given) {
        *request = request_on_level(&level, request, options.keeps_seed);
        return Ok(Route::Play(request.clone(), options));
    }
    let command_line = Some((request.clone(), options.clone()));
    let update = store.packs.find_update_for_file(&given);
    let pack = if update.is_some() { given } else { install(store, given) };
    *request = request_in_pack(store, &pack, request, options.keeps_seed)?;
    let info = store.finder.info_of(&pack);
    info.problem.iter().for_each(output::report);
    Ok(match update {
        Some(update) => Route::UpdatePack(update.into(), command_line),
        None if info.value.is_some() => Route::Cover(pack.into(), command_line),
        None => Route::Play(request.clone(), options),
    })
}

fn install(store: &mut Store, given: Pack) -> Pack {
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
