//! A level's file as the editor needs it: read and written to the byte, named, and moved with all
//! that belongs to it. Paths are full ones.

use super::filesystem::failure;
use super::names::{is_plain, is_portable, safe_name, without_ending};
use super::{File, Kind, Store, ghost_path};
use crate::level;
use crate::text::{self, Problem, Source, same_name};
use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

impl Store {
    /// With its byte-order mark and its own line ends; `None` if nothing is there. Bytes that are
    /// not text are an error, since saving would lose them.
    pub fn read_verbatim(&self, level: &Path) -> Result<Option<String>, Problem> {
        if !self.fs.is_taken(level) {
            return Ok(None);
        }
        let bytes = self.file(level).bytes(Kind::Level)?;
        text::decode(&bytes, &level.display().to_string()).1.map_or(Ok(()), Err)?;
        Ok(Some(encoding_of(&bytes).decode_without_bom_handling(&bytes).0.into()))
    }

    /// Replaces a file whole, in the encoding that it has.
    pub fn write_verbatim(&self, level: &Path, text: &str) -> Result<(), Problem> {
        self.create_folder(level.parent().unwrap_or(level))?;
        let encoding = encoding_of(&self.fs.read(level, 3).unwrap_or_default());
        if encoding == UTF_8 || !text.starts_with('\u{feff}') {
            return self.write(level, text.as_bytes());
        }
        let unit = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        self.write(level, &Vec::from_iter(text.encode_utf16().flat_map(unit)))
    }

    /// A path for a new level among the user's: `wanted`, with a number if a level, a ghost or a
    /// folder has that name.
    pub fn free_level_path(&self, wanted: &str) -> PathBuf {
        let (folder, wanted) = (self.user_folder(Kind::Level), safe_name(wanted).to_lowercase());
        let is_free = |name: &String| {
            let mut paths =
                ["", "ron", "replay"].into_iter().map(|it| folder.join(name).with_extension(it));
            !paths.any(|path| self.fs.is_taken(&path))
                && self.find(Kind::Level, name.as_ref()).is_err()
        };
        let mut names = [wanted.clone()].into_iter().chain((2..).map(|n| format!("{wanted}_{n}")));
        folder.join(names.find(is_free).unwrap_or_default() + ".ron")
    }

    /// Where to make a level that was not found. A name, or `PACK/NAME`, goes among the user's.
    pub fn new_level_path(&self, given: &Path) -> Result<PathBuf, Problem> {
        let name = plain_name(&given.file_name().unwrap_or_default().to_string_lossy())?;
        let folder = given.parent().unwrap_or(given);
        let is_path = Kind::Level.matches(given)
            || folder.iter().count() > 1
            || folder != "" && self.fs.is_taken(&self.cwd.join(folder));
        let root = if is_path { self.cwd.to_path_buf() } else { self.user_folder(Kind::Level) };
        Ok(root.join(folder).join(name + ".ron"))
    }

    /// The path of `level` under another name, or in another of the user's packs. A `pack` of
    /// `None` keeps its folder, and `Some("")` is outside every pack.
    pub fn moved_path(
        &self,
        level: &Path,
        pack: Option<&str>,
        name: &str,
    ) -> Result<PathBuf, Problem> {
        let folder = match pack {
            None => level.parent().unwrap_or(level).into(),
            Some("") => self.user_folder(Kind::Level),
            Some(pack) => {
                let known = self.pack_folders().into_iter().find(|it| same_name(it, pack));
                self.user_folder(Kind::Level).join(known.map_or_else(|| plain_name(pack), Ok)?)
            }
        };
        let name = plain_name(name)?;
        let path = folder.join(format!("{name}.ron"));
        let twin =
            self.taken_in(&folder, Kind::Level, &name).and_then(|it| it.path().map(PathBuf::from));
        let mut others = twin.into_iter().chain([path.clone(), ghost_path(&path)]);
        match others.find(|it| self.fs.is_taken(it) && it != level && *it != ghost_path(level)) {
            Some(other) => {
                let other = other.file_name().unwrap_or_default().display();
                Err(Problem::error(format!("there is a file called `{other}` there already")))
            }
            None => Ok(path),
        }
    }

    /// The names of the user's folders that hold levels.
    pub fn pack_folders(&self) -> Vec<String> {
        let entries = self.entries(&self.user_folder(Kind::Level)).unwrap_or_default();
        (entries.iter())
            .filter(|(path, is_folder)| *is_folder && !self.files_in(path, Kind::Level).is_empty())
            .filter_map(|(path, _)| path.file_name()?.to_str().filter(|name| is_portable(name)))
            .map(String::from)
            .collect()
    }

    /// Its ghost goes with it. Nothing is overwritten, and nothing removed until all is in place.
    pub fn move_level(&self, from: &Path, to: &Path) -> Result<(), Problem> {
        let mut copies = vec![(to.into(), self.file(from).bytes(Kind::Level)?)];
        let ghost = Some(ghost_path(from)).filter(|it| self.has_file(it));
        if let Some(ghost) = &ghost {
            copies.push((ghost_path(to), self.file(ghost).bytes(Kind::Replay)?));
        }
        self.write_all_or_none(copies)?;
        for path in [from].into_iter().chain(ghost.as_deref()) {
            self.fs.remove(path).map_err(|it| failure("cannot remove this file", path, &it))?;
        }
        self.tidy_after_move(from, to);
        Ok(())
    }

    /// Removes each mod that a level has left behind among the user's, if it has an exact copy
    /// where it went and no level that stays mentions it. Folders that this empties go too.
    fn tidy_after_move(&self, from: &Path, to: &Path) -> Option<()> {
        let (root, old, new) = (self.user_folder(Kind::Level), from.parent()?, to.parent()?);
        let is_same = self.fs.real_path(old).ok()? == self.fs.real_path(new).ok()?;
        if is_same || (old != root && old.parent()? != root) {
            return None;
        }
        let stayers = self.files_in(old, Kind::Level).into_iter();
        let texts = stayers.map(|level| Some(level.source(Kind::Level).ok()?.text.to_lowercase()));
        let staying: String = texts.collect::<Option<_>>()?;
        let mut folders = BTreeSet::from([old.to_path_buf()]);
        for listed in level::parse(&self.file(to).source(Kind::Level).ok()?).ok()?.mods {
            let name = without_ending(Kind::Mod, listed.trim_end_matches('/'));
            if staying.contains(&name.to_lowercase()) {
                continue;
            }
            for path in self.copied_files(name, old, new).unwrap_or_default() {
                self.fs.remove(&path).ok()?;
                let above = path.ancestors().skip(1).take_while(|it| *it != old);
                folders.extend(above.map(PathBuf::from));
            }
        }
        folders.remove(&root);
        folders.iter().rev().for_each(|folder| _ = self.fs.remove_folder(folder));
        Some(())
    }

    /// The files of the mod `name` in the folder `old`, if `new` has each of them to the byte.
    fn copied_files(&self, name: &str, old: &Path, new: &Path) -> Option<Vec<PathBuf>> {
        let file = self.taken_in(old, Kind::Mod, name)?;
        let (main, others) = (file.path()?, file.source(Kind::Mod).ok()?.others);
        let mut paths = Vec::from_iter(others.keys().map(|below| main.with_file_name(below)));
        paths.push(main.into());
        let read =
            |path: &Path| self.fs.real_path(path).ok().zip(self.fs.read(path, u64::MAX).ok());
        let is_copied = |path: &PathBuf| {
            let (here, there) = (read(path)?, read(&new.join(path.strip_prefix(old).ok()?))?);
            Some(here.0 != there.0 && here.1 == there.1)
        };
        paths.iter().all(|path| is_copied(path) == Some(true)).then_some(paths)
    }

    /// Whether a level at `level` would find this very mod by its name.
    pub fn finds_mod(&self, level: &Path, wanted: &Source) -> bool {
        let found = self.mod_named_by(&self.file(level), &wanted.name);
        found.is_some_and(|it| {
            (&it.name, &it.text, &it.others) == (&wanted.name, &wanted.text, &wanted.others)
        })
    }

    pub fn mod_named_by(&self, level: &File, name: &str) -> Option<Source> {
        self.find_from(level, Kind::Mod, name.as_ref()).ok()?.source(Kind::Mod).ok()
    }

    /// Copies those of a level's mods that it would not find if it lay at `to`. Gives the list of
    /// mods that it must have there.
    pub fn bring_mods(
        &self,
        level: &File,
        mods: &[String],
        to: &Path,
    ) -> Result<Vec<String>, Problem> {
        let sources = Vec::from_iter(mods.iter().map(|name| self.mod_named_by(level, name)));
        let mut lacking: Vec<Source> = Vec::new();
        for source in sources.iter().flatten() {
            if !self.finds_mod(to, source) && !lacking.iter().any(|it| it.name == source.name) {
                lacking.push(source.clone());
            }
        }
        let copies = self.unpack_mods(&lacking, to.parent().unwrap_or(to))?;
        let listed = |(given, source): (&String, Option<Source>)| {
            let Some(Source { name, .. }) = source else { return given.clone() };
            lacking.iter().position(|it| it.name == name).map_or(name, |at| copies[at].clone())
        };
        Ok(mods.iter().zip(sources).map(listed).collect())
    }
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding)
}

/// `given` less any level's ending, if a file can be called that everywhere.
fn plain_name(given: &str) -> Result<String, Problem> {
    let name = without_ending(Kind::Level, given);
    if is_plain(name) && !name.ends_with('.') {
        return Ok(name.into());
    }
    let hint = safe_name(name);
    Err(Problem::error(format!("`{name}` cannot be a file's name; try `{hint}`")))
}
