//! Turns a replay's header back into a level file and mod files.

use super::names::{is_portable, safe_name};
use super::{Kind, Store};
use crate::replay::Header;
use crate::script::split_setting;
use crate::text::{Problem, same_name};
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct Unpacked {
    pub level: PathBuf,
    pub mods: Vec<PathBuf>,
    pub warnings: Vec<Problem>,
}

impl Store {
    /// Writes every file directly in `folder`, or none if one is in the way or cannot be written.
    pub fn unpack(&self, header: &Header, folder: &Path) -> Result<Unpacked, Problem> {
        let names = file_names(header);
        let mut level = header.level.clone();
        // A name that itself ends like a file's would be taken for a path.
        let listed = |name: &String| match Kind::of(Path::new(name)) {
            Some(_) => format!("{name}.lua"),
            None => name.clone(),
        };
        level.mods = names.iter().map(listed).collect();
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
        let unpacked = Unpacked {
            level: folder.join(format!("{level_name}.ron")),
            mods: names.iter().map(|name| folder.join(format!("{name}.lua"))).collect(),
            warnings: (header.mods.iter().zip(&names))
                .filter(|(source, name)| source.name != **name)
                .map(|(source, name)| renamed(&source.name, name))
                .collect(),
        };
        let ron = level.to_ron();
        let mods = unpacked.mods.iter().zip(header.mods.iter().map(|source| &*source.text));
        self.write_all_or_none(
            folder,
            &mods.chain([(&unpacked.level, &*ron)]).collect::<Vec<_>>(),
        )?;
        Ok(unpacked)
    }

    fn write_all_or_none(&self, folder: &Path, files: &[(&PathBuf, &str)]) -> Result<(), Problem> {
        let full = |path: &Path| self.cwd.join(path);
        if let Some((path, _)) = files.iter().find(|(path, _)| self.files.is_taken(&full(path))) {
            let problem = Problem::error("this file already exists, so nothing was unpacked");
            return Err(problem.in_file(path.display()).note("give `-o` a new or an empty folder"));
        }
        self.create_folder(folder)?;
        for (done, (path, text)) in files.iter().enumerate() {
            if let Err(problem) = self.write_new(path, text.as_bytes()) {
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
        if !is_portable(&name) {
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
