//! What the store needs of a file system, and the two that it has: the disk, and one in memory.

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

/// Paths are full ones. Links are followed, except that `create`, `remove` and `rename` act on a
/// link itself.
pub trait FileSystem: Debug + Send + Sync {
    fn metadata(&self, path: &Path) -> io::Result<Metadata>;

    fn is_link(&self, path: &Path) -> bool;

    /// The same for every path that leads to one file or folder.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// At most `limit` bytes of an ordinary file.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;

    /// The names in a folder, in any order, and whether each is a folder.
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, bool)>>;

    /// Replaces a file whole or not at all. A pipe or a device is written to instead.
    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>>;

    /// Writes a file where nothing is, and leaves nothing if that fails.
    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>>;

    /// Makes those above it too. It may exist already.
    fn create_folder(&self, path: &Path) -> io::Result<()>;

    fn remove(&self, file: &Path) -> io::Result<()>;

    /// Fails unless it is empty.
    fn remove_folder(&self, folder: &Path) -> io::Result<()>;

    fn rename(&self, file: &Path, to: &Path) -> io::Result<()>;

    /// Sets the time at which a file was last changed, where the file system allows that.
    fn set_modified(&self, _file: &Path, _time: SystemTime) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    /// Waits until no other thread or game holds the lock on `folder`.
    fn lock(&self, folder: &Path) -> io::Result<Lock<'_>>;

    /// It watches nothing yet.
    fn watch(&self) -> Box<dyn Watch>;

    /// How many reads have failed so far because the file had to be fetched from the browser's
    /// storage first. Such a read fails with [`ErrorKind::WouldBlock`], and starts the fetch.
    fn misses(&self) -> u64 {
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

/// Whether what has been written would outlast a restart. On a disk it always would. A page writes
/// to memory, and the browser's storage follows a moment later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
pub enum WriteState {
    #[default]
    Stored,
    Queued,
    /// The browser has refused some of it. That stays queued, and is tried again.
    Failing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metadata {
    pub is_folder: bool,
    pub size: u64,
    pub modified: Option<SystemTime>,
}

/// Held until it is dropped.
pub type Lock<'a> = Box<dyn Debug + 'a>;

/// A file that was just written, and can take more.
pub trait OpenFile: Debug + Send {
    /// Some of the bytes may have got through when this fails.
    fn append(&mut self, bytes: &[u8]) -> io::Result<()>;

    fn cut_back(&mut self, size: u64) -> io::Result<()>;

    /// Whether it is a pipe or a device, which can take nothing back.
    fn is_stream(&self) -> bool;
}

/// See [`super::Watcher`].
pub trait Watch: Send {
    /// A change to the earlier targets that has not been reported yet still will be.
    fn retarget(&mut self, targets: Targets);

    fn changed(&mut self) -> bool;
}

#[derive(Clone, Default, PartialEq)]
pub struct Targets {
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
}

impl dyn FileSystem {
    /// Whether anything has this path, even a link that leads nowhere.
    pub fn is_taken(&self, path: &Path) -> bool {
        self.metadata(path).is_ok() || self.is_link(path)
    }
}

/// An error that reads `PATH: ACTION: CAUSE`.
pub fn failure(action: &str, path: &Path, error: &io::Error) -> Problem {
    let cause = match error.kind() {
        ErrorKind::AlreadyExists => "something by that name already exists".into(),
        _ => error.to_string(),
    };
    let cause = cause.split(" (os error").next().unwrap_or_default().to_lowercase();
    Problem::error(format!("{action}: {cause}")).in_file(path.display())
}

/// Carries on after another thread's panic.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn not_a_file(is_folder: bool) -> io::Error {
    let what = if is_folder { "a folder" } else { "a pipe or a device" };
    io::Error::other(format!("it is {what}, not a file"))
}

/// A watched file's name, as it is compared.
pub fn folded(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}
