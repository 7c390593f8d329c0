//! Mixes the music and the effects that are playing. In a page, `web/script/sound.js` does this.

use super::player::MAX_EFFECTS;
use crate::audio::{Clip, MAX_PEAK, SAMPLE_RATE};
use std::sync::Arc;

/// The most that a gain changes in one sample. A sound that stopped at once would click.
const GAIN_STEP: f32 = 1.0 / (0.02 * SAMPLE_RATE as f32);

#[derive(Default)]
pub struct Mixer {
    music: Option<Track>,
    music_gain: f32,
    /// The effects, and any former music while it fades out.
    effects: Vec<Track>,
}

struct Track {
    clip: Arc<Clip>,
    position: usize,
    gain: f32,
    wanted_gain: f32,
    is_from_mod: bool,
}

impl Mixer {
    pub fn has_room_for_effect(&self) -> bool {
        self.effects.len() < MAX_EFFECTS
    }

    pub fn start_effect(&mut self, clip: Arc<Clip>, gain: f32, is_from_mod: bool) {
        self.effects.push(Track { clip, position: 0, gain, wanted_gain: gain, is_from_mod });
    }

    pub fn stop_mod_effects(&mut self) {
        for effect in self.effects.iter_mut().filter(|effect| effect.is_from_mod) {
            effect.wanted_gain = 0.0;
        }
    }

    /// Drops the effects, which would be out of place if they played later.
    pub fn drop_effects(&mut self) {
        self.effects.clear();
    }

    pub fn set_music(&mut self, clip: Option<Arc<Clip>>) {
        if let Some(former) = self.music.take() {
            self.effects.push(Track { wanted_gain: 0.0, ..former });
        }
        let wanted_gain = self.music_gain;
        self.music =
            clip.map(|clip| Track { clip, position: 0, gain: 0.0, wanted_gain, is_from_mod: true });
    }

    pub fn set_music_gain(&mut self, gain: f32) {
        self.music_gain = gain;
        if let Some(music) = &mut self.music {
            music.wanted_gain = gain;
        }
    }

    pub fn is_silent(&self) -> bool {
        self.effects.iter().chain(&self.music).all(|track| track.wanted_gain == 0.0)
    }

    /// Writes the next samples to `out`.
    pub fn fill(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        for track in self.effects.iter_mut().chain(&mut self.music) {
            track.add_to(out);
        }
        self.effects.retain(Track::is_sounding);
        for sample in out {
            *sample = soft_clip(*sample);
        }
    }
}

impl Track {
    fn is_sounding(&self) -> bool {
        self.position < self.clip.samples.len() && (self.gain > 0.0 || self.wanted_gain > 0.0)
    }

    fn add_to(&mut self, out: &mut [f32]) {
        for sample in out {
            if !self.is_sounding() {
                return;
            }
            self.gain = self.wanted_gain.clamp(self.gain - GAIN_STEP, self.gain + GAIN_STEP);
            *sample += self.clip.samples[self.position] * self.gain;
            self.position += 1;
            if self.position == self.clip.samples.len()
                && let Some(start) = self.clip.loop_start
            {
                self.position = start;
            }
        }
    }
}

/// Keeps the sum of many sounds within -1 and 1. One sound alone is not changed.
fn soft_clip(sample: f32) -> f32 {
    const HEADROOM: f32 = 1.0 - MAX_PEAK;
    let excess = sample.abs() - MAX_PEAK;
    if excess <= 0.0 {
        return sample;
    }
    (MAX_PEAK + HEADROOM * excess / (HEADROOM + excess)).copysign(sample)
}
