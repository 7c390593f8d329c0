//! Reading that cannot hang or swallow memory, and writing that cannot lose a file.

use super::Kind;
use crate::text::Problem;
use atomic_write_file::AtomicWriteFile;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

/// More links than this on the way to a file are a loop.
pub(super) const MOST_LINKS: usize = 40;

/// The bytes of an ordinary file that is within the size limit of `kind`.
pub fn read_limited(path: &Path, kind: Kind) -> Result<Vec<u8>, Problem> {
    let (name, limit) = (kind.name(), kind.max_bytes());
    let unreadable = |error| failure(&format!("cannot read this {name}"), path, &error);
    if fs::metadata(path).map_err(unreadable)?.len() <= limit {
        // One byte more shows a file that has grown since it was measured.
        let bytes = read_start(path, limit + 1).map_err(unreadable)?;
        if bytes.len() as u64 <= limit {
            return Ok(bytes);
        }
    }
    let message = format!("this file is too large: the limit for a {name} is {} MiB", limit >> 20);
    Err(Problem::error(message).in_file(path.display()))
}

/// At most `limit` bytes of an ordinary file. A pipe is never opened, since that would block.
pub(super) fn read_start(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        let what = if metadata.is_dir() { "a folder" } else { "a pipe or a device" };
        return Err(io::Error::other(format!("it is {what}, not a file")));
    }
    let mut bytes = Vec::with_capacity(metadata.len().min(limit) as usize);
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Replaces `path` whole or not at all. A link is followed, and a device is written to.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    overwrite(path, bytes).map(drop).map_err(|error| unwritable(path, &error))
}

/// Like [`write_atomic`], and gives the file, open at its end.
pub(super) fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<File> {
    if is_stream(path) {
        let mut stream = open_stream(path)?;
        stream.write_all(bytes)?;
        return Ok(stream);
    }
    if path.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    let mut draft = AtomicWriteFile::open(behind_links(path))?;
    draft.write_all(bytes)?;
    let file = draft.as_file().try_clone()?;
    draft.commit()?;
    Ok(file)
}

/// Where `path` leads, even if nothing is there yet.
fn behind_links(path: &Path) -> PathBuf {
    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.into()), target).take(MOST_LINKS).last().unwrap_or_default()
}

/// Writes a file where nothing is, not even a link, and leaves nothing if that fails.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    create(path, bytes).map(drop).map_err(|error| unwritable(path, &error))
}

/// Like [`write_new`], and gives the file, open at its end.
pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<File> {
    let mut file = File::create_new(path)?;
    file.write_all(bytes).inspect_err(|_| drop(fs::remove_file(path)))?;
    Ok(file)
}

pub fn create_folder(path: &Path) -> Result<(), Problem> {
    fs::create_dir_all(path).map_err(|error| failure("cannot make this folder", path, &error))
}

/// Whether `path` is something to write through, which a new file must not replace.
pub(super) fn is_stream(path: &Path) -> bool {
    // These lead to an ordinary file when the shell has redirected them to one.
    let descriptors = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    descriptors.iter().any(|name| path.starts_with(name))
        || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

fn open_stream(path: &Path) -> io::Result<File> {
    // Opened afresh, it would have a position of its own, and printed text would overwrite ours.
    #[cfg(unix)]
    if path == Path::new("/dev/stdout") {
        use std::os::fd::AsFd;
        return Ok(io::stdout().as_fd().try_clone_to_owned()?.into());
    }
    File::options().append(true).open(path)
}

pub(super) fn unwritable(path: &Path, error: &io::Error) -> Problem {
    failure("cannot write this file", path, error)
}

pub(super) fn failure(action: &str, path: &Path, error: &io::Error) -> Problem {
    let cause = match error.kind() {
        ErrorKind::AlreadyExists => "something by that name already exists".into(),
        _ => error.to_string(),
    };
    let cause = cause.split(" (os error").next().unwrap_or_default().to_lowercase();
    Problem::error(format!("{action}: {cause}")).in_file(path.display())
}
