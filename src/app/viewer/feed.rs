//! Reads a replay's file on another thread, and again whenever it changes.

use crate::replay::Replay;
use crate::store::{Kind, Store, Watcher};
use crate::text::Problem;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

pub struct Feed {
    store: Store,
    /// A name or a path.
    given: PathBuf,
    watcher: Watcher,
    reading: Option<JoinHandle<Result<Replay, Problem>>>,
    is_stale: bool,
}

impl Feed {
    pub fn new(store: &Store, given: &Path) -> Self {
        let watcher = Watcher::new();
        Self { store: store.clone(), given: given.into(), watcher, reading: None, is_stale: true }
    }

    pub fn is_reading(&self) -> bool {
        self.is_stale || self.reading.is_some()
    }

    /// The file as it now stands, once after each change.
    pub fn poll(&mut self) -> Option<Result<Replay, Problem>> {
        self.is_stale |= self.watcher.changed();
        if self.reading.is_none() && std::mem::take(&mut self.is_stale) {
            self.watcher.watch_files(&self.store.files_behind(Kind::Replay, &self.given));
            let (store, given) = (self.store.clone(), self.given.clone());
            self.reading = Some(std::thread::spawn(move || store.load_replay(&given)));
        }
        let read = self.reading.take_if(|reading| reading.is_finished())?.join();
        Some(
            read.unwrap_or_else(|_| Err(Problem::error("reading the replay stopped unexpectedly"))),
        )
    }
}
