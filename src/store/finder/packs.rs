//! Finds packs, lists their levels, and tells which pack a level is in.

use super::Finder;
use super::places::SearchPlace;
use crate::store::files::{File, bundled};
use crate::store::files::{Location, Pack};
use crate::store::kind::Kind;
use crate::text::{Problem, same_name};
use std::path::Path;

impl Finder {
    /// Returns every pack that has levels, sorted by name, each with its levels or the reason that
    /// it cannot be read. A stored pack replaces a built-in one of the same name.
    pub fn packs(&self) -> Vec<(Pack, Result<Vec<File>, Problem>)> {
        let mut packs: Vec<(Pack, Result<Vec<File>, Problem>)> = Vec::new();
        for pack in self.possible_packs() {
            let mut names = packs.iter().map(|(other, _)| &other.name);
            if pack.location == Location::Bundled && names.any(|it| same_name(it, &pack.name)) {
                continue;
            }
            // A copy of a folder such as `campaign` holds levels that belong to no pack.
            let own = |levels: Vec<File>| {
                Vec::from_iter(levels.into_iter().filter(|it| self.pack_of(it).is_some()))
            };
            let levels = self.levels_in(&pack).map(own);
            if !levels.as_ref().is_ok_and(Vec::is_empty) {
                packs.push((pack, levels));
            }
        }
        packs.sort_by_cached_key(|(pack, _)| pack.name.to_lowercase());
        packs
    }

    /// Returns every level: the built-in ones, those in packs, and those directly in a `levels`
    /// folder. Unlike [`Self::list`], it includes levels that another of the same name hides.
    pub(in crate::store) fn all_levels(&self) -> Vec<File> {
        let mut levels = self.loose_levels();
        for level in bundled::files(Kind::Level) {
            levels.push(if level.group.is_empty() { level } else { level.named_with_its_group() });
        }
        let packs = self.possible_packs();
        let stored_packs = packs.iter().filter(|pack| pack.location != Location::Bundled);
        for pack in stored_packs.chain(&self.opened_by_path) {
            levels.extend(self.levels_in(pack).unwrap_or_default());
        }
        levels
    }

    /// Returns the levels that are directly in a `levels` folder, and so in no pack.
    pub fn loose_levels(&self) -> Vec<File> {
        self.roots(Kind::Level).iter().flat_map(|root| self.files_in(root, Kind::Level)).collect()
    }

    /// Finds the pack that a name or a path stands for, unless it stands for a level or a replay.
    /// Any folder that holds a level is a pack when it is given by path.
    pub fn find_pack(&self, given: &Path) -> Option<Pack> {
        if let Ok(file) = self.find(Kind::Level, given).or_else(|_| self.find(Kind::Replay, given))
        {
            return file.looks_like_pack().then(|| Pack::in_file(&file.shown));
        }
        let by_path = if given.as_os_str().is_empty() { None } else { self.pack_in_folder(given) };
        let mut packs = by_path.into_iter().chain(self.packs_named(given));
        packs.find(|pack| !self.levels_in(pack).is_ok_and(|levels| levels.is_empty()))
    }

    /// Returns a pack's levels in the order of play.
    pub fn levels_in(&self, pack: &Pack) -> Result<Vec<File>, Problem> {
        let mut levels = self.single_files_at(&self.place_of(pack)?, Kind::Level);
        levels.sort_by_cached_key(|level| level.name.to_lowercase());
        Ok(levels)
    }

    /// Returns the first level that `wants` accepts, or else the pack's first level.
    pub fn first_level(&self, pack: &Pack, wants: impl Fn(&File) -> bool) -> Result<File, Problem> {
        let levels = self.levels_in(pack)?;
        let first = levels.iter().find(|level| wants(level)).or(levels.first()).cloned();
        first.ok_or_else(|| Problem::error(format!("the pack `{}` has no level", pack.name)))
    }

    pub fn pack_of(&self, level: &File) -> Option<Pack> {
        let pack = match (level.pack_file(), level.folder()) {
            (Some(file), _) => return Some(Pack::in_file(file)),
            (_, Some(folder)) => self.pack_in_folder(folder).filter(|it| self.is_offered(it))?,
            _ if level.group.is_empty() => return None,
            _ => Pack { name: level.group.clone(), location: Location::Bundled },
        };
        (!bundled::has_bare_name(&pack.name, &level.name)).then_some(pack)
    }

    /// Returns the id that replays and scores use for a level: `PACK/LEVEL`, or its name if it is
    /// in no pack.
    pub fn level_id(&self, level: &File) -> String {
        match self.pack_of(level) {
            Some(pack) => format!("{}/{}", pack.name, level.name),
            None => level.name.clone(),
        }
    }

    pub(super) fn place_of(&self, pack: &Pack) -> Result<SearchPlace, Problem> {
        Ok(match &pack.location {
            Location::Folder(folder) => SearchPlace::Folder(folder.clone(), pack.name.clone()),
            Location::File(path) => SearchPlace::Files(self.read_pack_file(path)?.files),
            Location::Bundled => SearchPlace::Files(bundled::in_level_folder(&pack.name).into()),
        })
    }

    /// Returns the pack whose file has this path, or else every pack that has this name.
    pub(super) fn packs_named(&self, given: &Path) -> Vec<Pack> {
        if self.files.file(given).looks_like_pack() && self.files.has_file(given) {
            return vec![Pack::in_file(given)];
        }
        let places = self.possible_packs().into_iter();
        places.filter(|pack| same_name(&pack.name, &given.to_string_lossy())).collect()
    }

    /// Returns every folder and file that may be a pack, in the order of search. Some hold no
    /// level.
    pub(in crate::store) fn possible_packs(&self) -> Vec<Pack> {
        let roots = self.roots(Kind::Level);
        let entries = roots.iter().flat_map(|root| self.files.entries(root)).flatten();
        let stored = entries.filter_map(|(path, is_folder)| {
            if is_folder {
                self.pack_in_folder(&path)
            } else {
                Pack::has_extension(&path).then(|| Pack::in_file(&path))
            }
        });
        stored
            .chain(
                bundled::level_folders()
                    .into_iter()
                    .map(|name| Pack { name, location: Location::Bundled }),
            )
            .collect()
    }

    pub fn pack_in_folder(&self, folder: &Path) -> Option<Pack> {
        Some(Pack {
            name: self.files.folder_name(folder)?,
            location: Location::Folder(folder.into()),
        })
    }

    /// Whether the pack is built in, is directly in a `levels` folder, or was opened by its path.
    pub(in crate::store) fn is_offered(&self, pack: &Pack) -> bool {
        let absolute_path = |pack: &Pack| Some(self.files.cwd.join(pack.folder().or(pack.file())?));
        let Some(path) = absolute_path(pack) else { return true };
        if self.opened_by_path.as_ref().and_then(absolute_path).as_ref() == Some(&path) {
            return true;
        }
        let parent =
            if path.file_name().is_some() { path.with_file_name("") } else { path.join("..") };
        let is_in_levels =
            self.files.folder_name(&parent).is_some_and(|name| name == Kind::Level.folder());
        // The user's folder may itself be called `levels`.
        is_in_levels && !self.folders(Kind::Level).contains(&path)
    }

    /// Returns a finder that treats `pack` as a pack, wherever its folder is.
    pub(in crate::store) fn with_pack(&self, pack: &Pack) -> Self {
        Self { opened_by_path: Some(pack.clone()), ..self.clone() }
    }
}
