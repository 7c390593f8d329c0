//! Renders sounds, and hands their samples to the page's script.

use super::messages::FromModule;
use crate::audio::Clip;
use crate::platform::{emit, uptime};
use crate::ui::sound::{ClipCache, MAX_EFFECTS, SpeakerCommand};
use std::time::Duration;

#[derive(Default)]
pub struct BrowserSpeakers {
    cache: ClipCache,
    effects: Vec<PlayingEffect>,
}

struct PlayingEffect {
    end: Duration,
    is_from_mod: bool,
}

impl BrowserSpeakers {
    pub fn obey(&mut self, command: SpeakerCommand) {
        match command {
            SpeakerCommand::Effect { sound, gain, is_from_mod } => {
                let now = uptime();
                self.effects.retain(|effect| effect.end > now);
                if self.effects.len() < MAX_EFFECTS {
                    let end = now + Duration::from_secs_f64(sound.seconds());
                    self.effects.push(PlayingEffect { end, is_from_mod });
                    let clip = self.cache.effect(&sound);
                    emit(&FromModule::Sound { gain, is_from_mod }, &bytes_of(&clip));
                }
            }
            SpeakerCommand::StopModEffects => {
                self.effects.retain(|effect| !effect.is_from_mod);
                emit(&FromModule::StopModSounds, &[]);
            }
            SpeakerCommand::Music(Some(sound)) => {
                let clip = self.cache.music(&sound);
                emit(&FromModule::Music { loop_start: clip.loop_start }, &bytes_of(&clip));
            }
            SpeakerCommand::Music(None) => emit(&FromModule::Music { loop_start: None }, &[]),
            SpeakerCommand::MusicGain(gain) => emit(&FromModule::MusicGain { gain }, &[]),
        }
    }
}

fn bytes_of(clip: &Clip) -> Vec<u8> {
    Vec::from_iter(clip.samples.iter().map(|sample| sample.to_le_bytes())).into_flattened()
}
