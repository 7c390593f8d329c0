//! Which folders to watch, and which events in them matter.
//!
//! A watch on a file goes silent when an editor saves by rename, so only folders are watched: the
//! file's own, or the nearest above it that exists, and any that holds a link on the way there.

use super::{Disk, MOST_LINKS};
use crate::store::filesystem::parts::{Parts, is_part};
use crate::store::filesystem::{FileSystem, Metadata, Targets, folded};
use crate::store::names::is_hidden;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

/// The names that matter in each folder, which is given by its real path.
#[derive(Default)]
pub struct Interests(BTreeMap<PathBuf, Names>);

/// What matters in one folder. Names are in lower case.
#[derive(Default)]
struct Names {
    files: BTreeSet<String>,
    /// Links, and folders that do not exist yet.
    on_the_way: BTreeSet<String>,
    every_file: bool,
    /// It is a mod's folder, or lies in one.
    every_part: bool,
}

/// What an event may have changed.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Concern {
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
                interests.names(folder).files.insert(folded(name));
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
        let in_folders = self.all_folders().flat_map(|folder| visible(&folder, false));
        let in_mods = (self.mods())
            .flat_map(|(root, parts)| parts.files.into_iter().map(move |file| root.join(file)));
        (self.files.iter().map(|file| in_any_case(file)).chain(in_folders).chain(in_mods))
            .filter_map(|path| Some((path.clone(), Disk.metadata(&path).ok()?)))
            .filter(|(_, metadata)| !metadata.is_folder)
            .collect()
    }

    fn mods(&self) -> impl Iterator<Item = (&PathBuf, Parts)> {
        self.files.iter().filter(|path| path.is_dir()).map(|root| (root, Parts::of(&Disk, root)))
    }

    fn all_folders(&self) -> impl Iterator<Item = PathBuf> {
        let below = self.folders.iter().flat_map(|folder| visible(folder, true));
        self.folders.iter().cloned().chain(below)
    }
}

impl Interests {
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        self.0.keys().cloned().collect()
    }

    pub fn concern(&self, path: &Path) -> Concern {
        let mut concern = Concern { files: false, folders: self.0.contains_key(path) };
        if let Some((folder, name)) = path.parent().zip(path.file_name())
            && let Some(names) = self.0.get(folder)
        {
            concern.files =
                names.files.contains(&folded(name)) || names.every_file && !is_hidden(name);
            concern.folders |= names.on_the_way.contains(&folded(name));
            if names.every_part && !is_hidden(name) {
                concern.files |= is_part(name.as_ref());
                concern.folders |= path.is_dir();
            }
        }
        concern
    }

    /// Resolves `path` a step at a time, noting each link. Gives the real path, unless a folder on
    /// the way is missing; that is noted too.
    fn follow(&mut self, path: &Path) -> Option<PathBuf> {
        let mut path = std::path::absolute(path).ok()?;
        'links: for _ in 0..MOST_LINKS {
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
            self.names(folder).on_the_way.insert(folded(name));
        }
    }

    fn names(&mut self, folder: &Path) -> &mut Names {
        self.0.entry(folder.into()).or_default()
    }
}

/// `file`, or if it is missing, one whose name differs only in letter case.
fn in_any_case(file: &Path) -> PathBuf {
    let name = |path: &Path| path.file_name().map(folded);
    let others = file.parent().filter(|_| !file.exists()).map(|folder| visible(folder, false));
    let wanted = name(file);
    let alike = others.into_iter().flatten().filter(|other| name(other) == wanted);
    alike.min().unwrap_or_else(|| file.into())
}

/// The folders in `folder`, or else all but those.
fn visible(folder: &Path, folders: bool) -> Vec<PathBuf> {
    (Disk.list(folder).into_iter().flatten())
        .filter(|(name, is_folder)| *is_folder == folders && !is_hidden(name))
        .map(|(name, _)| folder.join(name))
        .collect()
}
