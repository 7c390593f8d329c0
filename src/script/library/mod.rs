//! Lua's standard library, changed where it would differ between machines or escape the meter.

mod guards;
mod math;
mod order;

use super::api;
use super::native::{Access, Answer, Call, Native};
use super::stack::Stack;
use std::ffi::c_int;

/// Returns the function that makes a script's globals, and the metatable of strings.
pub const PRELUDE: &str = include_str!("prelude.lua");

const fn native(name: &'static str, run: fn(&mut Call) -> Answer) -> Native {
    Native { name, access: Access::Read, run }
}

/// Puts the replacements and the API among the real globals, from which the prelude picks.
pub fn install(stack: Stack, globals: c_int) {
    // The prelude copies tables while no game is at hand, which a replacement would need.
    for (alias, name) in [("lua_next", "next"), ("lua_setmetatable", "setmetatable")] {
        stack.push(alias);
        stack.push_field(globals, name);
        stack.store(globals);
    }
    for native in [guards::NATIVES, math::NATIVES, order::NATIVES].into_iter().flatten() {
        let (table, name) = match native.name.split_once('.') {
            Some((library, name)) => {
                stack.push_field(globals, library);
                (stack.height(), name)
            }
            None => (globals, native.name),
        };
        stack.push(name);
        stack.push_field(table, name);
        stack.push_native(native, 1);
        stack.store(table);
        stack.set_height(globals);
    }
    api::install(stack, globals);
}
