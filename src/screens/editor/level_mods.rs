//! Connects the mod picker to a level's own mods and settings.

use super::document::Document;
use crate::screens::Context;
use crate::screens::menus::mods::{ModPicker, ModSelection};
use crate::store::Kind;
use crate::text::{Problem, same_name};
use std::collections::BTreeMap;

pub struct LevelMods {
    pub picker: ModPicker,
    /// The selection that the document currently has.
    written: ModSelection,
    /// Maps each mod's name to the name or path under which the level listed it.
    spellings: BTreeMap<String, String>,
}

impl LevelMods {
    pub fn new(document: &Document, ctx: &mut Context) -> Self {
        let level = document.level();
        let file = ctx.store.files.file(document.path());
        let mut own = Vec::new();
        let mut mods = Vec::new();
        let mut spellings = BTreeMap::new();
        for listed in &level.mods {
            let found = ctx.store.finder.find_from(&file, Kind::Mod, listed.as_ref()).ok();
            let name = found.as_ref().map_or(listed, |it| &it.name);
            spellings.entry(name.clone()).or_insert_with(|| listed.clone());
            mods.push(name.clone());
            own.extend(found);
        }
        let mut beside = ctx.store.finder.mods_beside(document.path());
        beside.retain(|file| !own.iter().any(|it| same_name(&it.name, &file.name)));
        own.extend(beside);
        let written = ModSelection { mods, settings: level.settings.clone() };
        Self { picker: ModPicker::new(ctx, written.clone(), Some(own)), written, spellings }
    }

    /// Writes the choice into the document, if it has changed.
    pub fn write(&mut self, document: &mut Document) -> Result<(), Problem> {
        if self.written == self.picker.chosen {
            return Ok(());
        }
        self.written = self.picker.chosen.clone();
        let ModSelection { mods, mut settings } = self.written.clone();
        // A game refuses a setting for a mod that is not in it.
        let owns =
            |name: &String, key: &str| key.to_lowercase().starts_with(&(name.to_lowercase() + "."));
        settings.retain(|key, _| mods.iter().any(|name| owns(name, key)));
        let spelt = |name: String| self.spellings.get(&name).cloned().unwrap_or(name);
        let mods = mods.into_iter().map(spelt).collect();
        document.change(|level| {
            level.mods = mods;
            level.settings = settings;
        })
    }
}
