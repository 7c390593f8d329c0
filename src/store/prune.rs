//! Keeps automatic recordings from piling up.
//!
//! A name proves nothing about a file, so a ledger lists each one as the game left it. Whatever is
//! not in the ledger, or no longer matches it, is the user's.

use super::digest::Digest;
use super::saved::Saved;
use super::{HallOfFame, Kind, Store, disk};
use crate::text;
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::Path;
use std::time::UNIX_EPOCH;

pub(super) const RECORDINGS_KEPT: usize = 200;

#[derive(Default, Serialize, Deserialize)]
struct Ledger {
    /// The oldest first.
    recordings: Vec<Recording>,
}

#[derive(Serialize, Deserialize)]
struct Recording {
    file: String,
    modified_ms: u64,
    digest: String,
}

impl Saved for Ledger {
    const NAME: &str = "recordings";
    const VERSION: u32 = 1;
}

impl Store {
    /// Lists a finished automatic recording, and deletes those that it pushes out of the latest
    /// `kept`. Any failure only leaves more files, so none is reported.
    pub(super) fn retire(&self, path: &Path, written: Digest, kept: usize) {
        let Some((name, modified_ms)) = path.file_name().zip(modified_ms(path)) else { return };
        let file = name.to_string_lossy().into_owned();
        let _ = self.change_saved(|ledger: &mut Ledger| {
            ledger.recordings.retain(|earlier| earlier.file != file);
            ledger.recordings.push(Recording { file, modified_ms, digest: written.to_string() });
            self.prune(&mut ledger.recordings, kept);
        });
    }

    fn prune(&self, recordings: &mut Vec<Recording>, kept: usize) {
        let folder = self.user_folder(Kind::Replay);
        recordings.retain(|recording| {
            let is_in_folder =
                Path::new(&recording.file).file_name() == Some(recording.file.as_ref());
            is_in_folder
                && modified_ms(&folder.join(&recording.file)) == Some(recording.modified_ms)
        });
        let surplus = recordings.len().saturating_sub(kept);
        let Some(scores) = (surplus > 0).then(|| self.text_of_all_scores()).flatten() else {
            return;
        };
        let old = recordings.extract_if(..surplus, |recording| !scores.contains(&recording.file));
        for recording in old {
            let path = folder.join(&recording.file);
            let bytes = disk::read_limited(&path, Kind::Replay);
            if bytes.is_ok_and(|bytes| Digest::of(&bytes).to_string() == recording.digest) {
                let _ = fs::remove_file(path);
            }
        }
    }

    /// Searched as text, since a damaged or newer file cannot be parsed and still has its bests.
    fn text_of_all_scores(&self) -> Option<String> {
        let mut all = String::new();
        for entry in fs::read_dir(&self.home).ok()? {
            let entry = entry.ok()?;
            if entry.file_name().to_string_lossy().starts_with(HallOfFame::NAME) {
                let bytes = disk::read_start(&entry.path(), u64::MAX).ok()?;
                all += &text::decode(bytes.clone(), "")
                    .unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
            }
        }
        Some(all)
    }
}

/// `None` for anything but an ordinary file.
fn modified_ms(path: &Path) -> Option<u64> {
    let metadata = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file)?;
    metadata.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_millis().try_into().ok()
}
