//! The rules. No I/O, clock, float, Lua or hash-map order; mods are reached through one trait.
//!
//! Replays depend on every detail here. A change that can alter a result or a hash needs a new
//! rules version, beside this one.

mod board;
mod body;
mod food;
mod geometry;
mod hash;
mod hooks;
mod input;
mod items;
pub mod limits;
mod look;
mod movement;
mod new_map;
mod outcome;
mod path;
mod random;
mod setup;
mod snakes;
#[cfg(test)]
mod tests;
mod ticks;
mod world;

pub use geometry::{Cell, Dir};
pub use hooks::{Cause, Crash, Hit, HitResult, HookEvent, Hooks};
pub use input::{ActionName, Controls, Input, Inputs, Question};
pub use items::Item;
pub use limits::LimitError;
pub use look::{Color, Shape, Skin, SpriteId};
pub use outcome::{Ending, Outcome};
pub use random::RandomStream;
pub use setup::{Goal, Map, Rules, RulesVersion, Start, Tile};
pub use snakes::Snake;
pub use ticks::Engine;
pub use world::{World, WorldEvent};

/// Counted from 1; the players come first.
pub type SnakeId = u32;
/// Counted from 1, and never reused.
pub type ItemId = u64;
