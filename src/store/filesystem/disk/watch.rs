//! Detects when files are saved, whichever way an editor writes them. If the system cannot watch a
//! folder, this polls sizes and times instead.

use super::interests::{Impact, Interests, Snapshot};
use crate::platform::uptime;
use crate::store::filesystem::{Targets, Watch, locked};
use crate::store::kind::Kind;
use notify_debouncer_mini::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{
    DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer,
};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// A save is a burst of events. It counts as finished after this long without one.
const DEBOUNCE_DELAY: Duration = Duration::from_millis(15);
/// How often to poll when some changes may raise no event.
const POLL_INTERVAL: Duration = Duration::from_millis(200);
/// How often to poll otherwise. No events arrive from a network drive, or when a distant parent
/// folder is replaced.
const DOUBLE_CHECK_INTERVAL: Duration = Duration::from_secs(2);
/// Windows and macOS raise no event for a file that is kept open, as a live game's replay is.
const REPORTS_APPENDS: bool = cfg!(target_os = "linux");

/// The default value gets no events from the system, and only polls.
#[derive(Default)]
pub struct DiskWatch {
    targets: Targets,
    shared: Arc<Mutex<SharedState>>,
    system: Option<Debouncer<RecommendedWatcher>>,
    watched: BTreeSet<PathBuf>,
    snapshot: Snapshot,
}

/// The state that is shared with the debouncer's thread.
#[derive(Default)]
struct SharedState {
    interests: Interests,
    pending: Impact,
    /// The uptime at which to poll, unless an event arrives first.
    next_poll: Duration,
}

impl Watch for DiskWatch {
    fn retarget(&mut self, targets: Targets) {
        locked(&self.shared).pending.files |= self.is_stale();
        self.targets = targets;
        self.refresh();
    }

    fn changed(&mut self) -> bool {
        let mut shared = locked(&self.shared);
        let pending = std::mem::take(&mut shared.pending);
        let had_no_event = pending == Impact::default();
        if had_no_event && uptime() < shared.next_poll {
            return false;
        }
        drop(shared);
        if pending.folders || (had_no_event && self.is_stale()) {
            // A folder may have been replaced by another of the same name, which the old watch
            // does not cover.
            self.watch_only(&BTreeSet::new());
        }
        let before = std::mem::take(&mut self.snapshot);
        self.refresh();
        // Two saves can have the same size and time, so an event on the file itself is trusted.
        pending.files || self.snapshot != before
    }
}

impl DiskWatch {
    pub(super) fn with_system_events() -> Self {
        let watch = Self::default();
        let shared = Arc::clone(&watch.shared);
        Self {
            system: new_debouncer(DEBOUNCE_DELAY, move |result| locked(&shared).receive(result))
                .ok(),
            ..watch
        }
    }

    fn is_stale(&self) -> bool {
        self.targets.snapshot() != self.snapshot
    }

    /// Brings the system's watches and the snapshot up to date.
    fn refresh(&mut self) {
        let interests = self.targets.interests();
        let folders = interests.folders();
        locked(&self.shared).interests = interests;
        self.watch_only(&folders);
        let may_grow = self.targets.files.iter().any(|file| Kind::Replay.matches(file));
        let gets_every_event = self.watched == folders && (REPORTS_APPENDS || !may_grow);
        let wait = if gets_every_event { DOUBLE_CHECK_INTERVAL } else { POLL_INTERVAL };
        locked(&self.shared).next_poll = uptime() + wait;
        self.snapshot = self.targets.snapshot();
        // A folder that appeared before its parent was watched gave no event.
        locked(&self.shared).pending.folders |= self.targets.interests().folders() != folders;
    }

    fn watch_only(&mut self, folders: &BTreeSet<PathBuf>) {
        let Some(system) = self.system.as_mut().map(Debouncer::watcher) else { return };
        for stale in self.watched.extract_if(.., |folder| !folders.contains(folder)) {
            // This fails if the folder is gone, in which case its watch is gone too.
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

impl SharedState {
    fn receive(&mut self, result: DebounceEventResult) {
        let Ok(DebouncedEventBatch::Events(events)) = result else {
            // Events were lost, so anything may have changed.
            self.pending.folders = true;
            return;
        };
        for event in events {
            let impact = self.interests.impact(&event.path);
            if event.kind == DebouncedEventKind::Any {
                self.pending.files |= impact.files;
                self.pending.folders |= impact.folders;
            } else if impact != Impact::default() {
                // The file is still being written. A growing replay never goes quiet, so poll soon.
                self.next_poll = self.next_poll.min(uptime() + 2 * DEBOUNCE_DELAY);
            }
        }
    }
}
