//! What a game starts from: the map, the level's parameters and the rules version.

use super::{Cell, Dir, limits};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tile {
    #[default]
    Floor,
    Wall,
    /// One end of the pair of portals that has this digit, from 1 to 9.
    Portal(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    pub cell: Cell,
    pub dir: Dir,
}

/// A validated map. It is within the size limit, has a start, and has each portal digit either
/// twice or not at all. Every list is sorted row by row from the top left.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Map {
    pub width: u16,
    pub height: u16,
    pub tiles: Vec<Tile>,
    pub starts: Vec<Start>,
    pub food: Vec<Cell>,
    /// The cells that are marked with an ASCII letter, which mods can look up.
    pub marks: Vec<(u8, Cell)>,
}

/// What a player must reach to win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    #[default]
    Endless,
    Eat(u64),
    Length(u64),
    Score(i64),
    Survive(u64),
    /// Only a mod can win the game. The words that describe this goal are not part of the rules.
    Custom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// The version of the rules that a game is played by. A new game has the newest, and a replay keeps
/// the one that it was recorded with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum RulesVersion {
    /// Up to two players, and the first Lua API.
    V1 = 1,
    /// Up to four players, and a larger Lua API for the mods that ask for it.
    V2 = 2,
    /// Every mod has the whole Lua API.
    V3 = 3,
}

impl RulesVersion {
    pub const NEWEST: Self = Self::V3;

    pub fn from_number(number: u32) -> Option<Self> {
        [Self::V1, Self::V2, Self::V3].into_iter().find(|&version| version as u32 == number)
    }

    pub fn max_players(self) -> usize {
        if self == Self::V1 { 2 } else { limits::PLAYERS }
    }
}
