//! Feeds a game its recorded inputs, and compares it with what was recorded.

use super::simulation::Simulation;
use crate::engine::{Controls, Inputs};
use crate::replay::Log;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
pub struct Verifier {
    next_press: usize,
    next_checkpoint: usize,
    pub differs_at: Option<u32>,
    /// The tick of the last result that was compared.
    ended_at: Option<u32>,
}

impl Verifier {
    /// What was pressed for a tick, which must be later than any asked for before.
    #[inline(always)]
    pub fn inputs(&mut self, log: &Log, tick: u32, controls: &Controls) -> Inputs {
        let mut inputs = Inputs::default();
        while let Some(press) = log.presses.get(self.next_press).filter(|press| press.tick <= tick)
        {
            if press.tick == tick {
                controls.add(&mut inputs, usize::from(press.player) - 1, press.input);
            }
            self.next_press += 1;
        }
        inputs
    }

    /// Compares the checkpoints of the present tick.
    #[inline(always)]
    pub fn compare(&mut self, log: &Log, simulation: &Simulation) {
        let world = simulation.world();
        while let Some(recorded) = log.checkpoints.get(self.next_checkpoint)
            && recorded.tick <= world.tick()
        {
            let ends_alike = |outcome| {
                let before = log
                    .final_scores
                    .partition_point(|final_scores| final_scores.tick < recorded.tick);
                let final_scores = log
                    .final_scores
                    .get(before)
                    .filter(|final_scores| final_scores.tick == recorded.tick);
                outcome == world.ending().outcome
                    && final_scores.is_none_or(|it| *it == simulation.final_scores())
            };
            if !recorded.outcome.is_none_or(ends_alike) || recorded.hash != world.hash() {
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
