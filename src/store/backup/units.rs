//! Groups a backup's files into units. A unit is a set of files that must share one name to work,
//! such as a level, its ghost and its draft.

use super::Backups;
use super::archive::Archive;
use crate::store::files::Pack;
use crate::store::kind::Kind;
use crate::text::folder::MAIN_FILE;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The kinds of unit, in the order of restoring. Mods come first, since other files must be updated
/// with their new names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum UnitKind {
    /// A mod or a bot, as a file or a folder.
    Mod,
    /// A pack's file, or a folder of levels with their drafts.
    Pack,
    /// A level with its ghost and its draft.
    Level,
    /// Any other file, alone.
    File,
}

pub struct Unit {
    pub kind: UnitKind,
    /// Its parent folder, relative to the user's folder. It is empty, or ends in `/`.
    pub folder: String,
    pub name: String,
    pub members: Vec<Member>,
}

pub struct Member {
    /// Its path in the backup.
    pub source: String,
    /// What follows the unit's name in its path, such as `.ron` or `/init.lua`. A draft has its
    /// level's suffix.
    pub suffix: String,
    pub is_draft: bool,
}

impl Unit {
    /// A unit of one file that belongs to no other.
    pub fn of_file(path: &str) -> Self {
        let (folder, name, suffix) = split_file(path);
        let member = Member { source: path.into(), suffix: suffix.into(), is_draft: false };
        Self {
            kind: UnitKind::File,
            folder: folder.into(),
            name: name.into(),
            members: vec![member],
        }
    }

    /// Returns a mod's unit inside a new folder under `levels/`, where the mod can keep its name.
    pub fn in_own_folder(&self) -> Self {
        let nested = |member: &Member| Member {
            source: member.source.clone(),
            suffix: format!("/{}{}", self.name, member.suffix),
            is_draft: false,
        };
        Self {
            kind: UnitKind::Mod,
            folder: "levels/".into(),
            name: format!("{}_restored", self.name),
            members: self.members.iter().map(nested).collect(),
        }
    }

    /// Returns its path in the backup, without an extension.
    pub fn path(&self) -> String {
        format!("{}{}", self.folder, self.name)
    }

    /// Returns the member's path inside the user's folder, if the unit is called `name`. For a
    /// draft, it returns the level's path.
    pub fn path_as(&self, name: &str, member: &Member) -> String {
        format!("{}{name}{}", self.folder, member.suffix)
    }

    /// Returns the absolute path to write the member to, if the unit is called `name`.
    pub fn target(&self, name: &str, member: &Member, backups: &Backups) -> PathBuf {
        let path = backups.files.home.join(self.path_as(name, member));
        if member.is_draft { backups.drafts.path_for(&path) } else { path }
    }

    /// Returns the unit's file or folder for display, if it is called `name`.
    pub fn shown_as(&self, name: &str) -> String {
        let suffix = match self.kind {
            UnitKind::Level => ".ron",
            _ if self.members[0].suffix.starts_with('/') => "/",
            _ => &self.members[0].suffix,
        };
        format!("{}{name}{suffix}", self.folder)
    }
}

/// Groups all of the backup's files except the profile into units, in the order of restoring.
pub fn units_of(archive: &Archive, backups: &Backups) -> Vec<Unit> {
    let profile = backups.profile.paths();
    let mut units = Vec::new();
    let mut drafts = BTreeSet::new();
    let mut groups: BTreeMap<_, Vec<Member>> = BTreeMap::new();
    for path in
        archive.files.keys().filter(|path| !profile.contains(&backups.files.home.join(path)))
    {
        if path.starts_with("drafts/") {
            drafts.insert(path.as_str());
        } else if let Some((kind, (folder, name, suffix))) = classify(path, archive) {
            let member = Member { source: path.clone(), suffix: suffix.into(), is_draft: false };
            groups.entry((kind, folder, name, suffix.starts_with('/'))).or_default().push(member);
        } else {
            units.push(Unit::of_file(path));
        }
    }
    for ((kind, folder, name, _), mut members) in groups {
        let own_drafts = Vec::from_iter(members.iter().filter_map(|level| {
            let source = drafts.take(&*draft_of(&level.source, backups)?)?.into();
            Some(Member { source, suffix: level.suffix.clone(), is_draft: true })
        }));
        members.extend(own_drafts);
        units.push(Unit { kind, folder: folder.into(), name: name.into(), members });
    }
    for draft in drafts {
        units.push(unsaved_level(draft, backups).unwrap_or_else(|| Unit::of_file(draft)));
    }
    units.sort_by_key(|unit| unit.kind);
    units
}

/// Returns the kind of unit that a path belongs to, with the path split around the unit's name.
fn classify<'a>(
    path: &'a str,
    archive: &Archive,
) -> Option<(UnitKind, (&'a str, &'a str, &'a str))> {
    // The depths below the top folder at which the finder looks for a name.
    let depths: &[usize] = match path.split_once('/')?.0 {
        "levels" => &[1],
        "scripts" => &[1, 2],
        _ => return None,
    };
    let slashes = Vec::from_iter(path.match_indices('/').map(|(at, _)| at));
    let is_among_levels = path.starts_with("levels/");
    for &depth in depths {
        let Some(&end) = slashes.get(depth) else {
            let file = Path::new(path);
            let kind = match Kind::of(file) {
                Some(Kind::Mod) => UnitKind::Mod,
                Some(Kind::Level | Kind::Replay) if is_among_levels => UnitKind::Level,
                None if is_among_levels && Pack::has_extension(file) => UnitKind::Pack,
                _ => return None,
            };
            return Some((kind, split_file(path)));
        };
        let start = slashes[depth - 1] + 1;
        let split = (&path[..start], &path[start..end], &path[end..]);
        if archive.files.contains_key(&format!("{}/{MAIN_FILE}", &path[..end])) {
            return Some((UnitKind::Mod, split));
        } else if is_among_levels {
            return Some((UnitKind::Pack, split));
        }
    }
    None
}

/// Splits a path into its folder with the last `/`, its name, and its ending with the dot.
pub fn split_file(path: &str) -> (&str, &str, &str) {
    let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let (name, extension) =
        file.split_at(file.rfind('.').filter(|&dot| dot > 0).unwrap_or(file.len()));
    (folder, name, extension)
}

/// Returns the path that a level's draft would have in the backup.
fn draft_of(level: &str, backups: &Backups) -> Option<String> {
    if !Kind::Level.matches(level.as_ref()) {
        return None;
    }
    Some(format!(
        "drafts/{}",
        backups.drafts.path_for(&backups.files.home.join(level)).file_name()?.display()
    ))
}

/// Returns the unit of a new level that has only this draft, and no file yet.
fn unsaved_level(draft: &str, backups: &Backups) -> Option<Unit> {
    let (name, _digest) = split_file(draft).1.rsplit_once('_')?;
    if draft_of(&format!("levels/{name}.ron"), backups)? != draft {
        return None;
    }
    let members = vec![Member { source: draft.into(), suffix: ".ron".into(), is_draft: true }];
    Some(Unit { kind: UnitKind::Level, folder: "levels/".into(), name: name.into(), members })
}
