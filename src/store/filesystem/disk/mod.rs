//! The operating system's file system. A read never blocks on a pipe, and a failed write never
//! loses a file.

mod atomic;
mod interests;
pub mod watch;

use super::{FileSystem, Lock, Metadata, OpenFile, Watch, not_a_file};
use etcetera::BaseStrategy;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A path with more symbolic links than this is treated as a loop.
const MAX_LINKS: usize = 40;
const LOCK_FILE: &str = ".lock";

/// Returns `$MOONSNAKE_HOME`, or else a folder in the platform's data folder.
pub fn user_folder() -> PathBuf {
    if let Some(home) = std::env::var_os("MOONSNAKE_HOME").filter(|home| !home.is_empty()) {
        return home.into();
    }
    match etcetera::base_strategy::choose_native_strategy() {
        Ok(folders) => folders.data_dir().join("moonsnake"),
        Err(_) => ".moonsnake".into(),
    }
}

#[derive(Debug)]
pub struct Disk;

impl FileSystem for Disk {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let found = fs::metadata(path)?;
        Ok(Metadata {
            is_folder: found.is_dir(),
            size: found.len(),
            modified: found.modified().ok(),
        })
    }

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let metadata = fs::metadata(path)?;
        // Even opening a pipe would block.
        if !metadata.is_file() {
            return Err(not_a_file(metadata.is_dir()));
        }
        let mut bytes = Vec::with_capacity(metadata.len().min(limit) as usize);
        File::open(path)?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, bool)>> {
        let is_folder = |entry: &fs::DirEntry| {
            let Ok(kind) = entry.file_type() else { return false };
            kind.is_dir() || (kind.is_symlink() && entry.path().is_dir())
        };
        fs::read_dir(folder)?
            .map(|entry| entry.map(|it| (it.file_name(), is_folder(&it))))
            .collect()
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>> {
        if is_stream(path) {
            let mut file = open_stream(path)?;
            file.write_all(bytes)?;
            return Ok(Box::new(DiskFile { file, is_stream: true }));
        }
        if path.is_dir() {
            return Err(ErrorKind::IsADirectory.into());
        }
        refuse_read_only(path)?;
        let file = atomic::replace(&behind_links(path), bytes)?;
        Ok(Box::new(DiskFile { file, is_stream: false }))
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>> {
        let mut file = File::create_new(path)?;
        file.write_all(bytes).inspect_err(|_| drop(fs::remove_file(path)))?;
        Ok(Box::new(DiskFile { file, is_stream: false }))
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        fs::remove_file(file)
    }

    fn remove_folder(&self, folder: &Path) -> io::Result<()> {
        fs::remove_dir(folder)
    }

    fn rename(&self, file: &Path, to: &Path) -> io::Result<()> {
        // A change of letter case alone leads to the same file, and replaces nothing.
        if fs::canonicalize(file).ok() != fs::canonicalize(to).ok() {
            refuse_read_only(to)?;
        }
        fs::rename(file, to)
    }

    fn set_modified(&self, file: &Path, time: SystemTime) -> io::Result<()> {
        File::options().write(true).open(file)?.set_modified(time)
    }

    fn lock(&self, folder: &Path) -> io::Result<Lock<'_>> {
        let path = folder.join(LOCK_FILE);
        let file = File::options().create(true).write(true).truncate(false).open(path)?;
        match file.lock() {
            Err(error) if error.kind() != ErrorKind::Unsupported => Err(error),
            _ => Ok(Box::new(file)),
        }
    }

    fn watch(&self) -> Box<dyn Watch> {
        Box::new(watch::DiskWatch::with_system_events())
    }
}

#[derive(Debug)]
struct DiskFile {
    file: File,
    is_stream: bool,
}

impl OpenFile for DiskFile {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)
    }

    fn truncate(&mut self, size: u64) -> io::Result<()> {
        self.file.set_len(size)?;
        self.file.seek(SeekFrom::Start(size)).map(drop)
    }

    fn is_stream(&self) -> bool {
        self.is_stream
    }
}

/// Fails if the file is read-only. Renaming over a file needs only the folder's permission, so the
/// system would not refuse.
fn refuse_read_only(path: &Path) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    Ok(())
}

/// Follows the symbolic links at `path`, even if the last target does not exist.
fn behind_links(path: &Path) -> PathBuf {
    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.into()), target).take(MAX_LINKS).last().unwrap_or_default()
}

/// Whether `path` is a pipe or a device, which must be written to and not replaced.
fn is_stream(path: &Path) -> bool {
    // These lead to an ordinary file when the shell has redirected them to one.
    let descriptors = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    descriptors.iter().any(|name| path.starts_with(name))
        || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

fn open_stream(path: &Path) -> io::Result<File> {
    // If it were opened again it would have its own position, and printed text would overwrite
    // ours.
    #[cfg(unix)]
    if path == Path::new("/dev/stdout") {
        use std::os::fd::AsFd;
        return Ok(io::stdout().as_fd().try_clone_to_owned()?.into());
    }
    File::options().append(true).open(path)
}
