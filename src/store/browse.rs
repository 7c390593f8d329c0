//! What the replay browser shows about each replay. No game is simulated.

use super::{Date, File, Kind, Store};
use crate::engine::Outcome;
use crate::replay::{Origin, Replay, Seat};
use crate::text::Problem;
use std::cmp::Reverse;

#[derive(Clone, Debug, PartialEq)]
pub struct ListedReplay {
    pub file: File,
    /// When it was last written; `None` for a built-in one.
    pub date: Option<Date>,
    /// Or why it cannot be read.
    pub summary: Result<ReplaySummary, Problem>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ReplaySummary {
    pub level_name: String,
    pub mods: Vec<String>,
    pub seats: Vec<Seat>,
    pub origin: Origin,
    pub ticks: u32,
    /// `None` if no result was recorded.
    pub outcome: Option<Outcome>,
}

impl Store {
    /// Saved replays, newest first, then the built-in ones. Each is read whole, so a folder of
    /// very long ones takes a while.
    pub fn replays(&self) -> Vec<ListedReplay> {
        let modified = |file: &File| file.path()?.metadata().ok()?.modified().ok();
        let mut files = self.list(Kind::Replay);
        files.sort_by_cached_key(|file| Reverse(modified(file)));
        let listed = |file: File| {
            let (date, summary) = (modified(&file).map(Date::from), file.replay().map(summary));
            ListedReplay { file, date, summary }
        };
        files.into_iter().map(listed).collect()
    }
}

fn summary(Replay { header, log }: Replay) -> ReplaySummary {
    ReplaySummary {
        level_name: header.level.name,
        mods: header.mods.into_iter().map(|source| source.name).collect(),
        seats: header.seats,
        origin: header.origin,
        ticks: log.last_tick(),
        outcome: log.checkpoints.iter().rev().find_map(|checkpoint| checkpoint.outcome),
    }
}
