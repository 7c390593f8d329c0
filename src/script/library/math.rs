//! Mathematics that gives the same bits on every machine.

use super::native;
use crate::script::native::{Access, Answer, Call, Native};
use std::ffi::c_int;

pub const NATIVES: &[Native] = &[
    native("math.sin", |call| apply(call, libm::sin)),
    native("math.cos", |call| apply(call, libm::cos)),
    native("math.tan", |call| apply(call, libm::tan)),
    native("math.asin", |call| apply(call, libm::asin)),
    native("math.acos", |call| apply(call, libm::acos)),
    native("math.exp", |call| apply(call, libm::exp)),
    native("math.atan", |call| {
        call.give(libm::atan2(number(call, 1)?, second(call)?.unwrap_or(1.0)))
    }),
    native("math.log", |call| {
        let x = number(call, 1)?;
        call.give(match second(call)? {
            None => libm::log(x),
            Some(2.0) => libm::log2(x),
            Some(10.0) => libm::log10(x),
            Some(base) => libm::log(x) / libm::log(base),
        })
    }),
    Native { name: "math.random", access: Access::Random, run: random },
    // The game's seed is the only one; this is here because so much Lua calls it out of habit.
    native("math.randomseed", |_| Ok(())),
];

fn number(call: &Call, position: c_int) -> Answer<f64> {
    call.stack.to_number(position).ok_or_else(|| call.argument(position, "x").wrong("a number"))
}

fn second(call: &Call) -> Answer<Option<f64>> {
    call.argument(2, "x").optional(|_| number(call, 2))
}

fn apply(call: &mut Call, function: fn(f64) -> f64) -> Answer {
    call.give(function(number(call, 1)?))
}

fn random(call: &mut Call) -> Answer {
    let (least, most) = match call.count {
        0 => {
            let bits = call.host.script().stream.word() >> 11;
            return call.give(bits as f64 / (1u64 << 53) as f64);
        }
        1 => match call.argument(1, "m").integer()? {
            0 => (i64::MIN, i64::MAX),
            most => (1, most),
        },
        _ => (call.argument(1, "m").integer()?, call.argument(2, "n").integer()?),
    };
    if least > most {
        return Err(format!("the range from {least} to {most} is empty").into());
    }
    let offset = call.host.script().stream.below(most.abs_diff(least).wrapping_add(1));
    call.give(least.wrapping_add_unsigned(offset))
}
