//! Describes levels and games for the player.

use crate::engine::{Goal, Tile};
use crate::frame::Frame;
use crate::level::{Level, Measure};
use crate::replay::{Header, Seat};
use crate::text::{counted, printable, short_seconds};

/// The maximum length of a player's name, in characters.
pub const NAME_LIMIT: usize = 20;

pub fn goal(level: &Level) -> String {
    match level.rules.goal {
        Goal::Endless => "Endless".into(),
        Goal::Custom => printable(&level.goal_text),
        Goal::Eat(food) => format!("Eat {food}"),
        Goal::Length(length) => format!("Grow to {length}"),
        Goal::Score(score) => format!("Score {score}"),
        Goal::Survive(ticks) if level.turn_based => format!("Survive {}", counted(ticks, "move")),
        Goal::Survive(ticks) => {
            format!(
                "Survive {}",
                short_seconds(ticks.saturating_mul(level.rules.interval_ms.into()))
            )
        }
    }
}

/// Returns the measure by which two wins of this game are compared.
pub fn measure(header: &Header) -> Measure {
    let usual = Measure::usual(header.level.rules.goal, header.level.turn_based);
    header.level.trial.map_or(usual, |trial| trial.measure)
}

/// Returns what the level's clock counts: time, or moves in a turn-based level.
pub fn clock(level: &Level) -> Measure {
    if level.turn_based { Measure::Moves } else { Measure::Time }
}

/// Returns the first player's time, moves or score so far, depending on `measure`.
pub fn figure(measure: Measure, frame: &Frame) -> i64 {
    let score = frame.snakes.first().map_or(0, |snake| snake.state.score);
    measure.pick(frame.time_ms, frame.tick, score)
}

/// Describes a speed, as in "6.7 cells a second".
pub fn speed(interval_ms: u32) -> String {
    let cells = format!("{:.1}", 1000.0 / f64::from(interval_ms));
    let cells = cells.trim_end_matches(".0");
    format!("{cells} {} a second", if cells == "1" { "cell" } else { "cells" })
}

/// Lists the players' names in seat order. Returns `None` for a single player with no name.
pub fn players(seats: &[Seat]) -> Option<String> {
    let names: Vec<String> = seats.iter().zip(1..).map(|(seat, at)| seat.label(at)).collect();
    if seats == [Seat::default()] { None } else { Some(names.join(", ")) }
}

/// Returns short facts about a level, such as its speed and size, with the most important first.
pub fn traits(level: &Level) -> Vec<String> {
    let has_portals = level.map.tiles.iter().any(|tile| matches!(tile, Tile::Portal(_)));
    let mut traits = Vec::new();
    if level.rules.wrap {
        traits.push("Edges wrap".into());
    }
    if has_portals {
        traits.push("Portals".into());
    }
    traits.push(if level.turn_based {
        "One step a key".into()
    } else {
        speed(level.rules.interval_ms)
    });
    traits.push(format!("{} × {}", level.map.width, level.map.height));
    traits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn players_are_named_by_seat() {
        let bot = Seat::Bot("greedy".into());
        let luna = Seat::Person("Lu\x1bna".into());
        let named = players(&[bot.clone(), luna, Seat::default(), bot]).unwrap();
        assert_eq!(named, "greedy (bot), Lu\u{fffd}na, Player 3, greedy (bot)");
        assert_eq!(players(&[Seat::default()]), None);
    }
}
