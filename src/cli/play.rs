//! `moonsnake play`.

use super::front_end::FrontEnd;
use super::game_options::GameOptions;
use crate::platform::random_seed;
use crate::screens::PlayOptions;
use crate::store::{Kind, Pace, Store};
use crate::text::Problem;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake play box
  moonsnake play box --mod speed_up --set speed_up.step=10
  moonsnake play my_level.ron --seed 7 --record best.replay
  moonsnake play 01_first_light --trial
  moonsnake play --daily
  moonsnake play caves.pack
  moonsnake play box --terminal --pace slow

Save the level or a mod while you play, and the game changes to match.";

/// Play a level, and record the game
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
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
    let mut store = Store::from_env();
    let mut request = match args.game.request(random_seed()) {
        Ok(request) => request,
        Err(usage) => return Ok(super::output::usage(&usage)),
    };
    let options = PlayOptions {
        pace: args.pace,
        keeps_seed: args.game.keeps_seed(),
        record: args.game.record,
    };
    let route = super::pack::open(&mut store, &mut request, options)?;
    // A broken file is shown on screen until it is fixed, but a missing one ends the command here.
    let named = request.mods.iter().map(|given| (Kind::Mod, given));
    let named = named.chain(request.bots.iter().map(|given| (Kind::Bot, given)));
    let is_missing = named
        .chain([(Kind::Level, &request.level)])
        .any(|(kind, given)| store.finder.find(kind, given).is_err());
    let load = || store.loader.load_game(&request).game.map(drop);
    if is_missing {
        load()?;
    }
    // With no window or terminal, an error in the files is the more useful one to report.
    let front_end = FrontEnd::choose(args.terminal).or_else(|error| load().and(Err(error)))?;
    front_end.run(store, route)
}
