//! `moonsnake replay`.

use crate::text::Problem;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake replay friend.replay
  moonsnake replay friend.replay --terminal";

/// Watch a replay: seek, take over or race it
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The replay's name or path
    file: PathBuf,

    /// Draw in the terminal instead of a window
    #[arg(long)]
    terminal: bool,
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    Err(Problem::error(format!("`replay` is not built yet: {args:?}")))
}
