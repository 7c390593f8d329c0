//! Which scores count in which versions of a game.

use super::{HallOfFame, HighScore, ScoreTable};
use crate::script::Settings;
use crate::store::profile::Profile;
use crate::store::profile::leaderboard_key::LeaderboardKey;
use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

/// A table remembers its verdicts for this many versions.
const VERSIONS_REMEMBERED: usize = 8;

/// A game as its files had it at some time, with what it takes to find them again after a change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameVersion {
    pub leaderboard_key: LeaderboardKey,
    /// From [`crate::store::level_digest`]. It finds a level that was renamed.
    pub level_digest: String,
    /// Where the level is, if the menus do not list it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level_path: Option<PathBuf>,
    /// The mods that the player added to the level's own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub added_mods: Vec<AddedMod>,
    /// The settings that the player changed from the level's own.
    #[serde(default, skip_serializing_if = "Settings::is_empty")]
    pub added_settings: Settings,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AddedMod {
    pub name: String,
    /// From [`crate::store::mod_digest`]. It finds a mod that was renamed.
    pub digest: String,
}

/// How a table's replays fared under another version of its game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recheck {
    /// That version's [`LeaderboardKey::id`].
    pub version_id: String,
    /// By [`HighScore::id`], whether the replay reaches the same result. A score that has not been
    /// replayed is absent.
    pub holds: BTreeMap<String, bool>,
    /// Whether a replay that won still wins, once that is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub still_won: Option<bool>,
}

/// What was found out about one table.
#[derive(Clone, Debug, PartialEq)]
pub struct TableUpdate {
    pub table_id: String,
    pub latest: GameVersion,
    /// Whether the level has left its old name, which another level may then take.
    pub was_renamed: bool,
    pub rechecks: Vec<Recheck>,
}

/// A list of scores as the hall of fame shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Leaderboard {
    pub leaderboard_key: LeaderboardKey,
    pub scores: Vec<HighScore>,
    /// Whether these are the scores that no longer count, from all earlier versions of the game.
    pub is_earlier_version: bool,
}

impl ScoreTable {
    pub fn recheck_for(&self, id: &str) -> Option<&Recheck> {
        self.rechecks.iter().find(|rechecks| rechecks.version_id == id)
    }

    /// Those of its scores that count in the contest of this id.
    pub(super) fn scores_for(&self, id: &str) -> impl Iterator<Item = &HighScore> {
        self.scores.iter().filter(move |score| self.counts_in(id, score))
    }

    pub fn counts_in(&self, id: &str, score: &HighScore) -> bool {
        let holds = |rechecks: &Recheck| rechecks.holds.get(&score.id()) == Some(&true);
        self.leaderboard_key.id == id || self.recheck_for(id).is_some_and(holds)
    }

    /// Adds to what is known of a version, and forgets the versions that were used longest ago.
    pub(super) fn remember(&mut self, new: &Recheck) {
        let known = self.rechecks.extract_if(.., |known| known.version_id == new.version_id).next();
        let mut rechecks = known.unwrap_or_else(|| new.clone());
        rechecks.holds.extend(new.holds.clone());
        rechecks.holds.retain(|id, _| self.scores.iter().any(|score| score.id() == *id));
        rechecks.still_won = rechecks.still_won.max(new.still_won);
        self.rechecks.insert(0, rechecks);
        self.rechecks.truncate(VERSIONS_REMEMBERED);
    }

    pub fn latest_key(&self) -> &LeaderboardKey {
        self.latest.as_ref().map_or(&self.leaderboard_key, |latest| &latest.leaderboard_key)
    }
}

impl HallOfFame {
    /// A leaderboard for each game as it now is, followed by one for the scores that no longer count
    /// in it. The game that was played last comes first, and an empty leaderboard is left out.
    pub fn leaderboards(&self) -> Vec<Leaderboard> {
        let mut games: Vec<Vec<&ScoreTable>> = Vec::new();
        let mut places = HashMap::new();
        for table in &self.tables {
            let place = *places.entry(&table.latest_key().id).or_insert_with(|| {
                games.push(Vec::new());
                games.len() - 1
            });
            games[place].push(table);
        }
        let mut boards = Vec::new();
        for tables in games {
            let leaderboard_key = tables[0].latest_key().clone();
            let earlier = earlier_version(&tables, &leaderboard_key);
            let scores = self.scores(&leaderboard_key);
            if !scores.is_empty() {
                boards.push(Leaderboard { leaderboard_key, scores, is_earlier_version: false });
            }
            boards.extend(earlier);
        }
        boards
    }
}

/// All the scores of these tables that do not count in `latest`. None is cut, since each is among
/// the best of its own version.
fn earlier_version(tables: &[&ScoreTable], latest: &LeaderboardKey) -> Option<Leaderboard> {
    let mut last_played = None;
    let mut scores = Vec::new();
    for table in tables {
        for score in table.scores.iter().filter(|score| !table.counts_in(&latest.id, score)) {
            last_played.get_or_insert(&table.leaderboard_key);
            scores.push(score.clone());
        }
    }
    let leaderboard_key =
        LeaderboardKey { level_name: latest.level_name.clone(), ..last_played?.clone() };
    scores.sort_by_key(|score| (std::cmp::Reverse(leaderboard_key.rank_key(score)), score.date));
    Some(Leaderboard { leaderboard_key, scores, is_earlier_version: true })
}

impl Profile {
    #[must_use]
    pub fn update_tables(&self, reviews: &[TableUpdate]) -> Option<Problem> {
        let save = |hall: &mut HallOfFame| {
            for review in reviews {
                let Some(index) = hall.position(&review.table_id) else { continue };
                let table = &mut hall.tables[index];
                table.latest = Some(review.latest.clone());
                if review.was_renamed {
                    table.leaderboard_key.level_id = review.latest.leaderboard_key.level_id.clone();
                }
                review.rechecks.iter().rev().for_each(|rechecks| table.remember(rechecks));
            }
        };
        self.change_saved(save).problem
    }
}
