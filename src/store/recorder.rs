//! Writes a replay while its game is played.

use super::digest::Digest;
use super::prune::RECORDINGS_KEPT;
use super::{Date, Kind, Store, disk, safe_name};
use crate::replay::{self, Checkpoint, Entry, Replay};
use crate::text::Problem;
use std::fs::File;
use std::io::{ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// Kept free below the size limit, so that a game that is stopped there can still say so.
const ROOM_FOR_THE_END: u64 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RecordError {
    /// The replay would pass its size limit, so the game must stop. An `end` entry still fits.
    TooLarge,
    /// The game can go on, and the file is whole as far as it goes.
    Disk(Problem),
}

impl From<RecordError> for Problem {
    fn from(error: RecordError) -> Self {
        match error {
            RecordError::Disk(problem) => problem,
            RecordError::TooLarge => Self::error(format!(
                "the recording would pass the limit of {} MiB for a replay",
                replay::MAX_BYTES >> 20
            )),
        }
    }
}

/// Dropping an automatic one finishes it, and prunes the oldest of its kind.
#[derive(Debug)]
pub struct Recorder {
    path: PathBuf,
    file: File,
    written: u64,
    digest: Digest,
    /// Set for an automatic recording.
    store: Option<Store>,
    /// Entries that the disk refused, to be tried again: a gap would make another game of it.
    unwritten: String,
    /// Why the file no longer holds the game in play, after a rewrite that failed.
    outdated: Option<RecordError>,
    limit: u64,
}

impl Recorder {
    /// Records to a file that the user named, replacing it.
    pub fn named(path: &Path, replay: &Replay) -> Result<Self, RecordError> {
        let text = text_within(replay, replay::MAX_BYTES)?;
        let file = disk::overwrite(path, text.as_bytes()).map_err(|error| refused(path, &error))?;
        Ok(Self::new(path.into(), file, &text, None))
    }

    /// Records to a new file in the user's folder, named by its level and the local time.
    pub fn automatic(store: &Store, replay: &Replay) -> Result<Self, RecordError> {
        let text = text_within(replay, replay::MAX_BYTES)?;
        let folder = store.user_folder(Kind::Replay);
        disk::create_folder(&folder).map_err(RecordError::Disk)?;
        let time = Date::now().in_file_name();
        let name = format!("{}_{time}", safe_name(&replay.header.level_id));
        let mut path = folder.join(format!("{name}.replay"));
        for number in 2u64.. {
            match disk::create(&path, text.as_bytes()) {
                Ok(file) => return Ok(Self::new(path, file, &text, Some(store.clone()))),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    path.set_file_name(format!("{name}_{number}.replay"));
                }
                Err(error) => return Err(refused(&path, &error)),
            }
        }
        unreachable!("a folder cannot hold every name")
    }

    fn new(path: PathBuf, file: File, text: &str, store: Option<Store>) -> Self {
        let (written, limit) = (text.len() as u64, replay::MAX_BYTES);
        let digest = Digest::of(text.as_bytes());
        Self { path, file, written, digest, store, unwritten: String::new(), outdated: None, limit }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds entries, and hands them to the operating system before it returns. After
    /// [`RecordError::Disk`] the next call tries them again; after `TooLarge` they are dropped.
    pub fn append(&mut self, entries: &[Entry]) -> Result<(), RecordError> {
        if let Some(error) = &self.outdated {
            return Err(error.clone());
        }
        let before = self.unwritten.len();
        for entry in entries {
            self.unwritten += &format!("{entry}\n");
        }
        let is_end =
            matches!(entries.last(), Some(Entry::Checkpoint(Checkpoint { outcome: Some(_), .. })));
        let reserved = if is_end { 0 } else { ROOM_FOR_THE_END };
        if self.written + self.unwritten.len() as u64 + reserved > self.limit {
            self.unwritten.truncate(before);
            return Err(RecordError::TooLarge);
        }
        if let Err(error) = self.file.write_all(self.unwritten.as_bytes()) {
            // Half a line may have got through. A stream cannot take it back, or be mended later.
            let error = refused(&self.path, &error);
            if disk::is_stream(&self.path) || self.cut_back().is_err() {
                self.outdated = Some(error.clone());
            }
            return Err(error);
        }
        self.written += self.unwritten.len() as u64;
        self.digest.add(self.unwritten.as_bytes());
        self.unwritten.clear();
        Ok(())
    }

    /// Replaces the recording whole. If that fails the earlier one stays, and nothing is added to
    /// it until a rewrite succeeds.
    pub fn rewrite(&mut self, replay: &Replay) -> Result<(), RecordError> {
        let result = self.replace(replay);
        self.outdated = result.clone().err();
        result
    }

    fn replace(&mut self, replay: &Replay) -> Result<(), RecordError> {
        let text = text_within(replay, self.limit)?;
        if disk::is_stream(&self.path) {
            let problem = Problem::error("cannot start the recording again on a pipe or a device");
            return Err(RecordError::Disk(problem.in_file(self.path.display())));
        }
        self.file =
            disk::overwrite(&self.path, text.as_bytes()).map_err(|e| refused(&self.path, &e))?;
        self.written = text.len() as u64;
        self.digest = Digest::of(text.as_bytes());
        self.unwritten.clear();
        Ok(())
    }

    #[cfg(test)]
    pub(super) fn lower_limit(&mut self, bytes: u64) {
        self.limit = bytes;
    }

    fn cut_back(&mut self) -> std::io::Result<u64> {
        self.file.set_len(self.written)?;
        self.file.seek(SeekFrom::Start(self.written))
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if let Some(store) = &self.store {
            store.retire(&self.path, self.digest, RECORDINGS_KEPT);
        }
    }
}

fn text_within(replay: &Replay, limit: u64) -> Result<String, RecordError> {
    let text = replay.to_text();
    let has_ended = replay.log.checkpoints.last().is_some_and(|last| last.outcome.is_some());
    let reserved = if has_ended { 0 } else { ROOM_FOR_THE_END };
    if text.len() as u64 + reserved > limit { Err(RecordError::TooLarge) } else { Ok(text) }
}

fn refused(path: &Path, error: &std::io::Error) -> RecordError {
    RecordError::Disk(disk::failure("cannot save the replay", path, error))
}
