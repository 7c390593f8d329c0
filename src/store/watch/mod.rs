//! Notices when files are saved, however an editor goes about it.

mod plan;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use plan::{Concern, Plan, Snapshot, Targets};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A save is a burst of events, and is taken to be over after this long without one.
const QUIET: Duration = Duration::from_millis(20);
/// A file that keeps growing is never quiet.
const LONGEST_WAIT: Duration = Duration::from_millis(45);
/// How often to look while some folder has no watch.
const POLL_INTERVAL: Duration = Duration::from_millis(200);
/// A watch is silent on a network drive, and when a folder far above it is swapped for another.
const DOUBLE_CHECK_INTERVAL: Duration = Duration::from_secs(2);

/// Watches files and folders, which need not exist. It never fails: where the system gives no
/// watch, it compares sizes and times instead.
pub struct Watcher {
    targets: Targets,
    shared: Arc<Mutex<Shared>>,
    system: Option<RecommendedWatcher>,
    watched: BTreeSet<PathBuf>,
    snapshot: Snapshot,
    next_poll: Instant,
}

/// What the system's thread and the owner both use.
#[derive(Default)]
struct Shared {
    plan: Plan,
    burst: Option<Burst>,
}

#[derive(Clone, Copy)]
struct Burst {
    first: Instant,
    last: Instant,
    concern: Concern,
}

impl Watcher {
    /// Watches nothing yet.
    pub fn new() -> Self {
        let mut watcher = Self::polling();
        let shared = Arc::clone(&watcher.shared);
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        watcher.system =
            RecommendedWatcher::new(move |event| lock(&shared).hear(event), config).ok();
        watcher
    }

    pub(super) fn polling() -> Self {
        Self {
            targets: Targets::default(),
            shared: Arc::default(),
            system: None,
            watched: BTreeSet::new(),
            snapshot: Snapshot::default(),
            next_poll: Instant::now(),
        }
    }

    /// Replaces the watched files. Their names count in any letter case.
    pub fn watch_files(&mut self, files: &[PathBuf]) {
        self.retarget(Targets { files: files.to_vec(), ..self.targets.clone() });
    }

    /// Replaces the watched folders. The files in them count, and those one folder down.
    pub fn watch_folders(&mut self, folders: &[PathBuf]) {
        self.retarget(Targets { folders: folders.to_vec(), ..self.targets.clone() });
    }

    /// Whether something was saved, added or removed since this last said so. It does not block,
    /// and is cheap enough to ask every frame.
    pub fn changed(&mut self) -> bool {
        let now = Instant::now();
        let mut shared = lock(&self.shared);
        let concern = match shared.burst.take_if(|burst| now >= burst.end()) {
            Some(burst) => Some(burst.concern),
            None if shared.burst.is_none() && now >= self.next_poll => None,
            None => return false,
        };
        drop(shared);
        let concern = concern.unwrap_or_else(|| Concern { files: false, folders: self.is_stale() });
        let before = std::mem::take(&mut self.snapshot);
        self.arm(concern.folders);
        // Two saves can have the same size and time, so an event on the file itself is trusted.
        concern.files || self.snapshot != before
    }

    /// How soon [`Self::changed`] should be asked, while a save is under way.
    pub fn until_changed(&self) -> Option<Duration> {
        Some(lock(&self.shared).burst?.end().saturating_duration_since(Instant::now()))
    }

    fn is_stale(&self) -> bool {
        self.targets.snapshot() != self.snapshot
    }

    fn retarget(&mut self, targets: Targets) {
        if targets != self.targets {
            // A new snapshot must not hide a change that has not been reported yet.
            if self.is_stale() {
                lock(&self.shared).note(Concern { files: true, folders: false });
            }
            self.targets = targets;
            self.arm(false);
        }
    }

    /// Brings the watches and the snapshot up to date. `afresh` is for when a folder may have been
    /// replaced by another of the same name, which the old watch would not cover.
    fn arm(&mut self, afresh: bool) {
        if afresh {
            self.watch_only(&BTreeSet::new());
        }
        let plan = self.targets.plan();
        let folders = plan.folders();
        lock(&self.shared).plan = plan;
        self.watch_only(&folders);
        let wait = if self.watched == folders { DOUBLE_CHECK_INTERVAL } else { POLL_INTERVAL };
        self.next_poll = Instant::now() + wait;
        self.snapshot = self.targets.snapshot();
        // A folder that appeared before its parent was watched gave no event.
        if self.targets.plan().folders() != folders {
            lock(&self.shared).note(Concern { files: false, folders: true });
        }
    }

    fn watch_only(&mut self, folders: &BTreeSet<PathBuf>) {
        let Some(system) = &mut self.system else { return };
        for stale in self.watched.extract_if(.., |folder| !folders.contains(folder)) {
            // This fails when the folder has gone, and has taken its watch along.
            let _ = system.unwatch(&stale);
        }
        for folder in folders {
            if !self.watched.contains(folder)
                && system.watch(folder, RecursiveMode::NonRecursive).is_ok()
            {
                self.watched.insert(folder.clone());
            }
        }
    }
}

impl Default for Watcher {
    fn default() -> Self {
        Self::new()
    }
}

impl Shared {
    fn hear(&mut self, event: notify::Result<Event>) {
        match event {
            Ok(event) if event.kind.is_access() => {}
            Ok(event) if !event.need_rescan() => {
                event.paths.iter().for_each(|path| self.note(self.plan.concern(path)));
            }
            // Events were lost.
            _ => self.note(Concern { files: false, folders: true }),
        }
    }

    fn note(&mut self, concern: Concern) {
        if concern != Concern::default() {
            let now = Instant::now();
            let burst = self.burst.get_or_insert(Burst { first: now, last: now, concern });
            burst.last = now;
            burst.concern.files |= concern.files;
            burst.concern.folders |= concern.folders;
        }
    }
}

impl Burst {
    fn end(&self) -> Instant {
        (self.last + QUIET).min(self.first + LONGEST_WAIT)
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
