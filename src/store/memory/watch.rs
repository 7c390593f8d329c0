//! Watches files in memory, by scanning the tree's changes since the last check.

use super::{Memory, rooted};
use crate::store::filesystem::parts::is_part;
use crate::store::filesystem::{Targets, Watch, locked, lower_case_name};
use crate::store::names::is_hidden;
use std::mem;
use std::path::{Path, PathBuf};

pub struct MemoryWatch {
    memory: Memory,
    targets: Targets,
    /// The revision of the tree at the last check.
    seen_up_to: u64,
    /// Whether one of the earlier targets changed, and that has not been reported yet.
    is_due: bool,
}

impl MemoryWatch {
    pub fn new(memory: Memory) -> Self {
        let seen_up_to = locked(&memory.tree).revision;
        Self { memory, targets: Targets::default(), seen_up_to, is_due: false }
    }

    fn covers(&self, path: &Path) -> bool {
        let name = |path: &Path| path.file_name().map(lower_case_name);
        let is_it = |file: &PathBuf| file.parent() == path.parent() && name(file) == name(path);
        let is_its_part = |folder: &PathBuf| path.strip_prefix(folder).is_ok_and(is_part);
        let is_listed = |below: &Path| below.iter().count() <= 2 && !below.iter().any(is_hidden);
        let holds_it = |folder: &PathBuf| path.strip_prefix(folder).is_ok_and(is_listed);
        self.targets.files.iter().any(|file| is_it(file) || is_its_part(file))
            || self.targets.folders.iter().any(holds_it)
    }
}

impl Watch for MemoryWatch {
    fn retarget(&mut self, targets: Targets) {
        self.is_due = self.changed();
        let from_root = |paths: Vec<PathBuf>| paths.iter().map(|path| rooted(path)).collect();
        self.targets =
            Targets { files: from_root(targets.files), folders: from_root(targets.folders) };
    }

    fn changed(&mut self) -> bool {
        let tree = locked(&self.memory.tree);
        let since = mem::replace(&mut self.seen_up_to, tree.revision);
        mem::take(&mut self.is_due) || tree.changed_since(since).any(|path| self.covers(path))
    }
}
