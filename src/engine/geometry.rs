//! Cells and directions.

use serde::{Deserialize, Serialize};

/// A position on the board. `(0, 0)` is the top left cell.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Cell {
    pub x: u16,
    pub y: u16,
}

impl Cell {
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// Returns the coordinates one step away, which may be off the board.
    #[inline(always)]
    pub fn toward(self, dir: Dir) -> (i64, i64) {
        let (dx, dy) = dir.delta();
        (i64::from(self.x) + dx, i64::from(self.y) + dy)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Dir {
    Up,
    Down,
    Left,
    Right,
}

impl Dir {
    /// All directions, in the order that breaks ties between equally short paths.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|dir| dir.name() == name)
    }

    pub fn opposite(self) -> Self {
        const OPPOSITES: &[Dir; 4] = &[Dir::Down, Dir::Up, Dir::Right, Dir::Left];
        OPPOSITES[self as usize]
    }

    #[inline(always)]
    pub fn delta(self) -> (i64, i64) {
        const DELTAS: &[(i64, i64); 4] = &[(0, -1), (0, 1), (-1, 0), (1, 0)];
        DELTAS[self as usize]
    }
}
