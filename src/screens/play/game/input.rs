//! What the players have pressed that no tick has used yet.

use crate::engine::{Input, Inputs, limits};
use crate::frame::{Frame, GameEvent};
use crate::screens::play::press_queue::PressQueue;
use std::collections::VecDeque;
use std::time::Duration;

/// For this long after a question appears, a key or a touch may still have been meant for the snake.
const REACTION_TIME: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct InputQueue {
    /// Each seat's presses in a real-time game.
    pub presses: [PressQueue; limits::PLAYERS],
    /// The moves of a turn-based game. They run in order, since each depends on the one before.
    pub moves: VecDeque<QueuedMove>,
    pub answer: Answer,
    /// For each seat, whether a person's snake has died and not come back to life.
    is_dead: [bool; limits::PLAYERS],
    /// Whether the people, who are all out, have asked to skip the rest of the round.
    pub has_skipped: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum QueuedMove {
    Press { seat: usize, input: Input },
    Undo,
}

/// The player's answer to a mod's question, until a tick takes it.
#[derive(Default)]
pub struct Answer {
    /// The index of the highlighted option.
    pub selected: usize,
    /// The index of the option that was confirmed.
    pub chosen: Option<usize>,
    /// How long the question has been on screen.
    pub age: Duration,
}

impl Answer {
    /// Whether the question appeared too recently for the player to have seen it.
    pub fn is_fresh(&self) -> bool {
        self.age < REACTION_TIME
    }
}

impl InputQueue {
    pub fn clear_presses(&mut self) {
        self.presses = Default::default();
    }

    /// Forgets all but the queued moves, which go on after an undo.
    pub fn reset_for_new_round(&mut self) {
        *self = Self { moves: std::mem::take(&mut self.moves), ..Self::default() };
    }

    pub fn choose_answer(&mut self, index: usize) {
        self.answer.selected = index;
        self.answer.chosen = Some(index);
        self.clear_presses();
    }

    /// Takes the chosen option as the rules count it, from 1.
    pub fn take_answer(&mut self) -> Option<u8> {
        std::mem::take(&mut self.answer).chosen.map(|index| index as u8 + 1)
    }

    /// Takes each player's presses for the tick that follows `frame`.
    pub fn take_presses(&mut self, frame: &Frame) -> Inputs {
        let mut inputs = Inputs::default();
        for (presses, snake) in self.presses.iter_mut().zip(frame.player_snakes()) {
            presses.pop(snake, &frame.controls, &mut inputs);
        }
        inputs
    }

    /// Takes the undos at the front of the queue, and returns how many there were.
    pub fn take_undos(&mut self) -> u32 {
        let count = self.moves.iter().take_while(|&&next| next == QueuedMove::Undo).count();
        self.moves.drain(..count);
        count as u32
    }

    /// Notes whose snakes died in this frame, among the people in `seats`. Returns whether a mod has
    /// brought one back to life, and then drops what that person pressed while dead.
    pub fn follow_deaths(&mut self, frame: &Frame, seats: impl Iterator<Item = usize>) -> bool {
        let mut has_respawned = false;
        for seat in seats {
            let player = &frame.snakes[seat];
            self.is_dead[seat] |= frame
                .events
                .iter()
                .any(|event| matches!(event, GameEvent::Died { snake, .. } if *snake == player.id));
            if self.is_dead[seat] && player.state.alive {
                self.is_dead[seat] = false;
                self.presses[seat] = PressQueue::default();
                self.has_skipped = false;
                has_respawned = true;
            }
        }
        has_respawned
    }

    pub fn dead_people(&self) -> usize {
        self.is_dead.iter().filter(|&&is_dead| is_dead).count()
    }
}
