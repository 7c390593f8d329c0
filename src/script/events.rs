//! The hooks, and the tables that carry their events.

use super::arguments::Argument;
use super::native::{Access, Answer, Call, Native, Refusal};
use super::stack::{Kept, Slot, Stack};
use crate::engine::{HitResult, HookEvent};
use crate::text::did_you_mean;
use std::ffi::c_int;

pub struct Hook {
    pub name: &'static str,
    pub about: &'static str,
    pub fields: &'static [Field],
}

pub struct Field {
    pub name: &'static str,
    /// As LuaLS writes it.
    pub type_name: &'static str,
    /// Whether a mod may change it.
    pub is_open: bool,
}

const fn fixed(name: &'static str, type_name: &'static str) -> Field {
    Field { name, type_name, is_open: false }
}

const fn open(name: &'static str, type_name: &'static str) -> Field {
    Field { name, type_name, is_open: true }
}

const SNAKE: Field = fixed("snake", "integer");
const X: Field = fixed("x", "integer");
const Y: Field = fixed("y", "integer");

pub const ON_MOVE: usize = 2;
pub const ON_HIT: usize = 3;
pub const ON_END: usize = 8;
pub const ON_DRAW: usize = 9;

/// In the order of [`hook_of`].
pub const HOOKS: [Hook; 10] = [
    Hook { name: "on_start", about: "Runs once, before the first food is placed.", fields: &[] },
    Hook { name: "on_action", about: "A player pressed the action key.", fields: &[SNAKE] },
    Hook {
        name: "on_move",
        about: "A snake is about to move. Change `dir` to steer it.",
        fields: &[SNAKE, fixed("input", "Direction?"), open("dir", "Direction")],
    },
    Hook {
        name: "on_hit",
        about: "A snake is about to hit something. Change `result` to save it.",
        fields: &[
            SNAKE,
            X,
            Y,
            fixed("cause", r#""edge"|"wall"|"item"|"self"|"snake""#),
            fixed("item", "integer?"),
            fixed("other", "integer?"),
            fixed("segment", "integer?"),
            open("result", r#""die"|"stop"|"pass""#),
        ],
    },
    Hook {
        name: "on_eat",
        about: "A snake is eating an item. Change `points` and `grow` to set what it is worth.",
        fields: &[
            SNAKE,
            fixed("item", "integer"),
            fixed("kind", "string"),
            X,
            Y,
            open("points", "number"),
            open("grow", "number"),
        ],
    },
    Hook {
        name: "on_death",
        about: "A snake died.",
        fields: &[SNAKE, fixed("cause", "string"), X, Y],
    },
    Hook {
        name: "on_food",
        about: "The game placed food.",
        fields: &[fixed("item", "integer"), X, Y],
    },
    Hook {
        name: "on_tick",
        about: "Runs once a tick, after moving, eating and new food.",
        fields: &[fixed("tick", "integer")],
    },
    Hook {
        name: "on_end",
        about: "The game is over. Only scores may still change.",
        fields: &[fixed("outcome", r#""won"|"lost""#), fixed("cause", "string?")],
    },
    Hook {
        name: "on_draw",
        about: "Runs last in each tick: the only place for `draw`.",
        fields: &[],
    },
];

#[inline]
pub fn hook_of(event: &HookEvent) -> usize {
    match event {
        HookEvent::Start => 0,
        HookEvent::Action { .. } => 1,
        HookEvent::Move { .. } => ON_MOVE,
        HookEvent::Hit { .. } => ON_HIT,
        HookEvent::Eat { .. } => 4,
        HookEvent::Death(_) => 5,
        HookEvent::Food { .. } => 6,
        HookEvent::Tick(_) => 7,
        HookEvent::End { .. } => ON_END,
        HookEvent::Draw => ON_DRAW,
    }
}

/// Hands over an event's values, in the order of its hook's fields.
#[inline(always)]
fn with_values<T>(event: &HookEvent, take: impl FnOnce(&[Slot]) -> T) -> T {
    macro_rules! values {
        ($($value:expr),*) => { take(&[$(Slot::from($value)),*]) };
    }
    match *event {
        HookEvent::Start | HookEvent::Draw => values![],
        HookEvent::Action { snake } => values![snake],
        HookEvent::Move { snake, input, dir } => {
            values![snake, input.map(|dir| dir.name()), dir.name()]
        }
        HookEvent::Hit { hit, result } => {
            let ((x, y), cause) = (hit.aim, hit.cause.name());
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

/// Pushes an event's table and returns its index; `None` for a hook that takes no event.
#[inline]
pub fn push(stack: Stack, event: &HookEvent, metatable: Kept) -> Option<c_int> {
    let fields = Some(HOOKS[hook_of(event)].fields).filter(|fields| !fields.is_empty())?;
    let table = stack.push_table(0, fields.len());
    with_values(event, |values| {
        fields
            .iter()
            .zip(values)
            .for_each(|(field, &value)| stack.set_field(table, field.name, value))
    });
    stack.push_kept(metatable);
    stack.set_metatable(table);
    Some(table)
}

/// Takes what a mod changed into the event, or names the field that it got wrong.
#[inline]
pub fn read_back(
    stack: Stack,
    table: c_int,
    event: &mut HookEvent,
) -> Result<(), (&'static str, Refusal)> {
    let hook = &HOOKS[hook_of(event)];
    let changed = with_values(event, |values| {
        let mut fields = hook.fields.iter().zip(values).filter(|(field, _)| !field.is_open);
        fields
            .find(|&(field, &value)| stack.field(table, field.name) != value)
            .map(|(field, _)| field.name)
    });
    if let Some(name) = changed {
        return Err((name, not_open(hook, name)));
    }
    fn take<'a, T>(
        (stack, table): (Stack<'a>, c_int),
        label: &'static str,
        read: impl FnOnce(Argument<'a>) -> Answer<T>,
    ) -> Result<T, (&'static str, Refusal)> {
        let name = &label["e.".len()..];
        read(Argument { name: label, slot: stack.field(table, name) })
            .map_err(|refusal| (name, refusal))
    }
    let from = (stack, table);
    match event {
        HookEvent::Move { dir, .. } => *dir = take(from, "e.dir", Argument::dir)?,
        HookEvent::Hit { result, .. } => *result = take(from, "e.result", hit_result)?,
        HookEvent::Eat { points, grow, .. } => {
            *points = take(from, "e.points", Argument::amount)?;
            *grow = take(from, "e.grow", Argument::amount)?;
        }
        _ => {}
    }
    Ok(())
}

fn hit_result(argument: Argument) -> Answer<HitResult> {
    let parse = |text: &str| HitResult::ALL.into_iter().find(|result| result.name() == text);
    argument.one_of("what becomes of the snake", HitResult::ALL.map(HitResult::name), parse)
}

fn not_open(hook: &Hook, name: &str) -> Refusal {
    let open: Vec<&str> = hook.fields.iter().filter(|f| f.is_open).map(|f| f.name).collect();
    let open =
        if open.is_empty() { "nothing".into() } else { format!("only {}", open.join(" and ")) };
    format!("`e.{name}` cannot be changed; in {} a mod may change {open}", hook.name).into()
}

/// A metatable that turns a mistyped field into an error.
pub fn metatable(stack: Stack, hook: usize) -> Kept {
    static READ: Native = Native { name: "", access: Access::Read, run: read_missing };
    static WRITE: Native = Native { name: "", access: Access::Read, run: write_missing };
    let table = stack.push_table(0, 3);
    stack.set_field(table, "__metatable", false);
    for (name, native) in [("__index", &READ), ("__newindex", &WRITE)] {
        stack.push(name);
        stack.push(hook);
        stack.push_native(native, 1);
        stack.store(table);
    }
    stack.keep()
}

fn missing_field(call: &Call) -> Answer<(&'static Hook, &'static Field)> {
    let hook = &HOOKS[call.stack.to_number(Stack::upvalue(1)).unwrap_or_default() as usize];
    let name = call.argument(2, "an event's field").text()?;
    let field = hook.fields.iter().find(|field| field.name == name).ok_or_else(|| {
        let hint = did_you_mean(&name, hook.fields.iter().map(|field| field.name));
        format!("the event of {} has no field `{name}`; {hint}", hook.name)
    })?;
    Ok((hook, field))
}

fn read_missing(call: &mut Call) -> Answer {
    // `ipairs`, and code that prints any table, probe with numbers.
    if matches!(call.stack.get(2), Slot::Text(_)) {
        missing_field(call)?;
    }
    call.give(Slot::Nil)
}

fn write_missing(call: &mut Call) -> Answer {
    let (hook, field) = missing_field(call)?;
    if !field.is_open {
        return Err(not_open(hook, field.name));
    }
    call.stack.push_copy(2);
    call.stack.push_copy(3);
    call.stack.store(1);
    Ok(())
}
