//! Turns what went wrong in Lua into an error that teaches.

use super::error::{GameError, GameErrorKind};
use super::hints;
use super::hook::EntryPoint;
use super::host::{Chunk, Host};
use super::stack::{Stack, StackFrame};
use crate::text::{Problem, Source};

const TRACEBACK_LINES: usize = 10;

fn whereabouts(source: &Source, entry_point: EntryPoint, tick: u32) -> String {
    let role = if entry_point.is_bot() { "bot" } else { "mod" };
    format!("in {role} `{}`, {}, tick {tick}", source.name, entry_point.name())
}

/// An error at a line of the running script.
pub fn at_line(host: &Host, place: (&Chunk, usize), message: &str, tick: u32) -> GameError {
    describe(host, Some(place), message, tick)
}

pub fn of_syntax(host: &Host, message: &str) -> GameError {
    let (place, message) = split_place(host, message);
    let mut fault = describe(host, place, message, 0);
    let line = place.and_then(|(chunk, line)| chunk.source.text.lines().nth(line.checked_sub(1)?));
    fault.problem.notes.splice(..0, line.and_then(hints::for_syntax).map(String::from));
    fault
}

pub fn of_error(host: &Host, stack: &mut Stack, message: &str, tick: u32) -> GameError {
    let (place, message) = split_place(host, message);
    let place =
        place.or_else(|| own_frames(host).next().map(|(chunk, caller)| (chunk, caller.line)));
    let message = match hints::for_error(host, stack, message) {
        Some(hint) => format!("{message}; {hint}"),
        None => message.into(),
    };
    with_traceback(host, describe(host, place, &message, tick))
}

/// `begun` is where the call began, for a limit that was noticed only at its end.
pub fn of_limit(host: &Host, begun: (&Chunk, usize), limit: &str, tick: u32) -> GameError {
    let innermost = own_frames(host).next().map(|(chunk, caller)| (chunk, caller.line));
    let place = innermost.unwrap_or(begun);
    let fault = with_traceback(host, describe(host, Some(place), limit, tick));
    GameError { kind: GameErrorKind::Limit, ..fault }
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
    GameError { kind, problem: problem.note(whereabouts(running, host.entry_point, tick)) }
}

/// The running script's come first, since two long names may have been cut to the same.
fn chunks(host: &Host) -> impl Iterator<Item = &Chunk> {
    host.scripts.get(host.current).into_iter().chain(&host.scripts).flat_map(|it| &it.chunks)
}

fn own_frames(host: &Host) -> impl Iterator<Item = (&Chunk, &StackFrame)> {
    host.trace.iter().filter_map(|caller| {
        let name = caller.chunk.strip_prefix(b"=")?;
        Some((chunks(host).find(|chunk| chunk.name.as_bytes() == name)?, caller))
    })
}

fn with_traceback(host: &Host, mut fault: GameError) -> GameError {
    let count = own_frames(host).count();
    let mut lines: Vec<String> = (own_frames(host).enumerate().take(TRACEBACK_LINES))
        .map(|(depth, (chunk, caller))| {
            let unnamed = if depth + 1 == count { host.entry_point.name() } else { "a function" };
            let function = caller.function.as_deref().unwrap_or(unnamed);
            format!("  {}:{} in {function}", chunk.name, caller.line)
        })
        .collect();
    if count > TRACEBACK_LINES {
        lines.push("  ...".into());
    }
    if count > 0 {
        fault.problem.notes.push(format!("traceback:\n{}", lines.join("\n")));
    }
    fault
}

/// Takes Lua's `file:line: ` off the front of a message.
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
