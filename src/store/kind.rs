//! The kinds of file that can be looked up by name, and how to tell them apart.

use crate::{level, replay, script};
use std::path::Path;

/// The file that describes the Lua API to code editors. It is Lua, but is not a mod or a bot.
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

    /// Returns the kind that the path's extension stands for, in any letter case. A bot has the
    /// same extension as a mod, so every script is a `Mod` here.
    pub fn of(path: &Path) -> Option<Self> {
        if is_definitions(path) {
            return None;
        }
        let extension = path.extension()?;
        Self::ALL.into_iter().find(|kind| extension.eq_ignore_ascii_case(kind.extension()))
    }

    /// Returns `Bot` if the Lua defines a global `steer`, and otherwise `Mod`. It runs no Lua.
    pub fn of_script(lua: &str) -> Self {
        if script::defines_steer(lua) { Self::Bot } else { Self::Mod }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Level => "level",
            Self::Mod => "mod",
            Self::Bot => "bot",
            Self::Replay => "replay",
        }
    }

    pub fn folder(self) -> &'static str {
        match self {
            Self::Level => "levels",
            Self::Mod | Self::Bot => "scripts",
            Self::Replay => "replays",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Level => "ron",
            Self::Mod | Self::Bot => "lua",
            Self::Replay => "replay",
        }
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

    /// Whether `path` has this kind's extension.
    pub fn matches(self, path: &Path) -> bool {
        Self::of(path).is_some_and(|kind| kind.extension() == self.extension())
    }
}

pub fn is_definitions(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(DEFINITIONS_FILE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kind_is_told_from_the_file_name() {
        assert_eq!(Kind::of(Path::new("a/Box.RON")), Some(Kind::Level));
        assert!(Kind::Bot.matches(Path::new("b.Lua")));
        assert_eq!(Kind::of(Path::new("ron")), None);
        assert_eq!(Kind::of(&Path::new("scripts").join(DEFINITIONS_FILE)), None);
    }
}
