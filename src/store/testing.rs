//! A file system for tests. Its files are in memory, and its operations fail when the test says so.

use super::Store;
use super::filesystem::{FileSystem, Lock, Metadata, OpenFile, Watch, WriteState, locked};
use super::memory::Memory;
use std::ffi::OsString;
use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Reading a file, or listing a folder.
    Read,
    Write,
    Remove,
}

type FailureRule = Box<dyn FnMut(Operation, &Path) -> bool + Send>;

/// A file system whose operations can be made to fail. Its clones share the same files and
/// failures.
#[derive(Clone, Default)]
pub struct Faulty {
    memory: Memory,
    rule: Arc<Mutex<Option<FailureRule>>>,
    write_state: Arc<Mutex<WriteState>>,
}

impl Faulty {
    /// Returns a store on this file system. The working folder is `/`, and the user's is `/home`.
    pub fn store(&self) -> Store {
        Store::new(self.clone(), Path::new("home"), Path::new("/"))
    }

    /// Returns a store on the same files that never fails, for the test to set them up and check
    /// them.
    pub fn sound_store(&self) -> Store {
        Store::in_memory(&self.memory)
    }

    /// From now on, each operation fails for which `rule` returns true.
    pub fn fail_when(&self, rule: impl FnMut(Operation, &Path) -> bool + Send + 'static) {
        *locked(&self.rule) = Some(Box::new(rule));
    }

    pub fn fill_up(&self) {
        self.fail_when(|operation, _| operation == Operation::Write);
    }

    pub fn mend(&self) {
        *locked(&self.rule) = None;
    }

    /// Simulates a browser's storage, which lags behind the files in memory.
    pub fn set_write_state(&self, state: WriteState) {
        *locked(&self.write_state) = state;
    }

    /// Returns every file in the user's folder, by its path inside that folder.
    pub fn files(&self) -> std::collections::BTreeMap<String, Vec<u8>> {
        let store = self.sound_store();
        let paths = store.files.files_at(store.files.home()).unwrap_or_default().into_iter();
        let read = |path: PathBuf| {
            let name = path.strip_prefix(store.files.home()).ok()?.to_str()?.replace('\\', "/");
            Some((name, self.memory.read(&path, u64::MAX).ok()?))
        };
        paths.filter_map(read).collect()
    }

    fn allow(&self, operation: Operation, path: &Path) -> io::Result<()> {
        if !locked(&self.rule).as_mut().is_some_and(|rule| rule(operation, path)) {
            return Ok(());
        }
        Err(match operation {
            Operation::Write => ErrorKind::StorageFull.into(),
            Operation::Read | Operation::Remove => io::Error::other("input/output error"),
        })
    }

    fn opened(&self, path: &Path, file: Box<dyn OpenFile>) -> Box<dyn OpenFile> {
        Box::new(FaultyFile { fs: self.clone(), path: path.into(), file })
    }
}

impl FileSystem for Faulty {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        self.memory.metadata(path)
    }

    fn is_link(&self, path: &Path) -> bool {
        self.memory.is_link(path)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.memory.real_path(path)
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        self.allow(Operation::Read, path)?;
        self.memory.read(path, limit)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, bool)>> {
        self.allow(Operation::Read, folder)?;
        self.memory.list(folder)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>> {
        self.allow(Operation::Write, path)?;
        Ok(self.opened(path, self.memory.replace(path, bytes)?))
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>> {
        self.allow(Operation::Write, path)?;
        Ok(self.opened(path, self.memory.create(path, bytes)?))
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        if self.memory.metadata(path).is_err() {
            self.allow(Operation::Write, path)?;
        }
        self.memory.create_folder(path)
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        self.allow(Operation::Remove, file)?;
        self.memory.remove(file)
    }

    fn remove_folder(&self, folder: &Path) -> io::Result<()> {
        self.allow(Operation::Remove, folder)?;
        self.memory.remove_folder(folder)
    }

    fn rename(&self, file: &Path, to: &Path) -> io::Result<()> {
        self.allow(Operation::Write, to)?;
        self.memory.rename(file, to)
    }

    fn set_modified(&self, file: &Path, time: SystemTime) -> io::Result<()> {
        self.allow(Operation::Write, file)?;
        self.memory.set_modified(file, time)
    }

    fn lock(&self, folder: &Path) -> io::Result<Lock<'_>> {
        self.memory.lock(folder)
    }

    fn watch(&self) -> Box<dyn Watch> {
        self.memory.watch()
    }

    fn write_state(&self) -> WriteState {
        *locked(&self.write_state)
    }
}

impl fmt::Debug for Faulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Faulty").finish_non_exhaustive()
    }
}

#[derive(Debug)]
struct FaultyFile {
    fs: Faulty,
    path: PathBuf,
    file: Box<dyn OpenFile>,
}

impl OpenFile for FaultyFile {
    /// A failure still writes half of the bytes, as on a disk that fills up.
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        if let Err(error) = self.fs.allow(Operation::Write, &self.path) {
            self.file.append(&bytes[..bytes.len() / 2])?;
            return Err(error);
        }
        self.file.append(bytes)
    }

    fn truncate(&mut self, size: u64) -> io::Result<()> {
        self.file.truncate(size)
    }

    fn is_stream(&self) -> bool {
        false
    }
}
