//! Saves the replays that the user pastes or opens, each under a name of its own.

use super::Library;
use super::attempts::distinct_from_automatic;
use crate::level::TextKind;
use crate::replay::{self, errors::INSTALL_NEWER};
use crate::store::filesystem::Metadata;
use crate::store::kind::Kind;
use crate::store::names::{numbered, portable_name, safe_name, without_extension};
use crate::text::Problem;
use std::path::{Path, PathBuf};

impl Library {
    /// Saves a replay's text in the user's `replays` folder, and returns its path. A name that is
    /// taken gets a number, so no file is replaced. A replay that was saved before is not saved
    /// again.
    pub fn save_received(&self, wanted_name: &str, text: &str) -> Result<PathBuf, Problem> {
        match self.find_received(wanted_name, text) {
            Some(path) => Ok(path),
            None => self
                .files
                .write_numbered(&self.replay_path(&received_name(wanted_name)), text.as_bytes()),
        }
    }

    /// Finds the file in which [`Self::save_received`] has already saved this replay.
    ///
    /// In a page, run this through `Store::read_in_background` before saving a replay, so that the
    /// files to compare it with have been fetched.
    pub fn find_received(&self, wanted_name: &str, text: &str) -> Option<PathBuf> {
        let name = received_name(wanted_name);
        let paths = numbered(&name).map(|name| self.replay_path(&name));
        let mut existing = paths.take_while(|path| self.files.fs.is_taken(path));
        existing.find(|path| self.has_text(path, text))
    }

    /// Checks that the clipboard's text is a replay, and returns the name to save it under.
    pub fn name_for_pasted(&self, text: &str) -> Result<String, Problem> {
        if text.len() as u64 > replay::MAX_BYTES {
            let limit = replay::MAX_BYTES >> 20;
            let message = format!("What you pasted is too long. A replay has up to {limit} MiB.");
            return Err(Problem::error(message));
        }
        if text.trim().is_empty() {
            return Err(Problem::error("The clipboard holds no text. Copy a replay's text first."));
        }
        let read = self.files.file("The clipboard").replay_in(text.as_bytes());
        let level = read.map_err(|problem| explain_paste(text, &problem))?.value.header.level_id;
        Ok(format!("{}_pasted", safe_name(&level)))
    }

    fn has_text(&self, path: &Path, text: &str) -> bool {
        let size = text.len() as u64;
        // In a page, a file's size is known once it has a time. If that size differs, the file need
        // not be fetched again.
        let has_other_size = |found: Metadata| found.modified.is_some() && found.size != size;
        if self.files.fs.metadata(path).is_ok_and(has_other_size) {
            return false;
        }
        self.files.fs.read(path, size + 1).is_ok_and(|bytes| bytes == text.as_bytes())
    }

    fn replay_path(&self, name: &str) -> PathBuf {
        self.files.user_folder(Kind::Replay).join(format!("{name}.{}", Kind::Replay.extension()))
    }
}

/// Rewords a parser's error for a player, who has no file in which to look up a line and a column.
fn explain_paste(text: &str, problem: &Problem) -> Problem {
    let not_a_replay = |what| format!("You pasted {what}, not a replay. Open it as a file.");
    Problem::error(match TextKind::of(text) {
        _ if problem.notes.iter().any(|note| note == INSTALL_NEWER) => {
            "That replay needs a newer Moonsnake.".into()
        }
        TextKind::Replay => "That replay is damaged or cut short. Ask for it as a file.".into(),
        TextKind::WebPage => not_a_replay("a web page"),
        TextKind::Level => not_a_replay("a level"),
        TextKind::Pack => not_a_replay("a pack of levels"),
        TextKind::Lua => not_a_replay("a mod"),
        _ if text.trim_start().starts_with("http") => {
            "You pasted a link. Open it in a browser.".into()
        }
        _ => "That is not a replay. Copy the whole message that you were sent.".into(),
    })
}

/// Returns a valid file name for a received replay, which cannot pass for an automatic recording.
fn received_name(wanted: &str) -> String {
    distinct_from_automatic(&portable_name(without_extension(Kind::Replay, wanted)))
}
