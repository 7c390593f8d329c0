//! Which levels have been won, and on which days the daily game was played.

use super::Store;
use super::saved::{Noted, Saved};
use crate::text::{Day, Problem};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// By [`Store::level_id`], in lower case.
    won: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    days: BTreeSet<Day>,
}

impl Saved for Progress {
    const NAME: &str = "progress";
    const VERSION: u32 = 2;

    fn version(&self) -> u32 {
        if self.days.is_empty() { 1 } else { 2 }
    }
}

impl Progress {
    pub fn has_won(&self, level_id: &str) -> bool {
        self.won.contains(&level_id.to_lowercase())
    }

    /// How many days in a row were played, up to today or, until that is played, yesterday.
    pub fn streak(&self, today: Day) -> usize {
        let last = today.0 - i32::from(!self.days.contains(&today));
        (0..).take_while(|back| self.days.contains(&Day(last - back))).count()
    }
}

impl Store {
    #[must_use]
    pub fn mark_played(&self, day: Day) -> Option<Problem> {
        self.change_saved(|progress: &mut Progress| progress.days.insert(day)).problem
    }

    pub fn progress(&self) -> Noted<Progress> {
        self.read_saved()
    }

    #[must_use]
    pub fn mark_won(&self, level_id: &str) -> Option<Problem> {
        self.change_saved(|progress: &mut Progress| progress.won.insert(level_id.to_lowercase()))
            .problem
    }
}
