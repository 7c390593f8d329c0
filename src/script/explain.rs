//! Turns a Lua error into a report with the file, the line, a traceback and, if possible, a hint.

use super::error::{GameError, GameErrorKind};
use super::hook::EntryPoint;
use super::host::Host;
use super::loaded_script::Chunk;
use super::stack::{Stack, StackFrame};
use crate::text::{Problem, Source, closest};

const TRACEBACK_LINES: usize = 10;

fn context_note(source: &Source, entry_point: EntryPoint, tick: u32) -> String {
    let role = if entry_point.is_bot() { "bot" } else { "mod" };
    format!("in {role} `{}`, {}, tick {tick}", source.name, entry_point.name())
}

/// Returns an error that points at a line of the running script.
pub fn error_at_line(host: &Host, place: (&Chunk, usize), message: &str, tick: u32) -> GameError {
    describe(host, Some(place), message, tick)
}

pub fn syntax_error(host: &Host, message: &str) -> GameError {
    let (place, message) = split_place(host, message);
    let mut error = describe(host, place, message, 0);
    let line = place.and_then(|(chunk, line)| chunk.source.text.lines().nth(line.checked_sub(1)?));
    error.problem.notes.splice(..0, line.and_then(hint_for_syntax).map(String::from));
    error
}

pub fn runtime_error(host: &Host, stack: &mut Stack, message: &str, tick: u32) -> GameError {
    let (place, message) = split_place(host, message);
    let place =
        place.or_else(|| script_frames(host).next().map(|(chunk, frame)| (chunk, frame.line)));
    let message = match hint_for_error(host, stack, message) {
        Some(hint) => format!("{message}; {hint}"),
        None => message.into(),
    };
    with_traceback(host, describe(host, place, &message, tick))
}

/// Points at the innermost script frame. If the limit was noticed only after the call returned,
/// there is none, and it points at `function_start`.
pub fn limit_error(
    host: &Host,
    function_start: (&Chunk, usize),
    limit: &str,
    tick: u32,
) -> GameError {
    let innermost = script_frames(host).next().map(|(chunk, frame)| (chunk, frame.line));
    let place = innermost.unwrap_or(function_start);
    let error = with_traceback(host, describe(host, Some(place), limit, tick));
    GameError { kind: GameErrorKind::Limit, ..error }
}

fn describe(host: &Host, place: Option<(&Chunk, usize)>, message: &str, tick: u32) -> GameError {
    let running = &host.script().source;
    let problem = match place {
        Some((Chunk { source, .. }, line)) => {
            // An unfinished block is reported at the end of the file, past its last line.
            let line = line.clamp(1, source.text.trim_end().lines().count().max(1));
            Problem::error(message).in_file(&source.file).at(&source.text, line, None)
        }
        None => Problem::error(message).in_file(&running.file),
    };
    let kind = if host.entry_point.is_bot() { GameErrorKind::Setup } else { GameErrorKind::Lua };
    GameError { kind, problem: problem.note(context_note(running, host.entry_point, tick)) }
}

/// Returns the files of all scripts. The running script's come first, because two long names may
/// have been shortened to the same one.
fn chunks(host: &Host) -> impl Iterator<Item = &Chunk> {
    host.scripts.get(host.current).into_iter().chain(&host.scripts).flat_map(|it| &it.chunks)
}

/// Returns the saved call stack without the frames of the prelude and of code from `load`.
fn script_frames(host: &Host) -> impl Iterator<Item = (&Chunk, &StackFrame)> {
    host.trace.iter().filter_map(|frame| {
        let name = frame.chunk.strip_prefix(b"=")?;
        Some((chunks(host).find(|chunk| chunk.name.as_bytes() == name)?, frame))
    })
}

fn with_traceback(host: &Host, mut error: GameError) -> GameError {
    let count = script_frames(host).count();
    let mut lines: Vec<String> = (script_frames(host).enumerate().take(TRACEBACK_LINES))
        .map(|(depth, (chunk, frame))| {
            let unnamed = if depth + 1 == count { host.entry_point.name() } else { "a function" };
            let function = frame.function.as_deref().unwrap_or(unnamed);
            format!("  {}:{} in {function}", chunk.name, frame.line)
        })
        .collect();
    if count > TRACEBACK_LINES {
        lines.push("  ...".into());
    }
    if count > 0 {
        error.problem.notes.push(format!("traceback:\n{}", lines.join("\n")));
    }
    error
}

/// Splits the `file:line: ` off the front of one of Lua's messages.
fn split_place<'a>(host: &'a Host, message: &'a str) -> (Option<(&'a Chunk, usize)>, &'a str) {
    let after = |name: &str| {
        let (line, rest) = message.strip_prefix(name)?.strip_prefix(':')?.split_once(": ")?;
        Some((line.parse().ok()?, rest))
    };
    match chunks(host).find_map(|chunk| Some((chunk, after(&chunk.name)?))) {
        Some((chunk, (line, rest))) => (Some((chunk, line)), rest),
        None => (None, after("[string \"sandbox\"]").map_or(message, |(_, rest)| rest)),
    }
}

/// Recognises habits from other languages in the line that has a syntax error.
fn hint_for_syntax(line: &str) -> Option<&'static str> {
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

/// Recognises common beginners' mistakes in one of Lua's own error messages.
fn hint_for_error(host: &Host, stack: &mut Stack, message: &str) -> Option<String> {
    const CALL_IT: &str = "to get a function's result, call it, as in `snake.length()`";
    let mistakes = [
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
    let mistake = mistakes
        .into_iter()
        .find(|(words, _)| message.starts_with("attempt to") && message.contains(words));
    mistake.map(|(_, hint)| hint.into()).or_else(|| hint_for_global(host, stack, message))
}

/// Explains an error about a global that is nil.
fn hint_for_global(host: &Host, stack: &mut Stack, message: &str) -> Option<String> {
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
