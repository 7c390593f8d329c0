//! Restores a backup's files into the user's folder, without overwriting any.

use super::archive::Archive;
use super::placing::{Placement, Placer};
use super::renaming::{ModRenames, with_new_names};
use super::units::{Unit, UnitKind, split_file, units_of};
use super::{BYTES_PER_STEP, Backups, FILES_PER_STEP};
use crate::script::required_mods;
use crate::store::filesystem::WriteState;
use crate::store::kind::Kind;
use crate::store::profile::{Preferences, from_bytes, rename_replays, to_bytes};
use crate::text::{Problem, counted, same_name};
use std::cell::OnceCell;
use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

/// How many times a mod may be postponed for one that it requires. The limit ends a cycle of mods
/// that require each other.
const MAX_WAITS: u32 = 8;

/// A restore in progress. It can be dropped at any step, and restoring the same backup again then
/// adds the rest.
pub struct RestoreJob {
    placer: Placer,
    /// The units still to restore, each with how many times it has been postponed.
    waiting: VecDeque<(Unit, u32)>,
    total: usize,
    /// The paths of the mods that the backup's levels list.
    listed_mods: OnceCell<HashSet<String>>,
    is_profile_merged: bool,
    report: RestoreReport,
}

#[derive(Debug, Default)]
pub struct RestoreReport {
    /// How many files were written.
    pub added: usize,
    /// How many files were there already.
    pub present: usize,
    /// The old and new paths of each unit that was restored under a new name, relative to the
    /// user's folder.
    pub renamed: Vec<(String, String)>,
    /// Whether the backup had settings, scores or progress.
    pub has_merged_profile: bool,
    /// One for each file that could not be restored.
    pub problems: Vec<Problem>,
}

impl RestoreReport {
    /// Describes what was done, in a few sentences.
    pub fn summary(&self) -> String {
        let mut summary = format!("Restored {}.", counted(self.added as u64, "file"));
        if self.present > 0 {
            summary += &format!(" You already had {}.", counted(self.present as u64, "file"));
        }
        if self.has_merged_profile {
            summary += " Scores, progress and settings are merged with yours.";
        }
        summary
    }
}

impl RestoreJob {
    pub fn start(backups: &Backups, file_name: &str, zip: Arc<Vec<u8>>) -> Result<Self, Problem> {
        let archive = Archive::open(zip).map_err(|problem| match problem.file {
            Some(_) => problem,
            None => problem.in_file(file_name),
        })?;
        let link_problem =
            |path| Problem::error("this is a link, and is not restored").in_file(path);
        let problems = archive.links.iter().map(link_problem).collect();
        let units = units_of(&archive, backups);
        Ok(Self {
            placer: Placer::new(backups, archive, &units),
            total: units.len(),
            listed_mods: OnceCell::new(),
            waiting: units.into_iter().map(|unit| (unit, 0)).collect(),
            is_profile_merged: false,
            report: RestoreReport { problems, ..RestoreReport::default() },
        })
    }

    /// Returns how many units have been handled, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.total - self.waiting.len(), self.total)
    }

    /// Restores a few more files, unless the last ones are still on their way to the browser's
    /// storage. Returns the report once everything is stored.
    pub fn step(&mut self) -> Option<RestoreReport> {
        let backups = &self.placer.backups;
        if backups.files.write_state() != WriteState::Stored || backups.files.fs.is_fetching() {
            return None;
        }
        if self.is_profile_merged {
            return Some(std::mem::take(&mut self.report));
        }
        if self.waiting.is_empty() {
            self.merge_profile();
            self.is_profile_merged = true;
        } else {
            self.restore_batch();
        }
        None
    }

    fn restore_batch(&mut self) {
        for _ in 0..self.fetch_batch() {
            let Some((unit, waits)) = self.waiting.pop_front() else { return };
            if waits < MAX_WAITS
                && let Some(position) = self.last_required_mod(&unit)
            {
                self.waiting.insert(position + 1, (unit, waits + 1));
            } else if !self.restore(&unit) {
                self.waiting.push_front((unit, waits));
                return;
            }
        }
    }

    /// Returns how many units make up the next step, and asks the browser's storage for the files
    /// that they will be compared with.
    fn fetch_batch(&self) -> usize {
        let Placer { backups, archive, .. } = &self.placer;
        let mut bytes = 0;
        let mut count = 0;
        for (unit, _) in self.waiting.iter().take(FILES_PER_STEP) {
            for member in &unit.members {
                bytes += archive.files[&member.source].size;
                _ = backups.files.fs.read(&unit.target(&unit.name, member, backups), 0);
            }
            count += 1;
            if bytes >= BYTES_PER_STEP {
                break;
            }
        }
        count
    }

    /// Returns the position of the last waiting mod that this one requires. That mod must get its
    /// name first.
    fn last_required_mod(&self, unit: &Unit) -> Option<usize> {
        if unit.kind != UnitKind::Mod {
            return None;
        }
        let mut required = Vec::new();
        for lua in self.lua_of(unit) {
            required.extend(required_mods(&lua).into_iter().map(|name| lua[name].to_owned()));
        }
        if required.is_empty() {
            return None;
        }
        self.waiting.iter().rposition(|(other, _)| {
            other.kind == UnitKind::Mod && required.iter().any(|name| same_name(name, &other.name))
        })
    }

    fn lua_of(&self, unit: &Unit) -> impl Iterator<Item = String> {
        unit.members.iter().filter_map(|member| self.placer.text_of(&member.source, Kind::Mod))
    }

    /// Restores one unit. Returns `false` if it must be tried again once a file has been fetched.
    fn restore(&mut self, unit: &Unit) -> bool {
        self.try_restore(unit).map_err(|problem| self.report.problems.push(problem)).unwrap_or(true)
    }

    fn try_restore(&mut self, unit: &Unit) -> Result<bool, Problem> {
        let Some(placement) = self.placer.place(unit)? else { return Ok(false) };
        let name = placement.name.clone();
        if name == unit.name {
            self.write(unit, placement);
            return Ok(true);
        }
        let (new_path, shown) = if self.must_keep_its_name(unit) {
            let nested = unit.in_own_folder();
            let Some(placement) = self.placer.place(&nested)? else { return Ok(false) };
            let shown = nested.shown_as(&placement.name);
            self.write(&nested, placement);
            (format!("{shown}{}", unit.name), shown)
        } else {
            self.write(unit, placement);
            (format!("{}{name}", unit.folder), unit.shown_as(&name))
        };
        if unit.kind == UnitKind::Mod || unit.kind == UnitKind::Pack && shown.ends_with('/') {
            self.placer.mod_renames.add(unit, new_path);
        }
        self.report.renamed.push((unit.shown_as(&unit.name), shown));
        Ok(true)
    }

    /// Whether this is a mod that a level lists, and that may draw random numbers. Those depend on
    /// its name, so under another name the level's trial, ghost and records would no longer hold.
    fn must_keep_its_name(&self, unit: &Unit) -> bool {
        let Placer { archive, mod_renames, .. } = &self.placer;
        let listed_by = |path: &String| {
            let text = self.placer.text_of(path, Kind::Level)?;
            Some(mod_renames.listed_by(split_file(path).0, &text))
        };
        let list = || archive.files.keys().filter_map(listed_by).flatten().collect();
        unit.kind == UnitKind::Mod
            && self.lua_of(unit).any(|lua| lua.contains("random"))
            && self.listed_mods.get_or_init(list).contains(&unit.path())
    }

    fn write(&mut self, unit: &Unit, placement: Placement) {
        self.report.present += unit.members.len() - placement.missing.len();
        for member in placement.missing {
            match self.placer.write(unit, member, &placement.name) {
                Ok(()) => self.report.added += 1,
                Err(problem) => self.report.problems.push(problem),
            }
        }
    }

    fn merge_profile(&mut self) {
        for path in self.placer.backups.profile.paths() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if !self.placer.archive.files.contains_key(&*name) {
                continue;
            }
            let theirs = self.profile_file(&name);
            match theirs
                .and_then(|theirs| self.placer.backups.profile.merge_from_backup(&path, &theirs))
            {
                Ok(true) => self.report.has_merged_profile = true,
                // It cannot be merged, so it is saved beside the user's own, like any other file
                // that differs.
                Ok(false) => _ = self.restore(&Unit::of_file(&name)),
                Err(problem) => self.report.problems.push(problem),
            }
        }
    }

    /// Reads one of the backup's profile files, and updates it for the mods and replays that were
    /// renamed.
    fn profile_file(&self, name: &str) -> Result<Vec<u8>, Problem> {
        let bytes = self.placer.archive.read(name)?;
        let followed = match name {
            "scores.json" => follow_replay_renames(&bytes, &self.report.renamed),
            "settings.json" => follow_mod_renames(&bytes, &self.placer.mod_renames),
            _ => None,
        };
        Ok(followed.unwrap_or(bytes))
    }
}

/// Returns a backup's settings with the mods' new names in them, or `None` if they need no change.
pub fn follow_mod_renames(settings_json: &[u8], renames: &ModRenames) -> Option<Vec<u8>> {
    let before: Preferences = from_bytes(settings_json)?;
    let mut after = before.clone();
    for name in &mut after.mods {
        if let Some(new_name) = renames.new_name("", name) {
            *name = new_name;
        }
    }
    after.settings = with_new_names(&before.settings, |name| renames.new_name("", name));
    if after == before { None } else { to_bytes(&after).ok() }
}

/// Returns a backup's scores with the replays' new names in them, or `None` if none was renamed.
/// `renames` has old and new paths from the user's folder.
pub fn follow_replay_renames(scores_json: &[u8], renames: &[(String, String)]) -> Option<Vec<u8>> {
    let replays =
        Vec::from_iter(renames.iter().filter_map(|(old, new)| {
            old.strip_prefix("replays/").zip(new.strip_prefix("replays/"))
        }));
    if replays.is_empty() { None } else { rename_replays(scores_json, &replays) }
}
