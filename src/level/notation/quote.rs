//! Quotes text as a RON string that parses back exactly and is safe to show in a terminal. ron's
//! own writer is not used, because it escapes every apostrophe and the vowel signs of many scripts.

use crate::text::{printable, printable_lines};

/// Quotes text on a single line, escaping any line breaks.
pub fn quoted(text: &str) -> String {
    escaped(text, &printable(text))
}

/// Quotes text as a raw string, which keeps source code readable. Text with control characters gets
/// an ordinary, escaped string.
pub fn quoted_lines(text: &str) -> String {
    let shown = printable_lines(text);
    if shown != text {
        return escaped(text, &shown);
    }
    let after_quotes = text.split('"').skip(1);
    let longest = after_quotes.map(|part| part.len() - part.trim_start_matches('#').len()).max();
    let hashes = "#".repeat(longest.unwrap_or(0) + 1);
    format!("r{hashes}\"{text}\"{hashes}")
}

/// Quotes `text`, escaping each character that differs from its counterpart in the printable
/// version `shown`.
fn escaped(text: &str, shown: &str) -> String {
    let mut out = String::from('"');
    for (c, shown) in text.chars().zip(shown.chars()) {
        if c != shown || matches!(c, '"' | '\\') {
            out.extend(c.escape_default());
        } else {
            out.push(c);
        }
    }
    out + "\""
}
