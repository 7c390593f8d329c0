//! Which files are the user's own, and which levels list which mods. Moving and deleting ask these
//! questions before they remove anything. Paths are full ones.

use super::Authoring;
use crate::level;
use crate::store::files::{File, Files};
use crate::store::kind::Kind;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// The mods that each level in the `levels` folders lists.
pub(super) struct ModUsers {
    files: Files,
    levels: Vec<ListingLevel>,
    /// False if a level or a folder could not be read, so that any mod may have another user.
    pub is_complete: bool,
}

pub(super) struct ListingLevel {
    file: File,
    pub name: String,
    /// With links resolved, as are the paths in `found`.
    real_path: PathBuf,
    /// The file or the folder of each mod that it finds.
    found: Vec<PathBuf>,
    /// In lower case: the entries of its list that find nothing, or all its text if that is broken.
    /// A mod whose name is in here may be meant.
    unresolved: String,
}

impl ModUsers {
    /// The levels that list this mod.
    pub fn of(&self, mod_file: &File) -> Vec<&ListingLevel> {
        let place = self.files.resolved(&mod_place(mod_file));
        let name = mod_file.name.to_lowercase();
        let overlaps = |found: &PathBuf| found.starts_with(&place) || place.starts_with(found);
        let lists_it = |level: &&ListingLevel| {
            level.found.iter().any(overlaps) || level.unresolved.contains(&name)
        };
        self.levels.iter().filter(lists_it).collect()
    }

    /// A level that lists this mod, other than the level at `place` or those in that folder.
    pub fn outside(&self, place: &Path, mod_file: &File) -> Option<&ListingLevel> {
        let place = self.files.resolved(place);
        self.of(mod_file).into_iter().find(|user| !user.real_path.starts_with(&place))
    }

    /// Whether a level in `folder`, other than `except`, has `name` anywhere in its list of mods.
    /// A new mod of that name in the folder could change that level.
    pub fn is_named_in(&self, folder: &Path, name: &str, except: &Path) -> bool {
        let folder = self.files.resolved(folder);
        let except = self.files.resolved(except);
        let name = name.to_lowercase();
        let names_it = |level: &ListingLevel| {
            level.real_path.parent() == Some(&folder)
                && level.real_path != except
                && text_in_lower_case(&level.file).is_none_or(|it| it.contains(&name))
        };
        !self.is_complete || self.levels.iter().any(names_it)
    }
}

/// The file of a mod, or its folder if it is one.
pub(super) fn mod_place(mod_file: &File) -> PathBuf {
    match mod_file.path() {
        Some(main) if mod_file.is_folder_mod() => main.parent().unwrap_or(main).into(),
        _ => mod_file.reference(),
    }
}

impl Authoring {
    pub(super) fn mod_users(&self) -> ModUsers {
        let cached = Self { finder: self.finder.with_listing_cache(), ..self.clone() };
        let mut users =
            ModUsers { files: self.files.clone(), levels: Vec::new(), is_complete: true };
        let roots = self.finder.folders(Kind::Level);
        let mut folders = roots.clone();
        while let Some(folder) = folders.pop() {
            let entries = self.files.entries(&folder).unwrap_or_else(|error| {
                users.is_complete &= error.kind() == ErrorKind::NotFound;
                Vec::new()
            });
            for (path, is_folder) in entries {
                if is_folder && roots.contains(&folder) {
                    folders.push(path);
                } else if !is_folder && Kind::Level.matches(&path) {
                    match cached.listing_level(&path) {
                        Some(level) => users.levels.push(level),
                        None => users.is_complete = false,
                    }
                }
            }
        }
        users.levels.sort_by(|a, b| a.real_path.cmp(&b.real_path));
        users.levels.dedup_by(|a, b| a.real_path == b.real_path);
        users
    }

    fn listing_level(&self, path: &Path) -> Option<ListingLevel> {
        let file = self.files.file(path);
        let mut listing = ListingLevel {
            name: file.name.clone(),
            real_path: self.files.resolved(path),
            found: Vec::new(),
            unresolved: String::new(),
            file,
        };
        let Ok(level) = listing.file.source(Kind::Level).and_then(|it| level::parse(&it)) else {
            listing.unresolved = text_in_lower_case(&listing.file)?;
            return Some(listing);
        };
        for entry in &level.mods {
            match self.finder.find_from(&listing.file, Kind::Mod, entry.as_ref()) {
                Ok(found) if found.is_built_in() => {}
                Ok(found) => listing.found.push(self.files.resolved(&mod_place(&found))),
                Err(_) => listing.unresolved += &format!("{}\n", entry.to_lowercase()),
            }
        }
        listing.name = level.name;
        Some(listing)
    }

    /// Whether `path` is inside the user's folder for `kind`, and no link on the way leads out of
    /// that. It may itself be a link, since removing one leaves its target alone.
    pub(super) fn is_users(&self, kind: Kind, path: &Path) -> bool {
        let folder = path.parent().and_then(|folder| self.files.fs.real_path(folder).ok());
        let home = self.files.fs.real_path(&self.files.home).ok();
        let is_inside = folder
            .zip(home)
            .is_some_and(|(folder, home)| folder.starts_with(home.join(kind.folder())));
        is_inside && path.file_name().is_some()
    }

    /// The files of a mod that belongs to `level` alone: it lies among the user's levels, and no
    /// other level lists it. `None` for any other mod.
    pub(super) fn private_files(
        &self,
        mod_file: &File,
        level: &Path,
        users: &ModUsers,
    ) -> Option<Vec<PathBuf>> {
        mod_file.path()?;
        let place = mod_place(mod_file);
        let may_be_shared = !users.is_complete || users.outside(level, mod_file).is_some();
        if may_be_shared || !self.is_users(Kind::Level, &place) {
            return None;
        }
        // A pack's folder that has an `init.lua` is a mod too.
        self.files
            .files_at(&place)
            .ok()
            .filter(|files| !files.iter().any(|it| Kind::Level.matches(it)))
    }

    /// Removes the folders above a file that is gone, as far as they are empty and the user's.
    pub(super) fn remove_empty_folders(&self, removed: &Path) {
        for folder in removed.ancestors().skip(1) {
            let is_users = self.is_users(Kind::Level, folder) || self.is_users(Kind::Mod, folder);
            if !is_users
                || self.files.fs.is_link(folder)
                || self.files.fs.remove_folder(folder).is_err()
            {
                return;
            }
        }
    }
}

fn text_in_lower_case(level: &File) -> Option<String> {
    let bytes = level.bytes(Kind::Level).ok()?;
    Some(crate::text::decode(&bytes, "").0.to_lowercase())
}
