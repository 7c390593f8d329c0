//! A game's result, in the shape that `--json` prints.

use super::simulation::Simulation;
use crate::engine::{Carry, Outcome};
use crate::script::GameErrorKind;
use crate::text::printable;
use serde::Serialize;
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Summary {
    pub outcome: &'static str,
    pub cause: Option<String>,
    pub winners: Vec<u32>,
    /// What the win passed on to the next level.
    #[serde(skip_serializing_if = "Carry::is_empty")]
    pub carry: Carry,
    pub ticks: u32,
    pub time_ms: u64,
    pub interval_ms: u32,
    /// The hash of the final state. If the game was stopped in the middle of a tick, it is `None`
    /// and the lists are empty.
    pub hash: Option<String>,
    pub snakes: Vec<SnakeSummary>,
    pub items: Vec<ItemSummary>,
    #[serde(skip)]
    pub players: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SnakeSummary {
    pub id: u32,
    pub alive: bool,
    pub score: i64,
    pub dir: &'static str,
    pub body: Vec<[u16; 2]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ItemSummary {
    pub id: u64,
    pub kind: String,
    pub x: u16,
    pub y: u16,
}

impl Summary {
    pub(super) fn of(simulation: &Simulation) -> Self {
        let world = simulation.world();
        if simulation.error.as_ref().is_some_and(|error| error.kind == GameErrorKind::Stopped) {
            return Self::failed_at(world.tick());
        }
        let ending = world.ending();
        let snakes = world.snakes().iter().map(|snake| SnakeSummary {
            id: snake.id,
            alive: snake.is_alive(),
            score: snake.score,
            dir: snake.dir.name(),
            body: snake.cells().iter().map(|cell| [cell.x, cell.y]).collect(),
        });
        let items = world.items().map(|(id, item)| ItemSummary {
            id,
            kind: item.kind.to_string(),
            x: item.cell.x,
            y: item.cell.y,
        });
        Self {
            outcome: ending.outcome.name(),
            cause: ending.cause.as_deref().map(Into::into),
            winners: ending.winners.clone(),
            carry: ending.carry.clone(),
            ticks: world.tick(),
            time_ms: world.time_ms(),
            interval_ms: world.interval_ms(),
            hash: Some(format!("{:016x}", world.hash())),
            snakes: snakes.collect(),
            items: items.collect(),
            players: world.players().into(),
        }
    }

    /// Returns the summary of a game that failed without a reproducible state.
    pub fn failed_at(ticks: u32) -> Self {
        Self { outcome: Outcome::Error.name(), ticks, ..Self::default() }
    }
}

/// Formats the result as the one line that `run` prints.
impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.outcome)?;
        if let Some(cause) = &self.cause {
            write!(f, " ({})", printable(cause))?;
        }
        write!(f, " at tick {}", self.ticks)?;
        for snake in self.snakes.iter().take(self.players) {
            let player =
                if self.players > 1 { format!("; player {}:", snake.id) } else { ",".into() };
            write!(f, "{player} score {}, length {}", snake.score, snake.body.len())?;
        }
        Ok(())
    }
}
