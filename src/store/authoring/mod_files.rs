//! Adds, renames and deletes the files of the user's mods, for the page's pane. Every level that
//! lists a mod follows it when it moves.
//!
//! Nothing here undoes a half-finished change. A page stores one action's changes together or not at
//! all.

use super::ownership::mod_path;
use super::{Authoring, DeleteTarget};
use crate::level::{self, settings::Settings};
use crate::store::files::File;
use crate::store::filesystem::io_error;
use crate::store::kind::Kind;
use crate::store::names::{is_plain, safe_name};
use crate::text::folder::{self, MAIN_FILE};
use crate::text::{Problem, Source, same_name};
use std::path::{Path, PathBuf};

pub fn check_mod_name(name: &str) -> Result<(), Problem> {
    if is_plain(name) && !name.contains('.') {
        return Ok(());
    }
    let hint = safe_name(name).replace('.', "_");
    Err(Problem::error(format!("`{name}` cannot be a mod's name; try `{hint}`")))
}

/// Checks that a mod's folder can hold a file at this path, beside its main file.
pub fn check_path_in_mod(path: &str) -> Result<(), Problem> {
    if let Some(reason) = folder::path_error(path) {
        return Err(Problem::error(format!("the path `{path}` {reason}")));
    }
    if !folder::is_part(path) {
        return Err(Problem::error("a mod can hold only .lua, .png and .wav files").in_file(path));
    }
    Ok(())
}

/// Moves the settings of the mod `old` to the mod `new`, or removes them if that is `None`.
pub fn rename_settings(settings: &mut Settings, old: &str, new: Option<&str>) {
    let prefix = format!("{old}.");
    let follow = |(key, value): (String, _)| match key.strip_prefix(&prefix) {
        Some(setting) => Some((format!("{}.{setting}", new?), value)),
        None => Some((key, value)),
    };
    *settings = std::mem::take(settings).into_iter().filter_map(follow).collect();
}

impl Authoring {
    /// Saves a new mod or bot in the user's `scripts` folder, and returns a path that finds it.
    pub fn create_mod(&self, source: &Source) -> Result<PathBuf, Problem> {
        let scripts = self.files.user_folder(Kind::Mod);
        let mut files = Vec::new();
        let (_, place) = self.plan_mod(source, &scripts, &mut files)?;
        self.files.write_all_or_none(files)?;
        Ok(scripts.join(place))
    }

    /// Writes files into a mod, by their paths in its folder. A mod that is one file becomes a folder.
    /// Each file that is overwritten is kept in the `replaced` folder.
    ///
    /// Returns the mod where it is now, and how many files were overwritten.
    pub fn write_in_mod(
        &self,
        mod_file: &File,
        files: &[(String, Vec<u8>)],
    ) -> Result<(File, usize), Problem> {
        check_room(&mod_file.source(Kind::Mod)?, files)?;
        let mut mod_file = mod_file.clone();
        if !mod_file.is_folder_mod() && files.iter().any(|(path, _)| path != MAIN_FILE) {
            mod_file = self.move_mod(&mod_file, &mod_path(&mod_file).with_extension(""))?;
        }
        let mut replaced = 0;
        for (path, bytes) in files {
            let target = path_in(&mod_file, path);
            match self.files.fs.read(&target, u64::MAX) {
                Ok(old) if old == *bytes => continue,
                Ok(old) => {
                    let kept = self.files.home.join("replaced").join(&mod_file.name).join(path);
                    self.files.write_numbered(&kept, &old)?;
                    replaced += 1;
                }
                Err(_) => {}
            }
            self.files.write_with_folder(&target, bytes)?;
        }
        Ok((mod_file, replaced))
    }

    pub fn rename_in_mod(&self, mod_file: &File, from: &str, to: &str) -> Result<(), Problem> {
        self.move_file(&path_in(mod_file, from), &path_in(mod_file, to))
    }

    pub fn delete_in_mod(&self, mod_file: &File, path: &str) -> Result<(), Problem> {
        let path = path_in(mod_file, path);
        let removed = self.files.fs.remove(&path);
        removed.map_err(|error| io_error("cannot delete this file", &path, &error))?;
        self.remove_empty_folders(&path);
        Ok(())
    }

    /// Renames a mod, and returns it under its new name.
    pub fn rename_mod(&self, mod_file: &File, name: &str) -> Result<File, Problem> {
        if self.free_mod_name(name) != name {
            return Err(Problem::error(format!("there is already a mod or bot called `{name}`")));
        }
        let file_name = if mod_file.is_folder_mod() { name.into() } else { format!("{name}.lua") };
        self.move_mod(mod_file, &mod_path(mod_file).with_file_name(file_name))
    }

    /// Takes the mod of this name out of a level's list, along with its settings.
    pub fn unlist_mod(&self, level: &Path, name: &str) -> Result<(), Problem> {
        let file = self.files.file(level);
        self.change_level(level, |level| {
            level.mods.retain(|entry| {
                let found = self.finder.find_from(&file, Kind::Mod, entry.as_ref());
                !found.is_ok_and(|found| same_name(&found.name, name))
            });
            rename_settings(&mut level.settings, name, None);
        })
    }

    pub fn delete_mod_if_unlisted(&self, mod_file: &File) -> Result<(), Problem> {
        let plan = self.plan_deletion(&DeleteTarget::Mod(mod_file.clone()))?;
        if plan.listed_by.is_empty() { self.delete(&plan) } else { Ok(()) }
    }

    /// Moves a mod to `place`, which is a `.lua` file or a folder beside it, and updates the levels
    /// that list it.
    fn move_mod(&self, mod_file: &File, place: &Path) -> Result<File, Problem> {
        if self.files.fs.is_taken(place) {
            let name = place.file_name().unwrap_or_default().display();
            return Err(Problem::error(format!("there is already a file called `{name}` there")));
        }
        let listings = self.entries_for(mod_file);
        let old_place = mod_path(mod_file);
        let is_folder = !Kind::Mod.matches(place);
        for path in self.files.files_at(&old_place)? {
            let target = match path.strip_prefix(&old_place) {
                Ok(inside) if mod_file.is_folder_mod() => place.join(inside),
                _ if is_folder => place.join(MAIN_FILE),
                _ => place.into(),
            };
            self.move_file(&path, &target)?;
        }
        let moved = self.finder.find(Kind::Mod, place)?;
        for (level, old_entry) in listings {
            let new_entry = match old_entry.trim_end_matches('/').rsplit_once('/') {
                None => moved.name.clone(),
                Some((folder, _)) if is_folder => format!("{folder}/{}/", moved.name),
                Some((folder, _)) => format!("{folder}/{}.lua", moved.name),
            };
            self.change_level(&level, |level| {
                for entry in level.mods.iter_mut().filter(|entry| **entry == old_entry) {
                    entry.clone_from(&new_entry);
                }
                rename_settings(&mut level.settings, &mod_file.name, Some(&moved.name));
            })?;
        }
        Ok(moved)
    }

    /// Returns each level that lists this mod, with the entry that finds it.
    fn entries_for(&self, mod_file: &File) -> Vec<(PathBuf, String)> {
        let real_path = |file: &File| self.files.resolved(&mod_path(file));
        let mut entries = Vec::new();
        for user in self.mod_users().of(mod_file) {
            let parsed = user.file.source(Kind::Level).and_then(|it| level::parse_with_errors(&it));
            for entry in parsed.map(|parsed| parsed.level.mods).unwrap_or_default() {
                let found = self.finder.find_from(&user.file, Kind::Mod, entry.as_ref());
                if found.is_ok_and(|found| real_path(&found) == real_path(mod_file)) {
                    entries.push((user.file.reference(), entry));
                }
            }
        }
        entries
    }

    fn move_file(&self, from: &Path, to: &Path) -> Result<(), Problem> {
        self.files.create_folder(to.parent().unwrap_or(to))?;
        let moved = self.files.fs.rename(from, to);
        moved.map_err(|error| io_error("cannot rename this file", from, &error))?;
        self.remove_empty_folders(from);
        Ok(())
    }
}

/// Returns the absolute path of a mod's file.
fn path_in(mod_file: &File, path: &str) -> PathBuf {
    let place = mod_path(mod_file);
    if mod_file.is_folder_mod() { place.join(path) } else { place }
}

/// Refuses files that would take a mod past its limits.
fn check_room(source: &Source, added: &[(String, Vec<u8>)]) -> Result<(), Problem> {
    let mut sizes = std::collections::BTreeMap::from([(MAIN_FILE, source.text.len())]);
    sizes.extend(source.others.iter().map(|(path, bytes)| (&**path, bytes.len())));
    sizes.extend(added.iter().map(|(path, bytes)| (&**path, bytes.len())));
    folder::check_size(sizes.into_values())
        .map_err(|limit| Problem::error(format!("that would take {} {limit}", source.name)))
}
