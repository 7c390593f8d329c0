//! What a beginner most likely meant, for errors that Lua words itself.

use super::api::TABLES;
use super::host::Host;
use super::stack::Stack;
use super::tokens::field_offset;
use super::version::Api;
use crate::text::closest;

pub const OPT_IN: &str =
    "API 2 has this; ask for it at the top of the file with `mod = { api = 2 }`";

/// For a script that is still on API 1, though its text may be about to ask for more.
pub fn opt_in(lua: &str) -> &'static str {
    match field_offset(lua, "api") {
        Some(offset) if lua[offset..].replace(' ', "").starts_with("api=2") => {
            "API 2 begins below the `mod` table; move this there, as in `mod.sprites = require(\"art\")`"
        }
        _ => OPT_IN,
    }
}

/// Whether an API 1 script has reached for something newer. What `pcall` gets never says so.
pub fn needs_api_2(message: &str) -> bool {
    const SIGNS: [&str; 13] = [
        "global 'require'",
        "global 'load'",
        "global 'unpack'",
        "global 'shared'",
        "field 'pow'",
        "field 'atan2'",
        "no field `stay`",
        "no field `hit`",
        "on_action has no field `action`",
        "no option `sprite`",
        "no option `id`",
        "(`__mode`)",
        "as a key has no order",
    ];
    let mut newer = TABLES.into_iter().flatten().filter(|function| function.since > Api::V1);
    newer.any(|function| message.contains(&format!("there is no `{}`", function.native.name)))
        || SIGNS.iter().any(|sign| message.contains(sign))
        || message.starts_with("draw.") && message.contains("divide with //")
}

/// For the line on which a syntax error was found.
pub fn for_syntax(line: &str) -> Option<&'static str> {
    let habits = [
        ("map:", "this looks like a level, not Lua; play it with `moonsnake play FILE`"),
        ("moonsnake replay", "this is a replay, not Lua; watch it with `moonsnake replay FILE`"),
        ("!=", "Lua writes \"not equal\" as ~="),
        ("+=", "Lua has no +=; write x = x + 1"),
        ("-=", "Lua has no -=; write x = x - 1"),
        ("++", "Lua has no ++; write x = x + 1"),
        ("&&", "Lua writes && as `and`"),
        ("||", "Lua writes || as `or`"),
        ("elif", "Lua spells it `elseif`"),
        ("\u{201c}", "these are curly quotes; Lua needs straight ones"),
        ("\u{2018}", "these are curly quotes; Lua needs straight ones"),
        ("\u{a0}", "this line holds a no-break space; type a plain one"),
    ];
    habits.into_iter().find(|(habit, _)| line.contains(habit)).map(|(_, hint)| hint)
}

pub fn for_error(host: &Host, stack: &mut Stack, message: &str) -> Option<String> {
    const CALL_IT: &str = "to get a function's result, call it, as in `snake.length()`";
    let slips = [
        (
            "index a number value (field 'item')",
            "`e.item` is an id, for `items.get` and `items.set`",
        ),
        (
            "index a number value (field 'snake')",
            "`e.snake` is an id, as in `snake.score(e.snake)`",
        ),
        (
            "index a number value",
            "ids are numbers, and so are positions: `local x, y = snake.head()`",
        ),
        ("with function", CALL_IT),
        ("compare function", CALL_IT),
        ("a function value", CALL_IT),
    ];
    let slip = slips
        .into_iter()
        .find(|(words, _)| message.starts_with("attempt to") && message.contains(words));
    slip.map(|(_, hint)| hint.into()).or_else(|| for_global(host, stack, message))
}

fn for_global(host: &Host, stack: &mut Stack, message: &str) -> Option<String> {
    let (name, _) = message.split_once("a nil value (global '")?.1.split_once('\'')?;
    match name {
        "io" | "os" | "debug" | "package" | "loadfile" | "dofile" | "collectgarbage" => {
            Some(format!(
                "mods have no `{name}`, so that a replay is safe to open and plays the same everywhere"
            ))
        }
        "require" | "load" | "shared" => None,
        "e" => Some("name the event in the hook's first line, as in `function on_eat(e)`".into()),
        "unpack" => Some("did you mean `table.unpack`?".into()),
        _ => {
            let globals = stack.text_keys(stack.kept_table(host.script().globals));
            Some(format!("did you mean `{}`?", closest(name, globals.iter().map(String::as_str))?))
        }
    }
}
