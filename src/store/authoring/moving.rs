//! Moves a level to another name or folder, with its ghost and any mods that it would no longer
//! find. No other level plays differently afterwards. Paths are absolute.

use super::Authoring;
use super::ownership::{ModUsers, mod_path};
use crate::level::{self, Level, rewrite};
use crate::store::files::File;
use crate::store::filesystem::io_error;
use crate::store::kind::Kind;
use crate::store::loader::ghost_path;
use crate::text::Problem;
use crate::text::folder::MAIN_FILE;
use std::path::{Path, PathBuf};

/// What a move is going to write and remove.
#[derive(Default)]
struct MovePlan {
    /// The files to create. None replaces a file.
    copies: Vec<(PathBuf, Vec<u8>)>,
    /// The files to remove once the level has moved.
    left_behind: Vec<PathBuf>,
}

impl Authoring {
    /// Moves a level, and returns its text, in which the list of mods may have changed. It
    /// overwrites nothing, and after an error every file is as it was.
    pub fn move_level(&self, from: &Path, to: &Path) -> Result<String, Problem> {
        let missing = || Problem::error("this file is gone").in_file(from.display());
        let mut text = self.files.read_verbatim(from)?.ok_or_else(missing)?;
        let mut plan = MovePlan::default();
        if from.parent() != to.parent() {
            let before =
                level::parse_with_errors(&self.files.file(from).source(Kind::Level)?)?.level;
            let mods = self.plan_mods(&before.mods, from, to, &mut plan)?;
            text = rewrite::with_fields(&text, &before, &Level { mods, ..before.clone() });
        }
        let ghost = ghost_path(from);
        if self.files.has_file(&ghost) {
            plan.copies.push((ghost_path(to), self.files.file(&ghost).bytes(Kind::Replay)?));
            plan.left_behind.push(ghost);
        }
        // The level is written last, so that a running game which sees it also finds its mods.
        plan.copies.push((to.into(), self.files.encoded_like(from, &text)));
        self.apply_move(&plan, from)?;
        Ok(text)
    }

    /// Writes the copies, and removes the originals. Removing the old level file commits the move.
    /// Any failure up to that point is rolled back.
    fn apply_move(&self, plan: &MovePlan, from: &Path) -> Result<(), Problem> {
        self.files
            .write_all_or_none(plan.copies.iter().map(|(path, bytes)| (path.clone(), bytes)))?;
        if let Err(error) = self.files.fs.remove(from) {
            plan.copies.iter().rev().for_each(|(path, _)| self.remove_spare_copy(path));
            return Err(io_error("cannot move this file", from, &error));
        }
        plan.left_behind.iter().for_each(|path| self.remove_spare_copy(path));
        self.remove_empty_folders(from);
        Ok(())
    }

    /// Removes a file that is no longer needed. A failure is ignored, since a spare copy does no
    /// harm.
    fn remove_spare_copy(&self, path: &Path) {
        if self.files.fs.remove(path).is_ok() {
            self.remove_empty_folders(path);
        }
    }

    /// Plans a copy of each mod that the level would not find from `to`. Returns the list of mods
    /// that it must have there.
    fn plan_mods(
        &self,
        listed: &[String],
        from: &Path,
        to: &Path,
        plan: &mut MovePlan,
    ) -> Result<Vec<String>, Problem> {
        if listed.is_empty() {
            return Ok(Vec::new());
        }
        let users = self.mod_users();
        let find = |level: &Path, entry: &str| {
            self.finder.find_from(&self.files.file(level), Kind::Mod, entry.as_ref()).ok()
        };
        // The name of each mod that has been handled, with the entry that finds it from `to`.
        let mut entries: Vec<(String, String)> = Vec::new();
        let mut relisted = Vec::new();
        for entry in listed {
            let Some(original) = find(from, entry) else {
                relisted.push(entry.clone());
                continue;
            };
            if let Some((_, earlier)) = entries.iter().find(|(name, _)| *name == original.name) {
                relisted.push(earlier.clone());
                continue;
            }
            // A mod that only this level uses moves with it, even if it could be reached where it
            // is.
            let is_left_behind = !mod_path(&original).starts_with(to.parent().unwrap_or(to))
                && self.private_files(&original, from, &users).is_some();
            let will_do = |found: File| {
                is_same_mod(&found, &original)
                    && !(is_left_behind && found.path() == original.path())
            };
            let finds_it = |entry: &&String| find(to, entry).is_some_and(will_do);
            let new_entry = match [entry, &original.name].into_iter().find(finds_it) {
                Some(working) => working.clone(),
                None => self.plan_mod_copy(&original, from, to, &users, plan)?,
            };
            entries.push((original.name, new_entry.clone()));
            relisted.push(new_entry);
        }
        Ok(relisted)
    }

    /// Plans a copy of one mod, and returns the entry that a level at `to` must list to find it.
    fn plan_mod_copy(
        &self,
        original: &File,
        from: &Path,
        to: &Path,
        users: &ModUsers,
        plan: &mut MovePlan,
    ) -> Result<String, Problem> {
        let folder = to.parent().unwrap_or(to);
        let name = &original.name;
        let file_name =
            if original.is_folder_mod() { format!("{name}/") } else { format!("{name}.lua") };
        let is_taken = self.is_mod_name_taken(folder, name);
        // The copy goes beside the level, unless it would clash with a file there or change what
        // another level's entry means. In that case it goes in a folder that is named after the
        // level.
        let (path, entry) = if is_taken || users.is_named_in(folder, name, from) {
            let own_folder = self.private_mod_folder(to, name);
            (folder.join(&own_folder).join(&file_name), format!("{own_folder}/{file_name}"))
        } else if original.is_folder_mod() || Kind::of(name.as_ref()).is_some() {
            (folder.join(&file_name), file_name)
        } else {
            (folder.join(&file_name), name.clone())
        };
        self.plan_mod_files(original, &path, self.private_files(original, from, users), plan)?;
        Ok(entry)
    }

    /// Plans the files of a mod's copy at `path`. `private` has the mod's files, if only the level
    /// that is moving uses it.
    fn plan_mod_files(
        &self,
        original: &File,
        path: &Path,
        private: Option<Vec<PathBuf>>,
        plan: &mut MovePlan,
    ) -> Result<(), Problem> {
        match private.filter(|files| !files.iter().any(|file| self.files.fs.is_link(file))) {
            // A mod that only this level uses moves whole, with any notes and unused images.
            Some(files) => {
                let place = mod_path(original);
                for file in files {
                    let read = self.files.fs.read(&file, u64::MAX);
                    let bytes = read.map_err(|it| io_error("cannot read this file", &file, &it))?;
                    let copy = match file.strip_prefix(&place) {
                        Ok(below) if original.is_folder_mod() => path.join(below),
                        _ => path.into(),
                    };
                    plan.copies.push((copy, bytes));
                    plan.left_behind.push(file);
                }
            }
            None => {
                let source = original.source(Kind::Mod)?;
                let main =
                    if original.is_folder_mod() { path.join(MAIN_FILE) } else { path.into() };
                plan.copies.push((main, source.text.as_bytes().into()));
                for (below, bytes) in source.others.iter() {
                    plan.copies.push((path.join(below), bytes.to_vec()));
                }
            }
        }
        Ok(())
    }
}

fn is_same_mod(a: &File, b: &File) -> bool {
    let contents = |file: &File| file.source(Kind::Mod).ok().map(|it| (it.text, it.others));
    let is_same_file = a.path().is_some() && a.path() == b.path();
    is_same_file || (a.name == b.name && contents(a).is_some_and(|of_a| Some(of_a) == contents(b)))
}
