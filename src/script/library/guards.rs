//! Checks and charges that run before one of Lua's own functions.

use super::native;
use crate::script::meter::{MEMORY, OUT_OF_MEMORY, STRIDE};
use crate::script::native::{Answer, Call, Native, Refusal};
use crate::script::stack::Slot;
use std::ffi::c_int;

pub const NATIVES: &[Native] = &[
    // Every native raises once the meter is spent, which is all that these three need.
    native("check_meter", |_| Ok(())),
    native("coroutine.resume", |call| call.forward()),
    native("coroutine.close", |call| call.forward()),
    // A coroutine that ends within its first stride would otherwise run for free.
    native("coroutine.create", |call| call.charge(STRIDE as usize).and_then(|()| call.forward())),
    native("print", |call| {
        call.host.print(call.stack.to_text(1));
        Ok(())
    }),
    native("setmetatable", set_metatable),
    native("tostring", make_portable),
    native("string.format", format),
    native("string.pack", make_portable),
    native("string.rep", repeat),
    native("table.move", |call| {
        let [first, last] =
            [2, 3].map(|position| call.stack.to_number(position).unwrap_or_default());
        call.charge((last - first) as usize).and_then(|()| call.forward())
    }),
];

fn set_metatable(call: &mut Call) -> Answer {
    if call.stack.get(2) == Slot::Table {
        for (field, what) in [("__gc", "finalizers"), ("__mode", "weak tables")] {
            if !call.stack.field(2, field).is_absent() {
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
fn make_portable(call: &mut Call) -> Answer {
    for position in 1..=call.count {
        let kind = match call.stack.get(position) {
            Slot::Float(number) if number.is_nan() => {
                call.stack.push(f64::from_bits(0x7ff8 << 48));
                call.stack.replace(position);
                continue;
            }
            Slot::Table if !call.stack.has_metamethod(position, "__tostring") => "table",
            Slot::Function => "function",
            Slot::Thread => "thread",
            _ => continue,
        };
        let label = format!("{kind}: #{}", label_number(call, position));
        call.stack.push(label.as_str());
        call.stack.replace(position);
    }
    call.forward()
}

/// Values are numbered as they are first shown, so two of them never look alike.
fn label_number(call: &mut Call, position: c_int) -> u64 {
    let stack = call.stack;
    stack.push_kept(call.host.labels);
    let labels = stack.height();
    stack.push_copy(position);
    let number = if let Slot::Integer(number) = stack.look_up(labels) {
        number as u64
    } else {
        call.host.label_count += 1;
        stack.push_copy(position);
        stack.push(call.host.label_count);
        stack.store(labels);
        call.host.label_count
    };
    stack.set_height(labels - 1);
    number
}

fn format(call: &mut Call) -> Answer {
    let Slot::Text(pattern) = call.stack.get(1) else { return call.forward() };
    let mut bytes = pattern.iter();
    while bytes.any(|&byte| byte == b'%') {
        if bytes.find(|byte| !b"-+ #.0123456789".contains(byte)) == Some(&b'p') {
            return Err("mods have no `%p`: addresses differ between machines".to_owned().into());
        }
    }
    make_portable(call)
}

fn repeat(call: &mut Call) -> Answer {
    let count = call.stack.to_number(2).unwrap_or_default() as usize;
    let [text, separator] = [1, 3].map(|position| call.stack.to_text(position).len());
    if count.saturating_mul(text + separator) > MEMORY + separator {
        return Err(Refusal::Limit(OUT_OF_MEMORY));
    }
    call.charge(count / 16).and_then(|()| call.forward())
}
