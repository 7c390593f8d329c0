//! The data that a won level passes on to the next one. The rules only hold it, and never look
//! inside.

use serde::de::Error;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt;
use std::sync::Arc;

/// A Lua table of plain data, as compact JSON with sorted keys. The default is the empty table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Carry(Option<Arc<str>>);

impl Carry {
    /// The limit on the length of the JSON.
    pub const MAX_BYTES: usize = 64 << 10;
    pub const TOO_LARGE: &str = "past the limit of 64 KiB of carried data";
    /// The limit on tables inside each other, the outermost included.
    pub const MAX_DEPTH: usize = 32;
    pub const TOO_DEEP: &str = "past the limit of 32 tables inside each other in carried data; \
                                does a table contain itself?";

    /// Parses JSON in any layout.
    pub fn parse(json: &str) -> Result<Self, String> {
        // This leaves room for indentation, and refuses a huge text before it is parsed.
        if json.len() > 16 * Self::MAX_BYTES {
            return Err(Self::TOO_LARGE.into());
        }
        match serde_json::from_str(json.trim_start_matches('\u{feff}')) {
            Ok(value) => Self::from_value(&value),
            // serde_json has a deeper limit of its own, and no code for that error.
            Err(error) if error.to_string().starts_with("recursion limit") => {
                Err(Self::TOO_DEEP.into())
            }
            Err(error) => Err(format!("carried data must be JSON: {error}")),
        }
    }

    /// Accepts an object or a list that Lua can hold, within the limits.
    pub fn from_value(value: &Value) -> Result<Self, String> {
        let is_empty = match value {
            Value::Object(fields) => fields.is_empty(),
            Value::Array(items) => items.is_empty(),
            _ => return Err(r#"carried data must be a table, like {"coins": 3}"#.into()),
        };
        if is_empty {
            return Ok(Self::default());
        }
        check(value, 1)?;
        let json = value.to_string();
        if json.len() > Self::MAX_BYTES {
            return Err(Self::TOO_LARGE.into());
        }
        Ok(Self(Some(json.into())))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn as_json(&self) -> &str {
        self.0.as_deref().unwrap_or("{}")
    }

    pub fn to_value(&self) -> Value {
        serde_json::from_str(self.as_json()).unwrap_or_default()
    }
}

fn check(value: &Value, depth: usize) -> Result<(), &'static str> {
    match value {
        Value::Null => Err("carried data cannot hold `null`; leave it out, or use false"),
        Value::Object(_) | Value::Array(_) if depth > Carry::MAX_DEPTH => Err(Carry::TOO_DEEP),
        Value::Object(fields) => fields.values().try_for_each(|field| check(field, depth + 1)),
        Value::Array(items) => items.iter().try_for_each(|item| check(item, depth + 1)),
        Value::Bool(_) | Value::Number(_) | Value::String(_) => Ok(()),
    }
}

impl fmt::Display for Carry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_json())
    }
}

// In JSON output and files it is written as the data itself. The binary messages between a page
// and its workers cannot hold a value of unknown shape, so there it is a string.
impl Serialize for Carry {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() { self.to_value().serialize(to) } else { self.0.serialize(to) }
    }
}

impl<'de> Deserialize<'de> for Carry {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            Self::from_value(&Value::deserialize(from)?).map_err(D::Error::custom)
        } else {
            Deserialize::deserialize(from).map(Self)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layout_of_the_json_makes_no_difference() {
        let carry = Carry::parse("\u{feff}{ \"b\": [1, 2.0],\r\n \"a\": \"é\" }").unwrap();
        assert_eq!(carry.as_json(), r#"{"a":"é","b":[1,2.0]}"#);
        assert_eq!(Carry::parse(" [ ] "), Ok(Carry::default()));
    }

    #[test]
    fn what_lua_cannot_hold_is_refused() {
        let nested = |depth| format!("{}1{}", "[".repeat(depth), "]".repeat(depth));
        let sized = |bytes: usize| format!("[\"{}\"]", "a".repeat(bytes - 4));
        assert!(Carry::parse(&nested(32)).is_ok());
        assert!(Carry::parse(&sized(64 << 10)).is_ok());
        for (json, expected) in [
            ("3".into(), "must be a table"),
            ("{coins: 3}".into(), "must be JSON: key must be a string at line 1 column 2"),
            ("[1, null]".into(), "cannot hold `null`"),
            (nested(33), "32 tables"),
            (nested(1000), "32 tables"),
            (sized((64 << 10) + 1), "64 KiB"),
        ] {
            let error = Carry::parse(&json).unwrap_err();
            assert!(error.contains(expected), "{error}");
        }
    }
}
