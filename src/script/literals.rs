//! Reads the string literals of Lua source without running it.

use super::loaded_script::Chunk;
use super::tokens::{TokenKind, tokens};
use crate::text::{Problem, Source, folder};
use std::borrow::Cow;
use std::ops::Range;

/// Returns each of a mod's Lua files, the main one first.
pub fn lua_files(source: &Source) -> impl Iterator<Item = Cow<'_, str>> {
    let modules = source.others.iter().filter(|(path, _)| folder::is_lua(path));
    let modules = modules.map(|(_, bytes)| String::from_utf8_lossy(bytes));
    [Cow::from(&*source.text)].into_iter().chain(modules)
}

/// Returns the value of every string literal in a mod's Lua files.
pub fn string_literals(source: &Source) -> Vec<String> {
    let mut literals = Vec::new();
    for lua in lua_files(source) {
        literals.extend(written_strings(&lua).map(value_of));
    }
    literals
}

/// Points a problem at the first string literal in a mod that has this value, or else at the mod.
pub fn at_literal(problem: Problem, source: &Source, value: &str) -> Problem {
    let paths = source.others.keys().filter(|path| folder::is_lua(path));
    let modules = paths.map(|path| Chunk::of_module(source, path).source);
    for Source { file, text, .. } in [source.clone()].into_iter().chain(modules) {
        let mut literals = tokens(&text).into_iter().filter(|token| token.kind == TokenKind::Text);
        if let Some(literal) = literals.find(|literal| value_of(literal.text) == value) {
            return problem.in_file(&file).at_offset(&text, literal.offset);
        }
    }
    problem.in_file(&source.file)
}

/// Returns each string literal as it is written, with its quotes or brackets.
pub fn written_strings(lua: &str) -> impl Iterator<Item = &str> {
    tokens(lua).into_iter().filter(|token| token.kind == TokenKind::Text).map(|token| token.text)
}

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

/// Returns Lua source without the blanks that cannot change what it does. String literals stay
/// exact. So do line breaks, which end comments and number the lines in errors that a mod can catch.
pub fn without_layout(lua: &str) -> String {
    let mut result = String::with_capacity(lua.len());
    let mut done = 0;
    for literal in tokens(lua).into_iter().filter(|token| token.kind == TokenKind::Text) {
        push_without_layout(&mut result, &lua[done..literal.offset]);
        result += literal.text;
        done = literal.offset + literal.text.len();
    }
    push_without_layout(&mut result, &lua[done..]);
    result
}

/// Appends `code` with no blanks at the ends of its lines, and one for each other run of them.
fn push_without_layout(result: &mut String, code: &str) {
    for character in code.chars() {
        match character {
            ' ' | '\t' if result.is_empty() || result.ends_with([' ', '\n']) => {}
            ' ' | '\t' => result.push(' '),
            '\n' if result.ends_with(' ') => {
                result.pop();
                result.push('\n');
            }
            other => result.push(other),
        }
    }
}

/// Decodes the escapes that can spell a file's name. Any other escape gives its own letter.
fn value_of(literal: &str) -> String {
    if literal.starts_with('[') {
        return literal.trim_matches(['[', '=', ']']).trim_start_matches('\n').into();
    }
    let (quote, inside) = literal.split_at(1);
    let mut rest = inside.strip_suffix(quote).unwrap_or(inside);
    let mut value = Vec::new();
    while let Some((before, escape)) = rest.split_once('\\') {
        value.extend(before.as_bytes());
        rest = decode_escape(escape, &mut value).unwrap_or(escape);
    }
    value.extend(rest.as_bytes());
    String::from_utf8_lossy(&value).into()
}

/// Appends the value of `\u{e8}`, `\xe8` or `\232`, given the text after the backslash. Returns the
/// text after the escape.
fn decode_escape<'a>(escape: &'a str, value: &mut Vec<u8>) -> Option<&'a str> {
    if let Some(after) = escape.strip_prefix("u{") {
        let length = after.bytes().take_while(u8::is_ascii_hexdigit).count();
        let character = char::from_u32(u32::from_str_radix(&after[..length], 16).ok()?)?;
        value.extend(character.to_string().as_bytes());
        return after[length..].strip_prefix('}');
    }
    if let Some(after) = escape.strip_prefix('x') {
        value.push(u8::from_str_radix(after.get(..2)?, 16).ok()?);
        return after.get(2..);
    }
    let length = escape.bytes().take(3).take_while(u8::is_ascii_digit).count();
    value.push(escape[..length].parse().ok()?);
    Some(&escape[length..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_write_a_string_gives_its_value() {
        let lua = r#"a = { "è", '\u{e8}', "\xc3\xa8", "\195\168", [=[è]=] } -- "no""#;
        assert_eq!(string_literals(&Source::lua("a", lua)), ["è"; 5]);
    }
}
