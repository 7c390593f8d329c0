//! The keys as the preferences file has them. Release 1 saved a key's name alone, which on X11 was
//! its mark in the layout; now its place is saved beside that.

use super::Bindings;
use super::action::{Action, DEFAULTS};
use crate::engine::limits;
use crate::ui::Key;
use crate::ui::input::{Layout, layout};
use std::collections::BTreeMap;

impl Bindings {
    /// The defaults, changed by whatever in `saved` makes sense.
    pub fn load(saved: &BTreeMap<String, Vec<String>>) -> Self {
        let mut bindings = Self::default();
        let mut displaced = Vec::new();
        for action in Action::all() {
            let Some(names) = saved.get(&action.name()) else { continue };
            let place = names.iter().find_map(|name| layout::place_of_code(name));
            match (place, names.iter().find_map(|name| Key::from_name(name))) {
                (Some(place), name) if name.is_none() || Layout::is_known() => {
                    _ = bindings.bind(action, Key::Char(place))
                }
                (_, Some(name)) => displaced.extend(bindings.bind(action, old_key(name))),
                _ => {}
            }
        }
        // On a French keyboard, a saved Z takes the place of the default W. The action that lost
        // its key so goes back to the key marked W, as in release 1, if that is free.
        for (action, usual) in DEFAULTS {
            let is_unsaved = displaced.contains(&action) && !saved.contains_key(&action.name());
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
