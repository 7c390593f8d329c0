//! Updates the references in a backup's files to the mods that were restored in other places.

use super::units::{Member, Unit, UnitKind, split_file};
use crate::level::settings::Settings;
use crate::level::{Level, rewrite};
use crate::script::required_mods;
use crate::store::drafts::LevelDraft;
use crate::store::kind::Kind;
use crate::store::names::without_extension;
use crate::text::folder::MAIN_FILE;
use crate::text::{Source, same_name};
use crate::{level, replay};
use std::collections::BTreeMap;

/// All paths here are relative to the user's folder. A mod's path has no `.lua`.
pub struct ModRenames {
    /// The path of each mod in the backup and whether it is a folder, by that path in lower case.
    mods: BTreeMap<String, (String, bool)>,
    /// The new path of each mod or folder that has one, by its old path in lower case.
    moved: BTreeMap<String, String>,
}

impl ModRenames {
    pub fn new<'a>(paths: impl Iterator<Item = &'a String>) -> Self {
        let all = paths.filter(|path| Kind::Mod.matches(path.as_ref())).map(|path| {
            let (stem, ending) = split_mod_path(path);
            (stem.to_lowercase(), (stem.to_owned(), ending.starts_with('/')))
        });
        let all = BTreeMap::from_iter(all);
        let is_module = |path: &str| parents(path).any(|it| all.get(it).is_some_and(|it| it.1));
        let mods = all.iter().filter(|(path, _)| !is_module(path));
        let mods = mods.map(|(path, found)| (path.clone(), found.clone())).collect();
        Self { mods, moved: BTreeMap::new() }
    }

    /// Notes that a mod, or a folder that may hold mods, now has another path.
    pub fn add(&mut self, unit: &Unit, new_path: String) {
        self.moved.insert(unit.path().to_lowercase(), new_path);
    }

    /// Returns the path of the mod that a level in `folder` means by an entry in its `mods`.
    fn find(&self, folder: &str, entry: &str) -> Option<&(String, bool)> {
        let (stem, ending) = split_mod_path(entry);
        let beside = self.mods.get(&resolved(folder, stem).to_lowercase());
        if beside.is_some() || !ending.is_empty() || stem.contains('/') {
            return beside;
        }
        let scripts = self.mods.values().filter(|(path, _)| path.starts_with("scripts/"));
        let named = scripts.filter(|(path, _)| same_name(name_of(path), entry));
        named.min_by_key(|(path, _)| parents(path).count())
    }

    /// Returns the path of each of the backup's mods that a level in `folder` lists.
    pub fn listed_by(&self, folder: &str, level_text: &str) -> Vec<String> {
        let entries = parse_level(level_text).map(|level| level.mods).unwrap_or_default();
        entries.iter().filter_map(|entry| Some(self.find(folder, entry)?.0.clone())).collect()
    }

    /// Returns the new path of a mod, if it has moved away from the files in `folder`.
    fn new_path(&self, folder: &str, path: &str) -> Option<String> {
        let has_moved = |part: &str| self.moved.get(&part.to_lowercase());
        let holds_both = |parent: &&str| folder.starts_with(&format!("{parent}/"));
        let mut parts = parents(path).filter(|parent| !holds_both(parent)).chain([path]);
        parts.find_map(|part| Some(format!("{}{}", has_moved(part)?, &path[part.len()..])))
    }

    /// Returns the new name of the mod that a file in `folder` means by `entry`, if it was renamed.
    pub fn new_name(&self, folder: &str, entry: &str) -> Option<String> {
        let (path, _) = self.find(folder, entry)?;
        let new_path = self.new_path(folder, path)?;
        (name_of(&new_path) != name_of(path)).then(|| name_of(&new_path).into())
    }

    /// Returns what a level in `folder` must list in place of `entry`, if that has to change.
    fn new_entry(&self, folder: &str, entry: &str) -> Option<String> {
        let (path, is_folder) = self.find(folder, entry)?;
        let new_path = self.new_path(folder, path)?;
        if split_file(&new_path).0 == split_file(path).0 {
            let (stem, ending) = split_mod_path(entry);
            return Some(format!("{}{}{ending}", split_file(stem).0, name_of(&new_path)));
        }
        let way_up = "../".repeat(folder.matches('/').count().saturating_sub(1));
        let ending = if *is_folder { "/" } else { ".lua" };
        Some(format!("{way_up}{}{ending}", new_path.strip_prefix("levels/")?))
    }

    /// Returns a member's bytes with the mods' new names in them, or `None` if it needs no change.
    /// `read_level` returns the text of the level that a ghost belongs to.
    pub fn apply(
        &self,
        unit: &Unit,
        member: &Member,
        bytes: &[u8],
        read_level: impl FnOnce() -> Option<String>,
    ) -> Option<Vec<u8>> {
        if self.moved.is_empty() || unit.kind == UnitKind::File {
            return None;
        }
        let text = str::from_utf8(bytes).ok()?;
        let path = unit.path_as(&unit.name, member);
        let folder = split_file(&path).0;
        let changed = match Kind::of(path.as_ref())? {
            Kind::Level if member.is_draft => self.in_draft(folder, text),
            Kind::Level => self.in_level(folder, text),
            Kind::Replay => self.in_ghost(folder, text, &parse_level(&read_level()?)?),
            Kind::Mod | Kind::Bot if unit.kind == UnitKind::Mod => self.in_lua(&unit.folder, text),
            Kind::Mod | Kind::Bot => self.in_lua(&format!("{}/", unit.path()), text),
        };
        changed.map(String::into_bytes)
    }

    /// Returns the new name of the mod called `name` among those that a level in `folder` lists.
    fn new_name_in(&self, folder: &str, level: &Level, name: &str) -> Option<String> {
        let is_it = |entry: &&String| same_name(name_of(split_mod_path(entry).0), name);
        self.new_name(folder, level.mods.iter().find(is_it)?)
    }

    fn in_level(&self, folder: &str, text: &str) -> Option<String> {
        let before = parse_level(text)?;
        let mut after = before.clone();
        for listed in &mut after.mods {
            if let Some(new_entry) = self.new_entry(folder, listed) {
                *listed = new_entry;
            }
        }
        after.settings =
            with_new_names(&before.settings, |it| self.new_name_in(folder, &before, it));
        (after != before).then(|| rewrite::with_fields(text, &before, &after))
    }

    fn in_draft(&self, folder: &str, json: &str) -> Option<String> {
        let draft: LevelDraft = serde_json::from_str(json).ok()?;
        let base = self.in_level(folder, &draft.base);
        let text = self.in_level(folder, &draft.text);
        if base.is_none() && text.is_none() {
            return None;
        }
        let base = base.map_or(draft.base, Into::into);
        let text = text.map_or(draft.text, Into::into);
        serde_json::to_string(&LevelDraft { base, text }).ok()
    }

    /// Renames the mods in a ghost, which matches its level only while their mods have the same
    /// names.
    fn in_ghost(&self, folder: &str, text: &str, level: &Level) -> Option<String> {
        let mut ghost = replay::parse(text, "").ok()?;
        let new_name = |name: &str| self.new_name_in(folder, level, name);
        let mut is_changed = false;
        for source in &mut ghost.header.mods {
            if let Some(new_name) = new_name(&source.name) {
                source.name = new_name;
                is_changed = true;
            }
            if let Some(lua) = self.in_lua(folder, &source.text) {
                source.text = lua.into();
            }
        }
        ghost.header.settings = with_new_names(&ghost.header.settings, new_name);
        is_changed.then(|| ghost.to_text())
    }

    /// Renames the mods in a mod's `requires`.
    fn in_lua(&self, folder: &str, lua: &str) -> Option<String> {
        let mut changed = String::from(lua);
        for name in required_mods(lua).into_iter().rev() {
            if let Some(new_name) = self.new_name(folder, &lua[name.clone()]) {
                changed.replace_range(name, &new_name);
            }
        }
        (changed != lua).then_some(changed)
    }
}

/// Returns settings whose keys have the new name of each mod that has one.
pub fn with_new_names(settings: &Settings, new_name: impl Fn(&str) -> Option<String>) -> Settings {
    let new_key = |key: &str| {
        let (name, setting) = key.rsplit_once('.')?;
        Some(format!("{}.{setting}", new_name(name)?))
    };
    let entries = settings.iter();
    entries.map(|(key, value)| (new_key(key).unwrap_or(key.clone()), value.clone())).collect()
}

fn parse_level(text: &str) -> Option<Level> {
    let source = Source::new("", "", &crate::text::decode(text.as_bytes(), "").0);
    Some(level::parse_with_errors(&source).ok()?.level)
}

/// Splits off the `.lua`, `/` or `/init.lua` that a mod's path may end in.
fn split_mod_path(path: &str) -> (&str, &str) {
    let stem = match path.rsplit_once('/') {
        Some((folder, file)) if file.is_empty() || file.eq_ignore_ascii_case(MAIN_FILE) => folder,
        _ => without_extension(Kind::Mod, path),
    };
    path.split_at(stem.len())
}

fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Returns the path of each folder above `path`, the outermost first.
fn parents(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(slash, _)| &path[..slash])
}

/// Joins a folder and a relative path, and removes any `.` and `..` from the result.
fn resolved(folder: &str, relative: &str) -> String {
    let mut parts = Vec::new();
    for part in folder.split_terminator('/').chain(relative.split('/')) {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
