//! A Lua value, as Rust sees it.

use crate::level::settings::Value;
use std::cmp::Ordering;

/// A copy of a plain Lua value. For a table, a function or a coroutine, it holds only the type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LuaValue<'a> {
    /// An argument that was left out.
    Missing,
    Nil,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(&'a [u8]),
    Table,
    Function,
    Thread,
    /// A table, function or coroutine that is being sorted as a key. `serial` is higher for one
    /// that was created later. `place` is its index in the list where `list_keys` holds it
    /// meanwhile.
    Object {
        serial: u64,
        place: u32,
    },
}

impl LuaValue<'_> {
    /// Whether this is nil, or an argument that was left out.
    pub fn is_absent(self) -> bool {
        matches!(self, Self::Missing | Self::Nil)
    }

    /// Returns the value as an error message shows it.
    pub fn describe(self) -> String {
        match self {
            Self::Missing => "nothing".into(),
            Self::Nil => "nil".into(),
            Self::Bool(value) => value.to_string(),
            Self::Integer(value) => value.to_string(),
            Self::Float(value) => format!("{value:?}"),
            Self::Text(text) => {
                format!("\"{}\"", String::from_utf8_lossy(&text[..text.len().min(60)]))
            }
            Self::Table | Self::Object { .. } => "a table".into(),
            Self::Function => "a function".into(),
            Self::Thread => "a coroutine".into(),
        }
    }
}

/// Returns a number that puts most keys in order without comparing their bytes.
#[inline]
pub fn key_prefix(key: LuaValue) -> u64 {
    match key {
        LuaValue::Text(text) => {
            let bytes = text.iter().copied().chain(std::iter::repeat(0)).take(7);
            bytes.fold(1, |prefix, byte| prefix << 8 | u64::from(byte))
        }
        LuaValue::Integer(_) | LuaValue::Float(_) => 0,
        LuaValue::Object { serial, .. } => 1 << 63 | serial,
        _ => 1 << 62,
    }
}

/// The order in which `pairs` visits keys.
#[inline]
pub fn compare_keys(a: &LuaValue, b: &LuaValue) -> Ordering {
    // A float key never equals an integer key. They convert to the same float only at 2^63, where
    // the integer is the smaller.
    let mixed = |integer: i64, float: f64| (integer as f64).total_cmp(&float).then(Ordering::Less);
    match (*a, *b) {
        (LuaValue::Integer(a), LuaValue::Integer(b)) => a.cmp(&b),
        (LuaValue::Text(a), LuaValue::Text(b)) => a.cmp(b),
        (LuaValue::Float(a), LuaValue::Float(b)) => a.total_cmp(&b),
        (LuaValue::Integer(a), LuaValue::Float(b)) => mixed(a, b),
        (LuaValue::Float(a), LuaValue::Integer(b)) => mixed(b, a).reverse(),
        (LuaValue::Bool(a), LuaValue::Bool(b)) => a.cmp(&b),
        (a, b) => key_prefix(a).cmp(&key_prefix(b)),
    }
}

impl From<bool> for LuaValue<'_> {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<f64> for LuaValue<'_> {
    fn from(value: f64) -> Self {
        Self::Float(value)
    }
}

impl<'a> From<&'a str> for LuaValue<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.as_bytes())
    }
}

impl<'a, T: Into<LuaValue<'a>>> From<Option<T>> for LuaValue<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nil, Into::into)
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for LuaValue<'_> {
            fn from(value: $integer) -> Self {
                Self::Integer(value as i64)
            }
        }
    )*};
}
from_integers!(u8, u16, u32, u64, usize, i64);

impl<'a> From<&'a Value> for LuaValue<'a> {
    fn from(value: &'a Value) -> Self {
        match value {
            Value::Bool(on) => Self::Bool(*on),
            Value::Integer(integer) => Self::Integer(*integer),
            Value::Number(number) => Self::Float(*number),
            Value::Text(text) => text.as_str().into(),
        }
    }
}
