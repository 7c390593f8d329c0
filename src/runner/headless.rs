//! Whole games at full speed, with nobody looking: `run` and `verify`.

use super::observer::Observer;
use super::referee::Referee;
use super::simulation::{Link, Simulation};
use super::watchdog::{Post, Watchdog, supervise};
use super::{Status, Summary};
use crate::engine::{Input, Inputs, Outcome};
use crate::frame::Frame;
use crate::replay::{Entry, Header, Replay};
use crate::script::{Console, Fault, FaultKind};
use crate::text::{Problem, Source};
use std::time::Duration;

const CHECK_EVERY: u32 = 64;

/// A game to run.
#[derive(Clone, Debug)]
pub struct Plan {
    pub header: Header,
    pub bot: Option<Source>,
    /// For each player, an input a tick.
    pub moves: Vec<Vec<Option<Input>>>,
    pub ticks: u32,
}

#[derive(Debug)]
pub struct Finished {
    pub summary: Summary,
    /// The last board, without mods' drawings; `None` if the game was abandoned.
    pub frame: Option<Frame>,
    pub fault: Option<Fault>,
}

/// Takes a game's entries as they come. An error stops the game.
pub type Record<'a> = &'a mut dyn FnMut(&[Entry]) -> Result<(), Problem>;

pub fn run(plan: Plan, console: Console, mut record: Option<Record>) -> Finished {
    let link = Link::new(console);
    let pulse = link.pulse.clone();
    let watchdog = Watchdog::new(pulse.clone(), &plan.header.mods, plan.bot.as_ref());
    let is_recorded = record.is_some();
    let job = move |post: &Post<Entry, Finished>| {
        let mut simulation = Simulation::start(&plan.header, plan.bot.as_ref(), false, link);
        let mut inputs = Inputs::default();
        loop {
            if is_recorded {
                simulation.write_tick(inputs, CHECK_EVERY, |entry| post.send(entry));
            }
            let tick = simulation.world().tick();
            if !simulation.goes_on() || tick >= plan.ticks {
                break;
            }
            let pressed = |player: usize| *plan.moves.get(player)?.get(tick as usize)?;
            inputs = simulation.decide(std::array::from_fn(pressed));
            simulation.step(inputs);
        }
        if is_recorded && !simulation.is_over() {
            post.send(simulation.checkpoint(Some(Outcome::Running)));
        }
        let frame = Some(Observer::new(&mut simulation).frame);
        Finished { summary: Summary::of(simulation.world()), frame, fault: simulation.fault.take() }
    };
    let receive = |entries: &[Entry]| record.as_mut().map_or(Ok(()), |record| record(entries));
    supervise(watchdog, None, job, receive).unwrap_or_else(|problem| Finished {
        summary: Summary::failed_at(pulse.tick()),
        frame: None,
        fault: Some(Fault { kind: FaultKind::Limit, problem }),
    })
}

#[derive(Debug)]
pub struct Verification {
    pub status: Status,
    pub summary: Summary,
    /// Why it cannot be played, or else the mod's error that ended the game.
    pub problem: Option<Problem>,
}

impl Verification {
    pub fn refused(problem: Problem, tick: u32) -> Self {
        Self { status: Status::Error, summary: Summary::failed_at(tick), problem: Some(problem) }
    }
}

/// Plays a replay as far as its last entry or the game's end, and compares.
pub fn verify(replay: Replay, timeout: Option<Duration>) -> Verification {
    let link = Link::silent();
    let pulse = link.pulse.clone();
    let watchdog = Watchdog::new(pulse.clone(), &replay.header.mods, None);
    let job = move |_: &Post<(), Verification>| {
        let Replay { header, log } = &replay;
        let mut simulation = Simulation::start(header, None, false, link);
        let mut referee = Referee::default();
        referee.compare(log, &simulation);
        let last_tick = log.last_tick();
        while simulation.goes_on() && simulation.world().tick() < last_tick {
            simulation.coast(referee.next_tick(log).min(last_tick).saturating_sub(1));
            referee.step(log, &mut simulation);
        }
        Verification {
            status: referee.status(log, &simulation),
            summary: Summary::of(simulation.world()),
            problem: simulation.fault.take().map(|fault| fault.problem),
        }
    };
    supervise(watchdog, timeout, job, |_| Ok(()))
        .unwrap_or_else(|problem| Verification::refused(problem, pulse.tick()))
}
