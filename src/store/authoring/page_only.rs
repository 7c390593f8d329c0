//! The authoring that only a page does: for its Mod pane, and for files that are dropped on it.

use super::Authoring;
use super::copy::{CopySource, has_same_files, with_changed_fields};
use crate::level::{self, Level};
use crate::store::files::File;
use crate::store::filesystem::io_error;
use crate::store::kind::Kind;
use crate::store::names::{numbered, portable_name, safe_name, without_extension};
use crate::text::{Problem, Source, decode, same_name};
use std::path::{Path, PathBuf};

/// One game's edited files, as pages from Moonsnake 0.2.0 kept them in `edits/KEY/`.
/// `frontends/pane/old_edits.rs` migrates them to ordinary levels.
pub struct EditedFiles {
    /// The name of their folder.
    pub key: String,
    /// The path of each within that folder, and its text.
    pub files: Vec<(String, String)>,
}

impl Authoring {
    pub fn old_edits(&self) -> Vec<EditedFiles> {
        let read = |(folder, _): (PathBuf, bool)| {
            let mut files = Vec::new();
            for path in self.files.files_at(&folder).ok()? {
                let bytes = self.files.fs.read(&path, u64::MAX).ok()?;
                let below = path.strip_prefix(&folder).ok()?.to_str()?.replace('\\', "/");
                files.push((below, decode(&bytes, "").0.into()));
            }
            let key = folder.file_name()?.to_str()?.into();
            (!files.is_empty()).then_some(EditedFiles { key, files })
        };
        let entries = self.files.entries(&self.files.home.join("edits")).unwrap_or_default();
        entries.into_iter().filter(|(_, is_folder)| *is_folder).filter_map(read).collect()
    }

    pub fn remove_old_edits(&self, edits: &EditedFiles) -> Result<(), Problem> {
        edits.files.iter().try_for_each(|(below, _)| {
            let path = self.files.home.join("edits").join(&edits.key).join(below);
            self.files
                .fs
                .remove(&path)
                .map_err(|error| io_error("cannot remove this file", &path, &error))
        })
    }
}

impl CopySource {
    /// Takes a level that arrived as a file, with those of `scripts` that it lists.
    pub fn of_received(level: &Source, scripts: &[Source]) -> Self {
        let listed = level::parse_with_errors(level).map(|parsed| parsed.level.mods);
        let with_script = |entry: String| {
            let name = without_extension(Kind::Mod, Path::new(&entry).file_name()?.to_str()?);
            let script = scripts.iter().find(|script| same_name(&script.name, name))?;
            Some((entry, script.clone()))
        };
        Self {
            name: level.name.clone(),
            text: level.text.to_string(),
            mods: listed.unwrap_or_default().into_iter().filter_map(with_script).collect(),
            ghost: None,
        }
    }

    /// Replaces the mod of the same name with `source`, or else adds `source` to the level.
    pub fn set_mod(&mut self, source: Source) {
        match self.mods.iter_mut().find(|(_, listed)| same_name(&listed.name, &source.name)) {
            Some((_, listed)) => *listed = source,
            None => {
                self.text =
                    with_changed_fields(&self.text, |level| level.mods.push(source.name.clone()));
                self.mods.push((source.name.clone(), source));
            }
        }
    }
}

impl Authoring {
    /// Saves a level in the user's folder, unless it was saved before, and returns its path.
    pub fn save_received_level(&self, original: &CopySource) -> Result<PathBuf, Problem> {
        let wanted = safe_name(&original.name).to_lowercase();
        let mut namesakes = self.finder.loose_levels();
        namesakes.retain(|level| level.name.starts_with(&wanted));
        let mut paths = namesakes.iter().map(File::reference);
        if let Some(path) = paths.find(|path| self.is_copy_of(path, original)) {
            return Ok(path);
        }
        let copy = self.plan_copy(original)?;
        self.write_copy(&copy)?;
        Ok(copy.path)
    }

    /// Saves a mod or a bot in the user's folder, unless they have it already. Returns a name or
    /// path that finds it.
    pub fn save_received_script(&self, script: &Source) -> Result<PathBuf, Problem> {
        let wanted = portable_name(&script.name);
        let free = self.free_mod_name(&wanted);
        for name in numbered(&wanted).take_while(|name| *name != free) {
            if let Ok(file) = self.finder.find(Kind::Mod, name.as_ref())
                && file.source(Kind::Mod).is_ok_and(|found| has_same_files(&found, script))
            {
                return Ok(file.reference());
            }
        }
        self.create_mod(&Source { name: free, ..script.clone() })
    }

    /// Whether the level at `path` is a copy of `original` that has not been changed since.
    pub(super) fn is_copy_of(&self, path: &Path, original: &CopySource) -> bool {
        let file = self.files.file(path);
        let Ok(source) = file.source(Kind::Level) else { return false };
        // A copy lists its mods by other paths.
        let unlisted = |text: &str| {
            with_changed_fields(text, |level| level.mods = vec![String::new(); level.mods.len()])
        };
        let mods = self.copy_source(&file).map(|copy| copy.mods).unwrap_or_default();
        let has_mod = |(_, wanted): &(String, Source)| {
            mods.iter().any(|(_, found)| found.name == wanted.name && has_same_files(found, wanted))
        };
        unlisted(&source.text) == unlisted(&original.text) && original.mods.iter().all(has_mod)
    }

    /// Gives one of the user's levels a mod of its own, in place of any that it lists by that name.
    pub fn add_private_mod(&self, path: &Path, source: &Source) -> Result<(), Problem> {
        let file = self.files.file(path);
        let is_namesake = |entry: &&String| {
            let found = self.finder.find_from(&file, Kind::Mod, entry.as_ref());
            found.is_ok_and(|found| same_name(&found.name, &source.name))
        };
        let mut files = Vec::new();
        let entry = self.plan_private_mod(path, source, &mut files)?;
        self.files.write_all_or_none(files)?;
        self.change_level(path, |level| match level.mods.iter().find(is_namesake).cloned() {
            Some(old_entry) => entry.replace_in(level, &old_entry, &source.name),
            None => level.mods.push(entry.text),
        })
    }

    /// Returns `wanted`, with a number if a mod or a bot already has that name.
    pub fn free_mod_name(&self, wanted: &str) -> String {
        let folder = self.files.user_folder(Kind::Mod);
        let is_free = |name: &String| {
            self.finder.find(Kind::Mod, name.as_ref()).is_err()
                && !self.files.fs.is_taken(&folder.join(name))
        };
        numbered(wanted).find(is_free).unwrap_or_default()
    }

    /// Changes fields in a level's file, and keeps its comments and layout.
    pub fn change_level(
        &self,
        path: &Path,
        change: impl FnOnce(&mut Level),
    ) -> Result<(), Problem> {
        level::parse_with_errors(&self.files.file(path).source(Kind::Level)?)?;
        let text = self.files.read_verbatim(path)?.unwrap_or_default();
        self.files.write_verbatim(path, &with_changed_fields(&text, change))
    }
}
