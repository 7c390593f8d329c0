//! A level's file as the editor needs it: read and written to the byte, named, and moved with all
//! that belongs to it. Paths are full ones.

use super::files::failure;
use super::names::{is_portable, safe_name};
use super::{File, Kind, Store};
use crate::text::{self, Problem, Source, folder::MAIN_FILE, same_name};
use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use std::path::{Path, PathBuf};

impl Store {
    /// With its byte-order mark and its own line ends; `None` if nothing is there. A file that
    /// could not be written back as it is, is refused.
    pub fn read_verbatim(&self, level: &Path) -> Result<Option<String>, Problem> {
        if !self.files.is_taken(level) {
            return Ok(None);
        }
        let bytes = self.file(level).bytes(Kind::Level)?;
        text::decode(&bytes, &level.display().to_string()).1.map_or(Ok(()), Err)?;
        Ok(Some(encoding_of(&bytes).decode_without_bom_handling(&bytes).0.into()))
    }

    /// Replaces a file whole, in the encoding that it has.
    pub fn write_verbatim(&self, level: &Path, text: &str) -> Result<(), Problem> {
        self.create_folder(level.parent().unwrap_or(level))?;
        let encoding = encoding_of(&self.files.read(level, 3).unwrap_or_default());
        if encoding == UTF_8 || !text.starts_with('\u{feff}') {
            return self.write(level, text.as_bytes());
        }
        let unit = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        self.write(level, &Vec::from_iter(text.encode_utf16().flat_map(unit)))
    }

    /// A path among the user's levels, named much like `wanted`, that hides no other level. A
    /// folder of that name is free too.
    pub fn free_level_path(&self, wanted: &str) -> PathBuf {
        let (folder, wanted) = (self.user_folder(Kind::Level), safe_name(wanted).to_lowercase());
        let is_free = |name: &String| {
            let mut paths =
                ["", "ron", "replay"].into_iter().map(|it| folder.join(name).with_extension(it));
            !paths.any(|path| self.files.is_taken(&path))
                && self.find(Kind::Level, name.as_ref()).is_err()
        };
        let mut names = [wanted.clone()].into_iter().chain((2..).map(|n| format!("{wanted}_{n}")));
        folder.join(names.find(is_free).unwrap_or_default() + ".ron")
    }

    /// Where a level that was not found is meant to be: a name, or `PACK/NAME`, is among the user's.
    pub fn new_level_path(&self, given: &Path) -> Result<PathBuf, Problem> {
        let name = plain_name(&given.file_name().unwrap_or_default().to_string_lossy())?;
        let folder = given.parent().unwrap_or(given);
        let is_path = Kind::Level.matches(given)
            || folder.iter().count() > 1
            || folder != "" && self.files.is_taken(&self.cwd.join(folder));
        let root = if is_path { self.cwd.to_path_buf() } else { self.user_folder(Kind::Level) };
        Ok(root.join(folder).join(name + ".ron"))
    }

    /// The path of `level` under another name, or in one of the user's packs; `Some("")` is in none.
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
        match others.find(|it| self.files.is_taken(it) && it != level && *it != ghost_path(level)) {
            Some(other) => {
                let other = other.file_name().unwrap_or_default().display();
                Err(Problem::error(format!("there is a file called `{other}` there already")))
            }
            None => Ok(path),
        }
    }

    /// The names of the user's folders that hold levels.
    pub fn pack_folders(&self) -> Vec<String> {
        let entries = self.files.list(&self.user_folder(Kind::Level)).unwrap_or_default();
        let folders = entries.into_iter().filter_map(|(name, is_folder)| is_folder.then_some(name));
        let mut names: Vec<String> = folders.filter_map(|name| name.into_string().ok()).collect();
        let root = self.user_folder(Kind::Level);
        names.retain(|name| {
            is_portable(name) && !self.files_in(&root.join(name), Kind::Level).is_empty()
        });
        names.sort();
        names
    }

    /// Its ghost goes with it. Nothing is overwritten, and nothing removed until all is in place.
    pub fn move_level(&self, from: &Path, to: &Path) -> Result<(), Problem> {
        self.create_folder(to.parent().unwrap_or(to))?;
        let mut moves = vec![(from.into(), to.into(), Kind::Level)];
        moves.extend(
            Some((ghost_path(from), ghost_path(to), Kind::Replay))
                .filter(|it| self.has_file(&it.0)),
        );
        for (from, to, kind) in &moves {
            self.write_new(to, &self.file(from).bytes(*kind)?)?;
        }
        moves.iter().try_for_each(|(from, ..)| {
            self.files
                .remove(from)
                .map_err(|error| failure("cannot remove this file", from, &error))
        })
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

    /// Copies those of a level's mods that it would not find at `to`, and gives its list there.
    pub fn bring_mods(
        &self,
        level: &File,
        mods: &[String],
        to: &Path,
    ) -> Result<Vec<String>, Problem> {
        let bring = |name: &String| match self.mod_named_by(level, name) {
            None => Ok(name.clone()),
            Some(source) if self.finds_mod(to, &source) => Ok(source.name),
            Some(source) => Ok(self.unpack_mods(&[source], to.parent().unwrap_or(to))?.concat()),
        };
        mods.iter().map(bring).collect()
    }

    /// The mods that lie in a level's folder.
    pub fn mods_beside(&self, level: &Path) -> Vec<File> {
        let folder = level.parent().unwrap_or(level);
        let folders = self.files.list(folder).unwrap_or_default().into_iter();
        let folders = folders.filter(|(name, _)| self.has_file(&folder.join(name).join(MAIN_FILE)));
        let wholes =
            folders.filter_map(|(name, _)| self.taken_in(folder, Kind::Mod, name.to_str()?));
        let files = self.files_in(folder, Kind::Mod).into_iter().chain(wholes);
        files.filter(|file| file.kind() == Some(Kind::Mod)).collect()
    }
}

pub fn ghost_path(level: &Path) -> PathBuf {
    level.with_extension(Kind::Replay.ending())
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding)
}

/// `given` less any level's ending, if a file can be called that everywhere.
fn plain_name(given: &str) -> Result<String, Problem> {
    let name = given
        .rsplit_once('.')
        .filter(|_| Kind::Level.matches(given.as_ref()))
        .map_or(given, |it| it.0);
    if is_portable(name)
        && !name.starts_with('-')
        && !name.ends_with('.')
        && Kind::of(name.as_ref()).is_none()
    {
        return Ok(name.into());
    }
    let hint = safe_name(name);
    Err(Problem::error(format!("`{name}` cannot be a file's name; try `{hint}`")))
}
