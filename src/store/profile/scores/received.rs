//! The scores of replays that other people have sent.

use super::{HallOfFame, HighScore, ScoreTable};
use crate::replay::{Entry, Replay};
use crate::store::digest::Digest;
use crate::store::files::WithProblem;
use crate::store::profile::Profile;
use crate::store::profile::leaderboard_key::{LeaderboardKey, level_digest};
use crate::text::Problem;

/// Identifies one game by one person. It is the same whether the replay came as a file, a page or
/// a message. It covers the names, because two friends may solve a puzzle with the same moves.
pub fn received_id(Replay { header, log }: &Replay) -> String {
    let mut digest = Digest::of(level_digest(&header.level).as_bytes());
    digest.add_numbers(&[header.seed, log.checkpoints.last().map_or(0, |end| end.hash)]);
    header.seats.iter().for_each(|seat| digest.add_text(&seat.to_ron()));
    header.mods.iter().for_each(|source| digest.add_text(&source.name));
    log.presses.iter().for_each(|press| digest.add_text(&Entry::Press(press).to_string()));
    digest.to_string()
}

impl HallOfFame {
    pub fn all_scores(&self) -> impl Iterator<Item = &HighScore> {
        self.tables.iter().flat_map(|table| &table.scores)
    }

    fn add_received(&mut self, key: &LeaderboardKey, entry: HighScore) -> Option<usize> {
        let mut known = self.tables.iter_mut().flat_map(|table| &mut table.scores);
        if let Some(known) = known.find(|score| score.received == entry.received) {
            // Its earlier replay may have been deleted.
            known.replay = entry.replay;
            return None;
        }
        let place = key.insert(&mut self.scores_with_received(key), entry.clone());
        // An existing table keeps its key, so that a sender cannot rename it or change its medals.
        let mut table = match self.position(&key.id) {
            Some(index) => self.tables.remove(index),
            None => ScoreTable { began_as_race: true, ..ScoreTable::new(key.clone()) },
        };
        key.insert(&mut table.scores, entry);
        self.tables.insert(0, table);
        place
    }
}

impl Profile {
    /// Adds a received score, unless it is already in a table. Returns its index among all scores
    /// of its leaderboard, if it is new, was kept and was saved.
    pub fn enter_received_score(
        &self,
        key: &LeaderboardKey,
        entry: HighScore,
    ) -> WithProblem<Option<usize>> {
        let added = self.change_file(|hall: &mut HallOfFame| hall.add_received(key, entry));
        WithProblem { value: added.value.flatten(), problem: added.problem }
    }

    #[must_use]
    pub fn remove_received_score(&self, entry: &HighScore) -> Option<Problem> {
        let remove = |hall: &mut HallOfFame| {
            for table in &mut hall.tables {
                table.scores.retain(|score| score.is_own() || score.received != entry.received);
            }
            hall.tables.retain(|table| !table.scores.is_empty());
        };
        self.change_file(remove).problem
    }
}
