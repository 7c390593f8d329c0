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
    "the level has changed since its medals were set: win it again to renew them and the ghost";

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
    /// The files whose saving could change the findings.
    pub files: Vec<PathBuf>,
    seen: Option<Seen>,
    reading: Option<Task<Examination>>,
    of_level: Vec<Finding>,
    /// These stay on show until the mods have been started again.
    of_mods: Vec<Problem>,
    to_start: Option<Game>,
    rehearsal: Option<Session>,
    /// A trial with no ghost is taken to be for the game as it was when the trial was first seen.
    proven: Option<GameKey>,
}

/// The document's text at the last update.
struct Seen {
    text: Arc<str>,
    age: Duration,
    has_check_begun: bool,
}

/// A seed, and the key of the game in the hall of fame.
type GameKey = (u64, String);

#[derive(Default)]
struct Examination {
    findings: Vec<Finding>,
    unreachable: Vec<bool>,
    files: Vec<PathBuf>,
    game: Option<Game>,
    trial: Option<GameKey>,
    ghost: Option<GameKey>,
}

impl Checker {
    /// For when a mod or the ghost may have changed.
    pub fn check_again(&mut self) {
        self.seen = None;
    }

    pub fn is_busy(&self) -> bool {
        self.seen.as_ref().is_none_or(|seen| !seen.has_check_begun)
            || self.reading.is_some()
            || self.to_start.is_some()
            || self.rehearsal.is_some()
    }

    /// Says whether there is news.
    pub fn update(&mut self, elapsed: Duration, document: &Document, store: &Store) -> bool {
        self.seen.take_if(|seen| !Arc::ptr_eq(&seen.text, document.text()));
        let text = document.text().clone();
        let Seen { text, age, has_check_begun } =
            self.seen.get_or_insert(Seen { text, age: Duration::ZERO, has_check_begun: false });
        *age += elapsed;
        // A large map takes a while to check, so there it waits for a longer pause.
        let rest = Duration::from_millis(document.map.cells().len() as u64 / 1000);
        if !*has_check_begun && *age >= rest && self.reading.is_none() {
            let (store, path, text) = (store.clone(), document.path().to_owned(), text.clone());
            self.reading = Some(Task::start(move || examine(&store, &path, &text)));
            (*has_check_begun, self.to_start, self.rehearsal) = (true, None, None);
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
        let Examination { mut findings, unreachable, files, game, trial, ghost } =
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

fn examine(store: &Store, path: &Path, text: &str) -> Examination {
    let source = source(path, text);
    let Ok(Draft { level, faults }) = level::draft(&source) else { return Examination::default() };
    let mut report =
        Examination { unreachable: level::unreachable_floor(&level), ..Examination::default() };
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
        report.trial = Some(game_key(Header { seed: trial.seed, ..game.header.clone() }));
        let ghost = store.ghost_of(path).and_then(Result::ok);
        report.ghost = ghost.map(|ghost| game_key(ghost.header));
    }
    report
}

/// It does not depend on the name, the palette or the medals.
fn game_key(mut header: Header) -> GameKey {
    header.level.trial = None;
    (header.seed, Contest::of(&header, Pace::Normal).key)
}
