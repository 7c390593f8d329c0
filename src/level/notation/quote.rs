//! Text as a RON string that reads back exactly, and is safe to show in a terminal. ron's own
//! writer would escape every apostrophe, and the vowel signs of many scripts.

use crate::text::{printable, printable_lines};

/// On one line.
pub fn quoted(text: &str) -> String {
    escaped(text, &printable(text))
}

/// Raw, so that it reads as it is, unless it holds control characters.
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

/// Escapes each character that `shown` has had to replace.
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
