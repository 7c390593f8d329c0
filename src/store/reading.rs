//! Reads files without holding up a frame.
//!
//! On a desktop the work runs on a thread. In a page it runs at once, but the browser's storage
//! hands over recordings only on request, and a moment later. Work that met such a file is thrown
//! away and run again once the file has arrived, so it must only read.

use super::Store;
use crate::platform::Task;
use crate::text::Problem;
use std::sync::Arc;
use std::time::Duration;

pub struct Reading<T> {
    store: Store,
    read: Arc<dyn Fn(&Store) -> T + Send + Sync>,
    /// `None` while files are being fetched. It gives `None` if it needed such a file.
    attempt: Option<Task<Option<T>>>,
}

impl Store {
    /// Starts `read`. Screens must read replays this way, or through a `Feed`.
    pub fn read_in_background<T: Send + 'static>(
        &self,
        read: impl Fn(&Store) -> T + Send + Sync + 'static,
    ) -> Reading<T> {
        let mut reading = Reading { store: self.clone(), read: Arc::new(read), attempt: None };
        reading.start_attempt();
        reading
    }
}

impl<T: Send + 'static> Reading<T> {
    /// Gives the result, once, if it comes within `patience`.
    pub fn finish(&mut self, patience: Duration) -> Option<Result<T, Problem>> {
        if self.attempt.is_none() && !self.store.fs.is_fetching() {
            self.start_attempt();
        }
        let result = self.attempt.as_mut()?.finish(patience)?.transpose();
        if result.is_none() {
            self.attempt = None;
        }
        result
    }

    fn start_attempt(&mut self) {
        let store = self.store.listing_once();
        let read = Arc::clone(&self.read);
        self.attempt = Some(Task::start(move || {
            let misses_before = store.fs.misses();
            let value = read(&store);
            (store.fs.misses() == misses_before).then_some(value)
        }));
    }
}
