//! The player's settings: all that was chosen in the menus.

use super::merge::{merge_fields, merge_lists};
use super::{Profile, ProfileFile};
use crate::replay::Pace;
use crate::script::Settings;
use crate::store::files::WithProblem;
use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub player: String,
    /// Whether the player has been asked for a name before sending a replay. That happens once.
    pub was_asked_for_name: bool,
    /// The names of the second person at the keyboard, the third and the fourth.
    pub guests: Vec<String>,
    /// How many rounds a player must win to win a match.
    pub first_to: u8,
    /// The name or path of the level on which the last match was played.
    pub last_arena: Option<String>,
    /// Who played the last match, by seat: a bot's name, or `None` for a person.
    pub last_seats: Vec<Option<String>>,
    pub pace: Pace,
    /// `dark` or `light`.
    pub theme: String,
    /// The name of player 1's colour, or `None` for the theme's own.
    pub snake_color: Option<String>,
    pub sound: bool,
    /// The volume of effects in percent.
    pub volume: u8,
    /// See [`Self::music_volume`].
    pub music_volume: Option<u8>,
    pub reduced_motion: bool,
    /// The window's width and height when it was last closed.
    pub window: Option<(u16, u16)>,
    /// The names of the keys, by the name of their action. An action that is left out has its
    /// default keys.
    pub keys: BTreeMap<String, Vec<String>>,
    /// The `Finder::level_id` of the level that was played last.
    pub last_level: Option<String>,
    /// The mods that are added to a level chosen from the menu, in load order.
    pub mods: Vec<String>,
    /// The mods' settings, by `mod.key`. It may hold settings of mods that are not in `mods`.
    pub settings: Settings,
}

impl Preferences {
    /// Returns the volume of music in percent. If none is stored it is that of the effects, so that
    /// music is no shock to a player who turned those down in an earlier version.
    pub fn music_volume(&self) -> u8 {
        self.music_volume.unwrap_or(self.volume)
    }

    /// Returns the name of a person at the keyboard, counted from 0. It is empty if none was given.
    pub fn person(&self, index: usize) -> &str {
        [&self.player].into_iter().chain(&self.guests).nth(index).map_or("", |name| name)
    }

    /// Whether a replay or a score with this name has no real name: it is empty, or the default.
    pub fn is_nameless(name: &str) -> bool {
        name.trim().is_empty() || name == Self::default().player
    }

    /// Merges two versions that were both made from `base`. Where both changed a field, `ours`
    /// wins.
    pub fn merge(base: &Self, ours: &Self, theirs: &Self) -> Self {
        let [base_json, our_json, their_json] =
            [base, ours, theirs].map(|side| serde_json::to_value(side).ok());
        let merged = merge_fields(base_json.as_ref(), our_json.as_ref(), their_json.as_ref());
        let merged = merged.and_then(|json| serde_json::from_value(json).ok());
        let mods = merge_lists(&base.mods, &ours.mods, &theirs.mods);
        Self { mods, ..merged.unwrap_or_else(|| ours.clone()) }
    }

    pub fn name_person(&mut self, index: usize, name: &str) {
        if index == 0 {
            self.player = name.into();
        } else {
            self.guests.resize(self.guests.len().max(index), String::new());
            self.guests[index - 1] = name.into();
        }
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            player: "Player".into(),
            was_asked_for_name: false,
            guests: Vec::new(),
            first_to: 3,
            last_arena: None,
            last_seats: Vec::new(),
            pace: Pace::Normal,
            theme: "dark".into(),
            snake_color: None,
            sound: true,
            volume: 100,
            music_volume: None,
            window: None,
            reduced_motion: false,
            keys: BTreeMap::new(),
            last_level: None,
            mods: Vec::new(),
            settings: Settings::new(),
        }
    }
}

impl ProfileFile for Preferences {
    const NAME: &str = "settings";
    const VERSION: u32 = 1;
}

impl Profile {
    pub fn preferences(&self) -> WithProblem<Preferences> {
        self.read_file()
    }

    /// Applies `change` to the file as it is now, so that another window's changes are kept.
    #[must_use]
    pub fn change_preferences(&self, change: impl FnOnce(&mut Preferences)) -> Option<Problem> {
        self.change_file(change).problem
    }
}
