//! The keys that the player has chosen for the commands that can be rebound.

use super::command::Command;
use super::key::Key;
use crate::engine::{Dir, Input, limits};

const COUNT: usize = Bindings::PER_PLAYER * limits::PLAYERS + 6;

/// The first two people each get one side of the keyboard.
pub(super) const DEFAULTS: [(Command, Key); COUNT] = [
    (Command::Turn(0, Dir::Up), Key::Arrow(Dir::Up)),
    (Command::Turn(0, Dir::Down), Key::Arrow(Dir::Down)),
    (Command::Turn(0, Dir::Left), Key::Arrow(Dir::Left)),
    (Command::Turn(0, Dir::Right), Key::Arrow(Dir::Right)),
    (Command::Action(0), Key::Enter),
    (Command::Extra(0, 0), Key::Char('/')),
    (Command::Extra(0, 1), Key::Char(';')),
    (Command::Extra(0, 2), Key::Char('\'')),
    (Command::Extra(0, 3), Key::Char(']')),
    (Command::Turn(1, Dir::Up), Key::Char('w')),
    (Command::Turn(1, Dir::Down), Key::Char('s')),
    (Command::Turn(1, Dir::Left), Key::Char('a')),
    (Command::Turn(1, Dir::Right), Key::Char('d')),
    (Command::Action(1), Key::Space),
    (Command::Extra(1, 0), Key::Char('x')),
    (Command::Extra(1, 1), Key::Char('c')),
    (Command::Extra(1, 2), Key::Char('v')),
    (Command::Extra(1, 3), Key::Char('f')),
    (Command::Turn(2, Dir::Up), Key::Char('i')),
    (Command::Turn(2, Dir::Down), Key::Char('k')),
    (Command::Turn(2, Dir::Left), Key::Char('j')),
    (Command::Turn(2, Dir::Right), Key::Char('l')),
    (Command::Action(2), Key::Char('o')),
    (Command::Extra(2, 0), Key::Char('u')),
    (Command::Extra(2, 1), Key::Char('h')),
    (Command::Extra(2, 2), Key::Char('n')),
    (Command::Extra(2, 3), Key::Char('y')),
    (Command::Turn(3, Dir::Up), Key::Numpad(8)),
    (Command::Turn(3, Dir::Down), Key::Numpad(5)),
    (Command::Turn(3, Dir::Left), Key::Numpad(4)),
    (Command::Turn(3, Dir::Right), Key::Numpad(6)),
    (Command::Action(3), Key::Numpad(0)),
    (Command::Extra(3, 0), Key::Numpad(7)),
    (Command::Extra(3, 1), Key::Numpad(9)),
    (Command::Extra(3, 2), Key::Numpad(1)),
    (Command::Extra(3, 3), Key::Numpad(3)),
    (Command::Pause, Key::Char('p')),
    (Command::Restart, Key::Char('r')),
    (Command::Mute, Key::Char('m')),
    (Command::Debug, Key::Function(3)),
    (Command::Step, Key::Char('.')),
    (Command::Undo, Key::Char('z')),
];

/// Each command that can be rebound has exactly one key, and no key has two. Esc is never bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings(pub(super) [(Command, Key); COUNT]);

impl Default for Bindings {
    fn default() -> Self {
        Self(DEFAULTS)
    }
}

impl Bindings {
    /// Each player has four turns, the plain action and the extra actions.
    pub const PER_PLAYER: usize = 5 + limits::ACTIONS;

    /// Returns the commands that can be rebound: each player's in turn, and then the game's.
    pub fn commands() -> [Command; COUNT] {
        DEFAULTS.map(|(command, _)| command)
    }

    /// Returns what the Keys screen calls one of [`Self::commands`].
    pub fn describe(command: Command) -> String {
        match command {
            Command::Turn(player, dir) => {
                format!("Player {} {}", player + 1, Input::Turn(dir).name())
            }
            Command::Action(player) => format!("Player {} action", player + 1),
            Command::Extra(player, index) => format!("Player {} extra {}", player + 1, index + 1),
            Command::Debug => "Debugger".into(),
            Command::Step => "One move".into(),
            other => format!("{other:?}"),
        }
    }

    /// Returns the key of `command`, or `None` if it is not one that can be rebound.
    pub fn key(&self, command: Command) -> Option<Key> {
        self.0.iter().find(|binding| binding.0 == command).map(|binding| binding.1)
    }

    pub fn command(&self, key: Key) -> Option<Command> {
        self.0.iter().find(|binding| binding.1 == key).map(|binding| binding.0)
    }

    pub fn uses(&self, key: Key) -> bool {
        self.command(key).is_some()
    }

    /// Returns whether every player still steers with the default keys, whose places on the
    /// keyboard are known.
    pub fn has_default_steering(&self) -> bool {
        let mut turns = self.0.iter().filter(|binding| matches!(binding.0, Command::Turn(..)));
        turns.all(|binding| DEFAULTS.contains(binding))
    }

    /// Gives `key` to `command`. If another command had that key, the two swap keys, and the other
    /// command is returned.
    pub fn bind(&mut self, command: Command, key: Key) -> Option<Command> {
        if key == Key::Escape {
            return None;
        }
        let old_key = self.key(command)?;
        let mut swapped = None;
        for (other, other_key) in &mut self.0 {
            if *other == command {
                *other_key = key;
            } else if *other_key == key {
                *other_key = old_key;
                swapped = Some(*other);
            }
        }
        swapped
    }
}
