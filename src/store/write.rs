//! Writing files. A path may be relative to the working folder, and errors show it as it was given.

use super::Store;
use super::filesystem::{OpenFile, failure};
use crate::text::Problem;
use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const CANNOT_WRITE: &str = "cannot write this file";

impl Store {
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
}
