//! Works out which folders to watch, and which events in them matter.
//!
//! A watch on a file stops working when an editor saves by renaming, so only folders are watched.
//! For each file, that is its folder, or the nearest parent that exists, and any folder that holds
//! a link on the way to it.

use super::{Disk, MAX_LINKS};
use crate::store::filesystem::parts::{Parts, is_part};
use crate::store::filesystem::{FileSystem, Metadata, Targets, lower_case_name};
use crate::store::names::is_hidden;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

/// The names that matter in each watched folder, by the folder's canonical path.
#[derive(Default)]
pub struct Interests(BTreeMap<PathBuf, Names>);

/// What matters in one folder. Names are in lower case.
#[derive(Default)]
struct Names {
    files: BTreeSet<String>,
    /// The links on the way to a target, and the folders on the way that do not exist yet.
    on_the_way: BTreeSet<String>,
    every_file: bool,
    /// Whether this is a mod's folder or is inside one, so that every part of a mod matters.
    every_part: bool,
}

/// What an event may have changed: a watched file, or the set of folders to watch.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Impact {
    pub files: bool,
    pub folders: bool,
}

/// The size and the time of each watched file that exists.
pub type Snapshot = BTreeMap<PathBuf, Metadata>;

impl Targets {
    pub fn interests(&self) -> Interests {
        let mut interests = Interests::default();
        for file in &self.files {
            if let Some(real) = interests.follow(file)
                && let Some((folder, name)) = real.parent().zip(real.file_name())
            {
                interests.names(folder).files.insert(lower_case_name(name));
            }
        }
        for folder in self.all_folders() {
            match interests.follow(&folder) {
                Some(real) if real.is_dir() => interests.names(&real).every_file = true,
                Some(real) => interests.wait_for(&real),
                None => {}
            }
        }
        for (root, parts) in self.mods() {
            for real in parts.folders.iter().flat_map(|below| fs::canonicalize(root.join(below))) {
                interests.names(&real).every_part = true;
            }
        }
        interests
    }

    pub fn snapshot(&self) -> Snapshot {
        let mut paths = Vec::from_iter(self.files.iter().map(|file| in_any_case(file)));
        paths.extend(self.all_folders().flat_map(|folder| files_in(&folder)));
        for (root, parts) in self.mods() {
            paths.extend(parts.files.iter().map(|file| root.join(file)));
        }
        let mut snapshot = Snapshot::new();
        for path in paths {
            if let Ok(metadata) = Disk.metadata(&path)
                && !metadata.is_folder
            {
                snapshot.insert(path, metadata);
            }
        }
        snapshot
    }

    fn mods(&self) -> impl Iterator<Item = (&PathBuf, Parts)> {
        self.files.iter().filter(|path| path.is_dir()).map(|root| (root, Parts::of(&Disk, root)))
    }

    fn all_folders(&self) -> impl Iterator<Item = PathBuf> {
        let below = self.folders.iter().flat_map(|folder| subfolders_of(folder));
        self.folders.iter().cloned().chain(below)
    }
}

impl Interests {
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        self.0.keys().cloned().collect()
    }

    pub fn impact(&self, path: &Path) -> Impact {
        let mut impact = Impact { files: false, folders: self.0.contains_key(path) };
        if let Some((folder, name)) = path.parent().zip(path.file_name())
            && let Some(names) = self.0.get(folder)
        {
            impact.files = names.files.contains(&lower_case_name(name))
                || (names.every_file && !is_hidden(name));
            impact.folders |= names.on_the_way.contains(&lower_case_name(name));
            if names.every_part && !is_hidden(name) {
                impact.files |= is_part(name.as_ref());
                impact.folders |= path.is_dir();
            }
        }
        impact
    }

    /// Resolves `path` one component at a time, and watches each link on the way. Returns the
    /// canonical path. If a folder on the way is missing, it watches for that folder and returns
    /// `None`.
    fn follow(&mut self, path: &Path) -> Option<PathBuf> {
        let mut path = std::path::absolute(path).ok()?;
        'links: for _ in 0..MAX_LINKS {
            let mut real = PathBuf::new();
            let mut rest = path.components();
            while let Some(step) = rest.next() {
                if step == Component::ParentDir {
                    real.pop();
                    continue;
                }
                real.push(step);
                if let Ok(target) = fs::read_link(&real) {
                    self.wait_for(&real);
                    path = real.parent()?.join(target).components().chain(rest).collect();
                    continue 'links;
                }
                if rest.clone().next().is_some() && real.has_root() && !real.is_dir() {
                    self.wait_for(&real);
                    return None;
                }
            }
            return Some(real);
        }
        None
    }

    fn wait_for(&mut self, path: &Path) {
        if let Some((folder, name)) = path.parent().zip(path.file_name()) {
            self.names(folder).on_the_way.insert(lower_case_name(name));
        }
    }

    fn names(&mut self, folder: &Path) -> &mut Names {
        self.0.entry(folder.into()).or_default()
    }
}

/// Returns `file`, or if that is missing, a file whose name differs only in letter case.
fn in_any_case(file: &Path) -> PathBuf {
    if file.exists() {
        return file.into();
    }
    let wanted = file.file_name().map(lower_case_name);
    let neighbours = file.parent().into_iter().flat_map(files_in);
    let alike = neighbours.filter(|other| other.file_name().map(lower_case_name) == wanted);
    alike.min().unwrap_or_else(|| file.into())
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    visible_entries(folder).into_iter().filter(|(_, is_folder)| !is_folder).map(|(path, _)| path)
}

fn subfolders_of(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    visible_entries(folder).into_iter().filter(|(_, is_folder)| *is_folder).map(|(path, _)| path)
}

/// Returns the paths in a folder that are not hidden, each with whether it is a folder.
fn visible_entries(folder: &Path) -> Vec<(PathBuf, bool)> {
    let entries = Disk.list(folder).unwrap_or_default().into_iter();
    let visible = entries.filter(|(name, _)| !is_hidden(name));
    visible.map(|(name, is_folder)| (folder.join(name), is_folder)).collect()
}
