//! Sounds as data, and their samples. A sound is a tune, written as text, or a WAV file.
//!
//! Reading a sound checks it and measures it, which is cheap. Its samples are made only when it is
//! first played. Nothing here touches an audio device.

mod built_in;
#[cfg(test)]
pub mod measure;
mod synthesiser;
#[cfg(test)]
mod tests;
mod tune;
mod wav;

pub use built_in::built_in_names;
pub use tune::{NoteError, Style, Voice, Wave};
pub use wav::Wav;

use serde::{Deserialize, Serialize};
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

/// All sounds are rendered in mono, at this many samples a second.
pub const SAMPLE_RATE: u32 = 48_000;
/// A sound that would be louder than this is turned down as a whole, so that it is not distorted.
pub const MAX_PEAK: f32 = 0.8;

#[derive(Debug, Serialize, Deserialize)]
pub struct Sound {
    id: u64,
    content: Content,
}

#[derive(Debug, Serialize, Deserialize)]
enum Content {
    Tune(Vec<Voice>),
    File(Wav),
}

/// The samples of a sound.
#[derive(Debug, PartialEq)]
pub struct Clip {
    pub samples: Vec<f32>,
    /// For music, the index of the sample that follows the last one.
    pub loop_start: Option<usize>,
}

impl Sound {
    pub fn tune(voices: Vec<Voice>) -> Self {
        let mut hasher = DefaultHasher::new();
        voices.iter().for_each(|voice| voice.add_to_hash(&mut hasher));
        Self { id: hasher.finish(), content: Content::Tune(voices) }
    }

    pub fn file(wav: Wav) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(wav.bytes());
        Self { id: hasher.finish(), content: Content::File(wav) }
    }

    /// Returns the built-in sound of this name. Any other name gets two notes of its own.
    pub fn built_in(name: &str) -> Self {
        Self::tune(vec![built_in::voice(name)])
    }

    /// Returns a hash of its content, by which it is recognised after its mod has loaded again.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Returns how long it takes to play once, in seconds.
    pub fn seconds(&self) -> f64 {
        match &self.content {
            Content::Tune(voices) => voices.iter().map(Voice::seconds).fold(0.0, f64::max),
            Content::File(wav) => wav.seconds(),
        }
    }

    /// Returns the sum of its notes' lengths in seconds, on which the time to render it depends.
    pub fn note_seconds(&self) -> f64 {
        match &self.content {
            Content::Tune(voices) => voices.iter().map(Voice::note_seconds).sum(),
            Content::File(_) => 0.0,
        }
    }

    /// Renders it to be played once.
    pub fn render(&self) -> Clip {
        let samples = match &self.content {
            Content::Tune(voices) => synthesiser::render(voices),
            Content::File(wav) => wav.render(),
        };
        Clip::new(samples, None)
    }

    /// Renders it to be repeated as music.
    pub fn render_loop(&self) -> Clip {
        let (samples, loop_start) = match &self.content {
            Content::Tune(voices) => synthesiser::render_loop(voices),
            Content::File(wav) => (wav.render_loop(), 0),
        };
        Clip::new(samples, Some(loop_start))
    }
}

impl Clip {
    fn new(mut samples: Vec<f32>, loop_start: Option<usize>) -> Self {
        let peak = samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
        if peak > MAX_PEAK {
            samples.iter_mut().for_each(|sample| *sample *= MAX_PEAK / peak);
        }
        Self { samples, loop_start }
    }
}

/// The sounds that a game's mods declare.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GameSounds {
    /// In load order.
    sounds: Vec<DeclaredSound>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct DeclaredSound {
    /// The index of its mod.
    owner: usize,
    name: String,
    sound: Arc<Sound>,
}

impl GameSounds {
    /// The limit on their total length in seconds, which bounds the memory of their samples.
    pub const MAX_SECONDS: f64 = 600.0;

    pub fn add(&mut self, owner: usize, name: String, sound: Sound) {
        self.sounds.push(DeclaredSound { owner, name, sound: Arc::new(sound) });
    }

    /// Returns the sound of this name that the mod `caller` declares, or else the first mod's that
    /// has one.
    pub fn find(&self, name: &str, caller: usize) -> Option<&Arc<Sound>> {
        let named = || self.sounds.iter().filter(|declared| declared.name == name);
        let found = named().find(|declared| declared.owner == caller).or_else(|| named().next());
        found.map(|declared| &declared.sound)
    }

    pub fn has_any_of(&self, owner: usize) -> bool {
        self.sounds.iter().any(|declared| declared.owner == owner)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.sounds.iter().map(|declared| declared.name.as_str())
    }
}
