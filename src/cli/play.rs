//! `moonsnake play`.

use super::game_options::GameOptions;
use crate::store::Pace;
use crate::text::Problem;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake play box
  moonsnake play box --mod speed_up --set speed_up.step=10
  moonsnake play my_level.ron --seed 7 --record best.replay
  moonsnake play box --terminal --pace slow

Save the level or a mod while you play, and the game changes to match.";

/// Play a level, and record the game
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The level's name or path
    level: PathBuf,

    /// How fast the clock runs [default: as set in the options]
    #[arg(long, value_parser = PossibleValuesParser::new(Pace::ALL.map(Pace::name))
        .try_map(|name| Pace::from_name(&name).ok_or("not a pace")))]
    pace: Option<Pace>,

    /// Draw in the terminal instead of a window
    #[arg(long)]
    terminal: bool,

    #[command(flatten)]
    game: GameOptions,
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    Err(Problem::error(format!("`play` is not built yet: {args:?}")))
}
