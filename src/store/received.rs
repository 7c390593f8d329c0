//! Keeps the replays, levels and mods that the user pastes, opens or is sent, each under a name of its own.

use super::attempts::distinct_from_automatic;
use super::filesystem::Metadata;
use super::names::{numbered, portable_name, without_ending};
use super::{File, Kind, Original, Store, safe_name};
use crate::replay;
use crate::text::{Problem, Source};
use std::path::PathBuf;

impl Store {
    /// Saves a replay's text in the user's `replays` folder, and returns its path. Nothing is
    /// replaced: a name that is taken gets a number. A replay that was kept before is not saved again.
    pub fn keep_received_replay(&self, wanted_name: &str, text: &str) -> Result<PathBuf, Problem> {
        match self.find_received_replay(wanted_name, text) {
            Some(path) => Ok(path),
            None => self.write_numbered(&self.received_path(wanted_name, 1), text.as_bytes()),
        }
    }

    /// Finds the file in which [`Self::keep_received_replay`] has already kept this replay.
    ///
    /// In a page, run this through [`Self::read_in_background`] before keeping a replay, so that
    /// the files to compare it with have been fetched.
    pub fn find_received_replay(&self, wanted_name: &str, text: &str) -> Option<PathBuf> {
        let holds_it = |path: &PathBuf| {
            // In a page, a file whose size is known to differ need not be fetched again.
            let differs =
                |found: Metadata| found.modified.is_some() && found.size != text.len() as u64;
            !self.fs.metadata(path).is_ok_and(differs)
                && self
                    .fs
                    .read(path, text.len() as u64 + 1)
                    .is_ok_and(|bytes| bytes == text.as_bytes())
        };
        let paths = (1..).map(|number| self.received_path(wanted_name, number));
        paths.take_while(|path| self.fs.is_taken(path)).find(holds_it)
    }

    /// Checks that the text from the clipboard is a replay, and returns the name to keep it under.
    pub fn name_of_pasted_replay(&self, text: &str) -> Result<String, Problem> {
        if text.len() as u64 > replay::MAX_BYTES {
            let limit = replay::MAX_BYTES >> 20;
            return Err(Problem::error(format!("the clipboard is past a replay's {limit} MiB")));
        }
        if text.trim().is_empty() {
            return Err(Problem::error("The clipboard holds no text. Copy a replay's text first."));
        }
        let level = self.file("The clipboard").replay_in(text.as_bytes())?.value.header.level_id;
        Ok(format!("{}_pasted", safe_name(&level)))
    }

    /// Saves a level under Yours, unless it was kept before, and returns its path.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    pub fn keep_received_level(&self, original: &Original) -> Result<PathBuf, Problem> {
        let wanted = safe_name(&original.name).to_lowercase();
        let mut namesakes = self.loose_levels();
        namesakes.retain(|level| level.name.starts_with(&wanted));
        let mut paths = namesakes.iter().map(File::reference);
        if let Some(path) = paths.find(|path| self.is_copy_of(path, original)) {
            return Ok(path);
        }
        let copy = self.plan_copy(original)?;
        self.write_copy(&copy)?;
        Ok(copy.path)
    }

    /// Saves a mod or a bot among the user's, unless they have it, and returns what finds it.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    pub fn keep_received_script(&self, script: &Source) -> Result<PathBuf, Problem> {
        let wanted = portable_name(&script.name);
        let free = self.free_mod_name(&wanted);
        for name in numbered(&wanted).take_while(|name| *name != free) {
            if let Ok(file) = self.find(Kind::Mod, name.as_ref())
                && file.source(Kind::Mod).is_ok_and(|found| found.text == script.text)
            {
                return Ok(file.reference());
            }
        }
        let path = self.user_folder(Kind::Mod).join(format!("{free}.lua"));
        self.write_new(&path, script.text.as_bytes()).map(|()| path)
    }

    fn received_path(&self, wanted_name: &str, number: u32) -> PathBuf {
        let name = portable_name(without_ending(Kind::Replay, wanted_name));
        let name = distinct_from_automatic(&name);
        let suffix = if number > 1 { format!("_{number}") } else { String::new() };
        self.user_folder(Kind::Replay).join(format!("{name}{suffix}.{}", Kind::Replay.ending()))
    }
}
