//! The settings that mods declare, and their values.

use crate::text::{Source, same_name};
use serde::de::{Error, Visitor};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

/// The values of settings, keyed by `mod.key`.
pub type Settings = BTreeMap<String, Value>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Value {
    Bool(bool),
    Integer(i64),
    Number(f64),
    Text(String),
}

// In text formats a value is written without a tag, as in `2.5`. The binary messages between a page
// and its workers do need the tag, so they use the derived functions.
impl Serialize for Value {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            _ if !to.is_human_readable() => Self::serialize(self, to),
            Self::Bool(on) => on.serialize(to),
            Self::Integer(integer) => integer.serialize(to),
            Self::Number(number) => number.serialize(to),
            Self::Text(text) => text.serialize(to),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            from.deserialize_any(UntaggedValue)
        } else {
            Self::deserialize(from)
        }
    }
}

/// Deserializes a value that has no tag. `#[serde(untagged)]` would first buffer whatever is there,
/// however large.
struct UntaggedValue;

impl Visitor<'_> for UntaggedValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, true, false or a quoted text")
    }

    fn visit_bool<E>(self, on: bool) -> Result<Value, E> {
        Ok(Value::Bool(on))
    }

    fn visit_i64<E>(self, integer: i64) -> Result<Value, E> {
        Ok(Value::Integer(integer))
    }

    fn visit_u64<E>(self, integer: u64) -> Result<Value, E> {
        Ok(integer.try_into().map_or(Value::Number(integer as f64), Value::Integer))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Value, E> {
        if number.is_finite() {
            Ok(Value::Number(number))
        } else {
            Err(E::custom("a setting's number must be finite"))
        }
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.into()))
    }
}

/// A setting, as a mod declares it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub key: String,
    pub description: String,
    pub default: Value,
    pub kind: SettingKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SettingKind {
    Switch,
    Number { min: Option<f64>, max: Option<f64> },
    Choice(Vec<Value>),
    Text,
}

impl Value {
    /// Parses a value as it is typed on the command line. Anything that is not a boolean or a
    /// number is text.
    pub fn parse(text: &str) -> Self {
        if let Ok(on) = text.parse() {
            Self::Bool(on)
        } else if let Ok(integer) = text.parse() {
            Self::Integer(integer)
        } else if let Ok(number) = text.parse::<f64>()
            && number.is_finite()
        {
            Self::Number(number)
        } else {
            Self::Text(text.into())
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Integer(integer) => Some(integer as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(on) => on.fmt(f),
            Self::Integer(integer) => integer.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl Setting {
    /// Validates `given`, and returns the value that the mod will see. The error says what the
    /// setting accepts.
    pub fn accept(&self, given: &Value) -> Result<Value, String> {
        let accepted = match &self.kind {
            SettingKind::Switch => matches!(given, Value::Bool(_)).then(|| given.clone()),
            SettingKind::Text => Some(Value::Text(given.to_string())),
            SettingKind::Choice(choices) => {
                choices.iter().find(|choice| choice.to_string() == given.to_string()).cloned()
            }
            SettingKind::Number { min, max } => given
                .as_number()
                .filter(|n| n.is_finite())
                .filter(|&n| min.is_none_or(|min| n >= min) && max.is_none_or(|max| n <= max))
                .and_then(|n| match given {
                    Value::Number(_) if self.is_whole() => {
                        (n.fract() == 0.0).then_some(Value::Integer(n as i64))
                    }
                    _ => Some(given.clone()),
                }),
        };
        accepted.ok_or_else(|| format!("takes {}, not `{given}`", self.wanted()))
    }

    /// Describes the values that it accepts, as in "a whole number from 1 to 5".
    pub fn wanted(&self) -> String {
        let wanted = self.kind.to_string();
        if self.is_whole() { wanted.replacen("a ", "a whole ", 1) } else { wanted }
    }

    /// Whether the setting accepts only whole numbers. It does if its default and its limits are
    /// all whole.
    fn is_whole(&self) -> bool {
        let SettingKind::Number { min, max } = self.kind else { return false };
        matches!(self.default, Value::Integer(_))
            && min.iter().chain(&max).all(|n| n.fract() == 0.0)
    }
}

impl fmt::Display for SettingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch => f.write_str("true or false"),
            Self::Text => f.write_str("any text"),
            Self::Choice(choices) => {
                let names: Vec<String> = choices.iter().map(Value::to_string).collect();
                write!(f, "one of {}", names.join(", "))
            }
            Self::Number { min, max } => match (min, max) {
                (Some(min), Some(max)) => write!(f, "a number from {min} to {max}"),
                (Some(min), None) => write!(f, "a number of at least {min}"),
                (None, Some(max)) => write!(f, "a number of at most {max}"),
                (None, None) => f.write_str("a number"),
            },
        }
    }
}

/// Splits a `mod.key` into the index of the mod and the key within it. A mod's name may itself
/// contain dots, so the longest matching name wins.
pub fn split_setting<'a>(key: &'a str, mods: &[Source]) -> Option<(usize, &'a str)> {
    let fit = |(index, source): (usize, &Source)| {
        let (end, _) = key.match_indices('.').nth(source.name.matches('.').count())?;
        same_name(&key[..end], &source.name).then(|| (index, &key[end + 1..]))
    };
    mods.iter().enumerate().filter_map(fit).min_by_key(|(_, rest)| rest.len())
}
