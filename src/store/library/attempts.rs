//! Abandoned attempts: recordings of games that the player quit before the end.
//!
//! The library lists them apart from the other replays, and deletes them all when the user asks. So
//! a file counts as an attempt only if nothing suggests that somebody wants to keep it.

use super::{Library, ListedReplay, ReplaySummary};
use crate::engine::Outcome;
use crate::replay::Seat;
use crate::store::files::Files;
use crate::store::kind::Kind;
use crate::store::names::safe_name;
use crate::store::profile::ProfileFile;
use crate::store::profile::{HallOfFame, Preferences};
use crate::text;
use std::collections::HashSet;
use std::path::Path;

/// How the date and time in an automatic recording's name look, with every digit as 0.
const TIME_PATTERN: &str = "_0000-00-00_00-00-00";
const EXTENSION: &str = ".replay";

/// Tells abandoned attempts from other replays. It uses the scores and settings from when it was
/// created.
pub struct AttemptFilter<'a> {
    files: &'a Files,
    /// The names of the replays that scores refer to. It is `None` if the scores cannot be read,
    /// and then no replay counts as abandoned.
    scored_names: Option<HashSet<String>>,
    own_names: [String; 3],
}

impl AttemptFilter<'_> {
    pub fn is_abandoned(&self, listed: &ListedReplay) -> bool {
        let (Ok(summary), Some(scored_names)) = (&listed.summary, &self.scored_names) else {
            return false;
        };
        let name = &listed.file.name;
        let folder = listed.file.path().and_then(Path::parent);
        // Quitting a game records `Running`. A game that is still in play has no outcome yet.
        summary.outcome == Some(Outcome::Running)
            && folder == Some(&self.files.user_folder(Kind::Replay))
            && level_in_automatic_name(name) == Some(&safe_name(&summary.level_id))
            && !scored_names.contains(name)
            && self.was_played_here(summary)
    }

    /// Whether the player is the user. Only the name tells a friend's replay that was copied into
    /// the folder.
    fn was_played_here(&self, summary: &ReplaySummary) -> bool {
        match summary.seats.iter().find(|seat| seat.bot().is_none()) {
            Some(Seat::Person(name)) => self.own_names.contains(name),
            _ => true,
        }
    }
}

impl Library {
    pub fn attempt_filter(&self) -> AttemptFilter<'_> {
        let player = self.profile.preferences().value.player;
        let own_names = [player, Preferences::default().player, String::new()];
        AttemptFilter {
            files: &self.files,
            scored_names: self.names_of_scored_replays(),
            own_names,
        }
    }

    /// Deletes those of `attempts` that are still abandoned and unchanged since they were listed.
    /// Returns how many it deleted.
    pub fn clear_attempts(&self, attempts: &[ListedReplay]) -> usize {
        let filter = self.attempt_filter();
        let mut deleted = 0;
        for attempt in attempts {
            if let Some(path) = attempt.file.path()
                && filter.is_abandoned(attempt)
                && attempt.is_up_to_date()
                && self.files.fs.remove(path).is_ok()
            {
                deleted += 1;
            }
        }
        deleted
    }

    /// Returns the names of the replays that any scores file refers to. It searches the text,
    /// because a file that is damaged or too new cannot be parsed, and its replays must be kept
    /// too.
    fn names_of_scored_replays(&self) -> Option<HashSet<String>> {
        let mut names = HashSet::new();
        for (name, is_folder) in self.files.fs.list(&self.files.home).ok()? {
            if !is_folder && name.to_string_lossy().starts_with(HallOfFame::NAME) {
                let bytes = self.files.fs.read(&self.files.home.join(name), u64::MAX).ok()?;
                names.extend(replays_named_in(&text::decode(&bytes, "").0).map(String::from));
            }
        }
        Some(names)
    }
}

/// Returns `LEVEL` if `name` has the form that the recorder gives: `LEVEL_DATE_TIME`, with a number
/// after it if that name was taken.
pub(super) fn level_in_automatic_name(name: &str) -> Option<&str> {
    let pattern = name.replace(|c: char| c.is_ascii_digit(), "0");
    let (level, rest) = pattern.rsplit_once(TIME_PATTERN)?;
    matches!(rest.trim_end_matches('0'), "" | "_").then(|| &name[..level.len()])
}

/// Changes a name that somebody chose, if it could be mistaken for that of an automatic recording.
pub(super) fn distinct_from_automatic(name: &str) -> String {
    match level_in_automatic_name(name) {
        Some(_) => format!("{name}_kept"),
        None => name.into(),
    }
}

/// Finds the names of the replay files in a text, without their folders and extensions.
fn replays_named_in(json: &str) -> impl Iterator<Item = &str> {
    let ends = json.split_inclusive(EXTENSION).filter_map(|part| part.strip_suffix(EXTENSION));
    ends.filter_map(|part| part.rsplit(['"', '/', '\\']).next())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_found_in_a_file_that_is_cut() {
        let json = r#"replay": "a_2.replay", "/old/蛇.replay" "C:\\old\\c.replay", "d.replay"#;
        assert_eq!(Vec::from_iter(replays_named_in(json)), ["a_2", "蛇", "c", "d"]);
    }
}
