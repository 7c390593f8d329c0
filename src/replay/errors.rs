//! The error messages that replays, packs and pages share.

use crate::level::TextKind;
use crate::level::notation::{Place, name_character};
use crate::text::Problem;
use std::fmt::Display;

pub const ASK_AGAIN: &str = "if it was sent to you, ask for the whole file again";
pub const INSTALL_NEWER: &str = "install a newer Moonsnake to play it";

/// Returns the error for a file from a newer Moonsnake. `what` starts the sentence, as in
/// `this pack has rules`.
pub fn too_new(what: &str, version: impl Display, known: u32) -> Problem {
    let known = format!("this Moonsnake knows only up to version {known}");
    Problem::error(format!("{what} version {version}, and {known}")).note(INSTALL_NEWER)
}

/// Describes the replay format or the pack format, for error messages. Both start with a line such
/// as `moonsnake pack 1`, followed by RON.
pub struct TextFormat {
    pub kind: TextKind,
    pub noun: &'static str,
    /// The newest format version, which is the one that is written.
    pub version: u32,
    /// The error message for a text that ends in the middle of its RON.
    pub cut_short: &'static str,
}

impl TextFormat {
    pub fn first_line(&self) -> String {
        format!("moonsnake {} {}", self.noun, self.version)
    }

    /// Returns the error for a text that lacks this format's first line.
    pub fn unrecognised(&self, text: &str) -> Problem {
        let kind = TextKind::of(text);
        let first = Place::start(text).past_blanks();
        let wanted = format!("a {}", self.noun);
        let line = self.first_line();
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

    /// Returns the error for an unsupported format version. `version` must be a slice of `text`.
    pub fn unknown_version(&self, text: &str, version: &str) -> Problem {
        if version.parse() == Ok(0) {
            return self.unrecognised(text);
        }
        let what = format!("this {} has format", self.noun);
        Place::start(text).at(version).point(too_new(&what, version, self.version))
    }

    /// Returns the error for RON that ends too early. That may also come from an edit that lost a
    /// quote or a bracket, so `cause` is added as a note.
    pub fn ran_out(&self, text: &str, cause: Problem) -> Problem {
        let line = cause.line.unwrap_or(1);
        let cause = &cause.message;
        self.cut_at_end(text).note(format!("if it was edited, see line {line}: {cause}"))
    }

    /// Returns the error for a text whose line breaks were lost. They cannot be restored, because
    /// nothing shows where a comment ended.
    pub fn lost_line_ends(&self) -> Problem {
        let noun = self.noun;
        Problem::error(format!("this {noun} has lost its line ends, so its lines run together"))
            .note("have it sent as a file, or pasted between two lines of ```")
    }

    fn cut_at_end(&self, text: &str) -> Problem {
        Problem::error(self.cut_short).at_offset(text, text.trim_end().len()).note(ASK_AGAIN)
    }
}
