//! Reads and writes the key bindings in the preferences file.
//!
//! The file has a list of names for each command whose key is not the default. A key that types is
//! saved under two names: its label, which is all that a terminal reports, and its physical code.
//!
//! Version 0.1.0 saved one name, which on X11 was the label. Such a name is migrated here and not
//! in the store, because that needs the keyboard's layout, which only a running front end knows.

use super::bindings::{Bindings, DEFAULTS};
use super::command::Command;
use super::key::Key;
use super::layout::{self, Layout};
use crate::engine::Input;
use std::collections::BTreeMap;

/// Key names by command name.
type SavedBindings = BTreeMap<String, Vec<String>>;

impl Bindings {
    /// Returns the defaults with the saved changes. Names that are not known are ignored.
    pub fn load(saved: &SavedBindings) -> Self {
        let mut bindings = Self::default();
        let mut displaced = Vec::new();
        for command in Self::commands() {
            let Some(names) = saved.get(&saved_name(command)) else { continue };
            let physical = names.iter().find_map(|name| layout::key_of_code(name));
            let by_label = names.iter().find_map(|name| Key::from_name(name));
            if let Some(physical) = physical
                && (by_label.is_none() || Layout::is_known())
            {
                bindings.bind(command, Key::Char(physical));
            } else if let Some(key) = by_label {
                displaced.extend(bindings.bind(command, migrate_key(key)));
            }
        }
        bindings.restore_displaced(&displaced, saved);
        bindings
    }

    /// On a French keyboard, a Z that version 0.1.0 saved takes the physical key of the default W.
    /// The command that lost its key in that way goes back to the key labelled W, where that
    /// version had it, unless the player relies on that key for something else.
    fn restore_displaced(&mut self, displaced: &[Command], saved: &SavedBindings) {
        let is_saved = |command| saved.contains_key(&saved_name(command));
        for (command, default_key) in DEFAULTS {
            if !displaced.contains(&command) || is_saved(command) {
                continue;
            }
            let key = migrate_key(default_key);
            if self.command(key).is_none_or(|holder| came_in_0_2(holder) && !is_saved(holder)) {
                self.bind(command, key);
            }
        }
    }

    /// Returns the bindings that differ from the defaults, as they are saved.
    pub fn changes(&self) -> SavedBindings {
        let changed = self.0.iter().filter(|binding| !DEFAULTS.contains(binding));
        changed.map(|&(command, key)| (saved_name(command), key_names(key))).collect()
    }
}

/// Returns the name of one of [`Bindings::commands`] in the file. These names may never change.
pub(super) fn saved_name(command: Command) -> String {
    match command {
        Command::Turn(player, dir) => format!("player{}.{}", player + 1, Input::Turn(dir).name()),
        Command::Action(player) => format!("player{}.action", player + 1),
        Command::Extra(player, index) => format!("player{}.extra{}", player + 1, index + 1),
        Command::Pause => "pause".into(),
        Command::Restart => "restart".into(),
        Command::Mute => "mute".into(),
        Command::Debug => "debug".into(),
        Command::Step => "step".into(),
        Command::Undo => "undo".into(),
        other => unreachable!("{other:?} is in the default bindings, and has no saved name"),
    }
}

fn key_names(key: Key) -> Vec<String> {
    let Key::Char(physical) = key else { return vec![key.to_string()] };
    let label = key.label();
    let mut names = vec![if label.is_ascii() { label } else { key.to_string() }];
    names.extend(layout::code(physical));
    names
}

/// Returns the key that version 0.1.0 meant by the name of this one.
fn migrate_key(key: Key) -> Key {
    match key {
        Key::Char(name) => Key::Char(Layout::in_use(|layout| layout.key_of_old_name(name))),
        key => key,
    }
}

/// Returns whether version 0.1.0 lacked this command.
fn came_in_0_2(command: Command) -> bool {
    matches!(command, Command::Extra(..) | Command::Undo) || command.player() >= Some(2)
}
