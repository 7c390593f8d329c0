//! Reads files away from the window's thread, and again whenever their folders change.

use crate::store::{Kind, Store, Watcher};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::Duration;

/// Most reading is done within this, and waiting for it saves a flash of an empty list.
const BRIEF: Duration = Duration::from_millis(60);

/// Runs `work` on a thread of its own. If there is none to be had, nothing is ever received.
pub fn in_background<T: Send + 'static>(
    work: impl FnOnce(Sender<T>) + Send + 'static,
) -> Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    let _ = std::thread::Builder::new().name("menu".into()).spawn(move || work(sender));
    receiver
}

pub struct Listing<T> {
    store: Store,
    read: Arc<dyn Fn(&Store) -> T + Send + Sync>,
    watcher: Watcher,
    reading: Option<Receiver<T>>,
    /// How long the next poll may wait.
    patience: Duration,
}

impl<T: Send + 'static> Listing<T> {
    /// Starts reading, and watches the folders that hold files of these kinds.
    pub fn new(
        store: &Store,
        kinds: &[Kind],
        read: impl Fn(&Store) -> T + Send + Sync + 'static,
    ) -> Self {
        let mut watcher = Watcher::new();
        let folders: Vec<_> = kinds.iter().flat_map(|&kind| store.folders(kind)).collect();
        watcher.watch_folders(&folders);
        let (store, read) = (store.clone(), Arc::new(read));
        let mut listing = Self { store, read, watcher, reading: None, patience: BRIEF };
        listing.start();
        listing
    }

    fn start(&mut self) {
        let (store, read) = (self.store.clone(), Arc::clone(&self.read));
        self.reading = Some(in_background(move |result| drop(result.send(read(&store)))));
    }

    /// A new reading, if one is ready.
    pub fn poll(&mut self) -> Option<T> {
        // One reading at a time: the watcher remembers what changes in the meantime.
        let Some(reading) = &self.reading else {
            if self.watcher.changed() {
                self.start();
            }
            return None;
        };
        let waited = reading.recv_timeout(std::mem::take(&mut self.patience));
        match waited.or_else(|_| reading.try_recv()) {
            Err(TryRecvError::Empty) => None,
            result => {
                self.reading = None;
                result.ok()
            }
        }
    }
}
