//! What `check` would say of the document, found in the background once the drawing rests.

use super::document::{Document, source};
use crate::engine::Cell;
use crate::level::{self, Parsed};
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
    examining: Option<Task<Examination>>,
    level_findings: Vec<Finding>,
    /// These stay on show until the mods have been started again.
    mod_problems: Vec<Problem>,
    /// The game whose mods are to be started, and then the session that starts them.
    to_start: Option<Game>,
    rehearsal: Option<Session>,
    /// The game as it was when its trial was first seen. With no ghost, the medals are for this.
    first_trial: Option<GameKey>,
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
            || self.examining.is_some()
            || self.to_start.is_some()
            || self.rehearsal.is_some()
    }

    /// Says whether the findings may have changed.
    pub fn update(&mut self, elapsed: Duration, document: &Document, store: &Store) -> bool {
        self.seen.take_if(|seen| !Arc::ptr_eq(&seen.text, document.text()));
        let text = document.text().clone();
        let Seen { text, age, has_check_begun } =
            self.seen.get_or_insert(Seen { text, age: Duration::ZERO, has_check_begun: false });
        *age += elapsed;
        // A large map takes a while to check, so there it waits for a longer pause.
        let rest = Duration::from_millis(document.map.cells().len() as u64 / 1000);
        if !*has_check_begun && *age >= rest && self.examining.is_none() {
            let (store, path, text) = (store.clone(), document.path().to_owned(), text.clone());
            self.examining = Some(Task::start(move || examine(&store, &path, &text)));
            (*has_check_begun, self.to_start, self.rehearsal) = (true, None, None);
        }
        if let Some(game) = self.to_start.take_if(|_| *age >= REST_BEFORE_MODS) {
            self.rehearsal = Some(Session::live(game));
        }
        let has_news = self.take_examination() | self.take_rehearsal();
        if has_news {
            let of_mods =
                self.mod_problems.iter().map(|it| Finding { problem: it.clone(), cell: None });
            self.findings = self.level_findings.iter().cloned().chain(of_mods).collect();
            self.findings.sort_by_key(|finding| !finding.problem.is_error());
        }
        has_news
    }

    fn take_examination(&mut self) -> bool {
        let Some(finished) = self.examining.as_mut().and_then(|task| task.finish(Duration::ZERO))
        else {
            return false;
        };
        let Examination { mut findings, unreachable, files, game, trial, ghost } =
            finished.unwrap_or_default();
        if let Some(trial) = trial {
            self.first_trial.take_if(|(seed, _)| *seed != trial.0);
            let first = self.first_trial.get_or_insert_with(|| trial.clone());
            if *ghost.as_ref().unwrap_or(first) != trial {
                findings.push(Finding { problem: Problem::warning(STALE), cell: None });
            }
        }
        self.to_start = game.filter(|game| !game.header.mods.is_empty());
        if self.to_start.is_none() {
            self.mod_problems.clear();
        }
        (self.examining, self.level_findings, self.files) = (None, findings, files);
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
        self.mod_problems = session.take_messages().into_iter().filter_map(problem).collect();
        self.mod_problems.extend(session.fault().map(|fault| fault.problem.clone()));
        true
    }
}

fn examine(store: &Store, path: &Path, text: &str) -> Examination {
    let source = source(path, text);
    let Ok(Parsed { level, faults }) = level::parse_with_faults(&source) else {
        return Examination::default();
    };
    let mut found =
        Examination { unreachable: level::unreachable_floor(&level), ..Examination::default() };
    let can_load = faults.is_empty();
    let problems = faults.into_iter().chain(level::lint(&level, &source));
    let finding = |problem| Finding { cell: level::cell_of(&source, &problem), problem };
    found.findings = problems.map(finding).collect();
    if !can_load || level.mods.is_empty() && level.settings.is_empty() && level.trial.is_none() {
        return found;
    }
    let loaded = store.load_game(&Request { unsaved: Some(source.text), ..Request::new(path) });
    found.files = loaded.files;
    found.game =
        loaded.game.map_err(|problem| found.findings.push(Finding { problem, cell: None })).ok();
    if let Some((game, trial)) = found.game.as_ref().zip(level.trial) {
        found.trial = Some(game_key(Header { seed: trial.seed, ..game.header.clone() }));
        let ghost = store.ghost_of(path).and_then(Result::ok);
        found.ghost = ghost.map(|ghost| game_key(ghost.header));
    }
    found
}

/// It does not depend on the name, the palette or the medals.
fn game_key(mut header: Header) -> GameKey {
    header.level.trial = None;
    (header.seed, Contest::of(&header, Pace::Normal).key)
}
