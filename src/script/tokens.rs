//! Splits Lua source into tokens, and answers questions about it without running it.

use crate::text::{Problem, Source};
use logos::{Lexer, Logos, Skip};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(skip r"[ \t\r\n\f\v]+")]
#[logos(skip("--", skip_comment))]
pub enum TokenKind {
    /// A name or a keyword.
    #[regex(r"[A-Za-z_][A-Za-z0-9_]*")]
    Name,
    #[regex(r"\.?[0-9]([0-9A-Za-z_.]|[eEpP][+-])*")]
    Number,
    #[regex(r#""([^"\\]|\\(?s:.))*"?"#)]
    #[regex(r"'([^'\\]|\\(?s:.))*'?")]
    #[regex(r"\[=*\[", skip_to_closing_bracket)]
    Text,
    #[regex(r"[=~<>]=|\.\.\.?|::|//|<<|>>|[[:punct:]]", priority = 1)]
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub offset: usize,
}

/// Returns the tokens, without comments and without characters that are not valid Lua.
pub fn tokens(lua: &str) -> Vec<Token<'_>> {
    let token = |(kind, span): (Result<TokenKind, ()>, logos::Span)| {
        Some(Token { kind: kind.ok()?, offset: span.start, text: lua.get(span)? })
    };
    TokenKind::lexer(lua).spanned().filter_map(token).collect()
}

fn skip_comment(lexer: &mut Lexer<TokenKind>) -> Skip {
    let rest = lexer.remainder();
    let after_equals = rest.strip_prefix('[').map(|inside| inside.trim_start_matches('='));
    match after_equals.and_then(|after| after.strip_prefix('[')) {
        Some(body) => {
            lexer.bump(rest.len() - body.len());
            skip_to_closing_bracket(lexer);
        }
        None => lexer.bump(rest.find('\n').unwrap_or(rest.len())),
    }
    Skip
}

/// Having read `[==[`, moves the lexer past the matching `]==]`.
fn skip_to_closing_bracket(lexer: &mut Lexer<TokenKind>) {
    let closing = lexer.slice().trim_start_matches('-').replace('[', "]");
    let rest = lexer.remainder();
    lexer.bump(rest.find(&closing).map_or(rest.len(), |at| at + closing.len()));
}

impl Token<'_> {
    /// Whether the token is this name, or a text that contains it, as in `_G["name"]`.
    pub fn mentions(&self, name: &str) -> bool {
        self.text == name || self.kind == TokenKind::Text && self.text.contains(name)
    }
}

/// Points a problem at the first mention of a word in a script.
pub fn at_word(problem: Problem, source: &Source, word: &str) -> Problem {
    let problem = problem.in_file(&source.file);
    let tokens = tokens(&source.text);
    let named = tokens.iter().find(|token| token.text == word);
    match named.or_else(|| tokens.iter().find(|token| !word.is_empty() && token.mentions(word))) {
        Some(token) => problem.at_offset(&source.text, token.offset),
        None => problem,
    }
}

/// Returns the offset at which a table field of this name is first assigned.
pub fn field_offset(lua: &str, name: &str) -> Option<usize> {
    tokens(lua).windows(3).find_map(|around| {
        let is_field = ["{", ",", ";", "."].contains(&around[0].text) && around[2].text == "=";
        (is_field && around[1].text == name).then_some(around[1].offset)
    })
}

/// Returns the line on which `list[index]` is written in the source, if it is written there as a
/// literal between its neighbours in the list.
pub fn line_of_listed(lua: &str, list: &[String], index: usize) -> Option<usize> {
    let first = index.saturating_sub(1);
    if index >= list.len() {
        return None;
    }
    let wanted = &list[first..list.len().min(index + 2)];
    let texts = Vec::from_iter(tokens(lua).into_iter().filter(|it| it.kind == TokenKind::Text));
    let holds = |(token, text): (&Token, &String)| token.text.trim_matches(['"', '\'']) == text;
    let found = texts.windows(wanted.len()).find(|run| run.iter().zip(wanted).all(holds))?;
    Some(1 + lua[..found[index - first].offset].matches('\n').count())
}

/// Whether this Lua defines a global `steer`, which makes it a bot.
pub fn defines_steer(lua: &str) -> bool {
    let words: Vec<&str> =
        ["", ""].into_iter().chain(tokens(lua).iter().map(|it| it.text)).collect();
    let verdict = |around: &[&str]| match *around {
        [_, "local", "steer", _] | ["local", "function", "steer", _] => Some(false),
        [_, "." | "{" | ",", "steer", _] => None,
        [_, "function", "steer", "("] | [_, _, "steer", "="] => Some(true),
        _ => None,
    };
    words.windows(4).find_map(verdict).unwrap_or(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_texts_hide_what_they_hold() {
        let lua = "a = '-- \\' b' --[==[ ]] c ]==] d..1e-3 -- e\n[[ \"f ]] ~= é \"open";
        let found: Vec<&str> = tokens(lua).iter().map(|token| token.text).collect();
        assert_eq!(found, ["a", "=", "'-- \\' b'", "d", "..", "1e-3", "[[ \"f ]]", "~=", "\"open"]);
        assert_eq!(tokens(&format!("\"{}", "\\\"".repeat(500_000))).len(), 1);
    }

    #[test]
    fn only_a_global_steer_makes_a_bot() {
        for bot in [
            "function steer(id) end",
            "local n = '\\'' function  steer (id) end",
            "--[==[ ]] ]==] steer = function() end",
        ] {
            assert!(defines_steer(bot), "{bot}");
        }
        for not_bot in [
            "local function steer(id) end",
            "local steer\nsteer = function() end",
            "-- function steer(id)\nfunction on_tick() end",
            "--[[\nfunction steer(id) end\n]]",
            "x = 'function steer(' y = [[steer = 1]]",
            "t = { steer = 1 } t.steer = 2 function t.steer() end function defines_steer() end",
            "if steer == nil then end \"é",
        ] {
            assert!(!defines_steer(not_bot), "{not_bot}");
        }
    }
}
