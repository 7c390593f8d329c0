//! Packs: folders of levels, and the files that hold one whole. Each is a campaign.

use super::Finder;
use super::places::SearchPlace;
use crate::store::files::{File, bundled};
use crate::store::files::{Location, Pack};
use crate::store::kind::Kind;
use crate::text::{Problem, same_name};
use std::path::Path;

impl Finder {
    /// Every pack that has levels, in order of name, each with them or with why it cannot be read.
    /// A stored pack takes the place of a built-in one of its name.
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

    /// The levels that lie directly in a `levels` folder.
    pub fn loose_levels(&self) -> Vec<File> {
        self.roots(Kind::Level).iter().flat_map(|root| self.files_in(root, Kind::Level)).collect()
    }

    /// The pack that a name or a path stands for, unless it is a level's or a replay's. By its
    /// path, any folder that holds a level is one.
    pub fn find_pack(&self, given: &Path) -> Option<Pack> {
        if let Ok(file) = self.find(Kind::Level, given).or_else(|_| self.find(Kind::Replay, given))
        {
            return file.looks_like_pack().then(|| Pack::in_file(&file.shown));
        }
        let by_path = self.pack_in_folder(given).filter(|_| !given.as_os_str().is_empty());
        let mut packs = by_path.into_iter().chain(self.packs_called(given));
        packs.find(|pack| !self.levels_in(pack).is_ok_and(|levels| levels.is_empty()))
    }

    /// In the order of play.
    pub fn levels_in(&self, pack: &Pack) -> Result<Vec<File>, Problem> {
        let mut levels = self.files_on(&self.place_of(pack)?, Kind::Level);
        levels.sort_by_cached_key(|level| level.name.to_lowercase());
        Ok(levels)
    }

    /// The first that is wanted, or else the first of all.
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

    /// What progress and replays call a level: `PACK/LEVEL`, or else its bare name.
    pub fn level_id(&self, level: &File) -> String {
        self.pack_of(level).map(|pack| pack.name + "/").unwrap_or_default() + &level.name
    }

    pub(super) fn place_of(&self, pack: &Pack) -> Result<SearchPlace, Problem> {
        Ok(match &pack.location {
            Location::Folder(folder) => SearchPlace::Folder(folder.clone(), pack.name.clone()),
            Location::File(path) => SearchPlace::Held(self.read_pack_file(path)?.files),
            Location::Bundled => SearchPlace::Held(bundled::in_level_folder(&pack.name).into()),
        })
    }

    /// The one whose file has this path, or else all that have this name.
    pub(super) fn packs_called(&self, given: &Path) -> Vec<Pack> {
        if self.files.file(given).looks_like_pack() && self.files.has_file(given) {
            return vec![Pack::in_file(given)];
        }
        let places = self.possible_packs().into_iter();
        places.filter(|pack| same_name(&pack.name, &given.to_string_lossy())).collect()
    }

    /// Every folder and file that may be a pack, in the order of search. Some hold no level.
    pub(in crate::store) fn possible_packs(&self) -> Vec<Pack> {
        let roots = self.roots(Kind::Level);
        let entries = roots.iter().flat_map(|root| self.files.entries(root)).flatten();
        let stored = entries.filter_map(|(path, is_folder)| match is_folder {
            true => self.pack_in_folder(&path),
            false => Pack::has_ending(&path).then(|| Pack::in_file(&path)),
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

    /// Whether it lies directly in a `levels` folder, or was opened by its path.
    pub(in crate::store) fn is_offered(&self, pack: &Pack) -> bool {
        let full = |pack: &Pack| match &pack.location {
            Location::Folder(path) | Location::File(path) => Some(self.files.cwd.join(path)),
            Location::Bundled => None,
        };
        let Some(path) = full(pack) else { return true };
        let above =
            if path.file_name().is_some() { path.with_file_name("") } else { path.join("..") };
        let is_in_levels =
            self.files.folder_name(&above).is_some_and(|it| it == Kind::Level.folder());
        // The user's folder may itself be called `levels`.
        is_in_levels && !self.folders(Kind::Level).contains(&path)
            || self.opened_by_path.as_ref().and_then(full) == Some(path)
    }

    /// Returns a finder that treats `pack` as a pack, wherever its folder is.
    pub(in crate::store) fn with_pack(&self, pack: &Pack) -> Self {
        Self { opened_by_path: Some(pack.clone()), ..self.clone() }
    }
}
