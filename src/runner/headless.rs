//! Whole games at full speed, with nobody waiting to play: `run`, `verify` and exports.

use super::game::Game;
use super::machine::{Command, CommandResult, Machine, Outputs, Report};
use super::observer::Observer;
use super::summary::Summary;
use super::verifier::Status;
use super::watchdog::{TIMED_OUT, Timer};
use crate::frame::Frame;
use crate::platform::{Stop, on_own_thread};
use crate::replay::{Log, Replay};
use crate::script::{GameError, GameErrorKind};
use crate::text::Problem;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

const CHECK_EVERY: u32 = 64;

#[derive(Debug)]
pub struct RunResult {
    pub summary: Summary,
    /// The last board, without mods' drawings; `None` if the game was stopped in mid-tick.
    pub frame: Option<Frame>,
    pub fault: Option<GameError>,
}

/// Plays up to a tick with these inputs for the people. `take` gets each report, and its error
/// stops the game.
pub fn run(
    game: &Game,
    (inputs, ticks): (Arc<Log>, u32),
    is_recorded: bool,
    mut take: impl FnMut(Report) -> Result<(), Problem> + Send,
) -> RunResult {
    let play = || {
        let outputs = Outputs { frames: false, entries: is_recorded.then_some(CHECK_EVERY) };
        let (mut machine, mut report) = Machine::start(game, outputs, Timer::default());
        machine.give(Command::Play(inputs, ticks));
        let mut is_last = false;
        loop {
            let simulation = &mut machine.simulation;
            if let Err(problem) = take(report) {
                simulation.fail(GameError { kind: GameErrorKind::Stopped, problem });
                is_last = true;
            }
            if is_last {
                let summary = Summary::of(simulation);
                let frame = summary.hash.is_some().then(|| Observer::new(simulation).frame);
                return RunResult { summary, frame, fault: simulation.fault.take() };
            }
            report = machine.advance();
            is_last = report.done.is_some();
            let leaving = report.done.as_ref().and_then(|done| done.leaving);
            report.entries.extend(leaving.filter(|_| is_recorded).into_iter().flatten());
        }
    };
    on_own_thread(play).unwrap_or_else(|problem| RunResult {
        summary: Summary::failed_at(0),
        frame: None,
        fault: Some(GameError { kind: GameErrorKind::Stopped, problem }),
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
    pub fn refused(problem: Problem) -> Self {
        Self { status: Status::Error, summary: Summary::failed_at(0), problem: Some(problem) }
    }
}

/// Plays a replay as far as its last entry or the game's end, and compares.
pub fn verify(Replay { header, log }: Replay, timeout: Option<Duration>) -> Verification {
    let play = || {
        let timer = Timer::with_timeout(timeout);
        let (mut machine, _) = Machine::start(&Game::of(header), Outputs::default(), timer);
        let last_tick = log.last_tick();
        let CommandResult { status, fault, .. } =
            carry_out(&mut machine, &Arc::new(log), last_tick);
        let problem = fault.map(|GameError { problem, .. }| match timeout {
            Some(timeout) if problem.message == TIMED_OUT => {
                Problem::error(format!("{TIMED_OUT} of {timeout:?}"))
            }
            _ => problem,
        });
        let (status, summary) = (status.unwrap_or(Status::Error), Summary::of(&machine.simulation));
        Verification { status, summary, problem }
    };
    on_own_thread(play).unwrap_or_else(Verification::refused)
}

/// Like [`verify`], but on the calling thread, and only until `stop` is set.
pub fn replay_status(Replay { header, log }: Replay, stop: &Stop) -> Status {
    let (mut machine, _) = Machine::start(&Game::of(header), Outputs::default(), Timer::new(stop));
    let last_tick = log.last_tick();
    carry_out(&mut machine, &Arc::new(log), last_tick).status.unwrap_or(Status::Error)
}

/// Plays a replay on this thread, and hands over each tick's frame from tick 0. Gives the first
/// tick at which what was shown is known to differ from the recording.
pub fn frames(
    Replay { header, log }: &Replay,
    stop: &Stop,
    mut visit: impl FnMut(&Frame) -> ControlFlow<()>,
) -> Result<Option<u32>, Problem> {
    let outputs = Outputs { frames: true, entries: None };
    let (mut machine, _) = Machine::start(&Game::of(header.clone()), outputs, Timer::new(stop));
    let (log, mut tick) = (Arc::new(log.clone()), 0);
    loop {
        let CommandResult { status, fault, .. } = carry_out(&mut machine, &log, tick);
        if let Some(fault) = fault.filter(|_| status == Some(Status::Error)) {
            return Err(fault.problem);
        }
        let is_enough = machine.frame().is_none_or(|frame| visit(frame).is_break());
        if is_enough || stop.is_set() || status.is_some() {
            // Only the next checkpoint can tell whether these ticks went as recorded.
            let next = log.checkpoints.iter().map(|check| check.tick).find(|&next| next >= tick);
            let until = next.filter(|&next| next <= tick + CHECK_EVERY).unwrap_or(tick);
            return Ok(match carry_out(&mut machine, &log, until).status {
                Some(Status::Differs(tick)) => Some(tick),
                _ => machine.advance().differs_at,
            });
        }
        tick += 1;
    }
}

fn carry_out(machine: &mut Machine, log: &Arc<Log>, until: u32) -> CommandResult {
    machine.give(Command::Replay(log.clone(), until));
    loop {
        if let Some(done) = machine.advance().done {
            return done;
        }
    }
}
