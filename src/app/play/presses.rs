//! One player's key presses, waiting for their ticks.

use crate::engine::{Dir, Input};
use crate::frame::SnakeView;
use std::collections::VecDeque;

const MOST_WAITING: usize = 3;

#[derive(Default)]
pub struct Presses(VecDeque<Input>);

impl Presses {
    pub fn push(&mut self, input: Input, snake: &SnakeView) {
        if self.0.len() == MOST_WAITING {
            // Presses that will do nothing must not crowd out one that will.
            let mut course = Course::of(snake);
            self.0.retain(|&waiting| course.follow(waiting));
        }
        if self.0.len() < MOST_WAITING {
            self.0.push_back(input);
        }
    }

    /// The input for the next tick. One that would change nothing gives way to one behind it.
    pub fn pop(&mut self, snake: &SnakeView) -> Option<Input> {
        while self.0.len() > 1 && !Course::of(snake).follow(self.0[0]) {
            self.0.pop_front();
        }
        self.0.pop_front()
    }

    /// The turn that the next tick will make.
    pub fn coming_turn(&self, snake: &SnakeView) -> Option<Dir> {
        match self.0.iter().find(|&&input| Course::of(snake).follow(input))? {
            Input::Turn(dir) => Some(*dir),
            _ => None,
        }
    }
}

/// Which turns a snake would take.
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

    /// Takes an input, and tells whether it changes anything.
    fn follow(&mut self, input: Input) -> bool {
        let Input::Turn(dir) = input else { return true };
        let turns = dir != self.heading && Some(dir) != self.barred;
        if turns {
            (self.heading, self.barred) = (dir, (!self.is_one_cell).then(|| dir.opposite()));
        }
        turns
    }
}
