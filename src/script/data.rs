//! Copies of Lua values, which the debugger can keep, compare and show, as Lua text or as JSON.

use serde::{Deserialize, Serialize};
use std::fmt::{self, Display, Write};

/// What the mods hold at one moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// In load order. A mod that never loaded, because an earlier one failed, is missing.
    pub mods: Vec<Scope>,
    /// The table `shared`, unless it is empty.
    pub shared: Option<Data>,
    /// If a mod raised an error, the functions that were running, innermost first.
    pub calls: Vec<Scope>,
}

/// The variables of a mod, or the locals of a running function.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    /// A mod's name, or a text such as `on_tick at gems.lua:12`.
    pub name: String,
    /// Sorted by name.
    pub variables: TableData,
}

impl Snapshot {
    /// Returns how many values it holds.
    pub fn size(&self) -> usize {
        let scopes = self.mods.iter().chain(&self.calls).map(|scope| scope.variables.size());
        scopes.sum::<usize>() + self.shared.as_ref().map_or(0, Data::size)
    }
}

/// A copy of a Lua value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Data {
    Nil,
    Bool(bool),
    Integer(i64),
    /// Holds the float's bits, so that a NaN equals itself.
    Float(u64),
    Text(Box<str>),
    Table(Box<TableData>),
    Function,
    Coroutine,
    /// A table inside itself.
    Cycle,
    /// A table below the limit on depth.
    TooDeep,
    /// A table that was not read, because the limit on size had been reached.
    TooLarge,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableData {
    /// In the order of `pairs`.
    pub entries: Vec<(Key, Data)>,
    /// How many more entries were cut off at a limit.
    pub omitted: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Key {
    Integer(i64),
    Text(Box<str>),
    /// Any other key, as it is shown: `true`, `1.5` or `<table 1207>`.
    Other(Box<str>),
}

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

/// Whether Lua allows this as the name of a variable.
pub fn is_lua_name(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !KEYWORDS.contains(&text)
}

impl Data {
    pub fn table(&self) -> Option<&TableData> {
        match self {
            Self::Table(table) => Some(table),
            _ => None,
        }
    }

    /// Returns how many values it holds, itself included.
    pub fn size(&self) -> usize {
        1 + self.table().map_or(0, TableData::size)
    }

    /// Returns the start of its Lua text, without the work of writing the rest.
    pub fn preview(&self, max_bytes: usize) -> String {
        struct Bounded(String, usize);
        impl Write for Bounded {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                let room = self.1 - self.0.len();
                self.0.push_str(&text[..text.floor_char_boundary(room)]);
                if text.len() > room { Err(fmt::Error) } else { Ok(()) }
            }
        }
        let mut bounded = Bounded(String::new(), max_bytes);
        if write!(bounded, "{self}").is_err() {
            bounded.0.push('…');
        }
        bounded.0
    }
}

impl TableData {
    /// Whether its keys are 1, 2, 3 and so on.
    pub fn is_list(&self) -> bool {
        (1..).zip(&self.entries).all(|(index, (key, _))| *key == Key::Integer(index))
    }

    pub fn get(&self, key: &Key) -> Option<&Data> {
        self.entries.iter().find(|(own, _)| own == key).map(|(_, value)| value)
    }

    /// Returns how many values it holds, at any depth.
    pub fn size(&self) -> usize {
        self.entries.iter().map(|(_, value)| value.size()).sum()
    }

    /// Returns the note that stands for the entries that were cut off, if any were.
    pub fn omitted_note(&self) -> Option<String> {
        (self.omitted > 0).then(|| format!("<{} more>", self.omitted))
    }
}

impl Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Nil => f.write_str("nil"),
            Self::Bool(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Float(bits) if f64::from_bits(*bits).is_nan() => f.write_str("nan"),
            Self::Float(bits) => write!(f, "{:?}", f64::from_bits(*bits)),
            Self::Text(text) => write_quoted(f, text),
            Self::Table(table) => table.fmt(f),
            Self::Function => f.write_str("<function>"),
            Self::Coroutine => f.write_str("<coroutine>"),
            Self::Cycle => f.write_str("<cycle>"),
            Self::TooDeep => f.write_str("<too deep>"),
            Self::TooLarge => f.write_str("<too large>"),
        }
    }
}

impl Display for TableData {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.entries.is_empty() && self.omitted == 0 {
            return f.write_str("{}");
        }
        let is_list = self.is_list();
        let mut separator = "{ ";
        for (key, value) in &self.entries {
            f.write_str(separator)?;
            if !is_list {
                write!(f, "{key} = ")?;
            }
            value.fmt(f)?;
            separator = ", ";
        }
        if let Some(note) = self.omitted_note() {
            write!(f, "{separator}{note}")?;
        }
        f.write_str(" }")
    }
}

/// Writes a key as a table constructor has it: `name`, `[3]` or `["two words"]`.
impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer(index) => write!(f, "[{index}]"),
            Self::Text(name) if is_lua_name(name) => f.write_str(name),
            Self::Text(text) => {
                f.write_char('[')?;
                write_quoted(f, text)?;
                f.write_char(']')
            }
            Self::Other(shown) => write!(f, "[{shown}]"),
        }
    }
}

/// Writes a text as a Lua literal on one line.
fn write_quoted(f: &mut fmt::Formatter, text: &str) -> fmt::Result {
    f.write_char('"')?;
    for c in text.chars() {
        match c {
            '"' | '\\' => write!(f, "\\{c}")?,
            '\n' => f.write_str("\\n")?,
            '\t' => f.write_str("\\t")?,
            c if c.is_control() => write!(f, "\\u{{{:x}}}", u32::from(c))?,
            c => f.write_char(c)?,
        }
    }
    f.write_char('"')
}

/// Serialises a value as the JSON of `moonsnake inspect`. What JSON lacks becomes a text.
pub struct Json<'a, T>(pub &'a T);

impl Serialize for Json<'_, Data> {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Data::Nil => out.serialize_unit(),
            Data::Bool(value) => out.serialize_bool(*value),
            Data::Integer(value) => out.serialize_i64(*value),
            Data::Float(bits) if f64::from_bits(*bits).is_finite() => {
                out.serialize_f64(f64::from_bits(*bits))
            }
            Data::Text(text) => out.serialize_str(text),
            Data::Table(table) if table.is_list() => {
                let note = table.omitted_note().map(|note| Data::Text(note.into()));
                let items = table.entries.iter().map(|(_, value)| value);
                out.collect_seq(items.chain(&note).map(Json))
            }
            Data::Table(table) => Json(&**table).serialize(out),
            other => out.collect_str(other),
        }
    }
}

/// Always an object, even if the table is empty or a list.
impl Serialize for Json<'_, TableData> {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let table = self.0;
        let name = |key: &Key| {
            let plain: Box<str> = match key {
                Key::Text(text) => return text.to_string(),
                Key::Integer(index) => index.to_string().into(),
                Key::Other(shown) => shown.clone(),
            };
            // A table may have both the number 1 and the text "1" as keys.
            let is_taken = table.get(&Key::Text(plain.clone())).is_some();
            if is_taken { key.to_string() } else { plain.into() }
        };
        let note = table.omitted_note().map(|note| Data::Text(note.into()));
        let fields = table.entries.iter().map(|(key, value)| (name(key), Json(value)));
        out.collect_map(fields.chain(note.iter().map(|note| ("...".to_owned(), Json(note)))))
    }
}
