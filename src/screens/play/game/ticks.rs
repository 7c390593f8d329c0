//! From key presses to ticks, and taking in what each tick did.

use super::moves::Queued;
use super::{PATIENCE, Phase, Play};
use crate::engine::{Dir, Input, Inputs, limits};
use crate::frame::GameEvent;
use crate::screens::Context;
use crate::screens::play::presses::Presses;
use crate::screens::play::recording::Full;
use crate::screens::play::round::Round;
use crate::screens::play::seats;
use crate::screens::stage::effects_are_due;
use crate::ui::clock::Clock;
use std::time::Duration;

impl Play {
    /// `set` says which of the four sets of keys it came from.
    pub fn press(&mut self, set: usize, input: Input, ctx: &mut Context) {
        if self.phase == Phase::Ready {
            self.finish_preparing(PATIENCE, ctx);
        }
        if self.is_turn_based() {
            self.resume(ctx);
        }
        let Some(round) = self.round.as_ref().filter(|_| !self.is_loading()) else { return };
        let Some(seat) =
            seats::people(round, ctx).iter().find(|it| it.set == set).map(|it| it.seat)
        else {
            // After a reload, a game of bots waits for any steering key.
            if self.phase == Phase::Ready && round.people() == 0 {
                self.phase = Phase::Running;
            }
            return;
        };
        let snake = round.frame().and_then(|frame| frame.snakes.get(seat));
        match (self.phase, snake) {
            (Phase::Paused | Phase::Over(_), _) | (_, None) => {}
            _ if self.is_turn_based() => {
                self.moves.push_back(Queued::Press(seat, input));
                self.make_moves(PATIENCE, ctx);
            }
            _ if self.question().is_some() => {}
            (phase, Some(snake)) => {
                if self.shown_tick == 0
                    && matches!((phase, input), (Phase::CountIn(_), Input::Turn(_)))
                {
                    self.presses[seat].forget_turns();
                }
                self.presses[seat].push(input, snake);
                if self.awaits_count_in() {
                    self.count_in(ctx);
                } else if phase == Phase::Ready {
                    (self.phase, self.clock) = (Phase::Running, Clock::default());
                    self.tick_with_presses(ctx);
                }
            }
        }
    }

    /// Runs one tick of a game that is standing still.
    pub fn step(&mut self, ctx: &mut Context) {
        let stands = matches!(self.phase, Phase::Ready | Phase::Paused | Phase::Held);
        if stands && self.is_idle() && self.question().is_none() {
            self.phase = Phase::Held;
            self.was_stepped = true;
            self.tick_with_presses(ctx);
        }
    }

    pub(super) fn tick_with_presses(&mut self, ctx: &mut Context) {
        let mut inputs = Inputs::default();
        if let Some(frame) = self.round.as_ref().and_then(Round::frame) {
            for (presses, snake) in self.presses.iter_mut().zip(frame.player_snakes()) {
                presses.pop(snake, &frame.controls, &mut inputs);
            }
        }
        let inputs = self.begin_tick(inputs, ctx);
        if let Some(round) = &mut self.round {
            round.session.step(inputs);
        }
        self.take_in_ticks(PATIENCE, ctx);
    }

    /// Finishes with the tick on show. Returns the next tick's inputs, with any answer added.
    pub(super) fn begin_tick(&mut self, inputs: Inputs, ctx: &mut Context) -> Inputs {
        self.start_due_effects(1.0, ctx);
        if let Some(round) = &mut self.round {
            round.kept = None;
        }
        let answer = std::mem::take(&mut self.asking).answer.map(|index| index as u8 + 1);
        Inputs { answer, ..inputs }
    }

    pub(super) fn take_in_ticks(&mut self, patience: Duration, ctx: &mut Context) {
        let Some(round) = self.round.as_mut().filter(|round| round.session.is_busy()) else {
            return;
        };
        let entries = round.poll(patience);
        let has_ticked = !round.session.is_busy() && round.session.idle_move().is_none();
        if has_ticked {
            self.restarted = None;
        }
        if has_ticked && !self.recording.has_begun() {
            self.recording.write(&round.replay(), ctx);
        } else if !entries.is_empty()
            && let Err(Full(problem)) = self.recording.append(&entries, ctx)
        {
            self.stopped = Some(problem);
        }
        self.stage.pass_on_messages(&mut round.session, ctx);
        if let Some(frame) = round.frame().filter(|frame| frame.tick != self.shown_tick) {
            // A tick that comes a little late must not hold the picture back.
            let is_timed = self.phase == Phase::Running && !round.header().level.turn_based;
            let late = if is_timed { self.clock.since_tick() } else { Duration::ZERO };
            (self.shown_tick, self.since_tick) = (frame.tick, late);
            self.owes_effects = true;
            self.start_due_effects(self.glide() + self.lead(ctx), ctx);
            self.notice_new_life(ctx);
            ctx.redraw();
        }
        self.notice_ending(ctx);
    }

    pub(super) fn start_due_effects(&mut self, drawn: f32, ctx: &mut Context) {
        let frame = self.round.as_ref().and_then(Round::frame);
        if let Some(frame) =
            frame.filter(|frame| self.owes_effects && effects_are_due(frame, drawn, ctx))
        {
            self.owes_effects = false;
            self.stage.start_effects(frame, ctx);
        }
    }

    /// A person whom a mod brings back to life is counted in again.
    fn notice_new_life(&mut self, ctx: &mut Context) {
        let Some(round) = &self.round else { return };
        let Some(frame) = round.frame() else { return };
        let mut is_back = false;
        for seat in round.game.people() {
            let player = &frame.snakes[seat];
            let dies =
                |it: &GameEvent| matches!(it, GameEvent::Died { snake, .. } if *snake == player.id);
            self.has_died[seat] |= frame.events.iter().any(dies);
            if player.state.alive && std::mem::take(&mut self.has_died[seat]) {
                (self.presses[seat], is_back) = (Presses::default(), true);
            }
        }
        if is_back && self.is_ticking() {
            self.count_in(ctx);
        }
    }

    /// By seat, the turn that follows the frame on show, even if its tick is already under way.
    pub fn steering(&self) -> [Option<Dir>; limits::PLAYERS] {
        std::array::from_fn(|seat| match self.is_idle() {
            true => self.presses[seat].coming_turn(self.frame()?.player_snakes().get(seat)?),
            false => self.presses[seat].sent,
        })
    }
}
