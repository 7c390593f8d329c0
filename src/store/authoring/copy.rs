//! Makes a level of the user's own from one that is built in or was received.
//!
//! The copy lies directly in the `levels` folder, so it is listed under Yours. A mod that it would
//! not find by its name is copied too, into a folder that is named after the level. There it keeps
//! its name, on which its random numbers depend, and changes no other level.

use super::Authoring;
use crate::level;
use crate::level::{Level, rewrite};
use crate::replay::{Header, Replay};
use crate::store::files::File;
use crate::store::kind::Kind;
use crate::store::loader::ghost_path;
use crate::store::names::numbered;
use crate::text::{Problem, Source, folder};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a copy is made from.
#[derive(Clone)]
pub struct CopySource {
    /// What to call the copy's file, if that name is free.
    pub name: String,
    pub text: String,
    /// Each with the name or the path by which the text lists it.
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
    /// The level of a game, with the game's mods and settings.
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
    /// A level's text with its comments, and its mods and its ghost.
    pub fn copy_source(&self, file: &File) -> Result<CopySource, Problem> {
        let source = file.source(Kind::Level)?;
        let level = level::parse_with_errors(&source)?.level;
        let with_source = |entry: &String| Some((entry.clone(), self.mod_named_by(file, entry)?));
        let name = format!("{} copy", level.name);
        Ok(CopySource {
            name: format!("{}_copy", file.name),
            text: changed(&source.text, |level| level.name = name),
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
            let entry = match self.finds_mod(&copy.path, source) {
                true => Entry { text: source.name.clone(), mod_name: source.name.clone() },
                false => self.plan_private_mod(&copy.path, source, &mut copy.mod_files)?,
            };
            entries.push((old_entry, source, entry));
        }
        copy.text = changed(&copy.text, |level| {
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
        // The level is written last, so that a game which sees it finds its mods.
        files.push((copy.path.clone(), copy.text.as_bytes().into()));
        self.files.write_all_or_none(files)
    }

    /// Whether a level at `level` would find this very mod by its name.
    fn finds_mod(&self, level: &Path, wanted: &Source) -> bool {
        let Some(found) = self.mod_named_by(&self.files.file(level), &wanted.name) else {
            return false;
        };
        found.name == wanted.name && has_same_files(&found, wanted)
    }

    fn mod_named_by(&self, level: &File, name: &str) -> Option<Source> {
        self.finder.find_from(level, Kind::Mod, name.as_ref()).ok()?.source(Kind::Mod).ok()
    }

    /// Adds the files of a mod that belongs to `level` alone to `files`.
    pub(super) fn plan_private_mod(
        &self,
        level: &Path,
        source: &Source,
        files: &mut Vec<(PathBuf, Arc<[u8]>)>,
    ) -> Result<Entry, Problem> {
        let beside = level.parent().unwrap_or(level);
        let has_room = |name: &String| {
            let folder = beside.join(name);
            !self.files.has_file(&folder)
                && self.finder.taken_in(&folder, Kind::Mod, &source.name).is_none()
                && !self.files.fs.is_taken(&folder.join(&source.name))
                && self.finder.files_in(&folder, Kind::Level).is_empty()
                && !self.files.has_file(&folder.join(folder::MAIN_FILE))
        };
        let folder = numbered(&self.files.file(level).name).find(has_room).unwrap_or_default();
        let (mod_name, place) = self.plan_mod(source, &beside.join(&folder), files)?;
        Ok(Entry { text: format!("{folder}/{place}"), mod_name })
    }
}

/// Whether `found` is the mod `wanted`, which may lack images that it does not use, as in a replay.
pub(super) fn has_same_files(found: &Source, wanted: &Source) -> bool {
    let has_wanted = |(path, bytes)| found.others.get(path) == Some(bytes);
    let is_wanted = |path: &String| wanted.others.contains_key(path) || folder::is_image(path);
    found.text == wanted.text
        && wanted.others.iter().all(has_wanted)
        && found.others.keys().all(is_wanted)
}

/// How a level lists a mod.
pub(in crate::store) struct Entry {
    pub text: String,
    /// It differs from the original's only if that cannot be a file's name.
    mod_name: String,
}

impl Entry {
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

/// A level's text with some fields changed. A text that is no level stays as it is.
pub(in crate::store) fn changed(text: &str, change: impl FnOnce(&mut Level)) -> String {
    let decoded = crate::text::decode(text.as_bytes(), "").0;
    let Ok(parsed) = level::parse_with_errors(&Source::new("", "", &decoded)) else {
        return text.into();
    };
    let mut after = parsed.level.clone();
    change(&mut after);
    rewrite::with_fields(text, &parsed.level, &after)
}
