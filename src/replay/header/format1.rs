//! The header of replay format 1. It gives the number of players, and may name a bot for the last
//! seat.

use super::mods::{ModFile, ModList};
use super::{Unchecked, unnamed_level};
use crate::level::LevelFile;
use crate::level::notation::SettingsMap;
use crate::replay::{Origin, Seat};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
pub struct HeaderFile {
    rules: u32,
    seed: u64,
    players: u8,
    #[serde(default = "unnamed_level")]
    level_id: String,
    level: LevelFile,
    #[serde(default)]
    mods: ModList<SingleFile>,
    #[serde(default)]
    settings: SettingsMap,
    bot: Option<String>,
    #[serde(default)]
    reloaded: bool,
    #[serde(default)]
    taken_over: bool,
}

#[derive(Deserialize)]
#[serde(rename = "Mod", deny_unknown_fields)]
struct SingleFile {
    name: String,
    source: String,
}

impl From<HeaderFile> for Unchecked {
    fn from(file: HeaderFile) -> Self {
        let HeaderFile { rules, seed, level_id, level, mods, settings, .. } = file;
        let whole = |SingleFile { name, source }| ModFile { name, source, files: <_>::default() };
        let mods =
            ModList { items: mods.items.into_iter().map(whole).collect(), count: mods.count };
        let players = file.players.into();
        let mut seats = vec![Seat::default(); players];
        if let Some((last, bot)) = seats.last_mut().zip(file.bot) {
            *last = Seat::Bot(bot);
        }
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
            daily: None,
        }
    }
}
