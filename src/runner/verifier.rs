//! Feeds a game the inputs of a replay, and compares the game with the replay's checkpoints.

use super::simulation::Simulation;
use crate::engine::{Controls, Inputs};
use crate::replay::Log;
use serde::{Deserialize, Serialize};

/// How a replay compares with what it recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    /// Every checkpoint matches, and so does the recorded result.
    Ok,
    /// Every checkpoint matches, but the replay has no recorded result.
    Incomplete,
    /// The checkpoint at this tick is the first that does not match.
    Differs(u32),
    /// The replay cannot be played.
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

/// Tracks how far a log has been played and checked. The log may grow between calls.
#[derive(Debug, Default)]
pub struct Verifier {
    next_press: usize,
    next_checkpoint: usize,
    pub differs_at: Option<u32>,
    /// The tick of the last `end` line that was compared.
    ended_at: Option<u32>,
}

impl Verifier {
    /// Returns the recorded inputs for a tick. Ticks must be asked for in increasing order.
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

    /// Compares the game with the checkpoints of its current tick.
    #[inline(always)]
    pub fn compare(&mut self, log: &Log, simulation: &Simulation) {
        let world = simulation.world();
        while let Some(recorded) = log.checkpoints.get(self.next_checkpoint)
            && recorded.tick <= world.tick()
        {
            let has_same_result = |outcome| {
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
            if !recorded.outcome.is_none_or(has_same_result) || recorded.hash != world.hash() {
                self.differs_at.get_or_insert(recorded.tick);
            }
            if recorded.outcome.is_some() {
                self.ended_at = Some(recorded.tick);
            }
            self.next_checkpoint += 1;
        }
    }

    /// Returns the result of verification. Call it once the game or the log has ended.
    pub fn status(&self, log: &Log, simulation: &Simulation) -> Status {
        let tick = simulation.world().tick();
        let never_reached = log.checkpoints.get(self.next_checkpoint).map(|recorded| recorded.tick);
        let status = match self.differs_at.or(never_reached) {
            Some(tick) => Status::Differs(tick),
            None if self.ended_at == Some(tick) => Status::Ok,
            None => Status::Incomplete,
        };
        let never_began = simulation.error.is_some() && tick == 0 && status != Status::Ok;
        if never_began || !simulation.has_result() { Status::Error } else { status }
    }
}
