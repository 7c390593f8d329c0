//! Turns what went wrong in Lua into an error that teaches.

use super::hints;
use super::host::{Host, Script};
use super::pulse::Entry;
use super::stack::{Level, Slot, Stack};
use crate::engine::Limit;
use crate::text::{Problem, Source};
use std::ops::RangeInclusive;

const TRACEBACK_LINES: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    pub problem: Problem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// A mod's error. It happens on every machine, so it is the game's result.
    Lua,
    /// Limits may rise, so passing one is no result.
    Limit,
    /// The game could not be set up, or its bot failed; no result either.
    Setup,
}

impl From<Limit> for Fault {
    fn from(limit: Limit) -> Self {
        Self { kind: FaultKind::Limit, problem: Problem::error(limit.describe()) }
    }
}

pub(super) fn whereabouts(source: &Source, entry: Entry, tick: u32) -> String {
    let role = if entry.is_bot() { "bot" } else { "mod" };
    format!("in {role} `{}`, {}, tick {tick}", source.name, entry.name())
}

/// An error at a line of the running script.
pub(super) fn at_line(host: &Host, line: usize, message: &str, tick: u32) -> Fault {
    describe(host, Some((&host.scripts[host.current], line)), message, tick)
}

pub(super) fn of_syntax(host: &Host, message: &str) -> Fault {
    let (place, message) = split_place(host, message);
    let mut fault = describe(host, place, message, 0);
    let line =
        place.and_then(|(script, line)| script.source.text.lines().nth(line.checked_sub(1)?));
    fault.problem.notes.splice(..0, line.and_then(hints::for_syntax).map(String::from));
    fault
}

pub(super) fn of_error(host: &Host, stack: Stack, error: Slot, tick: u32) -> Fault {
    let message = match error {
        Slot::Text(text) => String::from_utf8_lossy(&text[..text.len().min(4096)]).into_owned(),
        other => format!("error() was called with {}", other.describe()),
    };
    let (place, message) = split_place(host, &message);
    let place =
        place.or_else(|| own_frames(host).next().map(|(script, level)| (script, level.line)));
    let message = match hints::for_error(host, stack, message) {
        Some(hint) => format!("{message}; {hint}"),
        None => message.into(),
    };
    with_traceback(host, describe(host, place, &message, tick))
}

/// `function` is where the call began, for a limit that was noticed only at its end.
pub(super) fn of_limit(
    host: &Host,
    function: RangeInclusive<usize>,
    limit: &str,
    tick: u32,
) -> Fault {
    let innermost = own_frames(host).next().map(|(script, level)| (script, level.line));
    let place = innermost.unwrap_or((&host.scripts[host.current], *function.start()));
    let fault = with_traceback(host, describe(host, Some(place), limit, tick));
    Fault { kind: FaultKind::Limit, ..fault }
}

fn describe(host: &Host, place: Option<(&Script, usize)>, message: &str, tick: u32) -> Fault {
    let running = &host.scripts[host.current].source;
    let problem = match place {
        Some((Script { source, .. }, line)) => {
            // An unfinished block is reported at the end of the file, past its last line.
            let line = line.clamp(1, source.text.trim_end().lines().count().max(1));
            Problem::error(message).in_file(&source.file).at(&source.text, line, None)
        }
        None => Problem::error(message).in_file(&running.file),
    };
    let kind = if host.entry.is_bot() { FaultKind::Setup } else { FaultKind::Lua };
    Fault { kind, problem: problem.note(whereabouts(running, host.entry, tick)) }
}

/// Long names are cut short, so the running script has first claim to one.
fn scripts(host: &Host) -> impl Iterator<Item = &Script> {
    host.scripts.get(host.current).into_iter().chain(&host.scripts)
}

fn own_frames(host: &Host) -> impl Iterator<Item = (&Script, &Level)> {
    host.trace.iter().filter_map(|level| {
        let chunk = level.chunk.strip_prefix(b"=")?;
        Some((scripts(host).find(|script| script.chunk.as_bytes() == chunk)?, level))
    })
}

fn with_traceback(host: &Host, mut fault: Fault) -> Fault {
    let count = own_frames(host).count();
    let mut lines: Vec<String> = (own_frames(host).enumerate().take(TRACEBACK_LINES))
        .map(|(depth, (script, level))| {
            let unnamed = if depth + 1 == count { host.entry.name() } else { "a function" };
            let function = level.function.as_deref().unwrap_or(unnamed);
            format!("  {}:{} in {function}", script.chunk, level.line)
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
fn split_place<'a>(host: &'a Host, message: &'a str) -> (Option<(&'a Script, usize)>, &'a str) {
    let after = |chunk: &str| {
        let (line, rest) = message.strip_prefix(chunk)?.strip_prefix(':')?.split_once(": ")?;
        Some((line.parse().ok()?, rest))
    };
    match scripts(host).find_map(|script| Some((script, after(&script.chunk)?))) {
        Some((script, (line, rest))) => (Some((script, line)), rest),
        None => (None, after("[string \"sandbox\"]").map_or(message, |(_, rest)| rest)),
    }
}
