//! The error that ends a game with the outcome `error`.

use crate::engine::LimitError;
use crate::text::Problem;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameError {
    pub kind: GameErrorKind,
    pub problem: Problem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GameErrorKind {
    /// A mod raised an error. That happens on every machine, so it counts as the game's result.
    Lua,
    /// A limit was passed. A later version may raise the limit, so the game has no result.
    Limit,
    /// The watchdog stopped the game, at a moment that differs from run to run.
    Stopped,
    /// The game could not be set up, or a bot failed. The game has no result.
    Setup,
}

impl From<LimitError> for GameError {
    fn from(limit: LimitError) -> Self {
        Self { kind: GameErrorKind::Limit, problem: Problem::error(limit.describe()) }
    }
}
