//! `pairs` and `next` in one order: numbers ascending, strings by byte, false, true.
//!
//! A walk takes its keys when it begins, so it never meets a key that was added on the way.

use super::native;
use crate::script::native::{Answer, Call, Native};
use crate::script::stack::{Slot, Stack, TOP};
use std::cmp::Ordering;
use std::ffi::c_int;

pub const NATIVES: &[Native] = &[native("pairs", pairs), native("next", next)];

static STEP: Native = native("pairs", step);

/// Where a list of keys holds the position of the last one visited.
const CURSOR: i64 = 0;

fn pairs(call: &mut Call) -> Answer {
    if call.count > 0 && call.stack.has_metamethod(1, "__pairs") {
        return call.forward();
    }
    require_table(call)?;
    call.stack.push_copy(1);
    push_sorted_keys(call)?;
    call.stack.push(0u32);
    call.stack.push_native(&STEP, 3);
    call.stack.push_copy(1);
    call.give(Slot::Nil)
}

fn step(call: &mut Call) -> Answer {
    let [table, keys, cursor] = [1, 2, 3].map(Stack::upvalue);
    let Slot::Integer(last) = call.stack.get(cursor) else { return call.give(Slot::Nil) };
    let position = push_pair_after(call, table, keys, last)?;
    call.stack.push(position);
    call.stack.replace(cursor);
    Ok(())
}

/// Sorting on each call would make a walk quadratic, so the keys are kept until it ends.
fn next(call: &mut Call) -> Answer {
    require_table(call)?;
    let (stack, key) = (call.stack, call.argument(2, "key").slot);
    let (walks, keys) = (call.count + 1, call.count + 2);
    stack.push_kept(call.host.walks);
    stack.push_copy(1);
    let is_walking = stack.look_up(walks) == Slot::Table && !key.is_absent();
    let last = match is_walking.then(|| find(stack, keys, key)) {
        Some(Ok(position)) => position,
        _ => {
            stack.pop();
            push_sorted_keys(call)?;
            if key.is_absent() {
                0
            } else {
                find(stack, keys, orderable(key)?).unwrap_or_else(|before| before)
            }
        }
    };
    let position = push_pair_after(call, 1, keys, last)?;
    stack.push(position);
    stack.set_item(keys, CURSOR);
    stack.push_copy(1);
    if position.is_some() {
        stack.push_copy(keys)
    } else {
        stack.push(Slot::Nil)
    }
    stack.store(walks);
    // The results go down over the two tables.
    if position.is_some() {
        stack.replace(keys);
    }
    stack.replace(walks);
    stack.set_height(if position.is_some() { keys } else { walks });
    Ok(())
}

fn require_table(call: &Call) -> Answer {
    let argument = call.argument(1, "t");
    if argument.slot == Slot::Table { Ok(()) } else { Err(argument.wrong("a table")) }
}

/// Pushes the next key that is still in the table and its value, or nil. Returns its position.
#[inline]
fn push_pair_after(call: &Call, table: c_int, keys: c_int, last: i64) -> Answer<Option<i64>> {
    let stack = call.stack;
    let mut position = last + 1;
    while stack.push_item(keys, position) {
        stack.push_copy(TOP);
        if stack.look_up(table) != Slot::Nil {
            return Ok(Some(position));
        }
        stack.set_height(-3);
        position += 1;
        call.charge(1)?;
    }
    Ok(None)
}

/// A key's position in a sorted list, or else that of the last key before it.
fn find(stack: Stack, keys: c_int, key: Slot) -> Result<i64, i64> {
    let item = |position| {
        stack.push_item(keys, position);
        let item = stack.get(TOP);
        stack.pop();
        item
    };
    if let Slot::Integer(cursor) = item(CURSOR)
        && item(cursor) == key
    {
        return Ok(cursor);
    }
    let (mut before, mut after) = (0, stack.length(keys) as i64 + 1);
    while after - before > 1 {
        let middle = before.midpoint(after);
        match compare(&item(middle), &key) {
            Ordering::Less => before = middle,
            Ordering::Equal => return Ok(middle),
            Ordering::Greater => after = middle,
        }
    }
    Err(before)
}

/// Pushes a list of the first argument's keys, in order.
fn push_sorted_keys(call: &Call) -> Answer {
    let keys = call.stack.keys(1);
    let mut sorted = Vec::with_capacity(keys.len());
    let mut bytes = 0;
    for key in keys {
        bytes += if let Slot::Text(text) = key { text.len() } else { 0 };
        sorted.push((prefix(orderable(key)?), key));
    }
    call.charge(sorted.len() * 4 + bytes / 8)?;
    sorted.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| compare(&a.1, &b.1)));
    call.give_list(sorted.into_iter().map(|(_, key)| key))
}

fn orderable(key: Slot) -> Answer<Slot> {
    if matches!(key, Slot::Table | Slot::Function | Slot::Thread) {
        let reason =
            "a table, function or coroutine as a key has no order that is the same everywhere";
        return Err(format!("{reason}; key by a number or a text").into());
    }
    Ok(key)
}

/// A number that orders most keys without a look at their bytes.
#[inline]
fn prefix(key: Slot) -> u64 {
    match key {
        Slot::Text(text) => {
            let bytes = text.iter().copied().chain(std::iter::repeat(0)).take(7);
            bytes.fold(1, |prefix, byte| prefix << 8 | u64::from(byte))
        }
        Slot::Integer(_) | Slot::Float(_) => 0,
        _ => u64::MAX,
    }
}

#[inline]
fn compare(a: &Slot, b: &Slot) -> Ordering {
    // A float that is a key is never equal to an integer; they round alike only at 2^63.
    let mixed = |integer: i64, float: f64| (integer as f64).total_cmp(&float).then(Ordering::Less);
    match (*a, *b) {
        (Slot::Integer(a), Slot::Integer(b)) => a.cmp(&b),
        (Slot::Text(a), Slot::Text(b)) => a.cmp(b),
        (Slot::Float(a), Slot::Float(b)) => a.total_cmp(&b),
        (Slot::Integer(a), Slot::Float(b)) => mixed(a, b),
        (Slot::Float(a), Slot::Integer(b)) => mixed(b, a).reverse(),
        (Slot::Bool(a), Slot::Bool(b)) => a.cmp(&b),
        (a, b) => prefix(a).cmp(&prefix(b)),
    }
}
