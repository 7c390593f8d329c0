//! Tells what a text looks like, so that one given in place of another can be named.

use super::notation::Place;
use crate::text::Problem;

/// How a replay's first line begins.
pub const REPLAY_SIGNATURE: &str = "moonsnake replay";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Empty,
    Level,
    Replay,
    Lua,
    Nibbles,
    Nsnake,
    BareMap,
    Markup,
    Unknown,
}

impl Kind {
    pub fn of(text: &str) -> Self {
        let mut tokens = Place::start(text).tokens();
        let Some(first) = tokens.next() else { return Self::Empty };
        let mut next = || tokens.next().map_or("", |token| token.text);
        let lines = || text.lines().map(str::trim);
        let opening = first.place.rest().lines().next().unwrap_or_default().trim_end();
        let drawn_with = |set: fn(char) -> bool| opening.len() > 3 && opening.chars().all(set);
        match (first.text, next(), next()) {
            ("moonsnake", "replay", _) => Self::Replay,
            ("Level" | "(", ..) | ("#", "!", "[") => Self::Level,
            _ if lines().any(|line| line == "start") && lines().any(|line| line == "end") => {
                Self::Nsnake
            }
            ("-", "-", _) | ("function" | "local", ..) | ("mod", "=", _) => Self::Lua,
            _ if drawn_with(|c| matches!(c, '#' | '.' | ' ' | '*' | '<' | '>' | '^' | 'v'))
                && !text.contains(is_box_drawing) =>
            {
                Self::BareMap
            }
            _ if drawn_with(|c| matches!(c, '.' | '+') || is_box_drawing(c)) => Self::Nibbles,
            ("<", ..) | ("{", "\\", "rtf1") => Self::Markup,
            _ => Self::Unknown,
        }
    }

    /// What such a file is, and what to do with it.
    fn describe(self) -> Option<(&'static str, &'static str)> {
        const IMPORT: &str = "convert it with `moonsnake import FILE -o OUT.ron`";
        Some(match self {
            Self::Level => ("a level", "play it with `moonsnake play FILE`"),
            Self::Replay => ("a replay", "watch it with `moonsnake replay FILE`"),
            Self::Lua => ("a Lua mod or bot", "use it with `moonsnake play LEVEL --mod FILE`"),
            Self::Nibbles => ("a GNOME Nibbles board", IMPORT),
            Self::Nsnake => ("an nSnake board", IMPORT),
            Self::BareMap => {
                ("only a map's rows", "quote each row, inside Level(map: [\"...\", \"...\"])")
            }
            Self::Markup => ("a web page or rich text", "download or save it again as plain text"),
            Self::Empty | Self::Unknown => return None,
        })
    }

    /// The error for a file of this kind, when `wanted` ("a level") was meant.
    pub fn mistaken_for(self, wanted: &str, text: &str) -> Option<Problem> {
        let Some(first) = Place::start(text).tokens().next() else {
            let state = if text.trim().is_empty() { "empty" } else { "all comments" };
            return Some(Problem::error(format!("this file is {state}, so it is not {wanted}")));
        };
        let (what, advice) = self.describe()?;
        Some(
            first.place.point(Problem::error(format!("this is {what}, not {wanted}")).note(advice)),
        )
    }
}

pub fn is_box_drawing(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}
