//! Facts about games, in the words that the screens use.

use crate::engine::{Goal, Tile};
use crate::frame::Frame;
use crate::level::{Level, Measure};
use crate::replay::{Header, Seat};
use crate::text::{counted, short_seconds};

pub fn goal(level: &Level) -> String {
    match level.rules.goal {
        Goal::Endless => "Endless".into(),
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

/// What two wins of this game are compared by.
pub fn measure(header: &Header) -> Measure {
    let usual = Measure::usual(header.level.rules.goal, header.level.turn_based);
    header.level.trial.map_or(usual, |trial| trial.measure)
}

/// What the level's clock counts.
pub fn clock(level: &Level) -> Measure {
    if level.turn_based { Measure::Moves } else { Measure::Time }
}

/// What the first player's game comes to so far.
pub fn figure(measure: Measure, frame: &Frame) -> i64 {
    let score = frame.snakes.first().map_or(0, |snake| snake.state.score);
    measure.pick(frame.time_ms, frame.tick, score)
}

/// Such as "6.7 cells a second".
pub fn speed(interval_ms: u32) -> String {
    let cells = format!("{:.1}", 1000.0 / f64::from(interval_ms));
    let cells = cells.trim_end_matches(".0");
    format!("{cells} {} a second", if cells == "1" { "cell" } else { "cells" })
}

/// Who played, by seat; nothing for one person with no name.
pub fn players(seats: &[Seat]) -> Option<String> {
    let names: Vec<String> = seats.iter().zip(1..).map(|(seat, at)| seat.label(at)).collect();
    (seats != [Seat::default()]).then(|| names.join(", "))
}

/// What a player would want to know before starting, the most telling first.
pub fn traits(level: &Level) -> Vec<String> {
    let has_portals = level.map.tiles.iter().any(|tile| matches!(tile, Tile::Portal(_)));
    let features = [(level.rules.wrap, "Edges wrap"), (has_portals, "Portals")];
    let mut traits: Vec<String> =
        features.into_iter().filter(|&(has, _)| has).map(|(_, name)| name.into()).collect();
    traits.push(match level.turn_based {
        true => "One step a key".into(),
        false => speed(level.rules.interval_ms),
    });
    traits.push(format!("{} × {}", level.map.width, level.map.height));
    traits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn players_are_named_by_seat() {
        let (bot, luna) = (Seat::Bot("greedy".into()), Seat::Person("Lu\x1bna".into()));
        let named = players(&[bot.clone(), luna, Seat::default(), bot]).unwrap();
        assert_eq!(named, "greedy (bot), Lu\u{fffd}na, Player 3, greedy (bot)");
        assert_eq!(players(&[Seat::default()]), None);
    }
}
