//! Installs a received pack in the user's `levels` folder, as a new pack or as an update.

use super::{Packs, compare};
use crate::store::files::{File, Location, Pack};
use crate::store::kind::Kind;
use crate::store::names::{numbered, portable_name};
use crate::store::pack_format::{self, PackContents};
use crate::text::{Problem, same_name};
use std::path::{Path, PathBuf};

/// The folder, inside the user's, that keeps the old file of each updated pack.
const REPLACED_FOLDER: &str = "replaced";

/// A received pack that is another version of an installed one. Nothing has been written yet.
#[derive(Clone, Debug)]
pub struct PackUpdate {
    pub installed: Pack,
    pub contents: PackContents,
    /// The file that the pack arrived in.
    pub origin: PathBuf,
}

impl Packs {
    /// Installs a pack that arrived in the file `origin`, unless the user has it already under any
    /// name. Returns the installed pack, and whether it is new. If another pack has its name, it
    /// gets a number.
    pub fn install(&self, contents: &PackContents, origin: &Path) -> Result<(Pack, bool), Problem> {
        let base = wanted_name(contents, origin);
        if let Some(copy) = self.installed_copy(contents, &base) {
            return Ok((copy, false));
        }
        let packs = self.finder.packs();
        let is_free = |name: &String| !packs.iter().any(|(pack, _)| same_name(&pack.name, name));
        let name = numbered(&base).find(is_free).unwrap_or_default();
        let wanted =
            self.files.user_folder(Kind::Level).join(format!("{name}.{}", Pack::EXTENSION));
        let path = self.files.write_numbered(&wanted, contents.to_text().as_bytes())?;
        Ok((Pack::in_file(&path), true))
    }

    /// Returns the built-in level that is all that a received pack holds, as in a page of that
    /// level. There is then nothing to install. A copy that is installed already has records of
    /// its own, so with one this returns `None`.
    pub fn built_in_level(&self, contents: &PackContents) -> Option<File> {
        let [entry] = &contents.levels[..] else { return None };
        let level =
            self.finder.find(Kind::Level, entry.id.as_ref()).ok().filter(File::is_built_in)?;
        let (built_in, _) = self.build(&entry.id, std::slice::from_ref(&level)).ok()?;
        let is_installed = || self.installed_copy(contents, &contents.name).is_some();
        (compare::has_all_of(&built_in, contents) && !is_installed()).then_some(level)
    }

    /// Like [`Self::built_in_level`], for a pack that is about to be passed to `Store::open_pack`.
    /// A `.pack` file is left out, since its author may be editing it while it is played.
    pub fn built_in_level_for_file(&self, pack: &Pack) -> Option<File> {
        let path = pack.file().filter(|path| !Pack::has_extension(path))?;
        self.built_in_level(&self.finder.read_pack_file(path).ok()?.contents)
    }

    /// Returns the update to offer for a pack that arrived in the file `origin`, if there is one.
    /// Only a `.pack` file in the user's folder is ever updated, and never a folder of their own
    /// levels.
    pub fn find_update(&self, contents: &PackContents, origin: &Path) -> Option<PackUpdate> {
        let name = wanted_name(contents, origin);
        if self.installed_copy(contents, &name).is_some() {
            return None;
        }
        let folder = self.files.user_folder(Kind::Level);
        let likeness = |pack: Pack| {
            let path = pack.file().filter(|path| path.starts_with(&folder))?;
            let old = self.finder.read_pack_file(path).ok()?.contents;
            let is_namesake = same_name(&pack.name, &name) || same_name(&old.name, &contents.name);
            if !is_namesake || !compare::is_other_version(&old, contents) {
                return None;
            }
            Some((compare::equal_levels(&old, contents), pack))
        };
        let versions = self.finder.possible_packs().into_iter().filter_map(likeness);
        let (_, installed) = versions.max_by_key(|(equal_levels, _)| *equal_levels)?;
        Some(PackUpdate { installed, contents: contents.clone(), origin: origin.into() })
    }

    /// Like [`Self::find_update`], for a pack that is about to be passed to `Store::open_pack`.
    pub fn find_update_for_file(&self, pack: &Pack) -> Option<PackUpdate> {
        let path = self.file_to_install(pack)?;
        self.find_update(&self.finder.read_pack_file(path).ok()?.contents, path)
    }

    /// Replaces the installed pack, and returns the path at which its old file is kept.
    pub fn apply_update(&self, update: &PackUpdate) -> Result<PathBuf, Problem> {
        let Location::File(path) = &update.installed.location else {
            return Err(Problem::error("only a pack's file can be updated"));
        };
        let old = self.files.file(path).bytes_within("pack", pack_format::MAX_BYTES)?;
        let wanted =
            self.files.home.join(REPLACED_FOLDER).join(path.file_name().unwrap_or_default());
        let kept = self.files.write_numbered(&wanted, &old)?;
        if let Err(problem) = self.files.write(path, update.contents.to_text().as_bytes()) {
            _ = self.files.fs.remove(&kept);
            return Err(problem);
        }
        self.finder.forget_pack_file(path);
        Ok(kept)
    }

    /// Returns the pack's file, unless the pack is a folder or is installed already.
    pub(in crate::store) fn file_to_install<'a>(&self, pack: &'a Pack) -> Option<&'a Path> {
        let path = pack.file()?;
        let is_installed = Pack::has_extension(path) && self.finder.is_offered(pack);
        if is_installed { None } else { Some(path) }
    }

    /// Returns a pack that already has all of `packed`. Of several, the one called `name` is chosen.
    fn installed_copy(&self, contents: &PackContents, name: &str) -> Option<Pack> {
        let mut packs = self.finder.packs();
        packs.sort_by_key(|(pack, _)| !same_name(&pack.name, name));
        packs.into_iter().find_map(|(pack, levels)| {
            // Building a pack from a folder reads all its mods, so the levels' names are compared
            // first.
            let is_sent = |name: &str| contents.levels.iter().any(|entry| entry.id == name);
            if !levels.ok()?.iter().all(|level| is_sent(&level.name)) {
                return None;
            }
            let (installed, _) = self.contents_of(&pack).ok()?;
            compare::has_all_of(&installed, contents).then_some(pack)
        })
    }
}

/// Returns the name to install under: that of a `.pack` file, or else the name inside the pack.
fn wanted_name(contents: &PackContents, origin: &Path) -> String {
    if Pack::has_extension(origin) {
        portable_name(&Pack::in_file(origin).name)
    } else {
        portable_name(&contents.name)
    }
}
