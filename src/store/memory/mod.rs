//! A file system in memory, for tests and for the page. In the page it is also a cache of the
//! browser's storage, and `sync.rs` explains how the two are kept consistent.

mod queue;
mod rescue;
mod sync;
mod tree;
mod watch;

pub use queue::{Batch, Change, Expected};
pub use sync::{Found, MovedFile, StoredVersion};
pub use tree::Stamp;

use super::filesystem::{FileSystem, Lock, Metadata, OpenFile, Watch, WriteState, locked};
use std::ffi::OsString;
use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use tree::{FileNode, Tree};
use watch::MemoryWatch;

/// The user's folder.
pub(super) const HOME: &str = "/home";

/// A file system in memory. Its clones share the same files.
#[derive(Clone, Default)]
pub struct Memory {
    tree: Arc<Mutex<Tree>>,
    lock: Arc<Mutex<()>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredFile {
    pub bytes: Vec<u8>,
    pub modified: SystemTime,
}

impl Memory {
    /// Saves a file with a given time, and makes the folders above it.
    #[cfg(test)]
    pub fn put(&self, path: impl AsRef<Path>, contents: StoredFile) -> io::Result<()> {
        let path = rooted(path.as_ref());
        self.create_folder(path.parent().unwrap_or(&path))?;
        let mut tree = locked(&self.tree);
        let stamp = Stamp { modified: milliseconds(contents.modified), writer: tree.writer };
        tree.write(path, FileNode::new(contents.bytes, stamp))
    }

    /// Returns each file that was written or removed since the last call, with its current
    /// contents.
    #[cfg(any(test, fuzzing))]
    pub fn take_changes(&self) -> Vec<(PathBuf, Option<StoredFile>)> {
        let tree = &mut *locked(&self.tree);
        let since = std::mem::replace(&mut tree.taken_up_to, tree.revision);
        let mut paths = Vec::from_iter(tree.changed_since(since).cloned());
        paths.sort();
        let mut contents = |path: &Path| {
            let file = tree.file(path).ok()?;
            Some(StoredFile { bytes: file.bytes.clone()?, modified: time(file.stamp?) })
        };
        paths.into_iter().map(|path| (path.clone(), contents(&path))).collect()
    }

    /// Returns how many times a file was read since the last call.
    #[cfg(test)]
    pub fn take_reads(&self) -> usize {
        std::mem::take(&mut locked(&self.tree).reads)
    }

    /// Returns how many times a folder was listed since the last call.
    #[cfg(test)]
    pub fn take_listings(&self) -> usize {
        std::mem::take(&mut locked(&self.tree).listings)
    }

    fn save(&self, tree: &mut Tree, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>> {
        let path = rooted(path);
        let handle = Arc::new(Mutex::new(path.clone()));
        let mut file = FileNode::new(bytes.into(), tree.next_stamp(&path));
        file.handle = Arc::downgrade(&handle);
        tree.write(path, file)?;
        Ok(Box::new(MemoryFile { memory: self.clone(), path: handle }))
    }
}

impl FileSystem for Memory {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        Ok(match locked(&self.tree).find(&rooted(path))? {
            Some(file) => {
                Metadata { is_folder: false, size: file.size, modified: file.stamp.map(time) }
            }
            None => Metadata { is_folder: true, size: 0, modified: None },
        })
    }

    fn is_link(&self, _: &Path) -> bool {
        false
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.metadata(path).map(|_| rooted(path))
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let mut tree = locked(&self.tree);
        #[cfg(test)]
        (tree.reads += 1);
        let bytes = tree.bytes(&rooted(path))?;
        Ok(bytes[..limit.min(bytes.len() as u64) as usize].into())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, bool)>> {
        let mut tree = locked(&self.tree);
        #[cfg(test)]
        (tree.listings += 1);
        tree.list(&rooted(folder))
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>> {
        self.save(&mut locked(&self.tree), path, bytes)
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>> {
        let mut tree = locked(&self.tree);
        if tree.find(&rooted(path)).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.save(&mut tree, path, bytes)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        locked(&self.tree).create_folder(&rooted(path))
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        locked(&self.tree).remove(&rooted(file)).map(drop)
    }

    fn remove_folder(&self, folder: &Path) -> io::Result<()> {
        locked(&self.tree).remove_folder(&rooted(folder))
    }

    fn rename(&self, file: &Path, to: &Path) -> io::Result<()> {
        locked(&self.tree).rename(&rooted(file), rooted(to))
    }

    fn lock(&self, _: &Path) -> io::Result<Lock<'_>> {
        Ok(Box::new(locked(&self.lock)))
    }

    fn watch(&self) -> Box<dyn Watch> {
        Box::new(MemoryWatch::new(self.clone()))
    }

    fn cache_misses(&self) -> u64 {
        locked(&self.tree).fetches.cache_misses
    }

    fn is_fetching(&self) -> bool {
        !locked(&self.tree).fetches.under_way.is_empty()
    }

    fn write_state(&self) -> WriteState {
        locked(&self.tree).queue.state()
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memory").finish_non_exhaustive()
    }
}

#[derive(Debug)]
struct MemoryFile {
    memory: Memory,
    /// The tree changes this when it renames the file.
    path: Arc<Mutex<PathBuf>>,
}

impl OpenFile for MemoryFile {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        locked(&self.memory.tree).edit(&self.path, |held| held.extend(bytes))
    }

    fn truncate(&mut self, size: u64) -> io::Result<()> {
        locked(&self.memory.tree).edit(&self.path, |held| held.truncate(size as usize))
    }

    fn is_stream(&self) -> bool {
        false
    }
}

fn time(stamp: Stamp) -> SystemTime {
    UNIX_EPOCH + Duration::from_millis(stamp.modified)
}

#[cfg(test)]
fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}

/// Returns `path` as an absolute path, with `.` and `..` resolved.
fn rooted(path: &Path) -> PathBuf {
    let mut rooted = PathBuf::from("/");
    for step in path.components() {
        match step {
            Component::Normal(name) => rooted.push(name),
            Component::ParentDir => _ = rooted.pop(),
            _ => {}
        }
    }
    rooted
}
