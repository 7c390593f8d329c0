//! `moonsnake new`.

use crate::text::Problem;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake new mod mine";

/// Write a starting level, mod or bot in your folder
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    kind: String,
    name: PathBuf,
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    Err(Problem::error(format!("`new` is not built yet: {args:?}")))
}
