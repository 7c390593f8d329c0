//! Finds the sprite that an argument names.

use crate::engine::SpriteId;
use crate::script::arguments::Argument;
use crate::script::native::{Call, CallResult};
use crate::script::sprites::resolve;
use crate::script::value::LuaValue;
use crate::text::did_you_mean;

/// The running mod's own, or else that of the first mod that has one by this name.
pub fn named(call: &mut Call, argument: Argument) -> CallResult<SpriteId> {
    let name = argument.text()?;
    resolve(&mut call.stack, call.host).map_err(|fault| fault.problem.message.clone())?;
    let own = &call.host.script().sprites;
    let all = call.host.scripts.iter().flat_map(|script| &script.sprites);
    own.iter().chain(all).find_map(|sprites| sprites.get(&*name).copied()).ok_or_else(|| {
        let hint = match own.as_ref().filter(|own| !own.is_empty()) {
            Some(own) => did_you_mean(&name, own.keys().map(String::as_str)),
            None => "declare it in `mod.sprites`, above its first use".into(),
        };
        format!("there is no sprite `{name}`; {hint}").into()
    })
}

/// Nil and false are none.
pub fn optional(call: &mut Call, argument: Argument) -> CallResult<Option<SpriteId>> {
    match argument.value {
        LuaValue::Missing | LuaValue::Nil | LuaValue::Bool(false) => Ok(None),
        _ => named(call, argument).map(Some),
    }
}
