//! `moonsnake FILE`: stands for `play FILE` or `replay FILE`, unless it is a backup or a mistyped
//! command.

use super::args::Cli;
use super::output;
use crate::store::{Kind, Store, backup};
use crate::text::{Problem, closest};
use clap::CommandFactory;
use clap::error::ErrorKind;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

pub fn execute(words: Vec<OsString>) -> Result<ExitCode, Problem> {
    let store = Store::from_env();
    let given = Path::new(words.first().map_or("".as_ref(), OsString::as_os_str));
    if backup::has_ending(given) {
        if words.len() > 1 {
            let message = "a backup is restored by itself, with no flags or other files";
            return Ok(output::usage(&Cli::command().error(ErrorKind::UnknownArgument, message)));
        }
        return super::restore::execute(&store, given);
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
