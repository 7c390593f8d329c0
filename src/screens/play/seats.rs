//! Who is who: names, and which set of keys steers which seat.

use super::round::Round;
use crate::engine::limits;
use crate::replay::Seat;
use crate::runner::Game;
use crate::screens::Context;
use crate::screens::stage::LocalPlayer;
use crate::store::Preferences;

/// The sets of keys, in the order in which the usual ones lie on a keyboard.
const LEFT_TO_RIGHT: [usize; limits::PLAYERS] = [1, 2, 0, 3];

/// The people, from the left of the keyboard. The usual keys go to the snakes as they stand from
/// left to right. Rebound keys go by the players' numbers, since they were chosen for those.
pub fn people(round: &Round, ctx: &Context) -> Vec<LocalPlayer> {
    let mut seats: Vec<usize> = round.game.people().collect();
    let count = seats.len();
    let sets = LEFT_TO_RIGHT.into_iter().filter(|&set| set < count);
    if !ctx.bindings.has_default_steering() {
        return sets.map(|set| LocalPlayer { set, seat: seats[set] }).collect();
    }
    seats.sort_by_key(|&seat| round.header().level.map.starts[seat].cell.x);
    sets.zip(seats).map(|(set, seat)| LocalPlayer { set, seat }).collect()
}

/// Whether the person, counted from 0, has been given a name.
pub fn has_name(preferences: &Preferences, person: usize) -> bool {
    preferences.person(person) != Preferences::default().person(person)
}

pub fn assign_names(game: &mut Game, preferences: &Preferences) {
    for (person, seat) in Vec::from_iter(game.people()).into_iter().enumerate() {
        // Beside others, the default name gives way to "Player 1".
        let goes_by_number = game.header.players() > 1 && !has_name(preferences, person);
        let name = if goes_by_number { "" } else { preferences.person(person) };
        game.header.seats[seat] = Seat::Person(name.into());
    }
}
