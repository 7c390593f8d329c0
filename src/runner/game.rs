//! All that is needed to start a game.

use crate::engine::limits;
use crate::replay::Header;
use crate::text::{Problem, Source};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub header: Header,
    /// By seat, the bots that steer from now on. A replay needs none.
    pub bots: [Option<Source>; limits::PLAYERS],
    /// From reading its files. They are its first messages.
    pub warnings: Vec<Problem>,
}

impl Game {
    /// A game in which no bot steers.
    pub fn of(header: Header) -> Self {
        Self { header, bots: Default::default(), warnings: Vec::new() }
    }

    /// The seats, counted from 0, that take their inputs from outside.
    pub fn people(&self) -> impl Iterator<Item = usize> {
        (0..self.header.seats.len()).filter(|&seat| self.bots[seat].is_none())
    }
}
