//! One place that a search looks in, and what lies there.

use super::{Finder, Tried};
use crate::store::files::{File, bundled};
use crate::store::kind::Kind;
use crate::store::names::stem;
use crate::text::folder::MAIN_FILE;
use crate::text::same_name;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub enum SearchPlace {
    /// A folder as it is shown, and the group of the files in it.
    Folder(PathBuf, String),
    /// Files that are built in, or in a pack's file.
    Held(Arc<[File]>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FileShape {
    /// One file.
    Single,
    /// A mod or a bot that is a folder.
    Folder,
}

impl SearchPlace {
    /// Its files are in no group.
    pub fn plain(folder: &Path) -> Self {
        Self::Folder(folder.into(), String::new())
    }
}

impl Finder {
    /// The two folders for this kind, as they are shown: the working folder's, and the user's.
    pub(in crate::store) fn roots(&self, kind: Kind) -> [PathBuf; 2] {
        [kind.folder().into(), self.files.user_folder(kind)]
    }

    /// In the order of search: each root before its sub-folders, and the built-in files last.
    /// A sub-folder that is a mod is not searched, since the files in it are parts of that mod.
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
        standard_places.push(SearchPlace::Held(bundled::shared_files(kind)));
        standard_places
    }

    /// The file called `name` on one shelf; of several, the one with the same spelling.
    pub(super) fn pick(
        &self,
        place: &SearchPlace,
        shape: FileShape,
        kind: Kind,
        name: &str,
        tried: &mut Tried,
    ) -> Option<File> {
        if shape == FileShape::Folder && !kind.is_script() {
            return None;
        }
        if let SearchPlace::Folder(folder, _) = place {
            tried.insert(self.files.cwd.join(folder).join(match shape {
                FileShape::Single => format!("{name}.{}", kind.ending()).into(),
                FileShape::Folder => Path::new(name).join(MAIN_FILE),
            }));
        }
        let found = self.files_at_place(place, shape, kind, Some(name));
        let file = found.into_iter().min_by_key(|file| file.name != name)?;
        tried.extend(file.path().map(PathBuf::from));
        Some(file)
    }

    /// A single file, or else a folder mod.
    pub(super) fn pick_either(
        &self,
        place: &SearchPlace,
        kind: Kind,
        name: &str,
        tried: &mut Tried,
    ) -> Option<File> {
        let mut shapes = [FileShape::Single, FileShape::Folder].into_iter();
        shapes.find_map(|shape| self.pick(place, shape, kind, name, tried))
    }

    /// The file or the folder mod that has this name directly in `folder`.
    pub(in crate::store) fn taken_in(&self, folder: &Path, kind: Kind, name: &str) -> Option<File> {
        self.pick_either(&SearchPlace::plain(folder), kind, name, &mut Tried::new())
    }

    pub(in crate::store) fn files_in(&self, folder: &Path, kind: Kind) -> Vec<File> {
        self.files_on(&SearchPlace::plain(folder), kind)
    }

    /// Those that are single files.
    pub(super) fn files_on(&self, place: &SearchPlace, kind: Kind) -> Vec<File> {
        self.files_at_place(place, FileShape::Single, kind, None)
    }

    /// The files of one shape and kind: all, or those that have `name` in any spelling.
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
            SearchPlace::Held(files) => {
                let fits =
                    |file: &&File| file.has_ending(kind) && file.is_folder_mod() == is_folder;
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
        files.map(|file| file.in_group(group)).collect()
    }

    /// The mod that `folder` is, if scripts are sought and it has a main file.
    pub(super) fn folder_mod(&self, kind: Kind, folder: &Path) -> Option<File> {
        if !kind.is_script() {
            return None;
        }
        let (place, main) = (SearchPlace::plain(folder), stem(MAIN_FILE.as_ref()));
        let file = self.pick(&place, FileShape::Single, kind, &main, &mut Tried::new())?;
        let name = self.files.folder_name(folder)?;
        // An `init.lua` in `scripts` itself is a single file like the others there.
        (name != kind.folder()).then(|| file.with_its_folder(name))
    }
}
