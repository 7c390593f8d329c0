//! Abandoned attempts: recordings of games that the player left before their end.
//!
//! The library lists them apart from the other replays, and deletes them all when the user asks.
//! So a file counts as one only if nothing suggests that somebody wants it.

use super::{Library, ListedReplay, ReplaySummary};
use crate::engine::Outcome;
use crate::replay::Seat;
use crate::store::files::Files;
use crate::store::kind::Kind;
use crate::store::names::safe_name;
use crate::store::profile::Saved;
use crate::store::profile::{HallOfFame, Preferences};
use crate::text;
use std::collections::HashSet;
use std::path::Path;

/// How the date and time in an automatic recording's name look, with every digit as 0.
const TIME_PATTERN: &str = "_0000-00-00_00-00-00";
const ENDING: &str = ".replay";

/// Tells abandoned attempts from other replays, given the scores and settings when it was made.
pub struct AttemptFilter<'a> {
    files: &'a Files,
    /// `None` if the scores cannot be read, in which case any replay may belong to one.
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
        // Leaving a game writes this outcome. A game that is still being played has none yet.
        summary.outcome == Some(Outcome::Running)
            && folder == Some(&self.files.user_folder(Kind::Replay))
            && level_in_automatic_name(name) == Some(&safe_name(&summary.level_id))
            && !scored_names.contains(name)
            && self.was_played_here(summary)
    }

    /// A friend's replay that was copied into the folder by hand shows only by its player's name.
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

    /// The names are sought in the text, because a scores file that is damaged or from a newer
    /// version cannot be parsed, and its replays must stay too.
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
fn level_in_automatic_name(name: &str) -> Option<&str> {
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

/// Finds the names of the replay files in a text, less their folders and endings.
fn replays_named_in(json: &str) -> impl Iterator<Item = &str> {
    let ends = json.split_inclusive(ENDING).filter_map(|part| part.strip_suffix(ENDING));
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
