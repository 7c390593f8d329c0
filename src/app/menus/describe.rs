//! Facts about games, in the words that the menus use.

use crate::engine::{Goal, Tile};
use crate::level::Level;
use crate::text::counted;

pub fn goal(goal: Goal) -> String {
    match goal {
        Goal::Endless => "Endless".into(),
        Goal::Eat(food) => format!("Eat {food}"),
        Goal::Length(length) => format!("Grow to {length}"),
        Goal::Score(score) => format!("Score {score}"),
        Goal::Survive(ticks) => format!("Survive {}", counted(ticks, "move")),
    }
}

/// A name from a file as a label: `speed_up` becomes "Speed up".
pub fn label(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// What a player would want to know before starting, the most telling first.
pub fn traits(level: &Level) -> Vec<String> {
    let has_portals = level.map.tiles.iter().any(|tile| matches!(tile, Tile::Portal(_)));
    let features = [(level.rules.wrap, "Edges wrap"), (has_portals, "Portals")];
    let mut traits: Vec<String> =
        features.into_iter().filter(|&(has, _)| has).map(|(_, name)| name.into()).collect();
    traits.push(match level.turn_based {
        true => "One step a key".into(),
        false => format!("{} ms a step", level.rules.interval_ms),
    });
    traits.push(format!("{} × {}", level.map.width, level.map.height));
    traits
}
