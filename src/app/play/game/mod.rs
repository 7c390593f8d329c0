//! A game as it is played: its clock, pauses, restarts and reloads. It knows no keys or pixels.

mod loading;

use super::presses::Presses;
use super::recording::{Full, Recording};
use super::result::{self, Honour};
use super::round::{Preparation, Round};
use super::source::GameSource;
use crate::app::Context;
use crate::app::clock::Clock;
use crate::app::stage::Stage;
use crate::engine::{Input, Inputs, limits};
use crate::replay::Replay;
use crate::runner::Session;
use crate::script::Message;
use crate::store::{Pace, Score};
use crate::text::Problem;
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
            clock: Clock::default(),
            since_tick: Duration::MAX,
            shown_tick: 0,
            was_stepped: false,
            was_exported: false,
            page: None,
            ghost: None,
            best: None,
            honour: None,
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
        self.take_in_ticks(Duration::from_millis(200), ctx);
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
            || self.is_preparing()
            || self.round.is_none()
        {
            return;
        }
        if self.is_turn_based() {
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
            self.finish_preparing(ctx);
        }
        if self.is_turn_based() {
            self.resume(ctx);
        }
        let Some(round) = self.round.as_ref().filter(|_| !self.is_preparing()) else { return };
        let Some(seat) = round.game.people().nth(person) else {
            // Bots alone wait only after a reload, and for any steering key.
            self.phase = if self.phase == Phase::Ready { Phase::Running } else { self.phase };
            return;
        };
        let snake = round.frame().and_then(|frame| frame.snakes.get(seat));
        match (self.phase, snake) {
            (Phase::Paused | Phase::Over(_), _) | (_, None) => {}
            (phase, _) if phase == Phase::Ready || self.is_turn_based() => {
                (self.phase, self.clock) = (Phase::Running, Clock::default());
                self.tick(std::array::from_fn(|index| (index == seat).then_some(input)), ctx);
            }
            (_, Some(snake)) => self.presses[seat].push(input, snake),
        }
    }

    /// Runs one tick of a game that is standing still.
    pub fn step(&mut self, ctx: &mut Context) {
        let stands = matches!(self.phase, Phase::Ready | Phase::Paused | Phase::Held);
        if stands
            && !self.is_preparing()
            && self.round.as_ref().is_some_and(|round| !round.session.is_busy())
        {
            self.phase = Phase::Held;
            self.was_stepped = true;
            self.tick_with_presses(ctx);
        }
    }

    fn tick_with_presses(&mut self, ctx: &mut Context) {
        let snakes = self
            .round
            .as_ref()
            .and_then(Round::frame)
            .map_or(&[][..], |frame| frame.player_snakes());
        let inputs = std::array::from_fn(|seat| self.presses[seat].pop(snakes.get(seat)?));
        self.tick(inputs, ctx);
    }

    fn tick(&mut self, pressed: [Option<Input>; limits::PLAYERS], ctx: &mut Context) {
        let Some(round) = &mut self.round else { return };
        if !self.recording.has_begun() {
            self.recording.write(&round.replay(), ctx);
        }
        round.kept = None;
        let (mut inputs, controls) =
            (Inputs::default(), round.frame().map(|it| it.controls.clone()));
        for (seat, input) in pressed.into_iter().enumerate() {
            input.zip(controls.as_ref()).inspect(|(input, it)| it.add(&mut inputs, seat, *input));
        }
        round.session.step(inputs);
        self.take_in_ticks(PATIENCE, ctx);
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
            self.honour = result::enter(round, self.pace, self.recording.lasting_path(), ctx);
        }
        self.best = self
            .honour
            .as_ref()
            .filter(|it| it.place == 0)
            .map(|it| it.entry.clone())
            .or(self.best.take());
        self.recording.finish();
        let fault = round.session.fault().map(|fault| &fault.problem);
        fault
            .or(self.stopped.as_ref())
            .into_iter()
            .for_each(|it| (ctx.console)(Message::Problem(it.clone())));
        ctx.redraw();
    }

    pub fn tick_length(&self) -> Duration {
        self.pace.tick_length(
            self.round.as_ref().and_then(Round::frame).map_or(150, |frame| frame.interval_ms),
        )
    }

    /// Whether the clock may ask for a tick now.
    fn is_ticking(&self) -> bool {
        let is_idle = self.round.as_ref().is_some_and(|round| !round.session.is_busy());
        self.phase == Phase::Running && !self.is_turn_based() && is_idle
    }

    pub fn until_tick(&self) -> Option<Duration> {
        self.is_ticking().then(|| self.clock.until_tick(self.tick_length()))
    }

    pub fn update(&mut self, elapsed: Duration, ctx: &mut Context) {
        self.since_tick = self.since_tick.saturating_add(elapsed);
        self.stage.advance(elapsed);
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
        if self.source.was_saved() {
            self.reload(ctx);
        }
        self.finish_preparing(ctx);
        if !self.is_preparing() {
            self.take_in_ticks(Duration::ZERO, ctx);
        }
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
