//! `moonsnake import`.

use crate::text::Problem;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake import level001.gnl -o nibbles.ron
  moonsnake import maze.nsnake -o maze.ron";

/// Convert a GNOME Nibbles or nSnake level
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A .gnl or .nsnake file
    file: PathBuf,

    /// The level to write
    #[arg(short, long, value_name = "OUT.ron")]
    output: PathBuf,
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    Err(Problem::error(format!("`import` is not built yet: {args:?}")))
}
