//! Lua's standard library, changed where it would differ between machines or escape the meter.

mod guards;
mod loading;
mod math;
mod numbers;
mod order;

use super::api;
use super::host::Host;
use super::lua::Lua;
use super::stack::{Stack, Table};
use super::version::Api;

/// Returns a list: the function that makes a script's globals, the metatable of strings, the ranks
/// of Lua's own functions, and what API 2 adds.
pub const PRELUDE: &str = concat!(include_str!("prelude.lua"), include_str!("additions.lua"));

/// Puts the replacements and the API among the real globals, from which the prelude picks.
pub fn install(stack: &mut Stack, globals: Table) {
    // The prelude copies tables while no game is at hand, which a replacement would need.
    for (alias, name) in [("lua_next", "next"), ("lua_setmetatable", "setmetatable")] {
        stack.set(globals, alias, stack.get(globals, name));
    }
    for native in
        [guards::NATIVES, loading::NATIVES, math::NATIVES, order::NATIVES].into_iter().flatten()
    {
        stack.scope(|stack| {
            let (library, name) = native.name.split_once('.').unwrap_or(("_G", native.name));
            let table = stack.get(globals, library).table().expect("a standard library");
            stack.set(table, name, native.closure(stack, &[stack.get(table, name)]));
        });
    }
    api::install(stack, globals, Api::V1);
}

/// Gives the running script API 2 if its `mod` table asks for that and the rules allow it. Tells
/// whether it has yet to name an API.
pub fn heed_opt_in(stack: &mut Stack, host: &mut Host) -> bool {
    let globals = stack.kept_table(host.script().globals);
    let Some(manifest) = stack.get(globals, "mod").table() else { return true };
    let asked = stack.get(manifest, "api").value();
    if asked == Lua::Integer(Api::V2 as i64)
        && host.script().api < Api::V2
        && host.newest_api >= Api::V2
    {
        host.script_mut().api = Api::V2;
        api::install(stack, globals, Api::V2);
        let additions = stack.kept_table(host.own.additions);
        for name in stack.text_keys(additions) {
            stack.scope(|stack| {
                let (library, key) = name.split_once('.').unwrap_or(("_G", &name));
                let table = stack.get(globals, library).table().unwrap_or(globals);
                // What the script has already defined by such a name is its own.
                if key == "print" || stack.get(table, key).is_nil() {
                    stack.set(table, key, stack.get(additions, &*name));
                }
            });
        }
    }
    asked.is_absent()
}
