//! Which key does what in a game.

mod action;
mod saved;
#[cfg(test)]
mod tests;

pub use action::Action;

use super::Key;
use crate::engine::{Dir, Input, limits};
use action::{DEFAULTS, turn};

/// Every action has exactly one key, and no key has two actions. Esc is never bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings([(Action, Key); action::COUNT]);

impl Default for Bindings {
    fn default() -> Self {
        Self(DEFAULTS)
    }
}

impl Bindings {
    /// What `key` does with this many people at the keyboard. Someone alone also has the
    /// second player's keys, and those of the fourth's that are on the number pad.
    pub fn action(&self, key: Key, people: usize) -> Option<Action> {
        let bound = |key| self.0.iter().find(|&&(_, bound)| bound == key).map(|it| it.0);
        // Down is on the pad's 5, but its arrow for down is printed on 2, so that serves too.
        let spare = (key == Key::Pad(2)).then(|| bound(Key::Pad(5))).flatten();
        let spare = spare.filter(|it| matches!(it, Action::Player(_, Input::Turn(Dir::Down))));
        let is_lent = |set| people < 2 && (set < 2 || set == 3 && matches!(key, Key::Pad(_)));
        match bound(key).or(spare)? {
            Action::Player(set, input) if is_lent(set) => Some(Action::Player(0, input)),
            Action::Named(set, slot) if is_lent(set) => Some(Action::Named(0, slot)),
            Action::Player(person, _) | Action::Named(person, _) if person >= people => None,
            action => Some(action),
        }
    }

    /// Whether every set still turns by its usual keys, and so lies where it usually does.
    pub fn has_usual_steering(&self) -> bool {
        (0..limits::PLAYERS).all(|set| self.steering(set) == Self::default().steering(set))
    }

    /// Whether `key` has a job in any game.
    pub fn uses(&self, key: Key) -> bool {
        self.action(key, limits::PLAYERS).is_some()
    }

    /// The key to show for `action`.
    pub fn key(&self, action: Action) -> Key {
        self.0.iter().find(|&&(bound, _)| bound == action).map_or(Key::Escape, |&(_, key)| key)
    }

    /// A player's four turning keys, in the order in which people say "WASD".
    pub fn steering(&self, player: usize) -> [Key; 4] {
        [Dir::Up, Dir::Left, Dir::Down, Dir::Right].map(|dir| self.key(turn(player, dir)))
    }

    /// Gives `key` to `action`. Another action that had it takes the old key, and is returned.
    pub fn bind(&mut self, action: Action, key: Key) -> Option<Action> {
        if key == Key::Escape {
            return None;
        }
        let (old, mut swapped) = (self.key(action), None);
        for (other, bound) in &mut self.0 {
            if *other == action {
                *bound = key;
            } else if *bound == key {
                (*bound, swapped) = (old, Some(*other));
            }
        }
        swapped
    }
}
