//! Mathematics that gives the same bits on every machine.

use crate::script::arguments::Argument;
use crate::script::native::{Access, Call, CallResult, NativeFn};
use crate::script::value::LuaValue;

pub const NATIVES: &[NativeFn] = &[
    NativeFn::read_only("math.sin", |call| apply(call, libm::sin)),
    NativeFn::read_only("math.cos", |call| apply(call, libm::cos)),
    NativeFn::read_only("math.tan", |call| apply(call, libm::tan)),
    NativeFn::read_only("math.asin", |call| apply(call, libm::asin)),
    NativeFn::read_only("math.acos", |call| apply(call, libm::acos)),
    NativeFn::read_only("math.exp", |call| apply(call, libm::exp)),
    NativeFn::read_only("math.atan", |call| {
        call.push_result(libm::atan2(number(call, 1)?, second(call)?.unwrap_or(1.0)))
    }),
    NativeFn::read_only("math.log", |call| {
        let x = number(call, 1)?;
        call.push_result(match second(call)? {
            None => libm::log(x),
            Some(2.0) => libm::log2(x),
            Some(10.0) => libm::log10(x),
            Some(base) => libm::log(x) / libm::log(base),
        })
    }),
    NativeFn { name: "math.random", access: Access::Random, run: random },
    // This does nothing, since only the game's seed counts. It exists because much Lua code calls
    // it.
    NativeFn::read_only("math.randomseed", |_| Ok(())),
];

fn number(call: &Call, position: usize) -> CallResult<f64> {
    call.slot(position).to_number().ok_or_else(|| call.argument(position, "x").must_be("a number"))
}

fn second(call: &Call) -> CallResult<Option<f64>> {
    call.argument(2, "x").optional(|_| number(call, 2))
}

fn apply(call: &mut Call, function: fn(f64) -> f64) -> CallResult {
    call.push_result(function(number(call, 1)?))
}

pub fn random(call: &mut Call) -> CallResult {
    let bound = |position, name| match (call.value(position), call.slot(position).to_number()) {
        (LuaValue::Text(_), Some(number)) => Argument { name, value: number.into() }.integer(),
        (value, _) => Argument { name, value }.integer(),
    };
    let (least, most) = match call.count {
        0 => {
            let bits = call.host.script_mut().stream.word() >> 11;
            return call.push_result(bits as f64 / (1u64 << 53) as f64);
        }
        1 => match bound(1, "m")? {
            0 => (i64::MIN, i64::MAX),
            most => (1, most),
        },
        3.. => return Err("it takes at most two numbers".to_owned().into()),
        _ => (bound(1, "m")?, bound(2, "n")?),
    };
    if least > most {
        return Err(format!("the range from {least} to {most} is empty").into());
    }
    let offset = call.host.script_mut().stream.below(most.abs_diff(least).wrapping_add(1));
    call.push_result(least.wrapping_add_unsigned(offset))
}

// Lua's own `^`, `%` and `math.sqrt` call these; see `lua_platform.h`.

#[unsafe(no_mangle)]
extern "C" fn moonsnake_pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}

#[unsafe(no_mangle)]
extern "C" fn moonsnake_fmod(dividend: f64, divisor: f64) -> f64 {
    libm::fmod(dividend, divisor)
}

#[unsafe(no_mangle)]
extern "C" fn moonsnake_sqrt(number: f64) -> f64 {
    libm::sqrt(number)
}
