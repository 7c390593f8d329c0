//! Guesses what kind of file a text is, to give a helpful error when a user passes the wrong kind.

use super::notation::Place;
use super::{REPLAY_SIGNATURE, Signature};
use crate::text::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    Empty,
    Level,
    Replay,
    Pack,
    /// A `pack.ron`.
    PackInfo,
    Lua,
    Nibbles,
    Nsnake,
    WebPage,
    Unknown,
}

impl TextKind {
    pub fn of(text: &str) -> Self {
        let first = Place::start(text).past_blanks().rest();
        let begins = |openings: &[&str]| openings.iter().any(|opening| first.starts_with(opening));
        let has_tag =
            |tag: &str| first.get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag));
        let has_line = |word| text.lines().any(|line| line.trim() == word);
        let is_nibbles = |c| c == '+' || is_box_drawing(c);
        let row = first.lines().next().unwrap_or_default().trim_end();
        if first.is_empty() {
            Self::Empty
        } else if begins(&[Signature::PACK]) {
            Self::Pack
        } else if Signature::find(text).is_some() || begins(&[REPLAY_SIGNATURE]) {
            Self::Replay
        } else if Signature::of_pack(text).is_some() {
            Self::Pack
        } else if begins(&["Pack("]) && Place::start(text).field("levels").is_none() {
            Self::PackInfo
        } else if begins(&["Level", "(", "#!["]) {
            Self::Level
        } else if ["<!doctype html", "<html"].into_iter().any(has_tag) {
            Self::WebPage
        } else if has_line("start") && has_line("end") {
            Self::Nsnake
        } else if begins(&["--", "function ", "local ", "mod =", "mod="]) {
            Self::Lua
        } else if row.chars().all(|c| c == '.' || is_nibbles(c)) && text.contains(is_nibbles) {
            Self::Nibbles
        } else {
            Self::Unknown
        }
    }

    /// Returns a name for this kind of file, and advice on how to open it.
    fn describe(self) -> Option<(&'static str, &'static str)> {
        const IMPORT: &str = "convert it with `moonsnake import FILE -o OUT.ron`";
        Some(match self {
            Self::Level => ("a level", "play it with `moonsnake play FILE`"),
            Self::Replay => ("a replay", "watch it with `moonsnake replay FILE`"),
            Self::Pack => ("a pack of levels", "play it with `moonsnake play FILE`"),
            Self::PackInfo => ("the description of a pack", "give the folder that it is in"),
            Self::Lua => ("a Lua mod or bot", "use it with `moonsnake play LEVEL --mod FILE`"),
            Self::Nibbles => ("a GNOME Nibbles board", IMPORT),
            Self::Nsnake => ("an nSnake board", IMPORT),
            Self::WebPage => (
                "a web page",
                "open it in a browser; if it only shows a file, download that file itself",
            ),
            Self::Empty | Self::Unknown => return None,
        })
    }

    /// Returns the error for a file of this kind that was given in place of `wanted`, such as "a
    /// level". Returns `None` if the kind is unknown.
    pub fn mistaken_for(self, wanted: &str, text: &str) -> Option<Problem> {
        if self == Self::Empty {
            let state = if text.trim().is_empty() { "empty" } else { "all comments" };
            return Some(Problem::error(format!("this file is {state}, so it is not {wanted}")));
        }
        let (what, advice) = self.describe()?;
        let problem = Problem::error(format!("this is {what}, not {wanted}")).note(advice);
        Some(Place::start(text).past_blanks().point(problem))
    }
}

pub fn is_box_drawing(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}
