//! Blocking looks at a script, at a game's start, or at a replay's frames.

use super::Session;
use super::simulation::{Link, Simulation};
use super::watchdog::{Post, Watchdog, supervise};
use crate::frame::Frame;
use crate::level;
use crate::replay::{Header, Replay};
use crate::script::{Manifest, Message};
use crate::text::{Problem, Source};
use std::ops::ControlFlow;
use std::sync::{Arc, mpsc};
use std::time::Duration;

#[derive(Clone, Debug, Default)]
pub struct Inspection {
    /// `None` if the script does not load.
    pub manifest: Option<Manifest>,
    pub problems: Vec<Problem>,
}

/// Runs a mod's or a bot's top level, and no hook, on a plain board.
pub fn inspect(source: &Source) -> Inspection {
    let floor = ".".repeat(40);
    let rows = (0..30).map(|y| if y == 15 { format!("{:.<40}", "....>") } else { floor.clone() });
    let text = format!("(map: {:?})", rows.collect::<Vec<_>>());
    let level = match level::parse(&Source::new("plain", "plain.ron", &text)) {
        Ok(level) => level,
        Err(problem) => return Inspection { problems: vec![problem], ..Inspection::default() },
    };
    let header = Header { mods: vec![source.clone()], ..Header::plain("plain", level) };
    let (found, mut problems) = collect(header, |header, link| {
        let simulation = Simulation::load(header, false, link);
        let found =
            (simulation.mods.manifest(0), simulation.mods.is_bot(0), simulation.mods.has_hooks());
        (found, simulation)
    });
    let (manifest, is_bot, has_hooks) = found.unwrap_or_default();
    if problems.is_empty() && !is_bot && !has_hooks {
        let warning = "this file defines no hook, such as `function on_eat(e)`, and no `steer`";
        problems.push(Problem::warning(warning).in_file(&source.file));
    }
    let manifest = manifest.filter(|_| !problems.iter().any(Problem::is_error));
    Inspection { manifest, problems }
}

/// Starts a game, and tells what went wrong.
pub fn rehearse(header: &Header) -> Vec<Problem> {
    collect(header.clone(), |header, link| ((), Simulation::start(header, None, false, link))).1
}

/// Runs a job under the watchdog, and gathers its game's warnings and fault.
fn collect<T: Send + 'static>(
    header: Header,
    job: impl FnOnce(&Header, Link) -> (T, Simulation) + Send + 'static,
) -> (Option<T>, Vec<Problem>) {
    let (sender, warnings) = mpsc::channel();
    let link = Link::new(Arc::new(move |message| {
        if let Message::Problem(problem) = message {
            _ = sender.send(problem);
        }
    }));
    let watchdog = Watchdog::new(link.pulse.clone(), &header.mods, None);
    let supervised = move |_: &Post<(), _>| {
        let (found, mut simulation) = job(&header, link);
        (Some(found), simulation.fault.take().map(|fault| fault.problem))
    };
    let (found, fault) = supervise(watchdog, None, supervised, |_| Ok(()))
        .unwrap_or_else(|stuck| (None, Some(stuck)));
    (found, warnings.try_iter().chain(fault).collect())
}

/// Plays a replay, and hands over each tick's frame from tick 0.
pub fn frames(
    replay: &Replay,
    mut visit: impl FnMut(&Frame) -> ControlFlow<()>,
) -> Result<(), Problem> {
    let (header, log) = (Arc::new(replay.header.clone()), Arc::new(replay.log.clone()));
    let mut session = Session::watch(header, log).with_budget(1 << 20);
    for tick in 0.. {
        session.wait_for(tick);
        // Whether a tick stands is known only once the next has run, or could not.
        while session.is_busy() && session.last_tick() == tick {
            session.poll(Duration::from_millis(1));
        }
        if let Some(problem) = session.obstacle() {
            return Err(problem.clone());
        }
        if session.frame().is_none_or(|frame| frame.tick != tick || visit(frame).is_break()) {
            break;
        }
    }
    Ok(())
}
