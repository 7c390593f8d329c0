//! How a game stands, and how it ended.

use super::SnakeId;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub outcome: Outcome,
    /// Set only when the game is lost.
    pub cause: Option<Arc<str>>,
    pub winners: Vec<SnakeId>,
    /// A mod's words for a win.
    pub text: Option<Arc<str>>,
}

impl Ending {
    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::Running
    }
}
