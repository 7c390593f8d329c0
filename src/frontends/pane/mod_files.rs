//! The pane's File menu and drag and drop: adding, renaming, deleting and downloading a mod's
//! files. A mod that is not the user's is copied first, as it is for an edit.

use super::dropped::{DroppedFile, is_pack_info, take_folder_mods};
use super::game_files::{FileKind, GameFiles, SaveTarget};
use super::{Pane, PaneFile, STARTER_NAME, no_longer_listed};
use crate::screens::Shell;
use crate::store::{File, Kind, backup, check_mod_name, check_path_in_mod, rename_settings};
use crate::text::folder::{MAIN_FILE, is_part};
use crate::text::{Problem, Source, counted, same_name};
use std::path::{Path, PathBuf};

impl Pane {
    /// Adds an empty Lua module to the mod of the file `label`.
    pub fn add_file(&mut self, label: &str, name: &str, shell: &mut Shell) -> Result<(), Problem> {
        let path = with_extension(name, "lua");
        let mod_name = self.file(label)?.mod_name().to_owned();
        self.check_is_free(&mod_name, &path)?;
        let files = [(path.clone(), b"local M = {}\n\nreturn M\n".to_vec())];
        let mod_file = self.own_mod(&mod_name, shell)?;
        self.write_files(&mod_file, &files, shell)?;
        self.select(&mod_name, &path);
        Ok(())
    }

    /// Removes the mods, Lua files and assets from the files dropped on the pane, and adds them to
    /// the level. `label` is the file that the pane is showing.
    pub fn take_dropped(
        &mut self,
        label: &str,
        files: &mut Vec<DroppedFile>,
        shell: &mut Shell,
    ) -> Result<(), Problem> {
        // A pack is opened whole, wherever it is dropped.
        if files.iter().any(is_pack_info) {
            return Ok(());
        }
        let mods = take_folder_mods(files)?;
        let parts = Vec::from_iter(files.extract_if(.., |(path, _)| is_part(path)));
        if !parts.is_empty() {
            self.add_dropped_files(label, parts, shell)?;
        }
        mods.into_iter().try_for_each(|source| self.add_dropped_mod(source, shell))
    }

    /// Adds dropped files, given with their paths, to the mod of the file `label`. If that file is
    /// the level, they go to its first mod.
    fn add_dropped_files(
        &mut self,
        label: &str,
        mut files: Vec<DroppedFile>,
        shell: &mut Shell,
    ) -> Result<(), Problem> {
        let file = self.file(label)?;
        let file = if file.kind == FileKind::Level { &self.files()[0] } else { file };
        if file.kind == FileKind::Level {
            return Err(Problem::error("mend the level first, so that its mods can be found"));
        }
        let mod_name = file.mod_name().to_owned();
        for (path, _) in &mut files {
            if same_name(path, &format!("{mod_name}.lua")) || path == MAIN_FILE {
                *path = MAIN_FILE.into();
            } else {
                check_path_in_mod(path)?;
            }
        }
        let mod_file = self.own_mod(&mod_name, shell)?;
        let replaced = self.write_files(&mod_file, &files, shell)?;
        let mut news =
            format!("Added {} to {}", counted(files.len() as u64, "file"), mod_file.name);
        if replaced > 0 {
            news += &format!(", replacing {replaced}");
        }
        shell.ctx.notify_once_stored(news);
        Ok(())
    }

    /// Adds a dropped folder mod to the level, or updates the level's mod of that name with it.
    fn add_dropped_mod(&mut self, source: Source, shell: &mut Shell) -> Result<(), Problem> {
        let listed = self.file_in_mod(&source.name, MAIN_FILE);
        let Some(main) = listed.filter(|main| !matches!(main.target, SaveTarget::Starter)) else {
            return self.add_mod(source, shell);
        };
        let mut files = vec![(MAIN_FILE.into(), source.text.as_bytes().to_vec())];
        files.extend(source.others.iter().map(|(path, bytes)| (path.clone(), bytes.to_vec())));
        self.add_dropped_files(&main.label.clone(), files, shell)
    }

    /// Renames a file within its mod. For a mod's main file, it renames the mod.
    pub fn rename(&mut self, label: &str, name: &str, shell: &mut Shell) -> Result<(), Problem> {
        let file = self.file(label)?.clone();
        let authoring = shell.ctx.store.authoring.clone();
        if file.kind == FileKind::Main {
            let name = name.strip_suffix(".lua").unwrap_or(name);
            if name == file.mod_name() {
                return Ok(());
            }
            check_mod_name(name)?;
            let mod_file = self.own_mod(file.mod_name(), shell)?;
            let renamed = authoring.rename_mod(&mod_file, name)?;
            self.follow_mod(&mod_file, Some(&renamed), shell);
            self.select(name, MAIN_FILE);
        } else {
            let path = with_extension(name, file.kind.extension());
            if path == file.path_in_mod() {
                return Ok(());
            }
            self.check_is_free(file.mod_name(), &path)?;
            let mod_file = self.own_mod(file.mod_name(), shell)?;
            authoring.rename_in_mod(&mod_file, file.path_in_mod(), &path)?;
            self.read(&shell.ctx.store);
            self.select(&mod_file.name, &path);
        }
        if let Some(selection) = &mut self.selection {
            selection.is_renamed = file.kind.is_text();
        }
        Ok(())
    }

    /// Deletes a file of a mod. For a mod's main file, it takes the mod out of the level, and deletes
    /// it if it is the user's and no other level lists it.
    pub fn delete(&mut self, label: &str, shell: &mut Shell) -> Result<(), Problem> {
        let file = self.file(label)?.clone();
        let authoring = shell.ctx.store.authoring.clone();
        match (file.kind, &file.target) {
            (FileKind::Level, _) | (_, SaveTarget::Starter) => return Ok(()),
            (FileKind::Main, target) => {
                if let SaveTarget::Borrowed(source, _) = target
                    && !self.is_yours()
                {
                    self.make_mod_private(source.clone(), shell)?;
                }
                if let Some(level) = self.listing.as_ref().and_then(GameFiles::own_level) {
                    authoring.unlist_mod(level, file.mod_name())?;
                }
                if let SaveTarget::Own(main) = target {
                    let mod_file = mod_at(main, shell)?;
                    authoring.delete_mod_if_unlisted(&mod_file)?;
                    self.follow_mod(&mod_file, None, shell);
                }
            }
            _ => {
                let mod_file = self.own_mod(file.mod_name(), shell)?;
                authoring.delete_in_mod(&mod_file, file.path_in_mod())?;
            }
        }
        self.read(&shell.ctx.store);
        Ok(())
    }

    /// Downloads the level's text, or the whole mod of the file `label`: one Lua file, or else a zip.
    pub fn download(&self, label: &str, shell: &mut Shell) -> Result<(), Problem> {
        let file = self.file(label)?;
        if file.kind == FileKind::Level || !file.label.contains('/') {
            let (name, extension) = file.label.rsplit_once('.').unwrap_or_default();
            shell.ctx.save_export(name, extension, Ok(file.contents.as_bytes().into()));
            return Ok(());
        }
        let source = match self.main_file(file.mod_name())?.target.clone() {
            SaveTarget::Own(main) => mod_at(&main, shell)?.source(Kind::Mod)?,
            SaveTarget::Borrowed(source, _) => source,
            SaveTarget::Starter | SaveTarget::LevelToCopy => return Err(no_longer_listed(label)),
        };
        shell.ctx.save_export(&source.name, "zip", backup::zip_of_mod(&source));
        Ok(())
    }

    fn file(&self, label: &str) -> Result<&PaneFile, Problem> {
        self.files().iter().find(|file| file.label == label).ok_or_else(|| no_longer_listed(label))
    }

    fn main_file(&self, mod_name: &str) -> Result<&PaneFile, Problem> {
        self.file_in_mod(mod_name, MAIN_FILE).ok_or_else(|| no_longer_listed(mod_name))
    }

    fn check_is_free(&self, mod_name: &str, path: &str) -> Result<(), Problem> {
        check_path_in_mod(path)?;
        let is_taken =
            |file: &PaneFile| file.mod_name() == mod_name && same_name(file.path_in_mod(), path);
        if self.files().iter().any(is_taken) {
            return Err(Problem::error(format!("{mod_name} already has a file called `{path}`")));
        }
        Ok(())
    }

    /// Returns the user's own copy of a mod, after making one if need be. That may take two steps,
    /// since the copy of a level still lists a built-in mod by its name.
    fn own_mod(&mut self, name: &str, shell: &mut Shell) -> Result<File, Problem> {
        for _ in 0..2 {
            let main = self.main_file(name)?.clone();
            match main.target {
                SaveTarget::Borrowed(source, _) => self.make_mod_private(source, shell)?,
                SaveTarget::Starter => {
                    self.add_mod(Source::lua(STARTER_NAME, &main.contents), shell)?
                }
                SaveTarget::Own(_) | SaveTarget::LevelToCopy => break,
            }
        }
        match &self.main_file(name)?.target {
            SaveTarget::Own(main) => mod_at(main, shell),
            _ => Err(no_longer_listed(name)),
        }
    }

    /// Writes files into a mod, and returns how many of its files they replaced.
    fn write_files(
        &mut self,
        mod_file: &File,
        files: &[DroppedFile],
        shell: &mut Shell,
    ) -> Result<usize, Problem> {
        let (now, replaced) = shell.ctx.store.authoring.write_in_mod(mod_file, files)?;
        self.follow_mod(mod_file, Some(&now), shell);
        Ok(replaced)
    }

    /// Updates the references to a mod that has moved, or has been deleted if `now` is `None`.
    /// Apart from the level's own list, the player may have switched it on for this game or for all
    /// games.
    fn follow_mod(&mut self, before: &File, now: Option<&File>, shell: &mut Shell) {
        let new_name = now.map(|file| file.name.clone());
        let is_it = |given: &Path| {
            given.file_stem().is_some_and(|stem| same_name(&stem.to_string_lossy(), &before.name))
        };
        if let Some(mut request) = shell.request().filter(|it| it.mods.iter().any(|it| is_it(it))) {
            let follow = |given: PathBuf| {
                if is_it(&given) { new_name.clone().map(PathBuf::from) } else { Some(given) }
            };
            request.mods = request.mods.into_iter().filter_map(follow).collect();
            rename_settings(&mut request.settings, &before.name, new_name.as_deref());
            shell.play_instead(request);
        }
        let is_chosen = shell.ctx.preferences.mods.contains(&before.name);
        if is_chosen && shell.ctx.store.finder.find(Kind::Mod, before.name.as_ref()).is_err() {
            shell.ctx.change_preferences(|preferences| {
                let follow = |name| if name == before.name { new_name.clone() } else { Some(name) };
                preferences.mods = preferences.mods.drain(..).filter_map(follow).collect();
                rename_settings(&mut preferences.settings, &before.name, new_name.as_deref());
            });
        }
        self.follow_screen(shell);
    }
}

/// Returns the mod whose main file is at this path.
fn mod_at(main: &Path, shell: &Shell) -> Result<File, Problem> {
    let place = if main.ends_with(MAIN_FILE) { main.parent().unwrap_or(main) } else { main };
    shell.ctx.store.finder.find(Kind::Mod, place)
}

fn with_extension(name: &str, extension: &str) -> String {
    let has_it = Path::new(name).extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    if has_it { name.into() } else { format!("{name}.{extension}") }
}
