//! The `edits` folder, in which the first pages kept the Mod pane's changes.

use super::Store;
use super::filesystem::failure;
use crate::text::{Problem, decode};
use std::path::PathBuf;

/// The changed files of one game.
pub struct EditedFiles {
    /// The name of their folder.
    pub key: String,
    /// The path of each within that folder, and its text.
    pub files: Vec<(String, String)>,
}

impl Store {
    pub fn old_edits(&self) -> Vec<EditedFiles> {
        let read = |(folder, _): (PathBuf, bool)| {
            let mut files = Vec::new();
            for path in self.files_at(&folder).ok()? {
                let bytes = self.fs.read(&path, u64::MAX).ok()?;
                let below = path.strip_prefix(&folder).ok()?.to_str()?.replace('\\', "/");
                files.push((below, decode(&bytes, "").0.into()));
            }
            let key = folder.file_name()?.to_str()?.into();
            (!files.is_empty()).then_some(EditedFiles { key, files })
        };
        let entries = self.entries(&self.home.join("edits")).unwrap_or_default();
        entries.into_iter().filter(|(_, is_folder)| *is_folder).filter_map(read).collect()
    }

    pub fn remove_old_edits(&self, edits: &EditedFiles) -> Result<(), Problem> {
        edits.files.iter().try_for_each(|(below, _)| {
            let path = self.home.join("edits").join(&edits.key).join(below);
            self.fs.remove(&path).map_err(|error| failure("cannot remove this file", &path, &error))
        })
    }
}
