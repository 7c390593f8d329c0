//! The `game` table: the clock, settings, the ending, speech and sound.

use super::function::{Function, function};
use crate::script::manifest;
use crate::script::native::Access::{Announce, Change, Read};
use crate::script::native::{Answer, Call};
use crate::text::did_you_mean;

/// More in one tick could not be told apart.
const SOUNDS_AT_ONCE: usize = 8;

pub const FUNCTIONS: &[Function] = &[
    function(
        Read,
        ["game.tick", "", "tick: integer"],
        "The tick under way; 0 at the start.",
        |call| call.give(call.world.tick()),
    ),
    function(Read, ["game.time_ms", "", "ms: integer"], "The game's own clock.", |call| {
        call.give(call.world.time_ms())
    }),
    function(
        Read,
        ["game.players", "", "count: integer"],
        "Players are snakes 1 to this.",
        |call| call.give(call.world.players()),
    ),
    function(Read, ["game.interval", "", "ms: integer"], "The time that a tick takes.", |call| {
        call.give(call.world.interval_ms())
    }),
    function(
        Change,
        ["game.set_interval", "ms: number", ""],
        "Sets the time that a tick takes, kept within 10 to 10,000.",
        |call| call.argument(1, "ms").amount().map(|ms| call.world.set_interval(ms)),
    ),
    function(
        Read,
        ["game.setting", "key: string", "value: any"],
        "The value of one of this mod's settings.",
        setting,
    ),
    function(Change, ["game.win", "", ""], "Wins the game at the end of this tick.", |call| {
        call.world.win();
        Ok(())
    }),
    function(
        Change,
        ["game.lose", "cause: string", ""],
        "Loses the game at the end of this tick.",
        |call| call.argument(1, "cause").text().map(|cause| call.world.lose(cause.into())),
    ),
    function(
        Announce,
        ["game.say", "text: string|number", ""],
        "Shows a message for a few seconds.",
        say,
    ),
    function(Announce, ["game.sound", "name: string", ""], "Plays a sound.", sound),
];

fn setting(call: &mut Call) -> Answer {
    let key = call.argument(1, "key").text()?;
    let resolved = manifest::resolve(&mut call.stack, call.host);
    resolved.map_err(|fault| fault.problem.message.clone())?;
    let script = call.host.script();
    match script.settings.get(&*key) {
        Some(value) => call.give(value),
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

fn say(call: &mut Call) -> Answer {
    let text = call.shown(1, "text")?;
    if let Some(output) = &mut call.host.output {
        output.speech = Some(text.into());
    }
    Ok(())
}

fn sound(call: &mut Call) -> Answer {
    let name = call.argument(1, "name").text()?;
    if let Some(output) = &mut call.host.output
        && output.sounds.len() < SOUNDS_AT_ONCE
    {
        output.sounds.push(name.into());
    }
    Ok(())
}
