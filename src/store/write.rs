//! Writing files. A path may be relative to the working folder, and errors show it as it was given.

use super::Store;
use super::files::{OpenFile, failure};
use crate::text::Problem;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const CANNOT_WRITE: &str = "cannot write this file";

impl Store {
    /// Replaces a file whole or not at all. A link is followed, and a device is written to.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        let written = self.files.replace(&self.cwd.join(path), bytes);
        written.map(drop).map_err(|error| failure(CANNOT_WRITE, path, &error))
    }

    /// Writes a file where nothing is, not even a link, and leaves nothing if that fails.
    pub(super) fn write_new(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        let written = self.files.create(&self.cwd.join(path), bytes);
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
            match self.files.create(&self.cwd.join(&path), bytes) {
                Ok(file) => return Ok((path, file)),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                Err(error) => return Err(failure(action, &path, &error)),
            }
            path.set_file_name(format!("{name}_{number}.{ending}"));
        }
    }

    /// Makes those above it too. It may exist already.
    pub fn create_folder(&self, path: &Path) -> Result<(), Problem> {
        let made = self.files.create_folder(&self.cwd.join(path));
        made.map_err(|error| failure("cannot make this folder", path, &error))
    }
}
