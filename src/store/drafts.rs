//! The editor's unsaved work, kept in the user's folder so that it outlasts a crash.

use super::Store;
use super::digest::Digest;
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
    fn draft_path(&self, level: &Path) -> PathBuf {
        let (folder, name) = (level.parent().unwrap_or(level), level.file_name());
        let real = self.files.real_path(folder).unwrap_or_else(|_| folder.into());
        let key = Digest::of(real.join(name.unwrap_or_default()).as_os_str().as_encoded_bytes());
        self.home.join("drafts").join(format!("{key}.draft"))
    }

    pub fn draft_of(&self, level: &Path) -> Option<Unsaved> {
        serde_json::from_slice(&self.files.read(&self.draft_path(level), u64::MAX).ok()?).ok()
    }

    pub fn keep_draft(&self, level: &Path, unsaved: &Unsaved) -> Result<(), Problem> {
        let path = self.draft_path(level);
        let json =
            serde_json::to_vec(unsaved).map_err(|error| Problem::error(error.to_string()))?;
        self.create_folder(path.parent().unwrap_or(&path))?;
        self.write(&path, &json)
    }

    pub fn drop_draft(&self, level: &Path) {
        _ = self.files.remove(&self.draft_path(level));
    }
}
