//! A game as it is played: its clock, pauses, restarts and reloads. It knows no keys or pixels.

mod asking;
mod finishing;
mod ghosts;
mod loading;
mod moves;
mod restarting;
mod ticks;
mod timing;

use super::honours::Honour;
use super::presses::Presses;
use super::race::Race;
use super::recording::Recording;
use super::round::{Preparation, Purpose, Round};
use super::source::GameSource;
use super::standings::Standings;
use crate::engine::limits;
use crate::frame::Frame;
use crate::replay::{Entry, Replay};
use crate::screens::Context;
use crate::screens::stage::Stage;
use crate::store::{HighScore, LeaderboardKey, Pace};
use crate::text::Problem;
use crate::ui::clock::Clock;
use asking::Asking;
use ghosts::AwaitedGhosts;
use moves::Queued;
use restarting::RestartedGame;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

const COUNT_BEAT: Duration = Duration::from_millis(500);
const COUNT_FROM: u32 = 3;
/// How long to wait for a tick, so that an ordinary one shows in the frame that asked for it.
const PATIENCE: Duration = Duration::from_millis(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Waiting for the first key.
    Ready,
    Running,
    Paused,
    /// Paused with the board in full view, after a reload or a step.
    Held,
    /// With the time that is left.
    CountIn(Duration),
    /// With the time since.
    Over(Duration),
}

impl Phase {
    pub fn is_under_way(self) -> bool {
        matches!(self, Self::Running | Self::CountIn(_))
    }

    pub fn is_over(self) -> bool {
        matches!(self, Self::Over(_))
    }
}

pub struct Play {
    pub source: GameSource,
    pub pace: Pace,
    pub phase: Phase,
    /// `None` until the files have once been good.
    pub round: Option<Round>,
    preparing: Option<Preparation>,
    /// What is wrong with the files as last saved.
    broken: Option<Problem>,
    /// Why the game was stopped from outside the rules: its recording is full.
    stopped: Option<Problem>,
    pub recording: Recording,
    /// By seat.
    presses: [Presses; limits::PLAYERS],
    /// A turn-based game's keys wait here, not in `presses`.
    moves: VecDeque<Queued>,
    pub asking: Asking,
    clock: Clock,
    since_tick: Duration,
    shown_tick: u32,
    /// Whether the effects of the tick on show are still to come.
    owes_effects: bool,
    /// By seat, whether its player has died and not yet been counted back in.
    has_died: [bool; limits::PLAYERS],
    was_stepped: bool,
    pub race: Option<Race>,
    pub hides_ghost: bool,
    awaited_ghosts: AwaitedGhosts,
    pub standings: Option<Standings>,
    /// After a daily game, the days in a row.
    pub streak: Option<usize>,
    /// First in the hall of fame, as the round began.
    pub best: Option<HighScore>,
    pub honour: Option<Honour>,
    /// This game's entry in the hall of fame. Unlike `honour`, it outlasts an undo.
    entered: Option<(LeaderboardKey, HighScore)>,
    restarted: Option<RestartedGame>,
    pub stage: Stage,
    /// The latest run from which the editor can set medals.
    pub medal_run: Option<Replay>,
}

impl Play {
    pub fn new(source: GameSource, pace: Pace, record: Option<PathBuf>, ctx: &mut Context) -> Self {
        let mut play = Self {
            recording: Recording::new(record),
            source,
            pace,
            phase: Phase::Ready,
            round: None,
            preparing: None,
            broken: None,
            stopped: None,
            presses: Default::default(),
            moves: VecDeque::new(),
            asking: Asking::default(),
            clock: Clock::default(),
            since_tick: Duration::MAX,
            shown_tick: 0,
            owes_effects: false,
            has_died: Default::default(),
            was_stepped: false,
            race: None,
            hides_ghost: false,
            awaited_ghosts: AwaitedGhosts::default(),
            standings: None,
            streak: None,
            best: None,
            honour: None,
            entered: None,
            restarted: None,
            stage: Stage::default(),
            medal_run: None,
        };
        match play.source.load(&ctx.store) {
            Ok(game) => play.begin(game, ctx),
            Err(problem) => play.report_broken(problem, ctx),
        }
        play
    }

    pub fn problem(&self) -> Option<&Problem> {
        let fault = || Some(&self.round.as_ref()?.session.fault()?.problem);
        self.broken.as_ref().or(self.stopped.as_ref()).or_else(fault)
    }

    /// If the game sets no record, what kind it is: the words that go before "game".
    pub fn unranked(&self) -> Option<&'static str> {
        let header = self.round.as_ref()?.header();
        let origin = &header.origin;
        let kinds = [
            (self.source.is_test(), "A test"),
            (origin.taken_over, "A taken-over"),
            (origin.reloaded, "A reloaded"),
            (header.bots().next().is_some(), "A bot's"),
            (self.was_stepped, "A stepped"),
        ];
        kinds.into_iter().find_map(|(is_so, kind)| is_so.then_some(kind))
    }

    pub fn is_preparing(&self) -> bool {
        self.preparing.is_some()
    }

    fn is_preparing_for(&self, purpose: Purpose) -> bool {
        self.preparing.as_ref().is_some_and(|it| it.purpose == purpose)
    }

    /// Whether keys are ignored for now. During an undo they queue instead.
    pub fn is_loading(&self) -> bool {
        self.is_preparing() && !self.is_preparing_for(Purpose::Undo)
    }

    /// Whether the frame on show is the one that the next tick will follow.
    fn is_idle(&self) -> bool {
        let is_ready =
            |round: &Round| !round.session.is_busy() && round.session.idle_move().is_none();
        !self.is_preparing() && self.round.as_ref().is_some_and(is_ready)
    }

    pub fn frame(&self) -> Option<&Frame> {
        self.round.as_ref()?.frame()
    }

    /// The game as its file would hold it if the player left now.
    pub fn replay(&self) -> Option<Replay> {
        let round = self.round.as_ref().filter(|round| !round.session.failed_to_start())?;
        let mut replay = round.replay();
        self.quit_entries().into_iter().flatten().for_each(|entry| replay.log.push(entry));
        Some(replay)
    }

    fn quit_entries(&self) -> Option<[Entry; 2]> {
        self.round.as_ref()?.session.quit_entries().filter(|_| self.stopped.is_none())
    }

    /// Notes in the recording that the player left.
    pub fn leave(&mut self, ctx: &mut Context) {
        let patience = Duration::from_millis(200);
        if self.is_preparing_for(Purpose::Undo) {
            self.finish_preparing(patience, ctx);
        }
        self.take_in_ticks(patience, ctx);
        self.make_moves(patience, ctx);
        self.end_recording(ctx);
    }

    fn end_recording(&mut self, ctx: &mut Context) {
        if let Some(entries) = self.quit_entries().filter(|_| self.recording.has_begun()) {
            _ = self.recording.append(&entries, ctx);
        }
    }

    fn hold(&mut self) {
        if self.phase.is_under_way() || self.phase == Phase::Paused {
            self.phase = Phase::Held;
        }
    }

    pub fn pause(&mut self) {
        if self.phase.is_under_way() {
            self.phase = Phase::Paused;
            self.presses = Default::default();
        }
    }

    pub fn resume(&mut self, ctx: &mut Context) {
        if !matches!(self.phase, Phase::Paused | Phase::Held) || self.is_loading() {
            return;
        }
        if self.is_turn_based() || self.question().is_some() {
            self.phase = Phase::Running;
        } else {
            self.count_in(ctx);
        }
    }

    pub fn count_in(&mut self, ctx: &mut Context) {
        self.phase = Phase::CountIn(COUNT_BEAT * COUNT_FROM);
        ctx.play("count");
    }

    /// Whether it waits for a key to count several players in.
    pub fn awaits_count_in(&self) -> bool {
        let is_shared = self.frame().is_some_and(|frame| frame.players > 1);
        self.phase == Phase::Ready && is_shared && !self.is_turn_based() && !self.is_preparing()
    }

    pub fn is_turn_based(&self) -> bool {
        self.round.as_ref().is_some_and(|it| it.header().level.turn_based && it.people() > 0)
    }

    pub fn update(&mut self, elapsed: Duration, ctx: &mut Context) {
        self.since_tick = self.since_tick.saturating_add(elapsed);
        self.stage.advance(elapsed);
        self.start_due_effects(self.glide() + self.lead(ctx), ctx);
        if self.question().is_some() {
            self.asking.age += elapsed;
        }
        match &mut self.phase {
            Phase::Running => self.clock.advance(elapsed),
            Phase::Over(since) => *since += elapsed,
            Phase::CountIn(left) => {
                let before = beats(*left);
                *left = left.saturating_sub(elapsed);
                match beats(*left) {
                    0 => {
                        (self.phase, self.clock) = (Phase::Running, Clock::default());
                        ctx.play("go");
                    }
                    beat if beat != before => ctx.play("count"),
                    _ => {}
                }
            }
            Phase::Ready | Phase::Paused | Phase::Held => {}
        }
        if !self.is_preparing_for(Purpose::Undo) && self.source.was_saved() {
            self.reload(ctx);
        }
        self.finish_preparing(PATIENCE, ctx);
        if !self.is_preparing() {
            self.take_in_ticks(Duration::ZERO, ctx);
        }
        self.make_moves(PATIENCE, ctx);
        while self.is_ticking() && self.clock.take_tick(self.tick_length()) {
            self.tick_with_presses(ctx);
        }
        self.move_ghost(ctx);
    }
}

/// The number that a count-in shows.
pub fn beats(left: Duration) -> u32 {
    left.as_micros().div_ceil(COUNT_BEAT.as_micros()) as u32
}
