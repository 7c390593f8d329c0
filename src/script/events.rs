//! Turns events into Lua tables, and reads back what the hooks changed in them.

use super::arguments::Argument;
use super::hook::{EventField, Hook, MOVE_HIT, MOVE_STAY};
use super::native::{Call, CallError, CallResult, NativeFn};
use super::stack::{RegistryRef, Stack, Table};
use super::value::LuaValue;
use crate::engine::{HitResult, HookEvent, RulesVersion};
use crate::text::did_you_mean;

/// Calls `take` with an event's values, in the order of its hook's fields.
#[inline(always)]
fn with_values<T>(event: &HookEvent, take: impl FnOnce(&[LuaValue]) -> T) -> T {
    macro_rules! values {
        ($($value:expr),*) => { take(&[$(LuaValue::from($value)),*]) };
    }
    match *event {
        HookEvent::Start | HookEvent::NewMap | HookEvent::Draw => values![],
        HookEvent::Choice { ref question, index } => values![index, &*question.options[index - 1]],
        HookEvent::Action { snake, ref action } => values![snake, action.name()],
        HookEvent::Move { snake, input, dir, stay, ref hit } => {
            values![snake, input.map(|dir| dir.name()), dir.name(), stay, hit.as_deref()]
        }
        HookEvent::Hit { ref hit, result } => {
            let (x, y) = hit.aim;
            let cause = hit.cause.name();
            values![hit.snake, x, y, cause, hit.item, hit.other, hit.segment, result.name()]
        }
        HookEvent::Eat { snake, item, ref kind, cell, points, grow } => {
            values![snake, item, &**kind, cell.x, cell.y, points, grow]
        }
        HookEvent::Death(ref death) => {
            values![death.snake, &*death.cause, death.head.x, death.head.y]
        }
        HookEvent::Food { item, cell } => values![item, cell.x, cell.y],
        HookEvent::Tick(tick) => values![tick],
        HookEvent::End { outcome, ref cause } => values![outcome.name(), cause.as_deref()],
    }
}

#[inline]
pub fn to_table<'a>(
    stack: &Stack<'a>,
    event: &HookEvent,
    api: RulesVersion,
    metatable: RegistryRef,
) -> Table<'a> {
    let fields = Hook::of(event).fields(api);
    let table = stack.new_table(0, fields.len());
    with_values(event, |values| {
        fields.iter().zip(values).for_each(|(field, &value)| stack.set(table, field.name, value))
    });
    stack.set_metatable(table, stack.registry_table(metatable));
    table
}

/// Copies the writable fields from the table into the event. If the mod changed another field or
/// gave a bad value, it returns that field's name and the error.
#[inline]
pub fn read_back(
    stack: &Stack,
    table: Table,
    api: RulesVersion,
    event: &mut HookEvent,
) -> Result<(), (&'static str, CallError)> {
    let hook = Hook::of(event);
    let changed = with_values(event, |values| {
        for (field, &value) in hook.fields(api).iter().zip(values) {
            if !field.is_writable && stack.get(table, field.name).value() != value {
                return Some(field.name);
            }
        }
        None
    });
    if let Some(name) = changed {
        return Err((name, not_writable(hook, api, name)));
    }
    fn take<'a, T>(
        (stack, table): (&Stack<'a>, Table),
        label: &'static str,
        read: impl FnOnce(Argument<'a>) -> CallResult<T>,
    ) -> Result<T, (&'static str, CallError)> {
        let name = &label["e.".len()..];
        read(Argument { name: label, value: stack.get(table, name).value() })
            .map_err(|error| (name, error))
    }
    let from = (stack, table);
    match event {
        HookEvent::Move { dir, stay, hit, .. } => {
            *dir = take(from, "e.dir", Argument::dir)?;
            if MOVE_STAY.since <= api {
                *stay = take(from, "e.stay", |it| it.optional(Argument::boolean))? == Some(true);
            }
            if MOVE_HIT.since <= api {
                // False counts as no hit, so that a mod can write `e.hit = blocked and "gate"`.
                let cause = |it: Argument| match it.value {
                    LuaValue::Nil | LuaValue::Bool(false) => Ok(None),
                    _ => it.text().map(|text| Some(text.into())),
                };
                *hit = take(from, "e.hit", cause)?;
            }
        }
        HookEvent::Hit { result, .. } => *result = take(from, "e.result", hit_result)?,
        HookEvent::Eat { points, grow, .. } => {
            *points = take(from, "e.points", Argument::amount)?;
            *grow = take(from, "e.grow", Argument::amount)?;
        }
        _ => {}
    }
    Ok(())
}

fn hit_result(argument: Argument) -> CallResult<HitResult> {
    let parse = |text: &str| HitResult::ALL.into_iter().find(|result| result.name() == text);
    argument.one_of("what becomes of the snake", HitResult::ALL.map(HitResult::name), parse)
}

fn not_writable(hook: Hook, api: RulesVersion, name: &str) -> CallError {
    let open: Vec<&str> =
        hook.fields(api).iter().filter(|f| f.is_writable).map(|f| f.name).collect();
    let open =
        if open.is_empty() { "nothing".into() } else { format!("only {}", open.join(" and ")) };
    format!("`e.{name}` cannot be changed; in {} a mod may change {open}", hook.spec().name).into()
}

/// Creates the metatable of a hook's events, which turns a mistyped field into an error.
pub fn metatable(stack: &Stack, hook: Hook) -> RegistryRef {
    static READ: NativeFn = NativeFn::read_only("", read_missing);
    static WRITE: NativeFn = NativeFn::read_only("", write_missing);
    let table = stack.new_table(0, 3);
    let hook = stack.push(hook as u8);
    stack.set(table, "__metatable", false);
    for (name, native) in [("__index", &READ), ("__newindex", &WRITE)] {
        stack.set(table, name, native.closure(stack, &[hook]));
    }
    stack.add_to_registry(table)
}

/// Finds the field that a metamethod was called for. A real field gets here only while it is nil.
fn missing_field(call: &Call) -> CallResult<(Hook, &'static EventField)> {
    let hook = Hook::ALL[call.stack.upvalue(1).to_number().unwrap_or_default() as usize];
    let name = call.argument(2, "an event's field").text()?;
    let fields = hook.fields(call.api());
    let field = fields.iter().find(|field| field.name == name).ok_or_else(|| {
        let hint = did_you_mean(&name, fields.iter().map(|field| field.name));
        format!("the event of {} has no field `{name}`; {hint}", hook.spec().name)
    })?;
    Ok((hook, field))
}

fn read_missing(call: &mut Call) -> CallResult {
    // Only a text is a mistake: `ipairs`, and code that prints any table, try numbers.
    if matches!(call.value(2), LuaValue::Text(_)) {
        missing_field(call)?;
    }
    call.push_result(LuaValue::Nil)
}

fn write_missing(call: &mut Call) -> CallResult {
    let (hook, field) = missing_field(call)?;
    if !field.is_writable {
        return Err(not_writable(hook, call.api(), field.name));
    }
    call.stack.set(call.table(1, "e")?, field.name, call.slot(3));
    Ok(())
}
