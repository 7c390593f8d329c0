//! Reads files in the background, and again whenever they change.

use crate::store::{BackgroundRead, Kind, Store, Watcher};
use crate::text::Problem;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// How long the first poll waits. Most reads finish within this, so the screen does not flash
/// empty.
const FIRST_READ_TIMEOUT: Duration = Duration::from_millis(60);

/// Sets a watcher to the files that the next read depends on.
type SetUpWatcher = Box<dyn Fn(&Store, &mut Watcher)>;

pub struct WatchedRead<T> {
    store: Store,
    watcher: Watcher,
    watch: SetUpWatcher,
    read: Arc<dyn Fn(&Store) -> T + Send + Sync>,
    reading: Option<BackgroundRead<T>>,
    /// How long the next poll may wait.
    timeout: Duration,
}

impl<T: Send + 'static> WatchedRead<T> {
    /// Reads again whenever a directory that holds files of these kinds changes.
    pub fn of_folders(
        store: &Store,
        kinds: &[Kind],
        read: impl Fn(&Store) -> T + Send + Sync + 'static,
    ) -> Self {
        let folders: Vec<_> = kinds.iter().flat_map(|&kind| store.finder.folders(kind)).collect();
        Self::new(store, Box::new(move |_, watcher| watcher.watch_folders(&folders)), read)
    }

    /// Reads again whenever the file with this name or path changes.
    pub fn of_file(store: &Store, kind: Kind, given: &Path, read: fn(&Store, &Path) -> T) -> Self {
        let watched = given.to_owned();
        let given = given.to_owned();
        let watch: SetUpWatcher = Box::new(move |store, watcher| {
            watcher.watch_files(&store.finder.paths_to_watch(kind, &watched))
        });
        Self::new(store, watch, move |store| read(store, &given))
    }

    fn new(
        store: &Store,
        watch: SetUpWatcher,
        read: impl Fn(&Store) -> T + Send + Sync + 'static,
    ) -> Self {
        let watcher = store.files.watcher();
        let store = store.clone();
        let read = Arc::new(read);
        let mut reader =
            Self { store, watcher, watch, read, reading: None, timeout: FIRST_READ_TIMEOUT };
        reader.start();
        reader
    }

    fn start(&mut self) {
        (self.watch)(&self.store, &mut self.watcher);
        let read = Arc::clone(&self.read);
        self.reading = Some(self.store.read_in_background(move |store| read(store)));
    }

    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    /// Returns the result of a read, if one has just finished.
    pub fn poll(&mut self) -> Option<Result<T, Problem>> {
        // Only one read runs at a time. The watcher remembers any change in the meantime.
        if !self.is_reading() && self.watcher.changed() {
            self.start();
        }
        let read = self.reading.as_mut()?.finish(std::mem::take(&mut self.timeout))?;
        self.reading = None;
        Some(read)
    }
}
