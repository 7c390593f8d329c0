//! Tells a screen when its files have been saved.

use super::Files;
use crate::store::filesystem::{Targets, Watch};
use std::path::PathBuf;

/// Watches files and folders, which need not exist.
pub struct Watcher {
    targets: Targets,
    watch: Box<dyn Watch>,
}

impl Files {
    /// It watches nothing yet.
    pub fn watcher(&self) -> Watcher {
        Watcher::using(self.fs.watch())
    }
}

impl Watcher {
    pub(in crate::store) fn using(watch: Box<dyn Watch>) -> Self {
        Self { targets: Targets::default(), watch }
    }

    /// Replaces the watched files. Their names count in any letter case. A folder among them is
    /// taken for a mod, and stands for every file that is or becomes a part of it.
    pub fn watch_files(&mut self, files: &[PathBuf]) {
        self.retarget(Targets { files: files.to_vec(), ..self.targets.clone() });
    }

    /// Replaces the watched folders. The files in them count, and those one folder down.
    pub fn watch_folders(&mut self, folders: &[PathBuf]) {
        self.retarget(Targets { folders: folders.to_vec(), ..self.targets.clone() });
    }

    /// Whether something was saved, added or removed since this last said so. It does not block,
    /// and is cheap enough to ask every frame.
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
