//! A game on a worker thread, seen through its timeline. No call here waits long for Lua.

use super::simulation::{Link, Simulation};
use super::timeline::Timeline;
use super::watchdog::{self, CRASHED, LOOK_EVERY, Watchdog};
use super::worker::{Order, Report, Worker};
use super::{Landmark, Status};
use crate::engine::{Inputs, Outcome};
use crate::frame::Frame;
use crate::replay::{Checkpoint, Entry, Header, Log};
use crate::script::{Fault, FaultKind, Message, Pulse};
use crate::text::{Problem, Source};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// Past this many bytes a viewer's timeline drops its oldest part.
const TIMELINE_BUDGET: usize = 512 << 20;

pub struct Session {
    header: Arc<Header>,
    bot: Option<Source>,
    /// What is being watched; `None` in a live game.
    log: Option<Arc<Log>>,
    line: Line,
    timeline: Timeline,
    budget: usize,
    wanted: u32,
    progress: Progress,
}

/// The ends of the channels to one worker.
struct Line {
    orders: Sender<Order>,
    reports: Receiver<Report>,
    messages: Receiver<(u32, Message)>,
    watchdog: Watchdog,
}

#[derive(Default)]
struct Progress {
    /// Orders not yet done, counting the start as one.
    pending: usize,
    is_over: bool,
    hash: u64,
    fault: Option<Fault>,
    status: Option<Status>,
    landmarks: Vec<Landmark>,
    entries: Vec<Entry>,
    costs: Vec<Duration>,
}

impl Line {
    fn open(header: &Arc<Header>, bot: Option<&Source>, is_recording: bool) -> Self {
        let (orders, taken_orders) = mpsc::channel();
        // Bounded, so that the worker waits when the timeline is full.
        let (sent_reports, reports) = mpsc::sync_channel(32);
        let (sent_messages, messages) = mpsc::channel();
        let pulse = Arc::<Pulse>::default();
        let watchdog = Watchdog::new(pulse.clone(), &header.mods, bot);
        let clock = pulse.clone();
        let console = Arc::new(move |message| _ = sent_messages.send((clock.tick(), message)));
        let (header, bot) = (header.clone(), bot.cloned());
        // A thread that does not start shows as a closed channel.
        _ = watchdog::spawn(move || {
            let simulation =
                Simulation::start(&header, bot.as_ref(), true, Link { console, pulse });
            Worker::serve(simulation, is_recording, &taken_orders, sent_reports);
        });
        Self { orders, reports, messages, watchdog }
    }
}

impl Session {
    /// Starts a game that goes on by [`Self::step`], shows its latest tick and yields its entries.
    pub fn live(game: super::Game) -> Self {
        Self::open(Arc::new(game.header), game.bots.into_iter().flatten().last(), None, 0, u32::MAX)
    }

    /// Starts loading a replay, and shows the tick that [`Self::seek`] names.
    pub fn watch(header: Arc<Header>, log: Arc<Log>) -> Self {
        Self::open(header, None, Some(log), TIMELINE_BUDGET, 0)
    }

    /// Keeps about this many bytes of past ticks. Older ones are simulated again when sought.
    pub fn with_budget(mut self, bytes: usize) -> Self {
        self.budget = bytes;
        self
    }

    fn open(
        header: Arc<Header>,
        bot: Option<Source>,
        log: Option<Arc<Log>>,
        budget: usize,
        wanted: u32,
    ) -> Self {
        let line = Line::open(&header, bot.as_ref(), log.is_none());
        let progress = Progress { pending: 1, ..Progress::default() };
        let mut session = Self {
            header,
            bot,
            log,
            line,
            timeline: Timeline::default(),
            budget,
            wanted,
            progress,
        };
        session.order_log();
        session
    }

    fn order(&mut self, order: Order) {
        let is_lost = self.progress.is_over && self.line.watchdog.pulse.is_abandoned();
        if !is_lost {
            self.progress.pending += 1;
            _ = self.line.orders.send(order);
        }
    }

    fn order_log(&mut self) {
        if let Some(log) = self.log.clone() {
            let until = log.last_tick();
            self.order(Order::Replay(log, until));
        }
    }

    /// Simulates from the start again. The frame on show stays until its successor is there.
    fn start_over(&mut self) {
        self.line = Line::open(&self.header, self.bot.as_ref(), self.log.is_none());
        self.progress = Progress { pending: 1, ..Progress::default() };
        self.timeline.clear();
        self.order_log();
    }

    /// Runs one tick of a live game.
    pub fn step(&mut self, inputs: Inputs) {
        self.order(Order::Step(inputs));
    }

    /// Runs a live game up to a tick on inputs that were recorded before.
    pub fn catch_up(&mut self, log: Arc<Log>, until: u32) {
        self.order(Order::Replay(log, until));
    }

    /// Watches a replay that has changed, at the same tick. One that only grew is not run again.
    pub fn follow(&mut self, header: Arc<Header>, log: Arc<Log>) {
        let has_grown =
            header == self.header && self.log.as_ref().is_some_and(|old| continues(old, &log));
        (self.header, self.log) = (header, Some(log));
        if has_grown { self.order_log() } else { self.start_over() }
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
        let deadline = Instant::now() + patience;
        let mut waiting = 32;
        while self.is_busy() && self.timeline.make_room(self.budget, self.wanted) {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.line.reports.recv_timeout(left.min(LOOK_EVERY)) {
                Ok(report) => self.take_in(report),
                Err(RecvTimeoutError::Disconnected) => self.give_up(Problem::error(CRASHED)),
                Err(RecvTimeoutError::Timeout) => {
                    self.line.watchdog.look().unwrap_or_else(|problem| self.give_up(problem));
                    waiting = 0;
                }
            }
            // Past the deadline, only what is already in the channel.
            waiting -= usize::from(left.is_zero()).min(waiting);
            if left.is_zero() && waiting == 0 {
                break;
            }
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
    pub fn obstacle(&self) -> Option<&Problem> {
        let is_there = self.frame().is_none_or(|frame| frame.tick >= self.last_tick());
        self.fault()
            .filter(|_| is_there && self.status() == Some(Status::Error))
            .map(|fault| &fault.problem)
    }

    fn take_in(&mut self, report: Report) {
        let progress = &mut self.progress;
        self.timeline.extend(report.keyframe, report.changes, report.tick);
        progress.landmarks.extend(report.landmarks);
        progress.entries.extend(report.entries);
        progress.status = report.differs_at.map(Status::Differs).or(progress.status);
        if let Some(done) = report.done {
            progress.pending -= 1;
            (progress.hash, progress.is_over, progress.costs) =
                (done.hash, done.is_over, done.costs);
            (progress.fault, progress.status) = (done.fault, done.status.or(progress.status));
        }
    }

    fn give_up(&mut self, problem: Problem) {
        self.line.watchdog.pulse.abandon();
        let progress = &mut self.progress;
        (progress.pending, progress.is_over, progress.status) = (0, true, Some(Status::Error));
        progress.fault = Some(Fault { kind: FaultKind::Limit, problem });
    }

    pub fn header(&self) -> &Arc<Header> {
        &self.header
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
        self.progress.pending > 0
    }

    /// Whether the game has ended by its last tick, or has been given up on.
    pub fn is_over(&self) -> bool {
        self.progress.is_over
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.progress.fault.as_ref()
    }

    /// How a watched replay compares with its recording; `None` while that is not known.
    pub fn status(&self) -> Option<Status> {
        self.progress.status
    }

    /// By tick.
    pub fn landmarks(&self) -> &[Landmark] {
        &self.progress.landmarks
    }

    /// The time that each mod took in the last tick.
    pub fn costs(&self) -> &[Duration] {
        &self.progress.costs
    }

    /// A live game's new entries.
    pub fn take_entries(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.progress.entries)
    }

    /// The entry that says that the player left; `None` once the game is over, or in mid-tick.
    pub fn leaving_entry(&self) -> Option<Entry> {
        let (tick, hash, outcome) = (self.last_tick(), self.progress.hash, Some(Outcome::Running));
        (!self.is_busy() && !self.is_over()).then_some(Entry::Checkpoint(Checkpoint {
            tick,
            hash,
            outcome,
        }))
    }

    /// What mods have printed or been warned of since the last call, each with its tick.
    pub fn take_messages(&mut self) -> Vec<(u32, Message)> {
        self.line.messages.try_iter().collect()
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
