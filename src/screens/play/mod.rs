//! The screen on which a game is played, in any front end.

mod choices;
mod commands;
mod debugging;
mod game;
mod hints;
mod match_score;
mod press_queue;
mod race;
mod recording;
mod result;
mod round;
mod screen;
mod seats;
mod source;
#[cfg(test)]
mod tests;
mod view;

use super::catalogue::carried_into;
use super::{Context, PlayOptions, Screen};
use crate::replay::Replay;
use crate::store::LoadRequest;
use game::Play;
use screen::PlayScreen;
use source::GameSource;

pub fn open(ctx: &mut Context, mut request: LoadRequest, options: PlayOptions) -> Box<dyn Screen> {
    // This is looked up only once, so that a restart or a reload begins with the same data.
    request.carry.get_or_insert_with(|| carried_into(&ctx.store, &request.level));
    let source = GameSource::files(request, options.keeps_seed, &ctx.store);
    let play = Play::new(source, options.pace.unwrap_or(ctx.preferences.pace), options.record, ctx);
    Box::new(PlayScreen::new(play, ctx))
}

pub fn race(ctx: &mut Context, replay: Replay) -> Box<dyn Screen> {
    let source = GameSource::race(&replay.header, &ctx.store);
    let mut play = Play::new(source, ctx.preferences.pace, None, ctx);
    play.choose_ghost(replay, None);
    Box::new(PlayScreen::new(play, ctx))
}

pub fn take_over(ctx: &mut Context, replay: Replay, tick: u32) -> Box<dyn Screen> {
    let source = GameSource::take_over(replay, tick, &ctx.store);
    let play = Play::new(source, ctx.preferences.pace, None, ctx);
    Box::new(PlayScreen::new(play, ctx))
}
