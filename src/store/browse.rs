//! What the replay browser shows about each replay. No game is simulated.

use super::files::{Metadata, locked};
use super::{Date, File, Kind, Store};
use crate::engine::Outcome;
use crate::replay::{Origin, Replay, Seat, Tally};
use crate::text::Problem;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;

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
    /// The time and the scores at that result, where the replay's format has them.
    pub tally: Option<Tally>,
}

/// What the last listing made of each file, and the file's size and time just before.
pub(super) type Summaries =
    Mutex<HashMap<PathBuf, (Option<Metadata>, Result<ReplaySummary, Problem>)>>;

impl Store {
    /// Saved replays, newest first, then the built-in ones. Each that is new or changed since the
    /// last call is read whole, so a folder of very long ones takes a while.
    pub fn replays(&self) -> Vec<ListedReplay> {
        let mut files: Vec<_> =
            self.list(Kind::Replay).into_iter().map(|file| (file.metadata(), file)).collect();
        files.sort_by_key(|(metadata, _)| Reverse(metadata.and_then(|found| found.modified)));
        let mut known = locked(&self.summaries);
        let mut earlier = std::mem::take(&mut *known);
        let listed = |(metadata, file): (Option<Metadata>, File)| {
            let read = match earlier.remove(&file.reference()) {
                Some((then, summary)) if then == metadata => Ok(summary),
                _ => (file.bytes(Kind::Replay))
                    .map(|bytes| file.replay_in(&bytes).map(|read| summary(read.value))),
            };
            // One that could not be opened is tried again, as that can pass with no change to it.
            let summary = read.and_then(|summary| {
                known.insert(file.reference(), (metadata, summary.clone()));
                summary
            });
            let date = metadata.and_then(|found| found.modified).map(Date::from);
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
        tally: log.tallies.last().copied(),
    }
}
