//! Works out which files are the user's own, and which levels use which mods. Moving and deleting
//! check both before they remove anything. Paths are absolute.

use super::Authoring;
use crate::level;
use crate::store::files::{File, Files};
use crate::store::kind::Kind;
use crate::store::names::{numbered, stem};
use crate::text::folder::MAIN_FILE;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// An index of the mods that each level in the `levels` folders lists.
pub(super) struct ModUsers {
    files: Files,
    levels: Vec<ModUser>,
    /// It is false if a level or a folder could not be read. Any mod may then have an unknown user.
    pub is_complete: bool,
}

pub(super) struct ModUser {
    pub file: File,
    pub name: String,
    /// The level's path with links resolved, as are the paths in `found`.
    real_path: PathBuf,
    /// The file or the folder of each mod that it finds.
    found: Vec<PathBuf>,
    /// The entries that find no mod, or the level's whole text if it does not parse, in lower case.
    /// The level may need any mod whose name appears in here.
    unresolved: String,
}

impl ModUsers {
    /// Returns the levels that list this mod.
    pub fn of(&self, mod_file: &File) -> Vec<&ModUser> {
        let place = self.files.resolved(&mod_path(mod_file));
        let name = mod_file.name.to_lowercase();
        let overlaps = |found: &PathBuf| found.starts_with(&place) || place.starts_with(found);
        let lists_it =
            |level: &&ModUser| level.found.iter().any(overlaps) || level.unresolved.contains(&name);
        self.levels.iter().filter(lists_it).collect()
    }

    /// Returns a level that lists this mod, other than the level at `place` or those in that
    /// folder.
    pub fn outside(&self, place: &Path, mod_file: &File) -> Option<&ModUser> {
        let place = self.files.resolved(place);
        self.of(mod_file).into_iter().find(|user| !user.real_path.starts_with(&place))
    }

    /// Whether a level in `folder`, other than `except`, has `name` anywhere in its text. A new mod
    /// of that name in the folder could change that level.
    pub fn is_named_in(&self, folder: &Path, name: &str, except: &Path) -> bool {
        let folder = self.files.resolved(folder);
        let except = self.files.resolved(except);
        let name = name.to_lowercase();
        let names_it = |level: &ModUser| {
            level.real_path.parent() == Some(&folder)
                && level.real_path != except
                && text_in_lower_case(&level.file).is_none_or(|it| it.contains(&name))
        };
        !self.is_complete || self.levels.iter().any(names_it)
    }
}

/// Returns the path of a mod's file, or of its folder if it is a folder mod.
pub(super) fn mod_path(mod_file: &File) -> PathBuf {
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
                } else if !is_folder
                    && Kind::Level.matches(&path)
                    && !self.files.file(&path).is_pack_info()
                {
                    match cached.mod_user(&path) {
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

    fn mod_user(&self, path: &Path) -> Option<ModUser> {
        let file = self.files.file(path);
        let mut listing = ModUser {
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
                Ok(found) => listing.found.push(self.files.resolved(&mod_path(&found))),
                Err(_) => listing.unresolved += &format!("{}\n", entry.to_lowercase()),
            }
        }
        listing.name = level.name;
        Some(listing)
    }

    /// Whether `path` is inside the user's folder for `kind`, with no link on the way that leads
    /// out of it. `path` may itself be a link, since removing a link leaves its target alone.
    pub(super) fn is_in_user_folder(&self, kind: Kind, path: &Path) -> bool {
        let folder = path.parent().and_then(|folder| self.files.fs.real_path(folder).ok());
        let home = self.files.fs.real_path(&self.files.home).ok();
        let is_inside = folder
            .zip(home)
            .is_some_and(|(folder, home)| folder.starts_with(home.join(kind.folder())));
        is_inside && path.file_name().is_some()
    }

    /// Returns the files of a mod that belongs to `level` alone: it is among the user's levels, and
    /// no other level lists it. Returns `None` for any other mod.
    pub(super) fn private_files(
        &self,
        mod_file: &File,
        level: &Path,
        users: &ModUsers,
    ) -> Option<Vec<PathBuf>> {
        mod_file.path()?;
        let place = mod_path(mod_file);
        let may_be_shared = !users.is_complete || users.outside(level, mod_file).is_some();
        if may_be_shared || !self.is_in_user_folder(Kind::Level, &place) {
            return None;
        }
        // A pack's folder that has an `init.lua` is a mod too, and its levels must stay.
        self.files
            .files_at(&place)
            .ok()
            .filter(|files| !files.iter().any(|it| Kind::Level.matches(it)))
    }

    /// Returns the name of a folder beside `level` in which the mod `mod_name` can go without
    /// affecting any other level. It is the level's name, with a number if need be.
    pub(super) fn private_mod_folder(&self, level: &Path, mod_name: &str) -> String {
        let beside = level.parent().unwrap_or(level);
        let is_usable = |name: &String| {
            let folder = beside.join(name);
            let is_pack = !self.finder.files_in(&folder, Kind::Level).is_empty();
            let is_mod =
                self.finder.find_in_folder(&folder, Kind::Mod, &stem(MAIN_FILE.as_ref())).is_some();
            !self.files.has_file(&folder)
                && !is_pack
                && !is_mod
                && !self.is_mod_name_taken(&folder, mod_name)
        };
        numbered(&stem(level)).find(is_usable).unwrap_or_default()
    }

    /// Whether anything in `folder` is in the way of a new mod called `name`.
    pub(super) fn is_mod_name_taken(&self, folder: &Path, name: &str) -> bool {
        let paths = [folder.join(name), folder.join(format!("{name}.lua"))];
        self.finder.find_in_folder(folder, Kind::Mod, name).is_some()
            || paths.iter().any(|path| self.files.fs.is_taken(path))
    }

    /// Removes the parent folders of a removed file, for as long as they are empty and the user's.
    pub(super) fn remove_empty_folders(&self, removed: &Path) {
        for folder in removed.ancestors().skip(1) {
            let is_in_user_folder = self.is_in_user_folder(Kind::Level, folder)
                || self.is_in_user_folder(Kind::Mod, folder);
            if !is_in_user_folder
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
