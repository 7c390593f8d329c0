//! Which scores count in which versions of a game.

use super::{HallOfFame, Score, Table};
use crate::script::Settings;
use crate::store::{Contest, Store};
use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

/// A table remembers its verdicts for this many versions.
const VERSIONS_REMEMBERED: usize = 8;

/// A game as its files had it at some time, with what it takes to find them again after a change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameVersion {
    pub contest: Contest,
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
pub struct Verdicts {
    /// That version's [`Contest::key`].
    pub key: String,
    /// By [`Score::id`], whether the replay reaches the same result. A score that has not been
    /// replayed is absent.
    pub holds: BTreeMap<String, bool>,
    /// Whether a replay that won still wins, once that is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub still_won: Option<bool>,
}

/// What was found out about one table.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub table_key: String,
    pub latest: GameVersion,
    /// Whether the level has left its old name, which another level may then take.
    pub was_renamed: bool,
    pub verdicts: Vec<Verdicts>,
}

/// A list of scores as the hall of fame shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Leaderboard {
    pub contest: Contest,
    pub scores: Vec<Score>,
    /// Whether these are the scores that no longer count, from all earlier versions of the game.
    pub is_earlier_version: bool,
}

impl Table {
    pub fn verdicts_for(&self, key: &str) -> Option<&Verdicts> {
        self.verdicts.iter().find(|verdicts| verdicts.key == key)
    }

    /// Those of its scores that count in the contest of this key.
    pub(super) fn scores_for(&self, key: &str) -> impl Iterator<Item = &Score> {
        self.scores.iter().filter(move |score| self.counts_in(key, score))
    }

    pub fn counts_in(&self, key: &str, score: &Score) -> bool {
        let holds = |verdicts: &Verdicts| verdicts.holds.get(&score.id()) == Some(&true);
        self.contest.key == key || self.verdicts_for(key).is_some_and(holds)
    }

    /// Adds to what is known of a version, and forgets the versions that were used longest ago.
    pub(super) fn remember(&mut self, new: &Verdicts) {
        let known = self.verdicts.extract_if(.., |known| known.key == new.key).next();
        let mut verdicts = known.unwrap_or_else(|| new.clone());
        verdicts.holds.extend(new.holds.clone());
        verdicts.holds.retain(|id, _| self.scores.iter().any(|score| score.id() == *id));
        verdicts.still_won = verdicts.still_won.max(new.still_won);
        self.verdicts.insert(0, verdicts);
        self.verdicts.truncate(VERSIONS_REMEMBERED);
    }

    pub fn latest_contest(&self) -> &Contest {
        self.latest.as_ref().map_or(&self.contest, |latest| &latest.contest)
    }
}

impl HallOfFame {
    /// A leaderboard for each game as it now is, followed by one for the scores that no longer count
    /// in it. The game that was played last comes first, and an empty leaderboard is left out.
    pub fn leaderboards(&self) -> Vec<Leaderboard> {
        let mut games: Vec<Vec<&Table>> = Vec::new();
        let mut places = HashMap::new();
        for table in &self.tables {
            let place = *places.entry(&table.latest_contest().key).or_insert_with(|| {
                games.push(Vec::new());
                games.len() - 1
            });
            games[place].push(table);
        }
        let mut boards = Vec::new();
        for tables in games {
            let contest = tables[0].latest_contest().clone();
            let earlier = earlier_version(&tables, &contest);
            let scores = self.scores(&contest);
            if !scores.is_empty() {
                boards.push(Leaderboard { contest, scores, is_earlier_version: false });
            }
            boards.extend(earlier);
        }
        boards
    }
}

/// All the scores of these tables that do not count in `latest`. None is cut, since each is among
/// the best of its own version.
fn earlier_version(tables: &[&Table], latest: &Contest) -> Option<Leaderboard> {
    let mut last_played = None;
    let mut scores = Vec::new();
    for table in tables {
        for score in table.scores.iter().filter(|score| !table.counts_in(&latest.key, score)) {
            last_played.get_or_insert(&table.contest);
            scores.push(score.clone());
        }
    }
    let contest = Contest { level_name: latest.level_name.clone(), ..last_played?.clone() };
    scores.sort_by_key(|score| (std::cmp::Reverse(contest.merit(score)), score.date));
    Some(Leaderboard { contest, scores, is_earlier_version: true })
}

impl Store {
    #[must_use]
    pub fn save_reviews(&self, reviews: &[Review]) -> Option<Problem> {
        let save = |hall: &mut HallOfFame| {
            for review in reviews {
                let Some(index) = hall.position(&review.table_key) else { continue };
                let table = &mut hall.tables[index];
                table.latest = Some(review.latest.clone());
                if review.was_renamed {
                    table.contest.level_id = review.latest.contest.level_id.clone();
                }
                review.verdicts.iter().rev().for_each(|verdicts| table.remember(verdicts));
            }
        };
        self.change_saved(save).problem
    }
}
