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
        } else if Signature::find(text).is_some() || begins(&[REPLAY_SIGNATURE]) {
            Self::Replay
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

/// A replay's first line.
pub struct Signature<'a> {
    pub start: Place<'a>,
    /// The format's version: one digit or more.
    pub version: &'a str,
    pub end: Place<'a>,
}

impl<'a> Signature<'a> {
    /// The one that `text` begins with, or else the first in a message that holds a replay.
    pub fn find(text: &'a str) -> Option<Self> {
        let top = Place::start(text);
        Self::at(top.past_blanks(), Place::past_blanks).or_else(|| {
            let past_spaces = |place: Place<'a>| place.at(place.rest().trim_start_matches(' '));
            let mentions = text.match_indices(REPLAY_SIGNATURE);
            let mut found = mentions.filter_map(|(at, _)| Self::at(top.skip(at), past_spaces));
            found.find(Self::is_not_prose).filter(|_| top.field("map").is_none())
        })
    }

    fn at(start: Place<'a>, past_gap: impl Fn(Place<'a>) -> Place<'a>) -> Option<Self> {
        let past_word =
            |place: Place<'a>, word| Some(past_gap(place.at(place.rest().strip_prefix(word)?)));
        let number = REPLAY_SIGNATURE.split(' ').try_fold(start, past_word)?;
        let digits = number.rest().bytes().take_while(u8::is_ascii_digit).count();
        let (version, end) = (&number.rest()[..digits], number.skip(digits));
        (digits > 0).then_some(Self { start, version, end })
    }

    /// Whether it has a line to itself, or a header after it.
    fn is_not_prose(&self) -> bool {
        const MARGIN: [char; 4] = [' ', '\t', '>', '`'];
        let before = self.start.before().trim_end_matches(MARGIN);
        let after = self.end.rest().trim_start_matches(MARGIN);
        ((before.is_empty() || before.ends_with('\n')) && after.starts_with('\n'))
            || after.trim_start().starts_with("Replay(")
    }
}

pub fn is_box_drawing(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}
