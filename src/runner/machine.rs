//! The game loop. A machine is started with a game, takes commands to run ticks, and returns
//! reports of what happened. It uses no thread, channel or file, and reads the time only from its
//! watchdog.

use super::assets::UnusedAssets;
use super::observer::Observer;
use super::simulation::{Game, Simulation};
use super::timeline::TimelineChunk;
use super::verifier::{Status, Verifier};
use crate::audio::GameSounds;
use crate::engine::{Controls, Hooks, Inputs};
use crate::frame::{Frame, GameEvent};
use crate::replay::{Checkpoint, Entry, Log, Press};
use crate::script::{GameError, GameErrorKind, Message, RunnerLink, Watchdog};
use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// A long command pauses to return a report once it has run for this long, or has produced this
/// many bytes of frame changes.
const REPORT_AFTER: Duration = Duration::from_millis(10);
const REPORT_BYTES: usize = 4 << 20;

/// What a machine should produce in addition to the game's result.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Outputs {
    pub frames: bool,
    /// If set, it produces replay entries, with a checkpoint at this interval of ticks.
    pub entries: Option<u32>,
}

/// A request to a machine to run ticks.
#[derive(Serialize, Deserialize)]
pub enum Command {
    /// Plays recorded inputs up to a tick. The log of a later command must begin with this one.
    Replay(Arc<Log>, u32),
    /// Like `Replay`, but bots steer their own seats.
    Play(Arc<Log>, u32),
    /// Lets the bots play up to a tick, for as long as no person is alive or is asked a question.
    PlayWithoutPeople(u32),
    /// Runs one tick with these inputs. Bots steer their own seats.
    Step(Inputs),
}

/// What a machine has done since its previous report.
#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    pub tick: u32,
    pub chunk: TimelineChunk,
    pub entries: Vec<Entry>,
    /// What scripts printed, and any warnings, each with its tick.
    pub messages: Vec<(u32, Message)>,
    pub differs_at: Option<u32>,
    /// Whether the game failed during setup, so that there is nothing to record.
    pub failed_to_start: bool,
    /// The game's action keys. It is set only in the first report, and only if the game started
    /// without an error.
    pub controls: Option<Controls>,
    /// The mods' sounds. It is set only in the first report, and only if frames are produced.
    pub sounds: Option<GameSounds>,
    /// The assets that no mod can use. It is set only in a session's first report, and only if the
    /// mods loaded.
    pub unused_assets: Option<UnusedAssets>,
    /// Set if a move changed nothing, in which case it holds the sounds and effects that the move
    /// made. See [`super::moves`].
    pub idle_move: Option<Vec<GameEvent>>,
    /// Set in the report that completes a command, and in the first report.
    pub done: Option<CommandResult>,
}

/// The state of the game after a command is complete.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct CommandResult {
    /// The entries that end the recording if the players quit now. It is `None` once the game is
    /// over.
    pub quit_entries: Option<[Entry; 2]>,
    pub error: Option<GameError>,
    /// The result of verification. It is set once a log has been replayed to its end.
    pub status: Option<Status>,
}

pub struct Machine {
    pub simulation: Simulation,
    link: Rc<RunnerLink>,
    observer: Option<Observer>,
    verifier: Verifier,
    check_every: Option<u32>,
    /// A checkpoint of the last complete tick, if none was recorded for it. It is recorded if the
    /// next tick exceeds a limit.
    unrecorded: Option<Checkpoint>,
    commands: VecDeque<Command>,
    entries: Vec<Entry>,
}

impl Machine {
    /// Loads a game and runs tick 0. Returns the machine and its first report.
    pub fn start(
        game: &Game,
        outputs: Outputs,
        watchdog: impl Watchdog + 'static,
    ) -> (Self, Report) {
        Self::start_with_link(game, outputs, Rc::new(RunnerLink::new(watchdog)))
    }

    pub fn start_with_link(game: &Game, outputs: Outputs, link: Rc<RunnerLink>) -> (Self, Report) {
        let mut simulation = Simulation::start(game, outputs.frames, &link);
        let observer = outputs.frames.then(|| Observer::new(&mut simulation));
        let check_every = if simulation.failed_to_start { None } else { outputs.entries };
        let mut machine = Self {
            simulation,
            link,
            observer,
            verifier: Verifier::default(),
            check_every,
            unrecorded: None,
            commands: VecDeque::new(),
            entries: Vec::new(),
        };
        if let Some(check_every) = check_every {
            machine.record(Inputs::default(), check_every);
        }
        let Simulation { error, mods, .. } = &machine.simulation;
        let controls = error.is_none().then(|| mods.controls().clone());
        let sounds = outputs.frames.then(|| mods.sounds());
        let report = Report { controls, sounds, ..machine.last_report(None) };
        (machine, report)
    }

    /// Queues a command. [`Self::advance`] runs it.
    pub fn give(&mut self, command: Command) {
        self.commands.push_back(command);
    }

    /// Works on the oldest command until it is complete or a report is due. A long command needs
    /// several calls.
    pub fn advance(&mut self) -> Report {
        self.advance_with(|_| false)
    }

    /// Drops the commands that are not complete. The game stays at the tick that it has reached.
    pub fn cancel(&mut self) {
        self.commands.clear();
    }

    /// Like [`Self::advance`], and calls `after_tick` after each tick. That returns true if it may
    /// have taken long, so that the clock should be read.
    #[inline]
    pub fn advance_with(&mut self, mut after_tick: impl FnMut(&mut Simulation) -> bool) -> Report {
        let Some(command) = self.commands.pop_front() else { return self.report() };
        let nothing = Log::default();
        let (log, until, pressed) = match &command {
            Command::Replay(log, until) | Command::Play(log, until) => {
                (&**log, *until, Inputs::default())
            }
            &Command::PlayWithoutPeople(until) => (&nothing, until, Inputs::default()),
            &Command::Step(inputs) => (&nothing, self.tick() + 1, inputs),
        };
        let is_replay = matches!(command, Command::Replay(..));
        let stops_for_people = matches!(command, Command::PlayWithoutPeople(_));
        let first = self.tick();
        let started = self.link.watchdog.now();
        self.verifier.compare(log, &self.simulation);
        // A live game that catches up shows only the tick that it reaches. Figures glide there from
        // the tick before, so that one is drawn too.
        let last_unseen =
            if is_replay && self.check_every.is_some() { until.saturating_sub(2) } else { 0 };
        self.simulation.mods.skip_drawing(first < last_unseen);
        // Reading the clock costs as much as a simple tick, so read it at growing intervals.
        let mut next_clock_check = first + 1;
        for tick in first + 1..until + 1 {
            if self.simulation.is_over() || stops_for_people && self.simulation.needs_a_person() {
                break;
            }
            // The inputs are written a byte at a time, and passed by reference. To copy them just
            // after that would stall the processor for a fifth of a simple tick.
            let mut inputs = pressed;
            self.verifier.add_presses(&mut inputs, log, tick, self.simulation.mods.controls());
            if !is_replay {
                inputs = self.simulation.collect_inputs(inputs);
            }
            self.simulation.step(&inputs);
            self.verifier.compare(log, &self.simulation);
            if let Some(check_every) = self.check_every {
                self.record(inputs, check_every);
            }
            let mut is_full = false;
            if let Some(observer) = &mut self.observer {
                observer.observe(&mut self.simulation);
                is_full = observer.chunk.byte_size() > REPORT_BYTES;
                if tick == last_unseen {
                    self.simulation.mods.skip_drawing(false);
                }
            }
            let was_slow = after_tick(&mut self.simulation);
            if tick == next_clock_check || is_full || was_slow || self.link.was_busy() {
                next_clock_check = tick + (tick - first).min(256);
                if tick < until && (is_full || self.is_late(started)) {
                    self.commands.push_front(command);
                    return self.report();
                }
            }
        }
        let is_log_finished = is_replay && (self.simulation.is_over() || until >= log.last_tick());
        self.last_report(is_log_finished.then(|| self.verifier.status(log, &self.simulation)))
    }

    #[inline]
    pub fn tick(&self) -> u32 {
        self.simulation.world().tick()
    }

    /// Returns the current frame, or `None` if the machine does not produce frames.
    pub fn frame(&self) -> Option<&Frame> {
        self.observer.as_ref().map(|observer| &observer.frame)
    }

    /// Whether the current command has run long enough for a report. If so, this also asks the
    /// watchdog, which may stop the game.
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

    /// Records the entries of the tick that has just run. If a limit cut that tick short, it
    /// records a checkpoint of the previous tick instead, so that the replay still plays up to
    /// there.
    fn record(&mut self, inputs: Inputs, check_every: u32) {
        let tick = self.tick();
        let unrecorded = self.unrecorded.take();
        if !self.simulation.has_result() {
            self.entries.extend(unrecorded.map(Entry::Checkpoint));
            return;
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
            self.unrecorded = Some(self.simulation.checkpoint(None));
        }
    }

    fn report(&mut self) -> Report {
        let chunk = self.observer.as_mut().map(|observer| std::mem::take(&mut observer.chunk));
        Report {
            tick: self.tick(),
            chunk: chunk.unwrap_or_default(),
            entries: std::mem::take(&mut self.entries),
            messages: self.link.take_messages(),
            differs_at: self.verifier.differs_at,
            failed_to_start: self.simulation.failed_to_start,
            controls: None,
            sounds: None,
            unused_assets: None,
            idle_move: None,
            done: None,
        }
    }

    /// Returns the report that completes a command.
    fn last_report(&mut self, status: Option<Status>) -> Report {
        let simulation = &self.simulation;
        let done = CommandResult {
            quit_entries: (!simulation.is_over()).then(|| simulation.ending()),
            error: simulation.error.clone(),
            status,
        };
        Report { done: Some(done), ..self.report() }
    }
}
