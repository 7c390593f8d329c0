//! Moves a level to another name or folder, with its ghost and the mods that it would otherwise
//! lose. No other level plays differently afterwards. Paths are full ones.

use super::Authoring;
use super::ownership::{ModUsers, mod_place};
use crate::level;
use crate::level::{Level, rewrite};
use crate::store::files::File;
use crate::store::filesystem::failure;
use crate::store::kind::Kind;
use crate::store::loader::ghost_path;
use crate::store::names::numbered;
use crate::text::Problem;
use crate::text::folder::MAIN_FILE;
use std::path::{Path, PathBuf};

/// What a move is going to write and remove.
#[derive(Default)]
struct Move {
    /// All are new files.
    copies: Vec<(PathBuf, Vec<u8>)>,
    /// The files that are of no more use once the level has gone.
    left_behind: Vec<PathBuf>,
}

impl Authoring {
    /// Returns the level's text, whose list of mods may have changed. Nothing is overwritten, and
    /// after an error all is as it was.
    pub fn move_level(&self, from: &Path, to: &Path) -> Result<String, Problem> {
        let missing = || Problem::error("this file is gone").in_file(from.display());
        let mut text = self.files.read_verbatim(from)?.ok_or_else(missing)?;
        let mut plan = Move::default();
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
        // The level is written last, so that a game which sees it finds its mods.
        plan.copies.push((to.into(), self.files.encoded_like(from, &text)));
        self.carry_out(&plan, from)?;
        Ok(text)
    }

    /// The move has happened once the old level file is removed. Until then it can be taken back.
    fn carry_out(&self, plan: &Move, from: &Path) -> Result<(), Problem> {
        self.files
            .write_all_or_none(plan.copies.iter().map(|(path, bytes)| (path.clone(), bytes)))?;
        if let Err(error) = self.files.fs.remove(from) {
            plan.copies.iter().rev().for_each(|(path, _)| self.remove_spare_copy(path));
            return Err(failure("cannot move this file", from, &error));
        }
        plan.left_behind.iter().for_each(|path| self.remove_spare_copy(path));
        self.remove_empty_folders(from);
        Ok(())
    }

    /// A copy that cannot be removed does no harm, so that is no error.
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
        plan: &mut Move,
    ) -> Result<Vec<String>, Problem> {
        if listed.is_empty() {
            return Ok(Vec::new());
        }
        let users = self.mod_users();
        let find = |level: &Path, entry: &str| {
            self.finder.find_from(&self.files.file(level), Kind::Mod, entry.as_ref()).ok()
        };
        // By the name of each mod that has been dealt with, the entry that finds it.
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
            // A mod of its own goes along even if it could be reached where it is.
            let is_left_behind = !mod_place(&original).starts_with(to.parent().unwrap_or(to))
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

    /// Returns what a level at `to` must list to find the copy.
    fn plan_mod_copy(
        &self,
        original: &File,
        from: &Path,
        to: &Path,
        users: &ModUsers,
        plan: &mut Move,
    ) -> Result<String, Problem> {
        let folder = to.parent().unwrap_or(to);
        let name = &original.name;
        let file_name =
            if original.is_folder_mod() { format!("{name}/") } else { format!("{name}.lua") };
        let is_taken_in = |folder: &Path| {
            self.finder.taken_in(folder, Kind::Mod, name).is_some()
                || self.files.fs.is_taken(&folder.join(file_name.trim_end_matches('/')))
        };
        // Beside the level is the plain place. Where the mod would clash there with a file, or with
        // what another level means by its name, it goes in a folder that is named after the level.
        let (path, entry) = if is_taken_in(folder) || users.is_named_in(folder, name, from) {
            let level_name = self.files.file(to).name;
            let own_folder = numbered(&level_name)
                .find(|own| {
                    let own = folder.join(own);
                    !self.files.has_file(&own)
                        && !is_taken_in(&own)
                        && self.finder.files_in(&own, Kind::Level).is_empty()
                        && self.finder.taken_in(&own, Kind::Mod, "init").is_none()
                })
                .unwrap_or_default();
            (folder.join(&own_folder).join(&file_name), format!("{own_folder}/{file_name}"))
        } else if original.is_folder_mod() || Kind::of(name.as_ref()).is_some() {
            (folder.join(&file_name), file_name)
        } else {
            (folder.join(&file_name), name.clone())
        };

        let private = self.private_files(original, from, users);
        match private.filter(|files| !files.iter().any(|file| self.files.fs.is_link(file))) {
            // A mod of its own moves whole, with any notes and spare images.
            Some(files) => {
                let place = mod_place(original);
                for file in files {
                    let read = self.files.fs.read(&file, u64::MAX);
                    let bytes = read.map_err(|it| failure("cannot read this file", &file, &it))?;
                    let copy = match file.strip_prefix(&place) {
                        Ok(below) if original.is_folder_mod() => path.join(below),
                        _ => path.clone(),
                    };
                    plan.copies.push((copy, bytes));
                    plan.left_behind.push(file);
                }
            }
            None => {
                let source = original.source(Kind::Mod)?;
                let main =
                    if original.is_folder_mod() { path.join(MAIN_FILE) } else { path.clone() };
                plan.copies.push((main, source.text.as_bytes().into()));
                for (below, bytes) in source.others.iter() {
                    plan.copies.push((path.join(below), bytes.to_vec()));
                }
            }
        }
        Ok(entry)
    }
}

fn is_same_mod(a: &File, b: &File) -> bool {
    let contents = |file: &File| file.source(Kind::Mod).ok().map(|it| (it.text, it.others));
    let is_same_file = a.path().is_some() && a.path() == b.path();
    is_same_file || a.name == b.name && contents(a).is_some_and(|it| Some(it) == contents(b))
}
