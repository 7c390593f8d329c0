//! The starting files that `moonsnake new` writes for a level, a mod and a bot.

use super::kind::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Level,
    Mod,
    Bot,
}

impl Template {
    pub fn kind(self) -> Kind {
        [Kind::Level, Kind::Mod, Kind::Bot][self as usize]
    }

    pub fn text(self, name: &str) -> String {
        let texts = [include_str!("level.ron"), include_str!("mod.lua"), include_str!("bot.lua")];
        texts[self as usize].replace("NAME", name)
    }
}
