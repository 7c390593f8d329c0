//! Runs whole games at full speed without a screen, for `run`, `verify` and exports.

use super::machine::{Command, CommandResult, Machine, Outputs, Report};
use super::observer::Observer;
use super::simulation::Game;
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

/// The result of [`run`].
#[derive(Debug)]
pub struct RunResult {
    pub summary: Summary,
    /// The final frame, without the mods' drawings. It is `None` if the game was stopped in the
    /// middle of a tick.
    pub frame: Option<Frame>,
    pub error: Option<GameError>,
}

/// Runs a game for up to `ticks` ticks. Seats without a bot take their inputs from `inputs`. `take`
/// is called with each report, and stops the game if it returns an error.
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
                return RunResult { summary, frame, error: simulation.error.take() };
            }
            report = machine.advance();
            is_last = report.done.is_some();
            if is_recorded
                && let Some(CommandResult { quit_entries: Some(entries), .. }) = &report.done
            {
                report.entries.extend(*entries);
            }
        }
    };
    on_own_thread(play).unwrap_or_else(|problem| RunResult {
        summary: Summary::failed_at(0),
        frame: None,
        error: Some(GameError { kind: GameErrorKind::Stopped, problem }),
    })
}

/// The result of [`verify`].
#[derive(Debug)]
pub struct Verification {
    pub status: Status,
    pub summary: Summary,
    /// Why the replay cannot be played, or the error in a mod that ended the game.
    pub problem: Option<Problem>,
}

impl Verification {
    pub fn refused(problem: Problem) -> Self {
        Self { status: Status::Error, summary: Summary::failed_at(0), problem: Some(problem) }
    }
}

/// Plays a replay to its last entry or to the end of the game, and compares it with its
/// checkpoints.
pub fn verify(Replay { header, log }: Replay, timeout: Option<Duration>) -> Verification {
    let play = || {
        let timer = Timer::with_timeout(timeout);
        let (mut machine, _) = Machine::start(&Game::of(header), Outputs::default(), timer);
        let last_tick = log.last_tick();
        let CommandResult { status, error, .. } =
            replay_until(&mut machine, &Arc::new(log), last_tick);
        let problem = error.map(|GameError { problem, .. }| match timeout {
            Some(timeout) if problem.message == TIMED_OUT => {
                Problem::error(format!("{TIMED_OUT} of {timeout:?}"))
            }
            _ => problem,
        });
        let status = status.unwrap_or(Status::Error);
        let summary = Summary::of(&machine.simulation);
        Verification { status, summary, problem }
    };
    on_own_thread(play).unwrap_or_else(Verification::refused)
}

/// Like [`verify`], but runs on the calling thread, gives up when `stop` is set, and returns only
/// the status.
pub fn replay_status(Replay { header, log }: Replay, stop: &Stop) -> Status {
    let (mut machine, _) = Machine::start(&Game::of(header), Outputs::default(), Timer::new(stop));
    let last_tick = log.last_tick();
    replay_until(&mut machine, &Arc::new(log), last_tick).status.unwrap_or(Status::Error)
}

/// Plays a replay on the calling thread, and calls `visit` with each frame from tick 0. Returns the
/// first tick at which the game is known to differ from the recording, if any.
pub fn frames(
    Replay { header, log }: &Replay,
    stop: &Stop,
    mut visit: impl FnMut(&Frame) -> ControlFlow<()>,
) -> Result<Option<u32>, Problem> {
    let outputs = Outputs { frames: true, entries: None };
    let (mut machine, _) = Machine::start(&Game::of(header.clone()), outputs, Timer::new(stop));
    let log = Arc::new(log.clone());
    let mut tick = 0;
    loop {
        let CommandResult { status, error, .. } = replay_until(&mut machine, &log, tick);
        if status == Some(Status::Error)
            && let Some(error) = error
        {
            return Err(error.problem);
        }
        let is_enough = machine.frame().is_none_or(|frame| visit(frame).is_break());
        if is_enough || stop.is_set() || status.is_some() {
            // Play on to the next checkpoint if it is near, since only that can show whether the
            // visited ticks match the recording.
            let next = log.checkpoints.iter().map(|check| check.tick).find(|&next| next >= tick);
            let until = next.filter(|&next| next <= tick + CHECK_EVERY).unwrap_or(tick);
            return Ok(match replay_until(&mut machine, &log, until).status {
                Some(Status::Differs(tick)) => Some(tick),
                _ => machine.advance().differs_at,
            });
        }
        tick += 1;
    }
}

/// Replays `log` up to the tick `until`, and waits for the result.
fn replay_until(machine: &mut Machine, log: &Arc<Log>, until: u32) -> CommandResult {
    machine.give(Command::Replay(log.clone(), until));
    loop {
        if let Some(done) = machine.advance().done {
            return done;
        }
    }
}
