//! Deserializers for lists and settings that enforce their limits while reading, so that a hostile
//! file cannot use up memory.

use crate::level::settings::Settings;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::collections::btree_map::Entry;
use std::fmt;

/// The limit on settings, which is more than fit in a level file. A replay can be far larger, and a
/// setting takes much more memory than its text.
const MAX_SETTINGS: usize = 1 << 20;

/// A list that keeps its first `MAX` items, and only counts the rest.
pub struct Bounded<T, const MAX: usize> {
    pub items: Vec<T>,
    pub count: usize,
}

impl<T, const MAX: usize> Default for Bounded<T, MAX> {
    fn default() -> Self {
        Self { items: Vec::new(), count: 0 }
    }
}

impl<'de, T: Deserialize<'de>, const MAX: usize> Deserialize<'de> for Bounded<T, MAX> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_seq(Self::default())
    }
}

impl<'de, T: Deserialize<'de>, const MAX: usize> Visitor<'de> for Bounded<T, MAX> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(item) = list.next_element()? {
            self.count += 1;
            if self.count <= MAX {
                self.items.push(item);
            }
        }
        Ok(self)
    }
}

/// Deserializes settings, and rejects duplicate keys and numbers that are not finite.
#[derive(Default)]
pub struct SettingsMap(pub Settings);

impl<'de> Deserialize<'de> for SettingsMap {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for SettingsMap {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("settings")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if self.0.len() == MAX_SETTINGS {
                return Err(Error::custom("this is past the limit of 1,048,576 settings"));
            }
            match self.0.entry(key) {
                Entry::Vacant(free) => _ = free.insert(map.next_value()?),
                Entry::Occupied(taken) => {
                    let key = taken.key();
                    return Err(Error::custom(format!("the setting `{key}` is given twice")));
                }
            }
        }
        Ok(self)
    }
}
