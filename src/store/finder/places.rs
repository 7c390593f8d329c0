//! The places that a search looks in, and the files at one of them.

use super::{Finder, TriedPaths};
use crate::store::files::{File, bundled};
use crate::store::kind::Kind;
use crate::store::names::stem;
use crate::text::folder::MAIN_FILE;
use crate::text::same_name;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub enum SearchPlace {
    /// A folder, and the [`File::group`] that its files get.
    Folder(PathBuf, String),
    /// Files that are built in, or in a pack's file.
    Files(Arc<[File]>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FileShape {
    /// One file.
    Single,
    /// A mod or a bot that is a folder.
    Folder,
}

impl SearchPlace {
    /// A folder whose files are in no group.
    pub fn plain(folder: &Path) -> Self {
        Self::Folder(folder.into(), String::new())
    }
}

impl Finder {
    /// Returns the two folders for this kind: the one in the working folder, and the user's.
    pub(in crate::store) fn roots(&self, kind: Kind) -> [PathBuf; 2] {
        [kind.folder().into(), self.files.user_folder(kind)]
    }

    /// Returns the places to search, in order: each root and then its subfolders, and the built-in
    /// files last. A subfolder that is a mod is skipped, since its files are parts of that mod.
    pub(super) fn standard_places(&self, kind: Kind) -> Vec<SearchPlace> {
        let mut standard_places = Vec::new();
        for root in self.roots(kind) {
            standard_places.push(SearchPlace::plain(&root));
            for folder in self.listing(&root).folders.iter().cloned() {
                if self.folder_mod(kind, &folder).is_some() {
                    continue;
                }
                let group = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
                standard_places.push(SearchPlace::Folder(folder, group));
            }
        }
        standard_places.push(SearchPlace::Files(bundled::shared_files(kind)));
        standard_places
    }

    /// Finds the file called `name` at one place. If several differ only in case or accents, the
    /// exact match wins.
    pub(super) fn pick(
        &self,
        place: &SearchPlace,
        shape: FileShape,
        kind: Kind,
        name: &str,
        tried: &mut TriedPaths,
    ) -> Option<File> {
        if shape == FileShape::Folder && !kind.is_script() {
            return None;
        }
        if let SearchPlace::Folder(folder, _) = place {
            tried.insert(self.files.cwd.join(folder).join(match shape {
                FileShape::Single => format!("{name}.{}", kind.extension()).into(),
                FileShape::Folder => Path::new(name).join(MAIN_FILE),
            }));
        }
        let found = self.files_at_place(place, shape, kind, Some(name));
        let file = found.into_iter().min_by_key(|file| file.name != name)?;
        tried.extend(file.path().map(PathBuf::from));
        Some(file)
    }

    /// Finds a single file called `name` at one place, or else a folder mod.
    pub(super) fn pick_either(
        &self,
        place: &SearchPlace,
        kind: Kind,
        name: &str,
        tried: &mut TriedPaths,
    ) -> Option<File> {
        let mut shapes = [FileShape::Single, FileShape::Folder].into_iter();
        shapes.find_map(|shape| self.pick(place, shape, kind, name, tried))
    }

    /// Finds the file or the folder mod called `name` directly in `folder`.
    pub(in crate::store) fn find_in_folder(
        &self,
        folder: &Path,
        kind: Kind,
        name: &str,
    ) -> Option<File> {
        self.pick_either(&SearchPlace::plain(folder), kind, name, &mut TriedPaths::new())
    }

    pub(in crate::store) fn files_in(&self, folder: &Path, kind: Kind) -> Vec<File> {
        self.single_files_at(&SearchPlace::plain(folder), kind)
    }

    /// Returns the files of this kind at one place, without folder mods.
    pub(super) fn single_files_at(&self, place: &SearchPlace, kind: Kind) -> Vec<File> {
        self.files_at_place(place, FileShape::Single, kind, None)
    }

    /// Returns the files of one shape and kind at one place. With a `name`, only those that have
    /// it, in any letter case.
    pub(super) fn files_at_place(
        &self,
        place: &SearchPlace,
        shape: FileShape,
        kind: Kind,
        name: Option<&str>,
    ) -> Vec<File> {
        let is_folder = shape == FileShape::Folder;
        let (folder, group) = match place {
            SearchPlace::Folder(folder, group) => (folder, group),
            SearchPlace::Files(files) => {
                let fits =
                    |file: &&File| file.has_extension(kind) && file.is_folder_mod() == is_folder;
                let is_named = |file: &&File| name.is_none_or(|name| same_name(&file.name, name));
                return files.iter().filter(fits).filter(is_named).cloned().collect();
            }
        };
        let file = |(path, _): (PathBuf, bool)| match shape {
            FileShape::Single => kind.matches(&path).then(|| self.files.file(path)),
            FileShape::Folder => self.folder_mod(kind, &path),
        };
        let entries = match name {
            Some(name) => self.listing(folder).called(name),
            None => self.files.entries(folder).unwrap_or_default(),
        };
        let files = entries.into_iter().filter(|entry| entry.1 == is_folder).filter_map(file);
        files.filter(|file| !file.is_pack_info()).map(|file| file.in_group(group)).collect()
    }

    /// Returns `folder` as a mod, if `kind` is a script and the folder has a main file.
    pub(super) fn folder_mod(&self, kind: Kind, folder: &Path) -> Option<File> {
        if !kind.is_script() {
            return None;
        }
        let place = SearchPlace::plain(folder);
        let main = stem(MAIN_FILE.as_ref());
        let file = self.pick(&place, FileShape::Single, kind, &main, &mut TriedPaths::new())?;
        let name = self.files.folder_name(folder)?;
        // An `init.lua` in `scripts` itself is a single file like the others there.
        (name != kind.folder()).then(|| file.with_its_folder(name))
    }
}
