//! Notices when files are saved, however an editor goes about it. It never fails: where the system
//! gives no watch, it compares sizes and times instead.

use super::interests::{Concern, Interests, Snapshot};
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

/// A save is a burst of events, and is taken to be over after this long without one.
const QUIET: Duration = Duration::from_millis(15);
/// How often to look while some change may raise no event.
const POLL_INTERVAL: Duration = Duration::from_millis(200);
/// A watch is silent on a network drive, and when a folder far above it is swapped for another.
const DOUBLE_CHECK_INTERVAL: Duration = Duration::from_secs(2);
/// Windows and macOS raise no event for a file that is kept open, as a live game's replay is.
const HEARS_GROWTH: bool = cfg!(target_os = "linux");

/// The default one has no watch from the system, and only compares sizes and times.
#[derive(Default)]
pub struct DiskWatch {
    targets: Targets,
    inbox: Arc<Mutex<Inbox>>,
    system: Option<Debouncer<RecommendedWatcher>>,
    watched: BTreeSet<PathBuf>,
    snapshot: Snapshot,
}

/// Where the debouncer's thread leaves what it has heard.
#[derive(Default)]
struct Inbox {
    interests: Interests,
    heard: Concern,
    /// The uptime at which to compare sizes and times, if nothing is heard before.
    next_look: Duration,
}

impl Watch for DiskWatch {
    fn retarget(&mut self, targets: Targets) {
        locked(&self.inbox).heard.files |= self.is_stale();
        self.targets = targets;
        self.arm(false);
    }

    fn changed(&mut self) -> bool {
        let mut inbox = locked(&self.inbox);
        let heard = std::mem::take(&mut inbox.heard);
        let is_silent = heard == Concern::default();
        if is_silent && uptime() < inbox.next_look {
            return false;
        }
        drop(inbox);
        let afresh = heard.folders || is_silent && self.is_stale();
        let before = std::mem::take(&mut self.snapshot);
        self.arm(afresh);
        // Two saves can have the same size and time, so an event on the file itself is trusted.
        heard.files || self.snapshot != before
    }
}

impl DiskWatch {
    pub(super) fn listening() -> Self {
        let watch = Self::default();
        let inbox = Arc::clone(&watch.inbox);
        Self { system: new_debouncer(QUIET, move |news| locked(&inbox).hear(news)).ok(), ..watch }
    }

    fn is_stale(&self) -> bool {
        self.targets.snapshot() != self.snapshot
    }

    /// Brings the watches and the snapshot up to date. `afresh` is for when a folder may have been
    /// replaced by another of the same name, which the old watch would not cover.
    fn arm(&mut self, afresh: bool) {
        if afresh {
            self.watch_only(&BTreeSet::new());
        }
        let interests = self.targets.interests();
        let folders = interests.folders();
        locked(&self.inbox).interests = interests;
        self.watch_only(&folders);
        let may_grow = self.targets.files.iter().any(|file| Kind::Replay.matches(file));
        let hears_all = self.watched == folders && (HEARS_GROWTH || !may_grow);
        let wait = if hears_all { DOUBLE_CHECK_INTERVAL } else { POLL_INTERVAL };
        locked(&self.inbox).next_look = uptime() + wait;
        self.snapshot = self.targets.snapshot();
        // A folder that appeared before its parent was watched gave no event.
        locked(&self.inbox).heard.folders |= self.targets.interests().folders() != folders;
    }

    fn watch_only(&mut self, folders: &BTreeSet<PathBuf>) {
        let Some(system) = self.system.as_mut().map(Debouncer::watcher) else { return };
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

impl Inbox {
    fn hear(&mut self, news: DebounceEventResult) {
        let Ok(DebouncedEventBatch::Events(events)) = news else {
            // Events were lost.
            return self.heard.folders = true;
        };
        for event in events {
            let concern = self.interests.concern(&event.path);
            if event.kind == DebouncedEventKind::Any {
                self.heard.files |= concern.files;
                self.heard.folders |= concern.folders;
            } else if concern != Concern::default() {
                // Still being written: a save is about to end, but a file that grows never will.
                self.next_look = self.next_look.min(uptime() + 2 * QUIET);
            }
        }
    }
}
