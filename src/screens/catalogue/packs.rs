//! Takes in a pack that someone sent, and finds the level to start it on.

use super::{Group, MenuLevel, pack_label};
use crate::level;
use crate::screens::{Context, Route};
use crate::store::{File, Kind, LoadRequest, Pack, PackContents, Store};
use crate::text::Problem;
use std::path::Path;

/// Installs a pack that came in a file of this name, and returns the route to its first level not yet
/// won. For another version of an installed pack, the route is to the question whether to update.
#[cfg(any(test, target_family = "wasm"))]
pub fn receive_pack(
    ctx: &mut Context,
    packed: PackContents,
    file_name: &Path,
) -> Result<Route, Problem> {
    if let Some(update) = ctx.store.packs.find_update(&packed, file_name) {
        return Ok(Route::UpdatePack(update.into(), None));
    }
    let pack = install(ctx, &packed, file_name)?;
    enter_pack(ctx, &pack)
}

/// Installs a pack beside any others, and says so if it is new.
pub fn install(
    ctx: &mut Context,
    packed: &PackContents,
    file_name: &Path,
) -> Result<Pack, Problem> {
    let (pack, is_new) = ctx.store.packs.install(packed, file_name)?;
    if is_new {
        ctx.notify_once_stored(format!("{} is now among your levels", pack_label(&pack)));
    }
    Ok(pack)
}

/// Returns the route to a pack's first level not yet won, which the menus then go on from.
pub fn enter_pack(ctx: &mut Context, pack: &Pack) -> Result<Route, Problem> {
    let level = first_not_won(&ctx.store, pack)?;
    let id = ctx.store.finder.level_id(&level);
    ctx.change_preferences(|preferences| preferences.last_level = Some(id));
    Ok(Route::play(MenuLevel::read((Group::Pack(pack.clone()), level)).player_request(ctx)))
}

/// Returns the command line's `request` for a pack's first level not yet won. That is played for
/// medals unless the game was changed in any way, its seed included.
pub fn request_in_pack(
    store: &Store,
    pack: &Pack,
    request: &LoadRequest,
    has_seed: bool,
) -> Result<LoadRequest, Problem> {
    let file = first_not_won(store, pack)?;
    let level = file.source(Kind::Level).and_then(|source| level::parse(&source));
    let made = LoadRequest::for_level(&file, level.ok().as_ref());
    let is_plain = request.players == 1 && request.mods.is_empty() && request.settings.is_empty();
    let is_trial = request.is_trial || made.is_trial && is_plain && !has_seed;
    Ok(LoadRequest { level: made.level, is_trial, ..request.clone() })
}

fn first_not_won(store: &Store, pack: &Pack) -> Result<File, Problem> {
    let progress = store.profile.progress().value;
    store.finder.first_level(pack, |level| !store.profile.is_won(level, &progress))
}
