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
/// chosen for their number. Those who joined with a gamepad get the sets that are left over, so
/// that nobody beside them needs a number pad.
pub fn people(round: &Round, ctx: &Context) -> Vec<LocalPlayer> {
    let seats: Vec<usize> = round.game.people().collect();
    let count = seats.len();
    let sets_below = |end| LEFT_TO_RIGHT.into_iter().filter(move |&set| set < end);
    if !ctx.bindings.has_default_steering() {
        return sets_below(count).map(|set| LocalPlayer { set, seat: seats[set] }).collect();
    }
    let start_x = |seat: usize| round.header().level.map.starts[seat].cell.x;
    let mut order = Vec::from_iter(0..count);
    order.sort_by_key(|&person| (ctx.pads.has_joined(person), start_x(seats[person])));
    let on_keys = order.iter().filter(|&&person| !ctx.pads.has_joined(person)).count();
    let sets = sets_below(on_keys).chain(on_keys..count);
    let people = sets.zip(order).map(|(set, person)| LocalPlayer { set, seat: seats[person] });
    let mut people = Vec::from_iter(people);
    people.sort_by_key(|person| start_x(person.seat));
    people
}

/// Returns each person's set of keys, in the order of their seats.
pub fn sets_by_person(round: &Round, ctx: &Context) -> Vec<usize> {
    let mut people = people(round, ctx);
    people.sort_by_key(|person| person.seat);
    people.into_iter().map(|person| person.set).collect()
}

/// Whether the person in this seat has a gamepad. Someone who plays alone has the one in use.
pub fn has_pad(round: &Round, seat: usize, ctx: &Context) -> bool {
    match round.game.people().position(|it| it == seat) {
        Some(_) if round.people() == 1 => ctx.pads.in_use().is_some(),
        Some(person) => ctx.pads.of_person(person).is_some(),
        None => false,
    }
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
