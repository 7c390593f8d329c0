//! The API that mods call, with a file for each of its five tables.
//!
//! To add a function, add an entry to `FUNCTIONS` in its table's file. The sandbox, the definitions
//! for editors, the hints for mistyped names and the test of the manual are made from those lists.

mod board;
pub mod draw;
pub mod game;
mod items;
mod snake;

use super::native::{Access, Call, CallResult, NativeFn};
use super::stack::{Stack, Table};
use super::value::LuaValue;
use crate::engine::RulesVersion;
use crate::text::did_you_mean;

pub static TABLES: [&[Function]; 5] =
    [game::FUNCTIONS, board::FUNCTIONS, snake::FUNCTIONS, items::FUNCTIONS, draw::FUNCTIONS];

/// One function of the API, with the description that editors show.
pub struct Function {
    pub native: NativeFn,
    /// The rules that it came in. A replay with earlier rules does not see it.
    pub since: RulesVersion,
    /// `name: type` for each, as the Lua language server writes them, joined by `, `.
    pub parameters: &'static str,
    /// In the same form as `parameters`.
    pub results: &'static str,
    pub about: &'static str,
}

/// Makes an entry for a table's `FUNCTIONS`. `name` is the full one, such as `board.size`.
const fn function(
    since: RulesVersion,
    access: Access,
    [name, parameters, results]: [&'static str; 3],
    about: &'static str,
    run: fn(&mut Call) -> CallResult,
) -> Function {
    Function { native: NativeFn { name, access, run }, since, parameters, results, about }
}

impl Function {
    /// Returns `board` for `board.size`.
    pub fn table_name(&self) -> &'static str {
        self.native.name.split_once('.').unwrap_or_default().0
    }

    /// Returns `size` for `board.size`.
    pub fn key(&self) -> &'static str {
        self.native.name.split_once('.').unwrap_or_default().1
    }
}

/// Returns the keys of the functions in one table that came in these rules or earlier ones.
pub fn keys(
    functions: &[Function],
    rules: RulesVersion,
) -> impl Iterator<Item = &'static str> + Clone {
    functions.iter().filter(move |function| function.since <= rules).map(Function::key)
}

/// Creates the five tables with the functions of rules 1, and a metatable that turns a mistyped
/// name into an error. `choose` may swap a function for another.
pub fn create_tables(
    stack: &mut Stack,
    globals: Table,
    choose: fn(&'static NativeFn) -> &'static NativeFn,
) {
    static MISSING: NativeFn = NativeFn::read_only("", report_missing);
    for (index, functions) in TABLES.into_iter().enumerate() {
        stack.scope(|stack| {
            let table = stack.new_table(0, functions.len());
            let metatable = stack.new_table(0, 1);
            stack.set(metatable, "__index", MISSING.closure(stack, &[stack.push(index)]));
            stack.set_metatable(table, metatable);
            stack.set(globals, functions[0].table_name(), table);
            for function in functions.iter().filter(|it| it.since == RulesVersion::V1) {
                stack.set(table, function.key(), choose(&function.native).closure(stack, &[]));
            }
        });
    }
}

/// Adds the functions that came after rules 1, up to `rules`, to a script's copies of the tables.
pub fn add_later_functions(stack: &mut Stack, globals: Table, rules: RulesVersion) {
    for functions in TABLES {
        stack.scope(|stack| {
            let Some(table) = stack.get(globals, functions[0].table_name()).table() else { return };
            for function in functions {
                if function.since > RulesVersion::V1 && function.since <= rules {
                    stack.set(table, function.key(), function.native.closure(stack, &[]));
                }
            }
        });
    }
}

/// The `__index` of each table. Its upvalue is the table's index in [`TABLES`].
fn report_missing(call: &mut Call) -> CallResult {
    let LuaValue::Text(_) = call.value(2) else { return call.push_result(LuaValue::Nil) };
    let typed = call.argument(2, "name").text()?;
    let functions = TABLES[call.stack.upvalue(1).to_number().unwrap_or_default() as usize];
    let mut known = TABLES.into_iter().flatten().filter(|function| function.since <= call.api());
    let hint = match known.find(|function| function.key() == typed) {
        Some(function) => format!("did you mean `{}`?", function.native.name),
        None => did_you_mean(&typed, keys(functions, call.api())),
    };
    Err(format!("there is no `{}.{typed}`; {hint}", functions[0].table_name()).into())
}
