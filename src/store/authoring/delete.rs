//! Deletes one of the user's levels, packs or mods. A plan is made first, so that a screen can ask
//! about exactly what would be deleted. Scores and recordings are never deleted.

use super::Authoring;
use super::ownership::mod_path;
use crate::level;
use crate::store::files::{File, Pack};
use crate::store::filesystem::io_error;
use crate::store::kind::Kind;
use crate::store::loader::ghost_path;
use crate::text::Problem;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DeleteTarget {
    Level(File),
    Pack(Pack),
    Mod(File),
}

/// What would be removed by deleting something.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DeletionPlan {
    /// In the order of removal. The file that the screens list is last, so that after a failure it
    /// is still listed, and can be deleted again.
    files: Vec<PathBuf>,
    pub levels: usize,
    pub ghosts: usize,
    pub drafts: usize,
    /// The names of the mods that are deleted with a level or a pack.
    pub mods: Vec<String>,
    /// The names of a pack's mods that stay, because a level outside it lists them.
    pub kept_mods: Vec<String>,
    /// The names of the levels that list the mod which is to be deleted.
    pub listed_by: Vec<String>,
    /// Whether the target is a symbolic link. What it points to is kept.
    pub is_link: bool,
}

impl DeletionPlan {
    pub fn file_count(&self) -> usize {
        self.files.len()
    }
}

impl Authoring {
    /// Whether the target is in the user's own `levels` or `scripts` folder, and not behind a link
    /// that leads elsewhere.
    pub fn can_delete(&self, target: &DeleteTarget) -> bool {
        self.deletable_path(target).is_some()
    }

    fn deletable_path(&self, target: &DeleteTarget) -> Option<PathBuf> {
        let place = match target {
            DeleteTarget::Level(level) => level.path()?.into(),
            DeleteTarget::Pack(pack) => self.files.cwd.join(pack.folder().or(pack.file())?),
            DeleteTarget::Mod(file) => file.path().map(|_| mod_path(file))?,
        };
        (self.is_in_user_folder(Kind::Level, &place) || self.is_in_user_folder(Kind::Mod, &place))
            .then_some(place)
    }

    pub fn plan_deletion(&self, target: &DeleteTarget) -> Result<DeletionPlan, Problem> {
        let Some(place) = self.deletable_path(target) else {
            return Err(Problem::error("only files in Moonsnake's own folder can be deleted here"));
        };
        let mut plan =
            DeletionPlan { is_link: self.files.fs.is_link(&place), ..DeletionPlan::default() };
        match target {
            DeleteTarget::Level(level) => self.add_level_to_plan(level, &place, &mut plan),
            DeleteTarget::Pack(pack) => self.add_pack_to_plan(pack, &place, &mut plan)?,
            DeleteTarget::Mod(file) => self.add_mod_to_plan(file, &place, &mut plan)?,
        }
        Ok(plan)
    }

    pub fn delete(&self, plan: &DeletionPlan) -> Result<(), Problem> {
        for path in &plan.files {
            match self.files.fs.remove(path) {
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    return Err(io_error("cannot delete this file", path, &error));
                }
                _ => self.remove_empty_folders(path),
            }
        }
        Ok(())
    }

    fn add_level_to_plan(&self, level: &File, path: &Path, plan: &mut DeletionPlan) {
        self.add_draft_to_plan(path, plan);
        let ghost = ghost_path(path);
        if self.files.has_file(&ghost) {
            plan.ghosts = 1;
            plan.files.push(ghost);
        }
        // If the level is a link, the file that it points to still needs the mods.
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

    fn add_draft_to_plan(&self, level: &Path, plan: &mut DeletionPlan) {
        let draft = self.drafts.path_for(level);
        if self.files.has_file(&draft) {
            plan.drafts += 1;
            plan.files.push(draft);
        }
    }

    /// Returns the mods that a level lists and finds. A level that cannot be read has none.
    fn mods_listed_by(&self, level: &File) -> Vec<File> {
        let parsed = level.source(Kind::Level).and_then(|it| level::parse_with_errors(&it));
        let entries = parsed.map(|parsed| parsed.level.mods).unwrap_or_default();
        let find = |entry: &String| self.finder.find_from(level, Kind::Mod, entry.as_ref()).ok();
        entries.iter().filter_map(find).collect()
    }

    fn add_pack_to_plan(
        &self,
        pack: &Pack,
        place: &Path,
        plan: &mut DeletionPlan,
    ) -> Result<(), Problem> {
        let users = self.mod_users();
        let mut files = self.files.files_at(place)?;
        let is_one_file = files == [place];
        for found in self.finder.walk_pack(pack) {
            let file = match found {
                Ok(file) => file,
                // A pack's file that is broken can still be deleted.
                Err(_) if is_one_file => continue,
                Err(problem) => return Err(problem),
            };
            if file.is_pack_info() {
                continue;
            }
            if file.has_extension(Kind::Level) {
                plan.levels += 1;
                if let Some(level) = file.path()
                    && !plan.is_link
                {
                    self.add_draft_to_plan(level, plan);
                    plan.ghosts += usize::from(self.files.has_file(&ghost_path(level)));
                }
            } else if let Some(user) = users.outside(place, &file) {
                let kept = self.files.cwd.join(mod_path(&file));
                // The mod cannot be kept on its own if one file or link holds the whole pack.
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
        files.sort_by_key(|path| {
            Kind::Level.matches(path) && !path.ends_with(level::PackInfo::FILE)
        });
        plan.files.extend(files);
        Ok(())
    }

    fn add_mod_to_plan(
        &self,
        file: &File,
        place: &Path,
        plan: &mut DeletionPlan,
    ) -> Result<(), Problem> {
        plan.files = self.files.files_at(place)?;
        if plan.files.iter().any(|path| Kind::Level.matches(path)) {
            return Err(Problem::error("this mod stays, since its folder holds a level too"));
        }
        plan.files.sort_by_key(|path| Some(path.as_path()) == file.path());
        plan.listed_by = self.mod_users().of(file).iter().map(|it| it.name.clone()).collect();
        Ok(())
    }
}
