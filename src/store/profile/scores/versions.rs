//! Which scores count in which versions of a game.

use super::{HallOfFame, HighScore, ScoreTable};
use crate::script::Settings;
use crate::store::profile::Profile;
use crate::store::profile::leaderboard_key::LeaderboardKey;
use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

/// A table keeps its rechecks for this many versions.
const MAX_RECHECKS: usize = 8;

/// One version of a game's files, with what is needed to find them again after a change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameVersion {
    pub leaderboard_key: LeaderboardKey,
    /// The [`crate::store::level_digest`], which finds the level after it is renamed.
    pub level_digest: String,
    /// The level's path, if the menus do not list it.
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
    /// The [`crate::store::mod_digest`], which finds the mod after it is renamed.
    pub digest: String,
}

/// The results of simulating a table's replays under another version of its game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recheck {
    /// That version's [`LeaderboardKey::id`].
    pub version_id: String,
    /// Whether each replay reaches the same result, by [`HighScore::id`]. A score that has not been
    /// replayed is absent.
    pub holds: BTreeMap<String, bool>,
    /// Whether a replay that won still wins, once that is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub still_won: Option<bool>,
}

impl Recheck {
    pub fn is_won(&self) -> bool {
        self.still_won == Some(true)
    }
}

/// The changes to save after one table has been checked against its game's files.
#[derive(Clone, Debug, PartialEq)]
pub struct TableUpdate {
    pub table_id: String,
    pub latest: GameVersion,
    /// Whether the level was renamed. Another level may then take its old name.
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
        self.rechecks.iter().find(|recheck| recheck.version_id == id)
    }

    /// Returns those of its scores that count on the leaderboard `id`.
    pub(super) fn scores_for(&self, id: &str) -> impl Iterator<Item = &HighScore> {
        self.scores.iter().filter(move |score| self.counts_in(id, score))
    }

    pub fn counts_in(&self, id: &str, score: &HighScore) -> bool {
        let holds = |recheck: &Recheck| recheck.holds.get(&score.id()) == Some(&true);
        self.leaderboard_key.id == id || self.recheck_for(id).is_some_and(holds)
    }

    /// Merges `new` into the rechecks, and drops those of the least recently used versions.
    pub(super) fn add_recheck(&mut self, new: &Recheck) {
        let known = self.rechecks.extract_if(.., |known| known.version_id == new.version_id).next();
        let mut recheck = known.unwrap_or_else(|| new.clone());
        recheck.holds.extend(new.holds.clone());
        recheck.holds.retain(|id, _| self.scores.iter().any(|score| score.id() == *id));
        recheck.still_won = recheck.still_won.max(new.still_won);
        self.rechecks.insert(0, recheck);
        self.rechecks.truncate(MAX_RECHECKS);
    }

    pub fn latest_key(&self) -> &LeaderboardKey {
        self.latest.as_ref().map_or(&self.leaderboard_key, |latest| &latest.leaderboard_key)
    }
}

impl HallOfFame {
    /// Returns a leaderboard for the current version of each game, followed by one for the scores
    /// that no longer count in it. The game that was played last comes first, and empty
    /// leaderboards are left out.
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
            let scores = self.scores_with_received(&leaderboard_key);
            if !scores.is_empty() {
                boards.push(Leaderboard { leaderboard_key, scores, is_earlier_version: false });
            }
            boards.extend(earlier);
        }
        boards
    }
}

/// Returns a leaderboard of these tables' scores that do not count in `latest`. It is not cut to
/// ten, since each score is among the best of its own version.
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
    pub fn update_tables(&self, updates: &[TableUpdate]) -> Option<Problem> {
        let save = |hall: &mut HallOfFame| {
            for update in updates {
                let Some(index) = hall.position(&update.table_id) else { continue };
                let table = &mut hall.tables[index];
                table.latest = Some(update.latest.clone());
                if update.was_renamed {
                    table.leaderboard_key.level_id = update.latest.leaderboard_key.level_id.clone();
                }
                update.rechecks.iter().rev().for_each(|recheck| table.add_recheck(recheck));
            }
        };
        self.change_file(save).problem
    }
}
