//! Writes a replay while its game is played.

use crate::replay::{self, Checkpoint, Entry, Replay};
use crate::store::date::Date;
use crate::store::files::Files;
use crate::store::filesystem::{OpenFile, io_error};
use crate::store::kind::Kind;
use crate::store::names::safe_name;
use crate::text::Problem;
use std::path::{Path, PathBuf};

/// The bytes reserved below the size limit, so that a game which is stopped there can still record
/// its final scores and its `end` line.
const RESERVED_BYTES: u64 = 192;
const CANNOT_SAVE: &str = "cannot save the replay";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RecordError {
    /// The replay would pass its size limit, so the game must stop. Its last lines still fit.
    TooLarge,
    /// A write failed. The game can go on, and the file is valid up to its last line.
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

#[derive(Debug)]
pub struct Recorder {
    files: Files,
    path: PathBuf,
    /// It is `None` only after a rewrite that failed.
    file: Option<Box<dyn OpenFile>>,
    written: u64,
    /// Entries that could not be written, and will be tried again. Skipping them would record a
    /// different game.
    unwritten: String,
    /// Why the file no longer matches the game in play, after a failure that cannot be retried.
    outdated: Option<RecordError>,
    limit: u64,
}

impl Recorder {
    /// Records to a file that the user named, replacing it.
    pub fn named(files: &Files, path: &Path, replay: &Replay) -> Result<Self, RecordError> {
        let text = text_within(replay, replay::MAX_BYTES)?;
        Ok(Self::new(files, path.into(), overwrite(files, path, &text)?, &text))
    }

    /// Records to a new file in the user's folder, named by its level and the local time.
    pub fn automatic(files: &Files, replay: &Replay) -> Result<Self, RecordError> {
        let text = text_within(replay, replay::MAX_BYTES)?;
        let level = safe_name(&replay.header.level_id);
        let time = Date::now().in_file_name();
        let wanted = files.user_folder(Kind::Replay).join(format!("{level}_{time}.replay"));
        let (path, file) = files
            .open_numbered(&wanted, text.as_bytes(), CANNOT_SAVE)
            .map_err(RecordError::Disk)?;
        Ok(Self::new(files, path, file, &text))
    }

    fn new(files: &Files, path: PathBuf, file: Box<dyn OpenFile>, text: &str) -> Self {
        Self {
            files: files.clone(),
            path,
            file: Some(file),
            written: text.len() as u64,
            unwritten: String::new(),
            outdated: None,
            limit: replay::MAX_BYTES,
        }
    }

    /// Tells the recorder that its open file has been renamed.
    pub fn set_path(&mut self, path: &Path) {
        self.path = path.into();
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Appends entries, and passes them to the operating system before it returns. After
    /// [`RecordError::Disk`] the next call tries them again. After `TooLarge` they are dropped.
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
        let reserved = if is_end { 0 } else { RESERVED_BYTES };
        if self.written + self.unwritten.len() as u64 + reserved > self.limit {
            self.unwritten.truncate(before);
            return Err(RecordError::TooLarge);
        }
        let file = self.file.as_mut().expect("a file that is not outdated");
        if let Err(error) = file.append(self.unwritten.as_bytes()) {
            // Part of a line may have been written, and must be removed. That is impossible on a
            // pipe or a device.
            let error = write_error(&self.path, &error);
            if file.is_stream() || file.truncate(self.written).is_err() {
                self.outdated = Some(error.clone());
            }
            return Err(error);
        }
        self.written += self.unwritten.len() as u64;
        self.unwritten.clear();
        Ok(())
    }

    /// Ends the recording with the reason why its game was stopped, if there is room for that.
    pub fn append_stop_reason(&mut self, reason: &str) -> Result<(), RecordError> {
        let line = replay::stop_line(reason);
        if self.written + (self.unwritten.len() + line.len()) as u64 + RESERVED_BYTES > self.limit {
            return Ok(());
        }
        self.unwritten += &line;
        self.append(&[])
    }

    /// Replaces the whole recording. If that fails, the earlier one stays, and nothing is appended
    /// to it until a rewrite succeeds.
    pub fn rewrite(&mut self, replay: &Replay) -> Result<(), RecordError> {
        let result = self.replace(replay);
        self.outdated = result.clone().err();
        result
    }

    fn replace(&mut self, replay: &Replay) -> Result<(), RecordError> {
        let text = text_within(replay, self.limit)?;
        if self.file.as_ref().is_some_and(|file| file.is_stream()) {
            let problem = Problem::error("cannot start the recording again on a pipe or a device");
            return Err(RecordError::Disk(problem.in_file(self.path.display())));
        }
        // Some file systems on Windows cannot replace an open file.
        self.file = None;
        self.file = Some(overwrite(&self.files, &self.path, &text)?);
        self.written = text.len() as u64;
        self.unwritten.clear();
        Ok(())
    }

    #[cfg(test)]
    pub(in crate::store) fn lower_limit(&mut self, bytes: u64) {
        self.limit = bytes;
    }
}

fn text_within(replay: &Replay, limit: u64) -> Result<String, RecordError> {
    let text = replay.to_text();
    let has_ended = replay.log.checkpoints.last().is_some_and(|last| last.outcome.is_some());
    let reserved = if has_ended { 0 } else { RESERVED_BYTES };
    if text.len() as u64 + reserved > limit { Err(RecordError::TooLarge) } else { Ok(text) }
}

fn overwrite(files: &Files, path: &Path, text: &str) -> Result<Box<dyn OpenFile>, RecordError> {
    let file = files.fs.replace(&files.cwd.join(path), text.as_bytes());
    file.map_err(|error| write_error(path, &error))
}

fn write_error(path: &Path, error: &std::io::Error) -> RecordError {
    RecordError::Disk(io_error(CANNOT_SAVE, path, error))
}
