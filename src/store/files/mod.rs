//! Writing files. A path may be relative to the working folder, and errors show it as it was given.

pub mod bundled;
mod file;
mod pack;
mod watcher;

pub use file::{File, WithProblem};
pub use pack::{Location, Pack};
pub use watcher::Watcher;

use super::kind::Kind;
use super::names::is_hidden;
use crate::store::filesystem::{FileSystem, Lock, OpenFile, WriteState, failure};
use crate::text;
use crate::text::Problem;
use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use std::collections::BTreeSet;
use std::io;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file system, with the user's folder and the working folder in it.
#[derive(Clone, Debug)]
pub struct Files {
    pub(super) fs: Arc<dyn FileSystem>,
    pub(super) home: Arc<Path>,
    pub(super) cwd: Arc<Path>,
}

impl Files {
    pub(super) fn new(fs: impl FileSystem + 'static, home: &Path, cwd: &Path) -> Self {
        Self { fs: Arc::new(fs), home: cwd.join(home).into(), cwd: cwd.into() }
    }
}

const CANNOT_WRITE: &str = "cannot write this file";

impl Files {
    /// Replaces a file whole or not at all. A link is followed, and a device is written to.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        let written = self.fs.replace(&self.cwd.join(path), bytes);
        written.map(drop).map_err(|error| failure(CANNOT_WRITE, path, &error))
    }

    /// Like [`Self::write`], but first makes the file's folder if need be.
    pub fn write_with_folder(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        self.create_folder(path.parent().unwrap_or(path))?;
        self.write(path, bytes)
    }

    /// Writes a file where nothing is, not even a link, and leaves no file if that fails. It makes
    /// the file's folder if need be.
    pub(super) fn write_new(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        self.create_folder(path.parent().unwrap_or(path))?;
        let written = self.fs.create(&self.cwd.join(path), bytes);
        written.map(drop).map_err(|error| failure(CANNOT_WRITE, path, &error))
    }

    /// Writes a new file, making its folder if need be, and gives its path. Where `a.gif` is taken,
    /// that is `a_2.gif`, and so on.
    pub fn write_numbered(&self, wanted: &Path, bytes: &[u8]) -> Result<PathBuf, Problem> {
        self.open_numbered(wanted, bytes, CANNOT_WRITE).map(|(path, _)| path)
    }

    /// Like [`Self::write_numbered`], and keeps the file open. An error begins with `action`.
    pub(super) fn open_numbered(
        &self,
        wanted: &Path,
        bytes: &[u8],
        action: &str,
    ) -> Result<(PathBuf, Box<dyn OpenFile>), Problem> {
        self.create_folder(wanted.parent().unwrap_or(wanted))?;
        let [name, ending] =
            [wanted.file_stem(), wanted.extension()].map(|part| part.unwrap_or_default().display());
        let (mut path, mut number) = (wanted.to_path_buf(), 1u64);
        loop {
            match self.fs.create(&self.cwd.join(&path), bytes) {
                Ok(file) => return Ok((path, file)),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                Err(error) => return Err(failure(action, &path, &error)),
            }
            path.set_file_name(format!("{name}_{number}.{ending}"));
        }
    }

    /// Writes new files in order, and makes their folders. If one fails, all is taken back.
    pub(super) fn write_all_or_none<Bytes: AsRef<[u8]>>(
        &self,
        files: impl IntoIterator<Item = (PathBuf, Bytes)>,
    ) -> Result<(), Problem> {
        let (mut written, mut new_folders) = (Vec::new(), BTreeSet::new());
        let result = files.into_iter().try_for_each(|(path, bytes)| {
            let above = path.ancestors().skip(1).map(|folder| self.cwd.join(folder));
            new_folders.extend(above.take_while(|folder| !self.fs.is_taken(folder)));
            self.write_new(&path, bytes.as_ref()).map(|()| written.push(self.cwd.join(path)))
        });
        if result.is_err() {
            written.iter().for_each(|path| _ = self.fs.remove(path));
            new_folders.iter().rev().for_each(|folder| _ = self.fs.remove_folder(folder));
        }
        result
    }

    /// Makes those above it too. It may exist already.
    pub fn create_folder(&self, path: &Path) -> Result<(), Problem> {
        let made = self.fs.create_folder(&self.cwd.join(path));
        made.map_err(|error| failure("cannot make this folder", path, &error))
    }

    /// Whether `path` leads to a file, and not to a folder or to nothing.
    pub fn has_file(&self, path: &Path) -> bool {
        self.fs.metadata(&self.cwd.join(path)).is_ok_and(|found| !found.is_folder)
    }

    pub fn write_state(&self) -> WriteState {
        self.fs.write_state()
    }

    /// The user's folder, which may not exist yet.
    pub fn home(&self) -> &Path {
        &self.home
    }

    /// Where GIFs and pages go.
    pub fn exports_folder(&self) -> PathBuf {
        self.home.join("exports")
    }

    /// Where the user's files of this kind go.
    pub fn user_folder(&self, kind: Kind) -> PathBuf {
        self.home.join(kind.folder())
    }

    /// What a folder holds, sorted, and whether each is a folder. Hidden files are left out.
    pub(super) fn entries(&self, folder: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
        let mut entries = self.fs.list(&self.cwd.join(folder))?;
        entries.retain(|(name, _)| !is_hidden(name));
        entries.sort();
        Ok(entries.into_iter().map(|(name, is_folder)| (folder.join(name), is_folder)).collect())
    }

    /// A folder's own name, even where its path is `.` or `..`.
    pub(super) fn folder_name(&self, folder: &Path) -> Option<String> {
        let name = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
        name(folder).or_else(|| name(&self.fs.real_path(&self.cwd.join(folder)).ok()?))
    }

    /// `path` with the links resolved in as much of it as exists.
    pub(super) fn resolved(&self, path: &Path) -> PathBuf {
        let through = |above: &Path| {
            let real = self.fs.real_path(above).ok()?;
            Some(real.components().chain(path.strip_prefix(above).ok()?.components()).collect())
        };
        path.ancestors().find_map(through).unwrap_or_else(|| path.into())
    }

    /// The file at `place`, or every file at any depth in that folder, hidden ones too. A link
    /// counts as a file, and is not followed.
    pub(super) fn files_at(&self, place: &Path) -> Result<Vec<PathBuf>, Problem> {
        let unreadable = |error| failure("cannot read this", place, &error);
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

    /// With its byte-order mark and its own line ends; `None` if nothing is there. Bytes that are
    /// not text are an error, since saving would lose them.
    pub fn read_verbatim(&self, level: &Path) -> Result<Option<String>, Problem> {
        if !self.fs.is_taken(level) {
            return Ok(None);
        }
        let bytes = self.file(level).bytes(Kind::Level)?;
        text::decode(&bytes, &level.display().to_string()).1.map_or(Ok(()), Err)?;
        Ok(Some(encoding_of(&bytes).decode_without_bom_handling(&bytes).0.into()))
    }

    /// Replaces a file whole, in the encoding that it has.
    pub fn write_verbatim(&self, level: &Path, text: &str) -> Result<(), Problem> {
        self.write_with_folder(level, &self.encoded_like(level, text))
    }

    /// `text` in the encoding of the file `level`.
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

    pub(super) fn lock(&self) -> Result<Lock<'_>, Problem> {
        self.create_folder(&self.home)?;
        let lock = self.fs.lock(&self.home);
        lock.map_err(|error| failure("cannot write in this folder", &self.home, &error))
    }
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding)
}
