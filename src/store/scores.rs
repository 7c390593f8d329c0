//! The hall of fame.

use super::saved::{Noted, Saved};
use super::{Contest, Date, Kind, Pace, Store};
use crate::level::{Measure, Medal};
use crate::replay::Header;
use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::path::{Path, PathBuf};

const TABLE_LENGTH: usize = 10;
/// Daily tables past this many keep only their best entry, since each entry keeps its replay too.
const WHOLE_DAILY_TABLES: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HallOfFame {
    /// The one that took an entry last comes first.
    pub tables: Vec<Table>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    #[serde(flatten)]
    pub contest: Contest,
    /// The best first: by [`Contest::merit`], then by who got there first.
    pub scores: Vec<Score>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub player: String,
    pub score: i64,
    pub length: u32,
    pub ticks: u32,
    /// Of game time. A turn-based game has none, nor has an entry from release 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<u64>,
    pub date: Date,
    pub seed: u64,
    /// From [`Store::replay_name`]; `None` if the game could not be recorded.
    pub replay: Option<String>,
}

/// The greater is the better.
pub type Merit = (i64, i64, Reverse<u32>);

impl Contest {
    pub fn measure(&self) -> Measure {
        self.trial.map_or(Measure::Score, |trial| trial.measure)
    }

    /// What `entry` comes to in this contest's measure.
    pub fn figure(&self, entry: &Score) -> i64 {
        self.measure().pick(entry.time_ms.unwrap_or_default(), entry.ticks, entry.score)
    }

    pub fn medal(&self, entry: &Score) -> Option<Medal> {
        self.trial?.medal(self.figure(entry))
    }

    /// Entries rank by their figure, then by their score, then by fewer ticks.
    pub fn merit(&self, entry: &Score) -> Merit {
        let figure = self.figure(entry);
        // `!` reverses the order, as `-` would, and cannot overflow.
        let first = if self.measure() == Measure::Score { figure } else { !figure };
        (first, entry.score, Reverse(entry.ticks))
    }
}

impl Saved for HallOfFame {
    const NAME: &str = "scores";
    const VERSION: u32 = 2;

    fn version(&self) -> u32 {
        let mut contests = self.tables.iter().map(|table| &table.contest);
        if contests.all(|it| it.trial.is_none() && it.daily.is_none()) { 1 } else { 2 }
    }
}

impl HallOfFame {
    /// The entries of one contest, best first.
    pub fn scores(&self, contest: &Contest) -> &[Score] {
        let table = self.tables.iter().find(|table| table.contest.key == contest.key);
        table.map_or(&[], |table| &table.scores)
    }

    pub fn best(&self, contest: &Contest) -> Option<&Score> {
        self.scores(contest).first()
    }

    fn add(&mut self, contest: Contest, entry: Score) -> Option<usize> {
        let merit = |entry: &Score| contest.merit(entry);
        let mut scores = self.scores(&contest).to_vec();
        let place = scores.iter().take_while(|other| merit(other) >= merit(&entry)).count();
        if place >= TABLE_LENGTH {
            return None;
        }
        scores.insert(place, entry);
        scores.truncate(TABLE_LENGTH);
        self.tables.retain(|table| table.contest.key != contest.key);
        self.tables.insert(0, Table { contest, scores });
        let daily = self.tables.iter_mut().filter(|table| table.contest.daily.is_some());
        daily.skip(WHOLE_DAILY_TABLES).for_each(|table| table.scores.truncate(1));
        Some(place)
    }
}

impl Store {
    pub fn hall_of_fame(&self) -> Noted<HallOfFame> {
        self.read_saved()
    }

    /// Enters a finished game, and gives its index in the table if it made the top ten and was
    /// saved. Reloaded, taken-over and bot games never do.
    pub fn add_score(&self, header: &Header, pace: Pace, entry: Score) -> Noted<Option<usize>> {
        if !header.may_set_record() {
            return Noted { value: None, problem: None };
        }
        let contest = Contest::of(header, pace);
        let added = self.change_saved(|hall: &mut HallOfFame| hall.add(contest, entry));
        Noted { value: added.value.flatten(), problem: added.problem }
    }

    /// Takes `entry` out, whatever name it has been given since.
    #[must_use]
    pub fn remove_score(&self, contest: &Contest, entry: &Score) -> Option<Problem> {
        let is_it = |it: &Score| *it == Score { player: it.player.clone(), ..entry.clone() };
        let remove = |hall: &mut HallOfFame| {
            for table in hall.tables.iter_mut().filter(|table| table.contest.key == contest.key) {
                table.scores.extract_if(.., |it| is_it(it)).next();
            }
            hall.tables.retain(|table| !table.scores.is_empty());
        };
        self.change_saved(remove).problem
    }

    /// Puts another name on `entry`, wherever other games have moved it to since.
    #[must_use]
    pub fn rename_score(&self, contest: &Contest, entry: &Score, player: &str) -> Option<Problem> {
        let rename = |hall: &mut HallOfFame| {
            let tables = hall.tables.iter_mut().filter(|table| table.contest.key == contest.key);
            if let Some(found) = tables.flat_map(|table| &mut table.scores).find(|e| *e == entry) {
                found.player = player.into();
            }
        };
        self.change_saved(rename).problem
    }

    /// How a score refers to a recording: by file name in the user's folder, so that the folder can
    /// be moved, and by full path elsewhere.
    pub fn replay_name(&self, recording: &Path) -> String {
        let full = self.cwd.join(recording);
        full.strip_prefix(self.user_folder(Kind::Replay)).unwrap_or(&full).to_string_lossy().into()
    }

    /// Where the replay of `entry` was saved.
    pub fn replay_of(&self, entry: &Score) -> Option<PathBuf> {
        Some(self.user_folder(Kind::Replay).join(entry.replay.as_ref()?))
    }
}
