//! The screens around the game, a file each.

mod describe;
pub mod hall_of_fame;
