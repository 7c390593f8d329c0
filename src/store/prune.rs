//! Keeps automatic recordings from piling up.
//!
//! A name proves nothing about a file, so a ledger lists each one as the game left it. Whatever is
//! not in the ledger, or no longer matches it, is the user's.

use super::digest::Digest;
use super::filesystem::Metadata;
use super::saved::Saved;
use super::{HallOfFame, Kind, Store};
use crate::text;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::path::Path;
use std::time::UNIX_EPOCH;

pub(super) const RECORDINGS_KEPT: usize = 200;
const ENDING: &str = ".replay";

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
    /// Notes a finished automatic recording, and deletes those that it pushes out of the latest
    /// `kept`. Any failure only leaves more files, so none is reported.
    pub(super) fn add_to_ledger(&self, path: &Path, written: Digest, kept: usize) {
        let Some((name, modified_ms)) = path.file_name().zip(self.modified_ms(path)) else {
            return;
        };
        let file = name.to_string_lossy().into_owned();
        let _ = self.change_saved(|ledger: &mut Ledger| {
            ledger.recordings.retain(|earlier| earlier.file != file);
            ledger.recordings.push(Recording { file, modified_ms, digest: written.to_string() });
            self.prune(&mut ledger.recordings, kept);
        });
    }

    /// Makes a file the user's own, even if it is or becomes just as the ledger has it.
    pub(super) fn stop_pruning(&self, path: &Path) {
        let folder = self.user_folder(Kind::Replay);
        let _ = self.change_saved(|ledger: &mut Ledger| {
            ledger.recordings.retain(|recording| folder.join(&recording.file) != path);
        });
    }

    fn prune(&self, recordings: &mut Vec<Recording>, kept: usize) {
        let folder = self.user_folder(Kind::Replay);
        recordings.retain(|recording| {
            let is_in_folder =
                Path::new(&recording.file).file_name() == Some(recording.file.as_ref());
            is_in_folder
                && self.modified_ms(&folder.join(&recording.file)) == Some(recording.modified_ms)
        });
        let surplus = recordings.len().saturating_sub(kept);
        let Some(listed) = (surplus > 0).then(|| self.replays_of_scores()).flatten() else {
            return;
        };
        let is_unlisted = |recording: &mut Recording| {
            recording.file.strip_suffix(ENDING).is_some_and(|name| !listed.contains(name))
        };
        for recording in recordings.extract_if(..surplus, is_unlisted) {
            let path = folder.join(&recording.file);
            let bytes = self.file(&path).bytes(Kind::Replay);
            if bytes.is_ok_and(|bytes| Digest::of(&bytes).to_string() == recording.digest) {
                let _ = self.fs.remove(&path);
            }
        }
    }

    /// The replays that scores point to. They are sought in the text, since a damaged or a newer
    /// file cannot be parsed, and its replays must stay too.
    fn replays_of_scores(&self) -> Option<HashSet<String>> {
        let mut names = HashSet::new();
        for (name, _) in self.fs.list(&self.home).ok()? {
            if name.to_string_lossy().starts_with(HallOfFame::NAME) {
                let bytes = self.fs.read(&self.home.join(name), u64::MAX).ok()?;
                names.extend(replays_named_in(&text::decode(&bytes, "").0).map(String::from));
            }
        }
        Some(names)
    }

    /// `None` for a link, a folder or nothing.
    fn modified_ms(&self, path: &Path) -> Option<u64> {
        let is_own = |found: &Metadata| !found.is_folder && !self.fs.is_link(path);
        let modified = self.fs.metadata(path).ok().filter(is_own)?.modified?;
        modified.duration_since(UNIX_EPOCH).ok()?.as_millis().try_into().ok()
    }
}

/// Their file names less the ending, found in one pass.
fn replays_named_in(json: &str) -> impl Iterator<Item = &str> {
    let ends = json.split_inclusive(ENDING).filter_map(|part| part.strip_suffix(ENDING));
    ends.filter_map(|part| part.rsplit(['"', '/', '\\']).next())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_found_in_paths_and_in_a_file_that_is_cut() {
        let json = r#"replay": "a_2.replay", "/old/蛇.replay" "C:\\old\\c.replay", "d.replay"#;
        assert_eq!(Vec::from_iter(replays_named_in(json)), ["a_2", "蛇", "c", "d"]);
    }
}
