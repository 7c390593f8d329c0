//! Copies the mods' variables for the debugger. It only peeks, so it runs no Lua and cannot change
//! the game.

mod copier;
mod locals;

pub use copier::Copier;
pub use locals::{FileLocal, file_locals};

use super::data::{Key, Scope, Snapshot, TableData};
use super::host::Host;
use super::loaded_script::Script;
use super::stack::{Heap, Object, Peeked, Stack};
use super::value::LuaValue;
use copier::MAX_ENTRIES;
use std::collections::BTreeMap;

/// The limit on all the variables of one tick. The mods have equal shares of it.
const MAX_SNAPSHOT_VALUES: usize = 100_000;
/// After an error, the locals of this many of the innermost calls are kept.
const MAX_CALLS: usize = 10;
const MAX_NAME_BYTES: usize = 200;

/// Copies the variables of every mod.
pub fn take(heap: Heap, host: &Host) -> Snapshot {
    let locals = file_locals(heap, host);
    let share = MAX_SNAPSHOT_VALUES / host.scripts.len().max(1);
    let scope = |(index, script): (usize, &Script)| {
        let own = locals.iter().filter(|local| local.script == index);
        let variables = copy_variables(variables_of(heap, script, own), share);
        Scope { name: script.source.name.clone(), variables }
    };
    let additions = heap.kept(host.internal.additions).table();
    let shared = additions.and_then(|additions| additions.field(b"shared").table());
    let shared = shared.filter(|shared| shared.entries().next().is_some());
    Snapshot {
        mods: host.scripts.iter().enumerate().map(scope).collect(),
        shared: shared.map(|shared| Copier::copy_one(Peeked::Object(shared), None)),
        calls: Vec::new(),
    }
}

/// Takes a snapshot while an error is being raised, before Lua unwinds the call stack.
pub fn take_with_calls(stack: &mut Stack, host: &Host) -> Snapshot {
    let heap = stack.heap();
    let chunks = || host.scripts.iter().flat_map(|script| &script.chunks);
    let frames = host.trace.iter().filter_map(|frame| {
        let name = frame.chunk.strip_prefix(b"=")?;
        Some((frame, chunks().find(|chunk| chunk.name.as_bytes() == name)?))
    });
    let count = frames.clone().count();
    let mut calls = Vec::new();
    for (depth, (frame, chunk)) in frames.enumerate().take(MAX_CALLS) {
        let unnamed = if depth + 1 == count { host.entry_point.name() } else { "a function" };
        let function = frame.function.as_deref().unwrap_or(unnamed);
        // A later local replaces an earlier one of the same name, which it hides.
        let locals = heap.locals(frame).into_iter().filter(|(_, value)| !value.is_function());
        let locals = locals.map(|(name, value)| (name_text(name), value)).collect();
        calls.push(Scope {
            name: format!("{function} at {}:{}", chunk.name, frame.line),
            variables: copy_variables(locals, MAX_SNAPSHOT_VALUES / MAX_CALLS),
        });
    }
    Snapshot { calls, ..take(heap, host) }
}

/// Whether a table is one that the sandbox gave the script, such as `math` or `board`.
#[inline]
pub fn is_built_in(heap: Heap, script: &Script, table: Object) -> bool {
    // Those are all made after the table of globals, and before the table of modules.
    let serial = |kept| heap.kept(kept).object().map_or(0, Object::serial);
    (serial(script.globals)..serial(script.modules)).contains(&table.serial())
}

fn name_text(name: &[u8]) -> String {
    String::from_utf8_lossy(&name[..name.len().min(MAX_NAME_BYTES)]).into_owned()
}

/// Returns a script's variables by name. Where several have one name, it goes to a local of the main
/// file, or else to the global. The others get their place added, as in `count (enemies.lua)`.
fn variables_of<'h, 'l>(
    heap: Heap<'h>,
    script: &Script,
    locals: impl Iterator<Item = &'l FileLocal>,
) -> BTreeMap<String, Peeked<'h>> {
    let mut variables = BTreeMap::new();
    let mut add = |name: String, place: &str, value: Peeked<'h>| {
        let is_library = value.table().is_some_and(|table| is_built_in(heap, script, table));
        if value.is_function() || is_library {
            return;
        }
        let mut unique = name.clone();
        for count in 1.. {
            if !variables.contains_key(&unique) {
                break;
            }
            unique = match count {
                1 => format!("{name} ({place})"),
                _ => format!("{name} ({place}, {count})"),
            };
        }
        variables.insert(unique, value);
    };
    let (in_main_file, in_modules): (Vec<_>, Vec<_>) = locals.partition(|local| local.chunk == 0);
    let named = |local: &FileLocal| {
        let file = script.chunks[local.chunk].name.rsplit('/').next().unwrap_or_default();
        Some((name_text(&local.name), file, local.read(heap)?))
    };
    let globals = own_globals(heap, script).map(|(name, value)| (name, "global", value));
    let all = in_main_file.into_iter().filter_map(named).chain(globals);
    for (name, place, value) in all.chain(in_modules.into_iter().filter_map(named)) {
        add(name, place, value);
    }
    variables
}

/// Returns a script's globals, without its `mod` table and without `_VERSION` and `shared` as the
/// sandbox gave them.
fn own_globals<'h>(heap: Heap<'h>, script: &Script) -> impl Iterator<Item = (String, Peeked<'h>)> {
    let globals = heap.kept(script.globals).table();
    let is_older_than_script = move |value: Peeked| {
        value.table().zip(globals).is_some_and(|(it, globals)| it.serial() < globals.serial())
    };
    let entries = globals.into_iter().flat_map(Object::entries).take(MAX_SNAPSHOT_VALUES);
    entries.filter_map(move |(key, value)| match key {
        Peeked::Plain(LuaValue::Text(b"_VERSION" | b"mod")) => None,
        Peeked::Plain(LuaValue::Text(b"shared")) if is_older_than_script(value) => None,
        Peeked::Plain(LuaValue::Text(name)) => Some((name_text(name), value)),
        _ => None,
    })
}

fn copy_variables(variables: BTreeMap<String, Peeked>, max_values: usize) -> TableData {
    let omitted = variables.len().saturating_sub(MAX_ENTRIES);
    let mut copier = Copier::new(max_values);
    let copy = |(name, value): (String, _)| (Key::Text(name.into()), copier.variable(value));
    TableData { entries: variables.into_iter().take(MAX_ENTRIES).map(copy).collect(), omitted }
}
