//! `pairs` and `next` in one order: numbers ascending, strings by byte, false, true, and in API 2
//! objects, the oldest first.
//!
//! A walk takes its keys when it begins, so it never meets a key that was added on the way.

use crate::script::lua::Lua;
use crate::script::native::{Call, CallResult, NativeFn, Refusal};
use crate::script::stack::{Slot, Stack, Table};
use crate::script::version::Api;
use std::cmp::Ordering;

pub const NATIVES: &[NativeFn] =
    &[NativeFn::harmless("pairs", pairs), NativeFn::harmless("next", next)];

static STEP: NativeFn = NativeFn::harmless("pairs", step);

/// Where a list of keys holds the position of the last one visited.
const CURSOR: i64 = 0;
/// And where it holds how many at its front are known to be gone.
const GONE: i64 = -1;

fn pairs(call: &mut Call) -> CallResult {
    if !call.stack.metamethod(call.slot(1), "__pairs").is_nil() {
        return call.forward();
    }
    let table = call.table(1, "t")?;
    let keys = sorted_keys(call, table, false)?;
    let step = STEP.closure(&call.stack, &[table.into(), keys.into(), call.stack.push(0u32)]);
    call.give(step).and_then(|()| call.give(table)).and_then(|()| call.give(Lua::Nil))
}

fn step(call: &mut Call) -> CallResult {
    let [table, keys, cursor] = [1, 2, 3].map(|number| call.stack.upvalue(number));
    let (Some(table), Some(keys), Lua::Integer(last)) =
        (table.table(), keys.table(), cursor.value())
    else {
        return call.give(Lua::Nil);
    };
    let Some((position, pair)) = pair_after(call, table, keys, last)? else {
        call.stack.overwrite(cursor, keys.length() as i64);
        return call.give(Lua::Nil);
    };
    call.stack.overwrite(cursor, position);
    pair.into_iter().try_for_each(|slot| call.give(slot))
}

/// Sorting on each call would make a walk quadratic, so the keys are kept until it ends. They also
/// serve the next `next(t)`, unless the table has gained one.
fn next(call: &mut Call) -> CallResult {
    let (table, ranks) = (call.table(1, "t")?, call.stack.kept_table(call.host.own.ranks));
    let key = match (call.value(2), call.api()) {
        // A NaN's sign is the processor's choice. That of x86 puts `0/0` before every key.
        (Lua::Float(number), _) if number.is_nan() => Lua::Float(number.copysign(-1.0)),
        (key, Api::V1) => key,
        (Lua::Float(whole), _) if whole as i64 as f64 == whole => Lua::Integer(whole as i64),
        _ => call.stack.as_key(call.slot(2), ranks),
    };
    let walks = call.stack.kept_table(call.host.own.walks);
    let kept = call.stack.get(walks, table).table();
    let walked = kept.filter(|_| !key.is_absent());
    let (keys, last) = match walked.map(|keys| (keys, find(&mut call.stack, [keys, ranks], key))) {
        Some((keys, Ok(position))) => (keys, position),
        _ if key.is_absent() => begin_walk(call, table, kept)?,
        _ => {
            table.take_gained_keys();
            let keys = sorted_keys(call, table, false)?;
            let (Ok(last) | Err(last)) = find(&mut call.stack, [keys, ranks], orderable(key)?);
            (keys, last)
        }
    };
    let Some((position, pair)) = pair_after(call, table, keys, last)? else {
        call.stack.set(walks, table, Lua::Nil);
        return call.give(Lua::Nil);
    };
    call.stack.set(keys, CURSOR, position);
    if key.is_absent() && position > 1 {
        call.stack.set(keys, GONE, position - 1);
    }
    call.stack.set(walks, table, keys);
    pair.into_iter().try_for_each(|slot| call.give(slot))
}

/// The keys for a walk from the start, and the position before the first that may be left.
fn begin_walk<'a>(
    call: &mut Call<'a>,
    table: Table,
    kept: Option<Table<'a>>,
) -> CallResult<(Table<'a>, i64)> {
    let has_gained_keys = table.take_gained_keys();
    match kept.filter(|_| !has_gained_keys) {
        None => Ok((sorted_keys(call, table, false)?, 0)),
        // Kept keys would let a walk meet one that was removed and put back, which release 1 never
        // did. So API 1 sorts anew, free of charge, for as much work as release 1 allowed.
        Some(_) if call.api() == Api::V1 && !call.meter.has_waived_too_much() => {
            Ok((sorted_keys(call, table, true)?, 0))
        }
        Some(keys) => Ok((keys, call.stack.get(keys, GONE).to_number().unwrap_or(0.0) as i64)),
    }
}

/// The position of the next key that is still in the table, with that key and its value.
#[inline(always)]
fn pair_after<'a>(
    call: &mut Call<'a>,
    table: Table,
    keys: Table,
    last: i64,
) -> CallResult<Option<(i64, [Slot<'a>; 2])>> {
    let mut position = last + 1;
    loop {
        let key = call.stack.get(keys, position);
        let value = call.stack.get(table, key);
        if !value.is_nil() || key.is_nil() {
            return Ok((!value.is_nil()).then_some((position, [key, value])));
        }
        let is_gone = |stack: &mut Stack, position| {
            let key = stack.get(keys, position);
            !key.is_nil() && stack.get(table, key).is_nil()
        };
        while call.stack.scope(|stack| is_gone(stack, position)) {
            position += 1;
            call.charge(1)?;
        }
    }
}

/// A key's position in a sorted list, or else that of the last key before it.
fn find(stack: &mut Stack, [keys, ranks]: [Table; 2], key: Lua) -> Result<i64, i64> {
    if let Lua::Integer(cursor) = stack.get(keys, CURSOR).value()
        && stack.as_key(stack.get(keys, cursor), ranks) == key
    {
        return Ok(cursor);
    }
    let (mut before, mut after) = (0, keys.length() as i64 + 1);
    while after - before > 1 {
        let middle = before.midpoint(after);
        match stack.scope(|stack| compare(&stack.as_key(stack.get(keys, middle), ranks), &key)) {
            Ordering::Less => before = middle,
            Ordering::Equal => return Ok(middle),
            Ordering::Greater => after = middle,
        }
    }
    Err(before)
}

/// A list of a table's keys, in order.
fn sorted_keys<'a>(call: &mut Call<'a>, table: Table, is_free: bool) -> CallResult<Table<'a>> {
    let ranks = (call.api() > Api::V1).then_some(call.host.own.ranks);
    call.stack.list_keys(table, ranks, |keys| {
        let mut sorted = Vec::with_capacity(keys.len());
        let mut bytes = 0;
        for key in keys.drain(..) {
            bytes += if let Lua::Text(text) = key { text.len() } else { 0 };
            sorted.push((prefix(orderable(key)?), key));
        }
        let cost = (sorted.len() * 5 + bytes / 8) as u64;
        if is_free {
            call.meter.waive(cost);
        } else {
            call.meter.charge(cost).map_err(Refusal::Limit)?;
        }
        sorted.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| compare(&a.1, &b.1)));
        keys.extend(sorted.into_iter().map(|(_, key)| key));
        Ok(())
    })
}

fn orderable(key: Lua) -> CallResult<Lua> {
    if matches!(key, Lua::Table | Lua::Function | Lua::Thread) {
        let reason =
            "a table, function or coroutine as a key has no order that is the same everywhere";
        return Err(format!("{reason}; key by a number or a text").into());
    }
    Ok(key)
}

/// A number that orders most keys without a look at their bytes.
#[inline]
fn prefix(key: Lua) -> u64 {
    match key {
        Lua::Text(text) => {
            let bytes = text.iter().copied().chain(std::iter::repeat(0)).take(7);
            bytes.fold(1, |prefix, byte| prefix << 8 | u64::from(byte))
        }
        Lua::Integer(_) | Lua::Float(_) => 0,
        Lua::Object { serial, .. } => 1 << 63 | serial,
        _ => 1 << 62,
    }
}

#[inline]
fn compare(a: &Lua, b: &Lua) -> Ordering {
    // A float that is a key is never equal to an integer; they round alike only at 2^63.
    let mixed = |integer: i64, float: f64| (integer as f64).total_cmp(&float).then(Ordering::Less);
    match (*a, *b) {
        (Lua::Integer(a), Lua::Integer(b)) => a.cmp(&b),
        (Lua::Text(a), Lua::Text(b)) => a.cmp(b),
        (Lua::Float(a), Lua::Float(b)) => a.total_cmp(&b),
        (Lua::Integer(a), Lua::Float(b)) => mixed(a, b),
        (Lua::Float(a), Lua::Integer(b)) => mixed(b, a).reverse(),
        (Lua::Bool(a), Lua::Bool(b)) => a.cmp(&b),
        (a, b) => prefix(a).cmp(&prefix(b)),
    }
}
