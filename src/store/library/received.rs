//! Keeps the replays, levels and mods that the user pastes, opens or is sent, each under a name of its own.

use super::Library;
use super::attempts::distinct_from_automatic;
use crate::replay;
use crate::store::filesystem::Metadata;
use crate::store::kind::Kind;
use crate::store::names::{portable_name, safe_name, without_ending};
use crate::text::Problem;
use std::path::PathBuf;

impl Library {
    /// Saves a replay's text in the user's `replays` folder, and returns its path. Nothing is
    /// replaced: a name that is taken gets a number. A replay that was kept before is not saved again.
    pub fn save_received(&self, wanted_name: &str, text: &str) -> Result<PathBuf, Problem> {
        match self.find_received(wanted_name, text) {
            Some(path) => Ok(path),
            None => self.files.write_numbered(&self.received_path(wanted_name, 1), text.as_bytes()),
        }
    }

    /// Finds the file in which [`Self::save_received`] has already kept this replay.
    ///
    /// In a page, run this through [`Self::read_in_background`] before keeping a replay, so that
    /// the files to compare it with have been fetched.
    pub fn find_received(&self, wanted_name: &str, text: &str) -> Option<PathBuf> {
        let holds_it = |path: &PathBuf| {
            // In a page, a file whose size is known to differ need not be fetched again.
            let differs =
                |found: Metadata| found.modified.is_some() && found.size != text.len() as u64;
            !self.files.fs.metadata(path).is_ok_and(differs)
                && self
                    .files
                    .fs
                    .read(path, text.len() as u64 + 1)
                    .is_ok_and(|bytes| bytes == text.as_bytes())
        };
        let paths = (1..).map(|number| self.received_path(wanted_name, number));
        paths.take_while(|path| self.files.fs.is_taken(path)).find(holds_it)
    }

    /// Checks that the text from the clipboard is a replay, and returns the name to keep it under.
    pub fn name_for_pasted(&self, text: &str) -> Result<String, Problem> {
        if text.len() as u64 > replay::MAX_BYTES {
            let limit = replay::MAX_BYTES >> 20;
            return Err(Problem::error(format!("the clipboard is past a replay's {limit} MiB")));
        }
        if text.trim().is_empty() {
            return Err(Problem::error("The clipboard holds no text. Copy a replay's text first."));
        }
        let level =
            self.files.file("The clipboard").replay_in(text.as_bytes())?.value.header.level_id;
        Ok(format!("{}_pasted", safe_name(&level)))
    }

    fn received_path(&self, wanted_name: &str, number: u32) -> PathBuf {
        let name = portable_name(without_ending(Kind::Replay, wanted_name));
        let name = distinct_from_automatic(&name);
        let suffix = if number > 1 { format!("_{number}") } else { String::new() };
        self.files
            .user_folder(Kind::Replay)
            .join(format!("{name}{suffix}.{}", Kind::Replay.ending()))
    }
}
