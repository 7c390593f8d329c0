//! Creates and changes the user's levels and mods. This file names and creates them, and the others
//! copy, move, unpack and delete them. Paths are absolute unless they come from the user.

mod copy;
mod delete;
#[cfg(any(test, target_family = "wasm"))]
mod mod_files;
mod moving;
mod ownership;
mod pack_info;
#[cfg(any(test, target_family = "wasm"))]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
mod page_only;
mod unpack;

pub use copy::CopySource;
pub use delete::{DeleteTarget, DeletionPlan};
pub use unpack::Unpacked;

#[cfg(any(test, target_family = "wasm"))]
pub use {
    copy::LevelCopy,
    mod_files::{check_mod_name, check_path_in_mod, rename_settings},
    page_only::EditedFiles,
};

use super::drafts::Drafts;
use super::files::{File, Files, bundled};
use super::finder::Finder;
use super::kind::{DEFINITIONS_FILE, Kind};
use super::loader::{Loader, ghost_path};
use super::names::{is_plain, is_portable, numbered, safe_name, without_extension};
use super::templates::Template;
use crate::text::{Problem, same_name};
use std::path::{Path, PathBuf};

/// Creates, copies, moves, unpacks and deletes the user's levels and mods.
#[derive(Clone, Debug)]
pub struct Authoring {
    files: Files,
    finder: Finder,
    loader: Loader,
    drafts: Drafts,
}

/// Returns `given` without a level's extension, or an error if it is not a portable file name.
fn plain_name(given: &str) -> Result<String, Problem> {
    let name = without_extension(Kind::Level, given);
    if is_plain(name) && !name.ends_with('.') {
        return Ok(name.into());
    }
    let hint = safe_name(name);
    Err(Problem::error(format!("`{name}` cannot be a file's name; try `{hint}`")))
}

impl Authoring {
    pub(super) fn new(files: &Files, finder: &Finder, loader: &Loader, drafts: &Drafts) -> Self {
        Self {
            files: files.clone(),
            finder: finder.clone(),
            loader: loader.clone(),
            drafts: drafts.clone(),
        }
    }

    /// Creates a level's file, and returns its path. That is `wanted`, unless another window has
    /// taken it in the meantime. It never replaces a file.
    pub fn create_level(&self, wanted: &Path, text: &str) -> Result<PathBuf, Problem> {
        let mut path = wanted.to_path_buf();
        loop {
            match self.files.write_new(&path, text.as_bytes()) {
                Ok(()) => return Ok(path),
                Err(problem) if !self.files.fs.is_taken(&path) => return Err(problem),
                Err(_) => {
                    let folder = wanted.parent().unwrap_or(wanted);
                    path = self.free_path_in(folder, &self.files.file(wanted).name);
                }
            }
        }
    }

    /// Returns a path for a new level in the user's folder. The name gets a number if a level, a
    /// ghost, a draft or a folder already has it.
    pub fn free_level_path(&self, wanted: &str) -> PathBuf {
        self.free_path_in(&self.files.user_folder(Kind::Level), &safe_name(wanted).to_lowercase())
    }

    fn free_path_in(&self, folder: &Path, wanted: &str) -> PathBuf {
        let level_path = |name: &str| folder.join(format!("{name}.ron"));
        let is_free = |name: &String| {
            let level = level_path(name);
            let paths =
                [folder.join(name), ghost_path(&level), self.drafts.path_for(&level), level];
            !paths.iter().any(|path| self.files.fs.is_taken(path))
                && self.finder.find(Kind::Level, name.as_ref()).is_err()
        };
        level_path(&numbered(wanted).find(is_free).unwrap_or_default())
    }

    /// Returns the path at which to create a level that was not found. A name or `PACK/NAME` goes
    /// in the user's folder, and any other path stays where it points.
    pub fn new_level_path(&self, given: &Path) -> Result<PathBuf, Problem> {
        let name = plain_name(&given.file_name().unwrap_or_default().to_string_lossy())?;
        let folder = given.parent().unwrap_or(given);
        let is_path = Kind::Level.matches(given)
            || folder.iter().count() > 1
            || (folder != "" && self.files.fs.is_taken(&self.files.cwd.join(folder)));
        let root = if is_path {
            self.files.cwd.to_path_buf()
        } else {
            self.files.user_folder(Kind::Level)
        };
        Ok(root.join(folder).join(name + ".ron"))
    }

    /// Returns the path that `level` would have under another name or in another of the user's
    /// packs, or an error if that is taken. A `pack` of `None` keeps the folder, and `Some("")`
    /// means no pack.
    pub fn moved_path(
        &self,
        level: &Path,
        pack: Option<&str>,
        name: &str,
    ) -> Result<PathBuf, Problem> {
        let folder = match pack {
            None => level.parent().unwrap_or(level).into(),
            Some("") => self.files.user_folder(Kind::Level),
            Some(pack) => {
                let known = self.pack_folders().into_iter().find(|it| same_name(it, pack));
                self.files
                    .user_folder(Kind::Level)
                    .join(known.map_or_else(|| plain_name(pack), Ok)?)
            }
        };
        let name = plain_name(name)?;
        let path = folder.join(format!("{name}.ron"));
        let is_loose = folder == self.files.user_folder(Kind::Level);
        let is_built_in =
            |it: &File| same_name(&it.name, &name) && self.finder.pack_of(it).is_none();
        if is_loose && path != level && bundled::files(Kind::Level).iter().any(is_built_in) {
            let message = format!("a built-in level is called `{name}`; choose another file name");
            return Err(Problem::error(message));
        }
        let twin = self
            .finder
            .find_in_folder(&folder, Kind::Level, &name)
            .and_then(|it| it.path().map(PathBuf::from));
        let mut others = twin.into_iter().chain([path.clone(), ghost_path(&path)]);
        match others
            .find(|it| self.files.fs.is_taken(it) && it != level && *it != ghost_path(level))
        {
            Some(other) => {
                let other = other.file_name().unwrap_or_default().display();
                Err(Problem::error(format!("there is a file called `{other}` there already")))
            }
            None => Ok(path),
        }
    }

    /// Returns the names of the user's folders that hold levels.
    pub fn pack_folders(&self) -> Vec<String> {
        let entries = self.files.entries(&self.files.user_folder(Kind::Level)).unwrap_or_default();
        let mut names = Vec::new();
        for (path, is_folder) in entries {
            if is_folder
                && let Some(name) = path.file_name().and_then(|name| name.to_str())
                && is_portable(name)
                && !self.finder.files_in(&path, Kind::Level).is_empty()
            {
                names.push(name.into());
            }
        }
        names
    }

    /// Creates a file from a template in the user's folder. `name` may include the extension.
    pub fn create_from_template(&self, template: Template, name: &str) -> Result<PathBuf, Problem> {
        let kind = template.kind();
        let name = without_extension(kind, name);
        if !is_plain(name) {
            let problem =
                Problem::error(format!("`{name}` cannot be the name of a {}", kind.name()));
            return Err(problem.note(format!("give a plain name, such as `{}`", safe_name(name))));
        }
        let folder = self.files.user_folder(kind);
        if let Some(file) = self.finder.find_in_folder(&folder, kind, name) {
            let problem = Problem::error("this file already exists, and is left as it is");
            return Err(problem.in_file(file).note("edit it, or choose another name"));
        }
        let path = folder.join(format!("{name}.{}", kind.extension()));
        self.files.write_new(&path, template.text(name).as_bytes())?;
        Ok(path)
    }

    /// Writes the Lua API's `definitions` in the user's `scripts` folder. It adds a configuration
    /// for the Lua language server, unless there is one.
    pub fn write_lua_definitions(&self, definitions: &str) -> Result<(), Problem> {
        let folder = self.files.user_folder(Kind::Mod);
        self.files.write(&folder.join(DEFINITIONS_FILE), definitions.as_bytes())?;
        let configs = [".luarc.json", ".luarc.jsonc"].map(|name| folder.join(name));
        if configs.iter().any(|config| self.files.fs.is_taken(config)) {
            return Ok(());
        }
        self.files.write_new(&configs[0], include_bytes!("../templates/luarc.json"))
    }
}
