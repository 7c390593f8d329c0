//! Finds the positions of fields and items in RON text, even if the text has a syntax error further
//! on. ron parses the keys and values, but does not report where they are.

use super::reader;
use crate::text::Problem;
use serde::Deserialize;
use serde::de::IgnoredAny;

/// A position in a text.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub text: &'a str,
    pub offset: usize,
}

impl<'a> Place<'a> {
    pub fn start(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    pub fn before(self) -> &'a str {
        &self.text[..self.offset]
    }

    pub fn rest(self) -> &'a str {
        &self.text[self.offset..]
    }

    pub fn skip(self, bytes: usize) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }

    /// Returns the place where `part` begins. `part` must be a slice of the same text.
    pub fn at(self, part: &str) -> Self {
        Self { offset: part.as_ptr().addr() - self.text.as_ptr().addr(), ..self }
    }

    /// Returns the place that `reader` has reached.
    pub(super) fn up_to(self, reader: &ron::Deserializer) -> Self {
        Self { offset: self.text.len() - reader.remainder().len(), ..self }
    }

    /// Sets a problem's line and column to this place.
    pub fn point(self, problem: Problem) -> Problem {
        problem.at_offset(self.text, self.offset)
    }

    /// Returns the place after any whitespace and comments.
    pub fn past_blanks(self) -> Self {
        match reader(self) {
            Ok(reader) => self.up_to(&reader),
            Err(ron::Error::UnclosedBlockComment) => self.skip(self.rest().len()),
            Err(_) => self,
        }
    }

    /// Skips whitespace and comments, and then one of `signs`. Returns `None` if another character
    /// comes first.
    pub(super) fn past_sign(self, signs: &[char]) -> Option<Self> {
        Some(self.at(self.past_blanks().rest().strip_prefix(signs)?))
    }

    /// Returns the place just inside the bracket that opens here, or after a struct name here.
    pub(super) fn inside(self) -> Option<Self> {
        let name = self.past_blanks().rest();
        let after = name.trim_start_matches(|c: char| c.is_alphanumeric() || c == '#');
        self.at(after).past_sign(&['(', '[', '{'])
    }

    /// Returns the places of the key and the value of each member of the struct, map or list that
    /// starts here. For a list item, both are the same. Iteration stops after the first value that
    /// has a syntax error.
    pub fn members(self) -> impl Iterator<Item = (Self, Self)> {
        let is_list = self.past_sign(&['[']).is_some();
        let past_value = |place: Self| {
            let mut reader = reader(place).ok()?;
            IgnoredAny::deserialize(&mut reader).ok()?;
            Some(place.up_to(&reader))
        };
        let mut previous = None;
        std::iter::from_fn(move || {
            let gap = match previous {
                Some(value) => past_value(value)?.past_sign(&[','])?,
                None => self.inside()?,
            };
            let key = gap.past_blanks();
            if key.rest().starts_with([')', ']', '}']) {
                return None;
            }
            let value =
                if is_list { key } else { past_value(key)?.past_sign(&[':'])?.past_blanks() };
            previous = Some(value);
            Some((key, value))
        })
    }

    /// Whether the field called `name` starts here.
    pub(super) fn is_field(self, name: &str) -> bool {
        let key = self.rest().trim_start_matches("r#");
        key.strip_prefix(name).is_some_and(|rest| self.at(rest).past_sign(&[':']).is_some())
    }

    /// Returns the place of a field's value in the struct that starts here.
    pub fn field(self, name: &str) -> Option<Self> {
        self.members().find(|(key, _)| key.is_field(name)).map(|(_, value)| value)
    }

    /// Like [`Self::field`], but returns this place itself if the field is missing.
    pub fn within(self, name: &str) -> Self {
        self.field(name).unwrap_or(self)
    }

    /// Returns the places of the items of the list that starts here.
    pub fn items(self) -> impl Iterator<Item = Self> {
        self.members().map(|(_, item)| item)
    }

    /// Parses the value that starts here, or returns `None` if it is not a `T`.
    pub fn value<T: Deserialize<'a>>(self) -> Option<T> {
        T::deserialize(&mut reader(self).ok()?).ok()
    }

    /// Returns the place of the character at `index` in the string literal that starts here. If an
    /// escape sequence comes before that character, it returns the place of the escape instead.
    pub fn character(self, index: usize) -> Self {
        let quote = self.rest().find('"').map_or(0, |quote| quote + 1);
        let mut characters = self.skip(quote).rest().char_indices().enumerate();
        let found = characters.find(|&(n, (_, c))| n == index || (quote == 1 && c == '\\'));
        found.map_or(self, |(_, (offset, _))| self.skip(quote + offset))
    }
}
