//! The files and folders that a [`super::Memory`] holds. All paths here are absolute.

use super::queue::{Base, Urgency, WriteQueue};
use super::sync::Fetches;
use crate::store::Date;
use crate::store::filesystem::{locked, not_a_file};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

/// Identifies one version of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// In milliseconds since 1970.
    pub modified: u64,
    /// A random number that identifies the tab which wrote it.
    pub writer: u32,
}

#[derive(Default)]
pub struct FileNode {
    /// It is `None` while only the browser's storage has the bytes.
    pub bytes: Option<Vec<u8>>,
    /// The size is 0 and the stamp is `None` until the bytes have been fetched once.
    pub size: u64,
    pub stamp: Option<Stamp>,
    /// The value of the tree's use counter when this file was last read or written.
    pub last_used: u64,
    /// The path that the file's open handle writes to, if it has one.
    pub handle: Weak<Mutex<PathBuf>>,
}

impl FileNode {
    pub fn new(bytes: Vec<u8>, stamp: Stamp) -> Self {
        Self { size: bytes.len() as u64, bytes: Some(bytes), stamp: Some(stamp), ..Self::default() }
    }

    pub fn is_open(&self) -> bool {
        self.handle.strong_count() > 0
    }
}

#[derive(Default)]
pub struct Tree {
    /// The names in each folder, with `None` for a folder. The root may be missing while it is empty.
    folders: HashMap<PathBuf, BTreeMap<OsString, Option<FileNode>>>,
    /// The number of the latest change, counted from 1.
    pub revision: u64,
    /// Each file that has changed, by the number of its latest change.
    changes: BTreeMap<u64, PathBuf>,
    /// The inverse of `changes`.
    revisions: HashMap<PathBuf, u64>,
    uses: u64,
    last_modified: u64,
    /// See [`Stamp::writer`].
    pub writer: u32,
    pub queue: WriteQueue,
    pub fetches: Fetches,
    #[cfg(any(test, fuzzing))]
    pub taken_up_to: u64,
    #[cfg(test)]
    pub reads: usize,
    #[cfg(test)]
    pub listings: usize,
}

/// Reading.
impl Tree {
    /// Returns the file at `path`, or `None` if that is a folder.
    pub fn find(&mut self, path: &Path) -> io::Result<Option<&mut FileNode>> {
        let Some((folder, name)) = path.parent().zip(path.file_name()) else { return Ok(None) };
        let entry = self.folders.get_mut(folder).and_then(|entries| entries.get_mut(name));
        entry.map(Option::as_mut).ok_or_else(|| ErrorKind::NotFound.into())
    }

    pub fn file(&mut self, path: &Path) -> io::Result<&mut FileNode> {
        self.find(path)?.ok_or_else(|| not_a_file(true))
    }

    /// Returns a file's bytes. If only the browser's storage has them, it requests them and fails.
    pub fn bytes(&mut self, path: &Path) -> io::Result<&[u8]> {
        if self.file(path)?.bytes.is_none() {
            return Err(self.fetches.ask_for(path));
        }
        self.mark_used(path);
        Ok(self.file(path)?.bytes.as_deref().unwrap_or_default())
    }

    pub fn mark_used(&mut self, path: &Path) {
        self.uses += 1;
        let uses = self.uses;
        if let Ok(file) = self.file(path) {
            file.last_used = uses;
        }
    }

    pub fn list(&mut self, folder: &Path) -> io::Result<Vec<(OsString, bool)>> {
        self.expect_folder(folder)?;
        let entries = self.folders.get(folder).into_iter().flatten();
        Ok(entries.map(|(name, file)| (name.clone(), file.is_none())).collect())
    }

    /// Returns the files at any depth in `folder`, in no order, each with its parent folder and its
    /// name.
    pub fn files_below(
        &mut self,
        folder: &Path,
    ) -> impl Iterator<Item = (&PathBuf, &OsString, &mut FileNode)> {
        let inside = self.folders.iter_mut().filter(move |(path, _)| path.starts_with(folder));
        inside.flat_map(|(path, entries)| {
            entries.iter_mut().filter_map(move |(name, file)| Some((path, name, file.as_mut()?)))
        })
    }

    pub fn changed_since(&self, revision: u64) -> impl Iterator<Item = &PathBuf> {
        self.changes.range(revision + 1..).map(|(_, path)| path)
    }

    fn expect_folder(&mut self, path: &Path) -> io::Result<()> {
        match self.find(path)? {
            Some(_) => Err(ErrorKind::NotADirectory.into()),
            None => Ok(()),
        }
    }
}

/// Changes that this program makes. Each is queued for the browser's storage, if there is one.
impl Tree {
    /// Returns the stamp for a new version of the file at `path`. Its time is later than the last
    /// version's.
    pub fn next_stamp(&mut self, path: &Path) -> Stamp {
        let now = Date::now().0.max(0) as u64 * 1000;
        self.last_modified = now.max(self.last_modified + 1);
        let previous = self.file(path).ok().and_then(|file| file.stamp);
        let earliest = previous.map_or(0, |stamp| stamp.modified + 1);
        Stamp { modified: self.last_modified.max(earliest), writer: self.writer }
    }

    pub fn write(&mut self, path: PathBuf, file: FileNode) -> io::Result<()> {
        self.expect_room_for_file(&path)?;
        self.enqueue(&path, Urgency::Now);
        self.insert(path, file);
        Ok(())
    }

    /// Changes the file that `handle` was opened on, wherever that is now.
    pub fn edit(
        &mut self,
        handle: &Arc<Mutex<PathBuf>>,
        change: impl FnOnce(&mut Vec<u8>),
    ) -> io::Result<()> {
        let path = locked(handle).clone();
        if !self.file(&path)?.handle.ptr_eq(&Arc::downgrade(handle)) {
            return Err(io::Error::other("another file has taken its place"));
        }
        self.enqueue(&path, Urgency::Soon);
        let stamp = self.next_stamp(&path);
        let file = self.file(&path)?;
        let bytes = file.bytes.get_or_insert_default();
        change(bytes);
        file.size = bytes.len() as u64;
        file.stamp = Some(stamp);
        self.note_change(path);
        Ok(())
    }

    pub fn remove(&mut self, path: &Path) -> io::Result<FileNode> {
        self.file(path)?;
        self.enqueue(path, Urgency::Now);
        Ok(self.take(path).unwrap_or_default())
    }

    /// Renames a file. It keeps its time, and an open handle follows it.
    pub fn rename(&mut self, from: &Path, to: PathBuf) -> io::Result<()> {
        self.bytes(from)?;
        if from == to {
            return Ok(());
        }
        self.expect_room_for_file(&to)?;
        let mut file = self.remove(from)?;
        if let Some(handle) = file.handle.upgrade() {
            locked(&handle).clone_from(&to);
        }
        file.stamp = file.stamp.map(|stamp| Stamp { writer: self.writer, ..stamp });
        self.write(to, file)
    }

    /// Creates a folder and its parents.
    pub fn create_folder(&mut self, path: &Path) -> io::Result<()> {
        let Some((parent, name)) = path.parent().zip(path.file_name()) else { return Ok(()) };
        if self.find(path).is_ok() {
            return self.expect_folder(path);
        }
        self.create_folder(parent)?;
        self.folders.entry(parent.into()).or_default().insert(name.into(), None);
        Ok(())
    }

    pub fn remove_folder(&mut self, folder: &Path) -> io::Result<()> {
        self.expect_folder(folder)?;
        if self.folders.get(folder).is_some_and(|entries| !entries.is_empty()) {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        self.folders.remove(folder);
        if let Some((parent, name)) = folder.parent().zip(folder.file_name()) {
            self.folders.get_mut(parent).and_then(|entries| entries.remove(name));
        }
        Ok(())
    }

    pub fn expect_room_for_file(&mut self, path: &Path) -> io::Result<()> {
        self.expect_folder(path.parent().unwrap_or(path))?;
        if self.expect_folder(path).is_ok() {
            return Err(ErrorKind::IsADirectory.into());
        }
        Ok(())
    }

    /// Queues a file for the storage. Call this before changing it, so that the queue gets the old
    /// version as its base.
    fn enqueue(&mut self, path: &Path, urgency: Urgency) {
        if self.queue.covers(path) {
            let base = Base::of(path, self.file(path).ok().as_deref());
            self.queue.add(path, base, urgency);
        }
    }
}

/// Changes that are not queued, because they come from the browser's storage.
impl Tree {
    /// Inserts a file. Its folder must exist.
    pub fn insert(&mut self, path: PathBuf, file: FileNode) {
        let Some((folder, name)) = path.parent().zip(path.file_name()) else { return };
        self.folders.entry(folder.into()).or_default().insert(name.into(), Some(file));
        self.mark_used(&path);
        self.note_change(path);
    }

    pub fn take(&mut self, path: &Path) -> Option<FileNode> {
        self.file(path).ok()?;
        self.note_change(path.into());
        self.folders.get_mut(path.parent()?)?.remove(path.file_name()?)?
    }

    fn note_change(&mut self, path: PathBuf) {
        self.revision += 1;
        if let Some(earlier) = self.revisions.insert(path.clone(), self.revision) {
            self.changes.remove(&earlier);
        }
        self.changes.insert(self.revision, path);
    }
}
