//! Who is who: names, and which set of keys steers which seat.

use super::round::Round;
use crate::app::Context;
use crate::engine::limits;
use crate::replay::Seat;
use crate::runner::Game;
use crate::store::Preferences;

/// The sets of keys, in the order in which the usual ones lie on a keyboard.
const LEFT_TO_RIGHT: [usize; limits::PLAYERS] = [1, 2, 0, 3];

/// Each person's set of keys and seat, from the left of the keyboard. The snakes get the usual keys
/// in the order in which they stand. Whoever chose other keys chose them for a player's number.
pub fn people(round: &Round, ctx: &Context) -> Vec<(usize, usize)> {
    let mut seats: Vec<usize> = round.game.people().collect();
    let count = seats.len();
    let sets = LEFT_TO_RIGHT.into_iter().filter(|&set| set < count);
    if !ctx.bindings.has_usual_steering() {
        return sets.map(|set| (set, seats[set])).collect();
    }
    seats.sort_by_key(|&seat| round.header().level.map.starts[seat].cell.x);
    sets.zip(seats).collect()
}

pub fn put_names(game: &mut Game, preferences: &Preferences) {
    // Beside others, one who never gave a name goes by a number as they do.
    let usual = Some(Preferences::default().player).filter(|_| game.header.seats.len() > 1);
    for (person, seat) in Vec::from_iter(game.people()).into_iter().enumerate() {
        let name =
            Some(preferences.person(person).to_owned()).filter(|it| Some(it) != usual.as_ref());
        game.header.seats[seat] = Seat::Person(name.unwrap_or_default());
    }
}
