//! A copy of a game's level and mods, for the pane to edit. An edit is a save, which the game
//! notices as it does on a desktop.

use super::messages::FromModule;
use crate::app::{Context, PlayOptions, Route, Shell, describe};
use crate::page;
use crate::platform::emit;
use crate::replay::{Header, Seat};
use crate::store::{Contents, Contest, Kind, Memory, Pace, Request, Store, Template, safe_name};
use crate::text::folder::MAIN_FILE;
use crate::text::{Problem, Source};
use std::path::{Path, PathBuf};

/// In the user's folder, this holds a folder for each game that was edited in the pane.
const WORKSHOP: &str = "workshop";
/// What a game with no mod is given to begin from.
const FIRST_MOD: &str = "my_mod";

pub struct Workshop {
    folder: PathBuf,
    /// As they were before any edit.
    originals: Vec<(PathBuf, Contents)>,
    request: Request,
    /// How many screens there are with its game on top.
    depth: usize,
}

impl Workshop {
    /// Plays a copy of this game. Edits to that game from an earlier visit are still there.
    pub fn open(mut header: Header, shell: &mut Shell, memory: &Memory) -> Result<Self, Problem> {
        let store = shell.ctx.store.clone();
        if header.mods.is_empty() {
            header.mods.push(Source::lua(FIRST_MOD, &Template::Mod.text(FIRST_MOD)));
        }
        let game = Contest::of(&header, Pace::Normal).key;
        let folder = store.home().join(WORKSHOP).join(game);
        let (level, originals) = unpacked(&header, &folder)?;
        for (path, contents) in originals.iter().filter(|(path, _)| !store.has_file(path)) {
            _ = memory.put(path, contents.clone());
        }
        let request = request(level, &header, &store);
        let options = PlayOptions { keeps_seed: true, ..PlayOptions::default() };
        shell.open(Route::Play(request.clone(), options));
        let workshop = Self { folder, originals, request, depth: shell.depth() };
        workshop.show_files(&store).map(|()| workshop)
    }

    pub fn is_on_show(&self, shell: &Shell) -> bool {
        shell.depth() == self.depth
    }

    pub fn was_left(&self, shell: &Shell) -> bool {
        shell.depth() < self.depth
    }

    pub fn edit(&self, store: &Store, name: &str, text: &[u8]) -> Result<(), Problem> {
        store.write(&self.folder.join(name), text)
    }

    /// Copies the mod that has this file to the user's mods, where the menus and the editor find it.
    pub fn keep_mod(&self, ctx: &mut Context, file: &str) -> Result<(), Problem> {
        let (store, name) = (&ctx.store, file.split('/').next().unwrap_or(file));
        for (path, original) in &self.originals {
            let inside = path.strip_prefix(&self.folder).unwrap_or(path);
            if inside.starts_with(name) {
                let bytes = match Kind::of(path) {
                    Some(kind) => store.file(path).source(kind)?.text.as_bytes().to_vec(),
                    None => original.bytes.clone(),
                };
                let kept = store.user_folder(Kind::Mod).join(inside);
                store.create_folder(kept.parent().unwrap_or(&kept))?;
                store.write(&kept, &bytes)?;
            }
        }
        let name = describe::label(name.trim_end_matches(".lua"));
        ctx.notify(format!("{name} is now among your mods"));
        Ok(())
    }

    pub fn revert(&self, store: &Store) -> Result<(), Problem> {
        self.originals.iter().try_for_each(|(path, it)| store.write(path, &it.bytes))?;
        self.show_files(store)
    }

    /// A page that opens on the level as it now stands.
    pub fn download_page(&self, store: &Store) -> Result<(), Problem> {
        let header = store.load_game(&self.request).game?.header;
        let name = &(safe_name(&header.level_id) + ".html");
        emit(&FromModule::Download { name }, &page::Contents::of_level(&header).to_page()?);
        Ok(())
    }

    /// The mods come first, and their parts next, since that is where most people begin.
    fn show_files(&self, store: &Store) -> Result<(), Problem> {
        let mut files = Vec::new();
        for (path, _) in &self.originals {
            let Some(kind) = Kind::of(path) else { continue };
            let name = path.strip_prefix(&self.folder).unwrap_or(path).to_string_lossy().into();
            let text = store.file(path).source(kind)?.text.to_string();
            let is_part = path.parent() != Some(&self.folder) && !path.ends_with(MAIN_FILE);
            files.push(((kind == Kind::Level, is_part), (name, text)));
        }
        files.sort_by_key(|&(rank, _)| rank);
        emit(&FromModule::Files { files: files.into_iter().map(|(_, file)| file).collect() }, &[]);
        Ok(())
    }
}

/// What a page calls a file: as the pane does, or else by its name alone.
pub fn name_file(file: &str) -> String {
    let in_pane = file.split_once(&format!("/{WORKSHOP}/")).and_then(|(_, it)| it.split_once('/'));
    let alone = file.rsplit_once('/').filter(|_| file.starts_with('/'));
    in_pane.or(alone).map_or(file, |(_, name)| name).into()
}

/// The path of a game's level, and all its files, as they would lie in `folder`.
pub fn unpacked(
    header: &Header,
    folder: &Path,
) -> Result<(PathBuf, Vec<(PathBuf, Contents)>), Problem> {
    let scratch = Memory::default();
    let level = Store::in_memory(&scratch).unpack(header, folder)?.level;
    let files = scratch.take_changes().into_iter();
    Ok((level, files.filter_map(|(path, contents)| Some((path, contents?))).collect()))
}

/// The same seed and seats on an unpacked level. Bots that are at hand play on, beside a person.
pub fn request(level: PathBuf, header: &Header, store: &Store) -> Request {
    let known = store.list(Kind::Bot);
    let at_hand = |seat: &Seat| known.iter().find(|file| Some(&*file.name) == seat.bot());
    let bots = header.seats[1..].iter().filter_map(at_hand).map(|file| file.reference()).collect();
    Request { seed: header.seed, players: header.players(), bots, ..Request::new(level) }
}
