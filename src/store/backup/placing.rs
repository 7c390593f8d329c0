//! Chooses the name under which a unit is restored, and writes its files there.
//!
//! A unit keeps its name if that is free, or if the same unit already has it, meaning that some of
//! its files are there and none differs. Otherwise `NAME_2`, `NAME_3` and so on are tried in the
//! same way. So a second restore finds what the first one wrote, and adds nothing.

use super::Backups;
use super::archive::Archive;
use super::renaming::ModRenames;
use super::units::{Member, Unit, UnitKind, split_file};
use crate::store::drafts::LevelDraft;
use crate::store::files::Files;
use crate::store::kind::Kind;
use crate::store::names::numbered;
use crate::text::Problem;
use crate::text::folder::MAIN_FILE;
use std::collections::{HashMap, HashSet};
use std::io::ErrorKind;
use std::path::Path;

pub struct Placer {
    pub backups: Backups,
    pub archive: Archive,
    pub mod_renames: ModRenames,
    /// The names that each folder held before anything was restored to it, in lower case.
    names_before: HashMap<String, HashSet<String>>,
    /// The folder and name of every unit, in lower case, so that no new name takes one of them.
    reserved: HashSet<String>,
}

/// A unit's name, and which of its members are still to be written.
pub struct Placement<'a> {
    pub name: String,
    pub missing: Vec<&'a Member>,
}

enum Comparison {
    Missing,
    Same,
    Different,
    /// The file that is there must be fetched from the browser's storage first.
    Unknown,
}

impl Placer {
    pub fn new(backups: &Backups, archive: Archive, units: &[Unit]) -> Self {
        let place = |unit: &Unit| unit.path().to_lowercase();
        Self {
            backups: backups.clone(),
            mod_renames: ModRenames::new(archive.files.keys()),
            archive,
            names_before: HashMap::new(),
            reserved: units.iter().map(place).collect(),
        }
    }

    /// Chooses a unit's name, and writes nothing. Returns `None` if a file has to be fetched first.
    pub fn place<'a>(&mut self, unit: &'a Unit) -> Result<Option<Placement<'a>>, Problem> {
        for folder in [&*unit.folder, "levels/", "scripts/"] {
            self.remember_names_in(folder);
        }
        'names: for name in numbered(&unit.name) {
            let mut missing = Vec::new();
            let applied = self.applied_drafts(unit, &name);
            for member in unit.members.iter().filter(|member| !applied.contains(&&member.suffix)) {
                match self.compare(unit, member, &unit.target(&name, member, &self.backups))? {
                    Comparison::Missing => missing.push(member),
                    Comparison::Same => {}
                    Comparison::Different => continue 'names,
                    Comparison::Unknown => return Ok(None),
                }
            }
            if missing.len() < unit.members.len() || self.is_free(unit, &name) {
                return Ok(Some(Placement { name, missing }));
            }
        }
        unreachable!("a folder holds only so many names")
    }

    /// Creates a member's file, with the date that it has in the backup.
    pub fn write(&self, unit: &Unit, member: &Member, name: &str) -> Result<(), Problem> {
        let target = unit.target(name, member, &self.backups);
        if self.is_behind_outward_link(&target) {
            let message = "its folder is a link that leads out of Moonsnake's";
            return Err(Problem::error(message).in_file(&member.source));
        }
        self.backups.files.write_all_or_none([(target.clone(), self.contents(unit, member)?)])?;
        if let Some(time) = self.archive.files[&member.source].modified {
            // A failure only leaves the file with today's date.
            _ = self.backups.files.fs.set_modified(&target, time);
        }
        Ok(())
    }

    /// Returns the suffixes of the levels whose files already hold their drafts' text. The game
    /// applies a draft when it can, and the result must not count as a different level.
    fn applied_drafts<'a>(&self, unit: &'a Unit, name: &str) -> Vec<&'a String> {
        let is_applied = |member: &Member| {
            let draft: LevelDraft =
                serde_json::from_slice(&self.contents(unit, member).ok()?).ok()?;
            let level = self.backups.files.home.join(unit.path_as(name, member));
            Some(self.backups.files.read_verbatim(&level).ok()?? == *draft.text)
        };
        let drafts = unit.members.iter().filter(|member| member.is_draft);
        drafts.filter(|draft| is_applied(draft) == Some(true)).map(|draft| &draft.suffix).collect()
    }

    fn contents(&self, unit: &Unit, member: &Member) -> Result<Vec<u8>, Problem> {
        let bytes = self.archive.read(&member.source)?;
        let (folder, name, _) = split_file(&member.source);
        let read_level = || self.text_of(&format!("{folder}{name}.ron"), Kind::Level);
        Ok(self.mod_renames.apply(unit, member, &bytes, read_level).unwrap_or(bytes))
    }

    /// Returns the text of a file in the backup, if it is a readable file of this kind.
    pub fn text_of(&self, path: &str, kind: Kind) -> Option<String> {
        if !kind.matches(path.as_ref()) || self.archive.files.get(path)?.size > kind.max_bytes() {
            return None;
        }
        Some(crate::text::decode(&self.archive.read(path).ok()?, "").0.into())
    }

    fn compare(&self, unit: &Unit, member: &Member, target: &Path) -> Result<Comparison, Problem> {
        if !self.backups.files.fs.is_taken(target) {
            return Ok(Comparison::Missing);
        }
        if self
            .backups
            .files
            .fs
            .read(target, 0)
            .is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
        {
            return Ok(Comparison::Unknown);
        }
        let ours = self.contents(unit, member)?;
        let is_same =
            self.backups.files.fs.read(target, ours.len() as u64 + 1).is_ok_and(|it| it == ours);
        Ok(if is_same { Comparison::Same } else { Comparison::Different })
    }

    /// Whether the unit could have this name without hiding, or being mistaken for, anything else.
    fn is_free(&self, unit: &Unit, name: &str) -> bool {
        let is_reserved = self.reserved.contains(&format!("{}{name}", unit.folder).to_lowercase());
        if is_reserved && name != unit.name {
            return false;
        }
        let had = |folder: &str, extension: &str| {
            self.names_before[folder].contains(&format!("{name}{extension}").to_lowercase())
        };
        let had_mod = |folder: &str| {
            let main_file = self.backups.files.home.join(folder).join(name).join(MAIN_FILE);
            had(folder, ".lua") || had(folder, "") && self.backups.files.has_file(&main_file)
        };
        let folder = &*unit.folder;
        let is_taken = match unit.kind {
            UnitKind::Mod => {
                had(folder, "") || [folder, "levels/", "scripts/"].into_iter().any(had_mod)
            }
            UnitKind::Pack => had(folder, "") || had(folder, ".pack"),
            UnitKind::Level => had(folder, ".ron") || had(folder, ".replay"),
            UnitKind::File => had(folder, &unit.members[0].suffix),
        };
        !is_taken
    }

    fn remember_names_in(&mut self, folder: &str) {
        if !self.names_before.contains_key(folder) {
            let entries = self
                .backups
                .files
                .fs
                .list(&self.backups.files.home.join(folder))
                .unwrap_or_default();
            let names = entries.iter().map(|(name, _)| name.to_string_lossy().to_lowercase());
            self.names_before.insert(folder.into(), names.collect());
        }
    }

    fn is_behind_outward_link(&self, target: &Path) -> bool {
        let Files { fs, home, .. } = &self.backups.files;
        let leads_inside = |link: &Path| match (fs.real_path(link), fs.real_path(home)) {
            (Ok(real), Ok(real_home)) => real.starts_with(real_home),
            _ => false,
        };
        let mut folders = target.ancestors().skip(1).take_while(|folder| *folder != &**home);
        folders.any(|folder| fs.is_link(folder) && !leads_inside(folder))
    }
}
