//! Feeds a game its recorded inputs, and compares it with what was recorded.

use super::simulation::Simulation;
use crate::engine::Inputs;
use crate::replay::Log;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Every checkpoint and the result match.
    Ok,
    /// There is no result; all that is there matches.
    Incomplete,
    /// The first checkpoint that fails.
    Differs(u32),
    /// It cannot be played.
    Error,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Incomplete => "incomplete",
            Self::Differs(_) => "differs",
            Self::Error => "error",
        }
    }
}

/// Its place in a log, which may grow between calls.
#[derive(Debug, Default)]
pub struct Referee {
    next_press: usize,
    next_checkpoint: usize,
    pub differs_at: Option<u32>,
    /// The tick of the last result that was compared.
    ended_at: Option<u32>,
}

impl Referee {
    /// Runs the next tick as it was recorded, and returns its inputs.
    #[inline]
    pub fn step(&mut self, log: &Log, simulation: &mut Simulation) -> Inputs {
        let tick = simulation.world().tick() + 1;
        let mut inputs = Inputs::default();
        while let Some(press) = log.presses.get(self.next_press).filter(|press| press.tick <= tick)
        {
            if let Some(input) = inputs.get_mut(usize::from(press.player).wrapping_sub(1)) {
                *input = Some(press.input).filter(|_| press.tick == tick);
            }
            self.next_press += 1;
        }
        simulation.step(inputs);
        self.compare(log, simulation);
        inputs
    }

    /// The tick of the next entry.
    #[inline]
    pub fn next_tick(&self, log: &Log) -> u32 {
        let press = log.presses.get(self.next_press).map_or(u32::MAX, |press| press.tick);
        press.min(log.checkpoints.get(self.next_checkpoint).map_or(u32::MAX, |check| check.tick))
    }

    /// Compares the checkpoints of the present tick.
    #[inline]
    pub fn compare(&mut self, log: &Log, simulation: &Simulation) {
        let world = simulation.world();
        while let Some(recorded) = log.checkpoints.get(self.next_checkpoint)
            && recorded.tick <= world.tick()
        {
            let same_outcome =
                recorded.outcome.is_none_or(|outcome| outcome == world.ending().outcome);
            if !same_outcome || recorded.hash != world.hash() {
                self.differs_at.get_or_insert(recorded.tick);
            }
            self.ended_at = recorded.outcome.map(|_| recorded.tick).or(self.ended_at);
            self.next_checkpoint += 1;
        }
    }

    /// The verdict on a game that has been played to its end, or to the log's.
    pub fn status(&self, log: &Log, simulation: &Simulation) -> Status {
        let tick = simulation.world().tick();
        let never_reached = log.checkpoints.get(self.next_checkpoint).map(|recorded| recorded.tick);
        let status = match self.differs_at.or(never_reached) {
            Some(tick) => Status::Differs(tick),
            None if self.ended_at == Some(tick) => Status::Ok,
            None => Status::Incomplete,
        };
        let never_began = simulation.fault.is_some() && tick == 0 && status != Status::Ok;
        if never_began || !simulation.has_result() { Status::Error } else { status }
    }
}
