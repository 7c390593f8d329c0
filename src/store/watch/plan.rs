//! Which folders to watch, and which events in them matter.
//!
//! A watch on a file goes silent when an editor saves by rename, so only folders are watched: the
//! file's own, or the nearest above it that exists, and any that holds a link on the way there.

use crate::store::disk::MOST_LINKS;
use crate::store::names::is_hidden;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

#[derive(Clone, Default, PartialEq)]
pub struct Targets {
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
}

/// The names that matter in each folder, which is given by its real path.
#[derive(Default)]
pub struct Plan(BTreeMap<PathBuf, Names>);

/// In lower case.
#[derive(Default)]
struct Names {
    files: BTreeSet<String>,
    /// Links, and folders that do not exist yet.
    on_the_way: BTreeSet<String>,
    every_file: bool,
}

/// What an event may have changed.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Concern {
    pub files: bool,
    pub folders: bool,
}

/// The size and the time of each watched file that exists.
pub type Snapshot = BTreeMap<PathBuf, (u64, Option<SystemTime>)>;

impl Targets {
    pub fn plan(&self) -> Plan {
        let mut plan = Plan::default();
        for file in &self.files {
            if let Some(real) = plan.follow(file)
                && let Some((folder, name)) = real.parent().zip(real.file_name())
            {
                plan.names(folder).files.insert(folded(name));
            }
        }
        for folder in self.all_folders() {
            match plan.follow(&folder) {
                Some(real) if real.is_dir() => plan.names(&real).every_file = true,
                Some(real) => plan.wait_for(&real),
                None => {}
            }
        }
        plan
    }

    pub fn snapshot(&self) -> Snapshot {
        let stamp = |path: PathBuf| {
            let metadata = fs::metadata(&path).ok().filter(|metadata| !metadata.is_dir())?;
            Some((path, (metadata.len(), metadata.modified().ok())))
        };
        let in_folders = self.all_folders().flat_map(|folder| visible_entries(&folder));
        self.files
            .iter()
            .map(|file| in_any_case(file))
            .chain(in_folders)
            .filter_map(stamp)
            .collect()
    }

    fn all_folders(&self) -> impl Iterator<Item = PathBuf> {
        let below = self.folders.iter().flat_map(|folder| visible_entries(folder));
        self.folders.iter().cloned().chain(below.filter(|path| path.is_dir()))
    }
}

impl Plan {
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
    let others = file.parent().filter(|_| !file.exists()).map(visible_entries).unwrap_or_default();
    let wanted = name(file);
    others.into_iter().filter(|other| name(other) == wanted).min().unwrap_or_else(|| file.into())
}

fn folded(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}

fn visible_entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| !is_hidden(&entry.file_name())).map(|entry| entry.path()).collect()
}
