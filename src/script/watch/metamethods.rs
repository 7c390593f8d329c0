//! The functions through which a watch reads a view. Those that would write or call refuse.

use crate::script::host::Host;
use crate::script::native::{Call, CallResult, NativeFn};
use crate::script::stack::{Object, ObjectKind, Peeked, Stack, Table};
use crate::script::value::{LuaValue, compare_keys};
use crate::script::views::Views;

/// What it costs, in instructions, to copy one entry of a table.
const ENTRY_COST: usize = 4;
/// Copying a text costs one instruction for each so many bytes.
const BYTES_PER_INSTRUCTION: usize = 64;

static INDEX: NativeFn = NativeFn::read_only("", index);
static LENGTH: NativeFn = NativeFn::read_only("", |call| {
    let table = viewed_table(call, "get the length of")?;
    call.push_result(table.length())
});
static ASSIGN: NativeFn =
    NativeFn::read_only("", |_| Err("a watch cannot change a mod's table".to_owned().into()));
static CALL: NativeFn = NativeFn::read_only("", |_| {
    Err("a watch can call only Lua's library and the API's reading functions".to_owned().into())
});
static CONTENTS_OF: NativeFn = NativeFn::read_only("", |call| {
    if viewed(call).is_none() {
        return call.push_result(call.slot(1));
    }
    let table = viewed_table(call, "index")?;
    let contents = contents(call, table)?;
    call.push_result(contents)
});
static TYPE_OF_VIEW: NativeFn =
    NativeFn::read_only("", |call| call.push_result(viewed(call).map(|it| it.kind.name())));

/// Makes the metatable of views, and defines the globals that `watch.lua` needs.
pub fn install(stack: &Stack, globals: Table) -> Views {
    stack.set(globals, "CONTENTS_OF", CONTENTS_OF.closure(stack, &[]));
    stack.set(globals, "TYPE_OF_VIEW", TYPE_OF_VIEW.closure(stack, &[]));
    let metatable = stack.new_table(0, 4);
    for (name, native) in
        [("__index", &INDEX), ("__len", &LENGTH), ("__newindex", &ASSIGN), ("__call", &CALL)]
    {
        stack.set(metatable, name, native.closure(stack, &[]));
    }
    Views::new(stack, metatable, CALL.closure(stack, &[]))
}

pub fn views_of(host: &mut Host) -> &mut Views {
    host.views.as_mut().expect("the state of a watch")
}

/// Returns the game's object if the first argument is a view.
fn viewed(call: &Call) -> Option<Object<'static>> {
    call.host.views.as_ref()?.objects.get(&call.slot(1).address()).copied()
}

fn viewed_table(call: &Call, action: &str) -> CallResult<Object<'static>> {
    match viewed(call) {
        Some(object) if object.kind == ObjectKind::Table => Ok(object),
        Some(object) => Err(format!("attempt to {action} a {} value", object.kind.name()).into()),
        None => Err("a watch cannot keep a table from an earlier tick".to_owned().into()),
    }
}

fn copying_cost(value: Peeked) -> usize {
    match value {
        Peeked::Plain(LuaValue::Text(text)) => text.len() / BYTES_PER_INSTRUCTION,
        _ => 0,
    }
}

fn index(call: &mut Call) -> CallResult {
    let table = viewed_table(call, "index")?;
    let value = match call.value(2) {
        LuaValue::Integer(index) => table.item(index),
        LuaValue::Text(name) if name.len() <= Object::MAX_HASHED_NAME => table.field(name),
        _ => {
            let contents = contents(call, table)?;
            return call.push_result(call.stack.get(contents, call.slot(2)));
        }
    };
    call.charge(copying_cost(value))?;
    // SAFETY: the value is from the same heap as the table, which has not been cleared yet.
    let value = unsafe { views_of(call.host).push(&call.stack, value) };
    call.push_result(value)
}

/// Returns a real table with the same entries as a game's table, in which objects are views.
fn contents<'a>(call: &mut Call<'a>, table: Object) -> CallResult<Table<'a>> {
    let copies = call.stack.registry_table(views_of(call.host).contents);
    if let Some(copy) = call.stack.get(copies, table.address()).table() {
        return Ok(copy);
    }
    call.charge(table.slot_count() * ENTRY_COST)?;
    let mut entries: Vec<_> = table.entries().collect();
    call.charge(entries.iter().map(|&(key, value)| copying_cost(key) + copying_cost(value)).sum())?;
    // `pairs` visits objects in the order of their creation, so their views are created in it too.
    entries.sort_by(|(a, _), (b, _)| compare_keys(&a.as_key(), &b.as_key()));
    let copy = call.stack.new_table(0, 0);
    let views = views_of(call.host);
    for (key, value) in entries {
        // SAFETY: as in `index`.
        call.stack.scope(|stack| unsafe {
            stack.set(copy, views.push(stack, key), views.push(stack, value));
        });
    }
    call.stack.set(copies, table.address(), copy);
    Ok(copy)
}
