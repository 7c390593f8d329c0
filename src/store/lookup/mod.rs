//! From a name or a path to a file.

mod entries;
mod listing;
mod missing;
mod shelf;

pub(super) use entries::Listings;
use shelf::FileShape;
pub(super) use shelf::Shelf;

use super::kind::is_definitions;
use super::names::without_ending;
use super::{File, Kind, Pack, Store};
use crate::text::Problem;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf, is_separator};

/// The full paths that a search looked at, whether or not anything was there.
pub(super) type Tried = BTreeSet<PathBuf>;

impl Store {
    /// The file that a name or a path stands for. Mods and bots are looked up alike.
    pub fn find(&self, kind: Kind, given: &Path) -> Result<File, Problem> {
        self.search(kind, given, None, &mut Tried::new())
    }

    /// Like [`Self::find`], for a name or a path that is written in the file `named_by`.
    pub fn find_from(&self, named_by: &File, kind: Kind, given: &Path) -> Result<File, Problem> {
        self.search(kind, given, Some(named_by), &mut Tried::new())
    }

    pub(super) fn search(
        &self,
        kind: Kind,
        given: &Path,
        named_by: Option<&File>,
        tried: &mut Tried,
    ) -> Result<File, Problem> {
        if is_definitions(given) {
            let message =
                format!("this file describes the API to editors, and is no {}", kind.name());
            return Err(Problem::error(message).in_file(given.display()));
        }
        let beside = named_by.and_then(File::folder);
        let Some(mut file) = self.first_match(kind, given, named_by, tried)? else {
            return Err(self.missing(kind, given, beside));
        };
        // `big/init.lua` stands for the mod `big`.
        if given.parent().and_then(Path::file_name).is_some() && !file.is_folder_mod() {
            let whole = file.folder().and_then(|folder| self.folder_mod(kind, folder));
            file = whole.filter(|whole| whole.path() == file.path()).unwrap_or(file);
        }
        if file.is_folder_mod() {
            tried.extend(file.path().and_then(Path::parent).map(PathBuf::from));
        }
        Ok(file)
    }

    /// Looks in the level's own pack, then by name on each shelf, then by path, and then for
    /// `PACK/NAME`. A name that ends in a slash is first of all a folder mod's path.
    fn first_match(
        &self,
        kind: Kind,
        given: &Path,
        named_by: Option<&File>,
        tried: &mut Tried,
    ) -> Result<Option<File>, Problem> {
        let (name, beside) = (given.to_string_lossy(), named_by.and_then(File::folder));
        // A name that is nowhere else may still be a file in the working folder.
        let paths = || beside.map(|folder| folder.join(given)).into_iter().chain([given.into()]);
        let mut found = None;
        if name.ends_with(is_separator) {
            found = paths().find_map(|path| self.folder_by_path(kind, &path, tried));
        } else if let Some(pack) = named_by.and_then(|level| self.pack_of(level)) {
            found = self.pick_either(&self.shelf_of(&pack)?, kind, &name, tried);
        }
        let mut shelves = Vec::new();
        if found.is_none() && is_name(given) {
            shelves.extend(beside.map(Shelf::plain).into_iter().chain(self.shelves(kind)));
        }
        let by_name = |shape, tried: &mut Tried| {
            shelves.iter().find_map(|shelf| self.pick(shelf, shape, kind, &name, tried))
        };
        // Folders come after every single file, so that none takes a name away from a file.
        let found = (found.or_else(|| by_name(FileShape::Single, tried)))
            .or_else(|| paths().find_map(|path| self.by_path(kind, path, tried)))
            .or_else(|| by_name(FileShape::Folder, tried))
            .or_else(|| paths().find_map(|path| self.folder_by_path(kind, &path, tried)));
        if found.is_some() { Ok(found) } else { self.in_named_pack(kind, given, tried) }
    }

    /// The file at `path`, which may lack its ending or differ in the letter case of its name.
    fn by_path(&self, kind: Kind, path: PathBuf, tried: &mut Tried) -> Option<File> {
        tried.insert(self.cwd.join(&path));
        if self.has_file(&path) {
            return Some(self.file(path));
        }
        let name = name_in(kind, &path)?;
        self.pick(&Shelf::plain(path.parent()?), FileShape::Single, kind, &name, tried)
    }

    /// The folder mod at `path`, which may differ in the letter case of its name.
    fn folder_by_path(&self, kind: Kind, path: &Path, tried: &mut Tried) -> Option<File> {
        if path.as_os_str().is_empty() {
            return None;
        }
        self.folder_mod(kind, path).or_else(|| {
            let name = path.file_name()?.to_string_lossy();
            self.pick(&Shelf::plain(path.parent()?), FileShape::Folder, kind, &name, tried)
        })
    }

    /// For `PACK/NAME`, where `PACK` is a pack's name or the path of its file.
    fn in_named_pack(
        &self,
        kind: Kind,
        given: &Path,
        tried: &mut Tried,
    ) -> Result<Option<File>, Problem> {
        let Some((pack, name)) = given.parent().zip(name_in(kind, given)) else { return Ok(None) };
        tried.extend(Pack::has_ending(pack).then(|| self.cwd.join(pack)));
        for pack in self.packs_called(pack) {
            tried.extend(pack.file().map(|file| self.cwd.join(file)));
            if let Some(file) = self.pick_either(&self.shelf_of(&pack)?, kind, &name, tried) {
                return Ok(Some(file));
            }
        }
        Ok(None)
    }
}

/// The last part of `path`, less the ending of `kind` if it has that.
fn name_in(kind: Kind, path: &Path) -> Option<String> {
    Some(without_ending(kind, &path.file_name()?.to_string_lossy()).into())
}

/// Whether `given` has neither a folder nor one of our endings.
pub(super) fn is_name(given: &Path) -> bool {
    given.file_name() == Some(given.as_os_str()) && Kind::of(given).is_none()
}
