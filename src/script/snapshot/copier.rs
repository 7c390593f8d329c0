//! Copies values out of a Lua state, and cuts them at the debugger's limits.

use crate::script::data::{Data, Key, TableData};
use crate::script::stack::{Object, ObjectKind, Peeked};
use crate::script::value::{LuaValue, compare_keys};
use std::collections::HashMap;
use std::fmt::Write;

const MAX_DEPTH: usize = 16;
pub const MAX_ENTRIES: usize = 1000;
const MAX_TEXT_BYTES: usize = 4096;
/// The limit on one variable or watch. A text counts as one more for each [`BYTES_PER_VALUE`].
const MAX_VALUES: usize = 20_000;
const BYTES_PER_VALUE: usize = 64;
/// Finding a table's first keys means reading all of them. This limits that work for one copier.
const MAX_SLOTS_READ: usize = 20_000_000;

pub struct Copier<'h> {
    /// How many more values may be copied, in all and of the current variable.
    total_left: usize,
    values_left: usize,
    slots_left: usize,
    /// The tables that are being copied, outermost first.
    parents: Vec<Object<'h>>,
    /// Objects that stand for others, by address.
    views: Option<&'h HashMap<usize, Object<'h>>>,
}

impl<'h> Copier<'h> {
    /// Makes a copier for several variables, which copies at most `total` values in all.
    pub fn new(total: usize) -> Self {
        Self {
            total_left: total,
            values_left: 0,
            slots_left: MAX_SLOTS_READ,
            parents: Vec::new(),
            views: None,
        }
    }

    /// Copies one value. A table whose address is in `views` is replaced by the object given there.
    #[inline(always)]
    pub fn copy_one(value: Peeked<'h>, views: Option<&'h HashMap<usize, Object<'h>>>) -> Data {
        // A watch does this in every tick, and most often for one of these.
        match value {
            Peeked::Plain(LuaValue::Integer(value)) => Data::Integer(value),
            Peeked::Plain(LuaValue::Bool(value)) => Data::Bool(value),
            _ => Self { views, ..Self::new(MAX_VALUES) }.variable(value),
        }
    }

    #[inline]
    pub fn variable(&mut self, value: Peeked<'h>) -> Data {
        let allowed = self.total_left.min(MAX_VALUES);
        self.values_left = allowed;
        let data = self.value(value);
        self.total_left -= allowed - self.values_left;
        data
    }

    #[inline]
    fn value(&mut self, value: Peeked<'h>) -> Data {
        match self.resolve(value) {
            Peeked::Plain(LuaValue::Bool(value)) => Data::Bool(value),
            Peeked::Plain(LuaValue::Integer(value)) => Data::Integer(value),
            Peeked::Plain(LuaValue::Float(value)) if value.is_nan() => {
                Data::Float(f64::NAN.to_bits())
            }
            Peeked::Plain(LuaValue::Float(value)) => Data::Float(value.to_bits()),
            Peeked::Plain(LuaValue::Text(text)) => Data::Text(self.text(text)),
            Peeked::Plain(LuaValue::Function) => Data::Function,
            Peeked::Plain(_) => Data::Nil,
            Peeked::Object(object) => match object.kind {
                ObjectKind::Table => self.table(object),
                ObjectKind::Function => Data::Function,
                ObjectKind::Coroutine => Data::Coroutine,
            },
        }
    }

    #[inline]
    fn resolve(&self, value: Peeked<'h>) -> Peeked<'h> {
        let viewed = value.object().and_then(|object| self.views?.get(&object.address()));
        viewed.map_or(value, |&object| Peeked::Object(object))
    }

    /// Bytes that are not UTF-8 are written as `\xff`.
    fn text(&mut self, bytes: &[u8]) -> Box<str> {
        let allowed = MAX_TEXT_BYTES.min((self.values_left + 1) * BYTES_PER_VALUE);
        let mut end = bytes.len().min(allowed);
        // Do not cut a character in two.
        let is_continuation = |byte: &u8| byte & 0xc0 == 0x80;
        while end + 3 > allowed && bytes.get(end).is_some_and(is_continuation) {
            end -= 1;
        }
        self.values_left = self.values_left.saturating_sub(end / BYTES_PER_VALUE);
        let mut text = String::with_capacity(end);
        for chunk in bytes[..end].utf8_chunks() {
            text.push_str(chunk.valid());
            for byte in chunk.invalid() {
                _ = write!(text, "\\x{byte:02x}");
            }
        }
        if end < bytes.len() {
            _ = write!(text, "<{} more bytes>", bytes.len() - end);
        }
        text.into()
    }

    fn key(&mut self, key: Peeked<'h>) -> Key {
        match self.resolve(key) {
            Peeked::Plain(LuaValue::Integer(index)) => Key::Integer(index),
            Peeked::Plain(LuaValue::Text(text)) => Key::Text(self.text(text)),
            Peeked::Object(object) => {
                Key::Other(format!("<{} {}>", object.kind.name(), object.serial()).into())
            }
            plain => Key::Other(self.value(plain).to_string().into()),
        }
    }

    fn table(&mut self, table: Object<'h>) -> Data {
        if self.parents.contains(&table) {
            return Data::Cycle;
        }
        if self.parents.len() == MAX_DEPTH {
            return Data::TooDeep;
        }
        let room = self.values_left.min(MAX_ENTRIES);
        if table.slot_count() > self.slots_left || (room == 0 && table.slot_count() > 0) {
            return Data::TooLarge;
        }
        self.slots_left -= table.slot_count();
        let (first, omitted) = self.first_entries(table, room);
        // The entries are paid for before their contents, so that one large field cannot hide the
        // fields after it.
        self.values_left -= first.len();
        self.parents.push(table);
        let entries = first.into_iter().map(|(key, value)| (self.key(key), self.value(value)));
        let entries = entries.collect();
        self.parents.pop();
        Data::Table(Box::new(TableData { entries, omitted }))
    }

    /// Returns a table's first `count` entries in the order of `pairs`, and how many more it has.
    /// Functions are left out, except in a list, where that would leave a gap.
    fn first_entries(&self, table: Object<'h>, count: usize) -> (Vec<Entry<'h>>, usize) {
        let keep_first = |entries: &mut Vec<Entry<'h>>| {
            // This sort is quick on what is already in order, as a list is.
            entries.sort_by(|(a, _), (b, _)| compare_keys(&a.as_key(), &b.as_key()));
            entries.truncate(count);
        };
        let mut entries = Vec::new();
        let mut total = 0;
        for (key, value) in table.entries() {
            let is_item = matches!(key, Peeked::Plain(LuaValue::Integer(_)));
            if is_item || !self.resolve(value).is_function() {
                total += 1;
                entries.push((key, value));
            }
            if entries.len() > 4 * MAX_ENTRIES {
                keep_first(&mut entries);
            }
        }
        keep_first(&mut entries);
        let omitted = total - entries.len();
        (entries, omitted)
    }
}

type Entry<'h> = (Peeked<'h>, Peeked<'h>);
