//! All the files that have names, and all that a folder holds.

use super::Finder;
use super::places::{FileShape, SearchPlace};
use crate::store::files::{File, Pack};
use crate::store::filesystem::failure;
use crate::store::kind::Kind;
use crate::text::{Problem, name_key};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

impl Finder {
    /// Every file of this kind that its name finds, sorted by group and then by name. The parts
    /// of a folder mod are left out.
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

    /// The mods that lie in a level's folder.
    pub fn mods_beside(&self, level: &Path) -> Vec<File> {
        let place = SearchPlace::plain(level.parent().unwrap_or(level));
        let all = |shape| self.files_at_place(&place, shape, Kind::Mod, None);
        let files = [FileShape::Single, FileShape::Folder].into_iter().flat_map(all);
        files.filter(|file| file.kind() == Some(Kind::Mod)).collect()
    }

    /// The folders to watch for a change in [`Self::list`], whether or not they exist.
    pub fn folders(&self, kind: Kind) -> Vec<PathBuf> {
        self.roots(kind).map(|root| self.files.cwd.join(root)).into()
    }

    /// The files with the ending of one of `kinds` at any depth in `folder`, sorted by path, and a
    /// problem for each folder that cannot be read. No folder is entered twice.
    ///
    /// A folder mod stands for all the Lua in it, and a page that holds a replay counts as one.
    /// Where levels are sought, a pack's file gives what it holds.
    pub fn walk(&self, folder: &Path, kinds: &[Kind]) -> Vec<Result<File, Problem>> {
        let mut found = Vec::new();
        let mut entered = HashSet::new();
        let mut waiting = vec![(folder.to_path_buf(), true, false)];
        while let Some((path, is_folder, mut is_in_mod)) = waiting.pop() {
            let mut wanted = kinds.iter().filter(move |kind| !(is_in_mod && kind.is_script()));
            if !is_folder && kinds.contains(&Kind::Level) && Pack::has_ending(&path) {
                found.extend(self.walk_pack(&Pack::in_file(&path)));
                continue;
            } else if !is_folder {
                let file = self.files.file(&path);
                let is_wanted = wanted.any(|kind| kind.matches(&path))
                    || kinds.contains(&Kind::Replay) && file.is_page_of_replay();
                found.extend(is_wanted.then_some(Ok(file)));
                continue;
            }
            let is_new = self
                .files
                .fs
                .real_path(&self.files.cwd.join(&path))
                .map(|real| entered.insert(real));
            match is_new
                .and_then(|is_new| if is_new { self.files.entries(&path) } else { Ok(vec![]) })
            {
                Ok(entries) if entries.is_empty() => {}
                Ok(entries) => {
                    let whole = wanted.find_map(|&kind| self.folder_mod(kind, &path));
                    is_in_mod |= whole.is_some();
                    found.extend(whole.map(Ok));
                    let entries = entries.into_iter().rev();
                    waiting.extend(entries.map(|(path, is_folder)| (path, is_folder, is_in_mod)));
                }
                Err(error) => found.push(Err(failure("cannot read this folder", &path, &error))),
            }
        }
        found
    }

    /// The levels and the mods of a pack, or why it cannot be read.
    pub fn walk_pack(&self, pack: &Pack) -> Vec<Result<File, Problem>> {
        match self.place_of(pack) {
            Ok(SearchPlace::Folder(folder, _)) => self.walk(&folder, &[Kind::Level, Kind::Mod]),
            Ok(SearchPlace::Held(files)) => files.iter().cloned().map(Ok).collect(),
            Err(problem) => vec![Err(problem)],
        }
    }
}
