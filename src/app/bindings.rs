//! Which key does what in a game.

use super::Key;
use super::input::{Layout, layout};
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

    /// Whether it came after release 1.
    fn is_new(self) -> bool {
        matches!(self, Self::Player(2.., _) | Self::Named(..) | Self::Undo)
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
        let mut ousted = Vec::new();
        for action in Action::all() {
            let Some(names) = saved.get(&action.name()) else { continue };
            let place = names.iter().find_map(|name| layout::place_of_code(name));
            match (place, names.iter().find_map(|name| Key::from_name(name))) {
                (Some(place), name) if name.is_none() || Layout::is_known() => {
                    _ = bindings.bind(action, Key::Char(place))
                }
                (_, Some(name)) => ousted.extend(bindings.bind(action, old_key(name))),
                _ => {}
            }
        }
        // One whose place went to a key of release 1 goes back to the key that it had there.
        for (action, usual) in DEFAULTS {
            let is_unsaved = ousted.contains(&action) && !saved.contains_key(&action.name());
            let holder = bindings.action(old_key(usual), limits::PLAYERS);
            if is_unsaved && holder.is_none_or(|it| it.is_new() && !saved.contains_key(&it.name()))
            {
                bindings.bind(action, old_key(usual));
            }
        }
        bindings
    }

    /// Key names by action name, for those that differ from the defaults.
    pub fn changes(&self) -> BTreeMap<String, Vec<String>> {
        let changed = self.0.iter().filter(|binding| !DEFAULTS.contains(binding));
        changed.map(|&(action, key)| (action.name(), names(key))).collect()
    }

    /// What `key` does with this many people at the keyboard. One alone has the first two sets,
    /// and what the fourth has on the number pad.
    pub fn action(&self, key: Key, people: usize) -> Option<Action> {
        let bound = |key| self.0.iter().find(|&&(_, bound)| bound == key).map(|it| it.0);
        // The pad's own arrow for down is on 2.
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

/// The key that release 1 meant by this name.
fn old_key(name: Key) -> Key {
    match name {
        Key::Char(name) => Key::Char(Layout::in_use(|layout| layout.old_place(name))),
        key => key,
    }
}

/// A key that types is saved twice: by its mark, which is all that a terminal hears, and by place.
fn names(key: Key) -> Vec<String> {
    let Key::Char(place) = key else { return vec![key.to_string()] };
    let mark = Some(key.label()).filter(|mark| mark.is_ascii()).unwrap_or(key.to_string());
    [mark].into_iter().chain(layout::code(place)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(saved: &[(&str, &str)]) -> Bindings {
        Bindings::load(
            &saved.iter().map(|&(action, key)| (action.into(), vec![key.into()])).collect(),
        )
    }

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
        assert!(live(Key::Pad(5)).skip(2).eq([None, None, fourth]));
    }

    #[test]
    fn keys_saved_for_two_players_win_over_the_defaults_of_the_others() {
        let saved = [("player1.up", "I"), ("player2.up", "Pad8"), ("pause", "O"), ("mute", "P")];
        let bindings = load(&saved);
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
        let bindings = load(&saved);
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
        assert_eq!(bindings.changes()["player2.up"], ["P", "KeyP"]);
        assert_eq!(Bindings::load(&bindings.changes()), bindings);
    }

    #[test]
    fn nonsense_in_the_saved_keys_is_passed_over() {
        let saved = [("pause", "Esc"), ("mute", "Wibble"), ("fly", "F")];
        assert_eq!(load(&saved), Bindings::default());
    }

    #[test]
    fn keys_that_release_1_saved_on_x11_are_those_with_that_mark() {
        Layout::of(Layout::FRENCH).put_in_use();
        assert_eq!(load(&[("player2.up", "Z"), ("player2.left", "Q")]), Bindings::default());
        let bindings = load(&[("player2.action", "Q"), ("pause", "M"), ("mute", "P")]);
        let label = |action| bindings.key(action).label();
        let actions = [Action::Player(1, Input::Action), Action::Pause, Action::Mute];
        assert_eq!(actions.map(label), ["Q", "M", "P"]);
        assert_eq!(label(turn(1, Dir::Left)), "A", "its usual place is taken");
        assert_eq!(label(Action::Restart), "R");
        assert_eq!(label(turn(1, Dir::Up)), "Z");
        assert_eq!(load(&[("restart", "Z")]).key(turn(1, Dir::Up)).label(), "W");
        assert_eq!(Bindings::load(&bindings.changes()), bindings);
        Layout::of(Layout::RUSSIAN).put_in_use();
        assert_eq!(load(&[("pause", "Q")]).key(Action::Pause).label(), "Q/Й");
    }

    #[test]
    fn keys_that_release_1_saved_elsewhere_are_places() {
        Layout { old_marks: [].into(), ..Layout::of(Layout::FRENCH) }.put_in_use();
        assert_eq!(load(&[("pause", "Q")]).key(Action::Pause).label(), "A");
    }

    #[test]
    fn a_saved_key_keeps_its_place_in_any_layout_and_its_letter_in_a_terminal() {
        let mut bindings = Bindings::default();
        bindings.bind(Action::Pause, Key::Char('q'));
        Layout::of(Layout::FRENCH).put_in_use();
        let saved = bindings.changes();
        assert_eq!(saved["pause"], ["A", "KeyQ"]);
        for layout in [Layout::default(), Layout::of(Layout::RUSSIAN)] {
            layout.put_in_use();
            assert_eq!(Bindings::load(&saved), bindings);
        }
        let in_terminal = std::thread::spawn(move || Bindings::load(&saved)).join().unwrap();
        assert_eq!(in_terminal.key(Action::Pause), Key::Char('a'));
    }

    #[test]
    fn the_number_pad_steers_one_alone_but_lends_no_other_key() {
        let turns = [8, 4, 5, 2, 6].map(|digit| Bindings::default().action(Key::Pad(digit), 1));
        let dirs = [Dir::Up, Dir::Left, Dir::Down, Dir::Down, Dir::Right];
        assert_eq!(turns, dirs.map(|dir| Some(turn(0, dir))));
        let bindings = load(&[("pause", "Pad5")]);
        assert_eq!([Key::Char('p'), Key::Pad(2)].map(|key| bindings.action(key, 1)), [None; 2]);
        assert!(load(&[("pause", "Q")]).has_usual_steering() && !bindings.has_usual_steering());
    }
}
