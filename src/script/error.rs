//! What ends a game with the outcome `error`.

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
    /// A mod's error. It happens on every machine, so it is the game's result.
    Lua,
    /// Limits may rise, so passing one is no result.
    Limit,
    /// The watchdog ended it, at a moment that differs from run to run.
    Stopped,
    /// The game could not be set up, or its bot failed. That is no result either.
    Setup,
}

impl From<LimitError> for GameError {
    fn from(limit: LimitError) -> Self {
        Self { kind: GameErrorKind::Limit, problem: Problem::error(limit.describe()) }
    }
}
