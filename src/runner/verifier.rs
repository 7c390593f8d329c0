//! Feeds a game the inputs of a replay, and compares the game with the replay's checkpoints.

use super::simulation::Simulation;
use crate::engine::{Controls, Input, Inputs};
use crate::replay::{Checkpoint, Log, Press};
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
    /// Adds a tick's recorded presses to `inputs`. Ticks must be asked for in increasing order.
    #[inline(always)]
    pub fn add_presses(&mut self, inputs: &mut Inputs, log: &Log, tick: u32, controls: &Controls) {
        while let Some(due) = log.presses.tick_at(self.next_press).filter(|&due| due <= tick) {
            if due == tick {
                match log.presses.turn_at(self.next_press) {
                    Some((player, dir)) => {
                        controls.add(inputs, usize::from(player) - 1, Input::Turn(dir))
                    }
                    None => self.add_any_press(inputs, log, controls),
                }
            }
            self.next_press += 1;
        }
    }

    #[cold]
    fn add_any_press(&self, inputs: &mut Inputs, log: &Log, controls: &Controls) {
        if let Some(Press { player, input, .. }) = log.presses.get(self.next_press) {
            controls.add(inputs, usize::from(player) - 1, input);
        }
    }

    /// Compares the game with the checkpoints of its current tick.
    #[inline(always)]
    pub fn compare(&mut self, log: &Log, simulation: &Simulation) {
        while let Some(recorded) = log.checkpoints.get(self.next_checkpoint)
            && recorded.tick <= simulation.world().tick()
        {
            self.compare_one(recorded, log, simulation);
            self.next_checkpoint += 1;
        }
    }

    #[cold]
    fn compare_one(&mut self, recorded: &Checkpoint, log: &Log, simulation: &Simulation) {
        let world = simulation.world();
        let has_same_result = |outcome| {
            let before = log.final_scores.partition_point(|scores| scores.tick < recorded.tick);
            let final_scores =
                log.final_scores.get(before).filter(|scores| scores.tick == recorded.tick);
            outcome == world.ending().outcome
                && final_scores.is_none_or(|it| *it == simulation.final_scores())
        };
        if !recorded.outcome.is_none_or(has_same_result) || recorded.hash != world.hash() {
            self.differs_at.get_or_insert(recorded.tick);
        }
        if recorded.outcome.is_some() {
            self.ended_at = Some(recorded.tick);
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
