//! The API that mods call, a file per table. The sandbox, the editor definitions and the test of
//! the reference page are all made from these lists.

mod board;
mod draw;
mod function;
mod game;
mod items;
mod snake;
mod sprites;

use super::lua::Lua;
use super::native::{Call, CallResult, NativeFn};
use super::stack::{Stack, Table};
use super::version::Api;
use crate::text::did_you_mean;
use function::Function;

pub static TABLES: [&[Function]; 5] =
    [game::FUNCTIONS, board::FUNCTIONS, snake::FUNCTIONS, items::FUNCTIONS, draw::FUNCTIONS];

/// The names in one table that a script of this API has.
pub fn names(functions: &[Function], api: Api) -> impl Iterator<Item = &'static str> + Clone {
    functions.iter().filter(move |it| it.since <= api).map(|function| function.names().1)
}

/// Adds the functions that came in one version to the five tables. The first version makes those,
/// each with a metatable that catches mistyped names.
pub fn install(stack: &mut Stack, globals: Table, version: Api) {
    static MISSING: NativeFn = NativeFn::harmless("", missing);
    for (number, functions) in TABLES.into_iter().enumerate() {
        stack.scope(|stack| {
            let name = functions[0].names().0;
            if version == Api::V1 {
                let (table, metatable) =
                    (stack.new_table(0, functions.len()), stack.new_table(0, 1));
                stack.set(metatable, "__index", MISSING.closure(stack, &[stack.push(number)]));
                stack.set_metatable(table, metatable);
                stack.set(globals, name, table);
            }
            let Some(table) = stack.get(globals, name).table() else { return };
            for function in functions.iter().filter(|function| function.since == version) {
                stack.set(table, function.names().1, function.native.closure(stack, &[]));
            }
        });
    }
}

fn missing(call: &mut Call) -> CallResult {
    let Lua::Text(_) = call.value(2) else { return call.give(Lua::Nil) };
    let (typed, api) = (call.argument(2, "name").text()?, call.api());
    let functions = TABLES[call.stack.upvalue(1).to_number().unwrap_or_default() as usize];
    let mut known = TABLES.into_iter().flatten().filter(|function| function.since <= api);
    let hint = match known.find(|function| function.names().1 == typed) {
        Some(function) => format!("did you mean `{}`?", function.native.name),
        None => did_you_mean(&typed, names(functions, api)),
    };
    Err(format!("there is no `{}.{typed}`; {hint}", functions[0].names().0).into())
}
