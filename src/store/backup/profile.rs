//! Merges a backup's settings, scores and progress into the user's own.

use super::renaming::ModRenames;
use crate::store::filesystem::failure;
use crate::store::saved::{from_bytes, to_bytes};
use crate::store::{Preferences, Store};
use crate::text::Problem;
use std::io::ErrorKind;
use std::path::Path;

impl Store {
    /// Merges `theirs` into one of the profile files, where the user's own settings win. Returns
    /// `false`, and changes nothing, if either side is damaged or from a newer version.
    pub(super) fn merge_from_backup(&self, path: &Path, theirs: &[u8]) -> Result<bool, Problem> {
        let _lock = self.lock()?;
        let ours = match self.fs.read(path, u64::MAX) {
            Ok(ours) => ours,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return self.write_new(path, theirs).map(|()| true);
            }
            Err(error) => return Err(failure("cannot read this file", path, &error)),
        };
        if ours == theirs {
            return Ok(true);
        }
        let Some(merged) = self.merge_profile_file(path, &[], &ours, theirs) else {
            return Ok(false);
        };
        if merged != ours {
            self.write(path, &merged)?;
        }
        Ok(true)
    }
}

/// Returns a backup's settings with the mods' new names in them, or `None` if they need no change.
pub fn follow_mod_renames(settings_json: &[u8], renames: &ModRenames) -> Option<Vec<u8>> {
    let before: Preferences = from_bytes(settings_json)?;
    let mut after = before.clone();
    for name in &mut after.mods {
        if let Some(new_name) = renames.new_name("", name) {
            *name = new_name.into();
        }
    }
    after.settings = renames.in_settings("", &before.settings);
    if after == before { None } else { to_bytes(&after).ok() }
}

/// Returns a backup's scores with the replays' new names in them, or `None` if none was renamed.
/// `renames` has old and new paths from the user's folder.
pub fn follow_replay_renames(scores_json: &[u8], renames: &[(String, String)]) -> Option<Vec<u8>> {
    let replays =
        Vec::from_iter(renames.iter().filter_map(|(old, new)| {
            old.strip_prefix("replays/").zip(new.strip_prefix("replays/"))
        }));
    if replays.is_empty() { None } else { Store::repoint_scores_in(scores_json, &replays) }
}
