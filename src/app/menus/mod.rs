//! The screens around the game, a file each, and what they share.

mod backdrop;
pub mod hall_of_fame;
pub mod instructions;
pub mod keys;
mod level_card;
pub mod levels;
mod logo;
mod mod_settings;
pub mod mods;
pub mod options;
pub mod preview;
pub mod replays;
mod score_table;
#[cfg(test)]
mod tests;
pub mod title;
pub mod versus;

use super::widgets::Hint;
use super::{Context, Event, Key, Route, Spot, Transition};
use crate::engine::Dir;

/// Of a player's name, in characters.
const NAME_LIMIT: usize = 20;
const RACE: Key = Key::Char('g');
pub const SIDEWAYS: [Key; 2] = [Key::Arrow(Dir::Left), Key::Arrow(Dir::Right)];
pub const UP_AND_DOWN: [Key; 2] = [Key::Arrow(Dir::Up), Key::Arrow(Dir::Down)];
const OPEN_ONE: &str = "Drop a file on the page, or pick one with its Open button.";

/// A finger has the arrow beside the heading.
pub fn back() -> Hint {
    Hint::new(Key::Escape, "Back").keys_only()
}

fn enter(ctx: &mut Context, route: Route) -> Transition {
    ctx.play("select");
    Transition::Push(route)
}

/// -1 for the left arrow and 1 for the right.
pub fn sideways(event: Event) -> Option<i8> {
    match event.key()? {
        Key::Arrow(Dir::Left) => Some(-1),
        Key::Arrow(Dir::Right) => Some(1),
        _ => None,
    }
}

/// The index `step` places on from `index`, going round at the ends.
pub fn cycle(index: usize, step: i8, count: usize) -> usize {
    (index as isize + isize::from(step)).rem_euclid(count.max(1) as isize) as usize
}

/// The tab that a click or an arrow asks for.
fn chosen_tab(event: Event, shown: usize, count: usize) -> Option<usize> {
    match event {
        Event::Click(Spot::Tab(tab)) => Some(tab),
        _ => sideways(event).map(|step| cycle(shown, step, count)),
    }
}
