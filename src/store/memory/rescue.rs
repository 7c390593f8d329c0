//! Preserves queued writes when a tab closes.
//!
//! A closing tab has no time to finish a transaction, so the script puts the queue in
//! `localStorage`, which is synchronous. The next page that opens queues the writes again. If
//! they do not all fit, the page asks before it closes.

use super::queue::{Base, Urgency};
use super::sync::{MovedFile, StoredVersion};
use super::tree::{FileNode, Stamp};
use super::{Memory, rooted};
use crate::store::filesystem::locked;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// A site gets about five million characters of `localStorage`.
const MAX_BYTES: u64 = 2 << 20;

#[derive(Serialize, Deserialize)]
struct RescuedChange {
    path: PathBuf,
    base: Base,
    /// The file's stamp, and its bytes in base64. `None` removes the file.
    contents: Option<(Stamp, String)>,
}

impl Memory {
    /// Whether [`Self::queue_as_text`] has to leave something out.
    pub fn is_queue_too_large_for_text(&self) -> bool {
        let mut tree = locked(&self.tree);
        let paths = tree.queue.actions().into_values().flatten();
        paths.map(|path| tree.file(&path).map_or(0, |file| file.size)).sum::<u64>() > MAX_BYTES
    }

    /// Returns the queued actions as JSON, without those that do not fit. Returns `None` if none is
    /// left.
    pub fn queue_as_text(&self) -> Option<String> {
        let mut tree = locked(&self.tree);
        let mut room = MAX_BYTES;
        let mut changes = Vec::new();
        for paths in tree.queue.actions().into_values() {
            let size = paths.iter().map(|path| tree.file(path).map_or(0, |file| file.size)).sum();
            let Some(left) = room.checked_sub(size) else { continue };
            room = left;
            for path in paths {
                let base = tree.queue.files[&path].base.clone();
                let contents = tree.file(&path).ok().and_then(|file| {
                    Some((file.stamp?, BASE64_STANDARD.encode(file.bytes.as_ref()?)))
                });
                changes.push(RescuedChange { path, base, contents });
            }
        }
        if changes.is_empty() { None } else { serde_json::to_string(&changes).ok() }
    }

    /// Queues the text that [`Self::queue_as_text`] returned in a tab that has closed. The storage
    /// must have been read first.
    #[must_use]
    pub fn requeue(&self, text: &str) -> Vec<MovedFile> {
        let mut tree = locked(&self.tree);
        let mut moved = Vec::new();
        for change in serde_json::from_str::<Vec<RescuedChange>>(text).unwrap_or_default() {
            let path = rooted(&change.path);
            let rescued =
                match change.contents.map(|(stamp, text)| (stamp, BASE64_STANDARD.decode(text))) {
                    Some((stamp, Ok(bytes))) => StoredVersion::Read(stamp, bytes),
                    Some((_, Err(_))) => continue,
                    None => StoredVersion::Missing,
                };
            if !tree.queue.covers(&path) {
                continue;
            }
            let present = match tree.take(&path) {
                Some(FileNode { stamp: Some(stamp), bytes: Some(bytes), .. }) => {
                    StoredVersion::Read(stamp, bytes)
                }
                Some(_) => StoredVersion::Unread,
                None => StoredVersion::Missing,
            };
            // This tab, or another rescue, may have queued a change to the same file.
            let earlier = tree.queue.files.remove(&path);
            tree.adopt(path.clone(), rescued);
            tree.queue.add(&path, change.base, Urgency::Now);
            moved.extend(tree.reconcile(path.clone(), present));
            if let Some(earlier) = earlier {
                tree.queue.files.remove(&path);
                tree.queue.add(&path, earlier.base, Urgency::Now);
            }
        }
        moved
    }
}
