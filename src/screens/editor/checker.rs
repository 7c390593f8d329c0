//! Runs the level checker on the document in the background, once the user pauses.

use super::document::{Document, source};
use super::marks::Marks;
use crate::check::{BackgroundCheck, LevelCheck};
use crate::engine::Cell;
use crate::level::{self, ParsedLevel};
use crate::platform::Task;
use crate::replay::Header;
use crate::script::lua_files;
use crate::store::{LoadRequest, Store, ghost_path, stale_ghost_warning};
use crate::text::Problem;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// The mods are checked only after this long without a change, because that starts a worker.
const MOD_CHECK_DELAY: Duration = Duration::from_millis(300);
const STALE_MEDALS_WARNING: &str =
    "the level has changed since its medals were set: win it again to renew them";

#[derive(Clone)]
pub struct LevelProblem {
    pub problem: Problem,
    pub cell: Option<Cell>,
}

#[derive(Default)]
pub struct Checker {
    /// All of the level's problems, with the errors first.
    pub findings: Vec<LevelProblem>,
    /// For each cell, whether it is unreachable. It may be empty, or date from before a resize.
    pub unreachable: Arc<Vec<bool>>,
    /// The files that the check depends on, which the editor watches.
    pub files: Vec<PathBuf>,
    /// The marks that the level's mods have named.
    pub marks: Marks,
    seen: Option<LastSeenText>,
    file_check: Option<Task<CheckResult>>,
    level_findings: Vec<LevelProblem>,
    /// The problems that running the mods found. They are shown until the mods are checked again.
    mod_problems: Vec<Problem>,
    /// A check whose mods still have to be run, after `MOD_CHECK_DELAY`.
    pending_mod_check: Option<LevelCheck>,
    background: BackgroundCheck,
    /// The game as it was when the checker first saw its trial. If the level has no ghost, the
    /// medals are assumed to have been set for this version.
    first_trial: Option<Header>,
}

/// The document's text at the last update.
struct LastSeenText {
    text: Arc<str>,
    age: Duration,
    has_check_begun: bool,
}

#[derive(Default)]
struct CheckResult {
    findings: Vec<LevelProblem>,
    unreachable: Vec<bool>,
    files: Vec<PathBuf>,
    check: Option<LevelCheck>,
    /// The header of the level's trial game, if it has a trial.
    trial: Option<Header>,
    has_ghost: bool,
}

impl Checker {
    /// Forces a new check. Call it when a mod or the ghost may have changed.
    pub fn check_again(&mut self) {
        self.seen = None;
    }

    pub fn is_busy(&self) -> bool {
        self.seen.as_ref().is_none_or(|seen| !seen.has_check_begun)
            || self.file_check.is_some()
            || self.pending_mod_check.is_some()
            || self.background.is_busy()
    }

    /// Starts or polls the check, and returns whether the findings may have changed.
    pub fn update(&mut self, elapsed: Duration, document: &Document, store: &Store) -> bool {
        self.seen.take_if(|seen| !Arc::ptr_eq(&seen.text, document.text()));
        let text = document.text().clone();
        let LastSeenText { text, age, has_check_begun } = self.seen.get_or_insert(LastSeenText {
            text,
            age: Duration::ZERO,
            has_check_begun: false,
        });
        *age += elapsed;
        // A large map takes longer to check, so wait for a longer pause.
        let delay = Duration::from_millis(document.map.cells().len() as u64 / 1000);
        if !*has_check_begun && *age >= delay && self.file_check.is_none() {
            let store = store.clone();
            let path = document.path().to_owned();
            let text = text.clone();
            self.file_check = Some(Task::start(move || check_files(&store, &path, &text)));
            *has_check_begun = true;
            self.pending_mod_check = None;
            if self.background.is_busy() {
                self.background = BackgroundCheck::default();
            }
        }
        if *age >= MOD_CHECK_DELAY
            && let Some(check) = self.pending_mod_check.take()
        {
            self.background.start(check);
        }
        let has_changed = self.poll_file_check() | self.poll_mod_check();
        if has_changed {
            let of_mods =
                self.mod_problems.iter().map(|it| LevelProblem { problem: it.clone(), cell: None });
            self.findings = self.level_findings.iter().cloned().chain(of_mods).collect();
            self.findings.sort_by_key(|finding| !finding.problem.is_error());
        }
        has_changed
    }

    fn poll_file_check(&mut self) -> bool {
        let Some(finished) = self.file_check.as_mut().and_then(|task| task.finish(Duration::ZERO))
        else {
            return false;
        };
        let CheckResult { mut findings, unreachable, files, check, trial, has_ghost } =
            finished.unwrap_or_default();
        if let Some(trial) = trial
            && self.has_trial_changed(trial)
            && !has_ghost
        {
            findings
                .push(LevelProblem { problem: Problem::warning(STALE_MEDALS_WARNING), cell: None });
        }
        self.pending_mod_check = check.filter(LevelCheck::needs_worker);
        if self.pending_mod_check.is_none() {
            self.mod_problems.clear();
            self.marks.set(Vec::new());
        }
        self.file_check = None;
        self.level_findings = findings;
        self.files = files;
        if unreachable != *self.unreachable {
            self.unreachable = unreachable.into();
        }
        true
    }

    /// Returns whether the game differs from the first version that was seen with the same trial
    /// seed.
    fn has_trial_changed(&mut self, trial: Header) -> bool {
        self.first_trial.take_if(|first| first.seed != trial.seed);
        let first = self.first_trial.get_or_insert_with(|| trial.clone());
        let has_same_lua =
            first.mods.iter().flat_map(lua_files).eq(trial.mods.iter().flat_map(lua_files));
        !has_same_lua || stale_ghost_warning(first, &trial).is_some()
    }

    fn poll_mod_check(&mut self) -> bool {
        let Some(verdict) = self.background.poll() else { return false };
        self.mod_problems = verdict.problems;
        self.marks.set(verdict.marks);
        // The verdict repeats the problems that were already found without running the mods.
        self.mod_problems.retain(|it| !self.level_findings.iter().any(|seen| seen.problem == *it));
        true
    }
}

fn check_files(store: &Store, path: &Path, text: &str) -> CheckResult {
    let store = &store.with_listing_cache();
    let source = source(path, text);
    let Ok(ParsedLevel { level, .. }) = level::parse_with_errors(&source) else {
        return CheckResult::default();
    };
    let check = LevelCheck::of_text(store, &store.files.file(path), source.clone());
    let finding = |problem: &Problem| {
        let is_in_level = problem.file.as_ref() == Some(&source.file);
        let cell = if is_in_level { level::cell_of(&source, problem) } else { None };
        LevelProblem { cell, problem: problem.clone() }
    };
    let mut found = CheckResult {
        findings: check.problems.iter().map(finding).collect(),
        unreachable: level::unreachable_floor(&level),
        check: Some(check),
        has_ghost: store.files.has_file(&ghost_path(path)),
        ..CheckResult::default()
    };
    let is_trial = level.trial.is_some();
    if is_trial || !level.mods.is_empty() {
        let request =
            LoadRequest { unsaved: Some(source.text), is_trial, ..LoadRequest::new(path) };
        let loaded = store.loader.load_game(&request);
        found.files = loaded.files;
        if is_trial {
            found.trial = loaded.game.ok().map(|game| game.header);
        }
    }
    found
}
