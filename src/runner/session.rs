//! A game behind a worker, seen through its timeline. No call here waits long for Lua.

use super::game::Game;
use super::images::UnusedImages;
use super::machine::{Command, CommandResult, Machine, Outputs, Report};
use super::moves::try_move;
use super::timeline::{Marker, Timeline};
use super::verifier::Status;
use super::watchdog::Timer;
use crate::engine::Inputs;
use crate::frame::Frame;
use crate::platform::{Service, Stop, Worker, uptime};
use crate::replay::{Entry, Header, Log};
use crate::script::{GameError, GameErrorKind, Message};
use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Duration;

/// Past this many bytes a viewer's timeline drops its oldest part.
const TIMELINE_BUDGET: usize = 480 << 20;
/// How many reports may be on their way, so that the worker need not wait for the screen.
const AHEAD: usize = 3;
/// Often enough for another process to follow the recording as it grows.
const CHECK_EVERY: u32 = 8;

/// Drives a machine, with one report for each request, so that it never runs far ahead.
pub struct GameService {
    stop: Stop,
    machine: Option<Machine>,
}

#[derive(Serialize, Deserialize)]
pub enum GameRequest {
    Start(Box<Game>, Outputs),
    Command(Command),
    /// One tick, which does not count if it changes nothing.
    Move(Inputs),
    /// More of the order under way.
    GoOn,
}

impl Service for GameService {
    const NAME: &str = "game";
    type Request = GameRequest;
    type Reply = Report;

    fn new(stop: Stop) -> Self {
        Self { stop, machine: None }
    }

    fn answer(&mut self, request: GameRequest, reply: &mut dyn FnMut(Report)) {
        match (request, &mut self.machine) {
            (GameRequest::Start(mut game, outputs), _) => {
                let unused_images = UnusedImages::find(&game.header, &self.stop);
                // A game that is being recorded runs on exactly the files that its replay will hold.
                if outputs.entries.is_some()
                    && let Some(unused) = &unused_images
                {
                    unused.remove_from(&mut game.header.mods);
                }
                let (machine, report) = Machine::start(&game, outputs, Timer::new(&self.stop));
                self.machine = Some(machine);
                reply(Report { unused_images, ..report });
            }
            (GameRequest::Command(command), Some(machine)) => {
                machine.give(command);
                reply(machine.advance());
            }
            (GameRequest::Move(inputs), Some(machine)) => reply(try_move(machine, inputs)),
            (GameRequest::GoOn, Some(machine)) => reply(machine.advance()),
            (_, None) => {}
        }
    }
}

pub struct Session {
    game: Game,
    /// What is being watched; `None` in a live game.
    log: Option<Arc<Log>>,
    timeline: Timeline,
    budget: usize,
    wanted: u32,
    run: Run,
}

/// One simulation of the game from its start.
#[derive(Default)]
struct Run {
    /// `None` once it has failed.
    worker: Option<Worker<GameService>>,
    /// Requests not yet answered.
    awaited: usize,
    /// Orders not yet done, counting the start as one.
    pending: usize,
    /// The weight of the heaviest report.
    heaviest: usize,
    failed_to_start: bool,
    unused_images: Option<UnusedImages>,
    idle_move: Option<Vec<Arc<str>>>,
    /// As of the last order that was done.
    done: Option<CommandResult>,
    status: Option<Status>,
    entries: Vec<Entry>,
    messages: Vec<(u32, Message)>,
}

impl Run {
    fn start(game: &Game, log: Option<&Arc<Log>>) -> Self {
        let mut run = Self { worker: Some(Worker::start()), ..Self::default() };
        let outputs = Outputs { frames: true, entries: log.is_none().then_some(CHECK_EVERY) };
        run.send(GameRequest::Start(Box::new(game.clone()), outputs));
        log.inspect(|log| run.replay(log, log.last_tick()));
        run
    }

    fn replay(&mut self, log: &Arc<Log>, until: u32) {
        self.send(GameRequest::Command(Command::Replay(log.clone(), until)));
    }

    fn send(&mut self, request: GameRequest) {
        if let Some(worker) = &mut self.worker {
            self.pending += usize::from(!matches!(request, GameRequest::GoOn));
            self.awaited += 1;
            worker.send(request);
        }
    }

    fn take_in(&mut self, report: Report, timeline: &mut Timeline) {
        self.heaviest = self.heaviest.max(report.shown.weight());
        timeline.extend(report.shown, report.tick);
        self.entries.extend(report.entries);
        self.messages.extend(report.messages);
        self.failed_to_start = report.failed_to_start;
        self.unused_images = report.unused_images.or(self.unused_images.take());
        self.idle_move = report.idle_move;
        let status = report.done.as_ref().and_then(|done| done.status);
        self.status = status.or(report.differs_at.map(Status::Differs)).or(self.status);
        let ahead = if report.done.is_some() { 1 } else { AHEAD };
        self.pending -= usize::from(report.done.is_some());
        self.awaited -= 1;
        self.done = report.done.or(self.done.take());
        while self.pending > 0 && self.awaited < ahead {
            self.send(GameRequest::GoOn);
        }
    }

    fn give_up(&mut self, problem: Problem) {
        (self.worker, self.pending, self.status) = (None, 0, Some(Status::Error));
        let fault = Some(GameError { kind: GameErrorKind::Stopped, problem });
        self.done = Some(CommandResult { fault, ..CommandResult::default() });
    }
}

impl Session {
    /// Starts a game that goes on by [`Self::step`], shows its latest tick and yields its entries.
    pub fn live(game: Game) -> Self {
        let (run, timeline) = (Run::start(&game, None), Timeline::default());
        Self { game, log: None, timeline, budget: 0, wanted: u32::MAX, run }
    }

    /// Starts loading a replay, and shows the tick that [`Self::seek`] names.
    pub fn watch(header: Header, log: Arc<Log>) -> Self {
        let game = Game::of(header);
        let (run, timeline) = (Run::start(&game, Some(&log)), Timeline::default());
        Self { game, log: Some(log), timeline, budget: TIMELINE_BUDGET, wanted: 0, run }
    }

    /// Keeps about this many bytes of past ticks. Older ones are simulated again when sought.
    pub fn with_budget(mut self, bytes: usize) -> Self {
        self.budget = bytes;
        self
    }

    /// Simulates from the start again. The frame on show stays until its successor is there.
    fn start_over(&mut self) {
        self.run = Run::start(&self.game, self.log.as_ref());
        self.timeline.clear();
    }

    /// Runs one tick of a live game.
    pub fn step(&mut self, inputs: Inputs) {
        self.run.send(GameRequest::Command(Command::Step(inputs)));
    }

    /// Like [`Self::step`], for a move in a turn-based game. See [`Self::idle_move`].
    pub fn try_move(&mut self, inputs: Inputs) {
        self.run.send(GameRequest::Move(inputs));
    }

    /// The sounds of the last move, if it changed nothing. The session then still shows the tick
    /// before, but cannot go on: the game must be simulated again up to there.
    pub fn idle_move(&self) -> Option<&[Arc<str>]> {
        self.run.idle_move.as_deref()
    }

    /// Runs a live game up to a tick on inputs that were recorded before.
    pub fn catch_up(&mut self, log: Arc<Log>, until: u32) {
        self.run.replay(&log, until);
    }

    /// Watches a replay that has changed, at the same tick. One that only grew is not run again.
    pub fn follow(&mut self, header: Header, log: Arc<Log>) {
        let has_grown =
            header == self.game.header && self.log.as_ref().is_some_and(|old| continues(old, &log));
        (self.game.header, self.log) = (header, Some(log.clone()));
        if has_grown { self.run.replay(&log, log.last_tick()) } else { self.start_over() }
    }

    /// Shows a tick, as soon as it is loaded.
    pub fn seek(&mut self, tick: u32) {
        self.wanted = tick;
        match self.timeline.span() {
            Some(span) if tick < *span.start() => self.start_over(),
            Some(span) if tick <= *span.end() || !self.is_busy() => self.timeline.seek(tick),
            _ => {}
        }
    }

    /// Takes in what the worker has done, waiting at most `patience` for it to finish.
    pub fn poll(&mut self, patience: Duration) {
        let deadline = uptime() + patience;
        // Past the deadline, it takes only as many reports as may be waiting already.
        let mut overtime = 2 * AHEAD;
        while self.is_busy() && overtime > 0 {
            // Reports on their way count too, and so do the worker's own copies of a tick.
            let room = self.budget.saturating_sub((AHEAD + 3) * self.run.heaviest);
            let left = deadline.saturating_sub(uptime());
            let worker =
                self.run.worker.as_mut().filter(|_| self.timeline.make_room(room, self.wanted));
            match worker.and_then(|worker| worker.receive(left)) {
                Some(Ok(report)) => self.run.take_in(report, &mut self.timeline),
                Some(Err(problem)) => self.run.give_up(problem),
                None => break,
            }
            overtime -= usize::from(left.is_zero());
        }
        self.seek(self.wanted);
    }

    /// Shows a tick, or the last if the game ends sooner, however long that takes.
    pub fn wait_for(&mut self, tick: u32) {
        self.seek(tick);
        while self.is_busy() && self.timeline.span().is_none_or(|span| *span.end() < tick) {
            self.poll(Duration::from_millis(1));
        }
    }

    /// Why a watched replay cannot be played past the tick on show.
    pub fn playback_error(&self) -> Option<&Problem> {
        let is_there = self.frame().is_none_or(|frame| frame.tick >= self.last_tick());
        self.fault()
            .filter(|_| is_there && self.status() == Some(Status::Error))
            .map(|fault| &fault.problem)
    }

    pub fn header(&self) -> &Header {
        &self.game.header
    }

    /// Returns this game's `header` as a replay should hold it: without the images that its mods
    /// cannot use. A game whose mods have not loaded uses none.
    pub fn without_unused_images(&self, header: &Header) -> Header {
        let mut header = header.clone();
        match &self.run.unused_images {
            Some(unused) => unused.remove_from(&mut header.mods),
            None => UnusedImages::all(&header.mods).remove_from(&mut header.mods),
        }
        header
    }

    /// `None` until the game has started.
    pub fn frame(&self) -> Option<&Frame> {
        self.timeline.frame()
    }

    /// The last tick that has been simulated.
    pub fn last_tick(&self) -> u32 {
        self.timeline.span().map_or(0, |span| *span.end())
    }

    /// Whether the worker has ticks still to run.
    pub fn is_busy(&self) -> bool {
        self.run.pending > 0
    }

    /// Whether the game has ended by its last tick, or has been given up on.
    pub fn is_over(&self) -> bool {
        self.run.done.as_ref().is_some_and(|done| done.leaving.is_none())
    }

    /// Whether it failed before there was a game to record.
    pub fn failed_to_start(&self) -> bool {
        self.run.failed_to_start
    }

    pub fn fault(&self) -> Option<&GameError> {
        self.run.done.as_ref()?.fault.as_ref()
    }

    /// How a watched replay compares with its recording; `None` while that is not known.
    pub fn status(&self) -> Option<Status> {
        self.run.status
    }

    /// By tick.
    pub fn markers(&self) -> &[Marker] {
        &self.timeline.markers
    }

    /// The time that each mod took in the last tick.
    pub fn costs(&self) -> &[Duration] {
        self.run.done.as_ref().map_or(&[], |done| &done.costs)
    }

    /// A live game's new entries.
    pub fn take_entries(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.run.entries)
    }

    /// The entries that say that the players left; `None` once the game is over, or in mid-tick.
    pub fn quit_entries(&self) -> Option<[Entry; 2]> {
        self.run.done.as_ref().filter(|_| !self.is_busy())?.leaving
    }

    /// What mods have printed or been warned of since the last call, each with its tick.
    pub fn take_messages(&mut self) -> Vec<(u32, Message)> {
        std::mem::take(&mut self.run.messages)
    }
}

/// Whether `new` only adds to `old`, and nothing to the ticks that `old` has already played.
fn continues(old: &Log, new: &Log) -> bool {
    let played = old.last_tick();
    new.presses.starts_with(&old.presses)
        && new.checkpoints.starts_with(&old.checkpoints)
        && new.presses.get(old.presses.len()).is_none_or(|press| press.tick > played)
        && new.checkpoints.get(old.checkpoints.len()).is_none_or(|check| check.tick >= played)
}
