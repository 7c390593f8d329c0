//! Listens to what the mixer gives a device.

use super::cache::ClipCache;
use super::player::MAX_EFFECTS;
use super::player::SpeakerCommand::{Effect, Music, MusicGain, StopModEffects};
use super::speakers::{Feed, Output};
use crate::audio::measure::*;
use crate::audio::{Sound, Style, Wave};
use std::sync::Arc;
use std::time::Duration;

/// A device is only its feed, which the test reads.
type TestOutput = Output<Arc<Feed>>;

/// Returns a tune with one note a second.
fn slow_tune(notes: &str) -> Arc<Sound> {
    Arc::new(tune(notes, Style { tempo: 60.0, wave: Wave::Sine, ..Style::default() }))
}

/// Returns the device that is opened at this second, if any is.
fn opened_at(second: u64, output: &mut TestOutput) -> Option<Arc<Feed>> {
    let mut opened = None;
    output.maintain(Duration::from_secs(second), |feed| Some(opened.insert(feed).clone()));
    opened
}

fn playing(music: Arc<Sound>) -> (TestOutput, Arc<Feed>) {
    let mut output = TestOutput::default();
    output.obey(Music(Some(music)));
    output.obey(MusicGain(1.0));
    let device = opened_at(0, &mut output).unwrap();
    (output, device)
}

/// Reads samples in blocks of an odd size, as a device may.
fn listen(device: &Feed, length: usize) -> Vec<f32> {
    let mut samples = vec![7.0; length];
    samples.chunks_mut(441).for_each(|block| device.fill(block));
    samples
}

#[test]
fn a_recording_of_looping_music_keeps_its_time_pitch_and_level() {
    let (_, device) = playing(slow_tune("a4 -"));
    let file = wav_file(pcm(24, 1, 48_000), listen(&device, 20 * RATE));
    let samples = hound::WavReader::new(&*file).unwrap().into_samples::<i32>();
    let samples = Vec::from_iter(samples.map(|sample| sample.unwrap() as f32 / 8_388_608.0));
    assert_eq!(onsets(&samples), Vec::from_iter((0..10).map(|pass| 2 * RATE * pass + 1)));
    assert!(cents_from(440.0, &samples[18 * RATE..19 * RATE]) < 0.1);
    assert!((peak(&samples) - 0.2).abs() < 0.001);
}

#[test]
fn pausing_resuming_and_changing_the_music_do_not_click() {
    let (mut output, device) = playing(slow_tune("a2"));
    let mut samples = listen(&device, 4909);
    let usual = largest_step(&samples[RATE / 20..]);
    for command in [MusicGain(0.0), MusicGain(1.0), Music(Some(slow_tune("g2"))), Music(None)] {
        output.obey(command);
        samples.extend(listen(&device, 4909));
    }
    assert!(largest_step(&samples) < 1.5 * usual);
    assert_eq!(peak(&listen(&device, 100)), 0.0);
}

#[test]
fn paused_music_goes_on_from_where_it_was() {
    let (mut output, device) = playing(slow_tune("a4 a5 - - - - - -"));
    listen(&device, RATE);
    output.obey(MusicGain(0.0));
    assert_eq!(peak(&listen(&device, 3 * RATE)[RATE / 40..]), 0.0);
    output.obey(MusicGain(1.0));
    assert!(cents_from(880.0, &listen(&device, RATE / 2)) < 1.0);
}

#[test]
fn too_many_effects_are_mixed_within_range() {
    let (mut output, device) = playing(slow_tune("-"));
    for _ in 0..10 * MAX_EFFECTS {
        output.obey(Effect { sound: slow_tune("a4"), gain: 1.0, is_from_mod: false });
    }
    assert!((0.95..0.99).contains(&peak(&listen(&device, RATE))));
}

#[test]
fn only_the_effects_of_mods_are_cut_off() {
    let (mut output, device) = playing(slow_tune("-"));
    output.obey(Effect { sound: slow_tune("a4"), gain: 1.0, is_from_mod: true });
    output.obey(Effect { sound: slow_tune("a5"), gain: 1.0, is_from_mod: false });
    output.obey(StopModEffects);
    let samples = &listen(&device, RATE)[RATE / 2..];
    assert!(amplitude_at(440.0, samples) < 0.001 && amplitude_at(880.0, samples) > 0.19);
}

#[test]
fn music_goes_on_in_a_new_device_after_one_has_stalled() {
    let (mut output, device) = playing(slow_tune("a4 a5"));
    listen(&device, RATE);
    assert!(opened_at(1, &mut output).is_none());
    let device = opened_at(5, &mut output).unwrap();
    assert!(cents_from(880.0, &listen(&device, RATE)) < 1.0);
}

#[test]
fn a_device_that_would_not_open_is_tried_again_without_the_old_effects() {
    let mut output = TestOutput::default();
    output.obey(Effect { sound: slow_tune("a4"), gain: 1.0, is_from_mod: false });
    output.maintain(Duration::ZERO, |_| None);
    assert!(opened_at(5, &mut output).is_none());
    output.obey(Effect { sound: slow_tune("a5"), gain: 1.0, is_from_mod: false });
    let samples = listen(&opened_at(6, &mut output).unwrap(), RATE);
    assert!(amplitude_at(440.0, &samples) < 0.001 && amplitude_at(880.0, &samples) > 0.19);
}

#[test]
fn an_idle_device_is_closed() {
    let (mut output, device) = playing(slow_tune("a4"));
    output.obey(MusicGain(0.0));
    let holders = Arc::strong_count(&device);
    for second in 1..=31 {
        assert_eq!(Arc::strong_count(&device), holders);
        listen(&device, 10);
        opened_at(second, &mut output);
    }
    assert_eq!(Arc::strong_count(&device), holders - 1);
}

#[test]
fn a_sound_is_rendered_once_even_if_its_mod_loads_again() {
    let mut cache = ClipCache::default();
    let first = cache.effect(&slow_tune("a4"));
    assert!(!Arc::ptr_eq(&first, &cache.music(&slow_tune("a4"))));
    assert!(Arc::ptr_eq(&first, &cache.effect(&slow_tune("a4"))));
}
