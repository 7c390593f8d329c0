//! Speakers that keep what they are told, for a test to look at.

use crate::ui::sound::{SpeakerCommand, Speakers};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Heard(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    effects: Vec<(u64, f32)>,
    has_mod_effect: bool,
    music: Option<u64>,
    music_gain: f32,
    music_starts: usize,
}

pub fn recording_speakers() -> (Speakers, Heard) {
    let heard = Heard::default();
    let state = heard.0.clone();
    let speakers = move |command| {
        let mut state = state.borrow_mut();
        match command {
            SpeakerCommand::Effect { sound, gain, is_from_mod } => {
                state.effects.push((sound.id(), gain));
                state.has_mod_effect |= is_from_mod;
            }
            SpeakerCommand::StopModEffects => state.has_mod_effect = false,
            SpeakerCommand::Music(music) => {
                state.music_starts += usize::from(music.is_some());
                state.music = music.map(|music| music.id());
            }
            SpeakerCommand::MusicGain(gain) => state.music_gain = gain,
        }
    };
    (Box::new(speakers), heard)
}

impl Heard {
    /// Returns the id and the gain of each effect since the last call.
    pub fn take_effects(&self) -> Vec<(u64, f32)> {
        std::mem::take(&mut self.0.borrow_mut().effects)
    }

    /// Whether a mod's effect has started, and has not been cut off.
    pub fn has_mod_effect(&self) -> bool {
        self.0.borrow().has_mod_effect
    }

    /// Returns the id of the music, if any can be heard.
    pub fn music(&self) -> Option<u64> {
        let state = self.0.borrow();
        if state.music_gain > 0.0 { state.music } else { None }
    }

    pub fn music_gain(&self) -> f32 {
        self.0.borrow().music_gain
    }

    /// Returns how often music has started from its beginning.
    pub fn music_starts(&self) -> usize {
        self.0.borrow().music_starts
    }
}
