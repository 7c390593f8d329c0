//! Checks a script, or the start of a game, for errors without playing.

use super::machine::{Machine, Outputs};
use super::simulation::{Game, Simulation};
use super::watchdog::Timer;
use crate::level;
use crate::platform::{Service, Stop, on_own_thread};
use crate::replay::Header;
use crate::script::{GameError, Manifest, Message, NamedMark, RunnerLink, has_valid_syntax};
use crate::text::{Problem, Source};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ScriptReport {
    /// What the script declares in its `mod` table, or `None` if it does not load.
    pub manifest: Option<Manifest>,
    pub problems: Vec<Problem>,
}

/// A worker service that checks a mod or a bot. It runs the script's top level on an empty board,
/// and calls no hook.
pub struct ScriptChecker(Stop);

impl Service for ScriptChecker {
    const NAME: &str = "script checker";
    type Request = Source;
    type Reply = ScriptReport;

    fn new(stop: Stop) -> Self {
        Self(stop)
    }

    fn answer(&mut self, source: Source, reply: &mut dyn FnMut(ScriptReport)) {
        reply(self.check(&source));
    }
}

impl ScriptChecker {
    /// Checks a script on the calling thread.
    pub fn check(&self, source: &Source) -> ScriptReport {
        self.try_check(source).unwrap_or_else(ScriptReport::from)
    }

    fn try_check(&self, source: &Source) -> Result<ScriptReport, Problem> {
        let row = |y| format!("{:.<40}", if y == 15 { "....>" } else { "" });
        let text = format!("(map: {:?})", (0..30).map(row).collect::<Vec<_>>());
        let level = level::parse(&Source::new("plain", "plain.ron", &text))?;
        let header = Header { mods: vec![source.clone()], ..Header::plain("plain", level) };
        let link = Rc::new(RunnerLink::new(Timer::new(&self.0)));
        let Simulation { mut mods, error, .. } = Simulation::load(&header, false, &link);
        // Ignore errors in a mod that requires others. It is loaded alone here, so any line after
        // its `mod` table may fail.
        let needs_others = mods.manifest(0).is_some_and(|it| !it.requires.is_empty());
        let error = if needs_others { None } else { error };
        let manifest = if error.is_none() { mods.manifest(0) } else { None };
        let mut problems = problems(link.take_messages(), error);
        let has_use = needs_others || mods.is_bot(0) || mods.has_hooks(0) || mods.shares_anything();
        if problems.is_empty() && !has_use {
            let warning = "this file defines no hook, such as `function on_eat(e)`, and no `steer`";
            problems.push(Problem::warning(warning).in_file(&source.file));
        }
        Ok(ScriptReport { manifest, problems })
    }
}

impl From<Problem> for ScriptReport {
    fn from(problem: Problem) -> Self {
        Self { manifest: None, problems: vec![problem] }
    }
}

/// Checks a script on a thread of its own, and waits for the result.
pub fn check_script(source: &Source) -> ScriptReport {
    let try_check = || ScriptChecker(Stop::default()).try_check(source);
    on_own_thread(try_check).flatten().unwrap_or_else(ScriptReport::from)
}

/// Runs tick 0 of a game on the calling thread, and returns its errors and warnings, and the
/// marks that its mods have named.
pub fn check_start(header: &Header, stop: &Stop) -> (Vec<Problem>, Vec<NamedMark>) {
    let (machine, report) =
        Machine::start(&Game::of(header.clone()), Outputs::default(), Timer::new(stop));
    let problems = problems(report.messages, report.done.and_then(|done| done.error));
    (problems, machine.simulation.mods.marks())
}

/// Whether this Lua compiles. None of it runs, so this needs no worker.
pub fn compiles(lua: &str) -> bool {
    has_valid_syntax(lua, Rc::new(RunnerLink::new(Timer::default())))
}

fn problems(messages: Vec<(u32, Message)>, error: Option<GameError>) -> Vec<Problem> {
    let warning = |(_, message)| if let Message::Problem(it) = message { Some(it) } else { None };
    messages.into_iter().filter_map(warning).chain(error.map(|error| error.problem)).collect()
}
