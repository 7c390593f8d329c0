//! The presentation that the play screen and the replay viewer share: the board, its effects and
//! sounds, and the messages of mods.

mod card;
pub mod debugger;
mod game_view;
mod paint;
mod playback_bar;
mod problem;
mod question;
mod question_scroll;
mod sounds;

pub use card::{choose_on_card, neighbour};
pub use game_view::{
    Card, GameView, LocalPlayer, NameTag, PlaybackBar, QuestionView, Tone, symbol,
};
pub use paint::Painter;
pub use problem::wrap_columns;
pub use sounds::soundtrack;

use crate::audio::GameSounds;
use crate::frame::{Frame, GameEvent};
use crate::render::Effects;
use crate::runner::Session;
use crate::screens::Context;
use crate::script::Message;
use debugger::Debugger;
use std::time::Duration;

/// The visual effects that are running, and the debugger.
#[derive(Default)]
pub struct Stage {
    effects: Effects,
    /// The clock of animated sprites in a live game, which goes on while the game waits for a move.
    /// A replay has none, and follows the game's time.
    animation_ms: Option<f64>,
    pub debugger: Debugger,
}

/// Returns whether a tick's effects may start. `drawn` is how far its step has been animated, from
/// 0 to 1. The effect of eating waits until the head reaches the food, unless movement is not
/// animated.
pub fn effects_are_due(frame: &Frame, drawn: f32, ctx: &Context) -> bool {
    drawn >= Effects::due_at(frame) || ctx.is_terminal || ctx.preferences.reduced_motion
}

impl Stage {
    /// Starts the effects and sounds of a tick.
    pub fn start_effects(&mut self, frame: &Frame, sounds: &GameSounds, ctx: &mut Context) {
        if !ctx.preferences.reduced_motion {
            self.effects.start(frame);
        }
        sounds::play_effects(frame, sounds, ctx);
    }

    /// Starts the effects and sounds of a key that changed nothing, and so made no tick.
    pub fn start_idle_move_effects(
        &mut self,
        events: &[GameEvent],
        sounds: &GameSounds,
        ctx: &mut Context,
    ) {
        for event in events {
            if let GameEvent::Sound(name) = event {
                sounds::play_sound(name, sounds, ctx);
            } else if !ctx.preferences.reduced_motion {
                self.effects.start_mod_effect(event, 0);
            }
        }
    }

    /// Advances the clock of animated sprites, and asks for a redraw if any of them changes.
    pub fn animate_sprites(&mut self, elapsed: Duration, frame: &Frame, ctx: &mut Context) {
        let before = self.animation_ms.unwrap_or(0.0);
        let now = before + elapsed.as_secs_f64() * 1000.0;
        self.animation_ms = Some(now);
        let is_shown = !ctx.is_terminal && !ctx.preferences.reduced_motion;
        if is_shown && frame.sprites.changes_between(before, now) {
            ctx.redraw();
        }
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.effects.advance(elapsed.as_secs_f32() * 1000.0);
    }

    pub fn is_animating(&self) -> bool {
        self.effects.is_busy()
    }

    pub fn stop_effects(&mut self) {
        self.effects.clear();
    }

    /// Stops the effects of bites and deaths, and lets the mods' bursts and shakes run on.
    pub fn stop_built_in_effects(&mut self) {
        self.effects.clear_built_in();
    }

    /// Sends the `print` output and the warnings of a session's mods to the screen and the console.
    pub fn forward_messages(&mut self, session: &mut Session, ctx: &mut Context) {
        for (tick, message) in session.take_messages() {
            let error = session.error().map(|error| &error.problem.message);
            match &message {
                // If the warning became the game's error, report it only as the error.
                Message::Problem(warning) if error == Some(&warning.message) => continue,
                Message::Print(text) => self.debugger.add_print(tick, text),
                Message::Problem(problem) => ctx.warn(problem.clone()),
            }
            (ctx.console)(message);
            ctx.redraw();
        }
    }
}
