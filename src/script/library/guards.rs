//! Checks and charges that run before one of Lua's own functions.

use crate::level::settings::Value;
use crate::script::host::Host;
use crate::script::lua::Lua;
use crate::script::meter::{MEMORY, OUT_OF_MEMORY, STRIDE};
use crate::script::native::{Call, CallResult, NativeFn, Refusal};
use crate::script::stack::{Slot, Stack};
use crate::script::version::Api;

pub const NATIVES: &[NativeFn] = &[
    // These three only need the check of the meter that comes before every native.
    NativeFn::harmless("check_meter", |_| Ok(())),
    NativeFn::harmless("coroutine.resume", |call| call.forward()),
    NativeFn::harmless("coroutine.close", |call| call.forward()),
    // A coroutine that ends within its first stride would otherwise run for free.
    NativeFn::harmless("coroutine.create", |call| {
        call.charge(STRIDE as usize).and_then(|()| call.forward())
    }),
    NativeFn::harmless("print", |call| {
        call.host.print(call.world.tick(), call.stack.to_text(call.slot(1)));
        Ok(())
    }),
    NativeFn::harmless("setmetatable", set_metatable),
    NativeFn::harmless("tostring", make_portable),
    NativeFn::harmless("string.format", format),
    NativeFn::harmless("string.pack", make_portable),
    NativeFn::harmless("string.rep", repeat),
    NativeFn::harmless("table.move", |call| {
        let [first, last] =
            [2, 3].map(|position| call.slot(position).to_number().unwrap_or_default());
        call.charge((last - first) as usize).and_then(|()| call.forward())
    }),
];

fn set_metatable(call: &mut Call) -> CallResult {
    if let Some(metatable) = call.slot(2).table() {
        for (field, what) in [("__gc", "finalizers"), ("__mode", "weak tables")] {
            // No table of a mod's is ever weak, so API 2 can let that field be.
            let is_harmless = field == "__mode" && call.api() > Api::V1;
            if !is_harmless && !call.stack.get(metatable, field).is_nil() {
                return Err(format!(
                    "mods have no {what} (`{field}`): their timing differs between machines"
                )
                .into());
            }
        }
    }
    call.forward()
}

/// Swaps arguments that would show an address, or the bits of a NaN, for ones that do not.
fn make_portable(call: &mut Call) -> CallResult {
    let count = call.count;
    let substitute = |position| {
        let given = call.slot(position);
        let kind = match given.value() {
            Lua::Float(number) if number.is_nan() => {
                return Some((position, Value::Number(f64::from_bits(0x7ff8 << 48))));
            }
            Lua::Table => "table",
            Lua::Function => "function",
            Lua::Thread => "thread",
            _ => return None,
        };
        call.stack.scope(|stack| {
            let kind = match stack.metamethod(given, "__name").value() {
                Lua::Text(name) if call.host.script().api > Api::V1 => {
                    String::from_utf8_lossy(name)
                }
                _ => kind.into(),
            };
            let mut label = || format!("{kind}: #{}", label_number(stack, call.host, given));
            stack.metamethod(given, "__tostring").is_nil().then(|| (position, Value::Text(label())))
        })
    };
    let substitutes = (1..=count).filter_map(substitute).collect();
    call.forward_with(substitutes)
}

/// Values are numbered as they are first shown, so two of them never look alike.
fn label_number(stack: &Stack, host: &mut Host, value: Slot) -> u64 {
    let labels = stack.kept_table(host.own.labels);
    if let Lua::Integer(number) = stack.get(labels, value).value() {
        return number as u64;
    }
    host.label_count += 1;
    stack.set(labels, value, host.label_count);
    host.label_count
}

fn format(call: &mut Call) -> CallResult {
    let Lua::Text(pattern) = call.value(1) else { return call.forward() };
    let mut bytes = pattern.iter();
    while bytes.any(|&byte| byte == b'%') {
        if bytes.find(|byte| !b"-+ #.0123456789".contains(byte)) == Some(&b'p') {
            return Err("mods have no `%p`: addresses differ between machines".to_owned().into());
        }
    }
    make_portable(call)
}

fn repeat(call: &mut Call) -> CallResult {
    let count = call.slot(2).to_number().unwrap_or_default() as usize;
    let [text, separator] = [1, 3].map(|position| call.stack.to_text(call.slot(position)).len());
    if count.saturating_mul(text + separator) > MEMORY + separator {
        return Err(Refusal::Limit(OUT_OF_MEMORY));
    }
    call.charge(count / 16).and_then(|()| call.forward())
}
