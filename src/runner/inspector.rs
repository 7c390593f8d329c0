//! Plays a replay for the debugger: it copies the mods' variables at a tick, and finds the ticks at
//! which watches change. It runs a game of its own, so it never touches one that is being played.

use super::machine::{Command, Machine, Outputs};
use super::simulation::{Game, Simulation};
use super::watchdog::Timer;
use crate::engine::World;
use crate::platform::Stop;
use crate::replay::{Header, Log};
use crate::script::{Data, GameError, RunnerLink, Snapshot, Watch, WatchError, WatchValue};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

pub const MAX_WATCHES: usize = 16;
/// A watch that passes a limit in this many ticks in a row is given up, since each try is slow.
const MAX_LIMITS_IN_A_ROW: u32 = 100;

/// An expression to watch, and the mod whose variables it sees.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WatchSpec {
    pub expression: String,
    /// `None`, or a name that the game lacks, means the last mod.
    pub in_mod: Option<String>,
}

/// A watch and its latest value.
struct TrackedWatch {
    /// The error is why it does not compile.
    watch: Result<Watch, String>,
    mod_index: usize,
    value: Option<WatchValue>,
    limits_in_a_row: u32,
}

pub struct Inspector {
    machine: Machine,
    watches: Vec<TrackedWatch>,
    /// The first tick that does not match the replay's checkpoints.
    pub differs_at: Option<u32>,
    /// The time that each mod has taken since [`Self::measure_time`], in all and in the last step.
    pub total_costs: Vec<Duration>,
    pub last_costs: Vec<Duration>,
}

impl Inspector {
    /// Loads a game, runs tick 0, and compiles the watches.
    pub fn start(header: &Header, watches: &[WatchSpec], stop: &Stop) -> Self {
        let mut link = RunnerLink::new(Timer::new(stop));
        link.is_inspected = true;
        let link = Rc::new(link);
        let game = Game::of(header.clone());
        let (mut machine, _) = Machine::start_with_link(&game, Outputs::default(), link.clone());
        let track = |WatchSpec { expression, in_mod }: &WatchSpec| {
            let named = header.mods.iter().position(|it| Some(&it.name) == in_mod.as_ref());
            TrackedWatch {
                watch: Watch::new(expression, machine.simulation.world_mut(), link.clone()),
                mod_index: named.unwrap_or(header.mods.len().saturating_sub(1)),
                value: None,
                limits_in_a_row: 0,
            }
        };
        let watches = watches.iter().map(track).collect();
        Self { machine, watches, differs_at: None, total_costs: Vec::new(), last_costs: Vec::new() }
    }

    /// Returns the index of the first watch that does not compile, and the reason.
    pub fn syntax_error(&self) -> Option<(usize, &str)> {
        let mut watches = self.watches.iter().enumerate();
        watches.find_map(|(index, it)| Some((index, it.watch.as_ref().err()?.as_str())))
    }

    /// Times each mod's hooks from now on, which slows the game a little.
    pub fn measure_time(&mut self) {
        self.machine.simulation.mods.measure_costs();
    }

    pub fn tick(&self) -> u32 {
        self.machine.tick()
    }

    pub fn is_over(&self) -> bool {
        self.machine.simulation.is_over()
    }

    pub fn error(&self) -> Option<&GameError> {
        self.machine.simulation.error.as_ref()
    }

    /// Whether the game so far is what the replay recorded. It is not if a mod did not load, or if
    /// a limit stopped it.
    pub fn could_play(&self) -> bool {
        !self.machine.simulation.failed_to_start && self.machine.simulation.has_result()
    }

    pub fn world(&self) -> &World {
        self.machine.simulation.world()
    }

    pub fn snapshot(&mut self) -> Snapshot {
        self.machine.simulation.mods.snapshot()
    }

    /// Returns the value of each watch at the current tick.
    pub fn watch_values(&mut self) -> Vec<WatchValue> {
        self.watches.iter_mut().map(|watch| watch.evaluate(&mut self.machine.simulation)).collect()
    }

    /// Plays towards the tick `until` for a few milliseconds. Returns true once it is there, or the
    /// game is over. The log of a later call must begin with this one.
    pub fn advance(&mut self, log: &Arc<Log>, until: u32) -> bool {
        self.play(log, until, |_, _| false)
    }

    /// Like [`Self::advance`], and evaluates the watches at tick 0 and after each tick. It calls
    /// `changed` with the tick, the watch's index and its value whenever that is new.
    pub fn scan(
        &mut self,
        log: &Arc<Log>,
        until: u32,
        mut changed: impl FnMut(u32, usize, &WatchValue),
    ) -> bool {
        let mut look = |watches: &mut [TrackedWatch], simulation: &mut Simulation| {
            let mut was_slow = false;
            for (index, watch) in watches.iter_mut().enumerate() {
                if let Some(value) = watch.update(simulation) {
                    changed(simulation.world().tick(), index, value);
                }
                was_slow |= matches!(watch.value, Some(Ok(Data::Table(_))));
            }
            was_slow
        };
        if self.watches.iter().any(|watch| watch.value.is_none()) {
            look(&mut self.watches, &mut self.machine.simulation);
        }
        self.play(log, until, look)
    }

    fn play(
        &mut self,
        log: &Arc<Log>,
        until: u32,
        mut after_tick: impl FnMut(&mut [TrackedWatch], &mut Simulation) -> bool,
    ) -> bool {
        self.machine.cancel();
        // The machine counts one past its last tick.
        self.machine.give(Command::Replay(log.clone(), until.min(u32::MAX - 1)));
        let report =
            self.machine.advance_with(|simulation| after_tick(&mut self.watches, simulation));
        self.differs_at = report.differs_at;
        if report.done.is_none() {
            return false;
        }
        self.last_costs = self.machine.simulation.mods.take_costs();
        self.total_costs.resize(self.last_costs.len(), Duration::ZERO);
        for (total, cost) in self.total_costs.iter_mut().zip(&self.last_costs) {
            *total += *cost;
        }
        true
    }
}

impl TrackedWatch {
    #[inline]
    fn evaluate(&mut self, simulation: &mut Simulation) -> WatchValue {
        match &mut self.watch {
            Ok(watch) => simulation.evaluate(watch, self.mod_index),
            Err(message) => Err(WatchError { message: message.clone(), is_limit: false }),
        }
    }

    /// Evaluates it, and returns the value if that differs from the last.
    #[inline]
    fn update(&mut self, simulation: &mut Simulation) -> Option<&WatchValue> {
        if self.limits_in_a_row == MAX_LIMITS_IN_A_ROW {
            return None;
        }
        let mut value = self.evaluate(simulation);
        match &mut value {
            Err(WatchError { message, is_limit: true }) => {
                self.limits_in_a_row += 1;
                if self.limits_in_a_row == MAX_LIMITS_IN_A_ROW {
                    *message += &format!("; given up after {MAX_LIMITS_IN_A_ROW} ticks in a row");
                }
            }
            _ => self.limits_in_a_row = 0,
        }
        if self.value.as_ref() == Some(&value) {
            return None;
        }
        Some(self.value.insert(value))
    }
}
