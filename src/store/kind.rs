//! The kinds of file that have names, and how to tell them apart.

use crate::{level, replay};
use std::path::Path;

/// The editor's definitions of the Lua API: Lua, but neither a mod nor a bot.
pub const DEFINITIONS_FILE: &str = "moonsnake.d.lua";

const MAX_SCRIPT_BYTES: u64 = 1 << 20;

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
        if defines_steer(lua) { Self::Bot } else { Self::Mod }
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
        [level::MAX_BYTES, MAX_SCRIPT_BYTES, MAX_SCRIPT_BYTES, replay::MAX_BYTES][self as usize]
    }

    /// Whether `path` has this kind's ending.
    pub fn matches(self, path: &Path) -> bool {
        Self::of(path).is_some_and(|kind| kind.ending() == self.ending())
    }
}

pub fn is_definitions(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(DEFINITIONS_FILE))
}

fn defines_steer(lua: &str) -> bool {
    let mut recent = [""; 4];
    let mut rest = lua;
    while let Some(token) = next_token(&mut rest) {
        recent.rotate_left(1);
        recent[3] = token;
        match recent {
            [_, _, "local", "steer"] | [_, "local", "function", "steer"] => return false,
            [_, "function", "steer", "("] => return true,
            [_, "." | "{" | ",", "steer", "="] => {}
            [_, _, "steer", "="] if !rest.starts_with('=') => return true,
            _ => {}
        }
    }
    false
}

/// Takes a word, a string or one other character off the front of `rest`, past any comments.
fn next_token<'a>(rest: &mut &'a str) -> Option<&'a str> {
    *rest = rest.trim_start();
    while let Some(comment) = rest.strip_prefix("--") {
        let length = long_bracket(comment).or_else(|| comment.find('\n'));
        *rest = comment[length.unwrap_or(comment.len())..].trim_start();
    }
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let length = match rest.chars().next()? {
        quote @ ('"' | '\'') => quoted(rest, quote),
        first if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
        first => long_bracket(rest).unwrap_or(first.len_utf8()),
    };
    let (token, after) = rest.split_at(length);
    *rest = after;
    Some(token)
}

/// The length of the `[==[ ... ]==]` that `text` starts with, if it does.
fn long_bracket(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('[')?;
    let equals = &inside[..inside.find(|c| c != '=')?];
    inside[equals.len()..].starts_with('[').then(|| {
        let close = format!("]{equals}]");
        text.find(&close).map_or(text.len(), |at| at + close.len())
    })
}

fn quoted(text: &str, quote: char) -> usize {
    let mut chars = text.char_indices().skip(1);
    while let Some((at, c)) = chars.next() {
        if c == quote {
            return at + 1;
        } else if c == '\\' {
            chars.next();
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_global_steer_makes_a_bot() {
        for bot in [
            "function steer(id) end",
            "local n = '\\'' function  steer (id) end",
            "--[==[ ]] ]==] steer = function() end",
        ] {
            assert_eq!(Kind::of_script(bot), Kind::Bot, "{bot}");
        }
        for not_bot in [
            "local function steer(id) end",
            "local steer\nsteer = function() end",
            "-- function steer(id)\nfunction on_tick() end",
            "--[[\nfunction steer(id) end\n]]",
            "x = 'function steer(' y = [[steer = 1]]",
            "t = { steer = 1 } t.steer = 2 function t.steer() end function steering() end",
            "if steer == nil then end \"é",
        ] {
            assert_eq!(Kind::of_script(not_bot), Kind::Mod, "{not_bot}");
        }
    }

    #[test]
    fn endings_count_in_any_case_and_definitions_are_no_mod() {
        assert_eq!(Kind::of(Path::new("a/Box.RON")), Some(Kind::Level));
        assert!(Kind::Bot.matches(Path::new("b.Lua")));
        assert_eq!(Kind::of(Path::new("ron")), None);
        assert_eq!(Kind::of(&Path::new("scripts").join(DEFINITIONS_FILE)), None);
    }
}
