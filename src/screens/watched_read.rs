//! Reads files in the background, and again whenever they change.

use crate::store::{BackgroundRead, Kind, Store, Watcher};
use crate::text::Problem;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// Most reading is done within this, and waiting for it saves a flash of an empty screen.
const BRIEF: Duration = Duration::from_millis(60);

/// Points a watcher at what the next reading will depend on.
type AimWatcher = Box<dyn Fn(&Store, &mut Watcher)>;

pub struct WatchedRead<T> {
    store: Store,
    watcher: Watcher,
    watch: AimWatcher,
    read: Arc<dyn Fn(&Store) -> T + Send + Sync>,
    reading: Option<BackgroundRead<T>>,
    /// How long the next poll may wait.
    timeout: Duration,
}

impl<T: Send + 'static> WatchedRead<T> {
    /// Follows the folders that hold files of these kinds.
    pub fn of_folders(
        store: &Store,
        kinds: &[Kind],
        read: impl Fn(&Store) -> T + Send + Sync + 'static,
    ) -> Self {
        let folders: Vec<_> = kinds.iter().flat_map(|&kind| store.finder.folders(kind)).collect();
        Self::new(store, Box::new(move |_, watcher| watcher.watch_folders(&folders)), read)
    }

    /// Follows whatever file a name or a path leads to.
    pub fn of_file(store: &Store, kind: Kind, given: &Path, read: fn(&Store, &Path) -> T) -> Self {
        let (watched, given) = (given.to_owned(), given.to_owned());
        let watch: AimWatcher = Box::new(move |store, watcher| {
            watcher.watch_files(&store.finder.paths_to_watch(kind, &watched))
        });
        Self::new(store, watch, move |store| read(store, &given))
    }

    fn new(
        store: &Store,
        watch: AimWatcher,
        read: impl Fn(&Store) -> T + Send + Sync + 'static,
    ) -> Self {
        let watcher = store.files.watcher();
        let (store, read) = (store.clone(), Arc::new(read));
        let mut reader = Self { store, watcher, watch, read, reading: None, timeout: BRIEF };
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

    /// A new reading, if one is ready.
    pub fn poll(&mut self) -> Option<Result<T, Problem>> {
        // One reading at a time: the watcher remembers what changes in the meantime.
        if !self.is_reading() && self.watcher.changed() {
            self.start();
        }
        let read = self.reading.as_mut()?.finish(std::mem::take(&mut self.timeout))?;
        self.reading = None;
        Some(read)
    }
}
