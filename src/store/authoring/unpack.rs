//! Turns a replay's header, or a pack, back into files of levels and mods.

use super::Authoring;
use crate::replay::{Header, Replay};
use crate::script::split_setting;
use crate::store::files::Files;
use crate::store::kind::Kind;
use crate::store::names::{is_portable, level_file_name, safe_name};
use crate::store::pack_format::PackContents;
use crate::text::folder::MAIN_FILE;
use crate::text::{Problem, Source, same_name};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Debug)]
pub struct Unpacked {
    /// Of a pack, the first.
    pub level: PathBuf,
    /// Every other file.
    pub others: Vec<PathBuf>,
    pub warnings: Vec<Problem>,
}

/// What is about to be written inside one folder.
struct Unpacking<'a> {
    disk: &'a Files,
    folder: &'a Path,
    mods: &'a [Source],
    /// What each of those is called there.
    names: Vec<String>,
    files: Vec<(PathBuf, Payload)>,
}

enum Payload {
    Bytes(Arc<[u8]>),
    /// Each ghost's text repeats its mods, so only one is made at a time.
    Ghost(Box<Replay>),
}

impl Payload {
    fn text(text: &str) -> Self {
        Self::Bytes(text.as_bytes().into())
    }

    fn into_bytes(self) -> Arc<[u8]> {
        match self {
            Self::Bytes(bytes) => bytes,
            Self::Ghost(ghost) => ghost.to_text().into_bytes().into(),
        }
    }
}

/// Each of these writes only inside `folder`, and nothing if a file is in the way or cannot be
/// written.
impl Authoring {
    pub fn unpack(&self, header: &Header, folder: &Path) -> Result<Unpacked, Problem> {
        let mut unpacking = Unpacking::new(&self.files, &header.mods, folder);
        let listed = header.mods.iter().map(|source| unpacking.listed(source)).collect();
        unpacking.add_level(header, listed);
        unpacking.finish()
    }

    pub fn unpack_pack(&self, packed: &PackContents, folder: &Path) -> Result<Unpacked, Problem> {
        let mut unpacking = Unpacking::new(&self.files, &packed.mods, folder);
        for entry in &packed.levels {
            let header = packed.header(entry);
            let own_path = |name: &str| format!("{}/{name}", entry.folder_of_mods());
            let listed = header.mods.iter().map(|source| {
                let listed = unpacking.listed(source);
                if entry.mods.contains(source) { own_path(&listed) } else { listed }
            });
            let listed = listed.collect();
            unpacking.add_level(&header, listed);
            for source in &entry.mods {
                let path = own_path(unpacking.name_of(source));
                unpacking.add_mod(source, &path)?;
            }
            if let Some(ghost) = packed.ghost(entry) {
                unpacking.add(&entry.id, Kind::Replay, Payload::Ghost(ghost.into()));
            }
        }
        unpacking.finish()
    }

    /// Adds the files that a mod would have in `folder` to `files`, and writes nothing. It returns the
    /// mod's name there, and its path from the folder.
    pub(super) fn plan_mod(
        &self,
        source: &Source,
        folder: &Path,
        files: &mut Vec<(PathBuf, Arc<[u8]>)>,
    ) -> Result<(String, String), Problem> {
        let mut unpacking = Unpacking::new(&self.files, std::slice::from_ref(source), folder);
        let name = unpacking.names[0].clone();
        unpacking.add_mod(source, &name)?;
        files.extend(unpacking.files.into_iter().map(|(path, body)| (path, body.into_bytes())));
        let path = if is_folder(source) { format!("{name}/") } else { format!("{name}.lua") };
        Ok((name, path))
    }
}

impl<'a> Unpacking<'a> {
    fn new(disk: &'a Files, mods: &'a [Source], folder: &'a Path) -> Self {
        Self { disk, folder, mods, names: file_names(mods), files: Vec::new() }
    }

    fn add(&mut self, name: &str, kind: Kind, body: Payload) {
        self.files.push((self.folder.join(format!("{name}.{}", kind.ending())), body));
    }

    fn name_of<'s>(&'s self, source: &'s Source) -> &'s str {
        let index = self.mods.iter().position(|other| other.name == source.name);
        index.map_or(&source.name, |index| &self.names[index])
    }

    /// What a level in the folder must list to find this mod.
    fn listed(&self, source: &Source) -> String {
        let name = self.name_of(source);
        match Kind::of(Path::new(name)) {
            // The slash keeps a single file of the same name from being found first.
            _ if is_folder(source) => format!("{name}/"),
            // A name that itself ends like a file's would be taken for a path.
            Some(_) => format!("{name}.lua"),
            None => name.into(),
        }
    }

    /// `listed` is what the level must list to find each of its mods.
    fn add_level(&mut self, header: &Header, listed: Vec<String>) {
        let mut level = header.level.clone();
        level.mods = listed;
        for (key, value) in &header.settings {
            let renamed = split_setting(key, &header.mods)
                .map(|(index, rest)| format!("{}.{rest}", self.name_of(&header.mods[index])));
            level.settings.insert(renamed.unwrap_or_else(|| key.clone()), value.clone());
        }
        self.add(&level_file_name(&header.level_id), Kind::Level, Payload::text(&level.to_ron()));
    }

    fn add_mod(&mut self, source: &Source, name: &str) -> Result<(), Problem> {
        if !is_folder(source) {
            self.add(name, Kind::Mod, Payload::text(&source.text));
            return Ok(());
        }
        // Only a new folder is sure to hold no link that leads elsewhere, and no stray part.
        let root = self.folder.join(name);
        self.expect_free(&root)?;
        self.files.push((root.join(MAIN_FILE), Payload::text(&source.text)));
        for (path, bytes) in source.others.iter() {
            if cfg!(windows) && !path.split('/').all(is_portable) {
                let message = format!("`{path}` of the mod `{name}` cannot be a file's name here");
                return Err(Problem::error(message));
            }
            self.files.push((root.join(path), Payload::Bytes(Arc::clone(bytes))));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Unpacked, Problem> {
        let mut warnings = Vec::new();
        for (source, name) in self.mods.iter().zip(self.names.clone()) {
            self.add_mod(source, &name)?;
            warnings.extend((source.name != name).then(|| renamed(&source.name, &name)));
        }
        let mut paths = Vec::from_iter(self.files.iter().map(|(path, _)| path.clone()));
        paths.iter().try_for_each(|path| self.expect_free(path))?;
        // Levels are written last, so that a game which sees one finds its mods.
        let files = self.files.into_iter().rev().map(|(path, body)| (path, body.into_bytes()));
        self.disk.write_all_or_none(files)?;
        Ok(Unpacked { level: paths.remove(0), others: paths, warnings })
    }

    fn expect_free(&self, path: &Path) -> Result<(), Problem> {
        if !self.disk.fs.is_taken(&self.disk.cwd.join(path)) {
            return Ok(());
        }
        let problem = Problem::error("this file already exists, so nothing was unpacked");
        Err(problem.in_file(path.display()).note("give `-o` a new or an empty folder"))
    }
}

/// As a single file, a mod called `init` would turn the folder that it lies in into a mod.
fn is_folder(source: &Source) -> bool {
    !source.others.is_empty() || same_name(&format!("{}.lua", source.name), MAIN_FILE)
}

/// A mod keeps its name wherever a file can bear it, since its random numbers depend on that name.
fn file_names(mods: &[Source]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for source in mods {
        let mut name = source.name.clone();
        let is_reserved = !source.others.is_empty() && name == Kind::Mod.folder();
        if !is_portable(&name) || is_reserved {
            name = safe_name(&name);
            let others = || mods.iter().map(|other| &other.name).chain(&names);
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
