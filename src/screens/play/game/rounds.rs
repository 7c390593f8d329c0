//! The round on screen, and the one that is being simulated to replace it.

use crate::frame::Frame;
use crate::runner::Game;
use crate::screens::play::round::{PendingRound, RecordedInputs, Round, RoundReason};
use crate::text::Problem;
use std::time::Duration;

#[derive(Default)]
pub struct Rounds {
    /// It is `None` until the files have loaded once.
    pub current: Option<Round>,
    next: Option<PendingRound>,
    /// What is wrong with the files as they were last saved. The last good round stays on screen.
    pub file_error: Option<Problem>,
    /// The last reload that a mod's error ended, for the debugger to look into.
    pub failed_reload: Option<Round>,
}

impl Rounds {
    pub fn frame(&self) -> Option<&Frame> {
        self.current.as_ref()?.frame()
    }

    pub fn is_preparing(&self) -> bool {
        self.next.is_some()
    }

    pub fn is_preparing_for(&self, reason: RoundReason) -> bool {
        self.next.as_ref().is_some_and(|next| next.reason == reason)
    }

    /// Whether a start or a reload is under way. Keys are ignored then, but queue during an undo.
    pub fn is_loading(&self) -> bool {
        self.is_preparing() && !self.is_preparing_for(RoundReason::Undo)
    }

    /// Whether nothing is being simulated, so that the next tick will follow the frame on screen.
    pub fn is_idle(&self) -> bool {
        let Some(Round { session, .. }) = &self.current else { return false };
        !self.is_preparing() && !session.is_busy() && session.idle_move().is_none()
    }

    /// Starts simulating the next round: up to its start, or through the inputs in `past`.
    pub fn prepare(&mut self, game: Game, past: Option<RecordedInputs>, reason: RoundReason) {
        self.next = Some(PendingRound::new(game, past, reason));
    }

    /// Starts simulating the current game again, as far as `tick`.
    pub fn rewind_to(&mut self, tick: u32) {
        if let Some(round) = &self.current {
            self.prepare(round.game.clone(), Some(round.inputs_until(tick)), RoundReason::Undo);
        }
    }

    pub fn cancel_reload(&mut self) {
        self.next.take_if(|next| next.reason == RoundReason::Reload);
    }

    /// Returns the next round if it is ready within `timeout`.
    pub fn take_prepared(&mut self, timeout: Duration) -> Option<(Round, RoundReason)> {
        let prepared = self.next.take_if(|next| next.poll(timeout))?;
        Some((prepared.round, prepared.reason))
    }
}
