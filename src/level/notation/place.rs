//! Finds where things stand in RON text, even if it is broken further on. ron reads each key
//! and value, but does not tell their places.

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

    /// Where `part`, a slice of the same text, begins.
    pub fn at(self, part: &str) -> Self {
        Self { offset: part.as_ptr().addr() - self.text.as_ptr().addr(), ..self }
    }

    /// Where a reader that began here has got to.
    pub(super) fn up_to(self, reader: &ron::Deserializer) -> Self {
        Self { offset: self.text.len() - reader.remainder().len(), ..self }
    }

    pub fn point(self, problem: Problem) -> Problem {
        problem.at_offset(self.text, self.offset)
    }

    /// Past any spaces and comments.
    pub fn past_blanks(self) -> Self {
        match reader(self) {
            Ok(reader) => self.up_to(&reader),
            Err(ron::Error::UnclosedBlockComment) => self.skip(self.rest().len()),
            Err(_) => self,
        }
    }

    /// Past the next character that is not blank, if it is one of `signs`.
    pub(super) fn past_sign(self, signs: &[char]) -> Option<Self> {
        Some(self.at(self.past_blanks().rest().strip_prefix(signs)?))
    }

    /// Just inside the bracket that opens here, perhaps after a struct's name.
    pub(super) fn inside(self) -> Option<Self> {
        let name = self.past_blanks().rest();
        let after = name.trim_start_matches(|c: char| c.is_alphanumeric() || c == '#');
        self.at(after).past_sign(&['(', '[', '{'])
    }

    /// The key and the value of each member of the struct, map or list that starts here. In a
    /// list, both are the item's place. A broken value is the last that is given.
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
            let key =
                Some(gap.past_blanks()).filter(|it| !it.rest().starts_with([')', ']', '}']))?;
            let value =
                if is_list { key } else { past_value(key)?.past_sign(&[':'])?.past_blanks() };
            previous = Some(value);
            Some((key, value))
        })
    }

    /// Whether the key here is this field's name.
    pub(super) fn is_field(self, name: &str) -> bool {
        let key = self.rest().trim_start_matches("r#");
        key.strip_prefix(name).is_some_and(|rest| self.at(rest).past_sign(&[':']).is_some())
    }

    /// The value of a field of the struct that starts here.
    pub fn field(self, name: &str) -> Option<Self> {
        self.members().find(|(key, _)| key.is_field(name)).map(|(_, value)| value)
    }

    /// Like [`Self::field`], but stays here when the field is left out.
    pub fn within(self, name: &str) -> Self {
        self.field(name).unwrap_or(self)
    }

    /// The items of the list that starts here.
    pub fn items(self) -> impl Iterator<Item = Self> {
        self.members().map(|(_, item)| item)
    }

    pub fn value<T: Deserialize<'a>>(self) -> Option<T> {
        T::deserialize(&mut reader(self).ok()?).ok()
    }

    /// Where a character of the quoted text here stands, or else the first escape before it.
    pub fn character(self, index: usize) -> Self {
        let quote = self.rest().find('"').map_or(0, |quote| quote + 1);
        let mut characters = self.skip(quote).rest().char_indices().enumerate();
        let found = characters.find(|&(n, (_, c))| n == index || (quote == 1 && c == '\\'));
        found.map_or(self, |(_, (offset, _))| self.skip(quote + offset))
    }
}
