//! Lists the levels that the menus offer, sorts them into groups, and builds the request that plays
//! one.

mod packs;
mod personal_bests;
mod series;
#[cfg(test)]
mod tests;

#[cfg(any(test, target_family = "wasm"))]
pub use packs::receive_pack;
pub use packs::{enter_pack, install, is_begun, play_pack, request_in_pack, request_on_level};
pub use personal_bests::{PersonalBests, medals};
pub use series::{Series, carried_into, level_after, next_level, series_of, unlocked_count};

use super::{Context, Route};
use crate::level::{self, Level, PackInfo};
use crate::store::{self, File, Kind, LoadRequest, Pack, Preferences, Store};
use crate::text::{Problem, label, name_key, printable, same_name};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The bundled bot that plays behind the title screen, and that tests levels for the editor.
pub const BOT: &str = "greedy";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Group {
    Campaign,
    Endless,
    Classics,
    Games,
    Arenas,
    Pack(Pack),
    Yours,
}

impl Group {
    pub const BUILT_IN: [Self; 5] =
        [Self::Campaign, Self::Endless, Self::Classics, Self::Games, Self::Arenas];

    pub fn label(&self) -> String {
        match self {
            Self::Pack(pack) => pack_title(pack, None),
            _ => format!("{self:?}"),
        }
    }

    /// Whether each of its levels leads to the next.
    pub fn is_series(&self) -> bool {
        matches!(self, Self::Campaign | Self::Pack(_))
    }

    pub fn takes_chosen_mods(&self) -> bool {
        !self.is_series() && *self != Self::Games
    }

    fn of_built_in(level: &File) -> Self {
        let has_it = |group: &Self| same_name(&group.label(), &level.group);
        Self::BUILT_IN.into_iter().find(has_it).unwrap_or(Self::Endless)
    }
}

/// Returns the title that a pack gives itself, or else its name.
pub fn pack_title(pack: &Pack, info: Option<&PackInfo>) -> String {
    match info.map(|info| info.title.trim()) {
        None | Some("") => label(&printable(&pack.name)),
        Some(title) => printable(title),
    }
}

/// Like [`pack_title`], and reads the pack's description.
pub fn read_pack_title(store: &Store, pack: &Pack) -> String {
    pack_title(pack, store.finder.info_of(pack).value.as_ref())
}

/// A level as the menus list it: its file, its group, and the result of parsing it.
pub struct MenuLevel {
    pub file: File,
    pub group: Group,
    pub level: Result<Level, Problem>,
}

/// Returns every level with its group, in menu order. A pack that cannot be read is listed as one
/// entry, which is the pack's file.
pub fn files(store: &Store) -> Vec<(Group, File)> {
    let mut files = built_in(store);
    let mut taken = HashSet::<String>::from_iter(files.iter().map(|it| name_key(&it.1.name)));
    for (pack, levels) in store.finder.packs() {
        let itself = |_| Vec::from_iter(pack.file().map(|path| store.files.file(path)));
        let levels = levels.unwrap_or_else(itself).into_iter();
        files.extend(levels.map(|level| (Group::Pack(pack.clone()), level)));
    }
    let mut own = store.finder.loose_levels();
    own.retain(|level| taken.insert(name_key(&level.name)));
    own.sort_by_cached_key(|level| level.name.to_lowercase());
    files.extend(own.into_iter().map(|level| (Group::Yours, level)));
    files
}

/// Returns the levels of the built-in groups. A user's file of the same name replaces a built-in
/// level, unless that file is in a pack.
fn built_in(store: &Store) -> Vec<(Group, File)> {
    let named = store.finder.list(Kind::Level);
    let offered = |level: File| {
        let found = named.iter().find(|other| same_name(&other.name, &level.name));
        let group = Group::of_built_in(&level);
        match found {
            Some(found) if level.group.is_empty() || store.finder.pack_of(found).is_none() => {
                (group, found.clone())
            }
            _ => (group, level.named_with_its_group()),
        }
    };
    let mut levels = store::bundled_files(Kind::Level);
    levels.retain(|level| store.finder.pack_of(level).is_none());
    levels.sort_by_cached_key(|level| level.name.to_lowercase());
    levels.into_iter().map(offered).collect()
}

/// Returns the levels that a match can be played on, with the arenas first. Those that a pack still
/// locks are left out.
pub fn for_matches(store: &Store) -> Vec<MenuLevel> {
    let progress = store.profile.progress().value;
    let files = files(store);
    let unlocked = files.chunk_by(|a, b| a.0 == b.0).flat_map(|group| {
        let info = match &group[0].0 {
            Group::Pack(pack) => store.finder.info_of(pack).value,
            _ => None,
        };
        let levels = Vec::from_iter(group.iter().map(|(_, level)| level));
        group.iter().take(unlocked_count(store, info.as_ref(), &levels, &progress))
    });
    let menu_levels = unlocked.cloned().map(MenuLevel::read).filter(|it| it.starts() > 1);
    let (arenas, others): (Vec<_>, _) =
        menu_levels.partition(|menu_level| menu_level.group == Group::Arenas);
    arenas.into_iter().chain(others).collect()
}

impl MenuLevel {
    pub fn read((group, file): (Group, File)) -> Self {
        let level = file.source(Kind::Level).and_then(|source| level::parse(&source));
        Self { file, group, level }
    }

    pub fn name(&self) -> &str {
        self.level.as_ref().map_or(&self.file.name, |level| &level.name)
    }

    /// Returns whether this entry stands for a whole pack that cannot be read.
    pub fn is_broken_pack(&self) -> bool {
        matches!(&self.group, Group::Pack(pack) if pack.file().is_some() && self.file.path().is_some())
    }

    pub fn starts(&self) -> usize {
        self.level.as_ref().map_or(1, |level| level.map.starts.len())
    }

    /// Returns the names of the mods that the level lists.
    pub fn own_mods(&self) -> impl Iterator<Item = &str> {
        let given = self.level.iter().flat_map(|level| &level.mods).map(Path::new);
        given.filter_map(|path| {
            if Kind::Mod.matches(path) { path.file_stem() } else { path.file_name() }?.to_str()
        })
    }

    /// Calls [`Self::request`] with the store and the preferences in `ctx`.
    pub fn player_request(&self, ctx: &Context) -> LoadRequest {
        self.request(&ctx.store, &ctx.preferences)
    }

    /// Returns the request for a single-player game: the level's trial if it has one, or else free
    /// play.
    pub fn request(&self, store: &Store, preferences: &Preferences) -> LoadRequest {
        let made = self.default_request();
        if made.is_trial { made } else { self.free_play_request(store, preferences) }
    }

    /// Returns the request for a game that is not a trial. It has a fresh seed and, if the group
    /// allows them, the player's mods and settings.
    pub fn free_play_request(&self, store: &Store, preferences: &Preferences) -> LoadRequest {
        let mut request = LoadRequest { is_trial: false, ..self.default_request() };
        if self.group.takes_chosen_mods() {
            let chosen = chosen_mods(store, preferences);
            let loaded: Vec<&str> = self.own_mods().chain(chosen.iter().copied()).collect();
            request.mods = chosen.iter().map(PathBuf::from).collect();
            request.settings = preferences.settings.clone();
            let is_loaded = |name: &str| loaded.iter().any(|it| same_name(it, name));
            let is_mod = |name: &str| is_loaded(name) || has_mod(store, name);
            request.settings.retain(|key, _| is_loaded(owner_of_setting(key, is_mod)));
        }
        request
    }

    /// Returns the route that plays it from a menu. Until a game's first level is won, that leads
    /// through the game's introduction.
    pub fn route(&self, ctx: &Context) -> Route {
        let store = &ctx.store;
        let request = self.player_request(ctx);
        let is_first = match &self.group {
            Group::Pack(pack) => {
                store.finder.first_level(pack, |_| true).is_ok_and(|it| it.name == self.file.name)
            }
            _ => true,
        };
        let has_introduction = |info: PackInfo| !info.introduction.is_empty();
        if is_first
            && store.finder.info_of_level(&self.file).value.is_some_and(has_introduction)
            && !store.profile.is_won(&self.file, &store.profile.progress().value)
        {
            Route::Introduction(request)
        } else {
            Route::play(request)
        }
    }

    /// Returns the request for the level as its author made it, with none of the player's mods.
    fn default_request(&self) -> LoadRequest {
        LoadRequest::for_level(&self.file, self.level.as_ref().ok())
    }
}

/// Returns the player's chosen mods in load order, without any whose file has gone.
fn chosen_mods<'a>(store: &Store, preferences: &'a Preferences) -> Vec<&'a str> {
    let names = preferences.mods.iter().map(String::as_str);
    names.filter(|name| has_mod(store, name)).collect()
}

fn has_mod(store: &Store, name: &str) -> bool {
    store.finder.find(Kind::Mod, Path::new(name)).is_ok()
}

/// Returns the mod's name from a setting's key, `mod.key`. Both parts may contain dots, so it takes
/// the longest prefix that names a mod.
pub fn owner_of_setting(key: &str, is_mod: impl Fn(&str) -> bool) -> &str {
    let mut owners = key.rmatch_indices('.').map(|(at, _)| &key[..at]);
    owners.find(|owner| !owner.contains('.') || is_mod(owner)).unwrap_or("")
}
