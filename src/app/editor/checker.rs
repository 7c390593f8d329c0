//! What `check` would say of the document, found in the background once the drawing rests.

use super::document::{Document, source};
use crate::engine::Cell;
use crate::level::{self, Draft};
use crate::platform::Task;
use crate::replay::Header;
use crate::runner::{Game, Session};
use crate::script::Message;
use crate::store::{Contest, Pace, Request, Store};
use crate::text::Problem;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// The mods are started only after this long without a change, since that takes a worker.
const REST_BEFORE_MODS: Duration = Duration::from_millis(300);
const STALE: &str =
    "the level has changed since its trial was set: win it again to renew the medals and the ghost";

#[derive(Clone)]
pub struct Finding {
    pub problem: Problem,
    pub cell: Option<Cell>,
}

#[derive(Default)]
pub struct Checker {
    /// The errors come first.
    pub findings: Vec<Finding>,
    /// By cell; it may be of an earlier size, or empty.
    pub unreachable: Arc<Vec<bool>>,
    /// Those whose saving could change the findings.
    pub files: Vec<PathBuf>,
    /// The text that was last seen, whether its check has begun, and how long it has stood.
    seen: Option<(Arc<str>, bool, Duration)>,
    reading: Option<Task<Report>>,
    of_level: Vec<Finding>,
    /// They stand until the mods have been started again.
    of_mods: Vec<Problem>,
    to_start: Option<Game>,
    rehearsal: Option<Session>,
    /// What a trial with no ghost is taken to be for: the game as it was first seen with it.
    proven: Option<(u64, String)>,
}

#[derive(Default)]
struct Report {
    findings: Vec<Finding>,
    unreachable: Vec<bool>,
    files: Vec<PathBuf>,
    game: Option<Game>,
    /// The seed and the game of the trial, and those of its ghost.
    trial: Option<(u64, String)>,
    ghost: Option<(u64, String)>,
}

impl Checker {
    /// For when a mod or the ghost may have changed.
    pub fn check_again(&mut self) {
        self.seen = None;
    }

    pub fn is_busy(&self) -> bool {
        !matches!(self.seen, Some((_, true, _)))
            || self.reading.is_some()
            || self.to_start.is_some()
            || self.rehearsal.is_some()
    }

    /// Says whether there is news.
    pub fn update(&mut self, elapsed: Duration, document: &Document, store: &Store) -> bool {
        self.seen.take_if(|(text, ..)| !Arc::ptr_eq(text, document.text()));
        let (text, has_begun, age) =
            self.seen.get_or_insert_with(|| (document.text().clone(), false, Duration::ZERO));
        *age += elapsed;
        // A large map takes a while to check, so there it waits for a longer pause.
        let rest = Duration::from_millis(document.sheet.cells().len() as u64 / 1000);
        if !*has_begun && *age >= rest && self.reading.is_none() {
            let (store, path, text) = (store.clone(), document.path().to_owned(), text.clone());
            self.reading = Some(Task::start(move || examine(&store, &path, &text)));
            (*has_begun, self.to_start, self.rehearsal) = (true, None, None);
        }
        if let Some(game) = self.to_start.take_if(|_| *age >= REST_BEFORE_MODS) {
            self.rehearsal = Some(Session::live(game));
        }
        let has_news = self.take_report() | self.take_rehearsal();
        if has_news {
            let of_mods = self.of_mods.iter().map(|it| Finding { problem: it.clone(), cell: None });
            self.findings = self.of_level.iter().cloned().chain(of_mods).collect();
            self.findings.sort_by_key(|finding| !finding.problem.is_error());
        }
        has_news
    }

    fn take_report(&mut self) -> bool {
        let Some(report) = self.reading.as_mut().and_then(|task| task.finish(Duration::ZERO))
        else {
            return false;
        };
        let Report { mut findings, unreachable, files, game, trial, ghost } =
            report.unwrap_or_default();
        if let Some(trial) = trial {
            self.proven.take_if(|(seed, _)| *seed != trial.0);
            let proven = self.proven.get_or_insert_with(|| trial.clone());
            if *ghost.as_ref().unwrap_or(proven) != trial {
                findings.push(Finding { problem: Problem::warning(STALE), cell: None });
            }
        }
        self.to_start = game.filter(|game| !game.header.mods.is_empty());
        if self.to_start.is_none() {
            self.of_mods.clear();
        }
        (self.reading, self.of_level, self.files) = (None, findings, files);
        if unreachable != *self.unreachable {
            self.unreachable = unreachable.into();
        }
        true
    }

    fn take_rehearsal(&mut self) -> bool {
        self.rehearsal.iter_mut().for_each(|session| session.poll(Duration::ZERO));
        let Some(mut session) = self.rehearsal.take_if(|session| !session.is_busy()) else {
            return false;
        };
        let problem =
            |(_, message)| if let Message::Problem(it) = message { Some(it) } else { None };
        self.of_mods = session.take_messages().into_iter().filter_map(problem).collect();
        self.of_mods.extend(session.fault().map(|fault| fault.problem.clone()));
        true
    }
}

fn examine(store: &Store, path: &Path, text: &str) -> Report {
    let source = source(path, text);
    let Ok(Draft { level, faults }) = level::draft(&source) else { return Report::default() };
    let mut report = Report { unreachable: level::unreachable_floor(&level), ..Report::default() };
    let can_load = faults.is_empty();
    let problems = faults.into_iter().chain(level::lint(&level, &source));
    let finding = |problem| Finding { cell: level::cell_of(&source, &problem), problem };
    report.findings = problems.map(finding).collect();
    if !can_load || level.mods.is_empty() && level.settings.is_empty() && level.trial.is_none() {
        return report;
    }
    let loaded = store.load_game(&Request { unsaved: Some(source.text), ..Request::new(path) });
    report.files = loaded.files;
    report.game =
        loaded.game.map_err(|problem| report.findings.push(Finding { problem, cell: None })).ok();
    if let Some((game, trial)) = report.game.as_ref().zip(level.trial) {
        report.trial = Some((trial.seed, identity(game.header.clone())));
        let ghost = store.ghost_of(path).and_then(Result::ok);
        report.ghost = ghost.map(|ghost| (ghost.header.seed, identity(ghost.header)));
    }
    report
}

/// The same for all that leaves a game as it is, such as the name, the palette and the medals.
fn identity(mut header: Header) -> String {
    header.level.trial = None;
    Contest::of(&header, Pace::Normal).key
}
