//! Lua's standard library, changed where it would differ between machines or escape the meter.

pub mod guards;
mod loading;
pub mod math;
mod numbers;
pub mod order;

use super::api;
use super::host::Host;
use super::native::NativeFn;
use super::stack::{Stack, Table};

/// The part of the sandbox that is written in Lua. It returns a list of four values: the function
/// that makes a script's globals, the metatable of strings, the ranks of Lua's own functions, and
/// the globals that came in rules 2.
///
/// A mod can see this code's line numbers in an error that it catches, so the lines must not move.
pub const PRELUDE: &str = concat!(include_str!("prelude.lua"), include_str!("additions.lua"));

/// Adds our replacements for Lua's functions, and the API of rules 1, to the state's real globals.
/// The prelude copies each script's globals from there. `choose` may swap a function for another.
pub fn install(
    stack: &mut Stack,
    globals: Table,
    choose: fn(&'static NativeFn) -> &'static NativeFn,
) {
    // The prelude needs the originals, because the replacements only work while a game runs.
    for (alias, name) in [("lua_next", "next"), ("lua_setmetatable", "setmetatable")] {
        stack.set(globals, alias, stack.get(globals, name));
    }
    for native in
        [guards::NATIVES, loading::NATIVES, math::NATIVES, order::NATIVES].into_iter().flatten()
    {
        stack.scope(|stack| {
            let (library, name) = native.name.split_once('.').unwrap_or(("_G", native.name));
            let table = stack.get(globals, library).table().expect("a standard library");
            let original = stack.get(table, name);
            stack.set(table, name, choose(native).closure(stack, &[original]));
        });
    }
    api::create_tables(stack, globals, choose);
}

/// Adds all that came after rules 1, up to the current script's `api`, to that script's globals.
pub fn complete_globals(stack: &mut Stack, host: &Host) {
    let globals = stack.registry_table(host.script().globals);
    api::add_later_functions(stack, globals, host.script().api);
    let additions = stack.registry_table(host.internal.additions);
    for name in stack.text_keys(additions) {
        stack.scope(|stack| {
            let (library, key) = name.split_once('.').unwrap_or(("_G", &name));
            let table = stack.get(globals, library).table().unwrap_or(globals);
            // Only `print` replaces something. Any other value that is there is the script's own.
            if key == "print" || stack.get(table, key).is_nil() {
                stack.set(table, key, stack.get(additions, &*name));
            }
        });
    }
}
