//! A series is a sequence of levels in which each leads to the next: the campaign, or a pack.

use super::{Group, MenuLevel, built_in, files};
use crate::screens::Context;
use crate::store::{File, LoadRequest, Store};
use std::path::Path;

pub struct Series {
    pub name: String,
    pub levels: Vec<LoadRequest>,
}

pub fn series_of(store: &Store, level: &Path) -> Option<Series> {
    let (levels, _) = series_with(store, level)?;
    let name = levels.first()?.0.label();
    Some(Series {
        name,
        levels: levels.into_iter().map(|it| MenuLevel::read(it).default_request()).collect(),
    })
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
