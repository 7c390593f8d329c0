//! `pairs` and `next`, which visit keys in the same order on every machine: numbers ascending,
//! strings by byte, false, true, and then objects, the oldest first.
//!
//! A walk sorts the table's keys when it begins, so it never meets a key that was added later.

use crate::script::native::{Call, CallError, CallResult, NativeFn};
use crate::script::stack::{Slot, Stack, Table};
use crate::script::value::{LuaValue, compare_keys, key_prefix};
use std::cmp::Ordering;

pub const NATIVES: &[NativeFn] = &[
    NativeFn::read_only("pairs", pairs::<Standard>),
    NativeFn::read_only("next", next::<Standard>),
];

static STEP: NativeFn = NativeFn::read_only("pairs", step);

/// A cached list of keys holds the position of the last key visited at this index.
const CURSOR: i64 = 0;
/// At this index it holds how many keys at its front have since been removed from the table.
const REMOVED_COUNT: i64 = -1;

/// The steps of `pairs` and `next` that old rules override.
pub trait KeyOrder {
    /// Returns the second argument of `next`, in the form in which it is compared with keys.
    fn previous_key<'a>(call: &Call<'a>, ranks: Table) -> LuaValue<'a> {
        const TWO_TO_THE_63: f64 = -(i64::MIN as f64);
        match call.value(2) {
            // Lua stores a whole float as an integer key, if it fits in one.
            LuaValue::Float(whole) if whole as i64 as f64 == whole && whole < TWO_TO_THE_63 => {
                LuaValue::Integer(whole as i64)
            }
            _ => call.stack.as_key(call.slot(2), ranks),
        }
    }

    /// Fails if a key has no place in the order.
    fn check_key(_: LuaValue) -> CallResult {
        Ok(())
    }

    /// Returns a new list of a table's keys, in order, and charges for the sorting.
    fn sorted_keys<'a>(call: &mut Call<'a>, table: Table) -> CallResult<Table<'a>> {
        call.stack.list_keys(table, Some(call.host.internal.ranks), |keys| {
            call.meter.charge(sorting_cost(keys)).map_err(CallError::Limit)?;
            sort(keys);
            Ok(())
        })
    }

    /// Begins another walk over a table that has gained no key since `cached` was sorted. Returns
    /// the keys, and the position after which to look for the first.
    fn restart<'a>(
        call: &mut Call<'a>,
        _: Table,
        cached: Table<'a>,
    ) -> CallResult<(Table<'a>, i64)> {
        let removed = call.stack.get(cached, REMOVED_COUNT).to_number().unwrap_or(0.0);
        Ok((cached, removed as i64))
    }
}

pub struct Standard;

impl KeyOrder for Standard {}

pub fn pairs<Order: KeyOrder>(call: &mut Call) -> CallResult {
    if !call.stack.metamethod(call.slot(1), "__pairs").is_nil() {
        return call.forward();
    }
    let table = call.table(1, "t")?;
    let keys = Order::sorted_keys(call, table)?;
    let step = STEP.closure(&call.stack, &[table.into(), keys.into(), call.stack.push(0u32)]);
    call.push_result(step)
        .and_then(|()| call.push_result(table))
        .and_then(|()| call.push_result(LuaValue::Nil))
}

/// The iterator that `pairs` returns. Its upvalues are the table, its sorted keys and the last
/// position.
fn step(call: &mut Call) -> CallResult {
    let [table, keys, cursor] = [1, 2, 3].map(|number| call.stack.upvalue(number));
    let (Some(table), Some(keys), LuaValue::Integer(last)) =
        (table.table(), keys.table(), cursor.value())
    else {
        return call.push_result(LuaValue::Nil);
    };
    let Some((position, pair)) = pair_after(call, table, keys, last)? else {
        call.stack.overwrite(cursor, keys.length() as i64);
        return call.push_result(LuaValue::Nil);
    };
    call.stack.overwrite(cursor, position);
    pair.into_iter().try_for_each(|slot| call.push_result(slot))
}

/// Sorting on each call would make a walk quadratic, so the sorted keys are cached until the walk
/// ends. A new `next(t)` reuses them too, unless the table has gained a key.
pub fn next<Order: KeyOrder>(call: &mut Call) -> CallResult {
    let table = call.table(1, "t")?;
    let ranks = call.stack.registry_table(call.host.internal.ranks);
    let key = match call.value(2) {
        // Processors disagree on the sign of a NaN. This is x86's, which sorts before every key.
        LuaValue::Float(number) if number.is_nan() => LuaValue::Float(number.copysign(-1.0)),
        _ => Order::previous_key(call, ranks),
    };
    let walks = call.stack.registry_table(call.host.internal.walks);
    let cached = call.stack.get(walks, table).table();
    let (keys, last) = if key.is_absent() {
        let has_gained_keys = table.take_gained_keys();
        match cached {
            Some(cached) if !has_gained_keys => Order::restart(call, table, cached)?,
            _ => (Order::sorted_keys(call, table)?, 0),
        }
    } else if let Some(cached) = cached
        && let Ok(position) = find(&mut call.stack, cached, ranks, key)
    {
        (cached, position)
    } else {
        table.take_gained_keys();
        let keys = Order::sorted_keys(call, table)?;
        Order::check_key(key)?;
        let (Ok(last) | Err(last)) = find(&mut call.stack, keys, ranks, key);
        (keys, last)
    };
    let Some((position, pair)) = pair_after(call, table, keys, last)? else {
        call.stack.set(walks, table, LuaValue::Nil);
        return call.push_result(LuaValue::Nil);
    };
    call.stack.set(keys, CURSOR, position);
    if key.is_absent() && position > 1 {
        call.stack.set(keys, REMOVED_COUNT, position - 1);
    }
    call.stack.set(walks, table, keys);
    pair.into_iter().try_for_each(|slot| call.push_result(slot))
}

/// Finds the first key after position `last` that is still in the table. Returns its position, the
/// key and its value.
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
        let is_removed = |stack: &mut Stack, position| {
            let key = stack.get(keys, position);
            !key.is_nil() && stack.get(table, key).is_nil()
        };
        while call.stack.scope(|stack| is_removed(stack, position)) {
            position += 1;
            call.charge(1)?;
        }
    }
}

/// Returns a key's position in a sorted list. If it is not there, the error is the position of the
/// last key before it.
fn find(stack: &mut Stack, keys: Table, ranks: Table, key: LuaValue) -> Result<i64, i64> {
    if let LuaValue::Integer(cursor) = stack.get(keys, CURSOR).value()
        && stack.as_key(stack.get(keys, cursor), ranks) == key
    {
        return Ok(cursor);
    }
    let mut before = 0;
    let mut after = keys.length() as i64 + 1;
    while after - before > 1 {
        let middle = before.midpoint(after);
        match stack.scope(|stack| compare_keys(&stack.as_key(stack.get(keys, middle), ranks), &key))
        {
            Ordering::Less => before = middle,
            Ordering::Equal => return Ok(middle),
            Ordering::Greater => after = middle,
        }
    }
    Err(before)
}

/// Returns how many instructions a script is charged for sorting these keys.
pub fn sorting_cost(keys: &[LuaValue]) -> u64 {
    let length = |key: &LuaValue| if let LuaValue::Text(text) = key { text.len() } else { 0 };
    let bytes: usize = keys.iter().map(length).sum();
    (keys.len() * 5 + bytes / 8) as u64
}

pub fn sort(keys: &mut Vec<LuaValue>) {
    let mut sorted: Vec<_> = keys.drain(..).map(|key| (key_prefix(key), key)).collect();
    sorted.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| compare_keys(&a.1, &b.1)));
    keys.extend(sorted.into_iter().map(|(_, key)| key));
}
