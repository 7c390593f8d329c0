//! The editor's unsaved work, kept in the user's folder so that it outlasts a crash.

use super::digest::Digest;
use super::file::stem;
use super::{Store, safe_name};
use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub struct Unsaved {
    /// What the level's file held, to tell whether that has changed since.
    pub base: Arc<str>,
    pub text: Arc<str>,
}

impl Store {
    /// A level in the user's folder counts by its path from there, so that the folder can be moved.
    fn draft_path(&self, level: &Path) -> PathBuf {
        // A new level's folder may not exist yet, and must count the same once it does.
        let real = |folder: &Path| {
            let resolved =
                |above| Some(self.fs.real_path(above).ok()?.join(folder.strip_prefix(above).ok()?));
            folder.ancestors().find_map(resolved).unwrap_or_else(|| folder.into())
        };
        let full =
            real(level.parent().unwrap_or(level)).join(level.file_name().unwrap_or_default());
        let mut key = Digest::of(b"");
        for step in full.strip_prefix(real(&self.home)).unwrap_or(&full) {
            key.add_text(&step.to_string_lossy());
        }
        self.home.join("drafts").join(format!("{}_{key}.draft", safe_name(&stem(level))))
    }

    pub fn draft_of(&self, level: &Path) -> Option<Unsaved> {
        serde_json::from_slice(&self.fs.read(&self.draft_path(level), u64::MAX).ok()?).ok()
    }

    pub fn keep_draft(&self, level: &Path, unsaved: &Unsaved) -> Result<(), Problem> {
        let path = self.draft_path(level);
        let json =
            serde_json::to_vec(unsaved).map_err(|error| Problem::error(error.to_string()))?;
        self.create_folder(path.parent().unwrap_or(&path))?;
        self.write(&path, &json)
    }

    pub fn drop_draft(&self, level: &Path) {
        _ = self.fs.remove(&self.draft_path(level));
    }
}
