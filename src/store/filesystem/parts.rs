//! Lists the files that belong to a folder mod. Reading a mod and watching it both use this list.

use super::{FileSystem, io_error};
use crate::store::kind::is_definitions;
use crate::store::names::is_hidden;
use crate::text::{Problem, folder};
use std::path::{Path, PathBuf};

/// The limit on files and folders of any kind. It stops the search early in a large folder that is
/// not really a mod.
const MAX_ENTRIES: usize = 10_000;

/// The files and folders of one mod. All paths, the error's included, are relative to the mod's
/// folder.
#[derive(Default)]
pub struct Parts {
    /// It includes the mod's own folder.
    pub folders: Vec<PathBuf>,
    /// It includes the main file.
    pub files: Vec<PathBuf>,
    /// The error that ended the search early, if any.
    pub error: Option<Problem>,
}

impl Parts {
    pub fn of(fs: &dyn FileSystem, root: &Path) -> Self {
        let mut parts = Self::default();
        parts.error = parts.gather(fs, root).err();
        parts
    }

    fn gather(&mut self, fs: &dyn FileSystem, root: &Path) -> Result<(), Problem> {
        let real = |path: &Path| {
            let found = fs.real_path(&root.join(path));
            found.map_err(|error| io_error("cannot follow this link", path, &error))
        };
        let real_root = real(Path::new(""))?;
        let mut seen = 0;
        let mut waiting = vec![PathBuf::new()];
        while let Some(below) = waiting.pop() {
            self.folders.push(below.clone());
            let mut entries = (fs.list(&root.join(&below)))
                .map_err(|error| io_error("cannot read this folder", &below, &error))?;
            seen += entries.len();
            if seen > MAX_ENTRIES {
                let limit = "past the limit of 10,000 files and folders of any kind";
                return Err(Problem::error(format!("this mod's folder is {limit}")));
            }
            entries.sort();
            for (name, is_folder) in entries {
                let path = below.join(&name);
                if is_hidden(&name) || !(is_folder || is_part(&path)) {
                    continue;
                }
                if fs.is_link(&root.join(&path)) {
                    let target = real(&path)?;
                    if !target.starts_with(&real_root) {
                        let problem = Problem::error("this link leads outside the mod's folder");
                        return Err(problem
                            .in_file(path.display())
                            .note("put a copy in its place"));
                    }
                    if below.ancestors().any(|above| real(above).is_ok_and(|it| it == target)) {
                        continue;
                    }
                }
                if is_folder {
                    waiting.push(path);
                } else {
                    self.files.push(path);
                }
                if self.files.len() > folder::MAX_FILES {
                    return Err(Problem::error(format!("this mod is {}", folder::TOO_MANY)));
                }
            }
        }
        Ok(())
    }
}

/// Whether a file at this path in a mod's folder belongs to the mod.
pub fn is_part(path: &Path) -> bool {
    let text = path.to_string_lossy();
    folder::is_part(&text) && !path.iter().any(is_hidden) && !is_definitions(path)
}
