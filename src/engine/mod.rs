//! The rules of the game. To stay deterministic they use no I/O, clock, floating point, Lua or
//! hash-map order. Mods are called through the [`Hooks`] trait.
//!
//! Stored replays depend on every detail here. A change that can alter a result or a hash needs a
//! new rules version, with the old behaviour kept for the old version.

mod board;
mod body;
mod carry;
mod geometry;
mod hash;
mod hooks;
mod input;
pub mod limits;
mod look;
mod movement;
mod outcome;
mod path;
mod random;
mod setup;
#[cfg(test)]
mod tests;
mod ticks;
mod world;

pub use carry::Carry;
pub use geometry::{Cell, Dir};
pub use hooks::{Cause, EveryTick, Hit, HitResult, HookEvent, Hooks};
pub use input::{ActionName, Controls, Input, Inputs, Question};
pub use limits::LimitError;
pub use look::{Color, Shape, Skin, SpriteId};
pub use outcome::{Ending, Outcome};
pub use random::RandomStream;
pub use setup::{Goal, Map, Rules, RulesVersion, Start, Tile};
pub use ticks::Engine;
pub use world::{Crash, Item, Snake, WinOptions, World, WorldEvent};

/// A snake's id, counted from 1. The players have the lowest ids.
pub type SnakeId = u32;
/// An item's id, counted from 1. Ids are never reused.
pub type ItemId = u64;
