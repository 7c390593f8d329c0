//! The API that mods call, a file per table. The sandbox, the editor definitions and the test of
//! the reference page are all made from these lists.

mod board;
mod draw;
mod game;
mod items;
mod snake;

use super::native::{Access, Answer, Call, Native};
use super::stack::{Slot, Stack};
use crate::text::did_you_mean;
use std::ffi::c_int;

pub static TABLES: [&[Function]; 5] =
    [game::FUNCTIONS, board::FUNCTIONS, snake::FUNCTIONS, items::FUNCTIONS, draw::FUNCTIONS];

pub struct Function {
    pub native: Native,
    /// `name: type` for each, as LuaLS writes them, joined by `, `.
    pub parameters: &'static str,
    pub results: &'static str,
    pub about: &'static str,
}

impl Function {
    /// The names of its table and of itself.
    pub fn names(&self) -> (&'static str, &'static str) {
        self.native.name.split_once('.').unwrap_or_default()
    }
}

const fn function(
    access: Access,
    [name, parameters, results]: [&'static str; 3],
    about: &'static str,
    run: fn(&mut Call) -> Answer,
) -> Function {
    Function { native: Native { name, access, run }, parameters, results, about }
}

/// Adds the five tables to `globals`, each with a metatable that catches mistyped names.
pub fn install(stack: Stack, globals: c_int) {
    static MISSING: Native = Native { name: "", access: Access::Read, run: missing };
    for (number, functions) in TABLES.into_iter().enumerate() {
        stack.push(functions[0].names().0);
        let table = stack.push_table(0, functions.len());
        for function in functions {
            stack.push(function.names().1);
            stack.push_native(&function.native, 0);
            stack.store(table);
        }
        let metatable = stack.push_table(0, 1);
        stack.push("__index");
        stack.push(number);
        stack.push_native(&MISSING, 1);
        stack.store(metatable);
        stack.set_metatable(table);
        stack.store(globals);
    }
}

fn missing(call: &mut Call) -> Answer {
    let Slot::Text(_) = call.stack.get(2) else { return call.give(Slot::Nil) };
    let typed = call.argument(2, "name").text()?;
    let functions = TABLES[call.stack.to_number(Stack::upvalue(1)).unwrap_or_default() as usize];
    let elsewhere = TABLES.into_iter().flatten().find(|function| function.names().1 == typed);
    let hint = match elsewhere {
        Some(function) => format!("did you mean `{}`?", function.native.name),
        None => did_you_mean(&typed, functions.iter().map(|function| function.names().1)),
    };
    Err(format!("there is no `{}.{typed}`; {hint}", functions[0].names().0).into())
}
