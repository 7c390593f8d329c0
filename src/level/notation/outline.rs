//! Finds where things stand in RON text. ron gives values, but not their places.

use crate::text::Problem;

/// A position in a text.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    text: &'a str,
    offset: usize,
}

/// A word, a quoted text, or one other character.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub place: Place<'a>,
    pub text: &'a str,
}

impl<'a> Place<'a> {
    pub fn start(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    pub fn offset(self) -> usize {
        self.offset
    }

    pub fn rest(self) -> &'a str {
        &self.text[self.offset..]
    }

    pub fn skip(self, bytes: usize) -> Self {
        Self { offset: self.text.floor_char_boundary(self.offset + bytes), ..self }
    }

    pub fn point(self, problem: Problem) -> Problem {
        problem.at_offset(self.text, self.offset)
    }

    /// Everything from here on but spaces and comments.
    pub fn tokens(mut self) -> impl Iterator<Item = Token<'a>> {
        std::iter::from_fn(move || {
            let place = self.skip(blank_length(self.rest()));
            let text = &place.rest()[..token_length(place.rest())?];
            self = place.skip(text.len());
            Some(Token { place, text })
        })
    }

    /// The tokens directly inside the next brackets, and last the one that closes those.
    fn members(self) -> impl Iterator<Item = Token<'a>> {
        // An attribute such as `#![enable(...)]` may come first, and has brackets of its own.
        let mut in_attribute = false;
        let inside = self.tokens().skip_while(move |token| {
            in_attribute = token.text == "!" || (in_attribute && token.text != "]");
            in_attribute || !token.opens()
        });
        let nested = inside.skip(1).scan(1_usize, |depth, token| {
            let before = *depth;
            *depth = (before + usize::from(token.opens())).checked_sub(token.closes().into())?;
            (before > 0).then_some((before, token))
        });
        nested.filter(|&(depth, _)| depth == 1).map(|(_, token)| token)
    }

    /// Whether the next brackets are closed before the text ends.
    pub fn is_closed(self) -> bool {
        self.members().any(|token| token.closes())
    }

    /// The value of a field of the struct that starts here.
    pub fn field(self, name: &str) -> Option<Token<'a>> {
        let mut before = ["", ""];
        self.members().find(|token| {
            let found = before == [name, ":"];
            before = [before[1], token.text];
            found
        })
    }

    /// Like [`Self::field`], but stays here when the field is left out.
    pub fn within(self, name: &str) -> Self {
        self.field(name).map_or(self, |value| value.place)
    }

    /// The first token of each item of the list, or each key of the map, that starts here.
    pub fn items(self) -> impl Iterator<Item = Token<'a>> {
        let mut first = true;
        self.members().filter(move |token| {
            std::mem::replace(&mut first, token.text == ",") && !token.closes()
        })
    }
}

impl<'a> Token<'a> {
    fn opens(&self) -> bool {
        matches!(self.text, "(" | "[" | "{")
    }

    fn closes(&self) -> bool {
        matches!(self.text, ")" | "]" | "}")
    }

    /// Where a character of this quoted text stands, or else the first escape before it.
    pub fn character(&self, index: usize) -> Place<'a> {
        let start = self.text.find('"').map_or(0, |quote| quote + 1);
        let escapes = start == 1;
        let mut characters = self.text[start..].char_indices().enumerate();
        let found = characters.find(|&(n, (_, c))| n == index || (escapes && c == '\\'));
        self.place.skip(found.map_or(0, |(_, (offset, _))| start + offset))
    }
}

fn blank_length(text: &str) -> usize {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(is_space);
        if rest.starts_with("//") {
            rest = rest.trim_start_matches(|c| c != '\n');
        } else if rest.starts_with("/*") {
            rest = &rest[block_comment_length(rest.as_bytes())..];
        } else {
            return text.len() - rest.len();
        }
    }
}

/// What RON skips, which leaves out the no-break space and its kin.
fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}')
}

fn block_comment_length(bytes: &[u8]) -> usize {
    let (mut depth, mut at) = (1_usize, 2);
    while depth > 0 && at < bytes.len() {
        (depth, at) = match bytes[at..] {
            [b'/', b'*', ..] => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    at
}

fn token_length(text: &str) -> Option<usize> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let first = text.chars().next()?;
    let after_hashes = text.strip_prefix('r').map(|rest| rest.trim_start_matches('#'));
    let length = if let Some(inside) = after_hashes.and_then(|rest| rest.strip_prefix('"')) {
        let opening = text.len() - inside.len();
        let closing = format!("\"{}", &text[1..opening - 1]);
        inside.find(&closing).map(|end| opening + end + closing.len())
    } else if first == '"' {
        let mut escaped = true;
        let end = text.bytes().position(|byte| {
            let closes = byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        });
        end.map(|end| end + 1)
    } else if is_word(first) {
        text.find(|c| !is_word(c))
    } else {
        Some(first.len_utf8())
    };
    Some(length.unwrap_or(text.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_are_found_past_look_alikes() {
        let text = r##"#![enable(implicit_some)] // map: 1
            A(/* map: /* 2 */ ) */ a: "map: \" 3)", b: r#"" map: 4"#, c: (map: 5), map: ["x", (6, 7), "y",])"##;
        let map = Place::start(text).field("map").unwrap();
        let items: Vec<&str> = map.place.items().map(|token| token.text).collect();
        assert_eq!(items, ["\"x\"", "(", "\"y\""]);
        assert!(Place::start(text).is_closed());
        assert!(!Place::start(&text[..text.len() - 1]).is_closed());
        assert!(Place::start("(a: 1) (b: 2)").field("b").is_none());
    }
}
