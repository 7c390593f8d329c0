//! A mod's question, from when it comes up until its answer goes with a tick.

use super::Play;
use crate::engine::Question;
use crate::screens::Context;
use std::time::Duration;

/// For this long, a key or a touch may still have been meant for the snake.
const REACTION_TIME: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Asking {
    /// Counted from 0, as is `answer`.
    pub selected: usize,
    pub answer: Option<usize>,
    pub age: Duration,
}

impl Asking {
    pub fn is_fresh(&self) -> bool {
        self.age < REACTION_TIME
    }
}

impl Play {
    /// The question that the game waits for a person to answer.
    pub fn question(&self) -> Option<&Question> {
        let round = self.round.as_ref().filter(|round| round.game.people().next() == Some(0))?;
        let is_open = self.asking.answer.is_none() && !self.phase.is_over();
        round.frame()?.question.as_deref().filter(|_| is_open && self.is_idle())
    }

    pub fn answer(&mut self, index: usize, ctx: &mut Context) {
        if self.question().is_none_or(|question| index >= question.options.len()) {
            return;
        }
        (self.asking.selected, self.asking.answer) = (index, Some(index));
        self.presses = Default::default();
        ctx.play("select");
        self.hold();
        self.resume(ctx);
    }
}
