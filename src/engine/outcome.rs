use super::{Carry, SnakeId};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Whether a game is still running, and if not, how it ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    #[default]
    Running,
    Won,
    Lost,
    Error,
}

impl Outcome {
    pub const ALL: [Self; 4] = [Self::Running, Self::Won, Self::Lost, Self::Error];

    pub fn name(self) -> &'static str {
        ["running", "won", "lost", "error"][self as usize]
    }
}

/// A game's outcome with its details.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub outcome: Outcome,
    /// Why the game was lost. It is `None` for any other outcome.
    pub cause: Option<Arc<str>>,
    pub winners: Vec<SnakeId>,
    /// The text that a mod passed to `game.win`, if any.
    pub text: Option<Arc<str>>,
    /// The data that a mod passed to `game.win`, for the next level.
    pub carry: Carry,
}

impl Ending {
    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::Running
    }
}
