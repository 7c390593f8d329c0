//! Runs a game on a background worker, and keeps its frames in a timeline for a screen to show. A
//! slow mod therefore never blocks the screen.

use super::assets::UnusedAssets;
use super::machine::{Command, CommandResult, Machine, Outputs, Report};
use super::moves::try_move;
use super::simulation::Game;
use super::timeline::{Marker, Timeline};
use super::verifier::Status;
use super::watchdog::Timer;
use crate::audio::GameSounds;
use crate::engine::Inputs;
use crate::frame::{Frame, GameEvent};
use crate::platform::{Service, Stop, Worker, uptime};
use crate::replay::{Entry, Header, Log};
use crate::script::{GameError, GameErrorKind, Message};
use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Duration;

/// The memory limit of a watched replay's timeline, in bytes. Beyond it, the oldest ticks are
/// dropped.
const TIMELINE_BUDGET: usize = 480 << 20;
/// How many requests may be in flight at once, so that the worker need not wait for the screen.
const MAX_IN_FLIGHT: usize = 3;
/// The interval between checkpoints in a live game. It is short, so that another process can follow
/// the recording as it grows.
const CHECK_EVERY: u32 = 8;

/// The worker service that owns a machine. It sends one report for each request, so it never runs
/// far ahead of the screen.
pub struct GameService {
    stop: Stop,
    machine: Option<Machine>,
}

#[derive(Serialize, Deserialize)]
pub enum GameRequest {
    Start(Box<Game>, Outputs),
    Command(Command),
    /// Runs one tick of a turn-based game, which does not count if it changes nothing.
    Move(Inputs),
    /// Continues the command that is in progress.
    Continue,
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
                let unused_assets = UnusedAssets::find(&game.header, &self.stop);
                // A game that is being recorded runs on exactly the files that its replay will hold.
                if outputs.entries.is_some()
                    && let Some(unused) = &unused_assets
                {
                    unused.remove_from(&mut game.header.mods);
                }
                let (machine, report) = Machine::start(&game, outputs, Timer::new(&self.stop));
                self.machine = Some(machine);
                reply(Report { unused_assets, ..report });
            }
            (GameRequest::Command(command), Some(machine)) => {
                machine.give(command);
                reply(machine.advance());
            }
            (GameRequest::Move(inputs), Some(machine)) => reply(try_move(machine, inputs)),
            (GameRequest::Continue, Some(machine)) => reply(machine.advance()),
            (_, None) => {}
        }
    }
}

/// A live game or a watched replay, as a screen uses it.
pub struct Session {
    game: Game,
    /// The replay that is being watched, or `None` in a live game.
    log: Option<Arc<Log>>,
    timeline: Timeline,
    budget: usize,
    wanted: u32,
    run: Run,
}

/// The state of one run of the game on a worker. A session starts a new run when it must simulate
/// from the start again.
#[derive(Default)]
struct Run {
    /// The worker, or `None` once it has failed.
    worker: Option<Worker<GameService>>,
    /// How many requests have not been answered yet.
    unanswered: usize,
    /// How many commands are not complete yet. Starting the game counts as one.
    pending: usize,
    /// The size in bytes of the largest report so far.
    largest_report: usize,
    failed_to_start: bool,
    sounds: GameSounds,
    unused_assets: Option<UnusedAssets>,
    idle_move: Option<Vec<GameEvent>>,
    /// The result of the last command that was completed.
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
        if let Some(log) = log {
            run.replay(log, log.last_tick());
            // The screen is busy with its first picture, and the worker should not wait for that.
            run.keep_in_flight(MAX_IN_FLIGHT);
        }
        run
    }

    fn replay(&mut self, log: &Arc<Log>, until: u32) {
        self.send(GameRequest::Command(Command::Replay(log.clone(), until)));
    }

    /// While a command is not complete, asks for reports until this many are due.
    fn keep_in_flight(&mut self, count: usize) {
        while self.worker.is_some() && self.pending > 0 && self.unanswered < count {
            self.send(GameRequest::Continue);
        }
    }

    fn send(&mut self, request: GameRequest) {
        if let Some(worker) = &mut self.worker {
            if !matches!(request, GameRequest::Continue) {
                self.pending += 1;
            }
            self.unanswered += 1;
            worker.send(request);
        }
    }

    fn apply_report(&mut self, report: Report, timeline: &mut Timeline) {
        self.largest_report = self.largest_report.max(report.chunk.byte_size());
        timeline.extend(report.chunk, report.tick);
        self.entries.extend(report.entries);
        self.messages.extend(report.messages);
        self.failed_to_start = report.failed_to_start;
        self.unused_assets = report.unused_assets.or(self.unused_assets.take());
        self.idle_move = report.idle_move;
        if let Some(sounds) = report.sounds {
            self.sounds = sounds;
        }
        let status = report.done.as_ref().and_then(|done| done.status);
        self.status = status.or(report.differs_at.map(Status::Differs)).or(self.status);
        let ahead = if report.done.is_some() { 1 } else { MAX_IN_FLIGHT };
        if report.done.is_some() {
            self.pending -= 1;
        }
        self.unanswered -= 1;
        self.done = report.done.or(self.done.take());
        self.keep_in_flight(ahead);
    }

    fn give_up(&mut self, problem: Problem) {
        self.worker = None;
        self.pending = 0;
        self.status = Some(Status::Error);
        let error = Some(GameError { kind: GameErrorKind::Stopped, problem });
        self.done = Some(CommandResult { error, ..CommandResult::default() });
    }
}

impl Session {
    /// Starts a live game. It advances by [`Self::step`], always shows its latest tick, and
    /// produces entries to record.
    pub fn live(game: Game) -> Self {
        let run = Run::start(&game, None);
        let timeline = Timeline::default();
        Self { game, log: None, timeline, budget: 0, wanted: u32::MAX, run }
    }

    /// Starts simulating a replay. It shows tick 0 until [`Self::seek`] is called.
    pub fn watch(header: Header, log: Arc<Log>) -> Self {
        let game = Game::of(header);
        let run = Run::start(&game, Some(&log));
        let timeline = Timeline::default();
        Self { game, log: Some(log), timeline, budget: TIMELINE_BUDGET, wanted: 0, run }
    }

    /// Sets roughly how many bytes of past ticks to keep. Seeking to an older tick simulates the
    /// game again.
    pub fn with_budget(mut self, bytes: usize) -> Self {
        self.budget = bytes;
        self
    }

    /// Simulates the game again from its start. The current frame stays on screen until the new run
    /// can replace it.
    fn start_over(&mut self) {
        let sounds = std::mem::take(&mut self.run.sounds);
        self.run = Run { sounds, ..Run::start(&self.game, self.log.as_ref()) };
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

    /// If the last move changed nothing, returns its sounds and effects. The session then still
    /// shows the previous tick, but cannot continue: the caller must start a new one and simulate
    /// up to that tick.
    pub fn idle_move(&self) -> Option<&[GameEvent]> {
        self.run.idle_move.as_deref()
    }

    /// Lets the bots of a live game play on at full speed, up to the tick `until`. It stops early
    /// if a person has something to do again.
    pub fn play_without_people(&mut self, until: u32) {
        self.run.send(GameRequest::Command(Command::PlayWithoutPeople(until)));
    }

    /// Fast-forwards a live game to the tick `until`, using recorded inputs. The frames on the way
    /// lack the mods' drawings.
    pub fn catch_up(&mut self, log: Arc<Log>, until: u32) {
        self.run.replay(&log, until);
    }

    /// Switches to a changed version of the watched replay, and stays at the same tick. If entries
    /// were only appended, the game is not simulated again.
    pub fn follow(&mut self, header: Header, log: Arc<Log>) {
        let has_grown =
            header == self.game.header && self.log.as_ref().is_some_and(|old| continues(old, &log));
        self.game.header = header;
        self.log = Some(log.clone());
        if has_grown { self.run.replay(&log, log.last_tick()) } else { self.start_over() }
    }

    /// Moves to a tick. If that has not been simulated yet, it is shown as soon as it has.
    pub fn seek(&mut self, tick: u32) {
        self.wanted = tick;
        match self.timeline.span() {
            Some(span) if tick < *span.start() => self.start_over(),
            Some(span) if tick <= *span.end() || !self.is_busy() => self.timeline.seek(tick),
            _ => {}
        }
    }

    /// Collects the worker's reports, waiting at most `timeout` for it to finish.
    pub fn poll(&mut self, timeout: Duration) {
        let deadline = uptime() + timeout;
        // After the deadline, take only as many reports as can already be queued, so that a fast
        // worker cannot keep this loop going.
        let mut overtime = 2 * MAX_IN_FLIGHT;
        while self.is_busy() && overtime > 0 {
            // Leave room in the budget for the reports in flight, and for the worker's own copies
            // of a tick.
            let room = self.budget.saturating_sub((MAX_IN_FLIGHT + 3) * self.run.largest_report);
            let left = deadline.saturating_sub(uptime());
            let Some(worker) = &mut self.run.worker else { break };
            if !self.timeline.make_room(room, self.wanted) {
                break;
            }
            match worker.receive(left) {
                Some(Ok(report)) => self.run.apply_report(report, &mut self.timeline),
                Some(Err(problem)) => self.run.give_up(problem),
                None => break,
            }
            if left.is_zero() {
                overtime -= 1;
            }
        }
        self.seek(self.wanted);
    }

    /// Moves to a tick, or to the last one if the game ends sooner. It blocks until that tick has
    /// been simulated.
    pub fn wait_for(&mut self, tick: u32) {
        self.seek(tick);
        while self.is_busy() && self.timeline.span().is_none_or(|span| *span.end() < tick) {
            self.poll(Duration::from_millis(1));
        }
    }

    /// Returns the error that prevents a watched replay from playing past the current frame, if
    /// any.
    pub fn playback_error(&self) -> Option<&Problem> {
        let is_there = self.frame().is_none_or(|frame| frame.tick >= self.last_tick());
        if is_there && self.status() == Some(Status::Error) {
            self.error().map(|error| &error.problem)
        } else {
            None
        }
    }

    pub fn header(&self) -> &Header {
        &self.game.header
    }

    /// Returns this game's `header` as a replay should hold it: without the assets that its mods
    /// cannot use. A game whose mods have not loaded uses none.
    pub fn without_unused_assets(&self, header: &Header) -> Header {
        let mut header = header.clone();
        match &self.run.unused_assets {
            Some(unused) => unused.remove_from(&mut header.mods),
            None => UnusedAssets::all(&header.mods).remove_from(&mut header.mods),
        }
        header
    }

    /// Returns the frame to show, or `None` until the game has started.
    pub fn frame(&self) -> Option<&Frame> {
        self.timeline.frame()
    }

    /// Returns the sounds that the names in its frames refer to.
    pub fn sounds(&self) -> &GameSounds {
        &self.run.sounds
    }

    /// Returns the last tick that has been simulated.
    pub fn last_tick(&self) -> u32 {
        self.timeline.span().map_or(0, |span| *span.end())
    }

    /// Whether the worker still has ticks to run.
    pub fn is_busy(&self) -> bool {
        self.run.pending > 0
    }

    /// Whether the simulation has reached the end of the game, or the worker has failed.
    pub fn is_over(&self) -> bool {
        self.run.done.as_ref().is_some_and(|done| done.quit_entries.is_none())
    }

    /// Whether the game failed during setup, so that there is nothing to record.
    pub fn failed_to_start(&self) -> bool {
        self.run.failed_to_start
    }

    pub fn error(&self) -> Option<&GameError> {
        self.run.done.as_ref()?.error.as_ref()
    }

    /// Returns how a watched replay compares with its recording, or `None` while that is not known.
    pub fn status(&self) -> Option<Status> {
        self.run.status
    }

    /// Returns the markers for the playback bar, sorted by tick.
    pub fn markers(&self) -> &[Marker] {
        &self.timeline.markers
    }

    /// Returns the replay entries that a live game has produced since the last call.
    pub fn take_entries(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.run.entries)
    }

    /// Returns the entries that end the recording if the players quit now. Returns `None` if the
    /// game is over, or a tick is still running.
    pub fn quit_entries(&self) -> Option<[Entry; 2]> {
        if self.is_busy() { None } else { self.run.done.as_ref()?.quit_entries }
    }

    /// Returns what scripts have printed and any warnings since the last call, each with its tick.
    pub fn take_messages(&mut self) -> Vec<(u32, Message)> {
        std::mem::take(&mut self.run.messages)
    }
}

/// Whether `new` only appends to `old`, without changing any tick that `old` has already played.
fn continues(old: &Log, new: &Log) -> bool {
    let played = old.last_tick();
    new.presses.after(&old.presses).is_some()
        && new.checkpoints.starts_with(&old.checkpoints)
        && new.presses.get(old.presses.len()).is_none_or(|press| press.tick > played)
        && new.checkpoints.get(old.checkpoints.len()).is_none_or(|check| check.tick >= played)
}
