//! Writing files.

use super::{Store, create_folder, write_new};
use crate::text::Problem;
use std::path::{Path, PathBuf};

impl Store {
    /// Writes a new file, making its folder if need be, and gives its path. Where `a.gif` is taken,
    /// that is `a_2.gif`, and so on.
    pub fn write_numbered(&self, wanted: &Path, bytes: &[u8]) -> Result<PathBuf, Problem> {
        create_folder(wanted.parent().unwrap_or(wanted))?;
        let [name, ending] =
            [wanted.file_stem(), wanted.extension()].map(|part| part.unwrap_or_default().display());
        let mut path = wanted.to_path_buf();
        for number in 2.. {
            if path.symlink_metadata().is_err() {
                break;
            }
            path.set_file_name(format!("{name}_{number}.{ending}"));
        }
        write_new(&path, bytes).map(|()| path)
    }
}
