//! A series is a sequence of levels in which each leads to the next: the campaign, or a pack.

use super::{Group, MenuLevel, built_in, files, pack_title};
use crate::engine::Carry;
use crate::level::PackInfo;
use crate::screens::Context;
use crate::store::{File, LoadRequest, Progress, Store};
use crate::text::label;
use std::path::Path;

#[derive(Default)]
pub struct Series {
    pub name: String,
    /// What the pack says about itself, if anything.
    pub info: Option<PackInfo>,
    pub levels: Vec<LoadRequest>,
}

/// Returns the series that a level is in. A built-in game that has its own cover and ending is a
/// series of one level.
pub fn series_of(store: &Store, level: &Path) -> Option<Series> {
    let file = store.loader.find_level(level).ok()?;
    let info = store.finder.info_of_level(&file).value;
    let levels = match series_with(store, level) {
        Some((levels, _)) => levels,
        None if info.is_some() => vec![(Group::Games, file.clone())],
        None => return None,
    };
    let name = match (&levels.first()?.0, &info) {
        (Group::Pack(pack), _) => pack_title(pack, info.as_ref()),
        (_, Some(info)) if !info.title.is_empty() => info.title.clone(),
        (Group::Games, _) => label(&file.name),
        (group, _) => group.label(),
    };
    let levels = levels.into_iter().map(|it| MenuLevel::read(it).default_request()).collect();
    Some(Series { name, info, levels })
}

/// Returns what the player's latest win of the level before this one in its pack passed on.
pub fn carried_into(store: &Store, level: &Path) -> Carry {
    let find = || {
        let this = store.loader.find_level(level).ok()?;
        let levels = store.finder.levels_in(&store.finder.pack_of(&this)?).ok()?;
        let place = levels.iter().position(|level| level.name == this.name)?;
        let before = store.loader.level_header(levels[place.checked_sub(1)?].reference()).ok()?;
        store.profile.progress().value.passed_on_by(&before).cloned()
    };
    find().unwrap_or_default()
}

/// Returns how many of a pack's levels, from the first, the menus offer.
pub fn unlocked_count(
    store: &Store,
    info: Option<&PackInfo>,
    levels: &[&File],
    progress: &Progress,
) -> usize {
    if !info.is_some_and(|info| info.unlock_in_order) {
        return levels.len();
    }
    // A win from before an update still opens the next level, even if it no longer counts.
    let was_won = |level: &&File| {
        let game = || store.loader.level_header(level.reference());
        store.profile.is_won(level, progress)
            || game().is_ok_and(|game| progress.passed_on_by(&game).is_some())
    };
    levels.iter().rposition(was_won).map_or(1, |last_won| last_won + 2)
}

/// Returns the level that follows this one, if it is in a series.
pub fn level_after(store: &Store, level: &Path) -> Option<LoadRequest> {
    let (levels, place) = series_with(store, level)?;
    Some(MenuLevel::read(levels.into_iter().nth(place + 1)?).default_request())
}

/// Returns the levels of this level's series, and its index among them.
fn series_with(store: &Store, level: &Path) -> Option<(Vec<(Group, File)>, usize)> {
    let this = store.loader.find_level(level).ok()?;
    let levels: Vec<_> = match store.finder.pack_of(&this) {
        Some(pack) => {
            let levels = store.finder.levels_in(&pack).ok()?.into_iter();
            levels.map(|level| (Group::Pack(pack.clone()), level)).collect()
        }
        None => built_in(store).into_iter().filter(|it| it.0 == Group::Campaign).collect(),
    };
    let place = levels.iter().position(|(_, level)| level.name == this.name)?;
    Some((levels, place))
}

/// Returns the level that "Play" starts: the first one not yet won in the pack played last, or else
/// in the campaign. Once those are won, it is the level played last, or an endless one.
pub fn next_level(ctx: &mut Context) -> Option<MenuLevel> {
    let progress = ctx.value_and_warn(ctx.store.profile.progress());
    let store = &ctx.store;
    let files = files(store);
    let is_last = |level: &File| ctx.preferences.last_level == Some(store.finder.level_id(level));
    let last = files.iter().find(|(_, level)| is_last(level));
    let first_in = |series: &Group| {
        let mut levels = files.iter().filter(|(group, _)| group == series && series.is_series());
        levels.find(|(_, level)| !store.profile.is_won(level, &progress))
    };
    (last.and_then(|(group, _)| first_in(group)))
        .or_else(|| first_in(&Group::Campaign))
        .or(last.filter(|(group, _)| *group != Group::Campaign))
        .or_else(|| files.iter().find(|(group, _)| *group == Group::Endless))
        .cloned()
        .map(MenuLevel::read)
}
