//! Finds where things stand in RON text, even if it is broken further on. ron gives values, but
//! not their places.

use super::{Bounded, reader};
use crate::engine::limits::BOARD_SIDE;
use crate::text::Problem;
use ron::value::RawValue;
use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use std::borrow::Cow;
use std::fmt;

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

    pub fn point(self, problem: Problem) -> Problem {
        problem.at_offset(self.text, self.offset)
    }

    /// Past any spaces and comments.
    pub fn past_blanks(self) -> Self {
        match reader(self) {
            Ok(reader) => self.skip(self.rest().len() - reader.remainder().len()),
            Err(ron::Error::UnclosedBlockComment) => self.skip(self.rest().len()),
            Err(_) => self,
        }
    }

    /// The first such key of the map or struct that starts here, whatever comes after it.
    /// For a key that is written with escapes, it stays here.
    pub fn key(self, is_wanted: impl Fn(&str) -> bool) -> Option<Self> {
        let mut found = None;
        // ron objects to being left in the middle of a value.
        let _ = reader(self).ok()?.deserialize_any(KeySearch { is_wanted, found: &mut found });
        found.map(|key| if let Cow::Borrowed(key) = key { self.at(key) } else { self })
    }

    /// The value of a field of the struct that starts here.
    pub fn field(self, name: &str) -> Option<Self> {
        let colon = self.key(|key| key == name)?.rest().strip_prefix(name)?;
        let value = self.at(colon).past_blanks().rest().strip_prefix(':')?;
        Some(self.at(value).past_blanks())
    }

    /// Like [`Self::field`], but stays here when the field is left out.
    pub fn within(self, name: &str) -> Self {
        self.field(name).unwrap_or(self)
    }

    /// The items of the list that starts here: at most one more than a map has rows.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let list: Bounded<&RawValue, { BOARD_SIDE + 1 }> = self.value().unwrap_or_default();
        list.items.into_iter().map(move |item| self.at(item.get_ron()).past_blanks())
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

/// Borrowed where it can be, since its address gives its place.
#[derive(Deserialize)]
#[serde(transparent)]
struct KeyText<'a>(#[serde(borrow)] Cow<'a, str>);

struct KeySearch<'s, 'a, F> {
    is_wanted: F,
    found: &'s mut Option<Cow<'a, str>>,
}

impl<'a, F: Fn(&str) -> bool> Visitor<'a> for KeySearch<'_, 'a, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map or a struct")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(KeyText(key)) = map.next_key()? {
            if (self.is_wanted)(&key) {
                *self.found = Some(key);
                break;
            }
            map.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
