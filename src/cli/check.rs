//! `moonsnake check`.

use super::output;
use crate::check::LevelCheck;
use crate::level::TextKind;
use crate::runner;
use crate::store::{File, Kind, Store};
use crate::text::{Problem, counted, printable};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake check my_level.ron
  moonsnake check levels/ scripts/

Exit status: 0 if there are at most warnings; 1 if there is an error.";

/// Check levels, packs, mods and bots without playing them
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Levels, packs, mods and bots, by name or path, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    let store = Store::from_env().with_listing_cache();
    let mut status = ExitCode::SUCCESS;
    for found in args.paths.iter().flat_map(|given| files(&store, given)) {
        let problems = match &found {
            Ok((file, kind)) => problems(&store, file, *kind),
            Err(problem) => vec![problem.clone()],
        };
        problems.iter().for_each(output::report);
        if let Ok((file, _)) = found {
            output::out(printable(&format!("{file}: {}", summary(&problems))));
        }
        if problems.iter().any(Problem::is_error) {
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}

/// Returns the files that `given` stands for, each with the kind to read it as. One name may find
/// both a level and a mod.
fn files(store: &Store, given: &Path) -> Vec<Result<(File, Kind), Problem>> {
    const KINDS: [Kind; 2] = [Kind::Level, Kind::Mod];
    let with_kind = |file: File| {
        let kind = kind_of(&file);
        (file, kind)
    };
    if given.is_dir() {
        let mut found = store.finder.walk(given, &KINDS);
        if found.is_empty() {
            let message = "this folder holds no level (.ron) and no mod or bot (.lua)";
            found.push(Err(Problem::error(message).in_file(given.display())));
        }
        return found.into_iter().map(|file| file.map(with_kind)).collect();
    }
    if let Some(pack) = store.finder.find_pack(given) {
        return store.finder.walk_pack(&pack).into_iter().map(|file| file.map(with_kind)).collect();
    }
    // A result must match the kind that was searched for. Otherwise the search for a level would
    // find a folder mod's `init.lua` without its other files.
    let fits =
        |file: &File, kind: Kind| file.kind().unwrap_or(kind).extension() == kind.extension();
    let find = |kind| store.finder.find(kind, given).ok().filter(|file| fits(file, kind));
    let mut found: Vec<File> = KINDS.into_iter().filter_map(find).collect();
    found.dedup();
    if found.is_empty() {
        return vec![
            store.finder.find(Kind::of(given).unwrap_or(Kind::Level), given).map(with_kind),
        ];
    }
    found.into_iter().map(with_kind).map(Ok).collect()
}

/// Returns a file's kind by its extension, or else by how its text begins.
fn kind_of(file: &File) -> Kind {
    file.kind().unwrap_or_else(|| match file.source(Kind::Level).map(|s| TextKind::of(&s.text)) {
        Ok(TextKind::Lua) => Kind::Mod,
        Ok(TextKind::Replay) => Kind::Replay,
        _ => Kind::Level,
    })
}

fn problems(store: &Store, file: &File, kind: Kind) -> Vec<Problem> {
    check(store, file, kind).unwrap_or_else(|problem| vec![problem])
}

fn check(store: &Store, file: &File, kind: Kind) -> Result<Vec<Problem>, Problem> {
    match kind {
        Kind::Level if file.is_pack_info() => {
            let shown = PathBuf::from(file.to_string());
            let folder = shown.parent().unwrap_or(&shown);
            Ok(Vec::from_iter(store.finder.info_in_folder(folder).problem))
        }
        Kind::Level => Ok(LevelCheck::read(store, file).run().problems),
        Kind::Mod | Kind::Bot => {
            let (source, mut problems) = file.source_and_warnings(kind)?;
            problems.extend(runner::check_script(&source).problems);
            Ok(problems)
        }
        Kind::Replay => Err(Problem::error("this is a replay, not a level, a mod or a bot")
            .in_file(file)
            .note(format!(
                "try `moonsnake verify {}`",
                output::shell_word(Path::new(&file.to_string()))
            ))),
    }
}

fn summary(problems: &[Problem]) -> String {
    let errors = problems.iter().filter(|problem| problem.is_error()).count() as u64;
    match (errors, problems.len() as u64 - errors) {
        (0, 0) => "ok".into(),
        (0, warnings) => format!("ok, with {}", counted(warnings, "warning")),
        (errors, 0) => counted(errors, "error"),
        (errors, warnings) => {
            format!("{} and {}", counted(errors, "error"), counted(warnings, "warning"))
        }
    }
}
