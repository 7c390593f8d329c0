//! Carries high scores and wins over when a level or its mods are edited or renamed.
//!
//! Each leaderboard is reviewed in the background, one at a time: `search` finds the current
//! version of its game, and `check` replays its scores on that. The results are saved in the scores
//! and progress files, so screens notice them like any other change to those files.

mod check;
mod likeness;
mod search;
#[cfg(test)]
mod tests;

use crate::platform::{Task, Worker};
use crate::replay::{Header, Replay};
use crate::runner::Replayer;
use crate::store::{
    BackgroundRead, HighScore, KeptWin, Kind, LoadRequest, ScoreTable, Store, TableUpdate, Watcher,
};
use crate::text::Problem;
use check::{CheckResult, TableCheck};
use search::{Candidate, LevelIndex};
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub struct ScoreReviewer {
    store: Store,
    /// It is created once there is a leaderboard to review.
    watcher: Option<Watcher>,
    /// The files of reviewed games that may lie outside the level and mod directories.
    watched_files: BTreeSet<PathBuf>,
    /// The levels and mods that were played since the program started, which may be in any
    /// directory.
    played_levels: BTreeSet<PathBuf>,
    played_mods: BTreeSet<PathBuf>,
    /// The index of levels, which is cached until the files change.
    levels: Option<Arc<LevelIndex>>,
    /// For each leaderboard's key, the entries that it had when it was reviewed with the current
    /// files.
    reviewed: HashMap<String, Entries>,
    /// Whether the scores or the progress may have changed since `queue` was filled.
    must_list: bool,
    queue: VecDeque<ScoreTable>,
    step: Step,
    worker: Option<Worker<Replayer>>,
    unsaved: Vec<TableUpdate>,
}

/// A table's scores, and its kept win.
type Entries = (Vec<HighScore>, Option<KeptWin>);

enum Step {
    Idle,
    Listing(Task<TableListing>),
    Searching(Box<ScoreTable>, BackgroundRead<Vec<Candidate>>),
    Checking(Box<TableCheck>),
    Saving(Task<Option<Problem>>),
}

struct TableListing {
    tables: Vec<ScoreTable>,
    /// It is `None` if there are no tables to review.
    levels: Option<Arc<LevelIndex>>,
}

impl ScoreReviewer {
    pub fn new(store: &Store) -> Self {
        Self {
            store: store.clone(),
            watcher: None,
            watched_files: BTreeSet::new(),
            played_levels: BTreeSet::new(),
            played_mods: BTreeSet::new(),
            levels: None,
            reviewed: HashMap::new(),
            must_list: true,
            queue: VecDeque::new(),
            step: Step::Idle,
            worker: None,
            unsaved: Vec::new(),
        }
    }

    /// Notes where a game's files are, in case the menus do not list them.
    pub fn note_game(&mut self, request: &LoadRequest) {
        let mut is_new = self.played_levels.insert(request.level.clone());
        for path in &request.mods {
            is_new |= self.played_mods.insert(path.clone());
        }
        if is_new {
            self.start_over();
        }
    }

    /// Notes that the scores or the progress were saved, by this window or another.
    pub fn note_saved_profile(&mut self) {
        self.must_list = true;
    }

    /// Returns whether every known leaderboard has been reviewed, and the results saved.
    pub fn is_idle(&self) -> bool {
        matches!(self.step, Step::Idle)
            && !self.must_list
            && self.queue.is_empty()
            && self.unsaved.is_empty()
    }

    /// Takes the next small step without blocking. Returns an error if a result could not be saved.
    pub fn update(&mut self) -> Option<Problem> {
        if self.watcher.as_mut().is_some_and(Watcher::changed) {
            self.start_over();
        }
        match &mut self.step {
            Step::Idle => self.step = self.next_step(),
            Step::Listing(task) => {
                let listing = task.finish(Duration::ZERO)?;
                self.step = Step::Idle;
                self.enqueue(listing.ok()?);
            }
            Step::Searching(table, reading) => {
                let candidates = reading.finish(Duration::ZERO)?.unwrap_or_default();
                let files = candidates.iter().flat_map(|candidate| &candidate.files_to_watch);
                self.watched_files.extend(files.cloned());
                self.step =
                    Step::Checking(Box::new(TableCheck::new((**table).clone(), candidates)));
                self.watch();
            }
            Step::Checking(check) => {
                let result = check.advance(&self.store, &mut self.worker)?;
                self.step = self.save_result(result);
            }
            Step::Saving(task) => {
                let problem = task.finish(Duration::ZERO)?;
                self.step = Step::Idle;
                return problem.unwrap_or_else(Some);
            }
        }
        None
    }

    /// Discards all work that depends on the old files.
    pub fn start_over(&mut self) {
        self.levels = None;
        self.reviewed.clear();
        self.queue.clear();
        self.worker = None;
        self.must_list = true;
        if !matches!(self.step, Step::Saving(_)) {
            self.step = Step::Idle;
        }
    }

    fn next_step(&mut self) -> Step {
        if let (Some(table), Some(levels)) = (self.queue.pop_front(), self.levels.clone()) {
            self.reviewed.insert(table.leaderboard_key.id.clone(), entries(&table));
            let sought = table.clone();
            let search = move |store: &Store| search::candidates(store, &levels, &sought);
            return Step::Searching(Box::new(table), self.store.read_in_background(search));
        }
        self.worker = None;
        if !self.unsaved.is_empty() {
            let store = self.store.clone();
            let reviews = std::mem::take(&mut self.unsaved);
            // These updates hold no replay results and are cheap to compute again, so a failure
            // needs no warning.
            return Step::Saving(Task::start(move || {
                store.profile.update_tables(&reviews).and(None)
            }));
        }
        if std::mem::take(&mut self.must_list) { self.list() } else { Step::Idle }
    }

    /// Migrates the progress if it is of an older format, and reads the tables.
    fn list(&self) -> Step {
        let store = self.store.with_listing_cache();
        let known_levels = self.levels.clone();
        let played_levels = self.played_levels.clone();
        let played_mods = self.played_mods.clone();
        Step::Listing(Task::start(move || {
            store.profile.migrate_progress();
            let mut tables = store.profile.peek_hall_of_fame().tables;
            // A daily game never changes.
            tables.retain(|table| table.leaderboard_key.daily.is_none());
            if tables.is_empty() {
                return TableListing { tables, levels: None };
            }
            let levels = known_levels.unwrap_or_else(|| {
                Arc::new(LevelIndex::list(&store, &played_levels, &played_mods))
            });
            TableListing { tables, levels: Some(levels) }
        }))
    }

    fn enqueue(&mut self, TableListing { mut tables, levels }: TableListing) {
        if levels.is_some() && self.watcher.is_none() {
            self.watch();
            // A file may have been saved between the listing and the start of the watch.
            return self.start_over();
        }
        tables
            .retain(|table| self.reviewed.get(&table.leaderboard_key.id) != Some(&entries(table)));
        self.queue = tables.into();
        self.levels = levels;
    }

    fn watch(&mut self) {
        let watcher = self.watcher.get_or_insert_with(|| self.store.files.watcher());
        watcher.watch_folders(
            &[Kind::Level, Kind::Mod].map(|it| self.store.finder.folders(it)).concat(),
        );
        watcher.watch_files(&Vec::from_iter(self.watched_files.iter().cloned()));
    }

    /// Saves a replay's result or a win at once. Any other update waits until the queue is empty,
    /// so that the file is not rewritten for each table.
    fn save_result(&mut self, CheckResult { review, table_id, won_levels }: CheckResult) -> Step {
        let has_rechecks = review.as_ref().is_some_and(|review| !review.rechecks.is_empty());
        self.unsaved.extend(review);
        if !has_rechecks && won_levels.is_empty() {
            return Step::Idle;
        }
        let store = self.store.clone();
        let reviews = std::mem::take(&mut self.unsaved);
        Step::Saving(Task::start(move || {
            let problem =
                won_levels.iter().find_map(|level| store.profile.carry_win(&table_id, level));
            if reviews.is_empty() {
                problem
            } else {
                store.profile.update_tables(&reviews).or(problem)
            }
        }))
    }
}

fn entries(table: &ScoreTable) -> Entries {
    (table.scores.clone(), table.win.clone())
}

/// Combines a replay's players, carried data and inputs with the level and mods of `game`. A trial
/// keeps its own seed.
pub fn under_files_of(game: &Header, Replay { header, log }: Replay) -> Replay {
    let mut moved = game.clone();
    moved.carry = header.carry;
    if game.trial().is_none() {
        moved.seed = header.seed;
    }
    if header.seats.len() == game.seats.len() {
        moved.seats = header.seats;
    }
    Replay { header: moved, log }
}
