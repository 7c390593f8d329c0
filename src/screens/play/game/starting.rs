//! Replaces the round on screen: at the start, on a restart, after a file is saved, or for an undo.

use super::scoring::SavedScore;
use super::{FRAME_TIMEOUT, Phase, Play};
use crate::replay::Origin;
use crate::runner::Game;
use crate::screens::Context;
use crate::screens::play::match_score::MatchScore;
use crate::screens::play::round::{RecordedInputs, Round, RoundReason};
use crate::screens::play::seats;
use crate::screens::play::source::GameSource;
use crate::script::Message;
use crate::store::{LoadRequest, Recorder};
use crate::text::Problem;
use std::time::Duration;

/// A turn-based game as it stood when it was restarted. Undo returns to it until a move is made.
pub struct RestartedGame {
    game: Game,
    past: RecordedInputs,
    recorder: Option<Recorder>,
    match_score: Option<MatchScore>,
    saved_score: Option<SavedScore>,
}

impl Play {
    pub(super) fn start(&mut self, mut game: Game, ctx: &mut Context) {
        seats::assign_names(&mut game, &ctx.preferences);
        game.header.pace = self.timer.pace;
        let is_one_round =
            self.ghost.race.is_some() || self.source.is_test() || self.source.past().is_some();
        if game.header.players() > 1 && !is_one_round {
            self.match_score.get_or_insert(MatchScore::new(ctx.preferences.first_to));
        }
        self.hold();
        self.rounds.prepare(game, self.source.past(), RoundReason::Start);
        self.input.moves.clear();
        self.finish_preparing(FRAME_TIMEOUT, ctx);
    }

    /// Plays the same level again or, once a daily game's day has passed, today's daily game.
    pub fn restart(&mut self, ctx: &mut Context) {
        if self.source.advance_to_today() {
            // The ghost played the earlier day's game.
            self.ghost.race = None;
            ctx.notify("A new day has begun. This is its daily game.");
        }
        let Some(game) = self.load_next_game(ctx) else { return };
        let abandoned = self.abandon_round(ctx);
        // After two restarts in a row, undo should return to the game that had moves in it.
        if self.restarted.is_none() {
            self.restarted = abandoned;
        }
        self.start(game, ctx);
    }

    /// Starts a new game after the caller has changed the source or the ghost.
    pub fn start_chosen_game(&mut self, ctx: &mut Context) {
        let Some(game) = self.load_next_game(ctx) else { return };
        self.abandon_round(ctx);
        self.restarted = None;
        self.start(game, ctx);
    }

    /// Loads a game with a new seed. If the files now have an error, it uses the last good ones.
    fn load_next_game(&mut self, ctx: &mut Context) -> Option<Game> {
        let seed = self.source.reseed();
        match self.source.load(&ctx.store) {
            Ok(game) => {
                self.rounds.file_error = None;
                Some(game)
            }
            Err(problem) => {
                self.report_file_error(problem, ctx);
                let mut game = self.rounds.current.as_ref()?.game.clone();
                game.header.origin = Origin::default();
                game.header.seed = seed.unwrap_or(game.header.seed);
                Some(game)
            }
        }
    }

    /// Ends the recording of the round on screen. Returns that round if undo could go back to it.
    fn abandon_round(&mut self, ctx: &mut Context) -> Option<RestartedGame> {
        self.leave(ctx);
        let has_moves = self.is_turn_based() && self.recording.has_begun();
        let recorder = self.recording.reset();
        let match_score = self.match_score;
        if let Some(score) = &mut self.match_score {
            score.restart();
        }
        let round = self.rounds.current.as_ref()?;
        let last_tick = round.session.last_tick();
        if !has_moves || last_tick == 0 {
            return None;
        }
        Some(RestartedGame {
            game: round.game.clone(),
            past: RecordedInputs {
                was_over: round.session.is_over(),
                ..round.inputs_until(last_tick)
            },
            recorder,
            match_score,
            saved_score: self.scoring.saved.clone(),
        })
    }

    pub fn can_undo_restart(&self) -> bool {
        self.restarted.is_some()
    }

    /// Returns to the game that was restarted, and goes on recording it in its own file.
    pub(super) fn undo_restart(&mut self, ctx: &mut Context) {
        let Some(restarted) = self.restarted.take() else { return };
        self.end_recording(ctx);
        self.source.set_seed(restarted.game.header.seed);
        self.recording.continue_in(restarted.recorder);
        self.match_score = restarted.match_score;
        self.scoring.saved = restarted.saved_score;
        self.phase = Phase::Running;
        self.rounds.prepare(restarted.game, Some(restarted.past), RoundReason::Undo);
        ctx.play("click");
    }

    /// Reloads from other files, and watches those from now on.
    pub fn switch_files(&mut self, mut request: LoadRequest, ctx: &mut Context) {
        if request.carry.is_none() {
            request.carry = self.rounds.current.as_ref().map(|round| round.header().carry.clone());
        }
        self.source = GameSource::files(request, true, &ctx.store);
        self.reload(ctx);
    }

    /// Reads the files again, and simulates the player's inputs so far under them.
    pub(super) fn reload(&mut self, ctx: &mut Context) {
        let mut game = match self.source.load(&ctx.store) {
            Ok(game) => game,
            Err(problem) => return self.report_file_error(problem, ctx),
        };
        self.receive_ticks(FRAME_TIMEOUT, ctx);
        let round = match &self.rounds.current {
            // During a restart, the round on screen is the one that was abandoned.
            Some(round) if !self.rounds.is_preparing_for(RoundReason::Start) => round,
            _ => return self.start(game, ctx),
        };
        game.header.origin = round.header().origin.clone();
        game.header.pace = round.header().pace;
        for seat in round.game.people() {
            game.header.seats[seat] = round.header().seats[seat].clone();
        }
        if game == round.game {
            self.rounds.cancel_reload();
            if self.rounds.file_error.take().is_some() {
                self.hold();
                ctx.toasts.clear();
                ctx.notify("Reloaded");
            }
            return ctx.redraw();
        }
        let past = round.past();
        self.restarted = None;
        game.header.origin.reloaded |= past.tick > 0;
        self.hold();
        self.rounds.prepare(game, Some(past), RoundReason::Reload);
    }

    pub(super) fn report_file_error(&mut self, problem: Problem, ctx: &mut Context) {
        self.hold();
        self.rounds.cancel_reload();
        if self.rounds.file_error.as_ref() != Some(&problem) {
            (ctx.console)(Message::Problem(problem.clone()));
        }
        self.rounds.file_error = Some(problem);
        ctx.redraw();
    }

    /// Puts the next round on screen, if it is ready within `timeout`.
    pub(super) fn finish_preparing(&mut self, timeout: Duration, ctx: &mut Context) {
        let Some((mut round, reason)) = self.rounds.take_prepared(timeout) else { return };
        self.show_messages_of(&mut round, reason, ctx);
        if reason == RoundReason::Reload
            && let Some(error) = round.mod_error()
        {
            self.report_file_error(error.clone(), ctx);
            self.rounds.failed_reload = Some(round);
            return;
        }
        self.record_from_the_start(&round, reason, ctx);
        if reason == RoundReason::Reload {
            ctx.notify(match round.unplayed_inputs {
                Some(_) => "Reloaded, and stopped just before your moves would now end the game",
                None => "Reloaded",
            });
        }
        if reason == RoundReason::Reload || self.rounds.current.is_none() {
            self.rounds.file_error = None;
        }
        let has_only_bots = round.people() == 0;
        let is_new_game = reason == RoundReason::Start && round.session.last_tick() == 0;
        self.replace_round(round, reason, ctx);
        if is_new_game {
            // A long sound of the game before ends, and those of `on_start` begin.
            ctx.sound.stop_mod_effects();
            self.timer.has_pending_effects = true;
        }
        let is_later_round = self.match_score.is_some_and(|score| score.round > 1);
        if has_only_bots && reason != RoundReason::Reload && self.phase == Phase::Ready {
            self.phase = Phase::Running;
        } else if reason == RoundReason::Start
            && is_later_round
            && self.awaits_countdown()
            && self.question().is_none()
        {
            self.start_countdown(ctx);
        }
    }

    fn show_messages_of(&mut self, round: &mut Round, reason: RoundReason, ctx: &mut Context) {
        if reason == RoundReason::Undo {
            // Everything that the mods printed on the way here has been shown once already.
            round.session.take_messages();
            self.stage.debugger.clear_prints_after(round.session.last_tick());
            return;
        }
        self.stage.debugger.clear_prints();
        if reason == RoundReason::Reload {
            // Warnings about the old files no longer hold.
            ctx.toasts.clear();
        }
        self.stage.forward_messages(&mut round.session, ctx);
    }

    /// Writes a new round's recording, in place of the current round's.
    fn record_from_the_start(&mut self, round: &Round, reason: RoundReason, ctx: &mut Context) {
        if self.phase.is_over() {
            self.recording.keep();
        }
        if round.session.failed_to_start() {
            // There is no game to record, and the `--record` file must keep what it holds.
        } else if round.session.last_tick() > 0 || self.recording.has_begun() {
            self.recording.write(&round.replay(), ctx);
        } else if self.rounds.current.is_none() || reason == RoundReason::Reload {
            // After a restart, the `--record` file keeps the last game until the new one has a tick.
            self.recording.write_named(&round.replay(), ctx);
        }
    }

    /// Puts a round on screen, and resets each part that belonged to the one before.
    fn replace_round(&mut self, round: Round, reason: RoundReason, ctx: &mut Context) {
        let tick = round.session.last_tick();
        if tick == 0 {
            self.phase = Phase::Ready;
        } else if reason != RoundReason::Undo {
            self.phase = Phase::Held;
        }
        self.scoring.begin_round(round.header(), ctx);
        self.timer.jump_to(tick);
        self.input.reset_for_new_round();
        self.recording.clear_size_error();
        if reason == RoundReason::Undo {
            // A key that changed nothing is undone too, and may have started a shake.
            self.stage.stop_built_in_effects();
        } else {
            self.stage.stop_effects();
        }
        self.rounds.current = Some(round);
        self.rounds.failed_reload = None;
        if reason != RoundReason::Undo {
            self.scoring.saved = None;
            self.renew_ghost(ctx);
        }
        self.check_for_ending(ctx);
        ctx.redraw();
    }
}
