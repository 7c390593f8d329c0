//! Deserializers for lists and settings that enforce their limits while reading, so that a hostile
//! file cannot use up memory.

use super::quoted;
use crate::level::settings::{Settings, Value};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::collections::btree_map::Entry;
use std::fmt;

/// The limit on settings, which is more than fit in a level file. A replay can be far larger, and a
/// setting takes much more memory than its text.
const MOST_SETTINGS: usize = 1 << 20;

/// A list that keeps its first `MOST` items, and only counts the rest.
pub struct Bounded<T, const MOST: usize> {
    pub items: Vec<T>,
    pub count: usize,
}

impl<T, const MOST: usize> Default for Bounded<T, MOST> {
    fn default() -> Self {
        Self { items: Vec::new(), count: 0 }
    }
}

impl<'de, T: Deserialize<'de>, const MOST: usize> Deserialize<'de> for Bounded<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_seq(Self::default())
    }
}

impl<'de, T: Deserialize<'de>, const MOST: usize> Visitor<'de> for Bounded<T, MOST> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(item) = list.next_element()? {
            self.count += 1;
            if self.count <= MOST {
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
            if self.0.len() == MOST_SETTINGS {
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

pub fn setting_text(value: &Value) -> String {
    match value {
        Value::Text(text) => quoted(text),
        // The debug format keeps the decimal point of `2.0`, which Lua distinguishes from `2`.
        Value::Number(number) => format!("{number:?}"),
        Value::Bool(_) | Value::Integer(_) => value.to_string(),
    }
}

/// Formats settings as a RON map with one entry on each line, indented to be a field of a top-level
/// struct.
pub fn settings_block(settings: &Settings) -> String {
    let lines = settings
        .iter()
        .map(|(key, value)| format!("        {}: {},\n", quoted(key), setting_text(value)));
    if settings.is_empty() {
        "{}".into()
    } else {
        format!("{{\n{}    }}", String::from_iter(lines))
    }
}
