//! The kinds of file that have names, and how to tell them apart.

use crate::{level, replay, script};
use std::path::Path;

/// The editor's definitions of the Lua API: Lua, but neither a mod nor a bot.
pub const DEFINITIONS_FILE: &str = "moonsnake.d.lua";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Level,
    Mod,
    Bot,
    Replay,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Level, Self::Mod, Self::Bot, Self::Replay];

    /// Judges by the ending alone, in any letter case, so every script is a `Mod`.
    pub fn of(path: &Path) -> Option<Self> {
        let ending = path.extension().filter(|_| !is_definitions(path))?;
        Self::ALL.into_iter().find(|kind| ending.eq_ignore_ascii_case(kind.ending()))
    }

    /// `Bot` for Lua that defines a global `steer`, else `Mod`. Nothing is run.
    pub fn of_script(lua: &str) -> Self {
        if script::defines_steer(lua) { Self::Bot } else { Self::Mod }
    }

    pub fn name(self) -> &'static str {
        ["level", "mod", "bot", "replay"][self as usize]
    }

    pub fn folder(self) -> &'static str {
        ["levels", "scripts", "scripts", "replays"][self as usize]
    }

    pub fn ending(self) -> &'static str {
        ["ron", "lua", "lua", "replay"][self as usize]
    }

    pub fn max_bytes(self) -> u64 {
        match self {
            Self::Level => level::MAX_BYTES,
            Self::Mod | Self::Bot => replay::MAX_LUA_BYTES as u64,
            Self::Replay => replay::MAX_BYTES,
        }
    }

    pub(super) fn is_script(self) -> bool {
        matches!(self, Self::Mod | Self::Bot)
    }

    /// Whether `path` has this kind's ending.
    pub fn matches(self, path: &Path) -> bool {
        Self::of(path).is_some_and(|kind| kind.ending() == self.ending())
    }
}

pub fn is_definitions(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(DEFINITIONS_FILE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endings_count_in_any_case_and_definitions_are_no_mod() {
        assert_eq!(Kind::of(Path::new("a/Box.RON")), Some(Kind::Level));
        assert!(Kind::Bot.matches(Path::new("b.Lua")));
        assert_eq!(Kind::of(Path::new("ron")), None);
        assert_eq!(Kind::of(&Path::new("scripts").join(DEFINITIONS_FILE)), None);
    }
}
