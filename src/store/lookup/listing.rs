//! All the files that have names, and all that a folder holds.

use super::{Form, Shelf};
use crate::store::files::failure;
use crate::store::{File, Kind, Pack, Store, bundled};
use crate::text::Problem;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

impl Store {
    /// Every file of this kind that its name finds, sorted by group and then by name. The parts
    /// of a folder mod are left out.
    pub fn list(&self, kind: Kind) -> Vec<File> {
        let (mut singles, mut folders) = (Vec::new(), Vec::new());
        for shelf in self.shelves(kind) {
            let all = |form| self.on_shelf(&shelf, form, kind, &|_| true);
            let holds_parts =
                matches!(&shelf, Shelf::Folder(it, _) if self.folder_mod(kind, it).is_some());
            singles.extend(all(Form::Single).into_iter().map(|it| (it, holds_parts)));
            folders.extend(all(Form::Folder));
        }
        let rest = bundled::files(kind).into_iter();
        let (bundled_folders, bundled): (Vec<_>, Vec<_>) = rest.partition(File::is_folder_mod);
        let wholes = bundled.into_iter().chain(folders).chain(bundled_folders);
        let mut seen = HashSet::new();
        let mut files: Vec<File> = (singles.into_iter().chain(wholes.map(|file| (file, false))))
            .filter(|(file, is_part)| seen.insert(file.name.to_lowercase()) && !is_part)
            .filter_map(|(file, _)| (file.kind() == Some(kind)).then_some(file))
            .collect();
        files.sort_by_cached_key(|file| (file.group.to_lowercase(), file.name.to_lowercase()));
        files
    }

    /// The folders to watch for a change in [`Self::list`], whether or not they exist.
    pub fn folders(&self, kind: Kind) -> Vec<PathBuf> {
        self.roots(kind).map(|root| self.cwd.join(root)).into()
    }

    /// The files with the ending of one of `kinds` at any depth in `folder`, sorted by path, and a
    /// problem for each folder that cannot be read. No folder is entered twice, a folder mod stands
    /// for all the Lua in it, a page that holds a replay counts as one, and where levels are sought
    /// a pack's file gives what it holds.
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
                let file = self.file(&path);
                let is_wanted = wanted.any(|kind| kind.matches(&path))
                    || kinds.contains(&Kind::Replay) && file.is_page_of_replay();
                found.extend(is_wanted.then_some(Ok(file)));
                continue;
            }
            let is_new =
                self.files.real_path(&self.cwd.join(&path)).map(|real| entered.insert(real));
            match is_new.and_then(|is_new| if is_new { self.entries(&path) } else { Ok(vec![]) }) {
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
        match self.shelf_of(pack) {
            Ok(Shelf::Folder(folder, _)) => self.walk(&folder, &[Kind::Level, Kind::Mod]),
            Ok(Shelf::Held(files)) => files.iter().cloned().map(Ok).collect(),
            Err(problem) => vec![Err(problem)],
        }
    }
}
