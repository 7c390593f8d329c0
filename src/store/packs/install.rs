//! Puts a pack that was received among the user's, as a new one or in place of another version.

use super::{Packs, compare};
use crate::store::files::{Location, Pack};
use crate::store::kind::Kind;
use crate::store::names::portable_name;
use crate::store::pack_format;
use crate::store::pack_format::PackContents;
use crate::text::{Problem, same_name};
use std::path::{Path, PathBuf};

/// The folder, in the user's, that keeps each pack that an update has replaced.
const REPLACED_FOLDER: &str = "replaced";

/// A received pack that is another version of an installed one. Nothing has been written yet.
#[derive(Clone, Debug)]
pub struct PackUpdate {
    pub installed: Pack,
    pub packed: PackContents,
    /// The file that it came in.
    pub origin: PathBuf,
}

impl Packs {
    /// Writes a pack that came in the file `origin` among the user's levels, unless they have it
    /// under any name, and tells whether it did. Where another pack has its name, it gets a number.
    pub fn install(&self, packed: &PackContents, origin: &Path) -> Result<(Pack, bool), Problem> {
        let base = wanted_name(packed, origin);
        if let Some(copy) = self.installed_copy(packed, &base) {
            return Ok((copy, false));
        }
        let taken = self.finder.packs();
        let mut name = base.clone();
        for number in 2.. {
            if !taken.iter().any(|(pack, _)| same_name(&pack.name, &name)) {
                break;
            }
            name = format!("{base}_{number}");
        }
        let wanted = self.files.user_folder(Kind::Level).join(format!("{name}.{}", Pack::ENDING));
        let path = self.files.write_numbered(&wanted, packed.to_text().as_bytes())?;
        Ok((Pack::in_file(&path), true))
    }

    /// Returns the update to offer for a pack that came in the file `origin`, if there is one. Only a
    /// `.pack` file in the user's folder is ever updated, and never a folder of their own levels.
    pub fn find_update(&self, packed: &PackContents, origin: &Path) -> Option<PackUpdate> {
        let name = wanted_name(packed, origin);
        if self.installed_copy(packed, &name).is_some() {
            return None;
        }
        let folder = self.files.user_folder(Kind::Level);
        let likeness = |pack: Pack| {
            let path = pack.file().filter(|path| path.starts_with(&folder))?;
            let old = self.finder.read_pack_file(path).ok()?.packed;
            let is_namesake = same_name(&pack.name, &name) || same_name(&old.name, &packed.name);
            if !is_namesake || !compare::is_other_version(&old, packed) {
                return None;
            }
            Some((compare::equal_levels(&old, packed), pack))
        };
        let versions = self.finder.possible_packs().into_iter().filter_map(likeness);
        let (_, installed) = versions.max_by_key(|(equal_levels, _)| *equal_levels)?;
        Some(PackUpdate { installed, packed: packed.clone(), origin: origin.into() })
    }

    /// Like [`Self::find_update`], for a pack that is about to be [taken in](Self::take_in).
    pub fn find_update_for_file(&self, pack: &Pack) -> Option<PackUpdate> {
        let path = self.file_to_install(pack)?;
        self.find_update(&self.finder.read_pack_file(path).ok()?.packed, path)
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
        if let Err(problem) = self.files.write(path, update.packed.to_text().as_bytes()) {
            _ = self.files.fs.remove(&kept);
            return Err(problem);
        }
        self.finder.forget_pack_file(path);
        Ok(kept)
    }

    pub(in crate::store) fn file_to_install<'a>(&self, pack: &'a Pack) -> Option<&'a Path> {
        let path = pack.file()?;
        let is_installed = Pack::has_ending(path) && self.finder.is_offered(pack);
        if is_installed { None } else { Some(path) }
    }

    /// Returns a pack that already has all of `packed`. Of several, the one called `name` is chosen.
    fn installed_copy(&self, packed: &PackContents, name: &str) -> Option<Pack> {
        let mut packs = self.finder.packs();
        packs.sort_by_key(|(pack, _)| !same_name(&pack.name, name));
        packs.into_iter().find_map(|(pack, levels)| {
            // Gathering a folder reads all its mods, so the names of the levels are compared first.
            let is_sent = |name: &str| packed.levels.iter().any(|entry| entry.id == name);
            if !levels.ok()?.iter().all(|level| is_sent(&level.name)) {
                return None;
            }
            let (installed, _) = self.contents_of(&pack).ok()?;
            compare::has_all_of(&installed, packed).then_some(pack)
        })
    }
}

/// A `.pack` file goes by its own name, and a pack in a page or a message by the name inside it.
fn wanted_name(packed: &PackContents, origin: &Path) -> String {
    if Pack::has_ending(origin) {
        portable_name(&Pack::in_file(origin).name)
    } else {
        portable_name(&packed.name)
    }
}
