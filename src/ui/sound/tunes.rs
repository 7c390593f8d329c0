//! Each sound as a few notes, and the synthesiser that turns them into samples.

use std::f32::consts::TAU;

const SAMPLES_PER_MS: usize = 48;

#[derive(Clone, Copy)]
enum Voice {
    Bell,
    Reed,
    Noise,
}
use Voice::{Bell, Noise, Reed};

/// Notes follow one another `step_ms` apart and ring for `ring_ms`, sliding by `slide` semitones.
struct Tune {
    voice: Voice,
    /// MIDI numbers: 69 is the A at 440 Hz.
    notes: Vec<u8>,
    step_ms: usize,
    ring_ms: usize,
    slide: f32,
    volume: f32,
}

fn tune(name: &str) -> Tune {
    let (voice, notes, step_ms, ring_ms, slide, volume): (_, &[u8], _, _, _, _) = match name {
        "eat" => (Bell, &[72, 79], 45, 120, 2.0, 0.26),
        "die" => (Reed, &[55, 48], 90, 380, -14.0, 0.28),
        "win" => (Bell, &[72, 76, 79, 84, 88], 95, 520, 0.0, 0.2),
        "lose" => (Reed, &[64, 60, 57, 52], 150, 340, -0.5, 0.16),
        "click" => (Bell, &[81], 0, 45, -3.0, 0.1),
        "select" => (Bell, &[76, 83], 40, 90, 0.0, 0.13),
        "count" => (Bell, &[69], 0, 140, 0.0, 0.22),
        "go" => (Bell, &[81], 0, 300, 0.0, 0.22),
        "bonus" => (Bell, &[79, 83, 86, 91], 50, 220, 0.0, 0.19),
        "hit" => (Noise, &[62], 0, 140, -24.0, 0.3),
        "coin" => (Reed, &[83, 88], 70, 240, 0.0, 0.12),
        "power" => (Reed, &[60, 64, 67, 72], 55, 140, 5.0, 0.15),
        "poison" => (Reed, &[63, 62, 58], 70, 160, -3.0, 0.17),
        "portal" => (Bell, &[60, 67], 30, 240, 19.0, 0.16),
        "dash" => (Noise, &[84], 0, 170, 24.0, 0.14),
        "push" => (Noise, &[48], 0, 110, -5.0, 0.24),
        "unlock" => (Bell, &[67, 74, 86], 70, 260, 0.0, 0.2),
        "warn" => (Reed, &[76, 76], 140, 110, 0.0, 0.14),
        _ => return improvised(name),
    };
    Tune { voice, notes: notes.into(), step_ms, ring_ms, slide, volume }
}

/// Makes up a tune for an unknown name. The name's hash picks two notes from a pentatonic scale, in
/// which any pair sounds good.
fn improvised(name: &str) -> Tune {
    const SCALE: [u8; 10] = [64, 67, 69, 72, 74, 76, 79, 81, 84, 86];
    let hash = name.bytes().fold(7usize, |hash, byte| (hash * 131 + usize::from(byte)) % 65_521);
    let notes = vec![SCALE[hash % 10], SCALE[hash / 10 % 10]];
    let step_ms = 50 + hash / 100 % 4 * 15;
    Tune { voice: Bell, notes, step_ms, ring_ms: 170, slide: 0.0, volume: 0.2 }
}

/// Returns the samples of the sound called `name`, in mono at 48 kHz.
pub fn samples(name: &str) -> Vec<f32> {
    let tune = tune(name);
    let step = tune.step_ms * SAMPLES_PER_MS;
    let ring = tune.ring_ms * SAMPLES_PER_MS;
    let mut samples = vec![0.0; step * (tune.notes.len() - 1) + ring];
    for (index, &note) in tune.notes.iter().enumerate() {
        let mut cycles = 0.0;
        for (at, sample) in samples[index * step..][..ring].iter_mut().enumerate() {
            let progress = at as f32 / ring as f32;
            let hertz = 440.0 * ((f32::from(note) + tune.slide * progress - 69.0) / 12.0).exp2();
            cycles += hertz / (SAMPLES_PER_MS * 1000) as f32;
            // A few milliseconds of attack keep the speaker from popping.
            let attack = (at as f32 / (3 * SAMPLES_PER_MS) as f32).min(1.0);
            *sample += tune.voice.wave(cycles) * tune.volume * attack * (1.0 - progress).powi(2);
        }
    }
    samples
}

impl Voice {
    /// Returns the waveform's value after this many cycles.
    fn wave(self, cycles: f32) -> f32 {
        let harmonic = |number: f32| (cycles.fract() * number * TAU).sin();
        match self {
            Bell => 0.85 * harmonic(1.0) + 0.15 * harmonic(2.0),
            Reed => 0.8 * harmonic(1.0) + 0.25 * harmonic(3.0) + 0.1 * harmonic(5.0),
            Noise => {
                let scattered = ((cycles * 4.0) as u32).wrapping_mul(0x9e37_79b9);
                (scattered ^ scattered >> 15).wrapping_mul(0x85eb_ca6b) as i32 as f32
                    / i32::MAX as f32
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_a_short_clean_effect() {
        for name in ["eat", "die", "win", "lose", "click", "count", "bonus", "hit", "", "蛇"] {
            let samples = samples(name);
            let peak = samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
            assert!((0.05..0.6).contains(&peak), "{name} peaks at {peak}");
            assert!(samples.len() < 1000 * SAMPLES_PER_MS, "{name}");
            assert!(samples[0].abs() < 0.001 && samples[samples.len() - 1].abs() < 0.001, "{name}");
        }
    }

    #[test]
    fn other_names_each_keep_a_tone_of_their_own() {
        assert_eq!(samples("splash"), samples("splash"));
        assert_ne!(samples("splash"), samples("boing"));
    }
}
