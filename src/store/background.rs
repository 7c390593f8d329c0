//! Reads files without delaying a frame.
//!
//! On a desktop the read runs on a thread. In a page it runs at once, but a recording may first
//! have to be fetched from the browser's storage. The read is then discarded, and run again when
//! the file has arrived. So a read must have no side effects.

use super::Store;
use crate::platform::Task;
use crate::text::Problem;
use std::sync::Arc;
use std::time::Duration;

/// A read that is in progress. Poll it with [`Self::finish`].
pub struct BackgroundRead<T> {
    /// Boxed, because a store is large and screens keep reads in their enums.
    store: Box<Store>,
    read: Arc<dyn Fn(&Store) -> T + Send + Sync>,
    /// `None` while files are being fetched. The task returns `None` if it needed such a file.
    attempt: Option<Task<Option<T>>>,
}

impl Store {
    /// Starts `read` in the background. Screens must read replays this way, or through a `WatchedRead`.
    pub fn read_in_background<T: Send + 'static>(
        &self,
        read: impl Fn(&Store) -> T + Send + Sync + 'static,
    ) -> BackgroundRead<T> {
        let mut reading =
            BackgroundRead { store: Box::new(self.clone()), read: Arc::new(read), attempt: None };
        reading.start_attempt();
        reading
    }
}

impl<T: Send + 'static> BackgroundRead<T> {
    /// Waits up to `timeout` for the result. It is returned only once.
    pub fn finish(&mut self, timeout: Duration) -> Option<Result<T, Problem>> {
        if self.attempt.is_none() && !self.store.files.fs.is_fetching() {
            self.start_attempt();
        }
        let result = self.attempt.as_mut()?.finish(timeout)?.transpose();
        if result.is_none() {
            self.attempt = None;
        }
        result
    }

    fn start_attempt(&mut self) {
        let store = self.store.with_listing_cache();
        let read = Arc::clone(&self.read);
        self.attempt = Some(Task::start(move || {
            let misses_before = store.files.fs.cache_misses();
            let value = read(&store);
            (store.files.fs.cache_misses() == misses_before).then_some(value)
        }));
    }
}
