//! A replay that is about to be sent to someone, and the forms that it can take.

use crate::replay::{Replay, Seat};
use crate::store::Preferences;

#[derive(Clone, Debug)]
pub struct ReplayExport {
    pub replay: Replay,
    /// The name of the file to save, without an extension.
    pub name: String,
    /// Whether the user played it. Only then is their name put on it.
    pub is_own: bool,
    /// The text of its file, if that is to be sent as it is, perhaps in an older format.
    pub original_text: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayFormat {
    Page,
    /// The ticks `from` to `to`, or to the end.
    Gif {
        from: u32,
        to: Option<u32>,
    },
    File,
    Clipboard,
    Link,
}

impl ReplayFormat {
    pub const WHOLE_GIF: Self = Self::Gif { from: 0, to: None };
}

impl ReplayExport {
    /// Returns the index of the user's seat, if they played alone or against bots and had no name.
    fn nameless_seat(&self) -> Option<usize> {
        let seats = self.replay.header.seats.iter().enumerate();
        match Vec::from_iter(seats.filter(|(_, seat)| seat.bot().is_none()))[..] {
            [(index, Seat::Person(name))] if self.is_own && Preferences::is_nameless(name) => {
                Some(index)
            }
            _ => None,
        }
    }

    /// Whether to ask for the user's name before sending it.
    pub fn needs_name(&self, preferences: &Preferences) -> bool {
        self.nameless_seat().is_some()
            && Preferences::is_nameless(&preferences.player)
            && !preferences.was_asked_for_name
    }

    /// Puts the user's name on a game that they played before they had one.
    pub fn sign(&mut self, preferences: &Preferences) {
        if let Some(seat) = self.nameless_seat()
            && !Preferences::is_nameless(&preferences.player)
        {
            self.replay.header.seats[seat] = Seat::Person(preferences.player.clone());
            self.original_text = None;
        }
    }

    pub fn text(&self) -> String {
        self.original_text.clone().unwrap_or_else(|| self.replay.to_text())
    }
}
