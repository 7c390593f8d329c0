//! The `game` table: the clock, settings, the ending, questions, speech, sound and effects.

use super::{Function, draw, function};
use crate::engine::RulesVersion::{V1, V2, V3};
use crate::engine::{Question, SnakeId, WinOptions, limits};
use crate::frame::GameEvent;
use crate::script::arguments::{Argument, Field, field};
use crate::script::native::Access::{Announce, Change, Read};
use crate::script::native::{Call, CallResult};
use crate::script::sounds::{self, SoundRole};
use crate::script::stack::Slot;
use crate::script::value::LuaValue;
use crate::script::{carry, mod_table};
use crate::text::did_you_mean;
use std::collections::BTreeSet;

/// A player could not tell more sounds than this apart.
const MAX_SOUNDS_PER_TICK: usize = 8;
const MAX_BURSTS_PER_TICK: usize = 16;
const DEFAULT_SPARKS: i64 = 12;
const MAX_SPARKS: i64 = 100;
const MAX_SHAKE_CELLS: f32 = 2.0;
const WIN_OPTIONS: &[Field] = &[field(V2, "winners"), field(V2, "text"), field(V3, "carry")];

pub const FUNCTIONS: &[Function] = &[
    function(
        V1,
        Read,
        ["game.tick", "", "tick: integer"],
        "The tick under way; 0 at the start.",
        |call| call.push_result(call.world.tick()),
    ),
    function(V1, Read, ["game.time_ms", "", "ms: integer"], "The game's own clock.", |call| {
        call.push_result(call.world.time_ms())
    }),
    function(
        V1,
        Read,
        ["game.players", "", "count: integer"],
        "Players are snakes 1 to this.",
        |call| call.push_result(call.world.players()),
    ),
    function(
        V1,
        Read,
        ["game.interval", "", "ms: integer"],
        "The time that a tick takes.",
        |call| call.push_result(call.world.interval_ms()),
    ),
    function(
        V1,
        Change,
        ["game.set_interval", "ms: number", ""],
        "Sets the time that a tick takes, kept within 10 to 10,000.",
        |call| call.argument(1, "ms").amount().map(|ms| call.world.set_interval(ms)),
    ),
    function(
        V1,
        Read,
        ["game.setting", "key: string", "value: any"],
        "The value of one of this mod's settings.",
        setting,
    ),
    function(
        V1,
        Change,
        ["game.win", "options?: WinOptions", ""],
        "Wins the game at the end of this tick.",
        win,
    ),
    function(
        V3,
        Read,
        ["game.carried", "", "data: table"],
        "A new copy of what the pack's previous level gave to `game.win` as `carry`, or an empty table.",
        carried,
    ),
    function(
        V1,
        Change,
        ["game.lose", "cause: string", ""],
        "Loses the game at the end of this tick.",
        |call| call.argument(1, "cause").text().map(|cause| call.world.lose(cause.into())),
    ),
    function(
        V1,
        Announce,
        ["game.say", "text: string|number", ""],
        "Shows a message for a few seconds.",
        say,
    ),
    function(
        V3,
        Announce,
        ["game.burst", "x: number, y: number, color: Color, count?: number", ""],
        "Throws sparks from a place on the board: 12 unless told otherwise, and at most 100.",
        burst,
    ),
    function(
        V3,
        Announce,
        ["game.shake", "cells: number", ""],
        "Shakes the board for a moment, by up to 2 cells.",
        shake,
    ),
    function(V1, Announce, ["game.sound", "name: string", ""], "Plays a sound.", sound),
    function(
        V3,
        Announce,
        ["game.music", "name: string|false", ""],
        "Loops a sound as the game's music. With false, it stops the music.",
        music,
    ),
    function(
        V2,
        Change,
        ["game.ask", "title: string, options: string[]", ""],
        "After this tick, has player 1 pick one of up to 9 texts. This mod's on_choice hears which.",
        |call| {
            let title = call.display_text(1, "title")?.into();
            let options = call.texts(2, "options", 1..=limits::OPTIONS)?;
            let asker = call.host.current;
            let options = options.into_iter().map(Into::into).collect();
            Ok(call.world.ask(Question { asker, title, options })?)
        },
    ),
];

pub fn win(call: &mut Call) -> CallResult {
    if call.value(1).is_absent() {
        call.world.win(WinOptions::default());
        return Ok(());
    }
    let options = call.options(1, WIN_OPTIONS)?;
    let text = call.field(options, "text").optional(Argument::text)?.map(Into::into);
    let winners = call.stack.get(options, "winners");
    let winners = if winners.is_nil() { None } else { Some(players_in(call, winners)?) };
    let data = call.stack.get(options, "carry");
    let carry = if data.is_nil() { Default::default() } else { carry::read(call, data)? };
    call.world.win(WinOptions { winners, text, carry });
    Ok(())
}

fn carried(call: &mut Call) -> CallResult {
    call.charge(4 * call.world.carried.as_json().len())?;
    let table = carry::push(&mut call.stack, &call.world.carried.to_value());
    call.push_result(table)
}

/// Reads the `winners` option, and returns its ids sorted and without repeats.
fn players_in(call: &Call, winners: Slot) -> CallResult<Vec<SnakeId>> {
    let players = call.world.players();
    let wrong = || format!("`winners` must list players from 1 to {players}, like {{ 1 }}");
    let list = winners.table().filter(|list| (1..=limits::PLAYERS).contains(&list.length()));
    let list = list.ok_or_else(wrong)?;
    let player = |place: usize| match call.stack.get(list, place).value() {
        LuaValue::Integer(id) if (1..=players.into()).contains(&id) => Ok(id as SnakeId),
        _ => Err(wrong()),
    };
    Ok(Vec::from_iter((1..=list.length()).map(player).collect::<Result<BTreeSet<_>, _>>()?))
}

fn setting(call: &mut Call) -> CallResult {
    let key = call.argument(1, "key").text()?;
    let resolved = mod_table::resolve(&mut call.stack, call.host);
    resolved.map_err(|error| error.problem.message.clone())?;
    let script = call.host.script();
    match script.settings.get(&*key) {
        Some(value) => call.push_result(value),
        None if script.settings.is_empty() => {
            let example = format!("mod = {{ settings = {{ {key} = {{ default = 5 }} }} }}");
            let advice = format!("declare it first, without `local`: {example}");
            Err(format!("this mod has no setting `{key}`; {advice}").into())
        }
        None => {
            let hint = did_you_mean(&key, script.settings.keys().map(String::as_str));
            Err(format!("this mod has no setting `{key}`; {hint}").into())
        }
    }
}

fn burst(call: &mut Call) -> CallResult {
    let at = draw::numbers(call, ["x", "y"])?;
    let color = call.argument(3, "color").color()?;
    let count = call.argument(4, "count");
    let sparks = count.optional(Argument::amount)?.unwrap_or(DEFAULT_SPARKS);
    if sparks < 0 {
        return Err(count.must_be("0 or more"));
    }
    if let Some(output) = &mut call.host.output
        && output.bursts.len() < MAX_BURSTS_PER_TICK
    {
        output.bursts.push(GameEvent::Burst { at, color, sparks: sparks.min(MAX_SPARKS) as u8 });
    }
    Ok(())
}

fn shake(call: &mut Call) -> CallResult {
    let cells = draw::extent(call.argument(1, "cells"))?.min(MAX_SHAKE_CELLS);
    if let Some(output) = &mut call.host.output {
        output.shake = Some(cells.max(output.shake.unwrap_or(0.0)));
    }
    Ok(())
}

fn say(call: &mut Call) -> CallResult {
    let text = call.display_text(1, "text")?;
    if let Some(output) = &mut call.host.output {
        output.speech = Some(text.into());
    }
    Ok(())
}

fn sound(call: &mut Call) -> CallResult {
    let name = sounds::named(call, SoundRole::Effect)?;
    if let Some(output) = &mut call.host.output
        && output.sounds.len() < MAX_SOUNDS_PER_TICK
    {
        output.sounds.push(name);
    }
    Ok(())
}

fn music(call: &mut Call) -> CallResult {
    let name = match call.value(1) {
        LuaValue::Bool(false) => None,
        LuaValue::Text(_) => Some(sounds::named(call, SoundRole::Music)?),
        _ => return Err(call.argument(1, "name").must_be("a sound's name, or false to stop")),
    };
    if let Some(output) = &mut call.host.output {
        output.music = Some(name);
    }
    Ok(())
}
