//! Advances the round on screen: turns presses into ticks, and shows what each tick did.

use super::input::QueuedMove;
use super::{FRAME_TIMEOUT, Phase, Play, timer};
use crate::engine::{Dir, Input, Inputs, limits};
use crate::screens::Context;
use crate::screens::play::press_queue::is_backward;
use crate::screens::play::round::{Round, RoundReason};
use crate::screens::play::seats;
use crate::screens::stage::effects_are_due;
use std::time::Duration;

/// The longest that a turn-based step takes to animate.
const LONGEST_GLIDE: Duration = Duration::from_millis(400);
/// How many times faster the bots play on once every person is out.
const BOTS_ONLY_SPEED: u32 = 3;
/// How far the bots play when a round is skipped. That is about half an hour of game time.
const MAX_SKIPPED_TICKS: u32 = 12_000;

impl Play {
    /// Takes a player's turn or action. `set` says which of the four sets of keys it came from.
    pub fn press(&mut self, set: usize, input: Input, ctx: &mut Context) {
        if self.phase == Phase::Ready {
            self.finish_preparing(FRAME_TIMEOUT, ctx);
        }
        if self.is_turn_based() {
            self.resume(ctx);
        }
        let Some(round) = &self.rounds.current else { return };
        if self.rounds.is_loading() || matches!(self.phase, Phase::Paused | Phase::Over(_)) {
            return;
        }
        match seats::people(round, ctx).into_iter().find(|person| person.set == set) {
            Some(person) if self.is_turn_based() => {
                self.input.moves.push_back(QueuedMove::Press { seat: person.seat, input });
                self.make_queued_moves(FRAME_TIMEOUT, ctx);
            }
            Some(person) => self.press_in_real_time(person.seat, input, ctx),
            // After a reload, a game of bots waits for any steering key.
            None if self.phase == Phase::Ready && round.people() == 0 => {
                self.phase = Phase::Running
            }
            None => {}
        }
    }

    fn press_in_real_time(&mut self, seat: usize, input: Input, ctx: &mut Context) {
        if self.question().is_some() {
            return;
        }
        let Some(snake) = self.rounds.frame().and_then(|frame| frame.snakes.get(seat)) else {
            return;
        };
        let presses = &mut self.input.presses[seat];
        let is_before_start =
            self.timer.shown_tick == 0 && matches!(self.phase, Phase::Countdown(_));
        if is_before_start && matches!(input, Input::Turn(_)) {
            presses.forget_turns();
        }
        presses.push(input, snake);
        if self.awaits_countdown() {
            self.start_countdown(ctx);
        } else if self.phase == Phase::Ready {
            self.start_running();
            self.tick_with_presses(ctx);
        }
    }

    /// Runs one tick of a game that is standing still.
    pub fn step(&mut self, ctx: &mut Context) {
        let is_still = matches!(self.phase, Phase::Ready | Phase::Paused | Phase::Held);
        if is_still && self.rounds.is_idle() && self.question().is_none() {
            self.phase = Phase::Held;
            self.mark_as_stepped(ctx);
            self.tick_with_presses(ctx);
        }
    }

    /// Notes in the game's header, and so in its recording, that it can set no record.
    fn mark_as_stepped(&mut self, ctx: &mut Context) {
        let Some(round) = &mut self.rounds.current else { return };
        let was_stepped = std::mem::replace(&mut round.game.header.origin.stepped, true);
        if !was_stepped && self.recording.has_begun() {
            self.recording.write(&round.replay(), ctx);
        }
    }

    /// Whether every person is out of a match's round, which the bots are still playing.
    pub fn can_skip_to_result(&self) -> bool {
        let people = self.rounds.current.as_ref().map_or(0, Round::people);
        self.match_score.is_some()
            && people > 0
            && self.input.dead_people() == people
            && !self.phase.is_over()
            && !self.rounds.is_preparing()
            && self.question().is_none()
            // If the bots have outlasted a whole skip, restarting is the only way on.
            && (!self.input.has_skipped || !self.rounds.is_idle())
    }

    /// Lets the bots finish the round at once. It is recorded and counted as usual.
    pub fn skip_to_result(&mut self, ctx: &mut Context) {
        if !self.input.has_skipped
            && let Some(round) = &mut self.rounds.current
        {
            round.session.play_without_people(round.session.last_tick() + MAX_SKIPPED_TICKS);
            self.input.has_skipped = true;
            self.phase = Phase::Running;
            self.receive_ticks(FRAME_TIMEOUT, ctx);
        }
    }

    pub(super) fn tick_with_presses(&mut self, ctx: &mut Context) {
        let inputs = self.rounds.frame().map(|frame| self.input.take_presses(frame));
        let inputs = self.begin_tick(inputs.unwrap_or_default(), ctx);
        if let Some(round) = &mut self.rounds.current {
            round.session.step(inputs);
        }
        self.receive_ticks(FRAME_TIMEOUT, ctx);
    }

    /// Finishes with the tick on screen. Returns the next tick's inputs, with any answer added.
    fn begin_tick(&mut self, inputs: Inputs, ctx: &mut Context) -> Inputs {
        self.start_due_effects(1.0, ctx);
        if let Some(round) = &mut self.rounds.current {
            round.unplayed_inputs = None;
        }
        Inputs { answer: self.input.take_answer(), ..inputs }
    }

    /// Waits up to `timeout` for the tick that the worker is running, and records and shows it.
    pub(super) fn receive_ticks(&mut self, timeout: Duration, ctx: &mut Context) {
        let Some(round) = self.rounds.current.as_mut().filter(|it| it.session.is_busy()) else {
            return;
        };
        let entries = round.poll(timeout);
        let has_ticked = !round.session.is_busy() && round.session.idle_move().is_none();
        if has_ticked {
            self.restarted = None;
        }
        if has_ticked && !self.recording.has_begun() {
            self.recording.write(&round.replay(), ctx);
        } else {
            if !entries.is_empty() {
                self.recording.append(&entries, ctx);
            }
            if let Some(reason) = &round.log.stop_reason {
                self.recording.append_stop_reason(reason, ctx);
            }
        }
        self.stage.forward_messages(&mut round.session, ctx);
        if let Some(frame) = round.frame().filter(|frame| frame.tick != self.timer.shown_tick) {
            if self.phase == Phase::Running && !round.header().level.turn_based {
                self.timer.show_timed_tick(frame.tick);
            } else {
                self.timer.show_tick(frame.tick);
            }
            let has_respawned = self.input.follow_deaths(frame, round.game.people());
            self.start_due_effects(self.glide() + self.lead(ctx), ctx);
            if has_respawned && self.is_ticking() {
                self.start_countdown(ctx);
            }
            ctx.redraw();
        }
        self.check_for_ending(ctx);
    }

    /// Starts the effects of the tick on screen if they are due. `drawn` is how far its step has
    /// been animated, from 0 to 1.
    pub(super) fn start_due_effects(&mut self, drawn: f32, ctx: &mut Context) {
        if let Some(round) = &self.rounds.current
            && let Some(frame) = round.frame()
            && self.timer.has_pending_effects
            && effects_are_due(frame, drawn, ctx)
        {
            self.timer.has_pending_effects = false;
            self.stage.start_effects(frame, round.session.sounds(), ctx);
        }
    }

    /// Takes back the last move, or an answer or a restart that no move has followed yet.
    pub fn undo(&mut self, ctx: &mut Context) {
        if self.can_undo_restart() && self.rounds.is_preparing_for(RoundReason::Start) {
            self.undo_restart(ctx);
        } else if self.is_turn_based() && !self.rounds.is_loading() {
            self.resume(ctx);
            self.input.moves.push_back(QueuedMove::Undo);
            self.make_queued_moves(FRAME_TIMEOUT, ctx);
        }
    }

    /// Makes a turn-based game's queued moves, until one takes longer than `timeout`.
    pub(super) fn make_queued_moves(&mut self, timeout: Duration, ctx: &mut Context) {
        self.discard_idle_move(ctx);
        while self.rounds.is_idle()
            && let Some(next) = self.input.moves.pop_front()
        {
            match next {
                QueuedMove::Press { seat, input } => self.make_move(seat, input, ctx),
                QueuedMove::Undo => self.undo_move(ctx),
            }
            self.finish_preparing(timeout, ctx);
            self.receive_ticks(timeout, ctx);
            self.discard_idle_move(ctx);
        }
    }

    /// If the last key changed nothing, simulates the game again without it, so that it is no move.
    fn discard_idle_move(&mut self, ctx: &mut Context) {
        if !self.rounds.is_preparing()
            && let Some(round) = &self.rounds.current
            && let Some(events) = round.session.idle_move()
        {
            self.stage.start_idle_move_effects(events, round.session.sounds(), ctx);
            self.rounds.rewind_to(round.session.last_tick());
            self.finish_preparing(FRAME_TIMEOUT, ctx);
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
        let Some(round) = &mut self.rounds.current else { return };
        if round.header().bots().next().is_some() {
            // A bot may be counting the turns, so no move can be said to have changed nothing.
            round.session.step(inputs);
        } else {
            round.session.try_move(inputs);
        }
    }

    fn undo_move(&mut self, ctx: &mut Context) {
        if self.input.answer.chosen.take().is_some() {
            return ctx.redraw();
        }
        if self.can_undo_restart() {
            return self.undo_restart(ctx);
        }
        // One simulation serves this undo and all that are queued right behind it.
        let count = 1 + self.input.take_undos();
        let last_tick = self.rounds.current.as_ref().map_or(0, |round| round.session.last_tick());
        if last_tick == 0 {
            return;
        }
        self.rounds.rewind_to(last_tick.saturating_sub(count));
        if self.phase.is_over() {
            self.phase = Phase::Running;
        }
        ctx.play("click");
    }

    /// Whether the clock may ask for a tick now.
    pub(super) fn is_ticking(&self) -> bool {
        self.phase == Phase::Running
            && !self.is_turn_based()
            && self.rounds.is_idle()
            && self.question().is_none()
    }

    pub(super) fn tick_length(&self) -> Duration {
        let length = self.timer.tick_length(self.frame());
        let people = self.rounds.current.as_ref().map_or(0, Round::people);
        let is_everyone_out = people > 0 && self.input.dead_people() == people;
        if is_everyone_out && self.phase == Phase::Running {
            length / BOTS_ONLY_SPEED
        } else {
            length
        }
    }

    pub fn until_tick(&self) -> Option<Duration> {
        if !self.is_ticking() {
            return None;
        }
        Some(self.timer.until_tick(self.tick_length()))
    }

    /// Returns how far the snakes have glided from the tick before to the one on screen, from 0 to 1.
    pub fn glide(&self) -> f32 {
        let longest = if self.is_turn_based() { LONGEST_GLIDE } else { Duration::MAX };
        self.timer.progress(self.tick_length().min(longest))
    }

    /// Returns the share of a step by which people's heads are drawn ahead, for input grace.
    pub fn lead(&self, ctx: &Context) -> f32 {
        let is_still =
            self.timer.shown_tick == 0 || self.phase == Phase::Held || self.is_turn_based();
        if is_still || ctx.preferences.reduced_motion {
            0.0
        } else {
            timer::lead(self.tick_length())
        }
    }

    /// Whether people's heads are drawn past the middle of their cells, on the way to the next.
    pub(super) fn is_drawn_ahead(&self, ctx: &Context) -> bool {
        let goes_on = self.frame().is_some_and(|it| !it.ending.is_over() && it.question.is_none());
        // A terminal draws whole cells.
        !ctx.is_terminal && goes_on && self.glide() + self.lead(ctx) > 1.0
    }

    /// Returns each seat's turn in the tick after the one on screen, which may already be running.
    pub fn steering(&self) -> [Option<Dir>; limits::PLAYERS] {
        std::array::from_fn(|seat| {
            let presses = &self.input.presses[seat];
            if self.rounds.is_idle() {
                presses.coming_turn(self.frame()?.player_snakes().get(seat)?)
            } else {
                presses.sent
            }
        })
    }
}
