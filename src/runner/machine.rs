//! The one loop that runs ticks. It is given a game, advanced by orders, and returns what
//! happened. It has no thread, channel or file, and knows time only from its watchdog.

use super::game::Game;
use super::images::UnusedImages;
use super::observer::Observer;
use super::simulation::Simulation;
use super::timeline::TimelineChunk;
use super::verifier::{Status, Verifier};
use crate::engine::{Controls, Hooks, Inputs};
use crate::frame::Frame;
use crate::replay::{Checkpoint, Entry, Log, Press};
use crate::script::{GameError, GameErrorKind, Message, RunnerLink, Watchdog};
use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// A report is made once a long order has taken this long, or has this much to show.
const REPORT_AFTER: Duration = Duration::from_millis(10);
const REPORT_BYTES: usize = 4 << 20;

/// What is wanted of a game beside its result.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Outputs {
    pub frames: bool,
    /// Its entries, with a checkpoint every so many ticks.
    pub entries: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub enum Command {
    /// Play recorded inputs up to a tick. A later log must begin with the earlier one.
    Replay(Arc<Log>, u32),
    /// The same, but the bots steer their seats.
    Play(Arc<Log>, u32),
    /// One tick, in which the bots steer their seats.
    Step(Inputs),
}

/// What happened since the last report.
#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    pub tick: u32,
    pub shown: TimelineChunk,
    pub entries: Vec<Entry>,
    /// Each with its tick.
    pub messages: Vec<(u32, Message)>,
    pub differs_at: Option<u32>,
    /// Whether it failed before there was a game to record.
    pub failed_to_start: bool,
    /// Set on the report of a start that went well.
    pub controls: Option<Controls>,
    /// Set on the report of a session's start, if its mods load.
    pub unused_images: Option<UnusedImages>,
    /// Set if a move changed nothing, with the sounds that it made. See [`super::moves`].
    pub idle_move: Option<Vec<Arc<str>>>,
    /// Set on the last report of each order, and of the start.
    pub done: Option<CommandResult>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct CommandResult {
    /// The entries to add if the players leave now; `None` once the game is over.
    pub leaving: Option<[Entry; 2]>,
    pub costs: Vec<Duration>,
    pub fault: Option<GameError>,
    /// Set when a log has been replayed as far as it goes.
    pub status: Option<Status>,
}

pub struct Machine {
    pub simulation: Simulation,
    link: Rc<RunnerLink>,
    observer: Option<Observer>,
    verifier: Verifier,
    check_every: Option<u32>,
    /// The state after the last whole tick, unless the entries hold it.
    unwritten: Option<Checkpoint>,
    commands: VecDeque<Command>,
    entries: Vec<Entry>,
}

impl Machine {
    /// Runs tick 0, and reports it.
    pub fn start(
        game: &Game,
        outputs: Outputs,
        watchdog: impl Watchdog + 'static,
    ) -> (Self, Report) {
        let link = Rc::new(RunnerLink::new(watchdog));
        let mut simulation = Simulation::start(game, outputs.frames, &link);
        let observer = outputs.frames.then(|| Observer::new(&mut simulation));
        let (verifier, unwritten, commands, entries) = Default::default();
        let check_every = outputs.entries.filter(|_| !simulation.failed_to_start);
        let mut machine = Self {
            simulation,
            link,
            observer,
            verifier,
            check_every,
            unwritten,
            commands,
            entries,
        };
        machine.record(Inputs::default());
        let Simulation { fault, mods, .. } = &machine.simulation;
        let controls = fault.is_none().then(|| mods.controls().clone());
        let report = Report { controls, ..machine.last_report(None) };
        (machine, report)
    }

    pub fn give(&mut self, command: Command) {
        self.commands.push_back(command);
    }

    /// Works on the oldest order, for a short while at most.
    pub fn advance(&mut self) -> Report {
        let Some(command) = self.commands.pop_front() else { return self.report() };
        let nothing = Log::default();
        let (log, until, pressed) = match &command {
            Command::Replay(log, until) | Command::Play(log, until) => (&**log, *until, None),
            &Command::Step(inputs) => (&nothing, self.tick() + 1, Some(inputs)),
        };
        let is_replay = matches!(command, Command::Replay(..));
        let (first, started) = (self.tick(), self.link.watchdog.now());
        // Only the costs of a single tick, or of the last of many, are of interest.
        self.simulation.mods.measure_costs(false);
        self.verifier.compare(log, &self.simulation);
        // Reading the clock costs as much as a plain tick, so it is read ever more seldom.
        let mut next_look = first + 1;
        for tick in first + 1..until + 1 {
            if self.simulation.is_over() {
                break;
            }
            let mut inputs = pressed.unwrap_or_else(|| {
                self.verifier.inputs(log, tick, self.simulation.mods.controls())
            });
            if !is_replay {
                inputs = self.simulation.decide(inputs);
            }
            if tick == until {
                self.simulation.mods.measure_costs(true);
            }
            self.simulation.step(inputs);
            self.verifier.compare(log, &self.simulation);
            self.record(inputs);
            let mut is_full = false;
            if let Some(observer) = &mut self.observer {
                observer.observe(&mut self.simulation);
                is_full = observer.shown.weight() > REPORT_BYTES;
            }
            if tick == next_look || is_full || self.link.was_busy() {
                next_look = tick + (tick - first).min(256);
                if tick < until && (is_full || self.is_late(started)) {
                    self.commands.push_front(command);
                    return self.report();
                }
            }
        }
        let is_played_out = is_replay && (self.simulation.is_over() || until >= log.last_tick());
        self.last_report(is_played_out.then(|| self.verifier.status(log, &self.simulation)))
    }

    #[inline]
    pub fn tick(&self) -> u32 {
        self.simulation.world().tick()
    }

    /// The present one, if frames are wanted.
    pub fn frame(&self) -> Option<&Frame> {
        self.observer.as_ref().map(|observer| &observer.frame)
    }

    /// Whether it is time for a report. The watchdog may then stop the game, too.
    fn is_late(&mut self, started: Duration) -> bool {
        if self.simulation.is_over() || self.link.watchdog.now() - started < REPORT_AFTER {
            return false;
        }
        self.link.begin_budget();
        if let Some(stop_reason) = self.link.stop_reason() {
            self.simulation.fail(GameError {
                kind: GameErrorKind::Stopped,
                problem: Problem::error(stop_reason),
            });
        }
        true
    }

    /// Adds the entries of the tick that has just run. If a limit cut it short, they are a
    /// checkpoint of the tick before, so that the replay plays as far as it can.
    #[inline(always)]
    fn record(&mut self, inputs: Inputs) {
        let Some(check_every) = self.check_every else { return };
        let (tick, unwritten) = (self.tick(), self.unwritten.take());
        if !self.simulation.has_result() {
            return self.entries.extend(unwritten.map(Entry::Checkpoint));
        }
        let press = |(seat, input)| Entry::Press(Press { tick, player: seat as u8 + 1, input });
        if inputs != Inputs::default() {
            self.entries.extend(self.simulation.mods.controls().presses(inputs).map(press));
        }
        if self.simulation.is_over() {
            self.entries.extend(self.simulation.ending());
        } else if tick > 0 && tick.is_multiple_of(check_every) {
            self.entries.push(Entry::Checkpoint(self.simulation.checkpoint(None)));
        } else if tick > 0 {
            self.unwritten = Some(self.simulation.checkpoint(None));
        }
    }

    fn report(&mut self) -> Report {
        let shown = self.observer.as_mut().map(|observer| std::mem::take(&mut observer.shown));
        Report {
            tick: self.tick(),
            shown: shown.unwrap_or_default(),
            entries: std::mem::take(&mut self.entries),
            messages: self.link.take_messages(),
            differs_at: self.verifier.differs_at,
            failed_to_start: self.simulation.failed_to_start,
            controls: None,
            unused_images: None,
            idle_move: None,
            done: None,
        }
    }

    /// The report that ends an order.
    fn last_report(&mut self, status: Option<Status>) -> Report {
        let simulation = &mut self.simulation;
        let done = CommandResult {
            leaving: (!simulation.is_over()).then(|| simulation.ending()),
            costs: simulation.mods.take_costs(),
            fault: simulation.fault.clone(),
            status,
        };
        Report { done: Some(done), ..self.report() }
    }
}
