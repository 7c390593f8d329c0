//! Finds the names in a mod's `requires` list without running it.

use super::tokens::{TokenKind, tokens};
use std::ops::Range;

/// Returns the place in `lua` of each name that `requires = { ... }` lists, without its quotes.
pub fn required_mods(lua: &str) -> Vec<Range<usize>> {
    let tokens = tokens(lua);
    let opening = tokens
        .windows(3)
        .position(|three| [three[0].text, three[1].text, three[2].text] == ["requires", "=", "{"]);
    let Some(opening) = opening else { return Vec::new() };
    let list = tokens[opening + 3..].iter().take_while(|token| token.text != "}");
    let names = list.filter(|token| token.kind == TokenKind::Text).filter_map(|token| {
        let name = token.text.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
        Some(token.offset + 1..token.offset + 1 + name.len())
    });
    names.collect()
}
