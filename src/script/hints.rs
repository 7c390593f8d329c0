//! What a beginner most likely meant, for errors that Lua words itself.

use super::host::Host;
use super::stack::Stack;
use crate::text::closest;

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
        "e" => Some("name the event in the hook's first line, as in `function on_eat(e)`".into()),
        _ => {
            let globals = stack.text_keys(stack.registry_table(host.script().globals));
            Some(format!("did you mean `{}`?", closest(name, globals.iter().map(String::as_str))?))
        }
    }
}
