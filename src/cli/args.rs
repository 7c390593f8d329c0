//! The list of commands. Each one's help and flags are in its own file.

use super::{
    check, completions, edit, export, import, inspect, licenses, list, new, pack, play, replay,
    run, unpack, verify,
};
use std::ffi::OsString;

const USAGE: &str = "moonsnake                  Open the title menu
       moonsnake FILE [OPTIONS]   Play a level or a pack, or watch a replay
       moonsnake COMMAND ...";

const EXAMPLES: &str = "Examples:
  moonsnake play box --mod speed_up   Play a bundled level with a mod
  moonsnake new mod mine              Start a mod of your own
  moonsnake friend.replay             Watch a game that someone sent
  moonsnake help play                 More about one command

Exit status: 0 done; 1 bad file, mod error or failed check; 2 wrong usage.";

/// Snake with Lua mods, RON levels and replays that play the same everywhere
#[derive(Debug, clap::Parser)]
#[command(name = "moonsnake", bin_name = "moonsnake", version, max_term_width = 100)]
#[command(override_usage = USAGE, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Play(play::Args),
    Run(run::Args),
    Replay(replay::Args),
    Verify(verify::Args),
    Inspect(inspect::Args),
    Export(export::Args),
    Pack(pack::Args),
    Unpack(unpack::Args),
    Check(check::Args),
    New(new::Args),
    Edit(edit::Args),
    Import(import::Args),
    List(list::Args),
    Completions(completions::Args),
    Licenses(licenses::Args),
    #[command(external_subcommand)]
    Open(Vec<OsString>),
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::{CommandFactory, Parser};

    #[test]
    fn every_command_has_a_summary_and_examples_that_parse() {
        let cli = Cli::command();
        cli.clone().debug_assert();
        for command in cli.get_subcommands() {
            let name = command.get_name();
            assert!(command.get_about().is_some(), "{name}");
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<&str> =
                help.lines().map(str::trim).filter(|line| line.starts_with("moonsnake ")).collect();
            assert!(!examples.is_empty(), "{name}");
            for example in examples {
                let typed = example.split("  ").next().unwrap().split(" > ").next().unwrap();
                assert!(Cli::try_parse_from(typed.split(' ')).is_ok(), "{typed}");
            }
        }
    }
}
