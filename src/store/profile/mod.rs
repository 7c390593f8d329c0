//! The small JSON files in the user's folder: versioned, changed under a lock, and never lost.

mod leaderboard_key;
mod merge;
mod migrations;
mod preferences;
mod progress;
mod scores;

#[cfg(test)]
pub use leaderboard_key::content_id;
pub use leaderboard_key::{LeaderboardKey, level_digest, mod_digest};
pub use preferences::{Pace, Preferences};
pub use progress::{Progress, is_built_in_mod};
#[cfg(any(test, fuzzing, target_family = "wasm"))]
pub use scores::replay_name;
pub use scores::{
    AddedMod, GameVersion, HallOfFame, HighScore, Leaderboard, PlayedFrom, Recheck, ScoreTable,
    TableUpdate, rename_replays,
};

use super::files::{Files, WithProblem};
use super::finder::Finder;
use super::loader::Loader;
use crate::store::filesystem::{FileSystem, failure};
use crate::text;
use crate::text::Problem;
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

impl Profile {
    pub(super) fn new(files: &Files, finder: &Finder, loader: &Loader) -> Self {
        Self { files: files.clone(), finder: finder.clone(), loader: loader.clone() }
    }
}

/// The content of one file. A missing file reads as the default.
pub(super) trait Saved: Default + Serialize + DeserializeOwned {
    /// The file name less its `.json`.
    const NAME: &str;
    /// The version that is written. A file of a newer one is left alone.
    const VERSION: u32;

    /// Brings content that was read from a file of an older version up to date.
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

enum Unusable {
    Damaged(String),
    /// It is newer than this program, or unreadable for now.
    LeftAlone(Problem),
}

impl Profile {
    /// The paths of the settings, the scores and the progress.
    pub fn paths(&self) -> [PathBuf; 3] {
        [
            Preferences::path(&self.files.home),
            HallOfFame::path(&self.files.home),
            Progress::path(&self.files.home),
        ]
    }

    fn read_saved<T: Saved>(&self) -> WithProblem<T> {
        // A save replaces the file whole, so only setting one aside needs the lock.
        let read = match read(&*self.files.fs, &T::path(&self.files.home)) {
            Ok(value) => Ok(WithProblem { value, problem: None }),
            Err(Unusable::LeftAlone(problem)) => Err(problem),
            Err(Unusable::Damaged(_)) => {
                self.files.lock().and_then(|_lock| self.read_or_set_aside())
            }
        };
        read.unwrap_or_else(|problem| WithProblem { value: T::default(), problem: Some(problem) })
    }

    /// Like [`Self::read_saved`], for background work: it leaves a damaged file for a screen to report.
    fn peek_saved<T: Saved>(&self) -> T {
        read(&*self.files.fs, &T::path(&self.files.home)).unwrap_or_default()
    }

    /// Reads, changes and saves, while no other game can. Gives what `change` gave, if it was saved.
    pub(super) fn change_saved<T: Saved, R>(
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

    fn read_or_set_aside<T: Saved>(&self) -> Result<WithProblem<T>, Problem> {
        let path = T::path(&self.files.home);
        let cause = match read(&*self.files.fs, &path) {
            Ok(value) => return Ok(WithProblem { value, problem: None }),
            Err(Unusable::LeftAlone(problem)) => return Err(problem),
            Err(Unusable::Damaged(cause)) => cause,
        };
        let mut names =
            (1u64..).map(|number| path.with_extension(format!("damaged-{number}.json")));
        let aside = names.find(|name| !self.files.fs.is_taken(name)).unwrap_or_default();
        (self.files.fs.rename(&path, &aside))
            .map_err(|error| failure("cannot set this damaged file aside", &path, &error))?;
        let kept_as = aside.file_name().unwrap_or_default().display();
        let problem = Problem::warning(format!("this file is damaged, and is kept as {kept_as}"));
        Ok(WithProblem {
            value: T::default(),
            problem: Some(problem.in_file(path.display()).note(cause)),
        })
    }
}

fn read<T: Saved>(fs: &dyn FileSystem, path: &Path) -> Result<T, Unusable> {
    let bytes = match fs.read(path, u64::MAX) {
        Ok(bytes) => bytes,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(T::default());
        }
        Err(error) => {
            return Err(Unusable::LeftAlone(failure("cannot read this file", path, &error)));
        }
    };
    parse(&bytes, path)
}

fn parse<T: Saved>(bytes: &[u8], path: &Path) -> Result<T, Unusable> {
    let json = match text::decode(bytes, "") {
        (json, None) => json,
        // Saving it again would lose what was replaced.
        (_, Some(warning)) => {
            let line = warning.line.unwrap_or(1);
            return Err(Unusable::Damaged(format!("line {line} is not UTF-8 text")));
        }
    };
    let damaged = |error: serde_json::Error| Unusable::Damaged(error.to_string());
    let Version { version } = serde_json::from_str(&json).map_err(damaged)?;
    if version > T::VERSION.into() {
        let message = format!(
            "this file is of version {version}, and this Moonsnake knows only up to version {}, so it is left alone",
            T::VERSION
        );
        return Err(Unusable::LeftAlone(Problem::warning(message).in_file(path.display())));
    }
    let mut content: T = serde_json::from_str(&json).map_err(damaged)?;
    if version < T::VERSION.into() {
        content.migrate();
    }
    Ok(content)
}

/// Empty bytes stand for no file. Gives `None` for a file that is damaged or too new.
pub(super) fn from_bytes<T: Saved>(bytes: &[u8]) -> Option<T> {
    if bytes.is_empty() { Some(T::default()) } else { parse(bytes, Path::new("")).ok() }
}

pub(super) fn to_bytes<T: Saved>(content: &T) -> Result<Vec<u8>, Problem> {
    let json = serde_json::to_string_pretty(&Versioned { version: T::VERSION, content })
        .map_err(|error| Problem::error(error.to_string()))?;
    Ok((json + "\n").into_bytes())
}

fn merge_bytes<T: Saved>(sides: [&[u8]; 3], merge: fn(&T, &T, &T) -> T) -> Option<Vec<u8>> {
    let [base, ours, theirs] = sides.map(from_bytes);
    to_bytes(&merge(&base?, &ours?, &theirs?)).ok()
}

impl Profile {
    /// Merges `theirs` into one of the profile files, where the user's own settings win. Returns
    /// `false`, and changes nothing, if either side is damaged or from a newer version.
    pub(super) fn merge_from_backup(&self, path: &Path, theirs: &[u8]) -> Result<bool, Problem> {
        let _lock = self.files.lock()?;
        let ours = match self.files.fs.read(path, u64::MAX) {
            Ok(ours) => ours,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return self.files.write_new(path, theirs).map(|()| true);
            }
            Err(error) => return Err(failure("cannot read this file", path, &error)),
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

/// Combines two versions of one of the profile files in `home` that were each made from `base`.
/// Empty bytes stand for no file. Where both sides changed one thing, `ours` wins. It uses no
/// file system, and gives `None` for any other path, or if a side is damaged or too new.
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
