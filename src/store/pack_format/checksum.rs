//! A pack's checksum, which covers all that can change its games and none of its layout.
//!
//! Each function takes the pack's text from `Pack(` to the checksum's opening quote. Their results
//! are stored in packs, so they must never change.

use crate::level::notation::{self, Place};
use crate::script::without_layout;
use crate::store::digest::Digest;

/// Returns the checksum of format 2: [`of_characters`], a hyphen, and a digest of the strings.
pub fn of(text: &str) -> String {
    let mut digest = Digest::of(b"");
    for string in strings(text) {
        match string.field {
            "source" => digest.add_text(&without_layout(&string.value)),
            // The parsers of these two fields ignore layout.
            "base64" | "entries" => {}
            // This matches `about_text` too. Only their comments and layout are used.
            "text" => {}
            _ => digest.add_text(&string.value),
        }
    }
    // The last 64 bits keep the line short enough for mail.
    format!("{}-{}", of_characters(text), &digest.to_string()[16..])
}

/// Returns a hash of all the characters except white space. In format 1 this is the whole checksum.
pub fn of_characters(text: &str) -> String {
    let mut digest = Digest::of(b"");
    text.split_ascii_whitespace().for_each(|word| digest.add(word.as_bytes()));
    digest.to_string()
}

pub struct RonString<'a> {
    /// The field that this string is the value of. It is empty for an item of a list or a map.
    pub field: &'a str,
    /// The string as it is written, with its quotes and escapes.
    pub written: &'a str,
    pub value: String,
}

/// Returns each whole string in RON text that has no comments.
pub fn strings(text: &str) -> impl Iterator<Item = RonString<'_>> {
    let mut place = Place::start(text);
    std::iter::from_fn(move || {
        let (before, _) = place.rest().split_once('"')?;
        let before = before.trim_end_matches('#').strip_suffix('r').unwrap_or(before);
        let start = place.skip(before.len());
        let (value, end) = notation::read::<String>(start).ok()?;
        place = end;
        let key = before.trim_end().strip_suffix(':').unwrap_or_default().trim_end();
        let field = key.rsplit(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
        Some(RonString { field, written: &text[start.offset..end.offset], value })
    })
}
