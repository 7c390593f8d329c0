//! Detects the damage that format 1's checksum misses, because it ignores all white space.
//!
//! Format 1 was always written with one field on each line, and an indent of four spaces. So the
//! layout of the RON shows what mail or chat has done to the whole text. The pack is refused if the
//! same treatment would have changed one of its strings.

use super::PackContents;
use super::checksum;
use crate::runner::compiles;
use crate::script::{Value, lua_files, written_strings};
use std::borrow::Cow;
use std::ops::RangeInclusive;

const INDENT: &str = "    ";
/// After mail has wrapped a text, the length of its longest line is in this range.
const WRAPPED_WIDTHS: RangeInclusive<usize> = 56..=80;

/// Returns what has happened to the pack, if that may have changed a game. `text` is what its
/// checksum covers.
pub fn damage(text: &str, contents: &PackContents) -> Option<&'static str> {
    if is_wrapped(text, contents) {
        return Some("its long lines have been wrapped");
    }
    let (_, fields) = text.split_once('(')?;
    let gap = &fields[..fields.len() - fields.trim_start().len()];
    let (line_end, indent) = gap.split_at(gap.rfind('\n')? + 1);

    let lua: Vec<Cow<str>> = contents.mods.iter().flat_map(lua_files).collect();
    let mut strings: Vec<&str> = lua.iter().flat_map(|lua| written_strings(lua)).collect();
    for value in contents.levels.iter().flat_map(|entry| entry.level.settings.values()) {
        if let Value::Text(text) = value {
            strings.push(text);
        }
    }
    let in_lua = |blanks: &str| lua.iter().any(|lua| lua.contains(blanks));
    let in_strings = |blanks: &str| strings.iter().any(|string| string.contains(blanks));

    if line_end != "\n" && in_strings(line_end) {
        return Some("blanks have been added at the ends of its lines");
    }
    // If the Lua still has the white space that the RON has lost, then only the RON was
    // reformatted.
    match indent {
        INDENT => None,
        "" if in_strings("\n") && !in_lua("\n ") => Some("its lines have lost their indents"),
        "" => None,
        " " if in_strings(" ") && !in_lua("  ") => Some("its spaces have been squeezed together"),
        other if other != " " && in_strings(other) && !in_lua(INDENT) => {
            Some("its spaces have been replaced")
        }
        _ => None,
    }
}

/// Whether long lines have been wrapped. A name or a description was always written on one line,
/// and only mods that compiled were packed.
fn is_wrapped(text: &str, contents: &PackContents) -> bool {
    let has_broken_string = checksum::strings(text).any(|string| {
        !matches!(string.field, "source" | "base64" | "entries") && string.written.contains('\n')
    });
    if has_broken_string {
        return true;
    }
    let width = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    WRAPPED_WIDTHS.contains(&width) && contents.mods.iter().any(|source| !compiles(&source.text))
}
