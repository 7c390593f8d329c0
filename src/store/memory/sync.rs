//! Keeps the user's folder in memory consistent with the browser's storage, which all tabs share.
//!
//! The screens read and write memory synchronously. Writes are then sent to the storage in batches,
//! and a batch is stored only if each of its files is still the version that this tab last saw. If
//! another tab wrote first, the script passes in that version, and the two are reconciled here so
//! that neither is lost. Recordings stay in the storage until something reads them.

use super::queue::{Base, Batch, Change, Expected};
use super::tree::{FileNode, Stamp, Tree};
use super::{HOME, Memory, rooted};
use crate::store::filesystem::locked;
use crate::store::kind::Kind;
use crate::store::names::numbered;
use crate::store::names::stem;
use crate::store::profile::{self, HallOfFame, ProfileFile};
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::io::{self, ErrorKind};
use std::mem;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The most recently used recordings stay in memory, up to this many bytes.
const CACHE_BYTES: u64 = 64 << 20;
/// After a fetch has failed, reading its files is an error for this long.
const REFETCH_DELAY: Duration = Duration::from_secs(2);

/// What the storage holds at one path.
pub struct Found {
    pub path: PathBuf,
    pub version: StoredVersion,
}

pub enum StoredVersion {
    Missing,
    /// A recording that exists, and whose bytes were not read.
    Unread,
    Read(Stamp, Vec<u8>),
}

/// A file of this tab's that got a new name, because another tab had saved under its old one.
#[derive(Debug, PartialEq, Eq)]
pub struct MovedFile {
    pub from: PathBuf,
    pub to: PathBuf,
}

/// The recordings that have been requested from the storage.
#[derive(Default)]
pub struct Fetches {
    /// See [`crate::store::filesystem::FileSystem::cache_misses`].
    pub cache_misses: u64,
    wanted: Vec<PathBuf>,
    pub under_way: Vec<PathBuf>,
    failed: BTreeSet<PathBuf>,
    since_failure: Duration,
}

impl Fetches {
    /// Requests a file whose bytes are not in memory, and returns the error for the read that
    /// needed it.
    pub fn ask_for(&mut self, path: &Path) -> io::Error {
        if self.failed.contains(path) {
            return io::Error::other("the browser's storage does not answer");
        }
        self.cache_misses += 1;
        self.wanted.push(path.into());
        io::Error::new(ErrorKind::WouldBlock, "it is still being read; try again in a moment")
    }
}

/// Writing to the storage.
impl Memory {
    /// Returns a file system that queues its writes for a browser's storage. `writer` identifies
    /// this tab.
    pub fn with_storage(writer: u32) -> Self {
        let memory = Self::default();
        let mut tree = locked(&memory.tree);
        tree.writer = writer;
        tree.queue.is_enabled = true;
        drop(tree);
        memory
    }

    /// Call this after each event and each update. It returns the batches to store now, each of
    /// which must be answered with [`Self::batch_stored`], [`Self::batch_outdated`] or
    /// [`Self::batch_failed`].
    pub fn end_action(&self, elapsed: Duration) -> Vec<Batch> {
        let mut tree = locked(&self.tree);
        tree.queue.end_action();
        if !tree.queue.is_due(elapsed) {
            return Vec::new();
        }
        let actions = tree.queue.actions().into_iter();
        actions.map(|(id, paths)| tree.send(id, paths)).collect()
    }

    /// Makes the next [`Self::end_action`] send everything, even the appends that would have
    /// waited.
    pub fn hurry(&self) {
        locked(&self.tree).queue.send_within(Duration::ZERO);
    }

    pub fn batch_stored(&self, id: u64) {
        let mut tree = locked(&self.tree);
        for (path, stored) in tree.queue.in_flight.remove(&id).unwrap_or_default() {
            let has_changed_again = tree.version_of(&path) != stored.expected;
            match tree.queue.files.get_mut(&path) {
                Some(queued) if has_changed_again => {
                    queued.base = stored;
                    queued.has_failed = false;
                }
                _ => _ = tree.queue.files.remove(&path),
            }
        }
        tree.trim_cache();
    }

    /// Handles a batch that was refused because the storage holds the other versions in `found`.
    #[must_use]
    pub fn batch_outdated(&self, id: u64, mut found: Vec<Found>) -> Vec<MovedFile> {
        let mut tree = locked(&self.tree);
        tree.queue.in_flight.remove(&id);
        tree.queue.send_within(Duration::ZERO);
        // Replays come first. If one of ours must be renamed, the scores have not been merged yet,
        // so all that refer to its name are ours.
        found.sort_by_key(|found| !Kind::Replay.matches(&found.path));
        let reconcile = |Found { path, version }| tree.reconcile(path, version);
        found.into_iter().filter_map(reconcile).collect()
    }

    pub fn batch_failed(&self, id: u64) {
        let queue = &mut locked(&self.tree).queue;
        for (path, _) in queue.in_flight.remove(&id).unwrap_or_default() {
            if let Some(queued) = queue.files.get_mut(&path) {
                queued.has_failed = true;
            }
        }
        queue.retry_later();
    }
}

/// Reading from the storage.
impl Memory {
    /// Returns the recordings to fetch now, in the order of request. The script may fetch only
    /// some, and must then call [`Self::end_fetch`] or [`Self::fail_fetch`].
    pub fn start_fetch(&self, elapsed: Duration) -> Vec<PathBuf> {
        let fetches = &mut locked(&self.tree).fetches;
        fetches.since_failure += elapsed;
        if fetches.since_failure >= REFETCH_DELAY {
            fetches.failed.clear();
        }
        if !fetches.under_way.is_empty() {
            return Vec::new();
        }
        let mut seen = HashSet::new();
        fetches.under_way = mem::take(&mut fetches.wanted);
        fetches.under_way.retain(|path| seen.insert(path.clone()));
        fetches.under_way.clone()
    }

    /// Ends a fetch. A read that still needs a file will request it again.
    pub fn end_fetch(&self) {
        let fetches = &mut locked(&self.tree).fetches;
        fetches.under_way.clear();
        fetches.wanted.clear();
    }

    pub fn fail_fetch(&self) {
        let fetches = &mut locked(&self.tree).fetches;
        fetches.failed.extend(mem::take(&mut fetches.under_way));
        fetches.since_failure = Duration::ZERO;
    }

    /// Updates memory with what the storage holds at some paths. Here [`StoredVersion::Unread`]
    /// means that the file has changed. A file with a queued change is skipped, and is reconciled
    /// when its batch is answered.
    pub fn receive(&self, found: Vec<Found>) {
        let mut tree = locked(&self.tree);
        tree.trim_cache();
        for Found { path, version } in found {
            let path = rooted(&path);
            if tree.queue.covers(&path) && !tree.queue.files.contains_key(&path) {
                tree.adopt(path, version);
            }
        }
    }

    /// Like [`Self::receive`], for a list of all that the storage holds.
    pub fn receive_everything(&self, mut found: Vec<Found>) {
        let mut unlisted: HashSet<PathBuf> = (locked(&self.tree).files_below(HOME.as_ref()))
            .map(|(folder, name, _)| folder.join(name))
            .collect();
        found.retain(|found| {
            let is_known = unlisted.remove(&found.path);
            !(is_known && matches!(found.version, StoredVersion::Unread))
        });
        let missing = |path| Found { path, version: StoredVersion::Missing };
        found.extend(unlisted.into_iter().map(missing));
        self.receive(found);
    }

    /// Takes the bytes that have been written so far to each file in `folder`, with whether that
    /// file is complete. A complete file is removed.
    pub fn drain(&self, folder: &Path) -> Vec<(PathBuf, Vec<u8>, bool)> {
        let mut tree = locked(&self.tree);
        let mut drained = Vec::new();
        for (folder, name, file) in tree.files_below(folder) {
            let bytes = file.bytes.replace(Vec::new()).unwrap_or_default();
            drained.push((folder.join(name), bytes, !file.is_open()));
        }
        for (path, _, is_complete) in &drained {
            if *is_complete {
                tree.take(path);
            }
        }
        drained
    }
}

impl Tree {
    fn version_of(&mut self, path: &Path) -> Expected {
        match self.file(path) {
            Ok(file) => file.stamp.map_or(Expected::Anything, Expected::Version),
            Err(_) => Expected::Nothing,
        }
    }

    fn send(&mut self, id: u64, paths: Vec<PathBuf>) -> Batch {
        let mut batch = Batch { id, changes: Vec::new(), bytes: Vec::new() };
        let mut bases = Vec::new();
        for path in paths {
            let expected = self.queue.files[&path].base.expected;
            let file = self.file(&path).ok().map(|file| &*file);
            let bytes = file.and_then(|file| file.bytes.as_deref()).unwrap_or_default();
            let stamp = file.and_then(|file| file.stamp);
            batch.bytes.extend(bytes);
            bases.push((path.clone(), Base::of(&path, file)));
            batch.changes.push(Change { path, expected, stamp, size: bytes.len() });
        }
        self.queue.in_flight.insert(id, bases);
        batch
    }

    /// Replaces the file in memory with the stored version.
    pub(super) fn adopt(&mut self, path: PathBuf, version: StoredVersion) {
        let file = match version {
            StoredVersion::Missing => {
                // The storage has no folders, so a folder that is now empty is removed too.
                if self.take(&path).is_some() {
                    let mut folders = path.ancestors().skip(1).take_while(|it| *it != HOME);
                    _ = folders.try_for_each(|folder| self.remove_folder(folder));
                }
                return;
            }
            StoredVersion::Unread => FileNode::default(),
            StoredVersion::Read(stamp, bytes) => FileNode::new(bytes, stamp),
        };
        if let Ok(known) = self.file(&path)
            && file.bytes.is_some()
            && known.stamp.is_none_or(|stamp| Some(stamp) == file.stamp)
        {
            // The file has only been fetched, so its watchers are not told.
            *known = FileNode { handle: known.handle.clone(), ..file };
            self.mark_used(&path);
        } else if self.create_folder(path.parent().unwrap_or(&path)).is_ok()
            && self.expect_room_for_file(&path).is_ok()
        {
            self.insert(path, file);
        }
    }

    /// Reconciles the stored version of a file with this tab's queued change to it. The profile's
    /// files are merged. For any other conflict, this tab's file is renamed, and the move is
    /// returned.
    pub(super) fn reconcile(&mut self, path: PathBuf, stored: StoredVersion) -> Option<MovedFile> {
        let (stamp, theirs) = match stored {
            StoredVersion::Read(stamp, bytes) => (stamp, bytes),
            // Ours is stored again, even if another tab has deleted the file.
            StoredVersion::Missing => return self.rebase(&path, None),
            // If it is another version, storing ours will fail, and the answer will include its
            // bytes.
            StoredVersion::Unread => return None,
        };
        let base = self.queue.files.get(&path)?.base.clone();
        if [Expected::Version(stamp), Expected::Anything].contains(&base.expected) {
            return None;
        }
        let ours = self.file(&path).ok().and_then(|file| file.stamp.zip(file.bytes.clone()));
        let mut moved = None;
        match ours {
            // It is this tab's own earlier write, whose answer was lost.
            Some((own, _)) if own.writer == stamp.writer && own.modified > stamp.modified => {
                return self.rebase(&path, Some(FileNode::new(theirs, stamp)));
            }
            Some((own, ours)) if own.writer != stamp.writer && ours != theirs => {
                if let Some(merged) =
                    profile::merge_file(HOME.as_ref(), &path, base.text.as_bytes(), &ours, &theirs)
                {
                    self.rebase(&path, Some(FileNode::new(theirs, stamp)));
                    let stamp = self.next_stamp(&path);
                    _ = self.write(path, FileNode::new(merged, stamp));
                    return None;
                }
                moved = self.move_aside(&path);
            }
            // Theirs is the same as ours, or is a change to a file that this tab meant to delete.
            _ => {}
        }
        self.queue.files.remove(&path);
        self.adopt(path, StoredVersion::Read(stamp, theirs));
        moved
    }

    /// Makes `stored` the base of the queued change to `path`.
    fn rebase(&mut self, path: &Path, stored: Option<FileNode>) -> Option<MovedFile> {
        self.queue.files.get_mut(path)?.base = Base::of(path, stored.as_ref());
        None
    }

    /// Renames this tab's file to the first free numbered name, and updates the scores that refer
    /// to it.
    fn move_aside(&mut self, from: &Path) -> Option<MovedFile> {
        let name = stem(from);
        let extension = from.extension().unwrap_or_default().display();
        let mut paths =
            numbered(&name).map(|name| from.with_file_name(format!("{name}.{extension}")));
        let to = paths.find(|path| self.find(path).is_err())?;
        self.rename(from, to.clone()).ok()?;
        let scores = HallOfFame::path(HOME.as_ref());
        let names = [from, &to].map(|path| profile::replay_name(HOME.as_ref(), path));
        if self.queue.files.contains_key(&scores)
            && let Ok(json) = self.bytes(&scores)
            && let Some(repointed) = profile::rename_replays(json, &[(&names[0], &names[1])])
        {
            let stamp = self.next_stamp(&scores);
            _ = self.write(scores, FileNode::new(repointed, stamp));
        }
        Some(MovedFile { from: from.into(), to })
    }

    /// Drops the bytes of the least recently used recordings. The storage still has them.
    fn trim_cache(&mut self) {
        let folder = Path::new(HOME).join(Kind::Replay.folder());
        let queued = HashSet::<PathBuf>::from_iter(self.queue.files.keys().cloned());
        let mut cached = Vec::new();
        for (folder, name, file) in self.files_below(&folder) {
            if file.bytes.is_some() && !file.is_open() && !queued.contains(&folder.join(name)) {
                cached.push(file);
            }
        }
        cached.sort_by_key(|file| Reverse(file.last_used));
        let mut total = 0;
        for file in cached {
            if total > 0 && total + file.size > CACHE_BYTES {
                file.bytes = None;
            }
            total += file.size;
        }
    }
}
