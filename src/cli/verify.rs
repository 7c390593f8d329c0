//! `moonsnake verify`.

use crate::text::Problem;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake verify friend.replay
  moonsnake verify replays/ --json --timeout 10";

/// Simulate replays again, and compare them with what they recorded
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Replays, by name or path, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Print one line of JSON for each replay
    #[arg(long)]
    json: bool,

    /// Give up on a replay after this many seconds
    #[arg(long, value_name = "S")]
    timeout: Option<f64>,
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    Err(Problem::error(format!("`verify` is not built yet: {args:?}")))
}
