//! The three-way merge of the hall of fame, score by score.

use super::{HallOfFame, HighScore, ScoreTable};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

impl HallOfFame {
    /// Merges two versions that were both made from `base`. It keeps what either side added,
    /// removed or renamed. Where both changed the same thing, `ours` wins.
    pub(in crate::store) fn merge(base: &Self, ours: &Self, theirs: &Self) -> Self {
        let sides = [base, ours, theirs].map(|side| {
            let by_key = side.tables.iter().map(|table| (&table.leaderboard_key.id, table));
            by_key.collect::<HashMap<_, _>>()
        });
        let mut seen = HashSet::new();
        let mut tables = Vec::new();
        for ScoreTable { leaderboard_key, .. } in ours.tables.iter().chain(&theirs.tables) {
            if seen.insert(&leaderboard_key.id) {
                let empty = ScoreTable::new(leaderboard_key.clone());
                let [base, ours, theirs] = sides
                    .each_ref()
                    .map(|side| side.get(&leaderboard_key.id).copied().unwrap_or(&empty));
                tables.push(merge_table(base, ours, theirs));
            }
        }
        tables.retain(|table| !table.scores.is_empty());
        tables.sort_by_key(|table| Reverse(table.scores.iter().map(|score| score.date).max()));
        Self { tables }
    }
}

fn merge_table(base: &ScoreTable, ours: &ScoreTable, theirs: &ScoreTable) -> ScoreTable {
    let mut table = ScoreTable {
        leaderboard_key: merge_value(
            &base.leaderboard_key,
            &ours.leaderboard_key,
            &theirs.leaderboard_key,
        ),
        scores: merge_scores(&base.scores, &ours.scores, &theirs.scores),
        win: merge_value(&base.win, &ours.win, &theirs.win),
        began_as_race: ours.began_as_race || theirs.began_as_race,
        latest: merge_value(&base.latest, &ours.latest, &theirs.latest),
        rechecks: Vec::new(),
    };
    table.leaderboard_key.rank(&mut table.scores);
    for recheck in ours.rechecks.iter().chain(&theirs.rechecks).rev() {
        table.add_recheck(recheck);
    }
    table
}

fn merge_scores(base: &[HighScore], ours: &[HighScore], theirs: &[HighScore]) -> Vec<HighScore> {
    let mut unmatched_base = base.to_vec();
    let mut unmatched_theirs = theirs.to_vec();
    let mut merged = Vec::new();
    for our in ours {
        match (take_match(&mut unmatched_base, our), take_match(&mut unmatched_theirs, our)) {
            (Some(base), Some(their)) => merged.push(HighScore {
                player: merge_value(&base.player, &our.player, &their.player),
                replay: merge_value(&base.replay, &our.replay, &their.replay),
                ..base
            }),
            // They removed it.
            (Some(_), None) => {}
            // Both have it, as when a backup is restored. That may bring its replay back.
            (None, Some(their)) => {
                merged
                    .push(HighScore { replay: our.replay.clone().or(their.replay), ..our.clone() });
            }
            (None, None) => merged.push(our.clone()),
        }
    }
    // A score that only they have is new, unless the base has it too. In that case we removed it.
    unmatched_theirs.retain(|their| take_match(&mut unmatched_base, their).is_none());
    merged.extend(unmatched_theirs);
    merged
}

/// Removes and returns the first of `scores` that has the same id as `entry`.
fn take_match(scores: &mut Vec<HighScore>, entry: &HighScore) -> Option<HighScore> {
    let id = entry.id();
    let index = scores.iter().position(|score| score.id() == id)?;
    Some(scores.remove(index))
}

/// Returns the value of the side that changed it, or ours if both did.
fn merge_value<T: Clone + PartialEq>(base: &T, ours: &T, theirs: &T) -> T {
    if ours == base { theirs.clone() } else { ours.clone() }
}
