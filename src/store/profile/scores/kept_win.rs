//! The inputs of one win in each table, so that it can be checked after an edit even if its replay
//! has been deleted.

use super::HallOfFame;
use crate::engine::Carry;
use crate::level::notation::Place;
use crate::replay::{self, Header, Log, Replay};
use crate::store::profile::Profile;
use crate::store::profile::leaderboard_key::LeaderboardKey;
use crate::text::Problem;
use serde::{Deserialize, Serialize};

/// The replay format that the entries are written in.
const ENTRY_FORMAT: u32 = 3;

/// The parts of a one-player replay that its level and mods do not give.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptWin {
    seed: u64,
    #[serde(default, skip_serializing_if = "Carry::is_empty")]
    carry: Carry,
    /// The lines of its inputs, and its `end` line.
    entries: String,
}

impl KeptWin {
    pub fn of(header: &Header, log: &Log) -> Self {
        let mut kept = Log::of_presses(log.presses.iter());
        kept.checkpoints.extend(log.checkpoints.last());
        let entries = kept.written_after(String::new());
        Self { seed: header.seed, carry: header.carry.clone(), entries }
    }

    /// Returns its inputs as a replay on the level and mods of `game`.
    pub fn replay_on(&self, game: &Header) -> Option<Replay> {
        let log = replay::parse_entries(Place::start(&self.entries), ENTRY_FORMAT, 1).ok()?;
        let header = Header { seed: self.seed, carry: self.carry.clone(), ..game.clone() };
        Some(Replay { header, log })
    }
}

impl Profile {
    /// Keeps a win in its table if it set the best score, or if the table has no win yet.
    #[must_use]
    pub fn keep_win(&self, key: &LeaderboardKey, win: KeptWin, is_best: bool) -> Option<Problem> {
        let keep = |hall: &mut HallOfFame| {
            let Some(index) = hall.position(&key.id) else { return };
            let kept = &mut hall.tables[index].win;
            if is_best || kept.is_none() {
                *kept = Some(win);
            }
        };
        self.change_file(keep).problem
    }
}
