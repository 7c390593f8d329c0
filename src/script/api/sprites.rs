//! From the name that a mod gives to a sprite.

use crate::engine::SpriteId;
use crate::script::arguments::Argument;
use crate::script::lua::Lua;
use crate::script::manifest;
use crate::script::native::{Answer, Call};
use crate::text::did_you_mean;

/// The running mod's own, or else that of the first mod that has one by this name.
pub fn named(call: &mut Call, argument: Argument) -> Answer<SpriteId> {
    let name = argument.text()?;
    manifest::resolve(&mut call.stack, call.host).map_err(|fault| fault.problem.message.clone())?;
    let own = call.host.script();
    let found = [own].into_iter().chain(&call.host.scripts).find_map(|it| it.sprites.get(&*name));
    found.copied().ok_or_else(|| {
        let hint = match own.sprites.is_empty() {
            true => "declare it in `mod.sprites`".into(),
            false => did_you_mean(&name, own.sprites.keys().map(String::as_str)),
        };
        format!("there is no sprite `{name}`; {hint}").into()
    })
}

/// Nil and false are none.
pub fn optional(call: &mut Call, argument: Argument) -> Answer<Option<SpriteId>> {
    match argument.value {
        Lua::Missing | Lua::Nil | Lua::Bool(false) => Ok(None),
        _ => named(call, argument).map(Some),
    }
}
