//! Turns a replay's header back into a level file and mod files.

use super::names::{is_portable, safe_name};
use super::{Kind, Store};
use crate::replay::Header;
use crate::script::split_setting;
use crate::text::folder::MAIN_FILE;
use crate::text::{Problem, Source, same_name};
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct Unpacked {
    pub level: PathBuf,
    /// Every file of every mod.
    pub mods: Vec<PathBuf>,
    pub warnings: Vec<Problem>,
}

impl Store {
    /// Writes every file inside `folder`, or none if one is in the way or cannot be written.
    pub fn unpack(&self, header: &Header, folder: &Path) -> Result<Unpacked, Problem> {
        let names = file_names(header);
        let mut level = header.level.clone();
        let listed = |(source, name): (&Source, &String)| match Kind::of(Path::new(name)) {
            // By its bare name, any single file would be found first.
            _ if !source.others.is_empty() => format!("{name}/"),
            // A name that itself ends like a file's would be taken for a path.
            Some(_) => format!("{name}.lua"),
            None => name.clone(),
        };
        level.mods = header.mods.iter().zip(&names).map(listed).collect();
        for (key, value) in &header.settings {
            let renamed = split_setting(key, &header.mods)
                .map(|(index, rest)| format!("{}.{rest}", names[index]));
            level.settings.insert(renamed.unwrap_or_else(|| key.clone()), value.clone());
        }

        let level_name = if is_portable(&header.level_id) {
            header.level_id.clone()
        } else {
            safe_name(&header.level_id)
        };
        let mut files = Vec::new();
        for (source, name) in header.mods.iter().zip(&names) {
            files.extend(self.files_of(source, name, folder)?);
        }
        let unpacked = Unpacked {
            level: folder.join(format!("{level_name}.ron")),
            mods: files.iter().map(|(path, _)| path.clone()).collect(),
            warnings: (header.mods.iter().zip(&names))
                .filter(|(source, name)| source.name != **name)
                .map(|(source, name)| renamed(&source.name, name))
                .collect(),
        };
        let ron = level.to_ron();
        files.push((unpacked.level.clone(), ron.as_bytes()));
        self.write_all_or_none(folder, &files)?;
        Ok(unpacked)
    }

    fn files_of<'a>(
        &self,
        source: &'a Source,
        name: &str,
        folder: &Path,
    ) -> Result<Vec<(PathBuf, &'a [u8])>, Problem> {
        if source.others.is_empty() {
            return Ok(vec![(folder.join(format!("{name}.lua")), source.text.as_bytes())]);
        }
        // Only a new folder is sure to hold no link that leads elsewhere, and no stray part.
        let root = folder.join(name);
        self.expect_free(&root)?;
        let mut files = vec![(root.join(MAIN_FILE), source.text.as_bytes())];
        for (path, bytes) in source.others.iter() {
            if cfg!(windows) && !path.split('/').all(is_portable) {
                let message = format!("`{path}` of the mod `{name}` cannot be a file's name here");
                return Err(Problem::error(message));
            }
            files.push((root.join(path), bytes));
        }
        Ok(files)
    }

    fn expect_free(&self, path: &Path) -> Result<(), Problem> {
        if !self.files.is_taken(&self.cwd.join(path)) {
            return Ok(());
        }
        let problem = Problem::error("this file already exists, so nothing was unpacked");
        Err(problem.in_file(path.display()).note("give `-o` a new or an empty folder"))
    }

    fn write_all_or_none(&self, folder: &Path, files: &[(PathBuf, &[u8])]) -> Result<(), Problem> {
        let full = |path: &Path| self.cwd.join(path);
        files.iter().try_for_each(|(path, _)| self.expect_free(path))?;
        for (done, (path, bytes)) in files.iter().enumerate() {
            let made = self.create_folder(path.parent().unwrap_or(folder));
            if let Err(problem) = made.and_then(|()| self.write_new(path, bytes)) {
                files[..done].iter().for_each(|(path, _)| drop(self.files.remove(&full(path))));
                return Err(problem);
            }
        }
        Ok(())
    }
}

/// A mod keeps its name wherever a file can bear it, since its random numbers depend on that name.
fn file_names(header: &Header) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for source in &header.mods {
        let mut name = source.name.clone();
        let is_reserved = !source.others.is_empty() && name == Kind::Mod.folder();
        if !is_portable(&name) || is_reserved {
            name = safe_name(&name);
            let others = || header.mods.iter().map(|other| &other.name).chain(&names);
            while others().any(|other| same_name(other, &name)) {
                name.push('_');
            }
        }
        names.push(name);
    }
    names
}

fn renamed(name: &str, file: &str) -> Problem {
    Problem::warning(format!("the mod `{name}` cannot be a file's name, and is now `{file}`"))
        .note("a mod's random numbers depend on its name, so it may play differently")
}
