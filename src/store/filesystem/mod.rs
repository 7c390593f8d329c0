//! The trait through which the store uses a file system, and its implementation on the disk.
//! `store::memory` is the other implementation.

#[cfg(not(target_family = "wasm"))]
pub(super) mod disk;
pub mod parts;

use crate::text::Problem;
use std::ffi::{OsStr, OsString};
use std::fmt::Debug;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

/// All paths are absolute. Symbolic links are followed, except that `create`, `remove` and `rename`
/// act on the link itself.
pub trait FileSystem: Debug + Send + Sync {
    fn metadata(&self, path: &Path) -> io::Result<Metadata>;

    fn is_link(&self, path: &Path) -> bool;

    /// Returns the canonical path, which is the same for every path that leads to one file or
    /// folder.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// Reads at most `limit` bytes of an ordinary file.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;

    /// Returns the names in a folder, in any order, each with whether it is a folder.
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, bool)>>;

    /// Replaces a file atomically. A pipe or a device is written to instead.
    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>>;

    /// Creates a file. It fails if the path is taken, and a failure leaves no file behind.
    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>>;

    /// Creates a folder and its parents, unless they exist.
    fn create_folder(&self, path: &Path) -> io::Result<()>;

    fn remove(&self, file: &Path) -> io::Result<()>;

    /// Removes a folder, and fails unless it is empty.
    fn remove_folder(&self, folder: &Path) -> io::Result<()>;

    fn rename(&self, file: &Path, to: &Path) -> io::Result<()>;

    /// Sets the time at which a file was last changed, where the file system allows that.
    fn set_modified(&self, _file: &Path, _time: SystemTime) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    /// Locks `folder`, and first waits until no other thread or process holds its lock.
    fn lock(&self, folder: &Path) -> io::Result<Lock<'_>>;

    /// Returns a watch that has no targets yet.
    fn watch(&self) -> Box<dyn Watch>;

    /// Returns how many reads have failed so far because the file had to be fetched from the
    /// browser's storage. Such a read fails with [`ErrorKind::WouldBlock`], and starts the fetch.
    fn cache_misses(&self) -> u64 {
        0
    }

    /// Whether such a fetch is under way.
    fn is_fetching(&self) -> bool {
        false
    }

    fn write_state(&self) -> WriteState {
        WriteState::Stored
    }
}

/// Whether what has been written would survive a restart. On a disk it always would. A page writes
/// to memory, and copies that to the browser's storage a moment later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
pub enum WriteState {
    #[default]
    Stored,
    Queued,
    /// The browser has refused a write. It stays queued, and is tried again.
    Failing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metadata {
    pub is_folder: bool,
    pub size: u64,
    pub modified: Option<SystemTime>,
}

/// A lock, which is held until it is dropped.
pub type Lock<'a> = Box<dyn Debug + 'a>;

/// A file that was just written, and is still open for appending.
pub trait OpenFile: Debug + Send {
    /// Appends bytes. Some of them may have been written even if this fails.
    fn append(&mut self, bytes: &[u8]) -> io::Result<()>;

    fn truncate(&mut self, size: u64) -> io::Result<()>;

    /// Whether it is a pipe or a device, which cannot be truncated.
    fn is_stream(&self) -> bool;
}

/// The file system's side of a [`super::Watcher`].
pub trait Watch: Send {
    /// Replaces the targets. An unreported change to the earlier targets is still reported.
    fn retarget(&mut self, targets: Targets);

    fn changed(&mut self) -> bool;
}

#[derive(Clone, Default, PartialEq)]
pub struct Targets {
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
}

impl dyn FileSystem {
    /// Whether anything has this path, even a broken link.
    pub fn is_taken(&self, path: &Path) -> bool {
        self.metadata(path).is_ok() || self.is_link(path)
    }
}

/// Turns an I/O error into one that reads `PATH: ACTION: CAUSE`.
pub fn io_error(action: &str, path: &Path, error: &io::Error) -> Problem {
    let cause = match error.kind() {
        ErrorKind::AlreadyExists => "something by that name already exists".into(),
        _ => error.to_string(),
    };
    let cause = cause.split(" (os error").next().unwrap_or_default().to_lowercase();
    Problem::error(format!("{action}: {cause}")).in_file(path.display())
}

/// Locks a mutex, even if another thread panicked while it held it.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn not_a_file(is_folder: bool) -> io::Error {
    let what = if is_folder { "a folder" } else { "a pipe or a device" };
    io::Error::other(format!("it is {what}, not a file"))
}

/// Returns a file name in lower case, which is how watched names are compared.
pub fn lower_case_name(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}
