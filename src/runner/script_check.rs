//! Looks at a script, or at a game's start, without playing.

use super::game::Game;
use super::machine::{Machine, Outputs};
use super::simulation::Simulation;
use super::watchdog::Timer;
use crate::level;
use crate::platform::{Service, Stop, on_own_thread};
use crate::replay::Header;
use crate::script::{GameError, Manifest, Message, RunnerLink, has_valid_syntax};
use crate::text::{Problem, Source};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ScriptReport {
    /// `None` if the script does not load.
    pub manifest: Option<Manifest>,
    pub problems: Vec<Problem>,
}

/// Runs each mod's or bot's top level, and no hook, on a plain board.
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
    /// Runs the script on the calling thread.
    pub fn check(&self, source: &Source) -> ScriptReport {
        self.look(source).unwrap_or_else(ScriptReport::from)
    }

    fn look(&self, source: &Source) -> Result<ScriptReport, Problem> {
        let row = |y| format!("{:.<40}", if y == 15 { "....>" } else { "" });
        let text = format!("(map: {:?})", (0..30).map(row).collect::<Vec<_>>());
        let level = level::parse(&Source::new("plain", "plain.ron", &text))?;
        let header = Header { mods: vec![source.clone()], ..Header::plain("plain", level) };
        let link = Rc::new(RunnerLink::new(Timer::new(&self.0)));
        let Simulation { mut mods, fault, .. } = Simulation::load(&header, false, &link);
        // Alone, a mod that needs others may fail at any line below its `mod` table.
        let needs_others = mods.manifest(0).is_some_and(|it| !it.requires.is_empty());
        let fault = fault.filter(|_| !needs_others);
        let manifest = mods.manifest(0).filter(|_| fault.is_none());
        let mut problems = problems(link.take_messages(), fault);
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

/// Waits for what an [`ScriptChecker`] finds.
pub fn check_script(source: &Source) -> ScriptReport {
    let look = || ScriptChecker(Stop::default()).look(source);
    on_own_thread(look).flatten().unwrap_or_else(ScriptReport::from)
}

/// Starts a game on the calling thread, and returns what went wrong.
pub fn check_start(header: &Header, stop: &Stop) -> Vec<Problem> {
    let (_, report) =
        Machine::start(&Game::of(header.clone()), Outputs::default(), Timer::new(stop));
    problems(report.messages, report.done.and_then(|done| done.fault))
}

/// Whether this Lua compiles. None of it runs, so this needs no worker.
pub fn compiles(lua: &str) -> bool {
    has_valid_syntax(lua, Rc::new(RunnerLink::new(Timer::default())))
}

fn problems(messages: Vec<(u32, Message)>, fault: Option<GameError>) -> Vec<Problem> {
    let warning = |(_, message)| if let Message::Problem(it) = message { Some(it) } else { None };
    messages.into_iter().filter_map(warning).chain(fault.map(|fault| fault.problem)).collect()
}
