//! Which levels have been won.

use super::Store;
use super::saved::{Noted, Saved};
use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// File names less their endings, in lower case.
    won: BTreeSet<String>,
}

impl Saved for Progress {
    const NAME: &str = "progress";
    const VERSION: u32 = 1;
}

impl Progress {
    pub fn has_won(&self, level_id: &str) -> bool {
        self.won.contains(&level_id.to_lowercase())
    }
}

impl Store {
    pub fn progress(&self) -> Noted<Progress> {
        self.read_saved()
    }

    #[must_use]
    pub fn mark_won(&self, level_id: &str) -> Option<Problem> {
        self.change_saved(|progress: &mut Progress| progress.won.insert(level_id.to_lowercase()))
            .problem
    }
}
