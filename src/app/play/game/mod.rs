//! A game as it is played: its clock, pauses, restarts and reloads. It knows no keys or pixels.

mod asking;
mod loading;
mod moves;

use super::presses::Presses;
use super::recording::{Full, Recording};
use super::result::{self, Honour, Merit};
use super::round::{Preparation, Round};
use super::source::GameSource;
use crate::app::Context;
use crate::app::clock::Clock;
use crate::app::stage::Stage;
use crate::engine::{Input, Inputs, limits};
use crate::frame::Frame;
use crate::replay::Replay;
use crate::runner::Session;
use crate::script::Message;
use crate::store::{Pace, Score};
use crate::text::Problem;
use asking::Asking;
use moves::Move;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

const COUNT_BEAT: Duration = Duration::from_millis(350);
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

pub struct Play {
    pub source: GameSource,
    pub pace: Pace,
    pub phase: Phase,
    /// `None` until the files have once been good.
    pub round: Option<Round>,
    preparing: Option<Preparation>,
    /// What is wrong with the files as last saved.
    broken: Option<Problem>,
    /// Set when the game was stopped from outside the rules.
    stopped: Option<Problem>,
    pub recording: Recording,
    /// By seat.
    pub presses: [Presses; limits::PLAYERS],
    /// In a turn-based game, these wait instead.
    moves: VecDeque<Move>,
    pub asking: Asking,
    clock: Clock,
    pub since_tick: Duration,
    shown_tick: u32,
    was_stepped: bool,
    /// Whether a GIF of this round was asked for.
    pub was_exported: bool,
    /// The page that was saved of this round, unless a GIF was asked for since.
    pub page: Option<PathBuf>,
    pub ghost: Option<Session>,
    pub best: Option<Score>,
    pub honour: Option<Honour>,
    /// The best that this game has entered in the hall of fame, before any undo.
    entered: Option<Merit>,
    pub stage: Stage,
}

impl Play {
    pub fn new(source: GameSource, pace: Pace, record: Option<PathBuf>, ctx: &mut Context) -> Self {
        let mut play = Self {
            source,
            pace,
            phase: Phase::Ready,
            round: None,
            preparing: None,
            broken: None,
            stopped: None,
            recording: Recording::new(record),
            presses: Default::default(),
            moves: VecDeque::new(),
            asking: Asking::default(),
            clock: Clock::default(),
            since_tick: Duration::MAX,
            shown_tick: 0,
            was_stepped: false,
            was_exported: false,
            page: None,
            ghost: None,
            best: None,
            honour: None,
            entered: None,
            stage: Stage::default(),
        };
        match play.source.load(&ctx.store) {
            Ok(game) => play.begin(game, ctx),
            Err(problem) => play.report_broken(problem, ctx),
        }
        play
    }

    pub fn set_ghost(&mut self, Replay { header, log }: Replay) {
        self.ghost = Some(Session::watch(header, Arc::new(log)).with_budget(32 << 20));
    }

    pub fn problem(&self) -> Option<&Problem> {
        let fault = || Some(&self.round.as_ref()?.session.fault()?.problem);
        self.broken.as_ref().or(self.stopped.as_ref()).or_else(fault)
    }

    /// What kind of game this is, if it is one that sets no record.
    pub fn unranked(&self) -> Option<&'static str> {
        let header = self.round.as_ref()?.header();
        let origin = &header.origin;
        let kinds = [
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

    /// Whether the frame on show is the one that the next tick will follow.
    fn is_idle(&self) -> bool {
        !self.is_preparing() && self.round.as_ref().is_some_and(|round| !round.session.is_busy())
    }

    pub fn frame(&self) -> Option<&Frame> {
        self.round.as_ref()?.frame()
    }

    /// The game as its file would hold it if the player left now.
    pub fn replay(&self) -> Option<Replay> {
        let round = self.round.as_ref().filter(|round| !round.session.was_refused())?;
        let mut replay = round.replay();
        let leaving = round.session.leaving_entries().filter(|_| self.stopped.is_none());
        leaving.into_iter().flatten().for_each(|entry| replay.log.push(entry));
        Some(replay)
    }

    /// Notes in the recording that the player left.
    pub fn leave(&mut self, ctx: &mut Context) {
        let patience = Duration::from_millis(200);
        if self.is_undoing() {
            self.finish_preparing(patience, ctx);
        }
        self.take_in_ticks(patience, ctx);
        self.make_moves(patience, ctx);
        let leaving = self.round.as_ref().and_then(|round| round.session.leaving_entries());
        if let Some(entries) =
            leaving.filter(|_| self.recording.has_begun() && self.stopped.is_none())
        {
            _ = self.recording.append(&entries, ctx);
        }
        self.recording.finish();
    }

    fn hold(&mut self) {
        if matches!(self.phase, Phase::Running | Phase::CountIn(_) | Phase::Paused) {
            self.phase = Phase::Held;
        }
    }

    pub fn pause(&mut self) {
        if matches!(self.phase, Phase::Running | Phase::CountIn(_)) {
            self.phase = Phase::Paused;
            self.presses = Default::default();
        }
    }

    pub fn resume(&mut self, ctx: &mut Context) {
        if !matches!(self.phase, Phase::Paused | Phase::Held)
            || (self.is_preparing() && !self.is_undoing())
            || self.round.is_none()
        {
            return;
        }
        if self.is_turn_based() || self.question().is_some() {
            self.phase = Phase::Running;
        } else {
            self.phase = Phase::CountIn(COUNT_BEAT * COUNT_FROM);
            ctx.play("count");
        }
    }

    pub fn is_turn_based(&self) -> bool {
        self.round
            .as_ref()
            .is_some_and(|round| round.header().level.turn_based && round.people() > 0)
    }

    /// `person` counts those at the keyboard, whichever seats they have.
    pub fn press(&mut self, person: usize, input: Input, ctx: &mut Context) {
        if self.phase == Phase::Ready {
            self.finish_preparing(PATIENCE, ctx);
        }
        if self.is_turn_based() {
            self.resume(ctx);
        }
        let takes_keys = !self.is_preparing() || self.is_undoing();
        let Some(round) = self.round.as_ref().filter(|_| takes_keys) else { return };
        let Some(seat) = round.game.people().nth(person) else {
            // Bots alone wait only after a reload, and for any steering key.
            self.phase = if self.phase == Phase::Ready { Phase::Running } else { self.phase };
            return;
        };
        let snake = round.frame().and_then(|frame| frame.snakes.get(seat));
        match (self.phase, snake) {
            (Phase::Paused | Phase::Over(_), _) | (_, None) => {}
            _ if self.is_turn_based() => {
                self.moves.push_back(Move::Press(seat, input));
                self.make_moves(PATIENCE, ctx);
            }
            _ if self.question().is_some() => {}
            (phase, Some(snake)) => {
                self.presses[seat].push(input, snake);
                if phase == Phase::Ready {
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

    fn tick_with_presses(&mut self, ctx: &mut Context) {
        let mut inputs = Inputs::default();
        if let Some(frame) = self.round.as_ref().and_then(Round::frame) {
            for (presses, snake) in self.presses.iter_mut().zip(frame.player_snakes()) {
                presses.pop(snake, &frame.controls, &mut inputs);
            }
        }
        self.tick(inputs, ctx);
        self.take_in_ticks(PATIENCE, ctx);
    }

    fn tick(&mut self, inputs: Inputs, ctx: &mut Context) {
        let Some(round) = &mut self.round else { return };
        if !self.recording.has_begun() {
            self.recording.write(&round.replay(), ctx);
        }
        round.kept = None;
        let answer = std::mem::take(&mut self.asking).answer.map(|index| index as u8 + 1);
        round.session.step(Inputs { answer, ..inputs });
    }

    fn take_in_ticks(&mut self, patience: Duration, ctx: &mut Context) {
        let Some(round) = self.round.as_mut().filter(|round| round.session.is_busy()) else {
            return;
        };
        let entries = round.poll(patience);
        if !entries.is_empty()
            && let Err(Full(problem)) = self.recording.append(&entries, ctx)
        {
            self.stopped = Some(problem);
        }
        self.stage.listen(&mut round.session, ctx);
        if let Some(frame) = round.frame().filter(|frame| frame.tick != self.shown_tick) {
            (self.shown_tick, self.since_tick) = (frame.tick, Duration::ZERO);
            self.stage.enact(frame, ctx);
            ctx.redraw();
        }
        self.notice_ending(ctx);
    }

    fn notice_ending(&mut self, ctx: &mut Context) {
        let has_ended = |round: &&Round| round.session.is_over() || self.stopped.is_some();
        let Some(round) = self.round.as_ref().filter(has_ended) else { return };
        if matches!(self.phase, Phase::Over(_)) {
            return;
        }
        self.phase = Phase::Over(Duration::ZERO);
        if self.unranked().is_none() {
            let path = self.recording.lasting_path();
            self.honour = result::enter(round, self.pace, path, &mut self.entered, ctx);
        }
        self.best = self
            .honour
            .as_ref()
            .filter(|it| it.place == 0)
            .map(|it| it.entry.clone())
            .or(self.best.take());
        // An undo may yet rewrite the file, unless a score points to it.
        if !self.is_turn_based() || self.honour.is_some() {
            self.recording.finish();
        }
        let fault = round.session.fault().map(|fault| &fault.problem);
        fault
            .or(self.stopped.as_ref())
            .into_iter()
            .for_each(|it| (ctx.console)(Message::Problem(it.clone())));
        ctx.redraw();
    }

    pub fn tick_length(&self) -> Duration {
        self.pace.tick_length(self.frame().map_or(150, |frame| frame.interval_ms))
    }

    /// Whether the clock may ask for a tick now.
    fn is_ticking(&self) -> bool {
        let is_free = self.is_idle() && self.question().is_none();
        self.phase == Phase::Running && !self.is_turn_based() && is_free
    }

    pub fn until_tick(&self) -> Option<Duration> {
        self.is_ticking().then(|| self.clock.until_tick(self.tick_length()))
    }

    pub fn update(&mut self, elapsed: Duration, ctx: &mut Context) {
        self.since_tick = self.since_tick.saturating_add(elapsed);
        self.stage.advance(elapsed);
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
        if !self.is_undoing() && self.source.was_saved() {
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
        if let Some(ghost) = &mut self.ghost {
            let was_busy = ghost.is_busy() && ghost.frame().is_none();
            ghost.seek(self.shown_tick);
            ghost.poll(Duration::ZERO);
            if was_busy {
                ctx.redraw();
            }
        }
    }
}

/// The number that a count-in shows.
pub fn beats(left: Duration) -> u32 {
    left.as_micros().div_ceil(COUNT_BEAT.as_micros()) as u32
}
