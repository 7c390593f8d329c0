//! Writes the levels and mods of a replay or a pack as files.
//!
//! Unpacking writes only inside the given folder. It writes nothing if a file is in the way or
//! cannot be written.

use super::Authoring;
use crate::level::{PackInfo, rewrite};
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
    /// The level's file. For a pack, this is the first level.
    pub level: PathBuf,
    /// Every other file.
    pub others: Vec<PathBuf>,
    pub warnings: Vec<Problem>,
}

/// The files that are about to be written in one folder.
struct UnpackPlan<'a> {
    disk: &'a Files,
    folder: &'a Path,
    mods: &'a [Source],
    /// The file name of each of `mods`, without an extension.
    names: Vec<String>,
    files: Vec<(PathBuf, Payload)>,
}

enum Payload {
    Bytes(Arc<[u8]>),
    /// A ghost's text repeats its mods, so it is generated only when it is written, to save memory.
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

impl Authoring {
    pub fn unpack(&self, header: &Header, folder: &Path) -> Result<Unpacked, Problem> {
        let mut plan = UnpackPlan::new(&self.files, &header.mods, folder);
        let listed = header.mods.iter().map(|source| plan.listed(source)).collect();
        plan.add_level(header, None, listed);
        plan.finish()
    }

    pub fn unpack_pack(&self, contents: &PackContents, folder: &Path) -> Result<Unpacked, Problem> {
        let mut plan = UnpackPlan::new(&self.files, &contents.mods, folder);
        for entry in &contents.levels {
            let header = contents.header(entry);
            let own_path = |name: &str| format!("{}/{name}", entry.folder_of_mods());
            let listed = header.mods.iter().map(|source| {
                let listed = plan.listed(source);
                if entry.mods.contains(source) { own_path(&listed) } else { listed }
            });
            let listed = listed.collect();
            plan.add_level(&header, entry.commented_text.as_deref(), listed);
            for source in &entry.mods {
                let path = own_path(plan.name_of(source));
                plan.add_mod(source, &path)?;
            }
            if let Some(ghost) = contents.ghost(entry) {
                plan.add(&entry.id, Kind::Replay, Payload::Ghost(ghost.into()));
            }
        }
        if let Some(info) = &contents.info {
            plan.files.push((folder.join(PackInfo::FILE), Payload::text(&info.file_text())));
            if let Some(png) = &info.cover_png {
                plan.files.push((folder.join(&info.cover), Payload::Bytes(png.clone())));
            }
        }
        plan.finish()
    }

    /// Adds the files that a mod would have in `folder` to `files`, and writes nothing. Returns the
    /// mod's name there, and its path inside the folder.
    pub(super) fn plan_mod(
        &self,
        source: &Source,
        folder: &Path,
        files: &mut Vec<(PathBuf, Arc<[u8]>)>,
    ) -> Result<(String, String), Problem> {
        let mut plan = UnpackPlan::new(&self.files, std::slice::from_ref(source), folder);
        let name = plan.names[0].clone();
        plan.add_mod(source, &name)?;
        files.extend(plan.files.into_iter().map(|(path, body)| (path, body.into_bytes())));
        let path = if is_folder(source) { format!("{name}/") } else { format!("{name}.lua") };
        Ok((name, path))
    }
}

impl<'a> UnpackPlan<'a> {
    fn new(disk: &'a Files, mods: &'a [Source], folder: &'a Path) -> Self {
        Self { disk, folder, mods, names: file_names(mods), files: Vec::new() }
    }

    fn add(&mut self, name: &str, kind: Kind, body: Payload) {
        self.files.push((self.folder.join(format!("{name}.{}", kind.extension())), body));
    }

    fn name_of<'s>(&'s self, source: &'s Source) -> &'s str {
        let index = self.mods.iter().position(|other| other.name == source.name);
        index.map_or(&source.name, |index| &self.names[index])
    }

    /// Returns the entry that a level in the folder must list to find this mod.
    fn listed(&self, source: &Source) -> String {
        let name = self.name_of(source);
        match Kind::of(Path::new(name)) {
            // The slash keeps a single file of the same name from being found first.
            _ if is_folder(source) => format!("{name}/"),
            // A name that ends in an extension would be taken for a path.
            Some(_) => format!("{name}.lua"),
            None => name.into(),
        }
    }

    /// Adds a level's file. `listed` has the entries that find its mods, and `original` has its
    /// comments.
    fn add_level(&mut self, header: &Header, original: Option<&str>, listed: Vec<String>) {
        let mut level = header.level.clone();
        level.mods = listed;
        for (key, value) in &header.settings {
            let renamed = split_setting(key, &header.mods)
                .map(|(index, rest)| format!("{}.{rest}", self.name_of(&header.mods[index])));
            level.settings.insert(renamed.unwrap_or_else(|| key.clone()), value.clone());
        }
        let name = level_file_name(&header.level_id);
        self.add(&name, Kind::Level, Payload::text(&rewrite::text_like(original, &level, &name)));
    }

    fn add_mod(&mut self, source: &Source, name: &str) -> Result<(), Problem> {
        if !is_folder(source) {
            self.add(name, Kind::Mod, Payload::text(&source.text));
            return Ok(());
        }
        // Only a new folder is sure to hold no stray file, and no link that leads elsewhere.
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
        // Levels are written last, so that a running game which sees one also finds its mods.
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

/// Whether a mod must be written as a folder. That includes a mod called `init`, which as a single
/// file would turn its parent folder into a mod.
fn is_folder(source: &Source) -> bool {
    !source.others.is_empty() || same_name(&format!("{}.lua", source.name), MAIN_FILE)
}

/// Returns a file name for each mod. A mod keeps its name if that is a valid file name, since the
/// name seeds its random numbers.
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
