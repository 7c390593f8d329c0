//! Matches the Unicode form of the paths in a folder mod to the form that its Lua uses.
//!
//! An accented letter can be composed or decomposed, and macOS decomposes file names. `require` and
//! sprites compare paths byte for byte, and stored replays depend on that. So each path is
//! converted to the form in the Lua when the mod is read, and a replay keeps that form.

use crate::script::string_literals;
use crate::text::{Source, composed, decomposed};
use std::collections::BTreeMap;

pub fn with_paths_as_in_lua(source: Source) -> Source {
    if source.others.keys().all(|path| path.is_ascii()) {
        return source;
    }
    let mut literals = string_literals(&source);
    literals.retain(|literal| !literal.is_ascii());
    let literals = literals.join("\n");
    let mut others = BTreeMap::new();
    for (path, bytes) in source.others.iter() {
        let respelt = respell(path, &literals);
        let is_taken = source.others.contains_key(&respelt) || others.contains_key(&respelt);
        others.insert(if is_taken { path.clone() } else { respelt }, bytes.clone());
    }
    Source { others: others.into(), ..source }
}

/// Converts each word of the path separately, since the Lua may build a path from several literals.
fn respell(path: &str, literals: &str) -> String {
    let is_separator = |c: char| c.is_ascii() && !c.is_ascii_alphabetic();
    let mut respelt = String::new();
    for piece in path.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        let spellings = [word.to_owned(), composed(word), decomposed(word)];
        let found = spellings.iter().find(|spelling| literals.contains(*spelling));
        respelt += found.map_or(word, String::as_str);
        respelt += &piece[word.len()..];
    }
    respelt
}
