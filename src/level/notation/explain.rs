//! Turns ron's errors into messages that name the cause.

use super::Unread;
use super::outline::{Place, Token};
use crate::text::{Problem, did_you_mean};
use ron::Error;

const RETYPE: &str =
    "type it again in a plain-text editor, with straight quotes (\") and plain spaces";

/// Each field's name, and what it takes.
pub type Fields = &'static [(&'static str, &'static str)];

/// "`field` takes ...", if the field is known.
pub fn takes(field: &str, fields: &[Fields]) -> Option<String> {
    let (_, value) = fields.iter().copied().flatten().find(|(name, _)| *name == field)?;
    Some(format!("`{field}` takes {value}"))
}

/// Names a character that is hard to see, or that a word processor or chat program put in.
pub fn name_character(c: char) -> Option<String> {
    let name = match c {
        '\t' => "a tab",
        '\n' => "a line break",
        '‘'..='‟' | '«' | '»' | '″' => "a curly quote",
        '…' => "an ellipsis, made from three dots",
        '–' | '—' | '−' => "a long dash",
        '\u{a0}' | '\u{2007}' | '\u{202f}' => "a no-break space",
        '\u{feff}' => "a stray byte-order mark",
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => "an invisible character",
        '\u{ff01}'..='\u{ff5e}' => "a full-width character",
        c if c.is_control() => "a control character",
        c if c.is_whitespace() && c != ' ' => "an unusual space",
        _ => return None,
    };
    Some(format!("{name} (U+{:04X})", u32::from(c)))
}

/// Explains why ron, having begun at `start`, stopped at `stop`.
pub(super) fn explain(error: &Error, start: Place, stop: Place, fields: &[Fields]) -> Unread {
    let scene = Scene::at(start, stop);
    let ran_out = matches!(error, Error::ExpectedStringEnd | Error::UnclosedBlockComment)
        || !stop.rest().trim_end().contains('\n');
    let problem = scene.odd_character().unwrap_or_else(|| scene.describe(error, fields));
    Unread { problem, cut_short: ran_out && !start.is_closed() }
}

/// What surrounds the place where reading stopped.
struct Scene<'a> {
    stop: Place<'a>,
    /// The last field that was named.
    field: &'a str,
    previous: Option<Token<'a>>,
    next: Option<Token<'a>>,
}

impl<'a> Scene<'a> {
    fn at(start: Place<'a>, stop: Place<'a>) -> Self {
        let mut scene = Self { stop, field: "", previous: None, next: None };
        for token in start.tokens() {
            if token.place.offset() >= stop.offset() {
                scene.next = Some(token);
                break;
            }
            let name = scene.previous.replace(token).map_or("", |previous| previous.text);
            if token.text == ":" && !name.ends_with('"') {
                scene.field = name;
            }
        }
        scene
    }

    fn at_previous(&self, message: impl Into<String>) -> Problem {
        self.previous.map_or(self.stop, |token| token.place).point(Problem::error(message))
    }

    fn at_next(&self, message: impl Into<String>) -> Problem {
        let token = self.next.or(self.previous);
        token.map_or(self.stop, |token| token.place).point(Problem::error(message))
    }

    fn odd_character(&self) -> Option<Problem> {
        let next = self.next.filter(|token| token.place.offset() == self.stop.offset())?;
        let name = name_character(next.text.chars().next()?)?;
        Some(self.at_next(format!("{name} cannot stand here")).note(RETYPE))
    }

    fn is_inside_previous(&self) -> bool {
        let end = |token: Token| token.place.offset() + token.text.len();
        self.previous.is_some_and(|token| end(token) > self.stop.offset())
    }

    fn is_at_foreign_comment(&self) -> bool {
        let rest = self.next.map_or("", |token| token.place.rest());
        ["# ", ";", "--"].iter().any(|opening| rest.starts_with(opening))
    }

    fn unclosed_quote(&self) -> Problem {
        let curly = self.previous.and_then(|token| {
            let first_line = token.text.lines().next()?;
            Some(token.place.skip(first_line.rfind(['“', '”'])?))
        });
        match curly {
            Some(place) => {
                place.point(Problem::error("a curly quote cannot close a text").note(RETYPE))
            }
            None => self.at_previous("this text has no closing quote"),
        }
    }

    fn describe(&self, error: &Error, fields: &[Fields]) -> Problem {
        let wanted = || takes(self.field, fields).unwrap_or_else(|| in_ron_words(error));
        let next = self.next.map_or("", |token| token.text);
        let previous = self.previous.map_or("", |token| token.text);
        match error {
            Error::NoSuchStructField { expected, found, .. } => {
                let hint = did_you_mean(found, expected.iter().copied());
                self.at_previous(format!("unknown field `{found}`; {hint}"))
            }
            Error::NoSuchEnumVariant { expected, found, .. } => {
                let hint = did_you_mean(found, expected.iter().copied());
                self.at_previous(format!("unknown {} `{found}`; {hint}", self.field)).note(wanted())
            }
            Error::MissingStructField { field, .. } => {
                self.at_next(format!("the field `{field}` is missing"))
            }
            Error::DuplicateStructField { field, .. } => {
                self.at_previous(format!("the field `{field}` is given twice"))
            }
            Error::ExpectedDifferentStructName { expected, found } => {
                self.at_previous(format!("expected `{expected}(`, not `{found}`"))
            }
            Error::ExpectedNamedStructLike(name) => self.at_next(format!("expected `{name}(`")),
            Error::Message(message) => self.at_previous(message),
            Error::ExceededRecursionLimit => self.at_previous("brackets are nested too deeply"),
            Error::UnclosedBlockComment => {
                let gap = self.previous.map_or(self.stop, |token| token.place.skip(previous.len()));
                let opening = gap.skip(gap.rest().find("/*").unwrap_or(0));
                opening.point(Problem::error("a `/*` comment is never closed"))
            }
            Error::InvalidEscape(_) => self
                .at_previous("a backslash in this text starts no known escape")
                .note("write a backslash itself as \\\\"),
            Error::ExpectedStringEnd => self.unclosed_quote(),
            _ if previous.starts_with('"') && previous.contains('\n') => self.unclosed_quote(),
            Error::IntegerOutOfBounds => {
                self.at_previous(format!("this number is past the limit: {}", wanted()))
            }
            _ if self.is_inside_previous() => self.at_previous(wanted()),
            _ if next.is_empty() => self.at_previous("the file ends before its last `)`"),
            _ if self.is_at_foreign_comment() => {
                self.at_next(format!("unexpected `{next}`")).note("a comment starts with //")
            }
            Error::ExpectedMapColon => self.at_next("expected `:` after the name"),
            Error::ExpectedIdentifier if previous != ":" => {
                self.at_next("expected a field's name, without quotes, or `)`")
            }
            Error::ExpectedComma
            | Error::ExpectedArrayEnd
            | Error::ExpectedMapEnd
            | Error::ExpectedStructLikeEnd
                if next != "." =>
            {
                self.at_next("a comma or a closing bracket is missing before this")
            }
            Error::InvalidValueForType { .. } => self.at_previous(wanted()),
            _ => self.at_next(wanted()),
        }
    }
}

fn in_ron_words(error: &Error) -> String {
    format!("this is not valid RON ({error})")
}
