//! Saves the user's folder as a zip, and restores one.
//!
//! Both jobs handle a few files in each step, and the caller drives them. A page needs that: it has
//! one thread, fetches recordings on request, and cannot hold them all in memory.

mod archive;
#[cfg(any(test, fuzzing, target_family = "wasm"))]
#[cfg_attr(fuzzing, allow(dead_code))]
mod mod_zip;
mod placing;
mod renaming;
mod restoring;
mod saving;
mod units;

#[cfg(any(test, fuzzing, target_family = "wasm"))]
pub use mod_zip::mod_in_zip;
#[cfg(any(test, target_family = "wasm"))]
pub use mod_zip::zip_of_mod;
pub use restoring::{RestoreJob, RestoreReport};
pub use saving::{SaveJob, SavedBackup};

use super::drafts::Drafts;
use super::files::Files;
use super::profile::Profile;
use crate::text::Problem;
use std::path::Path;
use std::sync::Arc;

/// Starts the jobs that save and restore a backup.
#[derive(Clone, Debug)]
pub struct Backups {
    files: Files,
    profile: Profile,
    drafts: Drafts,
}

/// The size limit of the zip itself.
pub const MAX_BYTES: u64 = 1536 << 20;
const MAX_UNPACKED_BYTES: u64 = 4096 << 20;
const MAX_FILE_BYTES: u64 = crate::replay::MAX_BYTES;
const MAX_FILES: u64 = 100_000;

/// One step ends once it has handled this many files, or this many bytes.
const FILES_PER_STEP: usize = 32;
const BYTES_PER_STEP: u64 = 8 << 20;

/// The comment in a zip that Moonsnake made. A zip without it is recognised by its contents.
const COMMENT: &str = "Moonsnake backup";

pub fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Whether a file is a zip, going by its name or its first bytes.
#[cfg(target_family = "wasm")]
pub fn looks_like(name: &str, bytes: &[u8]) -> bool {
    has_extension(Path::new(name)) || bytes.starts_with(b"PK\x03\x04")
}

/// Whether this path in the user's folder is left out of backups.
fn is_left_out(path: &str) -> bool {
    matches!(path.split('/').next(), Some("exports" | ".lock"))
}

/// Saving and restoring have the same limits, so that every backup that is made can be restored.
fn check_limits(files: u64, zip_bytes: u64, unpacked_bytes: u64) -> Result<(), Problem> {
    let limit = if files > MAX_FILES {
        "100,000 files".into()
    } else if zip_bytes > MAX_BYTES {
        format!("{} MiB", MAX_BYTES >> 20)
    } else if unpacked_bytes > MAX_UNPACKED_BYTES {
        format!("{} MiB when unpacked", MAX_UNPACKED_BYTES >> 20)
    } else {
        return Ok(());
    };
    Err(Problem::error(format!("the backup is past the limit of {limit}")))
}

fn file_too_large(path: &str) -> Problem {
    let limit = MAX_FILE_BYTES >> 20;
    Problem::error(format!("this is past the limit of {limit} MiB for a file in a backup"))
        .in_file(path)
}

impl Backups {
    pub(super) fn new(files: &Files, profile: &Profile, drafts: &Drafts) -> Self {
        Self { files: files.clone(), profile: profile.clone(), drafts: drafts.clone() }
    }

    /// Starts writing a backup to the exports folder.
    pub fn start_saving(&self) -> Result<SaveJob, Problem> {
        SaveJob::start(&self.files)
    }

    /// Checks a zip against the limits, and writes nothing yet. Errors call the zip `file_name`.
    pub fn start_restoring(
        &self,
        file_name: &str,
        zip: Arc<Vec<u8>>,
    ) -> Result<RestoreJob, Problem> {
        RestoreJob::start(self, file_name, zip)
    }

    /// Like [`Self::start_restoring`], for a zip on the disk.
    #[cfg(not(target_family = "wasm"))]
    pub fn start_restoring_file(&self, path: &Path) -> Result<RestoreJob, Problem> {
        let zip = self.files.file(path).bytes_within("backup", MAX_BYTES)?;
        self.start_restoring(&path.display().to_string(), Arc::new(zip))
    }
}
