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

impl GameError {
    /// Returns the words for a replay to keep, if playing it again would not show this error. They
    /// name the file without its directory, since the replay may be sent to someone.
    pub fn stop_reason(&self) -> Option<String> {
        if self.kind == GameErrorKind::Lua {
            return None;
        }
        let mut problem = self.problem.clone();
        let file_name = |file: String| file.rsplit(['/', '\\']).next().map(String::from);
        problem.file = problem.file.take().and_then(file_name);
        Some(problem.to_string())
    }
}

impl From<LimitError> for GameError {
    fn from(limit: LimitError) -> Self {
        Self { kind: GameErrorKind::Limit, problem: Problem::error(limit.describe()) }
    }
}
