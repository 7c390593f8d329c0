//! Decides what the speakers are told: it skips what would be silent, and sends only changes to
//! the music.

use crate::audio::Sound;
use std::sync::Arc;

/// How many effects can sound at once. Any more are skipped.
pub const MAX_EFFECTS: usize = 16;

/// A front end's way to make sound. It must not block.
pub type Speakers = Box<dyn FnMut(SpeakerCommand)>;

/// Each gain is a factor from 0 to 1.
#[derive(Debug)]
pub enum SpeakerCommand {
    /// Plays a sound once.
    Effect { sound: Arc<Sound>, gain: f32, is_from_mod: bool },
    /// Cuts off the effects that mods declared, which can be long.
    StopModEffects,
    /// Replaces the music, which starts from its beginning.
    Music(Option<Arc<Sound>>),
    /// At 0 the music waits where it is. That is also the first value.
    MusicGain(f32),
}

/// What the screen on top wants to be heard.
#[derive(Default)]
pub struct Soundtrack {
    pub music: Option<Arc<Sound>>,
    pub state: SoundtrackState,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SoundtrackState {
    Playing,
    /// The music waits, but the last effects play to their end.
    Ended,
    /// The music waits, and the mods' effects are cut off.
    #[default]
    Paused,
}

pub struct SoundPlayer {
    speakers: Speakers,
    /// The id of the music that the speakers have.
    music: Option<u64>,
    music_gain: f32,
    state: SoundtrackState,
    has_played_mod_effect: bool,
}

impl SoundPlayer {
    pub fn new(speakers: Speakers) -> Self {
        let state = SoundtrackState::default();
        Self { speakers, music: None, music_gain: 0.0, state, has_played_mod_effect: false }
    }

    pub fn play_built_in(&mut self, name: &str, gain: f32) {
        if gain > 0.0 {
            let sound = Arc::new(Sound::built_in(name));
            (self.speakers)(SpeakerCommand::Effect { sound, gain, is_from_mod: false });
        }
    }

    pub fn play_mod_effect(&mut self, sound: Arc<Sound>, gain: f32) {
        if gain > 0.0 {
            self.has_played_mod_effect = true;
            (self.speakers)(SpeakerCommand::Effect { sound, gain, is_from_mod: true });
        }
    }

    pub fn stop_mod_effects(&mut self) {
        if std::mem::take(&mut self.has_played_mod_effect) {
            (self.speakers)(SpeakerCommand::StopModEffects);
        }
    }

    /// Makes the speakers match a soundtrack. Music that is the same as before plays on.
    pub fn follow(&mut self, Soundtrack { music, state }: Soundtrack, gain: f32) {
        if state == SoundtrackState::Paused && self.state != state {
            self.stop_mod_effects();
        }
        self.state = state;
        let is_audible = state == SoundtrackState::Playing && music.is_some() && gain > 0.0;
        if music.as_ref().map(|music| music.id()) != self.music {
            // New music is sent only once it can be heard, since it takes time to render.
            let music = if is_audible { music } else { None };
            let id = music.as_ref().map(|music| music.id());
            if id != self.music {
                self.music = id;
                (self.speakers)(SpeakerCommand::Music(music));
            }
        }
        let gain = if is_audible { gain } else { 0.0 };
        if gain != self.music_gain {
            self.music_gain = gain;
            (self.speakers)(SpeakerCommand::MusicGain(gain));
        }
    }
}
