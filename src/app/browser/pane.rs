//! A copy of a game's level and mods, for the pane to edit. An edit is a save, which the game
//! notices as it does on a desktop.

use super::messages::FromModule;
use super::opening::{request_for, save, unpacked};
use crate::app::{Context, PlayOptions, Route, Shell};
use crate::page;
use crate::platform::emit;
use crate::replay::Header;
use crate::store::{Contest, Kind, Memory, Pace, Request, Store, safe_name};
use crate::text::folder::MAIN_FILE;
use crate::text::{Problem, Source, label};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The copies last for the visit. Each game has a folder here, named by its key in the hall of fame.
const COPIES: &str = "/pane/";
/// The same in the user's folder, which is stored, for only the files that were edited.
const EDITS: &str = "edits";
/// For a game with no mod. Its lines fit a phone.
const STARTER: &str = include_str!("starter.lua");

pub struct Pane {
    copies: PathBuf,
    edits: PathBuf,
    /// The files before any edit, by their paths within the game's folder.
    originals: BTreeMap<PathBuf, Vec<u8>>,
    request: Request,
    /// How many screens are open while its game is the one on show.
    pub depth: usize,
}

impl Pane {
    /// Plays a copy of this game, with any edits from before.
    pub fn open(mut header: Header, shell: &mut Shell) -> Result<Self, Problem> {
        let (store, key) = (shell.ctx.store.clone(), Contest::of(&header, Pace::Normal).key);
        let (copies, edits) = (Path::new(COPIES).join(&key), store.home().join(EDITS).join(key));
        if header.mods.is_empty() {
            header.mods.push(Source::lua("my_mod", STARTER));
        }
        let (level, originals) = unpacked(&header)?;
        let request = request_for(copies.join(level), &header, &store);
        let pane = Self { copies, edits, originals, request, depth: shell.depth() + 1 };
        pane.lay_out(&store)?;
        let options = PlayOptions { keeps_seed: true, ..PlayOptions::default() };
        shell.open(Route::Play(pane.request.clone(), options));
        Ok(pane)
    }

    pub fn edit(&self, store: &Store, file: &str, text: &[u8]) -> Result<(), Problem> {
        [&self.edits, &self.copies].iter().try_for_each(|it| save(store, &it.join(file), text))
    }

    pub fn revert(&self, store: &Store, memory: &Memory) -> Result<(), Problem> {
        self.originals.keys().for_each(|file| memory.forget(&self.edits.join(file)));
        self.lay_out(store)
    }

    /// Copies the mod that has this file to the user's mods, where the menus and the editor find it.
    pub fn keep_mod(&self, ctx: &mut Context, file: &str, name: &str) -> Result<(), Problem> {
        let (root, name) = (file.split('/').next().unwrap_or(file), safe_name(name));
        let kept = ctx.store.user_folder(Kind::Mod).join(&name);
        for file in self.originals.keys() {
            let path = match file.strip_prefix(root) {
                Ok(_) if file == Path::new(root) => kept.with_extension(Kind::Mod.ending()),
                Ok(part) => kept.join(part),
                Err(_) => continue,
            };
            save(&ctx.store, &path, &self.bytes(&ctx.store, file))?;
        }
        let name = label(&name);
        ctx.notify(format!("{name} is now under Mods, on the title and in the editor"));
        Ok(())
    }

    /// A page that opens on the level as it now stands.
    pub fn download_page(&self, ctx: &mut Context) -> Result<(), Problem> {
        let header = ctx.store.load_game(&self.request).game?.header;
        ctx.save(&header.level_id, "html", page::Contents::of_level(&header).to_page());
        Ok(())
    }

    /// What a file now holds.
    fn bytes(&self, store: &Store, file: &Path) -> Vec<u8> {
        let edited = store.file(self.edits.join(file));
        match Kind::of(file).map(|kind| edited.noted_source(kind)) {
            Some(Ok(source)) => source.value.text.as_bytes().into(),
            _ => self.originals[file].clone(),
        }
    }

    /// Writes the copy, and gives the script its texts: the mods, then their parts, then the level.
    fn lay_out(&self, store: &Store) -> Result<(), Problem> {
        let mut texts = Vec::new();
        for file in self.originals.keys() {
            let bytes = self.bytes(store, file);
            save(store, &self.copies.join(file), &bytes)?;
            let Some(kind) = Kind::of(file) else { continue };
            let is_part = file.iter().count() > 1 && !file.ends_with(MAIN_FILE);
            let named = (file.to_string_lossy().into(), String::from_utf8_lossy(&bytes).into());
            texts.push(((kind == Kind::Level, is_part), named));
        }
        texts.sort_by_key(|&(rank, _)| rank);
        emit(&FromModule::Files { files: texts.into_iter().map(|(_, it)| it).collect() }, &[]);
        Ok(())
    }
}

/// What a page calls a file: as the pane does, or else by its name alone.
pub fn name_file(file: &str) -> String {
    let in_pane = file.strip_prefix(COPIES).and_then(|rest| rest.split_once('/'));
    let alone = file.rsplit_once('/').filter(|_| file.starts_with('/'));
    in_pane.or(alone).map_or(file, |(_, name)| name).into()
}
