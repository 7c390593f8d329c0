//! Which key does what in a game.

use super::Key;
use crate::engine::{Dir, Input, limits};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// An input from one of the people at the keyboard, counted from 0.
    Player(usize, Input),
    /// One of the actions that mods name: the person, and its place among them.
    Named(usize, usize),
    Pause,
    Restart,
    Mute,
    Debug,
    Step,
    Undo,
}

const fn turn(player: usize, dir: Dir) -> Action {
    Action::Player(player, Input::Turn(dir))
}

const ACTIONS: usize = Action::EACH * limits::PLAYERS + 6;

/// The first two people each get one side of the keyboard.
const DEFAULTS: [(Action, Key); ACTIONS] = [
    (turn(0, Dir::Up), Key::Arrow(Dir::Up)),
    (turn(0, Dir::Down), Key::Arrow(Dir::Down)),
    (turn(0, Dir::Left), Key::Arrow(Dir::Left)),
    (turn(0, Dir::Right), Key::Arrow(Dir::Right)),
    (Action::Player(0, Input::Action), Key::Enter),
    (Action::Named(0, 0), Key::Char('/')),
    (Action::Named(0, 1), Key::Char(';')),
    (Action::Named(0, 2), Key::Char('\'')),
    (Action::Named(0, 3), Key::Char(']')),
    (turn(1, Dir::Up), Key::Char('w')),
    (turn(1, Dir::Down), Key::Char('s')),
    (turn(1, Dir::Left), Key::Char('a')),
    (turn(1, Dir::Right), Key::Char('d')),
    (Action::Player(1, Input::Action), Key::Space),
    (Action::Named(1, 0), Key::Char('x')),
    (Action::Named(1, 1), Key::Char('c')),
    (Action::Named(1, 2), Key::Char('v')),
    (Action::Named(1, 3), Key::Char('f')),
    (turn(2, Dir::Up), Key::Char('i')),
    (turn(2, Dir::Down), Key::Char('k')),
    (turn(2, Dir::Left), Key::Char('j')),
    (turn(2, Dir::Right), Key::Char('l')),
    (Action::Player(2, Input::Action), Key::Char('o')),
    (Action::Named(2, 0), Key::Char('u')),
    (Action::Named(2, 1), Key::Char('h')),
    (Action::Named(2, 2), Key::Char('n')),
    (Action::Named(2, 3), Key::Char('y')),
    (turn(3, Dir::Up), Key::Pad(8)),
    (turn(3, Dir::Down), Key::Pad(5)),
    (turn(3, Dir::Left), Key::Pad(4)),
    (turn(3, Dir::Right), Key::Pad(6)),
    (Action::Player(3, Input::Action), Key::Pad(0)),
    (Action::Named(3, 0), Key::Pad(7)),
    (Action::Named(3, 1), Key::Pad(9)),
    (Action::Named(3, 2), Key::Pad(1)),
    (Action::Named(3, 3), Key::Pad(3)),
    (Action::Pause, Key::Char('p')),
    (Action::Restart, Key::Char('r')),
    (Action::Mute, Key::Char('m')),
    (Action::Debug, Key::Function(3)),
    (Action::Step, Key::Char('.')),
    (Action::Undo, Key::Char('z')),
];

impl Action {
    /// How many a person has.
    pub const EACH: usize = 5 + limits::ACTIONS;

    pub fn all() -> [Self; ACTIONS] {
        DEFAULTS.map(|(action, _)| action)
    }

    /// Its name in the preferences file, which may never change.
    fn name(self) -> String {
        match self {
            Self::Player(player, input) => format!("player{}.{}", player + 1, input.name()),
            Self::Named(player, slot) => format!("player{}.extra{}", player + 1, slot + 1),
            Self::Undo => "undo".into(),
            Self::Pause => "pause".into(),
            Self::Restart => "restart".into(),
            Self::Mute => "mute".into(),
            Self::Debug => "debug".into(),
            Self::Step => "step".into(),
        }
    }

    pub fn describe(self) -> String {
        match self {
            Self::Player(player, input) => format!("Player {} {}", player + 1, input.name()),
            Self::Named(player, slot) => format!("Player {} extra {}", player + 1, slot + 1),
            Self::Undo => "Undo".into(),
            Self::Pause => "Pause".into(),
            Self::Restart => "Restart".into(),
            Self::Mute => "Mute".into(),
            Self::Debug => "Debug overlay".into(),
            Self::Step => "Step one tick".into(),
        }
    }
}

/// Every action has exactly one key, and no key has two actions. Esc is never bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings([(Action, Key); ACTIONS]);

impl Default for Bindings {
    fn default() -> Self {
        Self(DEFAULTS)
    }
}

impl Bindings {
    /// The defaults, changed by whatever in `saved` makes sense.
    pub fn load(saved: &BTreeMap<String, Vec<String>>) -> Self {
        let mut bindings = Self::default();
        for action in Action::all() {
            let mut names = saved.get(&action.name()).into_iter().flatten();
            if let Some(key) = names.find_map(|name| Key::from_name(name)) {
                bindings.bind(action, key);
            }
        }
        bindings
    }

    /// Key names by action name, for those that differ from the defaults.
    pub fn changes(&self) -> BTreeMap<String, Vec<String>> {
        let changed = self.0.iter().filter(|binding| !DEFAULTS.contains(binding));
        changed.map(|(action, key)| (action.name(), vec![key.to_string()])).collect()
    }

    /// What `key` does with this many people at the keyboard. One alone has the first two sets.
    pub fn action(&self, key: Key, people: usize) -> Option<Action> {
        match self.0.iter().find(|&&(_, bound)| bound == key)?.0 {
            Action::Player(0 | 1, input) if people < 2 => Some(Action::Player(0, input)),
            Action::Named(0 | 1, slot) if people < 2 => Some(Action::Named(0, slot)),
            Action::Player(person, _) | Action::Named(person, _) if person >= people => None,
            action => Some(action),
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_person_has_both_sets_of_keys_and_two_split_them() {
        let bindings = Bindings::default();
        assert_eq!(bindings.action(Key::typing('W'), 1), Some(turn(0, Dir::Up)));
        assert_eq!(bindings.action(Key::Space, 1), Some(Action::Player(0, Input::Action)));
        assert_eq!(bindings.action(Key::typing('w'), 2), Some(turn(1, Dir::Up)));
        assert_eq!(bindings.action(Key::Arrow(Dir::Up), 2), Some(turn(0, Dir::Up)));
        assert_eq!(bindings.action(Key::Escape, 1), None);
    }

    #[test]
    fn the_third_and_fourth_sets_are_live_only_for_that_many_people() {
        let live = |key| (0..=4).map(move |people| Bindings::default().action(key, people));
        let (third, fourth) = (Some(turn(2, Dir::Left)), Some(turn(3, Dir::Down)));
        assert!(live(Key::Char('j')).eq([None, None, None, third, third]));
        assert!(live(Key::Pad(5)).eq([None, None, None, None, fourth]));
    }

    #[test]
    fn keys_saved_for_two_players_win_over_the_defaults_of_the_others() {
        let saved = [("player1.up", "I"), ("player2.up", "Pad8"), ("pause", "O"), ("mute", "P")];
        let bindings =
            Bindings::load(&saved.map(|(action, key)| (action.into(), vec![key.into()])).into());
        for (action, key) in saved {
            assert_eq!(bindings.action(Key::from_name(key).unwrap(), 2).unwrap().name(), action);
        }
        assert_eq!(bindings.action(Key::Arrow(Dir::Up), 2), None);
        assert_eq!(bindings.action(Key::Arrow(Dir::Up), 3), Some(turn(2, Dir::Up)));
        assert_eq!(Bindings::load(&bindings.changes()), bindings);
    }

    #[test]
    fn keys_saved_before_there_were_extras_and_undo_keep_their_meaning() {
        let saved = [("player2.up", "Z"), ("player2.action", "X"), ("restart", "Space")];
        let bindings =
            Bindings::load(&saved.map(|(action, key)| (action.into(), vec![key.into()])).into());
        for (action, key) in saved {
            assert_eq!(bindings.action(Key::from_name(key).unwrap(), 2).unwrap().name(), action);
        }
        assert_eq!(bindings.key(Action::Undo), Key::Char('w'));
        for action in Action::all() {
            assert_eq!(bindings.action(bindings.key(action), 4), Some(action));
        }
    }

    #[test]
    fn taking_a_bound_key_swaps_the_two_and_survives_saving() {
        let mut bindings = Bindings::default();
        assert_eq!(bindings.bind(Action::Pause, Key::Char('r')), Some(Action::Restart));
        assert_eq!(bindings.key(Action::Restart), Key::Char('p'));
        bindings.bind(turn(1, Dir::Up), Key::Char('p'));
        bindings.bind(Action::Step, Key::Pad(5));
        assert_eq!(bindings.changes()["player2.up"], ["P"]);
        assert_eq!(Bindings::load(&bindings.changes()), bindings);
    }

    #[test]
    fn nonsense_in_the_saved_keys_is_passed_over() {
        let saved = [("pause", "Esc"), ("mute", "Wibble"), ("fly", "F")];
        let saved = saved.map(|(action, key)| (action.into(), vec![key.into()])).into();
        assert_eq!(Bindings::load(&saved), Bindings::default());
    }
}
