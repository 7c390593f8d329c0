//! Turns a name or a path into a file.
//!
//! A name is looked up in one pass: beside the level that lists it, then in `./levels` (or
//! `scripts`, or `replays`), in the same folder of the user's, among the built-in files, and last
//! in the working folder. The first file or folder mod of that name wins, except that a built-in
//! level always gets the built-in mods. Anything with a slash or an extension is a path, or else
//! `PACK/NAME`.

mod cache;
mod listing;
mod not_found;
mod pack_files;
mod pack_info;
mod packs;
mod places;

use super::files::{File, Files, Pack, bundled};
use super::kind::{Kind, is_definitions};
use super::names::without_extension;
use crate::text::folder::MAIN_FILE;
use crate::text::{Problem, composed, decomposed};
use cache::ListingCache;
use pack_files::PackCache;
use places::FileShape;
use places::SearchPlace;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf, is_separator};
use std::sync::Arc;

/// Finds and lists levels, mods, bots, replays and packs.
#[derive(Clone, Debug)]
pub struct Finder {
    files: Files,
    pack_cache: Arc<PackCache>,
    /// See [`Self::with_listing_cache`].
    listing_cache: Option<Arc<ListingCache>>,
    /// A folder that the user opened by its path. It counts as a pack even outside `levels`.
    opened_by_path: Option<Pack>,
}

/// The absolute paths that a search tried, whether or not they exist. A screen watches them.
pub(super) type TriedPaths = BTreeSet<PathBuf>;

impl Finder {
    pub(super) fn new(files: &Files) -> Self {
        Self {
            files: files.clone(),
            pack_cache: Arc::default(),
            listing_cache: None,
            opened_by_path: None,
        }
    }

    /// Finds the file that a name or a path stands for. Mods and bots are looked up in the same
    /// way.
    pub fn find(&self, kind: Kind, given: &Path) -> Result<File, Problem> {
        self.search(kind, given, None, &mut TriedPaths::new())
    }

    /// Like [`Self::find`], for a name or a path that is written in the file `named_by`.
    pub fn find_from(&self, named_by: &File, kind: Kind, given: &Path) -> Result<File, Problem> {
        self.search(kind, given, Some(named_by), &mut TriedPaths::new())
    }

    /// Does the work of [`Self::find`] and [`Self::find_from`], and adds each path that it tries to
    /// `tried`.
    pub(super) fn search(
        &self,
        kind: Kind,
        given: &Path,
        named_by: Option<&File>,
        tried: &mut TriedPaths,
    ) -> Result<File, Problem> {
        if is_definitions(given) {
            let message =
                format!("this file describes the API to editors, and is no {}", kind.name());
            return Err(Problem::error(message).in_file(given.display()));
        }
        let beside = named_by.and_then(File::folder);
        let Some(mut file) = self.first_match(kind, given, named_by, tried)? else {
            return Err(self.not_found_error(kind, given, beside));
        };
        // `big/init.lua` stands for the mod `big`.
        if given.parent().and_then(Path::file_name).is_some() && !file.is_folder_mod() {
            let whole = file.folder().and_then(|folder| self.folder_mod(kind, folder));
            file = whole.filter(|whole| whole.path() == file.path()).unwrap_or(file);
        }
        if file.is_folder_mod() {
            tried.extend(file.path().and_then(Path::parent).map(PathBuf::from));
        }
        if kind.is_script() {
            if !is_name(given) {
                self.refuse_part_of_mod(&file, beside)?;
            }
            file.name = with_typed_accents(&file.name, given);
        }
        Ok(file)
    }

    /// Searches each place once for a name, and otherwise reads `given` as a path or as `PACK/NAME`.
    fn first_match(
        &self,
        kind: Kind,
        given: &Path,
        named_by: Option<&File>,
        tried: &mut TriedPaths,
    ) -> Result<Option<File>, Problem> {
        let name = given.to_string_lossy();
        if is_name(given) {
            for place in self.places(kind, named_by)? {
                if let Some(file) = self.pick_either(&place, kind, &name, tried) {
                    return Ok(Some(file));
                }
            }
        }
        // The last place to look for a name is the working folder, where it is the same as a path.
        let beside = named_by.and_then(File::folder).map(|folder| folder.join(given));
        for path in beside.into_iter().chain([given.into()]) {
            let path = self.with_stored_accents(&path);
            if !name.ends_with(is_separator)
                && let Some(file) = self.by_path(kind, path.clone(), tried)
            {
                return Ok(Some(file));
            }
            if let Some(file) = self.folder_by_path(kind, &path, tried) {
                return Ok(Some(file));
            }
        }
        self.in_named_pack(kind, given, tried)
    }

    /// Returns the places to search for a name, in order. `named_by` is the level that lists it.
    fn places(&self, kind: Kind, named_by: Option<&File>) -> Result<Vec<SearchPlace>, Problem> {
        let Some(level) = named_by else { return Ok(self.standard_places(kind)) };
        let mut places = match (self.pack_of(level), level.folder()) {
            (Some(pack), _) => {
                vec![SearchPlace::Files(self.own_mods_of(level)), self.place_of(&pack)?]
            }
            (None, Some(folder)) => vec![SearchPlace::plain(folder)],
            (None, None) => Vec::new(),
        };
        if level.is_built_in() {
            places.push(SearchPlace::Files(bundled::shared_files(kind)));
        } else {
            places.extend(self.standard_places(kind));
        }
        Ok(places)
    }

    /// Fails if the script is inside a folder mod. A folder that a search starts from, such as the
    /// working folder or the level's folder `beside`, never counts as a mod.
    fn refuse_part_of_mod(&self, script: &File, beside: Option<&Path>) -> Result<(), Problem> {
        let real = |path: &Path| self.files.fs.real_path(&self.files.cwd.join(path)).ok();
        let Some(own_folder) = script.folder().and_then(real) else { return Ok(()) };
        let starts = [&*self.files.cwd, &*self.files.home].into_iter().chain(beside);
        let starts: Vec<PathBuf> = starts.filter_map(real).collect();
        for folder in own_folder.ancestors().skip(script.is_folder_mod().into()) {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            let is_root = name == Kind::Mod.folder() || name == Kind::Level.folder();
            if is_root || starts.iter().any(|start| start.starts_with(folder)) {
                break;
            }
            if self.files.has_file(&folder.join(MAIN_FILE)) {
                let message = format!("this file is a part of the mod `{name}`, and no mod itself");
                let advice = "give that mod's folder, or move the file out of it";
                return Err(Problem::error(message).in_file(script).note(advice));
            }
        }
        Ok(())
    }

    /// Finds the file at `path`, which may lack its extension or differ in letter case.
    fn by_path(&self, kind: Kind, path: PathBuf, tried: &mut TriedPaths) -> Option<File> {
        tried.insert(self.files.cwd.join(&path));
        if self.files.has_file(&path) {
            return Some(self.files.file(path));
        }
        let name = name_in(kind, &path)?;
        self.pick(&SearchPlace::plain(path.parent()?), FileShape::Single, kind, &name, tried)
    }

    /// Finds the folder mod at `path`, which may differ in letter case.
    fn folder_by_path(&self, kind: Kind, path: &Path, tried: &mut TriedPaths) -> Option<File> {
        if path.as_os_str().is_empty() {
            return None;
        }
        self.folder_mod(kind, path).or_else(|| {
            let name = path.file_name()?.to_string_lossy();
            self.pick(&SearchPlace::plain(path.parent()?), FileShape::Folder, kind, &name, tried)
        })
    }

    /// Looks up `PACK/NAME`, where `PACK` is a pack's name or the path of its file.
    fn in_named_pack(
        &self,
        kind: Kind,
        given: &Path,
        tried: &mut TriedPaths,
    ) -> Result<Option<File>, Problem> {
        let Some((pack, name)) = given.parent().zip(name_in(kind, given)) else { return Ok(None) };
        tried.extend(Pack::has_extension(pack).then(|| self.files.cwd.join(pack)));
        for pack in self.packs_named(pack) {
            tried.extend(pack.file().map(|file| self.files.cwd.join(file)));
            if let Some(file) = self.pick_either(&self.place_of(&pack)?, kind, &name, tried) {
                return Ok(Some(file));
            }
        }
        Ok(None)
    }
}

/// Returns a script's name with its accents composed or decomposed as they are in `given`. The name
/// seeds the script's random numbers, which must not change when a copy of the file gets the other
/// form.
fn with_typed_accents(name: &str, given: &Path) -> String {
    let typed = given.to_string_lossy().to_lowercase();
    let spellings = [name.to_owned(), composed(name), decomposed(name)];
    let found = spellings.into_iter().find(|spelling| typed.contains(&spelling.to_lowercase()));
    found.unwrap_or_else(|| name.into())
}

/// Returns the last component of `path`, without the extension of `kind`.
fn name_in(kind: Kind, path: &Path) -> Option<String> {
    Some(without_extension(kind, &path.file_name()?.to_string_lossy()).into())
}

/// Whether `given` is a bare name, with no folder and none of Moonsnake's extensions.
pub(super) fn is_name(given: &Path) -> bool {
    given.file_name() == Some(given.as_os_str()) && Kind::of(given).is_none()
}

impl Finder {
    /// Returns every path at which a change could alter the result of [`Self::find`].
    pub fn paths_to_watch(&self, kind: Kind, given: &Path) -> Vec<PathBuf> {
        let mut tried = TriedPaths::new();
        let _ = self.search(kind, given, None, &mut tried);
        tried.into_iter().collect()
    }
}
