//! `moonsnake export`.

use crate::text::Problem;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake export best.replay -o best.gif
  moonsnake export best.replay -o finish.gif --from 200 --to 300
  moonsnake export best.replay -o moment.png --tick 250";

/// Draw a replay as an animated GIF, or one tick of it as a PNG
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The replay's name or path
    file: PathBuf,

    /// The picture to write: a .gif or a .png
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// The first tick of a GIF
    #[arg(long, value_name = "T")]
    from: Option<u32>,

    /// The last tick of a GIF
    #[arg(long, value_name = "T")]
    to: Option<u32>,

    /// The one tick to draw
    #[arg(long, value_name = "T")]
    tick: Option<u32>,
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    Err(Problem::error(format!("`export` is not built yet: {args:?}")))
}
