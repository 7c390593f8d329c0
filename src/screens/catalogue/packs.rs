//! Installs a received pack, and finds the level to start it on.

use super::{Group, MenuLevel, read_pack_title};
use crate::level;
use crate::screens::{Context, PlayOptions, Route};
use crate::store::{File, Kind, LoadRequest, Pack, PackContents, Store};
use crate::text::Problem;
use std::path::Path;

/// Installs a received pack, and returns the route to its first level that has not been won. If
/// another version of it is installed, the route leads to the update question instead. A built-in
/// level is only played.
#[cfg(any(test, target_family = "wasm"))]
pub fn receive_pack(
    ctx: &mut Context,
    packed: PackContents,
    file_name: &Path,
) -> Result<Route, Problem> {
    if let Some(level) = ctx.store.packs.built_in_level(&packed) {
        let id = ctx.store.finder.level_id(&level);
        ctx.change_preferences(|preferences| preferences.last_level = Some(id));
        let has_cover = ctx.store.finder.info_of_level(&level).value.is_some();
        let request = MenuLevel::read((Group::of_built_in(&level), level)).default_request();
        return Ok(if has_cover { Route::Introduction(request) } else { Route::play(request) });
    }
    if let Some(update) = ctx.store.packs.find_update(&packed, file_name) {
        return Ok(Route::UpdatePack(update.into(), None));
    }
    let pack = install(ctx, &packed, file_name)?;
    enter_pack(ctx, &pack, None)
}

/// Installs a pack without replacing any other, and notifies the player if it is new.
pub fn install(
    ctx: &mut Context,
    packed: &PackContents,
    file_name: &Path,
) -> Result<Pack, Problem> {
    let (pack, is_new) = ctx.store.packs.install(packed, file_name)?;
    if is_new {
        ctx.notify_once_stored(format!(
            "{} is now among your levels",
            read_pack_title(&ctx.store, &pack)
        ));
    }
    Ok(pack)
}

/// Returns the route to a pack that was just opened: to its cover if it describes itself, and
/// otherwise as [`play_pack`] does.
pub fn enter_pack(
    ctx: &mut Context,
    pack: &Pack,
    command_line: Option<&(LoadRequest, PlayOptions)>,
) -> Result<Route, Problem> {
    let info = ctx.store.finder.info_of(pack);
    if info.value.is_none() {
        ctx.warn(info.problem);
        return play_pack(ctx, pack, command_line);
    }
    choose_level(ctx, pack)?;
    Ok(Route::Cover(pack.clone().into(), command_line.cloned()))
}

/// Returns the route to a pack's first level not yet won, with what the command line added.
pub fn play_pack(
    ctx: &mut Context,
    pack: &Pack,
    command_line: Option<&(LoadRequest, PlayOptions)>,
) -> Result<Route, Problem> {
    if let Some((request, options)) = command_line {
        let request = request_in_pack(&ctx.store, pack, request, options.keeps_seed)?;
        return Ok(Route::Play(request, options.clone()));
    }
    let level = choose_level(ctx, pack)?;
    Ok(Route::play(MenuLevel::read((Group::Pack(pack.clone()), level)).player_request(ctx)))
}

/// Whether the pack's first level that is not yet won is a later one than its first.
pub fn is_begun(store: &Store, pack: &Pack) -> bool {
    first_not_won(store, pack).ok() != store.finder.first_level(pack, |_| true).ok()
}

/// Returns the pack's first level not yet won, and makes the menus go on from there.
fn choose_level(ctx: &mut Context, pack: &Pack) -> Result<File, Problem> {
    let level = first_not_won(&ctx.store, pack)?;
    let id = ctx.store.finder.level_id(&level);
    ctx.change_preferences(|preferences| preferences.last_level = Some(id));
    Ok(level)
}

/// Applies the command line's `request` to a pack's first level that has not been won.
pub fn request_in_pack(
    store: &Store,
    pack: &Pack,
    request: &LoadRequest,
    has_seed: bool,
) -> Result<LoadRequest, Problem> {
    Ok(request_on_level(&first_not_won(store, pack)?, request, has_seed))
}

/// Applies the command line's `request` to a level that came in a pack. It is played as a trial
/// unless the request changes the game or sets a seed.
pub fn request_on_level(file: &File, request: &LoadRequest, has_seed: bool) -> LoadRequest {
    let level = file.source(Kind::Level).and_then(|source| level::parse(&source));
    let made = LoadRequest::for_level(file, level.ok().as_ref());
    let is_plain = request.players == 1 && request.mods.is_empty() && request.settings.is_empty();
    let is_trial = request.is_trial || made.is_trial && is_plain && !has_seed;
    LoadRequest { level: made.level, is_trial, ..request.clone() }
}

fn first_not_won(store: &Store, pack: &Pack) -> Result<File, Problem> {
    let progress = store.profile.progress().value;
    store.finder.first_level(pack, |level| !store.profile.is_won(level, &progress))
}
