//! `moonsnake unpack`.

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
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    Err(Problem::error(format!("`unpack` is not built yet: {args:?}")))
}
