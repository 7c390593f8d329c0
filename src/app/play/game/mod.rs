//! A game as it is played: its clock, pauses, restarts and reloads. It knows no keys or pixels.

mod asking;
mod ending;
mod ghosts;
mod loading;
mod moves;

use super::presses::Presses;
use super::race::Race;
use super::record::Honour;
use super::recording::{Full, Recording};
use super::round::{Preparation, Round};
use super::seats;
use super::source::GameSource;
use super::standings::Standings;
use crate::app::Context;
use crate::app::clock::Clock;
use crate::app::stage::{Stage, is_due};
use crate::engine::{Dir, Input, Inputs, limits};
use crate::frame::{Frame, Happening};
use crate::replay::Replay;
use crate::store::{Merit, Pace, Score};
use crate::text::Problem;
use asking::Asking;
use moves::Move;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

const COUNT_BEAT: Duration = Duration::from_millis(500);
const COUNT_FROM: u32 = 3;
/// How long before its tick a person's head is drawn at the middle of its cell, so that a turn
/// pressed a little late is still made there.
const GRACE: Duration = Duration::from_millis(42);
/// The most of a step that the grace may take.
const MOST_LEAD: f32 = 0.45;
/// A step that has no clock still takes a moment to draw.
const LONGEST_GLIDE: Duration = Duration::from_millis(400);
/// How much faster the bots play on once every person is out.
const HURRY: u32 = 3;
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
    presses: [Presses; limits::PLAYERS],
    /// In a turn-based game, these wait instead.
    moves: VecDeque<Move>,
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
    pub standings: Option<Standings>,
    /// After a daily game, the days in a row.
    pub streak: Option<usize>,
    pub best: Option<Score>,
    pub honour: Option<Honour>,
    /// The best that this game has entered in a table of the hall of fame, before any undo.
    entered: Option<(String, Merit)>,
    pub stage: Stage,
}

impl Play {
    pub fn new(source: GameSource, pace: Pace, record: Option<PathBuf>, ctx: &mut Context) -> Self {
        let mut play = Self {
            recording: Recording::new(record, source.is_test()),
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
            standings: None,
            streak: None,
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

    pub fn problem(&self) -> Option<&Problem> {
        let fault = || Some(&self.round.as_ref()?.session.fault()?.problem);
        self.broken.as_ref().or(self.stopped.as_ref()).or_else(fault)
    }

    /// What kind of game this is, if it is one that sets no record.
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
        self.round
            .as_ref()
            .is_some_and(|round| round.header().level.turn_based && round.people() > 0)
    }

    /// `set` is that of the keys that were pressed.
    pub fn press(&mut self, set: usize, input: Input, ctx: &mut Context) {
        if self.phase == Phase::Ready {
            self.finish_preparing(PATIENCE, ctx);
        }
        if self.is_turn_based() {
            self.resume(ctx);
        }
        let takes_keys = !self.is_preparing() || self.is_undoing();
        let Some(round) = self.round.as_ref().filter(|_| takes_keys) else { return };
        let Some(&(_, seat)) = seats::people(round, ctx).iter().find(|it| it.0 == set) else {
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
        self.enact(1.0, ctx);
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
            // A tick that comes a little late must not hold the picture back.
            let is_timed = self.phase == Phase::Running && !round.header().level.turn_based;
            let late = if is_timed { self.clock.since_tick() } else { Duration::ZERO };
            (self.shown_tick, self.since_tick) = (frame.tick, late);
            self.owes_effects = true;
            self.enact(self.glide() + self.lead(ctx), ctx);
            self.notice_new_life(ctx);
            ctx.redraw();
        }
        self.notice_ending(ctx);
    }

    fn enact(&mut self, drawn: f32, ctx: &mut Context) {
        let frame = self.round.as_ref().and_then(Round::frame);
        if let Some(frame) = frame.filter(|frame| self.owes_effects && is_due(frame, drawn, ctx)) {
            self.owes_effects = false;
            self.stage.enact(frame, ctx);
        }
    }

    /// A person whom a mod brings back to life is counted in again.
    fn notice_new_life(&mut self, ctx: &mut Context) {
        let Some((round, frame)) = self.round.as_ref().and_then(|it| Some((it, it.frame()?)))
        else {
            return;
        };
        let mut is_back = false;
        for seat in round.game.people() {
            let player = &frame.snakes[seat];
            let dies =
                |it: &Happening| matches!(it, Happening::Died { snake, .. } if *snake == player.id);
            self.has_died[seat] |= frame.happenings.iter().any(dies);
            if player.state.alive && std::mem::take(&mut self.has_died[seat]) {
                (self.presses[seat], is_back) = (Presses::default(), true);
            }
        }
        if is_back && self.is_ticking() {
            self.count_in(ctx);
        }
    }

    fn tick_length(&self) -> Duration {
        let length = self.pace.tick_length(self.frame().map_or(150, |frame| frame.interval_ms));
        let people = self.round.as_ref().map_or(0, Round::people);
        let out = self.has_died.iter().filter(|&&has_died| has_died).count();
        if people > 0 && out == people && self.phase == Phase::Running {
            length / HURRY
        } else {
            length
        }
    }

    /// From 0 to 1 as the picture goes from the tick before to the one on show.
    pub fn glide(&self) -> f32 {
        let length = if self.is_turn_based() {
            self.tick_length().min(LONGEST_GLIDE)
        } else {
            self.tick_length()
        };
        self.since_tick.min(length).div_duration_f32(length)
    }

    /// By seat, the turn that follows the frame on show, even if its tick is already under way.
    pub fn steering(&self) -> [Option<Dir>; limits::PLAYERS] {
        std::array::from_fn(|seat| match self.is_idle() {
            true => self.presses[seat].coming_turn(self.frame()?.player_snakes().get(seat)?),
            false => self.presses[seat].sent,
        })
    }

    /// The share of a step by which people's heads are drawn ahead.
    pub fn lead(&self, ctx: &Context) -> f32 {
        let is_still = self.shown_tick == 0 || self.phase == Phase::Held || self.is_turn_based();
        let lead = GRACE.div_duration_f32(self.tick_length()).min(MOST_LEAD);
        if is_still || ctx.preferences.reduced_motion { 0.0 } else { lead }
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
        self.enact(self.glide() + self.lead(ctx), ctx);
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
        let frame = self.round.as_ref().and_then(Round::frame);
        if self.race.as_mut().zip(frame).is_some_and(|(race, frame)| race.follow(frame)) {
            ctx.redraw();
        }
    }
}

/// The number that a count-in shows.
pub fn beats(left: Duration) -> u32 {
    left.as_micros().div_ceil(COUNT_BEAT.as_micros()) as u32
}
