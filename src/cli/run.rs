//! `moonsnake run`.

use super::game_options::GameOptions;
use crate::text::Problem;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake run box --moves ..D..L
  moonsnake run box --mod speed_up --ticks 100 --json
  moonsnake run box --bot greedy --record bot.replay";

/// Run a game with no window, at full speed
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The level's name or path
    level: PathBuf,

    /// One character a tick: U D L R turn, A is the action key, . is nothing; again for player 2
    #[arg(long, value_name = "M")]
    moves: Vec<String>,

    /// Stop after this many ticks [default: the length of the moves, or 1000000]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,

    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameOptions,
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    Err(Problem::error(format!("`run` is not built yet: {args:?}")))
}
