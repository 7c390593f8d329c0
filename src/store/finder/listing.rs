//! Lists the files of one kind: all that have names, or all that a folder holds.

use super::Finder;
use super::places::{FileShape, SearchPlace};
use crate::store::files::{File, Pack};
use crate::store::filesystem::io_error;
use crate::store::kind::Kind;
use crate::text::{Problem, name_key};
use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

impl Finder {
    /// Returns every file of this kind that can be found by its name, sorted by group and then by
    /// name. The files inside a folder mod are left out.
    pub fn list(&self, kind: Kind) -> Vec<File> {
        let mut seen = HashSet::new();
        let mut files = Vec::new();
        for place in self.standard_places(kind) {
            for shape in [FileShape::Single, FileShape::Folder] {
                let mut found = self.files_at_place(&place, shape, kind, None);
                found.retain(|file| seen.insert(name_key(&file.name)));
                files.extend(found.into_iter().filter(|file| file.kind() == Some(kind)));
            }
        }
        files.sort_by_cached_key(|file| (file.group.to_lowercase(), file.name.to_lowercase()));
        files
    }

    /// Returns the mods in a level's folder.
    pub fn mods_beside(&self, level: &Path) -> Vec<File> {
        let place = SearchPlace::plain(level.parent().unwrap_or(level));
        let all = |shape| self.files_at_place(&place, shape, Kind::Mod, None);
        let files = [FileShape::Single, FileShape::Folder].into_iter().flat_map(all);
        files.filter(|file| file.kind() == Some(Kind::Mod)).collect()
    }

    /// Returns the folders to watch for a change in [`Self::list`], whether or not they exist.
    pub fn folders(&self, kind: Kind) -> Vec<PathBuf> {
        self.roots(kind).map(|root| self.files.cwd.join(root)).into()
    }

    /// Returns the files of these `kinds` at any depth in `folder`, sorted by path, and an error
    /// for each folder that cannot be read. No folder is entered twice, even through a link.
    ///
    /// A folder mod is one result, and a page that holds a replay counts as a replay. If `kinds`
    /// includes levels, a pack's file gives its levels and mods.
    pub fn walk(&self, folder: &Path, kinds: &[Kind]) -> Vec<Result<File, Problem>> {
        let mut walk = Walk { finder: self, entered: HashSet::new(), found: Vec::new() };
        walk.visit_folder(folder, kinds);
        walk.found
    }

    /// Returns the levels and the mods of a pack, or the reason that it cannot be read.
    pub fn walk_pack(&self, pack: &Pack) -> Vec<Result<File, Problem>> {
        match self.place_of(pack) {
            Ok(SearchPlace::Folder(folder, _)) => self.walk(&folder, &[Kind::Level, Kind::Mod]),
            Ok(SearchPlace::Files(files)) => files.iter().cloned().map(Ok).collect(),
            Err(problem) => vec![Err(problem)],
        }
    }
}

/// The state of one call to [`Finder::walk`].
struct Walk<'a> {
    finder: &'a Finder,
    /// The canonical path of each folder that has been entered.
    entered: HashSet<PathBuf>,
    found: Vec<Result<File, Problem>>,
}

impl Walk<'_> {
    fn visit_folder(&mut self, folder: &Path, kinds: &[Kind]) {
        let entries = match self.enter(folder) {
            Ok(entries) if entries.is_empty() => return,
            Ok(entries) => entries,
            Err(error) => {
                self.found.push(Err(io_error("cannot read this folder", folder, &error)));
                return;
            }
        };
        let mut kinds = kinds.to_vec();
        if let Some(whole) = kinds.iter().find_map(|&kind| self.finder.folder_mod(kind, folder)) {
            self.found.push(Ok(whole));
            // The Lua below here is part of that mod.
            kinds.retain(|kind| !kind.is_script());
        }
        for (path, is_folder) in entries {
            if is_folder {
                self.visit_folder(&path, &kinds);
            } else {
                self.visit_file(&path, &kinds);
            }
        }
    }

    /// Returns a folder's entries, or none if it has been entered before.
    fn enter(&mut self, folder: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
        let files = &self.finder.files;
        let real_path = files.fs.real_path(&files.cwd.join(folder))?;
        if self.entered.insert(real_path) { files.entries(folder) } else { Ok(Vec::new()) }
    }

    fn visit_file(&mut self, path: &Path, kinds: &[Kind]) {
        if kinds.contains(&Kind::Level) && Pack::has_extension(path) {
            self.found.extend(self.finder.walk_pack(&Pack::in_file(path)));
            return;
        }
        let file = self.finder.files.file(path);
        let has_wanted_extension = kinds.iter().any(|kind| kind.matches(path));
        if has_wanted_extension || (kinds.contains(&Kind::Replay) && file.is_page_of_replay()) {
            self.found.push(Ok(file));
        }
    }
}
