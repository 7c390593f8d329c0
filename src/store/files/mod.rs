//! Reads, writes and watches files by path, and has the types for a file and a pack that were
//! found.
//!
//! A path may be relative to the working folder. An error shows the path as it was given.

pub mod bundled;
mod file;
mod pack;
mod watcher;

pub use file::{File, WithProblem};
pub use pack::{Location, Pack};
pub use watcher::Watcher;

use super::filesystem::{FileSystem, Lock, OpenFile, WriteState, io_error};
use super::kind::Kind;
use super::names::is_hidden;
use crate::text::{self, Problem};
use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file system, with the user's folder and the working folder in it.
#[derive(Clone, Debug)]
pub struct Files {
    pub(super) fs: Arc<dyn FileSystem>,
    pub(super) home: Arc<Path>,
    pub(super) cwd: Arc<Path>,
}

const CANNOT_WRITE: &str = "cannot write this file";

impl Files {
    pub(super) fn new(fs: impl FileSystem + 'static, home: &Path, cwd: &Path) -> Self {
        Self { fs: Arc::new(fs), home: cwd.join(home).into(), cwd: cwd.into() }
    }

    /// Replaces a file atomically. A symbolic link is followed, and a pipe or a device is written
    /// to.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        let written = self.fs.replace(&self.cwd.join(path), bytes);
        written.map(drop).map_err(|error| io_error(CANNOT_WRITE, path, &error))
    }

    /// Like [`Self::write`], but first creates the file's folder if it is missing.
    pub fn write_with_folder(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        self.create_folder(path.parent().unwrap_or(path))?;
        self.write(path, bytes)
    }

    /// Creates a file, and its folder if that is missing. It fails if anything has this path, even
    /// a broken link, and a failure leaves no file behind.
    pub(super) fn write_new(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        self.create_folder(path.parent().unwrap_or(path))?;
        let written = self.fs.create(&self.cwd.join(path), bytes);
        written.map(drop).map_err(|error| io_error(CANNOT_WRITE, path, &error))
    }

    /// Creates a file and its folder, and returns the file's path. If `a.gif` exists, it tries
    /// `a_2.gif`, and so on.
    pub fn write_numbered(&self, wanted: &Path, bytes: &[u8]) -> Result<PathBuf, Problem> {
        self.open_numbered(wanted, bytes, CANNOT_WRITE).map(|(path, _)| path)
    }

    /// Like [`Self::write_numbered`], but keeps the file open. An error message begins with
    /// `action`.
    pub(super) fn open_numbered(
        &self,
        wanted: &Path,
        bytes: &[u8],
        action: &str,
    ) -> Result<(PathBuf, Box<dyn OpenFile>), Problem> {
        self.create_folder(wanted.parent().unwrap_or(wanted))?;
        let [name, extension] =
            [wanted.file_stem(), wanted.extension()].map(|part| part.unwrap_or_default().display());
        let mut path = wanted.to_path_buf();
        let mut number = 1u64;
        loop {
            match self.fs.create(&self.cwd.join(&path), bytes) {
                Ok(file) => return Ok((path, file)),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                Err(error) => return Err(io_error(action, &path, &error)),
            }
            path.set_file_name(format!("{name}_{number}.{extension}"));
        }
    }

    /// Creates the files in order, with their folders. If one fails, all that it created is
    /// removed.
    pub(super) fn write_all_or_none<Bytes: AsRef<[u8]>>(
        &self,
        files: impl IntoIterator<Item = (PathBuf, Bytes)>,
    ) -> Result<(), Problem> {
        let mut written = Vec::new();
        let mut new_folders = BTreeSet::new();
        for (path, bytes) in files {
            let parents = path.ancestors().skip(1).map(|folder| self.cwd.join(folder));
            new_folders.extend(parents.take_while(|folder| !self.fs.is_taken(folder)));
            if let Err(problem) = self.write_new(&path, bytes.as_ref()) {
                self.roll_back(&written, &new_folders);
                return Err(problem);
            }
            written.push(self.cwd.join(path));
        }
        Ok(())
    }

    fn roll_back(&self, files: &[PathBuf], folders: &BTreeSet<PathBuf>) {
        for file in files {
            _ = self.fs.remove(file);
        }
        // A subfolder sorts after its parent, and must be removed first.
        for folder in folders.iter().rev() {
            _ = self.fs.remove_folder(folder);
        }
    }

    /// Creates a folder and its parents, unless they exist.
    pub fn create_folder(&self, path: &Path) -> Result<(), Problem> {
        let made = self.fs.create_folder(&self.cwd.join(path));
        made.map_err(|error| io_error("cannot make this folder", path, &error))
    }

    /// Whether `path` leads to a file, and not to a folder or to nothing.
    pub fn has_file(&self, path: &Path) -> bool {
        self.fs.metadata(&self.cwd.join(path)).is_ok_and(|found| !found.is_folder)
    }

    /// Returns whether all that has been written would survive a restart.
    pub fn write_state(&self) -> WriteState {
        self.fs.write_state()
    }

    /// Returns the user's folder, which may not exist yet.
    pub fn home(&self) -> &Path {
        &self.home
    }

    /// Returns the folder that exported GIFs, pages and backups are written to.
    pub fn exports_folder(&self) -> PathBuf {
        self.home.join("exports")
    }

    /// Returns the folder for the user's files of this kind.
    pub fn user_folder(&self, kind: Kind) -> PathBuf {
        self.home.join(kind.folder())
    }

    /// Returns the paths in a folder, sorted, each with whether it is a folder. Hidden files are
    /// left out.
    pub(super) fn entries(&self, folder: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
        let mut entries = self.fs.list(&self.cwd.join(folder))?;
        entries.retain(|(name, _)| !is_hidden(name));
        entries.sort();
        Ok(entries.into_iter().map(|(name, is_folder)| (folder.join(name), is_folder)).collect())
    }

    /// Returns a folder's name, even if its path is `.` or `..`.
    pub(super) fn folder_name(&self, folder: &Path) -> Option<String> {
        let name = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
        name(folder).or_else(|| name(&self.fs.real_path(&self.cwd.join(folder)).ok()?))
    }

    /// Resolves the symbolic links in as much of `path` as exists.
    pub(super) fn resolved(&self, path: &Path) -> PathBuf {
        let through = |above: &Path| {
            let real = self.fs.real_path(above).ok()?;
            Some(real.components().chain(path.strip_prefix(above).ok()?.components()).collect())
        };
        path.ancestors().find_map(through).unwrap_or_else(|| path.into())
    }

    /// Returns `place` if it is a file, or else every file at any depth inside it, hidden ones
    /// included. A symbolic link counts as a file, and is not followed.
    pub(super) fn files_at(&self, place: &Path) -> Result<Vec<PathBuf>, Problem> {
        let unreadable = |error| io_error("cannot read this", place, &error);
        if self.fs.is_link(place) || !self.fs.metadata(place).map_err(unreadable)?.is_folder {
            return Ok(vec![place.into()]);
        }
        let mut names = self.fs.list(place).map_err(unreadable)?;
        names.sort();
        let mut files = Vec::new();
        for (name, _) in names {
            files.extend(self.files_at(&place.join(name))?);
        }
        Ok(files)
    }

    /// Reads a level's text with its byte-order mark and line endings intact. Returns `None` if
    /// there is no file. Bytes that cannot be decoded are an error, since saving the text would
    /// lose them.
    pub fn read_verbatim(&self, level: &Path) -> Result<Option<String>, Problem> {
        if !self.fs.is_taken(level) {
            return Ok(None);
        }
        let bytes = self.file(level).bytes(Kind::Level)?;
        if let (_, Some(problem)) = text::decode(&bytes, &level.display().to_string()) {
            return Err(problem);
        }
        Ok(Some(encoding_of(&bytes).decode_without_bom_handling(&bytes).0.into()))
    }

    /// Replaces a level's file atomically, in the encoding that the file already has.
    pub fn write_verbatim(&self, level: &Path, text: &str) -> Result<(), Problem> {
        self.write_with_folder(level, &self.encoded_like(level, text))
    }

    /// Encodes `text` as the file `level` is encoded. Text with no byte-order mark is always UTF-8.
    pub(super) fn encoded_like(&self, level: &Path, text: &str) -> Vec<u8> {
        if !text.starts_with('\u{feff}') {
            return text.into();
        }
        let encoding = encoding_of(&self.fs.read(level, 3).unwrap_or_default());
        if encoding == UTF_8 {
            return text.into();
        }
        let unit = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        text.encode_utf16().flat_map(unit).collect()
    }

    /// Locks the user's folder against other threads and processes, until the result is dropped.
    pub(super) fn lock(&self) -> Result<Lock<'_>, Problem> {
        self.create_folder(&self.home)?;
        let lock = self.fs.lock(&self.home);
        lock.map_err(|error| io_error("cannot write in this folder", &self.home, &error))
    }
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding)
}
