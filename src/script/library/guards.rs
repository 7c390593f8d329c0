//! Wrappers that check the arguments of Lua's own functions, and charge for them, before they run.

use crate::level::settings::Value;
use crate::script::host::Host;
use crate::script::meter::{MAX_MEMORY, OUT_OF_MEMORY, STRIDE};
use crate::script::native::{Call, CallError, CallResult, NativeFn};
use crate::script::stack::{Slot, Stack};
use crate::script::value::LuaValue;

pub const NATIVES: &[NativeFn] = &[
    // These three need only the meter's check, which comes before every native function.
    NativeFn::read_only("check_meter", |_| Ok(())),
    NativeFn::read_only("coroutine.resume", |call| call.forward()),
    NativeFn::read_only("coroutine.close", |call| call.forward()),
    // A coroutine that ends within its first stride would otherwise run for free.
    NativeFn::read_only("coroutine.create", |call| {
        call.charge(STRIDE as usize)?;
        call.forward()
    }),
    NativeFn::read_only("print", |call| {
        call.host.print(call.world.tick(), call.stack.to_text(call.slot(1)));
        Ok(())
    }),
    NativeFn::read_only("setmetatable", set_metatable),
    NativeFn::read_only("tostring", |call| make_portable(call, name_in_metatable)),
    NativeFn::read_only("string.format", |call| format(call, name_in_metatable)),
    NativeFn::read_only("string.pack", |call| make_portable(call, name_in_metatable)),
    NativeFn::read_only("string.rep", repeat),
    NativeFn::read_only("table.move", |call| {
        let [first, last] =
            [2, 3].map(|position| call.slot(position).to_number().unwrap_or_default());
        call.charge((last - first) as usize)?;
        call.forward()
    }),
];

/// Refuses `__gc`. `__mode` needs no check, because `lua_config.h` makes it do nothing.
pub fn set_metatable(call: &mut Call) -> CallResult {
    refuse_metatable_field(call, "__gc", "finalizers")?;
    call.forward()
}

/// Fails if the metatable that `setmetatable` was given has this field.
pub fn refuse_metatable_field(call: &Call, field: &str, feature: &str) -> CallResult {
    match call.slot(2).table() {
        Some(metatable) if !call.stack.get(metatable, field).is_nil() => {
            let reason = "their timing differs between machines";
            Err(format!("mods have no {feature} (`{field}`): {reason}").into())
        }
        _ => Ok(()),
    }
}

/// Returns the word that `tostring` shows for an object in place of its type, if there is one.
pub type ObjectName = fn(&Stack, Slot) -> Option<String>;

pub fn name_in_metatable(stack: &Stack, object: Slot) -> Option<String> {
    match stack.metamethod(object, "__name").value() {
        LuaValue::Text(name) => Some(String::from_utf8_lossy(name).into()),
        _ => None,
    }
}

/// Calls Lua's own function, after replacing each argument that would show an address or the bits
/// of a NaN.
pub fn make_portable(call: &mut Call, name_of: ObjectName) -> CallResult {
    let mut substitutes = Vec::new();
    for position in 1..=call.count {
        let argument = call.slot(position);
        let type_name = match argument.value() {
            LuaValue::Float(number) if number.is_nan() => {
                substitutes.push((position, Value::Number(f64::from_bits(0x7ff8 << 48))));
                continue;
            }
            LuaValue::Table => "table",
            LuaValue::Function => "function",
            LuaValue::Thread => "thread",
            _ => continue,
        };
        call.stack.scope(|stack| {
            let name = name_of(stack, argument);
            if stack.metamethod(argument, "__tostring").is_nil() {
                let name = name.as_deref().unwrap_or(type_name);
                let label = format!("{name}: #{}", label_number(stack, call.host, argument));
                substitutes.push((position, Value::Text(label)));
            }
        });
    }
    call.forward_with(substitutes)
}

/// Returns an object's number for `tostring`. Objects are numbered in the order in which they are
/// first shown.
fn label_number(stack: &Stack, host: &mut Host, value: Slot) -> u64 {
    let labels = stack.registry_table(host.internal.labels);
    if let LuaValue::Integer(number) = stack.get(labels, value).value() {
        return number as u64;
    }
    host.label_count += 1;
    stack.set(labels, value, host.label_count);
    host.label_count
}

/// Refuses `%p`, and otherwise does what [`make_portable`] does.
pub fn format(call: &mut Call, name_of: ObjectName) -> CallResult {
    let LuaValue::Text(pattern) = call.value(1) else { return call.forward() };
    let mut bytes = pattern.iter();
    while bytes.any(|&byte| byte == b'%') {
        if bytes.find(|byte| !b"-+ #.0123456789".contains(byte)) == Some(&b'p') {
            return Err("mods have no `%p`: addresses differ between machines".to_owned().into());
        }
    }
    make_portable(call, name_of)
}

/// Guards `string.rep`, which could otherwise loop for long without allocating.
fn repeat(call: &mut Call) -> CallResult {
    let count = call.slot(2).to_number().unwrap_or_default() as usize;
    let [text, separator] = [1, 3].map(|position| call.stack.to_text(call.slot(position)).len());
    if count.saturating_mul(text + separator) > MAX_MEMORY + separator {
        return Err(CallError::Limit(OUT_OF_MEMORY));
    }
    call.charge(count / 16)?;
    call.forward()
}
