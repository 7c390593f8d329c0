//! The module's side of the browser's storage. It turns the in-memory file system's queued writes
//! into messages for the script, and the script's answers back into files.

use super::messages::{DownloadPart, FoundFile, FoundReason, FromModule};
use crate::platform::{emit, random_seed};
use crate::store::memory::{Found, MovedFile, StoredVersion};
use crate::store::{Memory, Store, WriteState};
use std::path::PathBuf;
use std::time::Duration;

pub struct BrowserStorage {
    pub memory: Memory,
    /// Whether the script holds a copy of the queue, in case the tab closes.
    has_rescue: bool,
    /// The exports that are still being written, whose first parts have been sent to the script.
    partial_downloads: Vec<PathBuf>,
}

impl Default for BrowserStorage {
    fn default() -> Self {
        // Each tab has a random writer id. 0 is reserved for files from older pages, which stored
        // no id.
        let writer = (random_seed() as u32).max(1);
        Self {
            memory: Memory::with_storage(writer),
            has_rescue: false,
            partial_downloads: Vec::new(),
        }
    }
}

impl BrowserStorage {
    pub fn store(&self) -> Store {
        Store::in_memory(&self.memory)
    }

    /// Ends the current transaction, and sends the script any writes, fetches and downloads that
    /// are due.
    pub fn update(&mut self, elapsed: Duration) {
        for batch in self.memory.end_action(elapsed) {
            emit(&FromModule::Store(&batch), &batch.bytes);
        }
        let paths = self.memory.start_fetch(elapsed);
        if !paths.is_empty() {
            emit(&FromModule::Fetch { paths }, &[]);
        }
        if self.has_rescue && self.store().files.write_state() == WriteState::Stored {
            self.rescue();
        }
        self.download_exports();
    }

    /// Gives the script a copy of the queue, since the tab may be about to close.
    pub fn rescue(&mut self) {
        let queue = self.memory.queue_as_text();
        self.has_rescue = queue.is_some();
        let is_partial = self.memory.is_queue_too_large_for_text();
        emit(&FromModule::Rescue { is_partial }, queue.unwrap_or_default().as_bytes());
    }

    /// Receives files from the storage. `bytes` is the contents of those that were read,
    /// concatenated.
    pub fn take_files(
        &self,
        reason: FoundReason,
        files: Vec<FoundFile>,
        mut bytes: &[u8],
    ) -> Vec<MovedFile> {
        let mut found = Vec::with_capacity(files.len());
        for FoundFile { path, exists, stamp, size } in files {
            let own_bytes = bytes.split_off(..size).unwrap_or_default();
            let version = match stamp {
                Some(stamp) => StoredVersion::Read(stamp, own_bytes.into()),
                None if exists => StoredVersion::Unread,
                None => StoredVersion::Missing,
            };
            found.push(Found { path, version });
        }
        match reason {
            FoundReason::Everything => self.memory.receive_everything(found),
            FoundReason::Changed => self.memory.receive(found),
            FoundReason::Fetched => {
                self.memory.receive(found);
                self.memory.end_fetch();
            }
            FoundReason::Outdated(batch) => return self.memory.batch_outdated(batch, found),
        }
        Vec::new()
    }

    /// Downloads the files in the exports directory instead of storing them. A long one is sent in
    /// parts.
    fn download_exports(&mut self) {
        let send = |path: &PathBuf, part, bytes: &[u8]| {
            let name = &*path.file_name().unwrap_or_default().to_string_lossy();
            emit(&FromModule::Download { name, part }, bytes);
        };
        let drained = self.memory.drain(&self.store().files.exports_folder());
        for path in std::mem::take(&mut self.partial_downloads) {
            if !drained.iter().any(|(other, ..)| *other == path) {
                send(&path, DownloadPart::Cancelled, &[]);
            }
        }
        for (path, bytes, is_complete) in drained {
            if is_complete {
                send(&path, DownloadPart::Last, &bytes);
                continue;
            }
            if !bytes.is_empty() {
                send(&path, DownloadPart::More, &bytes);
            }
            self.partial_downloads.push(path);
        }
    }
}
