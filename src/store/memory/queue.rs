//! The files that have changed in memory, and that the browser's storage does not have yet.
//!
//! The queue holds paths, and the bytes are taken from the tree when they are sent. Files that one
//! action changed are stored in one transaction. Two actions that changed the same file become one,
//! and all others stay apart, so that deleting a replay goes through even while the storage is too
//! full for something else.

use super::HOME;
use super::tree::{FileNode, Stamp};
use crate::store::WriteState;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A recording grows on most ticks and is stored whole each time, so that waits this long.
const APPEND_DELAY: Duration = Duration::from_millis(500);
const RETRY_DELAY: Duration = Duration::from_secs(2);

/// What the storage must still hold for a change to be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Expected {
    Nothing,
    /// For a file that was never read.
    Anything,
    #[serde(untagged)]
    Version(Stamp),
}

/// The stored version that a queued change was made from.
#[derive(Clone, Serialize, Deserialize)]
pub struct Base {
    pub expected: Expected,
    /// It is kept only for the JSON files, which can be merged.
    pub text: String,
}

impl Base {
    pub fn of(path: &Path, file: Option<&FileNode>) -> Self {
        let expected = match file {
            None => Expected::Nothing,
            Some(file) => file.stamp.map_or(Expected::Anything, Expected::Version),
        };
        let is_json = path.extension().is_some_and(|ending| ending == "json");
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
    /// Those of all the files, one after another.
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
    /// Without a storage behind it, nothing is queued.
    pub is_enabled: bool,
    pub files: BTreeMap<PathBuf, Queued>,
    /// The number of the action that is going on.
    action: u64,
    /// The earlier actions that it has been joined with.
    joined: BTreeSet<u64>,
    /// By batch, what each file's base will be once that batch is stored.
    pub in_flight: BTreeMap<u64, Vec<(PathBuf, Base)>>,
    /// How long until the queue is next sent; `None` if nothing new waits.
    wait: Option<Duration>,
}

impl WriteQueue {
    /// Only the user's folder is stored, and its exports are downloaded instead.
    pub fn covers(&self, path: &Path) -> bool {
        let in_home = path.strip_prefix(HOME);
        self.is_enabled && in_home.is_ok_and(|below| !below.starts_with("exports"))
    }

    /// A file that is queued already keeps its base.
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

    /// Lets time pass, and tells whether to send the queue now. Each round waits for the answers to
    /// the one before, since those decide what it must expect.
    pub fn is_due(&mut self, elapsed: Duration) -> bool {
        self.wait = self.wait.map(|wait| wait.saturating_sub(elapsed));
        self.in_flight.is_empty() && self.wait.take_if(|wait| wait.is_zero()).is_some()
    }

    /// The queued paths, by action.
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
