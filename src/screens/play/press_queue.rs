//! One player's key presses, waiting for their ticks.

use crate::engine::{Controls, Dir, Input, Inputs};
use crate::frame::SnakeView;
use std::collections::VecDeque;

/// How many turns may wait, and how many presses of each action.
const MOST_WAITING: usize = 3;

/// Turns and actions wait apart, so that neither crowds out the other.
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
            return self.actions.extend((waiting < MOST_WAITING).then_some(input));
        };
        if self.turns.len() == MOST_WAITING {
            // Presses that will do nothing must not crowd out one that will.
            let mut course = Course::of(snake);
            self.turns.retain(|&waiting| course.follow(waiting));
        }
        if self.turns.len() < MOST_WAITING {
            self.turns.push_back(dir);
        }
    }

    /// Before the start, people try their keys, and only the last turn is meant.
    pub fn forget_turns(&mut self) {
        self.turns.clear();
    }

    /// Adds what goes into the next tick. A turn that would change nothing gives way to any press.
    pub fn pop(&mut self, snake: &SnakeView, controls: &Controls, inputs: &mut Inputs) {
        let seat = snake.id as usize - 1;
        self.sent = self.coming_turn(snake);
        let changes_course = self.sent.is_some();
        while self.turns.len() > 1 && !Course::of(snake).follow(self.turns[0]) {
            self.turns.pop_front();
        }
        if let Some(dir) = self.turns.pop_front() {
            controls.add(inputs, seat, Input::Turn(dir));
        }
        // Actions run before the turn, so a dash in the same tick would go the old way. With only the
        // plain key, the action waits for the next tick. Games with named actions need both at once.
        if changes_course && controls.named.is_empty() {
            return;
        }
        for action in controls.actions() {
            if let Some(place) = self.actions.iter().position(|&waiting| waiting == action) {
                controls.add(inputs, seat, self.actions.remove(place));
            }
        }
    }

    /// The turn that the next tick will make.
    pub fn coming_turn(&self, snake: &SnakeView) -> Option<Dir> {
        self.turns.iter().copied().find(|&dir| Course::of(snake).follow(dir))
    }
}

/// Whether it is a turn into the snake's own neck.
pub fn is_backward(input: Input, snake: &SnakeView) -> bool {
    Course::of(snake).barred.map(Input::Turn) == Some(input)
}

/// Where a snake is heading, which decides whether a turn would change anything.
struct Course {
    heading: Dir,
    barred: Option<Dir>,
    is_one_cell: bool,
}

impl Course {
    fn of(snake: &SnakeView) -> Self {
        let (heading, is_one_cell) = (snake.motion.dir, snake.body.len() == 1);
        // A snake that was stopped may face away from its last move; its neck tells which that was.
        let neck = snake.body.get(1).filter(|_| !snake.motion.stepped);
        let leads_to_neck = |dir: &Dir| {
            neck.is_some_and(|neck| snake.body[0].toward(*dir) == (neck.x.into(), neck.y.into()))
        };
        let back = Dir::ALL.into_iter().find(leads_to_neck).unwrap_or(heading.opposite());
        Self { heading, barred: (!is_one_cell).then_some(back), is_one_cell }
    }

    /// Takes a turn, and tells whether it changes anything.
    fn follow(&mut self, dir: Dir) -> bool {
        let turns = dir != self.heading && Some(dir) != self.barred;
        if turns {
            (self.heading, self.barred) = (dir, (!self.is_one_cell).then(|| dir.opposite()));
        }
        turns
    }
}
