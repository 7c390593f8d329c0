//! Tells a screen when its files have changed.

use super::Files;
use crate::store::filesystem::{Targets, Watch};
use std::path::PathBuf;

/// Watches files and folders, which need not exist.
pub struct Watcher {
    targets: Targets,
    watch: Box<dyn Watch>,
}

impl Files {
    /// Returns a watcher with nothing to watch yet.
    pub fn watcher(&self) -> Watcher {
        Watcher::using(self.fs.watch())
    }
}

impl Watcher {
    pub(in crate::store) fn using(watch: Box<dyn Watch>) -> Self {
        Self { targets: Targets::default(), watch }
    }

    /// Sets the files to watch. Names match in any letter case. A folder in the list is treated as
    /// a mod, and covers every file that is or becomes a part of that mod.
    pub fn watch_files(&mut self, files: &[PathBuf]) {
        self.retarget(Targets { files: files.to_vec(), ..self.targets.clone() });
    }

    /// Sets the folders to watch. Each covers its own files, and those of its direct subfolders.
    pub fn watch_folders(&mut self, folders: &[PathBuf]) {
        self.retarget(Targets { folders: folders.to_vec(), ..self.targets.clone() });
    }

    /// Whether a file was saved, added or removed since the last call. It does not block, and is
    /// cheap enough to call every frame.
    pub fn changed(&mut self) -> bool {
        self.watch.changed()
    }

    fn retarget(&mut self, targets: Targets) {
        if targets != self.targets {
            self.watch.retarget(targets.clone());
            self.targets = targets;
        }
    }
}
