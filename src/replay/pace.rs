//! The pace that a game is played at.

use serde::{Deserialize, Serialize};
use std::time::Duration;

/// How fast ticks run in real time. It has no effect on the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    Slow,
    #[default]
    Normal,
    Fast,
}

impl Pace {
    pub const ALL: [Self; 3] = [Self::Slow, Self::Normal, Self::Fast];

    pub fn name(self) -> &'static str {
        ["slow", "normal", "fast"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|pace| pace.name() == name)
    }

    /// Returns the real time that a tick of `interval_ms` takes.
    pub fn tick_length(self, interval_ms: u32) -> Duration {
        let percent = [150, 100, 70][self as usize];
        Duration::from_millis(interval_ms.into()) * percent / 100
    }
}
