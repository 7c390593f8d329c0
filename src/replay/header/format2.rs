//! The header of replay format 2. It names each player, and holds all files of each mod.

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
    #[serde(default)]
    reloaded: bool,
    #[serde(default)]
    taken_over: bool,
    daily: Option<Day>,
}

impl From<HeaderFile> for Unchecked {
    fn from(file: HeaderFile) -> Self {
        let HeaderFile { rules, seed, level_id, level, mods, settings, daily, .. } = file;
        let Bounded { items: seats, count: players } = file.players;
        let origin =
            Origin { reloaded: file.reloaded, taken_over: file.taken_over, stepped: false };
        Self {
            rules,
            seed,
            players,
            seats,
            level_id,
            level,
            mods,
            settings,
            carry: None,
            origin,
            pace: None,
            daily,
        }
    }
}
