//! Playing a game, in the window or the terminal.

mod clock;
mod game;
mod plan;
mod presses;
mod recording;
mod result;
mod round;
mod screen;
#[cfg(test)]
mod tests;

use super::{Context, Screen, viewer};
use crate::replay::Replay;
use crate::store::{Pace, Request};
use game::Play;
use plan::Plan;
use screen::PlayScreen;
use std::path::{Path, PathBuf};

/// What the command line can add to a game.
#[derive(Default)]
pub struct Options {
    pub pace: Option<Pace>,
    pub record: Option<PathBuf>,
    /// Whether a restart keeps the request's seed.
    pub keeps_seed: bool,
}

pub fn open(ctx: &mut Context, request: Request) -> Box<dyn Screen> {
    open_with(ctx, request, Options::default())
}

pub fn open_with(ctx: &mut Context, request: Request, options: Options) -> Box<dyn Screen> {
    let plan = Plan::files(request, options.keeps_seed);
    let play = Play::new(plan, options.pace.unwrap_or(ctx.preferences.pace), options.record, ctx);
    Box::new(PlayScreen::new(play, ctx))
}

/// Plays the game of a replay, with that replay as a ghost.
pub fn race(ctx: &mut Context, replay: &Path) -> Box<dyn Screen> {
    match ctx.store.load_replay(replay) {
        Ok(replay) => race_loaded(ctx, replay),
        // The viewer shows what is wrong with it, and follows it until it is mended.
        Err(_) => viewer::open(ctx, replay),
    }
}

pub(super) fn race_loaded(ctx: &mut Context, replay: Replay) -> Box<dyn Screen> {
    let mut play =
        Play::new(Plan::race(&replay.header, &ctx.store), ctx.preferences.pace, None, ctx);
    play.haunt(replay);
    Box::new(PlayScreen::new(play, ctx))
}

/// Goes on with a replay's game from a tick, into a new file.
pub(super) fn take_over(ctx: &mut Context, replay: Replay, tick: u32) -> Box<dyn Screen> {
    let play =
        Play::new(Plan::take_over(replay, tick, &ctx.store), ctx.preferences.pace, None, ctx);
    Box::new(PlayScreen::new(play, ctx))
}
