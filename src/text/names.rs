//! Compares names. Unicode can write `è` as one character (composed, as keyboards type it) or as
//! `e` and a combining accent (decomposed, as macOS writes file names). Both are the same name.

use unicode_normalization::UnicodeNormalization;

/// Returns the text in Unicode's normalization form C.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// Returns the text in Unicode's normalization form D.
pub fn decomposed(text: &str) -> String {
    text.nfd().collect()
}

/// Returns a key that is equal for two names exactly when [`same_name`] holds for them.
pub fn name_key(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { composed(&name.to_lowercase()) }
}

/// Whether two names mean the same level, mod or replay. Letter case and the form of accents are
/// ignored.
pub fn same_name(a: &str, b: &str) -> bool {
    a == b || name_key(a) == name_key(b)
}
