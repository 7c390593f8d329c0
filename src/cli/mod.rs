//! Arguments, exit codes and terminal output. Each command has a file.

mod args;
mod check;
mod completions;
mod edit;
mod export;
mod front_end;
mod game_options;
mod import;
mod inspect;
mod licenses;
mod list;
mod new;
mod open;
mod output;
mod pack;
mod parallel;
mod play;
mod replay;
mod run;
mod unpack;
mod verify;

use crate::text::Problem;
use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use std::ffi::OsString;
use std::process::ExitCode;

#[cfg(any(test, fuzzing))]
pub use run::Moves;

/// Runs the `moonsnake` command with this process's arguments.
///
/// The status is 0 when done, 1 for a bad file, a mod's error or a failed check, and 2 for wrong
/// usage.
pub fn main() -> ExitCode {
    // With this signal caught, a write past the file size limit fails as it would on a full disk.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    let status = execute(std::env::args_os()).unwrap_or_else(|problem| {
        output::report(&problem);
        ExitCode::FAILURE
    });
    if output::has_write_failed() { ExitCode::FAILURE } else { status }
}

fn execute(words: impl IntoIterator<Item = OsString>) -> Result<ExitCode, Problem> {
    let command = match Cli::try_parse_from(words) {
        Ok(cli) => cli.command,
        Err(usage) => return Ok(output::usage(&usage)),
    };
    match command {
        None => open::title(),
        Some(Command::Play(args)) => play::execute(args),
        Some(Command::Run(args)) => run::execute(args),
        Some(Command::Replay(args)) => replay::execute(args),
        Some(Command::Verify(args)) => verify::execute(args),
        Some(Command::Inspect(args)) => inspect::execute(args),
        Some(Command::Export(args)) => export::execute(args),
        Some(Command::Pack(args)) => pack::execute(args),
        Some(Command::Unpack(args)) => unpack::execute(args),
        Some(Command::Check(args)) => check::execute(args),
        Some(Command::New(args)) => new::execute(args),
        Some(Command::Edit(args)) => edit::execute(args),
        Some(Command::Import(args)) => import::execute(args),
        Some(Command::List(args)) => list::execute(args),
        Some(Command::Completions(args)) => completions::execute(args, Cli::command()),
        Some(Command::Licenses(args)) => licenses::execute(args),
        Some(Command::Open(words)) => open::execute(words),
    }
}
