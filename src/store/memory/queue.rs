//! The queue of files that have changed in memory, and are not in the browser's storage yet.
//!
//! The queue holds paths, and the bytes are taken from the tree when they are sent. An action is
//! one input event or one update, and the files that it changed are stored in one transaction. Two
//! actions that changed the same file are merged. All others stay separate, so that deleting a
//! replay succeeds even while the storage is too full for another write.

use super::HOME;
use super::tree::{FileNode, Stamp};
use crate::store::WriteState;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How long to wait before storing an append. A recording grows on most ticks, and is stored whole
/// each time.
const APPEND_DELAY: Duration = Duration::from_millis(500);
const RETRY_DELAY: Duration = Duration::from_secs(2);

/// The version that the storage must still hold, for a change to be stored over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Expected {
    Nothing,
    /// Any version will do, because this tab never read the file.
    Anything,
    #[serde(untagged)]
    Version(Stamp),
}

/// The stored version that a queued change was made from.
#[derive(Clone, Serialize, Deserialize)]
pub struct Base {
    pub expected: Expected,
    /// The stored text. It is kept only for the JSON files, which can be merged.
    pub text: String,
}

impl Base {
    pub fn of(path: &Path, file: Option<&FileNode>) -> Self {
        let expected = match file {
            None => Expected::Nothing,
            Some(file) => file.stamp.map_or(Expected::Anything, Expected::Version),
        };
        let is_json = path.extension().is_some_and(|extension| extension == "json");
        let text = match file.and_then(|file| file.bytes.as_deref()) {
            Some(bytes) if is_json => String::from_utf8_lossy(bytes).into(),
            _ => String::new(),
        };
        Self { expected, text }
    }
}

/// The changes that one transaction is to store.
#[derive(Debug, Serialize)]
pub struct Batch {
    pub id: u64,
    pub changes: Vec<Change>,
    /// The contents of all the files, concatenated in order.
    #[serde(skip)]
    pub bytes: Vec<u8>,
}

#[derive(Debug, Serialize)]
pub struct Change {
    pub path: PathBuf,
    pub expected: Expected,
    /// `None` removes the file.
    pub stamp: Option<Stamp>,
    pub size: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    Now,
    Soon,
}

pub struct Queued {
    pub base: Base,
    pub action: u64,
    pub has_failed: bool,
}

#[derive(Default)]
pub struct WriteQueue {
    /// It is false when there is no storage, as in most tests. Nothing is queued then.
    pub is_enabled: bool,
    pub files: BTreeMap<PathBuf, Queued>,
    /// The number of the current action.
    action: u64,
    /// The earlier actions that the current one is to be merged with.
    joined: BTreeSet<u64>,
    /// For each batch that has been sent, the base that each of its files will have once it is
    /// stored.
    pub in_flight: BTreeMap<u64, Vec<(PathBuf, Base)>>,
    /// The time until the queue is next sent, or `None` if nothing new is waiting.
    wait: Option<Duration>,
}

impl WriteQueue {
    /// Whether `path` belongs in the storage. Only the user's folder does, except for its exports,
    /// which are downloaded.
    pub fn covers(&self, path: &Path) -> bool {
        let in_home = path.strip_prefix(HOME);
        self.is_enabled && in_home.is_ok_and(|below| !below.starts_with("exports"))
    }

    /// Queues a file. If it is queued already, it keeps its earlier base.
    pub fn add(&mut self, path: &Path, base: Base, urgency: Urgency) {
        let new = Queued { base, action: self.action, has_failed: false };
        self.joined.insert(self.files.entry(path.into()).or_insert(new).action);
        self.send_within(if urgency == Urgency::Now { Duration::ZERO } else { APPEND_DELAY });
    }

    pub fn end_action(&mut self) {
        if self.joined.is_empty() {
            return;
        }
        for queued in self.files.values_mut() {
            if self.joined.contains(&queued.action) {
                queued.action = self.action;
            }
        }
        self.joined.clear();
        self.action += 1;
    }

    pub fn send_within(&mut self, delay: Duration) {
        self.wait = Some(self.wait.map_or(delay, |wait| wait.min(delay)));
    }

    pub fn retry_later(&mut self) {
        self.send_within(RETRY_DELAY);
    }

    /// Advances the timer, and returns whether to send the queue now. Nothing is sent while a batch
    /// is unanswered, since the answer decides which versions the next one must expect.
    pub fn is_due(&mut self, elapsed: Duration) -> bool {
        self.wait = self.wait.map(|wait| wait.saturating_sub(elapsed));
        self.in_flight.is_empty() && self.wait.take_if(|wait| wait.is_zero()).is_some()
    }

    /// Returns the queued paths, grouped by action.
    pub fn actions(&self) -> BTreeMap<u64, Vec<PathBuf>> {
        let mut actions = BTreeMap::<u64, Vec<PathBuf>>::new();
        for (path, queued) in &self.files {
            actions.entry(queued.action).or_default().push(path.clone());
        }
        actions
    }

    pub fn state(&self) -> WriteState {
        if self.files.is_empty() {
            WriteState::Stored
        } else if self.files.values().any(|queued| queued.has_failed) {
            WriteState::Failing
        } else {
            WriteState::Queued
        }
    }
}
