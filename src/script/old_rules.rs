//! Runs the mods of stored replays that have rules 1 or 2. New games never enter this module.
//!
//! Under those rules there were two Lua APIs. Every mod began with API 1, which is all that came in
//! rules 1. Under rules 2, a mod got API 2 from the statement in which it set `mod.api = 2`.
//!
//! Stored replays depend on every detail here, including the wording of errors, which a mod can
//! catch. The replays in `tests/fixtures/frozen/` test that.

use super::api::{draw, game};
use super::host::{FreeWork, Host};
use super::library::order::{self, KeyOrder, Standard};
use super::library::{self, guards, math};
use super::loaded_script::FieldError;
use super::meter::MAX_INSTRUCTIONS;
use super::mod_table;
use super::native::{Access, Call, CallError, CallResult, InstructionCallback, NativeFn};
use super::stack::{Stack, Table};
use super::tokens::{TokenKind, tokens};
use super::value::LuaValue;
use super::vm::Overrides;
use crate::engine::RulesVersion;

const API_1: RulesVersion = RulesVersion::V1;
const API_2: RulesVersion = RulesVersion::V2;

/// Whether a game with these rules needs this module.
pub fn apply_to(rules: RulesVersion) -> bool {
    rules <= RulesVersion::V2
}

pub static OVERRIDES: Overrides =
    Overrides { replacement, before_top_level, after_top_level, check_mod_table };

// Opting in to API 2.

/// Puts the current script on API 1. If it may opt in, returns the callback that watches for that.
fn before_top_level(host: &mut Host) -> Option<InstructionCallback> {
    host.script_mut().api = API_1;
    let may_opt_in = host.rules == RulesVersion::V2 && may_set_api_to_2(&host.script().source.text);
    may_opt_in.then_some(apply_opt_in)
}

/// Applies an opt-in that was the last statement, or that [`may_set_api_to_2`] did not recognise.
fn after_top_level(stack: &mut Stack, host: &mut Host) {
    apply_opt_in(stack, host);
}

/// Whether this Lua gives something called `api` a value that could be 2.
fn may_set_api_to_2(lua: &str) -> bool {
    // Without its quotes and its closing bracket, `["api"] = 2` has the same tokens as `api = 2`.
    let tokens = Vec::from_iter(tokens(lua).into_iter().filter(|token| token.text != "]"));
    tokens.windows(3).any(|three| {
        let could_be_2 =
            matches!(three[2].kind, TokenKind::Name | TokenKind::Number) && three[2].text != "1";
        three[0].text.trim_matches(['"', '\'']) == "api" && three[1].text == "=" && could_be_2
    })
}

/// Gives the current script API 2 if its `mod` table asks for that and the rules allow it. Returns
/// true for as long as `mod.api` is not set.
fn apply_opt_in(stack: &mut Stack, host: &mut Host) -> bool {
    let globals = stack.registry_table(host.script().globals);
    let Some(table) = stack.get(globals, "mod").table() else { return true };
    let asked = stack.get(table, "api").value();
    if asked == LuaValue::Integer(2) && host.script().api == API_1 && host.rules == RulesVersion::V2
    {
        host.script_mut().api = API_2;
        library::complete_globals(stack, host);
    }
    asked.is_absent()
}

// Loading a mod.

/// Checks a `mod` table for mistyped fields, and for an `api` that the rules do not have.
fn check_mod_table(stack: &mut Stack, table: Table, host: &Host) -> Result<(), FieldError> {
    let known: &[&str] = if host.script().api == API_1 {
        &["description", "api", "settings"]
    } else {
        &["description", "api", "settings", "actions", "requires", "sprites"]
    };
    mod_table::check_for_typos(stack, table, "mod", known)?;
    let newest = host.rules as i64;
    match stack.get(table, "api").value() {
        LuaValue::Nil => Ok(()),
        LuaValue::Integer(asked) if (1..=newest).contains(&asked) => Ok(()),
        other => {
            let asked = other.describe();
            let message =
                format!("this mod asks for API {asked}, and this Moonsnake has API {newest}");
            Err(FieldError::new("api", message))
        }
    }
}

/// Whether a mod's `on_action` is called for named actions. Its `actions` made no difference.
pub fn hears_named_actions(api: RulesVersion) -> bool {
    api == API_2
}

/// Whether this mod lets every player give a turn and an action in the same tick.
pub fn lets_inputs_share_a_tick(api: RulesVersion) -> bool {
    api == API_2
}

/// Whether a function whose name is close to a hook's stops the current mod from loading. Rules 1
/// refuse it even if the tokens show that it is in use.
pub fn refuses_mistyped_hook(host: &Host, name: &str, is_unused: bool) -> bool {
    occurs_at_most_once(&host.script().source.text, name)
        && (is_unused || host.rules == RulesVersion::V1)
}

/// Counts a word's occurrences outside what looks like a line comment.
fn occurs_at_most_once(text: &str, word: &str) -> bool {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let counts = |&(at, _): &(usize, &str)| {
        let before = &text[..at];
        let after = &text[at + word.len()..];
        let near = &before[before.floor_char_boundary(at.saturating_sub(200))..];
        let follows_dashes = near.rsplit('\n').next().is_some_and(|line| line.contains("--"));
        !before.ends_with(is_letter) && !after.starts_with(is_letter) && !follows_dashes
    };
    text.match_indices(word).filter(counts).nth(1).is_none()
}

// The functions that behave differently in API 1.

/// Returns the function to install in place of `native`, or `native` itself.
fn replacement(native: &'static NativeFn) -> &'static NativeFn {
    REPLACEMENTS.iter().find(|replacement| replacement.name == native.name).unwrap_or(native)
}

/// Each picks its behaviour at every call, because a script can save a function in a variable before
/// it opts in. API 1 takes no options in `game.win` and `draw`, and does not show `__name`.
static REPLACEMENTS: [NativeFn; 10] = [
    NativeFn { name: "game.win", access: Access::Change, run: |call| by_api(call, win, game::win) },
    NativeFn {
        name: "draw.cell",
        access: Access::Draw,
        run: |call| by_api(call, draw::whole_cell, draw::cell),
    },
    NativeFn {
        name: "draw.text",
        access: Access::Draw,
        run: |call| by_api(call, draw::text_on_cell, draw::text),
    },
    NativeFn {
        name: "math.random",
        access: Access::Random,
        run: |call| by_api(call, random, math::random),
    },
    NativeFn::read_only("setmetatable", |call| by_api(call, set_metatable, guards::set_metatable)),
    NativeFn::read_only("tostring", |call| guards::make_portable(call, object_name(call))),
    NativeFn::read_only("string.pack", |call| guards::make_portable(call, object_name(call))),
    NativeFn::read_only("string.format", |call| guards::format(call, object_name(call))),
    NativeFn::read_only("pairs", |call| {
        by_api(call, order::pairs::<Api1Order>, order::pairs::<Standard>)
    }),
    NativeFn::read_only("next", |call| {
        by_api(call, order::next::<Api1Order>, order::next::<Api2Order>)
    }),
];

fn by_api(
    call: &mut Call,
    in_api_1: fn(&mut Call) -> CallResult,
    in_api_2: fn(&mut Call) -> CallResult,
) -> CallResult {
    if call.api() == API_1 { in_api_1(call) } else { in_api_2(call) }
}

fn win(call: &mut Call) -> CallResult {
    call.world.win(Default::default());
    Ok(())
}

/// API 1 takes no text for a number, and ignores arguments after the second.
fn random(call: &mut Call) -> CallResult {
    call.count = call.count.min(2);
    for (position, name) in (1..=call.count).zip(["m", "n"]) {
        call.argument(position, name).integer()?;
    }
    math::random(call)
}

/// API 1 refuses `__mode` as well as `__gc`.
fn set_metatable(call: &mut Call) -> CallResult {
    guards::refuse_metatable_field(call, "__gc", "finalizers")?;
    guards::refuse_metatable_field(call, "__mode", "weak tables")?;
    call.forward()
}

fn object_name(call: &Call) -> guards::ObjectName {
    if call.api() == API_2 {
        return guards::name_in_metatable;
    }
    |stack, object| {
        // The lookup allocates, which moves the serial numbers of all later objects.
        stack.metamethod(object, "__name");
        None
    }
}

/// In API 2, `next` mistakes the float 2^63 for the largest integer.
struct Api2Order;

impl KeyOrder for Api2Order {
    fn previous_key<'a>(call: &Call<'a>, ranks: Table) -> LuaValue<'a> {
        match call.value(2) {
            LuaValue::Float(number) if number == i64::MAX as f64 => LuaValue::Integer(i64::MAX),
            _ => Standard::previous_key(call, ranks),
        }
    }
}

/// In API 1, an object as a key is an error, and each `next(t)` sorts the keys again.
struct Api1Order;

impl KeyOrder for Api1Order {
    fn previous_key<'a>(call: &Call<'a>, _: Table) -> LuaValue<'a> {
        call.value(2)
    }

    fn check_key(key: LuaValue) -> CallResult {
        if matches!(key, LuaValue::Table | LuaValue::Function | LuaValue::Thread) {
            let reason =
                "a table, function or coroutine as a key has no order that is the same everywhere";
            return Err(format!("{reason}; key by a number or a text").into());
        }
        Ok(())
    }

    fn sorted_keys<'a>(call: &mut Call<'a>, table: Table) -> CallResult<Table<'a>> {
        sort_keys(&mut call.stack, table, |cost| call.meter.charge(cost).map_err(CallError::Limit))
    }

    /// With the cached keys, a walk could meet a key that was removed and then put back, which never
    /// happened in Moonsnake 0.1.0. So this sorts again, free of charge, for as much work as that
    /// version allowed in a tick. No replay of that version goes beyond it.
    fn restart<'a>(
        call: &mut Call<'a>,
        table: Table,
        cached: Table<'a>,
    ) -> CallResult<(Table<'a>, i64)> {
        let budget = call.host.link.budget();
        let free_work = &mut call.host.free_work;
        if free_work.budget != budget {
            *free_work = FreeWork { budget, instructions: 0 };
        }
        if free_work.instructions > MAX_INSTRUCTIONS {
            return Standard::restart(call, table, cached);
        }
        let keys = sort_keys(&mut call.stack, table, |cost| {
            free_work.instructions += cost;
            Ok(())
        })?;
        Ok((keys, 0))
    }
}

/// Returns a sorted list of a table's keys, after calling `pay` with the cost in instructions.
fn sort_keys<'a>(
    stack: &mut Stack<'a>,
    table: Table,
    pay: impl FnOnce(u64) -> CallResult,
) -> CallResult<Table<'a>> {
    stack.list_keys(table, None, |keys| {
        keys.iter().try_for_each(|&key| Api1Order::check_key(key))?;
        pay(order::sorting_cost(keys))?;
        order::sort(keys);
        Ok(())
    })
}
