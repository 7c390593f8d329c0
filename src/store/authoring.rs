//! A level's file as the editor needs it: named, and read and written to the byte. Paths are full
//! ones.

use super::names::{is_plain, is_portable, numbered, safe_name, without_ending};
use super::{File, Kind, Store, bundled, ghost_path};
use crate::text::{self, Problem, same_name};
use encoding_rs::{Encoding, UTF_8, UTF_16BE};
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
        self.write_with_folder(level, &self.encoded_like(level, text))
    }

    /// `text` in the encoding of the file `level`.
    pub(super) fn encoded_like(&self, level: &Path, text: &str) -> Vec<u8> {
        if !text.starts_with('\u{feff}') {
            return text.into();
        }
        let encoding = encoding_of(&self.fs.read(level, 3).unwrap_or_default());
        if encoding == UTF_8 {
            return text.into();
        }
        let unit = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        text.encode_utf16().flat_map(unit).collect()
    }

    /// Writes a new level's file, and returns its path. That is `wanted` unless another window has
    /// taken it in the meantime. It never replaces a file.
    pub fn create_level(&self, wanted: &Path, text: &str) -> Result<PathBuf, Problem> {
        let mut path = wanted.to_path_buf();
        loop {
            match self.write_new(&path, text.as_bytes()) {
                Ok(()) => return Ok(path),
                Err(problem) if !self.fs.is_taken(&path) => return Err(problem),
                Err(_) => {
                    let folder = wanted.parent().unwrap_or(wanted);
                    path = self.free_path_in(folder, &self.file(wanted).name);
                }
            }
        }
    }

    /// A path for a new level among the user's: `wanted`, with a number if a level, a ghost, a draft
    /// or a folder has that name.
    pub fn free_level_path(&self, wanted: &str) -> PathBuf {
        self.free_path_in(&self.user_folder(Kind::Level), &safe_name(wanted).to_lowercase())
    }

    fn free_path_in(&self, folder: &Path, wanted: &str) -> PathBuf {
        let level_path = |name: &str| folder.join(format!("{name}.ron"));
        let is_free = |name: &String| {
            let level = level_path(name);
            let paths = [folder.join(name), ghost_path(&level), self.draft_path(&level), level];
            !paths.iter().any(|path| self.fs.is_taken(path))
                && self.find(Kind::Level, name.as_ref()).is_err()
        };
        level_path(&numbered(wanted).find(is_free).unwrap_or_default())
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
        let is_loose = folder == self.user_folder(Kind::Level);
        let is_built_in = |it: &File| same_name(&it.name, &name) && self.pack_of(it).is_none();
        if is_loose && path != level && bundled::files(Kind::Level).iter().any(is_built_in) {
            let message = format!("a built-in level is called `{name}`; choose another file name");
            return Err(Problem::error(message));
        }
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
