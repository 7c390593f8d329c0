//! Copies a built-in or received level into the user's folder, so that it can be edited.
//!
//! The copy goes directly in `levels`, so it is listed under Yours. A mod that the copy would not
//! find by name is copied too, into a folder that is named after the level. There the mod affects
//! no other level, and keeps its name, which seeds its random numbers.

use super::Authoring;
use crate::level::{self, Level, rewrite};
use crate::replay::{Header, Replay};
use crate::store::files::File;
use crate::store::kind::Kind;
use crate::store::loader::ghost_path;
use crate::text::{Problem, Source, folder};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a copy is made from.
#[derive(Clone)]
pub struct CopySource {
    /// The name for the copy's file, if it is free.
    pub name: String,
    pub text: String,
    /// Each mod, with the name or path by which the level lists it.
    pub mods: Vec<(String, Source)>,
    pub ghost: Option<Replay>,
}

/// A copy that has been planned, and not yet written.
#[derive(Clone)]
pub struct LevelCopy {
    pub path: PathBuf,
    pub text: String,
    pub ghost: Option<Replay>,
    mod_files: Vec<(PathBuf, Arc<[u8]>)>,
}

impl LevelCopy {
    pub fn brings_mods(&self) -> bool {
        !self.mod_files.is_empty()
    }
}

impl CopySource {
    /// Takes the level of a game, with the game's mods and settings.
    pub fn of_game(header: &Header) -> Self {
        let level = Level {
            name: format!("{} copy", header.level.name),
            mods: header.mods.iter().map(|source| source.name.clone()).collect(),
            settings: header.settings.clone(),
            ..header.level.clone()
        };
        Self {
            name: format!("{}_copy", header.level_id),
            text: level.to_ron(),
            mods: header.mods.iter().map(|source| (source.name.clone(), source.clone())).collect(),
            ghost: None,
        }
    }
}

impl Authoring {
    /// Reads a level's text, with its comments, and its mods and ghost.
    pub fn copy_source(&self, file: &File) -> Result<CopySource, Problem> {
        let source = file.source(Kind::Level)?;
        let level = level::parse_with_errors(&source)?.level;
        let with_source = |entry: &String| Some((entry.clone(), self.mod_named_by(file, entry)?));
        let name = format!("{} copy", level.name);
        Ok(CopySource {
            name: format!("{}_copy", file.name),
            text: with_changed_fields(&source.text, |level| level.name = name),
            mods: level.mods.iter().filter_map(with_source).collect(),
            ghost: self.loader.ghost_of(&file.reference()).and_then(Result::ok),
        })
    }

    pub fn plan_copy(&self, original: &CopySource) -> Result<LevelCopy, Problem> {
        let path = self.free_level_path(&original.name);
        let mut copy = LevelCopy {
            text: original.text.clone(),
            ghost: original.ghost.clone(),
            mod_files: Vec::new(),
            path,
        };
        let mut entries = Vec::new();
        for (old_entry, source) in &original.mods {
            let entry = if self.finds_mod(&copy.path, source) {
                ModEntry { text: source.name.clone(), mod_name: source.name.clone() }
            } else {
                self.plan_private_mod(&copy.path, source, &mut copy.mod_files)?
            };
            entries.push((old_entry, source, entry));
        }
        copy.text = with_changed_fields(&copy.text, |level| {
            for (old_entry, source, entry) in entries {
                entry.replace_in(level, old_entry, &source.name);
            }
        });
        Ok(copy)
    }

    /// Writes all of the copy's files or none, and replaces nothing.
    pub fn write_copy(&self, copy: &LevelCopy) -> Result<(), Problem> {
        let mut files = copy.mod_files.clone();
        if let Some(ghost) = &copy.ghost {
            files.push((ghost_path(&copy.path), ghost.to_text().into_bytes().into()));
        }
        // The level is written last, so that a running game which sees it also finds its mods.
        files.push((copy.path.clone(), copy.text.as_bytes().into()));
        self.files.write_all_or_none(files)
    }

    /// Whether a level at the path `level` would find exactly this mod by its name.
    fn finds_mod(&self, level: &Path, wanted: &Source) -> bool {
        let Some(found) = self.mod_named_by(&self.files.file(level), &wanted.name) else {
            return false;
        };
        found.name == wanted.name && has_same_files(&found, wanted)
    }

    fn mod_named_by(&self, level: &File, name: &str) -> Option<Source> {
        self.finder.find_from(level, Kind::Mod, name.as_ref()).ok()?.source(Kind::Mod).ok()
    }

    /// Adds to `files` a copy of a mod that only `level` will use. Returns how the level must list
    /// it.
    pub(super) fn plan_private_mod(
        &self,
        level: &Path,
        source: &Source,
        files: &mut Vec<(PathBuf, Arc<[u8]>)>,
    ) -> Result<ModEntry, Problem> {
        let beside = level.parent().unwrap_or(level);
        let folder = self.private_mod_folder(level, &source.name);
        let (mod_name, place) = self.plan_mod(source, &beside.join(&folder), files)?;
        Ok(ModEntry { text: format!("{folder}/{place}"), mod_name })
    }
}

/// Whether `found` is the mod `wanted`. `wanted` may lack unused images, as it does in a replay.
pub(super) fn has_same_files(found: &Source, wanted: &Source) -> bool {
    let has_wanted = |(path, bytes)| found.others.get(path) == Some(bytes);
    let is_wanted = |path: &String| wanted.others.contains_key(path) || folder::is_asset(path);
    found.text == wanted.text
        && wanted.others.iter().all(has_wanted)
        && found.others.keys().all(is_wanted)
}

/// An entry in a level's `mods`.
pub(in crate::store) struct ModEntry {
    pub text: String,
    /// The mod's name. It differs from the original's only if that is not a valid file name.
    mod_name: String,
}

impl ModEntry {
    pub(super) fn replace_in(&self, level: &mut Level, old_entry: &str, old_name: &str) {
        for listed in level.mods.iter_mut().filter(|listed| *listed == old_entry) {
            listed.clone_from(&self.text);
        }
        let renamed = |key: String| match key.strip_prefix(old_name) {
            Some(rest) if rest.starts_with('.') => format!("{}{rest}", self.mod_name),
            _ => key,
        };
        let settings = std::mem::take(&mut level.settings).into_iter();
        level.settings = settings.map(|(key, value)| (renamed(key), value)).collect();
    }
}

/// Returns a level's text with some fields changed, and its comments kept. A text that does not
/// parse is returned unchanged.
pub(super) fn with_changed_fields(text: &str, change: impl FnOnce(&mut Level)) -> String {
    let decoded = crate::text::decode(text.as_bytes(), "").0;
    let Ok(parsed) = level::parse_with_errors(&Source::new("", "", &decoded)) else {
        return text.into();
    };
    let mut after = parsed.level.clone();
    change(&mut after);
    rewrite::with_fields(text, &parsed.level, &after)
}
