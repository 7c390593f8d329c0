//! The rules. No I/O, clock, float, Lua or hash-map order; mods are reached through one trait.

mod geometry;
pub mod limits;
mod look;
mod outcome;
mod setup;

pub use geometry::{Cell, Dir, Input, Inputs};
pub use look::{Color, Shape};
pub use outcome::{Ending, Outcome};
pub use setup::{Goal, Map, Rules, Start, Tile};

/// Counted from 1; the players come first.
pub type SnakeId = u32;
/// Counted from 1, and never reused.
pub type ItemId = u64;
