//! Rewrites ron's errors for people: it suggests the name that was meant, and finds mistakes that
//! lie before the place where ron stopped.

use super::Place;
use crate::text::{Problem, did_you_mean};
use ron::Error;

/// Returns a name for a character that is invisible, or that a word processor or chat program tends
/// to substitute. Returns `None` for ordinary characters.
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

/// Describes a character for an error message: by name if it has one, or else in backticks.
pub fn describe_character(c: char) -> String {
    name_character(c).unwrap_or_else(|| format!("`{c}`"))
}

/// Turns a ron error into a problem with a clear message. `stop` is where ron stopped reading.
pub(super) fn explain(error: &Error, stop: Place) -> Problem {
    let back_to = |word| Place { offset: stop.before().rfind(word).unwrap_or(stop.offset), ..stop };
    let is_unusual = |c: &char| !c.is_ascii_whitespace();
    let (place, message) = match (error, unclosed_quote(error, stop)) {
        (Error::NoSuchStructField { expected, found, .. }, _)
        | (Error::NoSuchEnumVariant { expected, found, .. }, _) => {
            let hint = did_you_mean(found, expected.iter().copied());
            (back_to(found.as_str()), format!("unknown name `{found}`; {hint}"))
        }
        (Error::MissingStructField { field, .. }, _) => {
            (stop, format!("the field `{field}` is missing"))
        }
        (Error::SuggestRawIdentifier(word), _)
            if word.starts_with(|c: char| c.is_ascii_digit()) =>
        {
            (stop, "write a number with no comma in it, such as 41.5 or 1000".into())
        }
        (Error::UnclosedBlockComment, _) => (back_to("/*"), "this comment is never closed".into()),
        (Error::ExceededRecursionLimit, _) => (stop, "brackets are nested too deeply".into()),
        (Error::InvalidEscape(_), _) => (stop, "write a backslash in a text as \\\\".into()),
        (_, Some(quote)) => match quote.rest().lines().next().and_then(|line| line.find('”')) {
            Some(curly) => (quote.skip(curly), "a curly quote cannot close a text".into()),
            None => (quote, "this text has no closing quote".into()),
        },
        _ if stop.text.trim().is_empty() => (stop, "this file is empty".into()),
        _ if stop.rest().trim().is_empty() => {
            (stop.at(&stop.text[stop.text.trim_end().len()..]), "a closing `)` is missing".into())
        }
        _ => match stop.rest().chars().next().filter(is_unusual).and_then(name_character) {
            Some(odd) => (stop, format!("{odd} cannot stand here; type it again as plain text")),
            None => (stop, in_plain_words(error, stop.rest())),
        },
    };
    place.point(Problem::error(message))
}

/// Returns the opening quote of a string that was probably never closed. ron reads such a string up
/// to the next quote, so it reports the error too late.
fn unclosed_quote<'a>(error: &Error, stop: Place<'a>) -> Option<Place<'a>> {
    let endless = *error == Error::ExpectedStringEnd;
    let before = if endless { stop.before() } else { stop.before().strip_suffix('"')? };
    let offset = before.rfind('"')?;
    (endless || before[offset..].contains('\n')).then_some(Place { offset, ..stop })
}

/// Rewords a ron error for people who do not know Rust. `rest` is the text from where ron stopped.
fn in_plain_words(error: &Error, rest: &str) -> String {
    let mut message = match error {
        _ if ["# ", "--", ";"].iter().any(|it| rest.starts_with(it)) => {
            "this cannot stand here; a comment starts with //".into()
        }
        Error::ExpectedComma if rest.starts_with('.') => "expected a whole number".into(),
        Error::ExpectedInteger => "expected a whole number".into(),
        Error::ExpectedFloat => "expected a number".into(),
        Error::ExpectedBoolean => "expected true or false".into(),
        Error::ExpectedString => "expected a text in double quotes".into(),
        Error::ExpectedIdentifier => "expected a name, without quotes".into(),
        Error::IntegerOutOfBounds => "this number is past the limit".into(),
        Error::DuplicateStructField { field, .. } => format!("the field `{field}` is given twice"),
        _ => error.to_string(),
    };
    if let Some(first_letter) = message.get_mut(..1) {
        first_letter.make_ascii_lowercase();
    }
    message
}
