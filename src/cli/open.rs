//! `moonsnake` with no command. Alone, it opens the title menu. With a file, it plays a level or a
//! pack, watches a replay, or restores a backup.

use super::args::Cli;
use super::front_end::FrontEnd;
use super::output;
use crate::screens::Route;
use crate::store::{Kind, Store, backup};
use crate::text::{Problem, closest, printable};
use clap::CommandFactory;
use clap::error::ErrorKind;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

pub fn execute(words: Vec<OsString>) -> Result<ExitCode, Problem> {
    let store = Store::from_env();
    let given = Path::new(words.first().map_or("".as_ref(), OsString::as_os_str));
    if backup::has_extension(given) {
        if words.len() > 1 {
            let message = "a backup is restored by itself, with no flags or other files";
            return Ok(output::usage(&Cli::command().error(ErrorKind::UnknownArgument, message)));
        }
        return restore(&store, given);
    }
    let found =
        store.finder.find(Kind::Level, given).or_else(|_| store.finder.find(Kind::Replay, given));
    let is_bare_word = given.extension().is_none() && given.file_name() == Some(given.as_os_str());
    let kind = match found {
        _ if store.finder.find_pack(given).is_some() => Kind::Level,
        Ok(file) if file.looks_like_replay() => Kind::Replay,
        Err(_) if is_bare_word => return Ok(unknown_command(&store, &given.to_string_lossy())),
        _ => Kind::of(given).unwrap_or(Kind::Level),
    };
    let command = if kind == Kind::Replay { "replay" } else { "play" };
    super::execute(
        ["moonsnake".into(), command.into()].into_iter().chain(words).collect::<Vec<_>>(),
    )
}

fn unknown_command(store: &Store, typed: &str) -> ExitCode {
    let mut cli = Cli::command();
    let files = [store.finder.list(Kind::Level), store.finder.list(Kind::Replay)].concat();
    let commands = cli.get_subcommands().map(clap::Command::get_name).chain(["help"]);
    let meant = closest(typed, commands.chain(files.iter().map(|file| file.name.as_str())));
    let hint = meant.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
    let message = format!("`{typed}` is not a command, a level or a replay{hint}");
    output::usage(&cli.error(ErrorKind::InvalidSubcommand, message))
}

/// Opens the title menu.
pub fn title() -> Result<ExitCode, Problem> {
    let front_end = FrontEnd::choose(false)?;
    // A terminal has no menus.
    let first =
        if matches!(front_end, FrontEnd::Terminal { .. }) { Route::PlayNext } else { Route::Title };
    front_end.run(Store::from_env(), first)
}

/// Restores a backup, and prints what it did.
fn restore(store: &Store, zip: &Path) -> Result<ExitCode, Problem> {
    let mut job = store.backups.start_restoring_file(zip)?;
    let report = loop {
        if let Some(report) = job.step() {
            break report;
        }
    };
    for (old, new) in &report.renamed {
        output::out(printable(&format!("Kept {old} as {new}, since that name was taken.")));
    }
    output::out(report.summary());
    output::out(printable(&format!("Your folder is {}", store.files.home().display())));
    report.problems.iter().for_each(output::report);
    Ok(if report.problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
