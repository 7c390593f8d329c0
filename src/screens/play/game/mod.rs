//! The state of a game in progress. It knows nothing of keys or rendering.
//!
//! [`Play`] is made of parts that each own one kind of state. Its own methods coordinate them: this
//! file pauses and updates, `starting` replaces the round, and `stepping` advances it.

mod ghost;
mod input;
mod rounds;
mod scoring;
mod starting;
mod stepping;
mod timer;

pub use scoring::NewEntry;

use super::match_score::MatchScore;
use super::recording::Recording;
use super::round::{Round, RoundReason};
use super::seats;
use super::source::GameSource;
use crate::engine::{Goal, Outcome, Question};
use crate::frame::Frame;
use crate::replay::{Entry, Replay};
use crate::screens::Context;
use crate::screens::stage::Stage;
use crate::script::Message;
use crate::store::Pace;
use crate::text::Problem;
use ghost::Ghost;
use input::InputQueue;
use rounds::Rounds;
use scoring::Scoring;
use starting::RestartedGame;
use std::path::PathBuf;
use std::time::Duration;
use timer::TickTimer;

const COUNTDOWN_BEAT: Duration = Duration::from_millis(500);
const COUNTDOWN_FROM: u32 = 3;
/// How long a frame waits for the worker thread. An ordinary tick takes less, so it appears in the
/// frame that asked for it.
const FRAME_TIMEOUT: Duration = Duration::from_millis(4);
/// How long leaving waits for the last ticks, so that they get into the recording.
const LEAVING_TIMEOUT: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Waiting for the first key.
    Ready,
    Running,
    /// Paused, with the pause menu open.
    Paused,
    /// Paused with no menu over the board, after a reload or a single step.
    Held,
    /// Counting down to the start, with the time that is left.
    Countdown(Duration),
    /// Ended, with the time since the end.
    Over(Duration),
}

impl Phase {
    pub fn is_under_way(self) -> bool {
        matches!(self, Self::Running | Self::Countdown(_))
    }

    pub fn is_over(self) -> bool {
        matches!(self, Self::Over(_))
    }
}

pub struct Play {
    pub source: GameSource,
    pub phase: Phase,
    pub rounds: Rounds,
    pub input: InputQueue,
    timer: TickTimer,
    pub recording: Recording,
    pub ghost: Ghost,
    pub scoring: Scoring,
    /// The rounds that each player has won, if this is a match.
    pub match_score: Option<MatchScore>,
    /// The game before the last restart, for as long as undo can return to it.
    restarted: Option<RestartedGame>,
    pub stage: Stage,
}

impl Play {
    /// `record` is the file that `--record` names, if any.
    pub fn new(source: GameSource, pace: Pace, record: Option<PathBuf>, ctx: &mut Context) -> Self {
        let mut play = Self {
            source,
            phase: Phase::Ready,
            rounds: Rounds::default(),
            input: InputQueue::default(),
            timer: TickTimer::new(pace),
            recording: Recording::new(record),
            ghost: Ghost::default(),
            scoring: Scoring::default(),
            match_score: None,
            restarted: None,
            stage: Stage::default(),
        };
        match play.source.load(&ctx.store) {
            Ok(game) => play.start(game, ctx),
            Err(problem) => play.report_file_error(problem, ctx),
        }
        play
    }

    pub fn update(&mut self, elapsed: Duration, ctx: &mut Context) {
        self.timer.advance_animation(elapsed);
        self.stage.advance(elapsed);
        if let Some(frame) = self.rounds.frame()
            && self.phase != Phase::Paused
        {
            self.stage.animate_sprites(elapsed, frame, ctx);
        }
        self.start_due_effects(self.glide() + self.lead(ctx), ctx);
        if self.question().is_some() {
            self.input.answer.age += elapsed;
        }
        self.advance_phase(elapsed, ctx);
        if !self.rounds.is_preparing_for(RoundReason::Undo) && self.source.was_saved() {
            self.reload(ctx);
        }
        self.finish_preparing(FRAME_TIMEOUT, ctx);
        if !self.rounds.is_preparing() {
            self.receive_ticks(Duration::ZERO, ctx);
        }
        self.make_queued_moves(FRAME_TIMEOUT, ctx);
        while self.is_ticking() && self.timer.take_due_tick(self.tick_length()) {
            self.tick_with_presses(ctx);
        }
        let is_drawn_ahead = self.is_drawn_ahead(ctx);
        if self.ghost.follow(self.rounds.frame(), is_drawn_ahead) {
            ctx.redraw();
        }
    }

    fn advance_phase(&mut self, elapsed: Duration, ctx: &mut Context) {
        match &mut self.phase {
            Phase::Running => self.timer.advance_clock(elapsed),
            Phase::Over(since) => *since += elapsed,
            Phase::Countdown(left) => {
                let before = countdown_number(*left);
                *left = left.saturating_sub(elapsed);
                let now = countdown_number(*left);
                if now == 0 {
                    self.start_running();
                    ctx.play("go");
                } else if now != before {
                    ctx.play("count");
                }
            }
            Phase::Ready | Phase::Paused | Phase::Held => {}
        }
    }

    pub fn frame(&self) -> Option<&Frame> {
        self.rounds.frame()
    }

    pub fn is_turn_based(&self) -> bool {
        self.rounds.current.as_ref().is_some_and(Round::is_turn_based)
    }

    /// Returns the error to show: a file that cannot be read, a full recording, or a mod's error.
    pub fn problem(&self) -> Option<&Problem> {
        let mod_error = self.rounds.current.as_ref().and_then(Round::mod_error);
        self.rounds.file_error.as_ref().or(self.recording.size_error()).or(mod_error)
    }

    /// If the game can set no record, returns the words that say why, such as "A reloaded". The
    /// word "game" follows them on screen.
    pub fn unranked_reason(&self) -> Option<&'static str> {
        let header = self.rounds.current.as_ref()?.header();
        let reasons = [
            (self.source.is_test(), "A test"),
            (header.origin.taken_over, "A taken-over"),
            (header.origin.reloaded, "A reloaded"),
            (header.bots().next().is_some(), "A bot's"),
            (header.origin.stepped, "A stepped"),
        ];
        reasons.into_iter().find_map(|(applies, words)| applies.then_some(words))
    }

    /// Returns a mod's question while the game waits for a person to answer it.
    pub fn question(&self) -> Option<&Question> {
        let round = self.rounds.current.as_ref()?;
        let is_for_a_person = round.game.people().next() == Some(0);
        let is_open = self.input.answer.chosen.is_none() && !self.phase.is_over();
        if is_for_a_person && is_open && self.rounds.is_idle() {
            round.frame()?.question.as_deref()
        } else {
            None
        }
    }

    /// Answers the question with the option at `index`, counted from 0, and lets the game go on.
    pub fn answer(&mut self, index: usize, ctx: &mut Context) {
        if self.question().is_none_or(|question| index >= question.options.len()) {
            return;
        }
        self.input.choose_answer(index);
        ctx.play("select");
        self.hold();
        self.resume(ctx);
    }

    /// Returns the game as its file would hold it if the player left now.
    pub fn replay(&self) -> Option<Replay> {
        let round = self.rounds.current.as_ref()?;
        if round.session.failed_to_start() {
            return None;
        }
        let mut replay = round.replay();
        for entry in self.quit_entries().into_iter().flatten() {
            replay.log.push(entry);
        }
        Some(replay)
    }

    /// Returns the entries that end the recording of a game that is left before it is over.
    fn quit_entries(&self) -> Option<[Entry; 2]> {
        if self.recording.size_error().is_some() {
            return None;
        }
        self.rounds.current.as_ref()?.session.quit_entries()
    }

    /// Waits briefly for the ticks and moves that are under way, and ends the recording.
    pub fn leave(&mut self, ctx: &mut Context) {
        if self.rounds.is_preparing_for(RoundReason::Undo) {
            self.finish_preparing(LEAVING_TIMEOUT, ctx);
        }
        self.receive_ticks(LEAVING_TIMEOUT, ctx);
        self.make_queued_moves(LEAVING_TIMEOUT, ctx);
        self.end_recording(ctx);
    }

    fn end_recording(&mut self, ctx: &mut Context) {
        if self.recording.has_begun()
            && let Some(entries) = self.quit_entries()
        {
            self.recording.append(&entries, ctx);
        }
    }

    /// Stops the clock without opening the pause menu.
    pub fn hold(&mut self) {
        if self.phase.is_under_way() || self.phase == Phase::Paused {
            self.phase = Phase::Held;
        }
    }

    pub fn pause(&mut self) {
        if self.phase.is_under_way() {
            self.phase = Phase::Paused;
            self.input.clear_presses();
        }
    }

    pub fn resume(&mut self, ctx: &mut Context) {
        if !matches!(self.phase, Phase::Paused | Phase::Held) || self.rounds.is_loading() {
            return;
        }
        if self.is_turn_based() || self.question().is_some() {
            self.phase = Phase::Running;
        } else {
            self.start_countdown(ctx);
        }
    }

    pub fn start_countdown(&mut self, ctx: &mut Context) {
        self.phase = Phase::Countdown(COUNTDOWN_BEAT * COUNTDOWN_FROM);
        ctx.play("count");
    }

    /// Whether the next key starts a countdown, as it does when there are several players.
    pub fn awaits_countdown(&self) -> bool {
        self.phase == Phase::Ready
            && self.frame().is_some_and(|frame| frame.players > 1)
            && !self.is_turn_based()
            && !self.rounds.is_preparing()
    }

    fn start_running(&mut self) {
        self.phase = Phase::Running;
        self.timer.restart_clock();
    }

    /// Updates the score of a match and, if the round has just ended, saves what it earned.
    fn check_for_ending(&mut self, ctx: &mut Context) {
        let Some(round) = &self.rounds.current else { return };
        if let Some(match_score) = &mut self.match_score
            && let Some(frame) = round.frame()
        {
            match_score.follow(frame);
        }
        let has_ended = round.session.is_over() || self.recording.size_error().is_some();
        if !has_ended || self.phase.is_over() {
            return;
        }
        self.phase = Phase::Over(Duration::ZERO);
        if self.unranked_reason().is_none() {
            self.scoring.award(round, self.source.request(), self.recording.lasting_path(), ctx);
        } else if self.can_set_medals() {
            self.scoring.medal_run = Some(round.replay());
        }
        if self.scoring.new_entry.is_some() {
            self.recording.keep();
        }
        if let Some(problem) = round.mod_error().or(self.recording.size_error()) {
            (ctx.console)(Message::Problem(problem.clone()));
        }
        ctx.redraw();
    }

    /// Whether the editor can set the level's medals from this finished test game. One person must
    /// have won it or, if the level has no goal, have scored.
    pub fn can_set_medals(&self) -> bool {
        let Some(round) = &self.rounds.current else { return false };
        let Some(frame) = round.frame() else { return false };
        let is_fair = round.header().may_set_record();
        if !self.source.is_test() || !is_fair || frame.players != 1 {
            return false;
        }
        let has_scored = frame.ending.outcome == Outcome::Lost && frame.snakes[0].state.score > 0;
        frame.is_won() || frame.goal == Goal::Endless && has_scored
    }

    /// Reads the best score again. Another window may have beaten it, or it may have been carried
    /// over after an edit.
    pub fn refresh_best(&mut self, ctx: &mut Context) {
        let Some(round) = &self.rounds.current else { return };
        if self.scoring.refresh_best(round.header(), ctx) {
            if self.phase == Phase::Ready {
                self.renew_ghost(ctx);
            }
            ctx.redraw();
        }
    }

    /// Writes a name that was just typed on another screen into the game's replay and its score.
    pub fn write_name_to_replay(&mut self, ctx: &mut Context) {
        let Some(round) = &mut self.rounds.current else { return };
        let Some(new) = &self.scoring.new_entry else { return };
        let seats_before = round.header().seats.clone();
        seats::assign_names(&mut round.game, &ctx.preferences);
        if round.header().seats != seats_before {
            self.recording.amend(&round.replay(), ctx);
            let name = round.header().label(new.person as u32 + 1);
            ctx.warn(ctx.store.profile.rename_score(&new.leaderboard_key, &new.entry, &name));
        }
    }

    /// Starts a race against a replay that the player chose. A race is never a match.
    pub fn choose_ghost(&mut self, replay: Replay, whose: Option<&str>) {
        self.ghost.choose(replay, whose);
        self.match_score = None;
    }

    /// Hides the ghost, or shows a trial's ghost again.
    pub fn toggle_ghost(&mut self, ctx: &mut Context) {
        self.ghost.toggle();
        self.renew_ghost(ctx);
    }

    fn renew_ghost(&mut self, ctx: &mut Context) {
        if let Some(round) = &self.rounds.current {
            self.ghost.renew(round.header(), self.source.request(), &self.scoring, ctx);
        }
    }

    /// Starts reading the replay that [`Self::take_best_replay`] returns.
    pub fn ask_for_best_replay(&mut self, ctx: &Context) {
        if let Some(round) = &self.rounds.current {
            self.ghost.start_reading_best(round.header(), &self.scoring, &ctx.store);
        }
    }

    /// Returns that replay once it has been read, unless the player has started a game meanwhile.
    pub fn take_best_replay(&mut self, ctx: &mut Context) -> Option<Replay> {
        if self.phase.is_under_way() {
            self.ghost.stop_reading_best();
        }
        ctx.or_warn(self.ghost.take_best()?)
    }
}

/// Returns the number that the countdown shows with this much time left.
pub fn countdown_number(left: Duration) -> u32 {
    left.as_micros().div_ceil(COUNTDOWN_BEAT.as_micros()) as u32
}
