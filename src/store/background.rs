//! Reads files without holding up a frame.
//!
//! On a desktop the work runs on a thread. In a page it runs at once, but the browser's storage
//! hands over recordings only on request, and a moment later. Work that met such a file is thrown
//! away and run again once the file has arrived, so it must only read.

use crate::platform::Task;
use crate::store::Store;
use crate::text::Problem;
use std::sync::Arc;
use std::time::Duration;

pub struct BackgroundRead<T> {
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
    ) -> BackgroundRead<T> {
        let mut reading =
            BackgroundRead { store: self.clone(), read: Arc::new(read), attempt: None };
        reading.start_attempt();
        reading
    }
}

impl<T: Send + 'static> BackgroundRead<T> {
    /// Gives the result, once, if it comes within `patience`.
    pub fn finish(&mut self, patience: Duration) -> Option<Result<T, Problem>> {
        if self.attempt.is_none() && !self.store.files.fs.is_fetching() {
            self.start_attempt();
        }
        let result = self.attempt.as_mut()?.finish(patience)?.transpose();
        if result.is_none() {
            self.attempt = None;
        }
        result
    }

    fn start_attempt(&mut self) {
        let store = self.store.with_listing_cache();
        let read = Arc::clone(&self.read);
        self.attempt = Some(Task::start(move || {
            let misses_before = store.files.fs.misses();
            let value = read(&store);
            (store.files.fs.misses() == misses_before).then_some(value)
        }));
    }
}
