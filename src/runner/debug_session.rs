//! The debugger as a screen uses it. Background workers play the game's inputs again: one follows
//! the tick that is being shown, and another scans the whole game for changes of the watches.

use super::inspector::{Inspector, WatchSpec};
use crate::engine::ItemId;
use crate::platform::{Service, Stop, Worker, uptime};
use crate::replay::{Header, Log, Press, Presses};
use crate::script::{Snapshot, WatchValue};
use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

/// A worker replies after this long at most, so that it can be sent elsewhere.
const TIME_SLICE: Duration = Duration::from_millis(50);
/// A Lua state cannot go back, so a seek to an earlier tick plays from tick 0. On the way it keeps
/// this many ticks before the wanted one, which makes further steps back immediate.
const LOOK_BEHIND: usize = 64;
/// The limits on the ticks that a worker keeps, by count and by the values in them.
const MAX_CACHED_TICKS: usize = 256;
const MAX_CACHED_VALUES: usize = 500_000;
/// Later changes of a watch than this are not marked.
const MAX_CHANGES: usize = 1_000_000;
/// The kinds of this many items are kept for each tick.
const MAX_ITEMS: usize = 10_000;

/// All that the debugger knows about one tick.
#[derive(Debug, Serialize, Deserialize)]
pub struct Moment {
    pub tick: u32,
    pub snapshot: Snapshot,
    pub watches: Vec<WatchValue>,
    /// For each mod. It is empty at tick 0.
    pub times: Vec<ModTime>,
    /// The error that ended the game in this tick.
    pub error: Option<Problem>,
    /// The kind of each item that is not food, sorted by id.
    item_kinds: Vec<(ItemId, Arc<str>)>,
    /// How many values it holds.
    size: usize,
}

/// The time that a mod's hooks take.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ModTime {
    pub this_tick: Duration,
    /// The mean for a tick, over the game so far.
    pub mean: Duration,
}

#[derive(Serialize, Deserialize)]
pub enum DebugRequest {
    /// Sets the game. It has no reply.
    Open(Box<Header>, Vec<WatchSpec>),
    /// Appends inputs for ticks that have not been played yet. It has no reply.
    AddInputs(Vec<Press>),
    /// Works towards the variables at this tick.
    Show(u32),
    /// Scans the watches towards this tick.
    Scan(u32),
}

#[derive(Serialize, Deserialize)]
pub enum DebugReply {
    /// The request must be sent again, to go on from this tick.
    Unfinished(u32),
    Shown {
        requested: u32,
        now: Arc<Moment>,
        before: Option<Arc<Moment>>,
    },
    /// Holds the index of a watch and a tick for each change.
    Scanned {
        up_to: u32,
        changes: Vec<(usize, u32)>,
    },
}

/// The worker service behind a [`DebugSession`].
pub struct DebugService {
    stop: Stop,
    game: Option<(Header, Vec<WatchSpec>)>,
    log: Arc<Log>,
    inspector: Option<Inspector>,
    cache: BTreeMap<u32, Arc<Moment>>,
    /// Ticks before this one are played without being kept.
    keep_from: u32,
}

impl Service for DebugService {
    const NAME: &str = "debugger";
    type Request = DebugRequest;
    type Reply = DebugReply;

    fn new(stop: Stop) -> Self {
        Self {
            stop,
            game: None,
            log: Arc::default(),
            inspector: None,
            cache: BTreeMap::new(),
            keep_from: 0,
        }
    }

    fn answer(&mut self, request: DebugRequest, reply: &mut dyn FnMut(DebugReply)) {
        match request {
            DebugRequest::Open(header, watches) => self.game = Some((*header, watches)),
            DebugRequest::AddInputs(presses) => {
                Arc::make_mut(&mut self.log).presses.extend(presses)
            }
            DebugRequest::Show(tick) => reply(self.show(tick)),
            DebugRequest::Scan(until) => reply(self.scan(until)),
        }
    }
}

impl DebugService {
    fn start(&self) -> Inspector {
        let (header, watches) = self.game.as_ref().expect("an open game");
        Inspector::start(header, watches, &self.stop)
    }

    fn scan(&mut self, until: u32) -> DebugReply {
        let deadline = uptime() + TIME_SLICE;
        let mut inspector = self.inspector.take().unwrap_or_else(|| self.start());
        let mut changes = Vec::new();
        let up_to = loop {
            let is_done = inspector.scan(&self.log, until, |tick, watch, _| {
                if tick > 0 {
                    changes.push((watch, tick));
                }
            });
            if is_done {
                break until;
            }
            if uptime() >= deadline {
                break inspector.tick();
            }
        };
        self.inspector = Some(inspector);
        DebugReply::Scanned { up_to, changes }
    }

    fn show(&mut self, tick: u32) -> DebugReply {
        if let Some(reply) = self.cached(tick) {
            return reply;
        }
        let deadline = uptime() + TIME_SLICE;
        let mut inspector = self.inspector_for(tick);
        let reply = loop {
            if inspector.tick() >= self.keep_from || inspector.is_over() {
                let now = self.keep(&mut inspector, tick);
                if let Some(reply) = self.cached(tick) {
                    break reply;
                }
                if inspector.is_over() || inspector.tick() >= tick {
                    break DebugReply::Shown { requested: tick, now, before: None };
                }
            }
            inspector.advance(&self.log, self.keep_from.max(inspector.tick() + 1));
            if uptime() >= deadline && inspector.tick() < tick {
                break DebugReply::Unfinished(inspector.tick());
            }
        };
        self.inspector = Some(inspector);
        reply
    }

    /// Returns the reply for a tick, if that tick and the one before it have been kept.
    fn cached(&self, tick: u32) -> Option<DebugReply> {
        let now = self.cache.get(&tick)?.clone();
        let before = match tick {
            0 => None,
            _ => Some(self.cache.get(&(tick - 1))?.clone()),
        };
        Some(DebugReply::Shown { requested: tick, now, before })
    }

    /// Returns an inspector that has not passed the tick before `tick`, and decides from which tick
    /// on to keep what it finds.
    fn inspector_for(&mut self, tick: u32) -> Inspector {
        let before = tick.saturating_sub(1);
        let largest = self.cache.values().map(|moment| moment.size).max().unwrap_or(0);
        let look_behind = (MAX_CACHED_VALUES / 4 / largest.max(1)).min(LOOK_BEHIND) as u32;
        let earliest = before.saturating_sub(look_behind);
        match self.inspector.take() {
            Some(inspector) if inspector.tick() <= before => {
                if !(earliest..=before).contains(&self.keep_from) {
                    self.keep_from = before;
                }
                inspector
            }
            passed => {
                self.keep_from = if passed.is_some() { earliest } else { before };
                // Free the old game's memory before the new one takes its own.
                drop(passed);
                let mut inspector = self.start();
                inspector.measure_time();
                inspector
            }
        }
    }

    /// Keeps the inspector's current tick. To make room, it drops the ticks furthest from `wanted`.
    fn keep(&mut self, inspector: &mut Inspector, wanted: u32) -> Arc<Moment> {
        let tick = inspector.tick();
        let moment = self.cache.entry(tick).or_insert_with(|| Moment::take(inspector).into());
        let moment = moment.clone();
        while self.cache.len() > 2
            && (self.cache.len() > MAX_CACHED_TICKS
                || self.cache.values().map(|it| it.size).sum::<usize>() > MAX_CACHED_VALUES)
            && let Some(&furthest) = (self.cache.keys())
                .filter(|&&kept| kept != tick && kept + 1 != tick)
                .max_by_key(|kept| kept.abs_diff(wanted))
        {
            self.cache.remove(&furthest);
        }
        moment
    }
}

impl Moment {
    fn take(inspector: &mut Inspector) -> Self {
        let tick = inspector.tick();
        let snapshot = inspector.snapshot();
        let watches = inspector.watch_values();
        let items = inspector.world().items().filter(|(_, item)| !item.is_food());
        let item_kinds =
            Vec::from_iter(items.take(MAX_ITEMS).map(|(id, item)| (id, item.kind.clone())));
        let watched: usize = watches.iter().flatten().map(|value| value.size()).sum();
        let size = snapshot.size() + watched + item_kinds.len();
        let costs = inspector.last_costs.iter().zip(&inspector.total_costs);
        let time = |(&this_tick, &total)| ModTime { this_tick, mean: total / tick.max(1) };
        let times = costs.map(time).collect();
        let error = inspector.error().map(|error| error.problem.clone());
        Self { tick, snapshot, watches, times, error, item_kinds, size }
    }

    pub fn item_kind(&self, id: ItemId) -> Option<&str> {
        let index = self.item_kinds.binary_search_by_key(&id, |(id, _)| *id).ok()?;
        Some(&self.item_kinds[index].1)
    }
}

/// A worker that has at most one request to answer.
struct Lane {
    worker: Worker<DebugService>,
    is_waiting: bool,
}

impl Lane {
    fn start(header: &Header, watches: &[WatchSpec], presses: &Presses) -> Self {
        let mut worker = Worker::start();
        worker.send(DebugRequest::Open(Box::new(header.clone()), watches.to_vec()));
        worker.send(DebugRequest::AddInputs(presses.iter().collect()));
        Self { worker, is_waiting: false }
    }

    fn ask(&mut self, request: DebugRequest) {
        if !self.is_waiting {
            self.is_waiting = true;
            self.worker.send(request);
        }
    }

    fn receive(&mut self, patience: Duration) -> Option<Result<DebugReply, Problem>> {
        if !self.is_waiting {
            return None;
        }
        let reply = self.worker.receive(patience)?;
        self.is_waiting = false;
        Some(reply)
    }
}

/// The variables of a game or a replay at the tick that a screen shows, and the changes of its
/// watches. No method waits for Lua.
pub struct DebugSession {
    header: Header,
    presses: Presses,
    last_tick: u32,
    watches: Vec<WatchSpec>,
    wanted: u32,
    /// The tick that `now` was the reply for. It is `None` if `now` is from before a restart.
    answered: Option<u32>,
    now: Option<Arc<Moment>>,
    before: Option<Arc<Moment>>,
    /// The tick that the worker has reached on its way to the wanted one.
    progress: Option<u32>,
    /// For each watch, the ticks at which it changed, in order.
    changes: Vec<Vec<u32>>,
    scanned_up_to: u32,
    follower: Lane,
    /// `None` if there are no watches.
    scanner: Option<Lane>,
    failure: Option<Problem>,
}

impl DebugSession {
    /// Starts on a game whose inputs are known up to `last_tick`.
    pub fn new(header: &Header, presses: &Presses, last_tick: u32, watches: &[WatchSpec]) -> Self {
        Self {
            header: header.clone(),
            presses: presses.clone(),
            last_tick,
            watches: watches.to_vec(),
            wanted: 0,
            answered: None,
            now: None,
            before: None,
            progress: None,
            changes: vec![Vec::new(); watches.len()],
            scanned_up_to: 0,
            follower: Lane::start(header, watches, presses),
            scanner: (!watches.is_empty()).then(|| Lane::start(header, watches, presses)),
            failure: None,
        }
    }

    /// Switches to the game as it now is. If that has only gone on, nothing is played again.
    pub fn follow(&mut self, header: &Header, presses: &Presses, last_tick: u32) {
        let added = presses.after(&self.presses).map(Vec::from_iter);
        let added = added.filter(|added| added.first().is_none_or(|it| it.tick > self.last_tick));
        match added {
            Some(added) if last_tick >= self.last_tick && *header == self.header => {
                self.last_tick = last_tick;
                if added.is_empty() {
                    return;
                }
                self.presses.extend(added.iter().copied());
                for lane in self.scanner.iter_mut().chain([&mut self.follower]) {
                    lane.worker.send(DebugRequest::AddInputs(added.clone()));
                }
            }
            _ => self.restart(Self::new(header, presses, last_tick, &self.watches)),
        }
    }

    pub fn set_watches(&mut self, watches: &[WatchSpec]) {
        self.restart(Self::new(&self.header, &self.presses, self.last_tick, watches));
    }

    /// The old variables stay in view until the new ones arrive.
    fn restart(&mut self, fresh: Self) {
        let now = self.now.take();
        *self = Self { wanted: self.wanted, now, ..fresh };
    }

    pub fn seek(&mut self, tick: u32) {
        self.wanted = tick;
    }

    /// Collects the workers' replies, and gives them their next requests. It waits at most
    /// `patience` for the variables. Returns whether there is anything new to show.
    pub fn poll(&mut self, patience: Duration) -> bool {
        self.send_requests();
        let shown = self.follower.receive(patience);
        let scanned = self.scanner.as_mut().and_then(|lane| lane.receive(Duration::ZERO));
        let has_news = shown.is_some() || scanned.is_some();
        for reply in shown.into_iter().chain(scanned) {
            match reply {
                Ok(reply) => self.apply(reply),
                Err(problem) => self.failure = Some(problem),
            }
        }
        self.send_requests();
        has_news
    }

    fn send_requests(&mut self) {
        if self.failure.is_some() {
            return;
        }
        if !self.is_current() {
            self.follower.ask(DebugRequest::Show(self.target()));
        }
        if let Some(scanner) = &mut self.scanner
            && self.scanned_up_to < self.last_tick
        {
            scanner.ask(DebugRequest::Scan(self.last_tick));
        }
    }

    fn apply(&mut self, reply: DebugReply) {
        match reply {
            DebugReply::Unfinished(tick) => self.progress = Some(tick),
            DebugReply::Shown { requested, now, before } => {
                self.answered = Some(requested);
                self.now = Some(now);
                self.before = before;
                self.progress = None;
            }
            DebugReply::Scanned { up_to, changes } => {
                self.scanned_up_to = up_to;
                for (watch, tick) in changes {
                    if self.changes[watch].len() < MAX_CHANGES {
                        self.changes[watch].push(tick);
                    }
                }
            }
        }
    }

    fn target(&self) -> u32 {
        self.wanted.min(self.last_tick)
    }

    /// Whether [`Self::now`] is the tick that was sought.
    pub fn is_current(&self) -> bool {
        self.answered == Some(self.target())
    }

    pub fn is_busy(&self) -> bool {
        self.failure.is_none() && (!self.is_current() || self.scan_progress().is_some())
    }

    /// Returns the latest variables that have arrived.
    pub fn now(&self) -> Option<&Moment> {
        self.now.as_deref()
    }

    /// Returns the tick before [`Self::now`].
    pub fn before(&self) -> Option<&Moment> {
        self.before.as_deref()
    }

    /// Returns the value of a watch in [`Self::now`], unless that is from before the watches or the
    /// game last changed.
    pub fn watch_value(&self, watch: usize) -> Option<&WatchValue> {
        self.answered.and(self.now.as_ref())?.watches.get(watch)
    }

    /// Returns the ticks at which a watch is known to have changed, in order.
    pub fn changes(&self, watch: usize) -> &[u32] {
        self.changes.get(watch).map_or(&[], Vec::as_slice)
    }

    /// While the wanted tick takes long to reach, returns how much of the way is done, in percent.
    pub fn seek_progress(&self) -> Option<u32> {
        self.progress.map(|tick| percent(tick, self.target()))
    }

    /// Until the watches have been scanned to the end, returns how much is done, in percent.
    pub fn scan_progress(&self) -> Option<u32> {
        let is_scanning = self.scanner.is_some() && self.scanned_up_to < self.last_tick;
        is_scanning.then(|| percent(self.scanned_up_to, self.last_tick))
    }

    /// Returns why a worker has stopped for good.
    pub fn failure(&self) -> Option<&Problem> {
        self.failure.as_ref()
    }
}

fn percent(part: u32, whole: u32) -> u32 {
    (u64::from(part) * 100 / u64::from(whole.max(1))).min(100) as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::testing::scene;

    fn service_at(tick: u32) -> DebugService {
        let game = scene("..>.....", "food: 0, wrap: true").with("function on_tick() end").game;
        let mut service = DebugService::new(Stop::default());
        service.game = Some((game.header, Vec::new()));
        show(&mut service, tick);
        service
    }

    fn show(service: &mut DebugService, tick: u32) {
        while matches!(service.show(tick), DebugReply::Unfinished(_)) {}
    }

    /// Starting again from tick 0 needs the game, so without it that would panic.
    #[test]
    fn a_step_forward_does_not_start_again() {
        let mut service = service_at(500);
        service.game = None;
        show(&mut service, 501);
        assert_eq!(service.inspector.unwrap().tick(), 501);
    }

    #[test]
    fn after_one_step_back_the_next_ones_do_not_start_again() {
        let mut service = service_at(500);
        show(&mut service, 499);
        service.game = None;
        (440..499).rev().for_each(|tick| show(&mut service, tick));
        assert!(service.inspector.unwrap().tick() >= 498);
    }
}
