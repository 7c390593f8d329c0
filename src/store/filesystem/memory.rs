//! Files that are only held in memory, for where there is no disk.

use super::parts::is_part;
use super::{FileSystem, Lock, Metadata, OpenFile, Targets, Watch, folded, locked, not_a_file};
use crate::store::names::is_hidden;
use crate::store::{Date, Store};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};
use std::{fmt, mem};

impl Store {
    /// The working folder is `/`, and the user's is `/home`.
    pub fn in_memory(memory: &Memory) -> Self {
        Self::new(memory.clone(), Path::new("home"), Path::new("/"))
    }
}

/// Its clones hold the same files.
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

#[derive(Default)]
struct Tree {
    /// `None` is a folder. The root is left out.
    entries: BTreeMap<PathBuf, Option<StoredFile>>,
    /// The number of the latest change, counted from 1.
    revision: u64,
    /// That of each file's latest change.
    revisions: BTreeMap<PathBuf, u64>,
    /// The last revision that `take_changes` gave.
    taken_up_to: u64,
    last_written: Option<SystemTime>,
    #[cfg(test)]
    reads: usize,
    #[cfg(test)]
    listings: usize,
}

impl Memory {
    /// Saves a file with a given time, and makes the folders above it.
    pub fn put(&self, path: impl AsRef<Path>, contents: StoredFile) -> io::Result<()> {
        let path = rooted(path.as_ref());
        self.create_folder(path.parent().unwrap_or(&path))?;
        locked(&self.tree).write(path, contents)
    }

    #[cfg(target_family = "wasm")]
    pub fn forget(&self, file: &Path) {
        _ = self.remove(file);
    }

    /// Each file that was written, put or removed since this was last asked, as it now stands.
    pub fn take_changes(&self) -> Vec<(PathBuf, Option<StoredFile>)> {
        let tree = &mut *locked(&self.tree);
        let since = mem::replace(&mut tree.taken_up_to, tree.revision);
        let contents = |path| tree.entries.get(path).cloned().flatten();
        tree.changed_since(since).map(|path| (path.clone(), contents(path))).collect()
    }

    /// How many times a file was read since this was last asked.
    #[cfg(test)]
    pub fn take_reads(&self) -> usize {
        mem::take(&mut locked(&self.tree).reads)
    }

    /// The same for listing a folder.
    #[cfg(test)]
    pub fn take_listings(&self) -> usize {
        mem::take(&mut locked(&self.tree).listings)
    }

    fn save(&self, tree: &mut Tree, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>> {
        let contents = StoredFile { bytes: bytes.into(), modified: tree.now() };
        tree.write(rooted(path), contents)?;
        Ok(Box::new(MemoryFile { memory: self.clone(), path: rooted(path) }))
    }
}

impl FileSystem for Memory {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let mut tree = locked(&self.tree);
        let file = tree.find(&rooted(path))?;
        let (size, modified) = file.map(|file| (file.bytes.len() as u64, file.modified)).unzip();
        Ok(Metadata { is_folder: size.is_none(), size: size.unwrap_or(0), modified })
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
        let bytes = &tree.file(&rooted(path))?.bytes;
        Ok(bytes[..limit.min(bytes.len() as u64) as usize].into())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, bool)>> {
        let (mut tree, folder) = (locked(&self.tree), rooted(folder));
        #[cfg(test)]
        (tree.listings += 1);
        tree.expect_folder(&folder)?;
        Ok((tree.entries.range(folder.clone()..))
            .take_while(|(path, _)| path.starts_with(&folder))
            .filter(|(path, _)| path.parent() == Some(&folder))
            .filter_map(|(path, file)| Some((path.file_name()?.into(), file.is_none())))
            .collect())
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
        let (mut tree, path) = (locked(&self.tree), rooted(path));
        if path.ancestors().any(|above| tree.file(above).is_ok()) {
            return Err(ErrorKind::NotADirectory.into());
        }
        let folders = path.ancestors().filter(|above| above.parent().is_some());
        tree.entries.extend(folders.map(|folder| (folder.into(), None)));
        Ok(())
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        locked(&self.tree).remove(rooted(file))
    }

    fn remove_folder(&self, folder: &Path) -> io::Result<()> {
        if !self.list(folder)?.is_empty() {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        locked(&self.tree).entries.remove(&rooted(folder));
        Ok(())
    }

    fn rename(&self, file: &Path, to: &Path) -> io::Result<()> {
        let (mut tree, from, to) = (locked(&self.tree), rooted(file), rooted(to));
        let contents = tree.file(&from)?.clone();
        if from == to { Ok(()) } else { tree.write(to, contents).and_then(|()| tree.remove(from)) }
    }

    fn lock(&self, _: &Path) -> io::Result<Lock<'_>> {
        Ok(Box::new(locked(&self.lock)))
    }

    fn watch(&self) -> Box<dyn Watch> {
        let (memory, targets) = (self.clone(), Targets::default());
        Box::new(MemoryWatch { memory, targets, seen_up_to: 0, is_due: false })
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memory").finish_non_exhaustive()
    }
}

impl Tree {
    /// `None` for a folder.
    fn find(&mut self, path: &Path) -> io::Result<Option<&mut StoredFile>> {
        match self.entries.get_mut(path) {
            None if path.parent().is_some() => Err(ErrorKind::NotFound.into()),
            found => Ok(found.and_then(Option::as_mut)),
        }
    }

    fn file(&mut self, path: &Path) -> io::Result<&mut StoredFile> {
        self.find(path)?.ok_or_else(|| not_a_file(true))
    }

    fn expect_folder(&mut self, path: &Path) -> io::Result<()> {
        self.find(path)?.map_or(Ok(()), |_| Err(ErrorKind::NotADirectory.into()))
    }

    fn write(&mut self, path: PathBuf, contents: StoredFile) -> io::Result<()> {
        self.expect_folder(path.parent().unwrap_or(&path))?;
        if self.expect_folder(&path).is_ok() {
            return Err(ErrorKind::IsADirectory.into());
        }
        self.entries.insert(path.clone(), Some(contents));
        self.note_change(path);
        Ok(())
    }

    fn remove(&mut self, path: PathBuf) -> io::Result<()> {
        self.file(&path)?;
        self.entries.remove(&path);
        self.note_change(path);
        Ok(())
    }

    fn note_change(&mut self, path: PathBuf) {
        self.revision += 1;
        self.revisions.insert(path, self.revision);
    }

    fn changed_since(&self, revision: u64) -> impl Iterator<Item = &PathBuf> {
        self.revisions.iter().filter(move |(_, last)| **last > revision).map(|(path, _)| path)
    }

    /// Never the same twice, so that a file's time tells its versions apart.
    fn now(&mut self) -> SystemTime {
        let clock = SystemTime::UNIX_EPOCH + Duration::from_secs(Date::now().0.max(0) as u64);
        let next = self.last_written.map_or(clock, |last| last + Duration::from_millis(1));
        *self.last_written.insert(next.max(clock))
    }
}

#[derive(Debug)]
struct MemoryFile {
    memory: Memory,
    path: PathBuf,
}

impl MemoryFile {
    fn edit(&self, change: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        let mut tree = locked(&self.memory.tree);
        let (now, file) = (tree.now(), tree.file(&self.path)?);
        change(&mut file.bytes);
        file.modified = now;
        tree.note_change(self.path.clone());
        Ok(())
    }
}

impl OpenFile for MemoryFile {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.is_empty() { Ok(()) } else { self.edit(|held| held.extend(bytes)) }
    }

    fn cut_back(&mut self, size: u64) -> io::Result<()> {
        self.edit(|held| held.truncate(size as usize))
    }

    fn is_stream(&self) -> bool {
        false
    }
}

struct MemoryWatch {
    memory: Memory,
    targets: Targets,
    seen_up_to: u64,
    is_due: bool,
}

impl Watch for MemoryWatch {
    fn retarget(&mut self, targets: Targets) {
        self.is_due = self.changed();
        self.targets = targets;
    }

    fn changed(&mut self) -> bool {
        let tree = locked(&self.memory.tree);
        let since = mem::replace(&mut self.seen_up_to, tree.revision);
        mem::take(&mut self.is_due)
            || since < tree.revision && tree.changed_since(since).any(|path| self.covers(path))
    }
}

impl MemoryWatch {
    fn covers(&self, path: &Path) -> bool {
        let name = |path: &Path| path.file_name().map(folded);
        let is_it = |file: PathBuf| file.parent() == path.parent() && name(&file) == name(path);
        let is_listed = |below: &Path| below.iter().count() <= 2 && !below.iter().any(is_hidden);
        let holds_it = |folder: PathBuf| path.strip_prefix(folder).is_ok_and(is_listed);
        let is_its_part = |folder: PathBuf| path.strip_prefix(folder).is_ok_and(is_part);
        self.targets.files.iter().any(|file| is_it(rooted(file)) || is_its_part(rooted(file)))
            || self.targets.folders.iter().any(|folder| holds_it(rooted(folder)))
    }
}

/// `path` from the root, with no `.` or `..` in it.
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
