//! Errors that replays, packs and pages have in common.

use crate::level::TextKind;
use crate::level::notation::{Place, name_character};
use crate::text::Problem;
use std::fmt::Display;

pub const ASK_AGAIN: &str = "if it was sent to you, ask for the whole file again";

/// `what` is such as `this pack has rules`.
pub fn too_new(what: &str, version: impl Display, known: u32) -> Problem {
    let known = format!("this Moonsnake knows only up to version {known}");
    Problem::error(format!("{what} version {version}, and {known}"))
        .note("install a newer Moonsnake to play it")
}

/// A replay or a pack. Each is a line such as `moonsnake pack 1`, and then RON.
pub struct TextFormat {
    pub kind: TextKind,
    pub noun: &'static str,
    /// The one that is written.
    pub version: u32,
    /// The error for a text that ends inside its RON.
    pub cut_short: &'static str,
}

impl TextFormat {
    pub fn first_line(&self) -> String {
        format!("moonsnake {} {}", self.noun, self.version)
    }

    /// For a text with no such first line.
    pub fn unrecognised(&self, text: &str) -> Problem {
        let (kind, first) = (TextKind::of(text), Place::start(text).past_blanks());
        let (wanted, line) = (format!("a {}", self.noun), self.first_line());
        if kind != TextKind::Empty && line.starts_with(first.rest().trim_end()) {
            return self.cut_at_end(text);
        }
        if kind != self.kind
            && let Some(mistaken) = kind.mistaken_for(&wanted, text)
        {
            return mistaken;
        }
        let problem = Problem::error(format!("this is not {wanted}: it has no line `{line}`"));
        match first.rest().chars().take(line.len()).find_map(name_character) {
            Some(odd) if first.rest().starts_with("moonsnake") => {
                first.point(problem.note(format!("it holds {odd}")))
            }
            _ => first.point(problem),
        }
    }

    /// For a first line whose `version`, a part of `text`, has no reader.
    pub fn unknown_version(&self, text: &str, version: &str) -> Problem {
        if version.parse() == Ok(0) {
            return self.unrecognised(text);
        }
        let what = format!("this {} has format", self.noun);
        Place::start(text).at(version).point(too_new(&what, version, self.version))
    }

    /// For RON that ran out. An edit that lost a quote or a bracket does that too.
    pub fn ran_out(&self, text: &str, cause: Problem) -> Problem {
        let (line, cause) = (cause.line.unwrap_or(1), &cause.message);
        self.cut_at_end(text).note(format!("if it was edited, see line {line}: {cause}"))
    }

    /// They are not put back, since nothing tells where a comment ended.
    pub fn lost_line_ends(&self) -> Problem {
        let noun = self.noun;
        Problem::error(format!("this {noun} has lost its line ends, so its lines run together"))
            .note("have it sent as a file, or pasted between two lines of ```")
    }

    fn cut_at_end(&self, text: &str) -> Problem {
        Problem::error(self.cut_short).at_offset(text, text.trim_end().len()).note(ASK_AGAIN)
    }
}
