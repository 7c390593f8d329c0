//! Tells what a text looks like, so that one given in place of another can be named.

use super::notation::Place;
use crate::text::Problem;
use std::borrow::Cow;

/// How a replay's first line begins.
pub const REPLAY_SIGNATURE: &str = "moonsnake replay";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Empty,
    Level,
    Replay,
    Pack,
    Lua,
    Nibbles,
    Nsnake,
    Unknown,
}

impl Kind {
    pub fn of(text: &str) -> Self {
        let first = Place::start(text).past_blanks().rest();
        let begins = |openings: &[&str]| openings.iter().any(|opening| first.starts_with(opening));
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
        } else if begins(&["Level", "(", "#!["]) {
            Self::Level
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

    /// What such a file is, and what to do with it.
    fn describe(self) -> Option<(&'static str, &'static str)> {
        const IMPORT: &str = "convert it with `moonsnake import FILE -o OUT.ron`";
        Some(match self {
            Self::Level => ("a level", "play it with `moonsnake play FILE`"),
            Self::Replay => ("a replay", "watch it with `moonsnake replay FILE`"),
            Self::Pack => ("a pack of levels", "play it with `moonsnake play FILE`"),
            Self::Lua => ("a Lua mod or bot", "use it with `moonsnake play LEVEL --mod FILE`"),
            Self::Nibbles => ("a GNOME Nibbles board", IMPORT),
            Self::Nsnake => ("an nSnake board", IMPORT),
            Self::Empty | Self::Unknown => return None,
        })
    }

    /// The error for a file of this kind, when `wanted` ("a level") was meant.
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

/// The first line of a replay or of a pack.
pub struct Signature<'a> {
    pub start: Place<'a>,
    /// The format's version: one digit or more.
    pub version: &'a str,
    pub end: Place<'a>,
    /// How the next line begins.
    opening: &'static str,
}

impl<'a> Signature<'a> {
    /// How a pack's first line begins.
    pub const PACK: &'static str = "moonsnake pack";

    /// The one that `text` begins with, or else the first in a message that holds a replay.
    pub fn find(text: &'a str) -> Option<Self> {
        Self::search(text, REPLAY_SIGNATURE, "Replay(")
    }

    pub fn of_pack(text: &'a str) -> Option<Self> {
        Self::search(text, Self::PACK, "Pack(")
    }

    fn search(text: &'a str, words: &str, opening: &'static str) -> Option<Self> {
        let at = |start: Place<'a>, past_gap: fn(Place<'a>) -> Place<'a>| {
            let past_word =
                |place: Place<'a>, word| Some(past_gap(place.at(place.rest().strip_prefix(word)?)));
            let number = words.split(' ').try_fold(start, past_word)?;
            let digits = number.rest().bytes().take_while(u8::is_ascii_digit).count();
            let (version, end) = (&number.rest()[..digits], number.skip(digits));
            (digits > 0).then_some(Self { start, version, end, opening })
        };
        let top = Place::start(text);
        at(top.past_blanks(), Place::past_blanks).or_else(|| {
            let past_spaces = |place: Place<'a>| place.at(place.rest().trim_start_matches(' '));
            let mentions = text.match_indices(words);
            let mut found = mentions.filter_map(|(offset, _)| at(top.skip(offset), past_spaces));
            found.find(Self::is_not_prose).filter(|_| top.field("map").is_none())
        })
    }

    /// Whether it has a line to itself, or a header after it.
    fn is_not_prose(&self) -> bool {
        const MARGIN: [char; 4] = [' ', '\t', '>', '`'];
        let before = self.start.before().trim_end_matches(MARGIN);
        let after = self.end.rest().trim_start_matches(MARGIN);
        ((before.is_empty() || before.ends_with('\n')) && after.starts_with('\n'))
            || after.trim_start().starts_with(self.opening)
    }

    /// Its whole text, less the `> ` of a quoted mail or the indent of a code block. Every line
    /// keeps its number.
    pub fn without_margin(self) -> Cow<'a, str> {
        let Self { start, end, opening, .. } = self;
        let margin = start.before().rsplit('\n').next().unwrap_or_default();
        let next_line = end.rest().split('\n').nth(1).and_then(|line| line.strip_prefix(margin));
        let is_indent = next_line.is_some_and(|line| line.starts_with(opening));
        let is_margin = margin.trim_matches([' ', '\t', '>']).is_empty() && !margin.is_empty();
        if !is_margin || !(is_indent || margin.contains('>')) {
            return start.text.into();
        }
        let bare = |line| match str::strip_prefix(line, margin) {
            Some(rest) => rest,
            None if line.strip_suffix('\n') == Some(margin.trim_end()) => "\n",
            None => line,
        };
        String::from_iter(start.text.split_inclusive('\n').map(bare)).into()
    }
}

pub fn is_box_drawing(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}
