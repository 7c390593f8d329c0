//! Updates the references in a backup's files to the mods that were restored under new names.

use super::units::{Member, Unit, UnitKind, split_file};
use crate::level::rewrite;
use crate::level::settings::Settings;
use crate::script::{lua_files, required_mods};
use crate::store::drafts::LevelDraft;
use crate::store::kind::Kind;
use crate::store::names::without_extension;
use crate::text::folder::MAIN_FILE;
use crate::text::{Source, same_name};
use crate::{level, replay};
use std::collections::{BTreeMap, HashSet};

pub struct ModRenames {
    /// The path of each mod in `levels/` or in a pack there, in lower case and without an
    /// extension. The levels beside such a mod find it before any in `scripts/`.
    beside_levels: HashSet<String>,
    /// The new name of each renamed mod, by its old path in the same form.
    renamed: BTreeMap<String, String>,
}

impl ModRenames {
    pub fn new<'a>(paths: impl Iterator<Item = &'a String>) -> Self {
        let main_file = format!("/{MAIN_FILE}");
        let mod_path = |path: &String| {
            let path = path.to_lowercase();
            Some(path.strip_suffix(&main_file).or(path.strip_suffix(".lua"))?.to_owned())
        };
        let beside_levels = paths.filter(|path| path.starts_with("levels/")).filter_map(mod_path);
        Self { beside_levels: beside_levels.collect(), renamed: BTreeMap::new() }
    }

    pub fn add(&mut self, unit: &Unit, new_name: &str) {
        self.renamed
            .insert(format!("{}{}", unit.folder, unit.name).to_lowercase(), new_name.into());
    }

    /// Returns the new name of the mod that a file in `folder` means by `name`, if it was renamed.
    pub fn new_name(&self, folder: &str, name: &str) -> Option<&str> {
        let beside = format!("{folder}{name}").to_lowercase();
        if self.beside_levels.contains(&beside) {
            return self.renamed.get(&beside).map(String::as_str);
        }
        let is_it = |path: &str| {
            path.starts_with("scripts/") && same_name(path.rsplit('/').next().unwrap_or(path), name)
        };
        self.renamed.iter().find(|(path, _)| is_it(path)).map(|(_, new_name)| new_name.as_str())
    }

    /// Returns a member's bytes with the mods' new names in them, or `None` if it needs no change.
    pub fn apply(&self, unit: &Unit, member: &Member, bytes: &[u8]) -> Option<Vec<u8>> {
        if self.renamed.is_empty() || unit.kind == UnitKind::File {
            return None;
        }
        let text = str::from_utf8(bytes).ok()?;
        let path = unit.path_as(&unit.name, member);
        let folder = split_file(&path).0;
        let changed = match Kind::of(path.as_ref())? {
            Kind::Level if member.is_draft => self.in_draft(folder, text),
            Kind::Level => self.in_level(folder, text),
            Kind::Replay => self.in_ghost(folder, text),
            Kind::Mod | Kind::Bot if unit.kind == UnitKind::Mod => self.in_lua(&unit.folder, text),
            Kind::Mod | Kind::Bot => self.in_lua(&format!("{}{}/", unit.folder, unit.name), text),
        };
        changed.map(String::into_bytes)
    }

    pub fn in_settings(&self, folder: &str, settings: &Settings) -> Settings {
        let new_key = |key: &str| {
            let (name, setting) = key.rsplit_once('.')?;
            Some(format!("{}.{setting}", self.new_name(folder, name)?))
        };
        let entries = settings.iter();
        entries.map(|(key, value)| (new_key(key).unwrap_or(key.clone()), value.clone())).collect()
    }

    fn in_level(&self, folder: &str, text: &str) -> Option<String> {
        let source = Source::new("", "", &crate::text::decode(text.as_bytes(), "").0);
        let before = level::parse_with_errors(&source).ok()?.level;
        let mut after = before.clone();
        for listed in &mut after.mods {
            // An entry may be a path, and may end in an extension or a slash.
            let path = without_extension(Kind::Mod, listed.trim_end_matches('/'));
            let name = path.rfind('/').map_or(0, |slash| slash + 1)..path.len();
            if let Some(new_name) = self.new_name(folder, &listed[name.clone()]) {
                listed.replace_range(name, new_name);
            }
        }
        after.settings = self.in_settings(folder, &before.settings);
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
    fn in_ghost(&self, folder: &str, text: &str) -> Option<String> {
        let mut ghost = replay::parse(text, "").ok()?;
        let mut is_changed = false;
        for source in &mut ghost.header.mods {
            if let Some(new_name) = self.new_name(folder, &source.name) {
                // A mod's random numbers depend on its name, so this would no longer be the same run.
                if lua_files(source).any(|lua| lua.contains("random")) {
                    return None;
                }
                source.name = new_name.into();
                is_changed = true;
            }
            if let Some(lua) = self.in_lua(folder, &source.text) {
                source.text = lua.into();
            }
        }
        ghost.header.settings = self.in_settings(folder, &ghost.header.settings);
        is_changed.then(|| ghost.to_text())
    }

    /// Renames the mods in a mod's `requires`.
    fn in_lua(&self, folder: &str, lua: &str) -> Option<String> {
        let mut changed = String::from(lua);
        for name in required_mods(lua).into_iter().rev() {
            if let Some(new_name) = self.new_name(folder, &lua[name.clone()]) {
                changed.replace_range(name, new_name);
            }
        }
        (changed != lua).then_some(changed)
    }
}
