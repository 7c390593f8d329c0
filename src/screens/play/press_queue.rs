//! The input buffer: one player's key presses that no tick has used yet.

use crate::engine::{Controls, Dir, Input, Inputs};
use crate::frame::SnakeView;
use std::collections::VecDeque;

/// The most turns that can be queued, and the most presses of each action.
const MAX_QUEUED: usize = 3;

/// Turns and actions have separate queues, so that neither can fill up the other's.
#[derive(Default)]
pub struct PressQueue {
    turns: VecDeque<Dir>,
    actions: Vec<Input>,
    /// The turn that went into the last tick.
    pub sent: Option<Dir>,
}

impl PressQueue {
    pub fn push(&mut self, input: Input, snake: &SnakeView) {
        let Input::Turn(dir) = input else {
            let waiting = self.actions.iter().filter(|&&action| action == input).count();
            if waiting < MAX_QUEUED {
                self.actions.push(input);
            }
            return;
        };
        if self.turns.len() == MAX_QUEUED {
            // Drop the turns that would change nothing, to make room for one that may.
            let mut course = Course::of(snake);
            self.turns.retain(|&waiting| course.apply_turn(waiting));
        }
        if self.turns.len() < MAX_QUEUED {
            self.turns.push_back(dir);
        }
    }

    /// Drops the queued turns. Players try their keys during the countdown, and mean only the last
    /// turn.
    pub fn forget_turns(&mut self) {
        self.turns.clear();
    }

    /// Moves the presses for the next tick into `inputs`. A turn that would change nothing is
    /// skipped if another turn is queued behind it, and does not delay an action.
    pub fn pop(&mut self, snake: &SnakeView, controls: &Controls, inputs: &mut Inputs) {
        let seat = snake.id as usize - 1;
        self.sent = self.coming_turn(snake);
        let changes_course = self.sent.is_some();
        while self.turns.len() > 1 && !Course::of(snake).apply_turn(self.turns[0]) {
            self.turns.pop_front();
        }
        if let Some(dir) = self.turns.pop_front() {
            controls.add(inputs, seat, Input::Turn(dir));
        }
        // The engine runs actions before the turn, so a dash in the same tick would go in the old
        // direction. A game with only the plain action therefore delays it by a tick. Games with
        // named actions need the turn and the action in the same tick.
        if changes_course && controls.named.is_empty() {
            return;
        }
        for action in controls.actions() {
            if let Some(place) = self.actions.iter().position(|&waiting| waiting == action) {
                controls.add(inputs, seat, self.actions.remove(place));
            }
        }
    }

    /// Returns the turn that the next tick will make.
    pub fn coming_turn(&self, snake: &SnakeView) -> Option<Dir> {
        self.turns.iter().copied().find(|&dir| Course::of(snake).apply_turn(dir))
    }
}

/// Returns whether the input turns the snake back into its own neck.
pub fn is_backward(input: Input, snake: &SnakeView) -> bool {
    Course::of(snake).backward.map(Input::Turn) == Some(input)
}

/// Where a snake is heading, which decides whether a turn would change anything.
struct Course {
    heading: Dir,
    /// The direction of the neck, in which the snake cannot turn.
    backward: Option<Dir>,
    is_one_cell: bool,
}

impl Course {
    fn of(snake: &SnakeView) -> Self {
        let heading = snake.motion.dir;
        let is_one_cell = snake.body.len() == 1;
        // A snake that was blocked may face away from its last move, so look where its neck is.
        let neck = if snake.motion.stepped { None } else { snake.body.get(1) };
        let leads_to_neck = |dir: &Dir| {
            neck.is_some_and(|neck| snake.body[0].toward(*dir) == (neck.x.into(), neck.y.into()))
        };
        let back = Dir::ALL.into_iter().find(leads_to_neck).unwrap_or(heading.opposite());
        Self { heading, backward: if is_one_cell { None } else { Some(back) }, is_one_cell }
    }

    /// Applies a turn, and returns whether it changed the heading.
    fn apply_turn(&mut self, dir: Dir) -> bool {
        let turns = dir != self.heading && Some(dir) != self.backward;
        if turns {
            self.heading = dir;
            self.backward = if self.is_one_cell { None } else { Some(dir.opposite()) };
        }
        turns
    }
}
