//! How a snake's cells join up, and how much of that path it covers between two ticks.

use crate::engine::{Cell, Dir, Tile};
use crate::frame::{Frame, SnakeView};
use crate::render::scene::stride::Stride;

/// The step from one segment to the one in front of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Joint {
    pub dir: Dir,
    /// The portal that the step went into, if it came out of another.
    pub through: Option<Cell>,
}

/// A snake's cells in order: any that its head is reaching into, its body, and any that its tail
/// is still leaving.
pub struct BodyPath<'a> {
    frame: &'a Frame,
    snake: &'a SnakeView,
    next: Option<Cell>,
    /// How far the segments have got into their cells from those behind, 0 to 1.
    pub share: f32,
    /// Where the two ends are, in cells along the path from the middle of its first cell.
    pub head: f32,
    pub tail: f32,
}

impl<'a> BodyPath<'a> {
    /// The tail keeps to the clock, since whether it will stay cannot be guessed.
    pub fn new(frame: &'a Frame, snake: &'a SnakeView, glide: f32, stride: &Stride) -> Self {
        let next = stride.next.map(|(_, cell)| cell);
        let share = match next {
            Some(_) => stride.progress - 1.0,
            None if snake.motion.stepped => stride.progress,
            None => 1.0,
        };
        let last = snake.body.len() - usize::from(next.is_none());
        let mut path = Self { frame, snake, next, share, head: 0.0, tail: last as f32 };
        let lag = |index, share: f32| if path.joint(index).is_some() { 1.0 - share } else { 0.0 };
        (path.head, path.tail) = (lag(0, share), path.tail + lag(last, glide));
        path
    }

    /// How many cells the snake touches.
    pub fn count(&self) -> usize {
        self.tail.ceil() as usize + 1
    }

    #[inline]
    pub fn cell(&self, index: usize) -> Option<Cell> {
        let Some(index) = index.checked_sub(self.next.is_some().into()) else { return self.next };
        let body = &self.snake.body;
        body.get(index).copied().or_else(|| self.snake.motion.left.filter(|_| index == body.len()))
    }

    /// The step into the cell at `index` from the one behind it; `None` at a gap or an overlap.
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
            // A mod can take a snake over an edge even if the board does not wrap.
            _ => Dir::ALL.into_iter().find(|&dir| self.frame.beside(from, dir) == to).map(direct),
        }
    }
}
