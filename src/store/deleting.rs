//! Deletes a level, a pack or a mod of the user's. A plan is made first, so that a screen can ask
//! about exactly what would go. Scores and recordings are never part of it.

use super::belongings::mod_place;
use super::filesystem::failure;
use super::{File, Kind, Pack, Store, ghost_path};
use crate::level;
use crate::text::Problem;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deletable {
    Level(File),
    Pack(Pack),
    Mod(File),
}

/// What deleting something would take away.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deletion {
    /// In the order of removal. What the screens list goes last, so that after a failure it is still
    /// there to be deleted again.
    files: Vec<PathBuf>,
    pub levels: usize,
    pub ghosts: usize,
    pub drafts: usize,
    /// The names of the mods that go with a level or a pack.
    pub mods: Vec<String>,
    /// The names of a pack's mods that stay, because a level outside it lists them.
    pub kept_mods: Vec<String>,
    /// The names of the levels that list a mod.
    pub listed_by: Vec<String>,
    /// Whether it is a link, whose target stays.
    pub is_link: bool,
}

impl Deletion {
    pub fn file_count(&self) -> usize {
        self.files.len()
    }
}

impl Store {
    /// Whether it lies in the user's own `levels` or `scripts` folder, and not behind a link that
    /// leads elsewhere.
    pub fn can_delete(&self, target: &Deletable) -> bool {
        self.users_place_of(target).is_some()
    }

    fn users_place_of(&self, target: &Deletable) -> Option<PathBuf> {
        let place = match target {
            Deletable::Level(level) => level.path()?.into(),
            Deletable::Pack(pack) => self.cwd.join(pack.folder().or(pack.file())?),
            Deletable::Mod(file) => file.path().map(|_| mod_place(file))?,
        };
        (self.is_users(Kind::Level, &place) || self.is_users(Kind::Mod, &place)).then_some(place)
    }

    pub fn plan_deletion(&self, target: &Deletable) -> Result<Deletion, Problem> {
        let Some(place) = self.users_place_of(target) else {
            return Err(Problem::error("only files in Moonsnake's own folder can be deleted here"));
        };
        let mut plan = Deletion { is_link: self.fs.is_link(&place), ..Deletion::default() };
        match target {
            Deletable::Level(level) => self.add_level_to_plan(level, &place, &mut plan),
            Deletable::Pack(pack) => self.add_pack_to_plan(pack, &place, &mut plan)?,
            Deletable::Mod(file) => self.add_mod_to_plan(file, &place, &mut plan)?,
        }
        Ok(plan)
    }

    pub fn delete(&self, plan: &Deletion) -> Result<(), Problem> {
        for path in &plan.files {
            match self.fs.remove(path) {
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    return Err(failure("cannot delete this file", path, &error));
                }
                _ => self.remove_empty_folders(path),
            }
        }
        Ok(())
    }

    fn add_level_to_plan(&self, level: &File, path: &Path, plan: &mut Deletion) {
        self.add_draft_to_plan(path, plan);
        let ghost = ghost_path(path);
        if self.has_file(&ghost) {
            plan.ghosts = 1;
            plan.files.push(ghost);
        }
        // A level that is a link leaves its target in need of the mods.
        if !plan.is_link {
            let users = self.mod_users();
            for mod_file in self.mods_listed_by(level) {
                if let Some(files) = self.private_files(&mod_file, path, &users)
                    && !plan.mods.contains(&mod_file.name)
                {
                    plan.mods.push(mod_file.name);
                    plan.files.extend(files);
                }
            }
        }
        plan.levels = 1;
        plan.files.push(path.into());
    }

    fn add_draft_to_plan(&self, level: &Path, plan: &mut Deletion) {
        let draft = self.draft_path(level);
        if self.has_file(&draft) {
            plan.drafts += 1;
            plan.files.push(draft);
        }
    }

    /// Nothing for a level that cannot be read.
    fn mods_listed_by(&self, level: &File) -> Vec<File> {
        let parsed = level.source(Kind::Level).and_then(|it| level::parse_with_errors(&it));
        let entries = parsed.map(|parsed| parsed.level.mods).unwrap_or_default();
        let find = |entry: &String| self.find_from(level, Kind::Mod, entry.as_ref()).ok();
        entries.iter().filter_map(find).collect()
    }

    fn add_pack_to_plan(
        &self,
        pack: &Pack,
        place: &Path,
        plan: &mut Deletion,
    ) -> Result<(), Problem> {
        let users = self.mod_users();
        let mut files = self.files_at(place)?;
        let is_one_file = files == [place];
        for found in self.walk_pack(pack) {
            let file = match found {
                Ok(file) => file,
                // A pack's file that is broken can still be deleted.
                Err(_) if is_one_file => continue,
                Err(problem) => return Err(problem),
            };
            if file.has_ending(Kind::Level) {
                plan.levels += 1;
                if let Some(level) = file.path()
                    && !plan.is_link
                {
                    self.add_draft_to_plan(level, plan);
                    plan.ghosts += usize::from(self.has_file(&ghost_path(level)));
                }
            } else if let Some(user) = users.outside(place, &file) {
                let kept = self.cwd.join(mod_place(&file));
                // The mod cannot be parted from the levels if one file or link holds them all.
                if is_one_file || kept == place {
                    return Err(Problem::error(format!(
                        "the pack stays, since the level “{}” lists its mod `{}`",
                        user.name, file.name
                    )));
                }
                files.retain(|path| !path.starts_with(&kept));
                plan.kept_mods.push(file.name);
            } else if users.is_complete {
                plan.mods.push(file.name);
            } else {
                let message = "the pack stays, since a level that may list its mods cannot be read";
                return Err(Problem::error(message));
            }
        }
        files.sort_by_key(|path| Kind::Level.matches(path));
        plan.files.extend(files);
        Ok(())
    }

    fn add_mod_to_plan(
        &self,
        file: &File,
        place: &Path,
        plan: &mut Deletion,
    ) -> Result<(), Problem> {
        plan.files = self.files_at(place)?;
        if plan.files.iter().any(|path| Kind::Level.matches(path)) {
            return Err(Problem::error("this mod stays, since its folder holds a level too"));
        }
        plan.files.sort_by_key(|path| Some(path.as_path()) == file.path());
        plan.listed_by = self.mod_users().of(file).iter().map(|it| it.name.clone()).collect();
        Ok(())
    }
}
