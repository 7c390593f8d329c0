//! Keeps the samples of the sounds that were played last, so that each is rendered once.

use crate::audio::{Clip, GameSounds, SAMPLE_RATE, Sound};
use std::collections::VecDeque;
use std::sync::Arc;

/// These are enough for all the sounds that one game may have, and the built-in ones.
const MAX_SAMPLES: usize = (GameSounds::MAX_SECONDS as usize + 30) * SAMPLE_RATE as usize;
const MAX_CLIPS: usize = 1024;

#[derive(Default)]
pub struct ClipCache {
    /// Each clip with its sound's id. The one that was used last is at the back.
    clips: VecDeque<(u64, Arc<Clip>)>,
    samples: usize,
}

impl ClipCache {
    pub fn effect(&mut self, sound: &Sound) -> Arc<Clip> {
        let cached = self.take(sound, |clip| clip.loop_start.is_none());
        self.keep(sound, cached.unwrap_or_else(|| sound.render().into()))
    }

    pub fn music(&mut self, sound: &Sound) -> Arc<Clip> {
        let cached = self.take(sound, |clip| clip.loop_start.is_some());
        self.keep(sound, cached.unwrap_or_else(|| sound.render_loop().into()))
    }

    fn take(&mut self, sound: &Sound, is_wanted: fn(&Clip) -> bool) -> Option<Arc<Clip>> {
        let index =
            self.clips.iter().position(|(id, clip)| *id == sound.id() && is_wanted(clip))?;
        let (_, clip) = self.clips.remove(index)?;
        self.samples -= clip.samples.len();
        Some(clip)
    }

    fn keep(&mut self, sound: &Sound, clip: Arc<Clip>) -> Arc<Clip> {
        self.samples += clip.samples.len();
        self.clips.push_back((sound.id(), clip.clone()));
        while (self.samples > MAX_SAMPLES || self.clips.len() > MAX_CLIPS)
            && let Some((_, oldest)) = self.clips.pop_front()
        {
            self.samples -= oldest.samples.len();
        }
        clip
    }
}
