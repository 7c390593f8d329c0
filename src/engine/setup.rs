//! What a game starts from: the map and the numbers that go with it.

use super::{Cell, Dir};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tile {
    #[default]
    Floor,
    Wall,
    /// One end of the pair with this digit, 1 to 9.
    Portal(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    pub cell: Cell,
    pub dir: Dir,
}

/// A checked map: within the size limit, with a start, and each portal digit twice or not at all.
/// Every list is in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Map {
    pub width: u16,
    pub height: u16,
    pub tiles: Vec<Tile>,
    pub starts: Vec<Start>,
    pub food: Vec<Cell>,
    /// ASCII letters, for mods to look up.
    pub marks: Vec<(u8, Cell)>,
}

/// What a player must reach, at least, to win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    #[default]
    Endless,
    Eat(u64),
    Length(u64),
    Score(i64),
    Survive(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub length: u32,
    pub interval_ms: u32,
    pub food: u32,
    pub wrap: bool,
    pub tail_chase: bool,
    pub goal: Goal,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            length: 3,
            interval_ms: 150,
            food: 1,
            wrap: false,
            tail_chase: true,
            goal: Goal::Endless,
        }
    }
}
