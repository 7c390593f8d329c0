//! Plays recorded inputs in the background, and returns only the game's result.

use super::machine::{Command, Machine, Outputs};
use super::observer::Observer;
use super::simulation::Game;
use super::watchdog::Timer;
use crate::engine::Outcome;
use crate::frame::Frame;
use crate::platform::{Service, Stop};
use crate::replay::{Log, Replay};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::sync::Arc;

/// A game's outcome, with the score and length of the player who has the top score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameResult {
    pub outcome: Outcome,
    /// The value of [`Frame::is_won`].
    pub is_won: bool,
    /// The seat of the player with the top score, counted from 0. A tie goes to the lowest seat.
    pub seat: usize,
    pub score: i64,
    pub length: u32,
    pub ticks: u32,
    pub time_ms: u64,
}

impl GameResult {
    pub fn of(frame: &Frame) -> Option<Self> {
        let players = frame.player_snakes().iter().enumerate();
        let (seat, leader) = players.min_by_key(|(_, snake)| Reverse(snake.state.score))?;
        Some(Self {
            outcome: frame.ending.outcome,
            is_won: frame.is_won(),
            seat,
            score: leader.state.score,
            length: leader.body.len() as u32,
            ticks: frame.tick,
            time_ms: frame.time_ms,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReplayOutcome {
    /// A mod failed to load, so the game never started.
    NotStarted,
    /// A mod failed during the game.
    Failed,
    Reached(GameResult),
}

/// A worker service that plays a replay's inputs. It ignores the checkpoints, so the inputs can be
/// tried on an edited level or mod.
pub struct Replayer(Stop);

impl Service for Replayer {
    const NAME: &str = "replayer";
    /// The replay, and the tick at which to stop if the game has not ended.
    type Request = (Replay, u32);
    type Reply = ReplayOutcome;

    fn new(stop: Stop) -> Self {
        Self(stop)
    }

    fn answer(&mut self, (replay, until): Self::Request, reply: &mut dyn FnMut(Self::Reply)) {
        let game = Game::of(replay.header);
        let (mut machine, _) = Machine::start(&game, Outputs::default(), Timer::new(&self.0));
        if machine.simulation.failed_to_start {
            return reply(ReplayOutcome::NotStarted);
        }
        machine.give(Command::Replay(Arc::new(Log::of_presses(replay.log.presses.iter())), until));
        while machine.advance().done.is_none() {}
        if machine.simulation.error.is_some() {
            return reply(ReplayOutcome::Failed);
        }
        let frame = Observer::new(&mut machine.simulation).frame;
        reply(GameResult::of(&frame).map_or(ReplayOutcome::Failed, ReplayOutcome::Reached));
    }
}
