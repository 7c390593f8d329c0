//! Converts carried data between Lua tables and JSON.

use super::native::{Call, CallError, CallResult};
use super::stack::{Slot, Stack, Table};
use super::value::LuaValue;
use crate::engine::Carry;
use serde_json::{Map, Number, Value};

/// Copies the `carry` option of `game.win`. Metatables are ignored.
pub fn read(call: &mut Call, given: Slot) -> CallResult<Carry> {
    let Some(table) = given.table() else {
        let found = given.value().describe();
        return Err(format!("`carry` must be a table like {{ coins = 3 }}, not {found}").into());
    };
    let mut reader = Reader { room: Carry::MAX_BYTES };
    let value = reader.table(&mut call.stack, table, "carry", 1);
    call.charge(4 * (Carry::MAX_BYTES - reader.room))?;
    // The reader has refused all else, and has counted only the least that each value can take.
    Carry::from_value(&value?).map_err(|_| CallError::Limit(Carry::TOO_LARGE))
}

struct Reader {
    /// How many more bytes of JSON are allowed. A table may be reached by many paths, so this must
    /// be counted while copying.
    room: usize,
}

impl Reader {
    fn take_room(&mut self, bytes: usize) -> CallResult {
        self.room = self.room.checked_sub(bytes).ok_or(CallError::Limit(Carry::TOO_LARGE))?;
        Ok(())
    }

    /// `path` names the value for an error, as in `carry.keys[2]`.
    fn value(
        &mut self,
        stack: &mut Stack,
        slot: Slot,
        path: &str,
        depth: usize,
    ) -> CallResult<Value> {
        if let Some(table) = slot.table() {
            return self.table(stack, table, path, depth + 1);
        }
        let copy = match slot.value() {
            LuaValue::Bool(on) => Some(Value::Bool(on)),
            LuaValue::Integer(integer) => Some(integer.into()),
            LuaValue::Float(number) => Number::from_f64(number).map(Value::Number),
            LuaValue::Text(text) => Some(self.text(text, path)?.into()),
            _ => None,
        };
        copy.ok_or_else(|| {
            let found = slot.value().describe();
            let plain = "finite numbers, texts, true, false and tables of those";
            format!("`{path}` is {found}; only {plain} can be carried").into()
        })
    }

    fn text(&mut self, text: &[u8], path: &str) -> CallResult<String> {
        self.take_room(text.len())?;
        let text = str::from_utf8(text);
        Ok(text.map_err(|_| format!("`{path}` has a text that is not UTF-8"))?.into())
    }

    fn table(
        &mut self,
        stack: &mut Stack,
        table: Table,
        path: &str,
        depth: usize,
    ) -> CallResult<Value> {
        if depth > Carry::MAX_DEPTH {
            return Err(CallError::Limit(Carry::TOO_DEEP));
        }
        match stack.with_keys(table, |keys| self.shape(&keys, path))? {
            Shape::List(length) => {
                let item = |position: usize| {
                    stack.scope(|stack| {
                        let slot = stack.get(table, position);
                        self.value(stack, slot, &format!("{path}[{position}]"), depth)
                    })
                };
                (1..=length).map(item).collect::<CallResult<_>>().map(Value::Array)
            }
            Shape::Fields(names) => {
                let mut fields = Map::new();
                for name in names {
                    let shown = String::from_iter(name.chars().take(60));
                    let value = stack.scope(|stack| {
                        let slot = stack.get(table, name.as_str());
                        self.value(stack, slot, &format!("{path}.{shown}"), depth)
                    })?;
                    fields.insert(name, value);
                }
                Ok(Value::Object(fields))
            }
        }
    }

    /// Decides whether a table with these keys is a list or has named fields. The keys are in Lua's
    /// own order, which must not show in the result or in an error.
    fn shape(&mut self, keys: &[LuaValue], path: &str) -> CallResult<Shape> {
        self.take_room(2 * keys.len())?;
        let positions = 1..=keys.len() as i64;
        let is_position =
            |key: &LuaValue| matches!(key, LuaValue::Integer(key) if positions.contains(key));
        if !keys.is_empty() && keys.iter().all(is_position) {
            return Ok(Shape::List(keys.len()));
        }
        let mut names = Vec::new();
        for key in keys {
            let LuaValue::Text(name) = *key else {
                let advice = "use texts as its keys, such as `tostring(n)`, or fill the gaps";
                let message = "must be a list with no gaps, or have only texts as keys";
                return Err(format!("`{path}` {message}; {advice}").into());
            };
            names.push(name);
        }
        names.sort_unstable();
        names.iter().map(|name| self.text(name, path)).collect::<CallResult<_>>().map(Shape::Fields)
    }
}

enum Shape {
    List(usize),
    /// The names, sorted.
    Fields(Vec<String>),
}

/// Pushes a new Lua copy of a JSON value.
pub fn push<'a>(stack: &mut Stack<'a>, value: &Value) -> Slot<'a> {
    match value {
        Value::Null => stack.push(LuaValue::Nil),
        Value::Bool(on) => stack.push(*on),
        Value::Number(number) => match number.as_i64() {
            Some(integer) => stack.push(integer),
            None => stack.push(number.as_f64()),
        },
        Value::String(text) => stack.push(text.as_str()),
        Value::Array(items) => {
            let list = stack.new_table(items.len(), 0);
            for (position, item) in (1i64..).zip(items) {
                stack.scope(|stack| {
                    let item = push(stack, item);
                    stack.set(list, position, item);
                });
            }
            list.into()
        }
        Value::Object(fields) => {
            let table = stack.new_table(0, fields.len());
            for (name, field) in fields {
                stack.scope(|stack| {
                    let field = push(stack, field);
                    stack.set(table, name.as_str(), field);
                });
            }
            table.into()
        }
    }
}
