//! What a key can do in a game, and which key does it by default.

use crate::engine::{Dir, Input, limits};
use crate::ui::Key;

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

pub const fn turn(player: usize, dir: Dir) -> Action {
    Action::Player(player, Input::Turn(dir))
}

pub const COUNT: usize = Action::EACH * limits::PLAYERS + 6;

/// The first two people each get one side of the keyboard.
pub const DEFAULTS: [(Action, Key); COUNT] = [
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

    pub fn all() -> [Self; COUNT] {
        DEFAULTS.map(|(action, _)| action)
    }

    /// Whether it came after release 1.
    pub(super) fn is_new(self) -> bool {
        matches!(self, Self::Player(2.., _) | Self::Named(..) | Self::Undo)
    }

    /// Its name in the preferences file, which may never change.
    pub(super) fn name(self) -> String {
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
            Self::Step => "One move".into(),
        }
    }
}
