//! Works out how a snake's cells connect, and which part of that path the snake covers between two
//! ticks.

use crate::engine::{Cell, Dir, Tile};
use crate::frame::{Frame, SnakeView};
use crate::render::scene::head_motion::HeadMotion;

/// The step from one segment to the one in front of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Joint {
    pub dir: Dir,
    /// The portal that the step entered, if the step went through one.
    pub through: Option<Cell>,
}

/// The cells that a snake touches, in order: the cell that its head is entering early (if any), its
/// body, and the cell that its tail is leaving (if any).
pub struct BodyPath<'a> {
    frame: &'a Frame,
    snake: &'a SnakeView,
    next: Option<Cell>,
    /// How far each segment has moved from its previous cell into its current one, from 0 to 1.
    pub share: f32,
    /// The positions of the two ends, in cells along the path from the centre of its first cell.
    pub head: f32,
    pub tail: f32,
}

impl<'a> BodyPath<'a> {
    /// Builds the path. Only the head gets a lead. The tail follows `glide`, because whether it
    /// will move in the next tick cannot be predicted.
    pub fn new(
        frame: &'a Frame,
        snake: &'a SnakeView,
        glide: f32,
        head_motion: &HeadMotion,
    ) -> Self {
        let next = head_motion.next.map(|(_, cell)| cell);
        let share = match next {
            Some(_) => head_motion.progress - 1.0,
            None if snake.motion.stepped => head_motion.progress,
            None => 1.0,
        };
        let last = snake.body.len() - usize::from(next.is_none());
        let mut path = Self { frame, snake, next, share, head: 0.0, tail: last as f32 };
        let lag = |index, share: f32| if path.joint(index).is_some() { 1.0 - share } else { 0.0 };
        let head_lag = lag(0, share);
        let tail_lag = lag(last, glide);
        path.head = head_lag;
        path.tail += tail_lag;
        path
    }

    /// Returns how many cells the snake touches.
    pub fn count(&self) -> usize {
        self.tail.ceil() as usize + 1
    }

    #[inline]
    pub fn cell(&self, index: usize) -> Option<Cell> {
        let Some(index) = index.checked_sub(self.next.is_some().into()) else { return self.next };
        let body = &self.snake.body;
        if index == body.len() { self.snake.motion.left } else { body.get(index).copied() }
    }

    /// Returns the step into the cell at `index` from the cell behind it, or `None` if the two are
    /// not connected or are the same cell.
    #[inline]
    pub fn joint(&self, index: usize) -> Option<Joint> {
        let (to, from) = (self.cell(index)?, self.cell(index + 1)?);
        let direct = |dir| Joint { dir, through: None };
        if let tile @ Tile::Portal(_) = self.frame.tile(to) {
            let into_partner = |dir| {
                let next = self.frame.beside(from, dir);
                let found = next != to && self.frame.tile(next) == tile;
                found.then_some(Joint { dir, through: Some(next) })
            };
            if let Some(joint) = Dir::ALL.into_iter().find_map(into_partner) {
                return Some(joint);
            }
        }
        match (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y)) {
            (0, 0) => None,
            (0, -1) => Some(direct(Dir::Up)),
            (0, 1) => Some(direct(Dir::Down)),
            (-1, 0) => Some(direct(Dir::Left)),
            (1, 0) => Some(direct(Dir::Right)),
            // Allow for wrapping even on a board that does not wrap, because a mod can let a snake
            // pass the edge.
            _ => Dir::ALL.into_iter().find(|&dir| self.frame.beside(from, dir) == to).map(direct),
        }
    }
}
