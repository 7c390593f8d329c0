//! The hall of fame.
//!
//! A score is stored permanently in the table of the exact game in which it was set. When that
//! game's files change, the score is not moved. Instead it also counts in each later version under
//! which its replay reaches the same result. So undoing an edit needs no work, and no other level
//! can take a record away.

mod kept_win;
mod merge;
mod received;
mod versions;

pub use kept_win::KeptWin;
pub use received::received_id;
pub use versions::{AddedMod, GameVersion, Leaderboard, Recheck, TableUpdate};

use super::leaderboard_key::LeaderboardKey;
use super::{Profile, ProfileFile, from_bytes, to_bytes};
use crate::level::{Measure, Medal};
use crate::replay::{Header, Pace};
use crate::store::date::Date;
use crate::store::digest::Digest;
use crate::store::files::WithProblem;
use crate::store::kind::Kind;
use crate::store::profile::migrations;
use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::path::{Path, PathBuf};

const TABLE_LENGTH: usize = 10;
/// A table keeps this many received scores, besides the user's own.
const MAX_RECEIVED: usize = 50;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HallOfFame {
    /// The table that last received a score comes first.
    pub tables: Vec<ScoreTable>,
}

/// The scores that were set in one version of one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoreTable {
    #[serde(flatten)]
    pub leaderboard_key: LeaderboardKey,
    /// Sorted by [`LeaderboardKey::rank_key`], best first. Of equal scores, the earlier comes
    /// first.
    pub scores: Vec<HighScore>,
    /// The inputs of a win, which need not be among the best scores.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub win: Option<KeptWin>,
    /// Whether the first score was received, or came from a race. That game may be a stranger's, so
    /// the user's level of the same name may be unrelated.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub began_as_race: bool,
    /// The game's version when its files were last checked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub latest: Option<GameVersion>,
    /// The results of replaying the scores under other versions, the most recently used first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rechecks: Vec<Recheck>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HighScore {
    pub player: String,
    pub score: i64,
    pub length: u32,
    pub ticks: u32,
    /// The game time. A turn-based game has none, nor has a score from Moonsnake 0.1.0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<u64>,
    pub date: Date,
    pub seed: u64,
    /// The [`Profile::replay_name`] of its replay, or `None` if there is none.
    pub replay: Option<String>,
    /// If someone else sent this score, the [`received_id`] of their replay. A received score is
    /// listed with the user's own, but earns them nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub received: Option<String>,
}

impl HighScore {
    /// Identifies the score within its table. It does not change when the player or the replay is
    /// renamed.
    pub fn id(&self) -> String {
        if let Some(id) = &self.received {
            return id.clone();
        }
        let mut digest = Digest::of(&self.date.0.to_le_bytes());
        digest.add_numbers(&[self.seed, self.score.cast_unsigned()]);
        digest.add_numbers(&[self.length.into(), self.ticks.into(), self.time_ms.unwrap_or(0)]);
        digest.to_string()
    }

    pub fn is_own(&self) -> bool {
        self.received.is_none()
    }

    /// Whether both are the same score, perhaps under different players' names.
    pub fn is_same_game(&self, other: &Self) -> bool {
        self.id() == other.id() && self.replay == other.replay
    }
}

/// Where the level and the mods of a game came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayedFrom {
    Files,
    Replay,
}

/// Orders the scores of one leaderboard. A greater key is a better score.
pub type RankKey = (i64, i64, Reverse<u32>);

impl LeaderboardKey {
    pub fn measure(&self) -> Measure {
        self.trial.map_or(Measure::Score, |trial| trial.measure)
    }

    /// Returns the value that `entry` is ranked by: its time, its moves or its points.
    pub fn result_of(&self, entry: &HighScore) -> i64 {
        self.measure().pick(entry.time_ms.unwrap_or_default(), entry.ticks, entry.score)
    }

    /// Formats a value from [`Self::result_of`] for display.
    pub fn format_result(&self, result: i64) -> String {
        self.measure().show_in(self.trial, result)
    }

    pub fn medal(&self, entry: &HighScore) -> Option<Medal> {
        self.trial?.medal(self.result_of(entry))
    }

    /// Scores rank by their result, then by their points, then by fewer ticks.
    pub fn rank_key(&self, entry: &HighScore) -> RankKey {
        let result = self.result_of(entry);
        // Less time and fewer moves are better. `!` reverses the order as `-` would, and cannot
        // overflow.
        let first = if self.measure() == Measure::Score { result } else { !result };
        (first, entry.score, Reverse(entry.ticks))
    }

    /// Sorts the scores, best first, and keeps the best. The user's own and the received ones each
    /// have their own limit, so neither can push the other out. A daily game keeps every score.
    fn rank(&self, scores: &mut Vec<HighScore>) {
        scores.sort_by_key(|entry| (Reverse(self.rank_key(entry)), entry.date));
        if self.daily.is_some() {
            return;
        }
        let mut own = 0;
        let mut received = 0;
        scores.retain(|entry| {
            if entry.is_own() {
                own += 1;
                own <= TABLE_LENGTH
            } else {
                received += 1;
                received <= MAX_RECEIVED
            }
        });
    }

    /// Inserts `entry` by its rank, and returns its index if it is kept.
    fn insert(&self, scores: &mut Vec<HighScore>, entry: HighScore) -> Option<usize> {
        scores.push(entry.clone());
        let copies = |scores: &[HighScore]| scores.iter().filter(|it| **it == entry).count();
        let copies_before = copies(scores);
        self.rank(scores);
        if copies(scores) < copies_before {
            return None;
        }
        scores.iter().rposition(|it| *it == entry)
    }
}

impl ProfileFile for HallOfFame {
    const NAME: &str = "scores";
    const VERSION: u32 = 3;

    fn migrate(&mut self) {
        migrations::update_daily_ids(self);
    }
}

impl ScoreTable {
    fn new(leaderboard_key: LeaderboardKey) -> Self {
        Self {
            leaderboard_key,
            scores: Vec::new(),
            win: None,
            began_as_race: false,
            latest: None,
            rechecks: Vec::new(),
        }
    }
}

impl HallOfFame {
    /// Returns the user's own scores that count for one key, best first, whichever version they
    /// were set in.
    pub fn scores(&self, leaderboard_key: &LeaderboardKey) -> Vec<HighScore> {
        let mut scores = self.scores_with_received(leaderboard_key);
        scores.retain(HighScore::is_own);
        scores
    }

    /// Like [`Self::scores`], with the scores that others have sent among them.
    pub fn scores_with_received(&self, leaderboard_key: &LeaderboardKey) -> Vec<HighScore> {
        let counting = self.tables.iter().flat_map(|table| table.scores_for(&leaderboard_key.id));
        let mut scores = counting.cloned().collect();
        leaderboard_key.rank(&mut scores);
        scores
    }

    /// Returns the user's own best score.
    pub fn best(&self, leaderboard_key: &LeaderboardKey) -> Option<HighScore> {
        self.scores(leaderboard_key).into_iter().next()
    }

    /// Returns every reference to a replay. Each is a [`Profile::replay_name`].
    pub(super) fn replays_mut(&mut self) -> impl Iterator<Item = &mut Option<String>> {
        self.tables.iter_mut().flat_map(|table| &mut table.scores).map(|score| &mut score.replay)
    }

    fn position(&self, id: &str) -> Option<usize> {
        self.tables.iter().position(|table| table.leaderboard_key.id == id)
    }

    /// Removes `entry`, even if its player has been renamed since.
    fn remove(&mut self, leaderboard_key: &LeaderboardKey, entry: &HighScore) {
        for table in self.tables.iter_mut().filter(|it| it.leaderboard_key.id == leaderboard_key.id)
        {
            table.scores.extract_if(.., |it| it.is_same_game(entry)).next();
        }
        self.tables.retain(|table| !table.scores.is_empty());
    }

    fn add(
        &mut self,
        leaderboard_key: LeaderboardKey,
        entry: HighScore,
        played_from: PlayedFrom,
    ) -> Option<usize> {
        let place = leaderboard_key.insert(&mut self.scores(&leaderboard_key), entry.clone());
        let mut table = match self.position(&leaderboard_key.id) {
            Some(index) => self.tables.remove(index),
            None => ScoreTable {
                began_as_race: played_from == PlayedFrom::Replay,
                ..ScoreTable::new(leaderboard_key.clone())
            },
        };
        leaderboard_key.insert(&mut table.scores, entry);
        table.leaderboard_key = leaderboard_key;
        self.tables.insert(0, table);
        place
    }
}

impl Profile {
    pub fn hall_of_fame(&self) -> WithProblem<HallOfFame> {
        self.read_file()
    }

    /// Like [`Self::hall_of_fame`], for background work. A file that cannot be used reads as empty,
    /// and is left in place.
    pub fn peek_hall_of_fame(&self) -> HallOfFame {
        self.peek_file()
    }

    /// Adds the score of a finished game. Returns its index among the user's own, if it made their
    /// top ten and was saved. A game that was reloaded, taken over or played by a bot is never added.
    ///
    /// `replaced` is an earlier ending of the same game. It is removed in the same write, so that a
    /// failure cannot lose both scores.
    pub fn enter_score(
        &self,
        header: &Header,
        pace: Pace,
        entry: HighScore,
        played_from: PlayedFrom,
        replaced: Option<&(LeaderboardKey, HighScore)>,
    ) -> WithProblem<Option<usize>> {
        if !header.may_set_record() {
            return WithProblem { value: None, problem: None };
        }
        let leaderboard_key = LeaderboardKey::of(header, pace);
        let added = self.change_file(|hall: &mut HallOfFame| {
            if let Some((earlier_key, earlier)) = replaced {
                hall.remove(earlier_key, earlier);
            }
            hall.add(leaderboard_key, entry, played_from)
        });
        WithProblem { value: added.value.flatten(), problem: added.problem }
    }

    /// Like [`Self::enter_score`], for a game that was played from its files.
    #[cfg(test)]
    pub fn add_score(
        &self,
        header: &Header,
        pace: Pace,
        entry: HighScore,
    ) -> WithProblem<Option<usize>> {
        self.enter_score(header, pace, entry, PlayedFrom::Files, None)
    }

    /// Changes the player's name on `entry`, even if its rank has changed since.
    #[must_use]
    pub fn rename_score(
        &self,
        leaderboard_key: &LeaderboardKey,
        entry: &HighScore,
        player: &str,
    ) -> Option<Problem> {
        let rename = |hall: &mut HallOfFame| {
            let Some(index) = hall.position(&leaderboard_key.id) else { return };
            let scores = hall.tables[index].scores.iter_mut();
            // Another window may have renamed the replay in the meantime.
            let alike = scores.filter(|score| score.id() == entry.id());
            if let Some(found) = alike.min_by_key(|score| *score != entry) {
                found.player = player.into();
            }
        };
        self.change_file(rename).problem
    }

    /// Returns the name by which a score refers to a recording. That is its path inside the user's
    /// `replays` folder, so that the folder can be moved, or else its absolute path.
    pub fn replay_name(&self, recording: &Path) -> String {
        replay_name(&self.files.home, &self.files.cwd.join(recording))
    }

    /// Turns a [`Self::replay_name`] back into a path.
    pub fn replay_path(&self, name: &str) -> PathBuf {
        self.files.user_folder(Kind::Replay).join(name)
    }

    /// Returns the path of a score's replay. The file may have been deleted.
    pub fn replay_of(&self, entry: &HighScore) -> Option<PathBuf> {
        Some(self.replay_path(entry.replay.as_ref()?))
    }

    pub fn is_replay_of_a_score(&self, path: &Path) -> bool {
        let tables = self.hall_of_fame().value.tables;
        let mut scores = tables.iter().flat_map(|table| &table.scores);
        scores.any(|score| self.replay_of(score).as_deref() == Some(path))
    }

    /// Makes the scores that refer to the replay `from` refer to `to`, or to no replay.
    pub(in crate::store) fn repoint_scores(
        &self,
        from: &Path,
        to: Option<&Path>,
    ) -> Result<(), Problem> {
        let is_it =
            |name: &Option<String>| name.as_ref().is_some_and(|it| self.replay_path(it) == from);
        if !self.hall_of_fame().value.replays_mut().any(|name| is_it(name)) {
            return Ok(());
        }
        let changed = self.change_file(|hall: &mut HallOfFame| {
            for name in hall.replays_mut().filter(|name| is_it(name)) {
                *name = to.map(|path| self.replay_name(path));
            }
        });
        match changed {
            WithProblem { value: None, problem: Some(error) } => Err(error),
            _ => Ok(()),
        }
    }
}

/// Renames replays in the bytes of a `scores.json`, with no I/O. `renames` has pairs of
/// [`Profile::replay_name`]s, which all apply at once. Returns `None` if the file is damaged or too
/// new.
pub fn rename_replays(bytes: &[u8], renames: &[(&str, &str)]) -> Option<Vec<u8>> {
    let mut hall: HallOfFame = from_bytes(bytes)?;
    for name in hall.replays_mut().flatten() {
        if let Some(&(_, new_name)) = renames.iter().find(|(old_name, _)| old_name == name) {
            *name = new_name.into();
        }
    }
    to_bytes(&hall).ok()
}

/// See [`Profile::replay_name`]. Both paths are absolute.
pub fn replay_name(home: &Path, recording: &Path) -> String {
    let in_library = recording.strip_prefix(home.join(Kind::Replay.folder()));
    in_library.unwrap_or(recording).to_string_lossy().into()
}
