//! Drafts: edits that the editor could not save to a level's file. They are kept in the user's
//! `drafts` folder until they can be saved.

use super::digest::Digest;
use super::files::Files;
use super::filesystem::io_error;
use super::finder::Finder;
use super::kind::Kind;
use super::names::{safe_name, stem};
use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The edits that could not be saved to their levels' files yet.
#[derive(Clone, Debug)]
pub struct Drafts {
    files: Files,
    finder: Finder,
}

#[derive(Serialize, Deserialize)]
pub struct LevelDraft {
    /// The text of the level's file when the edit began. It shows whether the file has changed
    /// since.
    pub base: Arc<str>,
    /// The edited text.
    pub text: Arc<str>,
}

impl Drafts {
    pub(super) fn new(files: &Files, finder: &Finder) -> Self {
        Self { files: files.clone(), finder: finder.clone() }
    }

    /// Returns the path of a level's draft. The name holds a hash of the level's path, which is
    /// taken relative to the user's folder where possible, so that the folder can be moved.
    pub(super) fn path_for(&self, level: &Path) -> PathBuf {
        // A new level's folder may not exist yet, and the hash must not change once it does.
        let folder = self.files.resolved(level.parent().unwrap_or(level));
        let full = folder.join(level.file_name().unwrap_or_default());
        let mut key = Digest::of(b"");
        for step in full.strip_prefix(self.files.resolved(&self.files.home)).unwrap_or(&full) {
            key.add_text(&step.to_string_lossy());
        }
        self.drafts_folder().join(format!("{}_{key}.draft", safe_name(&stem(level))))
    }

    fn drafts_folder(&self) -> PathBuf {
        self.files.home.join("drafts")
    }

    pub fn load(&self, level: &Path) -> Option<LevelDraft> {
        serde_json::from_slice(&self.files.fs.read(&self.path_for(level), u64::MAX).ok()?).ok()
    }

    pub fn save(&self, level: &Path, unsaved: &LevelDraft) -> Result<(), Problem> {
        let json =
            serde_json::to_vec(unsaved).map_err(|error| Problem::error(error.to_string()))?;
        self.files.write_with_folder(&self.path_for(level), &json)
    }

    pub fn remove(&self, level: &Path) -> Result<(), Problem> {
        let path = self.path_for(level);
        match self.files.fs.remove(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(io_error("cannot remove this file", &path, &error))
            }
            _ => Ok(()),
        }
    }

    /// Writes the draft's text to the level's file, unless that file has changed since the edit
    /// began. Returns whether the file now holds the draft's text.
    pub fn apply_change(&self, level: &Path, change: &LevelDraft) -> bool {
        match self.files.read_verbatim(level) {
            Ok(Some(held)) if held == *change.text => true,
            Ok(Some(held)) if held == *change.base => {
                self.files.write_verbatim(level, &change.text).is_ok()
            }
            _ => false,
        }
    }

    /// Saves each draft of a level in the `levels` folders to that level's file, so that the latest
    /// text is played and sent. A draft whose level has changed since is left for the editor to ask
    /// about.
    pub fn apply_all(&self) {
        for (draft_file, _) in self.files.entries(&self.drafts_folder()).unwrap_or_default() {
            let Some(level) = self.level_of_draft(&draft_file) else { continue };
            let Some(draft) = self.load(&level) else { continue };
            let is_applied = if self.files.fs.is_taken(&level) {
                self.apply_change(&level, &draft)
            } else {
                self.files.write_new(&level, draft.text.as_bytes()).is_ok()
            };
            if is_applied {
                // If this fails, the next call finds the draft already applied, and tries again.
                _ = self.remove(&level);
            }
        }
    }

    /// Finds the level that a draft belongs to. The draft's name holds only a hash of the level's
    /// path, so this tries each possible path. That includes paths with no file, for a new level
    /// whose first save failed.
    fn level_of_draft(&self, draft_file: &Path) -> Option<PathBuf> {
        let draft_name = stem(draft_file);
        let (level_name, _digest) = draft_name.rsplit_once('_')?;
        let mut folders = self.finder.folders(Kind::Level);
        for root in folders.clone() {
            let entries = self.files.entries(&root).unwrap_or_default().into_iter();
            folders.extend(entries.filter(|(_, is_folder)| *is_folder).map(|(path, _)| path));
        }
        folders.iter().find_map(|folder| {
            let levels = self.finder.files_in(folder, Kind::Level).into_iter();
            let namesakes = levels.filter(|level| safe_name(&level.name) == level_name);
            let unborn = folder.join(format!("{level_name}.ron"));
            let mut paths = namesakes.map(|level| level.reference()).chain([unborn]);
            paths.find(|path| self.path_for(path) == draft_file)
        })
    }
}
