//! Facts about games, in the words that the screens use.

use crate::engine::{Goal, Tile};
use crate::level::Level;
use crate::replay::Seat;
use crate::text::{counted, printable};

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

/// Who played, by seat; nothing for one person with no name.
pub fn players(seats: &[Seat]) -> Option<String> {
    let name = |(seat, number): (&Seat, u8)| match seat {
        Seat::Person(name) if name.is_empty() => format!("Player {number}"),
        Seat::Person(name) => printable(name),
        Seat::Bot(name) => format!("{} (bot)", printable(name)),
    };
    let names: Vec<String> = seats.iter().zip(1..).map(name).collect();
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
        false => format!("{} ms a step", level.rules.interval_ms),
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
