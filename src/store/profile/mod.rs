//! The player's profile: `settings.json`, `scores.json` and `progress.json` in the user's folder.
//!
//! Each file has a format version, and is changed under a lock, so that two windows do not undo
//! each other's changes. A damaged file is renamed and never overwritten. `migrations.rs` converts
//! older formats.

mod leaderboard_key;
mod merge;
mod migrations;
mod preferences;
mod progress;
mod scores;

#[cfg(test)]
pub use leaderboard_key::content_id;
pub use leaderboard_key::{LeaderboardKey, level_digest, mod_digest};
pub use preferences::Preferences;
pub use progress::{Progress, is_built_in_mod};
#[cfg(any(test, fuzzing, target_family = "wasm"))]
pub use scores::replay_name;
pub use scores::{
    AddedMod, GameVersion, HallOfFame, HighScore, KeptWin, Leaderboard, PlayedFrom, Recheck,
    ScoreTable, TableUpdate, received_id, rename_replays,
};

use super::files::{Files, WithProblem};
use super::filesystem::{FileSystem, io_error};
use super::finder::Finder;
use super::loader::Loader;
use crate::text::{self, Problem};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// The player's settings, scores and progress.
#[derive(Clone, Debug)]
pub struct Profile {
    files: Files,
    finder: Finder,
    loader: Loader,
}

/// The content of one profile file. A missing file reads as the default value.
pub(super) trait ProfileFile: Default + Serialize + DeserializeOwned {
    /// The file name without `.json`.
    const NAME: &str;
    /// The format version that is written. A file with a newer version is neither read nor changed.
    const VERSION: u32;

    /// Migrates content that was read from a file of an older format.
    fn migrate(&mut self) {}

    fn path(home: &Path) -> PathBuf {
        home.join(format!("{}.json", Self::NAME))
    }
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u32,
    #[serde(flatten)]
    content: &'a T,
}

#[derive(Deserialize)]
struct Version {
    #[serde(default)]
    version: u64,
}

enum ReadError {
    Damaged(String),
    /// The file is newer than this program, or cannot be read at the moment.
    Unavailable(Problem),
}

impl Profile {
    pub(super) fn new(files: &Files, finder: &Finder, loader: &Loader) -> Self {
        Self { files: files.clone(), finder: finder.clone(), loader: loader.clone() }
    }

    /// Returns the paths of the settings, the scores and the progress.
    pub fn paths(&self) -> [PathBuf; 3] {
        [
            Preferences::path(&self.files.home),
            HallOfFame::path(&self.files.home),
            Progress::path(&self.files.home),
        ]
    }

    fn read_file<T: ProfileFile>(&self) -> WithProblem<T> {
        // A save replaces the file atomically, so reading needs no lock. Renaming a damaged file
        // does.
        let read = match read(&*self.files.fs, &T::path(&self.files.home)) {
            Ok(value) => Ok(WithProblem { value, problem: None }),
            Err(ReadError::Unavailable(problem)) => Err(problem),
            Err(ReadError::Damaged(_)) => {
                self.files.lock().and_then(|_lock| self.read_or_set_aside())
            }
        };
        read.unwrap_or_else(|problem| WithProblem { value: T::default(), problem: Some(problem) })
    }

    /// Like [`Self::read_file`], for background work. It leaves a damaged file in place, for a
    /// screen to report.
    fn peek_file<T: ProfileFile>(&self) -> T {
        read(&*self.files.fs, &T::path(&self.files.home)).unwrap_or_default()
    }

    /// Reads, changes and saves a file under the lock. Returns the result of `change`, or `None` if
    /// the file was not saved.
    pub(super) fn change_file<T: ProfileFile, R>(
        &self,
        change: impl FnOnce(&mut T) -> R,
    ) -> WithProblem<Option<R>> {
        let changed = self.files.lock().and_then(|_lock| {
            let WithProblem { value: mut content, problem } = self.read_or_set_aside::<T>()?;
            let value = Some(change(&mut content));
            self.files.write(&T::path(&self.files.home), &to_bytes(&content)?)?;
            Ok(WithProblem { value, problem })
        });
        changed.unwrap_or_else(|mut problem| {
            problem.message = format!("the {} could not be saved: {}", T::NAME, problem.message);
            WithProblem { value: None, problem: Some(problem) }
        })
    }

    /// Reads a file. If it is damaged, renames it and returns the default value with a warning. The
    /// caller must hold the lock.
    fn read_or_set_aside<T: ProfileFile>(&self) -> Result<WithProblem<T>, Problem> {
        let path = T::path(&self.files.home);
        let cause = match read(&*self.files.fs, &path) {
            Ok(value) => return Ok(WithProblem { value, problem: None }),
            Err(ReadError::Unavailable(problem)) => return Err(problem),
            Err(ReadError::Damaged(cause)) => cause,
        };
        let mut names =
            (1u64..).map(|number| path.with_extension(format!("damaged-{number}.json")));
        let aside = names.find(|name| !self.files.fs.is_taken(name)).unwrap_or_default();
        let renamed = self.files.fs.rename(&path, &aside);
        renamed.map_err(|error| io_error("cannot set this damaged file aside", &path, &error))?;
        let kept_as = aside.file_name().unwrap_or_default().display();
        let problem = Problem::warning(format!("this file is damaged, and is kept as {kept_as}"));
        Ok(WithProblem {
            value: T::default(),
            problem: Some(problem.in_file(path.display()).note(cause)),
        })
    }
}

fn read<T: ProfileFile>(fs: &dyn FileSystem, path: &Path) -> Result<T, ReadError> {
    let bytes = match fs.read(path, u64::MAX) {
        Ok(bytes) => bytes,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(T::default());
        }
        Err(error) => {
            return Err(ReadError::Unavailable(io_error("cannot read this file", path, &error)));
        }
    };
    parse(&bytes, path)
}

fn parse<T: ProfileFile>(bytes: &[u8], path: &Path) -> Result<T, ReadError> {
    let json = match text::decode(bytes, "") {
        (json, None) => json,
        // Saving it again would lose the bytes that could not be decoded.
        (_, Some(warning)) => {
            let line = warning.line.unwrap_or(1);
            return Err(ReadError::Damaged(format!("line {line} is not UTF-8 text")));
        }
    };
    let damaged = |error: serde_json::Error| ReadError::Damaged(error.to_string());
    let Version { version } = serde_json::from_str(&json).map_err(damaged)?;
    if version > T::VERSION.into() {
        let message = format!(
            "this file is of version {version}, and this Moonsnake knows only up to version {}, so it is left alone",
            T::VERSION
        );
        return Err(ReadError::Unavailable(Problem::warning(message).in_file(path.display())));
    }
    let mut content: T = serde_json::from_str(&json).map_err(damaged)?;
    if version < T::VERSION.into() {
        content.migrate();
    }
    Ok(content)
}

/// Parses a profile file, where empty bytes stand for a missing one. Returns `None` if it is
/// damaged or too new.
pub(super) fn from_bytes<T: ProfileFile>(bytes: &[u8]) -> Option<T> {
    if bytes.is_empty() { Some(T::default()) } else { parse(bytes, Path::new("")).ok() }
}

pub(super) fn to_bytes<T: ProfileFile>(content: &T) -> Result<Vec<u8>, Problem> {
    let json = serde_json::to_string_pretty(&Versioned { version: T::VERSION, content })
        .map_err(|error| Problem::error(error.to_string()))?;
    Ok((json + "\n").into_bytes())
}

fn merge_bytes<T: ProfileFile>(sides: [&[u8]; 3], merge: fn(&T, &T, &T) -> T) -> Option<Vec<u8>> {
    let [base, ours, theirs] = sides.map(from_bytes);
    to_bytes(&merge(&base?, &ours?, &theirs?)).ok()
}

impl Profile {
    /// Merges a backup's version of a profile file into the user's own, whose settings win. Returns
    /// `false`, and changes nothing, if either is damaged or too new.
    pub(super) fn merge_from_backup(&self, path: &Path, theirs: &[u8]) -> Result<bool, Problem> {
        let _lock = self.files.lock()?;
        let ours = match self.files.fs.read(path, u64::MAX) {
            Ok(ours) => ours,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return self.files.write_new(path, theirs).map(|()| true);
            }
            Err(error) => return Err(io_error("cannot read this file", path, &error)),
        };
        if ours == theirs {
            return Ok(true);
        }
        let Some(merged) = merge_file(&self.files.home, path, &[], &ours, theirs) else {
            return Ok(false);
        };
        if merged != ours {
            self.files.write(path, &merged)?;
        }
        Ok(true)
    }
}

/// Merges two versions of a profile file in `home` that were both made from `base`. Where both
/// changed the same thing, `ours` wins. Empty bytes stand for a missing file.
///
/// It does no I/O. It returns `None` if `path` is not a profile file, or if a version is damaged or
/// too new.
pub fn merge_file(
    home: &Path,
    path: &Path,
    base: &[u8],
    ours: &[u8],
    theirs: &[u8],
) -> Option<Vec<u8>> {
    let sides = [base, ours, theirs];
    if path == Preferences::path(home) {
        merge_bytes(sides, Preferences::merge)
    } else if path == HallOfFame::path(home) {
        merge_bytes(sides, HallOfFame::merge)
    } else if path == Progress::path(home) {
        merge_bytes(sides, Progress::merge)
    } else {
        None
    }
}
