//! The small JSON files in the user's folder: versioned, changed under a lock, and never lost.

use super::filesystem::{FileSystem, Lock, failure};
use super::{HallOfFame, Preferences, Progress, Store};
use crate::text::{self, Problem};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// A value that can be used whatever happened, and what to tell the user, if anything.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Noted<T> {
    pub value: T,
    pub problem: Option<Problem>,
}

/// The content of one file. A missing file reads as the default.
pub(super) trait Saved: Default + Serialize + DeserializeOwned {
    /// The file name less its `.json`.
    const NAME: &str;
    /// The version that is written. A file of a newer one is left alone.
    const VERSION: u32;

    /// Brings content that was read from a file of an older version up to date.
    fn migrate(&mut self) {}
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

impl Store {
    /// The paths of the settings, the scores and the progress.
    pub fn profile_files(&self) -> [PathBuf; 3] {
        [
            self.saved_path::<Preferences>(),
            self.saved_path::<HallOfFame>(),
            self.saved_path::<Progress>(),
        ]
    }

    /// Combines two versions of one of the [`Self::profile_files`] that were each made from `base`.
    /// Empty bytes stand for no file. Where both sides changed one thing, `ours` wins. It uses no
    /// file system, and gives `None` for any other path, or if a side is damaged or too new.
    pub fn merge_profile_file(
        &self,
        path: &Path,
        base: &[u8],
        ours: &[u8],
        theirs: &[u8],
    ) -> Option<Vec<u8>> {
        let sides = [base, ours, theirs];
        if path == self.saved_path::<Preferences>() {
            merge_bytes(sides, Preferences::merge)
        } else if path == self.saved_path::<HallOfFame>() {
            merge_bytes(sides, HallOfFame::merge)
        } else if path == self.saved_path::<Progress>() {
            merge_bytes(sides, Progress::merge)
        } else {
            None
        }
    }

    pub(super) fn read_saved<T: Saved>(&self) -> Noted<T> {
        // A save replaces the file whole, so only setting one aside needs the lock.
        let read = match read(&*self.fs, &self.saved_path::<T>()) {
            Ok(value) => Ok(Noted { value, problem: None }),
            Err(Unusable::LeftAlone(problem)) => Err(problem),
            Err(Unusable::Damaged(_)) => self.lock().and_then(|_lock| self.read_or_set_aside()),
        };
        read.unwrap_or_else(|problem| Noted { value: T::default(), problem: Some(problem) })
    }

    /// Like [`Self::read_saved`], for background work: it leaves a damaged file for a screen to report.
    pub(super) fn peek_saved<T: Saved>(&self) -> T {
        read(&*self.fs, &self.saved_path::<T>()).unwrap_or_default()
    }

    /// Reads, changes and saves, while no other game can. Gives what `change` gave, if it was saved.
    pub(super) fn change_saved<T: Saved, R>(
        &self,
        change: impl FnOnce(&mut T) -> R,
    ) -> Noted<Option<R>> {
        let changed = self.lock().and_then(|_lock| {
            let Noted { value: mut content, problem } = self.read_or_set_aside::<T>()?;
            let value = Some(change(&mut content));
            self.write(&self.saved_path::<T>(), &to_bytes(&content)?)?;
            Ok(Noted { value, problem })
        });
        changed.unwrap_or_else(|mut problem| {
            problem.message = format!("the {} could not be saved: {}", T::NAME, problem.message);
            Noted { value: None, problem: Some(problem) }
        })
    }

    fn saved_path<T: Saved>(&self) -> PathBuf {
        self.home.join(format!("{}.json", T::NAME))
    }

    pub(super) fn lock(&self) -> Result<Lock<'_>, Problem> {
        self.create_folder(&self.home)?;
        let lock = self.fs.lock(&self.home);
        lock.map_err(|error| failure("cannot write in this folder", &self.home, &error))
    }

    fn read_or_set_aside<T: Saved>(&self) -> Result<Noted<T>, Problem> {
        let path = self.saved_path::<T>();
        let cause = match read(&*self.fs, &path) {
            Ok(value) => return Ok(Noted { value, problem: None }),
            Err(Unusable::LeftAlone(problem)) => return Err(problem),
            Err(Unusable::Damaged(cause)) => cause,
        };
        let mut names =
            (1u64..).map(|number| path.with_extension(format!("damaged-{number}.json")));
        let aside = names.find(|name| !self.fs.is_taken(name)).unwrap_or_default();
        (self.fs.rename(&path, &aside))
            .map_err(|error| failure("cannot set this damaged file aside", &path, &error))?;
        let kept_as = aside.file_name().unwrap_or_default().display();
        let problem = Problem::warning(format!("this file is damaged, and is kept as {kept_as}"));
        Ok(Noted {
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
