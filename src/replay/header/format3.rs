//! The header of replay format 3. It adds the data that was carried into the level, the pace, and
//! whether the game was stepped.

use super::{ModList, Unchecked, unnamed_level};
use crate::engine::limits;
use crate::level::LevelFile;
use crate::level::notation::{Bounded, SettingsMap};
use crate::replay::{Origin, Seat};
use crate::text::Day;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
pub struct HeaderFile {
    rules: u32,
    seed: u64,
    players: Bounded<Seat, { limits::PLAYERS }>,
    #[serde(default = "unnamed_level")]
    level_id: String,
    level: LevelFile,
    #[serde(default)]
    mods: ModList,
    #[serde(default)]
    settings: SettingsMap,
    carry: Option<String>,
    #[serde(default)]
    reloaded: bool,
    #[serde(default)]
    taken_over: bool,
    #[serde(default)]
    stepped: bool,
    pace: Option<String>,
    daily: Option<Day>,
}

impl From<HeaderFile> for Unchecked {
    fn from(file: HeaderFile) -> Self {
        Self {
            rules: file.rules,
            seed: file.seed,
            players: file.players.count,
            seats: file.players.items,
            level_id: file.level_id,
            level: file.level,
            mods: file.mods,
            settings: file.settings,
            carry: file.carry,
            origin: Origin {
                reloaded: file.reloaded,
                taken_over: file.taken_over,
                stepped: file.stepped,
            },
            pace: file.pace,
            daily: file.daily,
        }
    }
}
