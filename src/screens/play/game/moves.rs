//! A turn-based game's keys. Each waits for the one before it, since what it does depends on that.

use super::{PATIENCE, Phase, Play};
use crate::engine::{Input, Inputs};
use crate::screens::Context;
use crate::screens::play::presses::is_backward;
use crate::screens::play::round::{Preparation, Purpose};
use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Queued {
    /// With its seat.
    Press(usize, Input),
    Undo,
}

impl Play {
    /// Takes back the last move, or an answer or a restart that no move has followed yet.
    pub fn undo(&mut self, ctx: &mut Context) {
        let is_starting = self.is_preparing_for(Purpose::Start);
        if let Some(restarted) = self.restarted.take_if(|_| is_starting) {
            self.undo_restart(restarted, ctx);
        } else if self.is_turn_based() && !self.is_loading() {
            self.resume(ctx);
            self.moves.push_back(Queued::Undo);
            self.make_moves(PATIENCE, ctx);
        }
    }

    /// Makes the moves that wait, until one takes longer than `patience`.
    pub(super) fn make_moves(&mut self, patience: Duration, ctx: &mut Context) {
        self.forget_idle_move(ctx);
        while self.is_idle()
            && let Some(next) = self.moves.pop_front()
        {
            match next {
                Queued::Press(seat, input) => self.make_move(seat, input, ctx),
                Queued::Undo if self.asking.answer.take().is_some() => ctx.redraw(),
                Queued::Undo => self.take_back(ctx),
            }
            self.finish_preparing(patience, ctx);
            self.take_in_ticks(patience, ctx);
            self.forget_idle_move(ctx);
        }
    }

    /// After a key that changed nothing, simulates the game again without it.
    fn forget_idle_move(&mut self, ctx: &mut Context) {
        if let (None, Some(round)) = (&self.preparing, &self.round)
            && let Some(sounds) = round.session.idle_move()
        {
            sounds.iter().for_each(|name| ctx.play(name));
            let past = round.past_until(round.session.last_tick());
            self.preparing = Some(Preparation::new(round.game.clone(), Some(past), Purpose::Undo));
            self.finish_preparing(PATIENCE, ctx);
        }
    }

    fn make_move(&mut self, seat: usize, input: Input, ctx: &mut Context) {
        let Some(frame) = self.frame() else { return };
        let goes_back = frame.snakes.get(seat).is_none_or(|snake| is_backward(input, snake));
        if goes_back || self.question().is_some() || self.phase.is_over() {
            return;
        }
        let mut inputs = Inputs::default();
        frame.controls.add(&mut inputs, seat, input);
        if self.phase == Phase::Ready {
            self.phase = Phase::Running;
        }
        let inputs = self.begin_tick(inputs, ctx);
        let Some(round) = &mut self.round else { return };
        if round.header().bots().next().is_some() {
            // A bot may be counting the turns.
            round.session.step(inputs);
        } else {
            round.session.try_move(inputs);
        }
    }

    /// One simulation serves this undo and all that wait right behind it.
    fn take_back(&mut self, ctx: &mut Context) {
        if let Some(restarted) = self.restarted.take() {
            return self.undo_restart(restarted, ctx);
        }
        let more = self.moves.iter().take_while(|&&next| next == Queued::Undo).count();
        self.moves.drain(..more);
        let Some(round) = self.round.as_ref().filter(|it| it.session.last_tick() > 0) else {
            return;
        };
        let past = round.past_until(round.session.last_tick().saturating_sub(1 + more as u32));
        self.preparing = Some(Preparation::new(round.game.clone(), Some(past), Purpose::Undo));
        if self.phase.is_over() {
            self.phase = Phase::Running;
        }
        ctx.play("click");
    }
}
