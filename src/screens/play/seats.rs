//! Assigns names and sets of keys to the seats of the human players.

use super::round::Round;
use crate::engine::limits;
use crate::replay::Seat;
use crate::runner::Game;
use crate::screens::Context;
use crate::screens::stage::LocalPlayer;
use crate::store::Preferences;

/// The sets of keys, ordered by where their default keys lie on a keyboard, from left to right.
const LEFT_TO_RIGHT: [usize; limits::PLAYERS] = [1, 2, 0, 3];

/// Returns the human players, starting from the left of the keyboard. With the default keys, the
/// leftmost keys steer the leftmost snake. With rebound keys, each player keeps the keys that were
/// chosen for their number.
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
        // In a multiplayer game, an unnamed person gets an empty name, which is shown as "Player
        // 1".
        let goes_by_number = game.header.players() > 1 && !has_name(preferences, person);
        let name = if goes_by_number { "" } else { preferences.person(person) };
        game.header.seats[seat] = Seat::Person(name.into());
    }
}
