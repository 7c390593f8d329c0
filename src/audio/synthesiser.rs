//! Turns the voices of a tune into samples.

use super::SAMPLE_RATE;
use super::tune::{Note, Style, Voice, Wave};
use std::sync::LazyLock;

/// The amplitude of a voice at volume 1. Four such voices reach the peak that a sound may have.
const USUAL_AMPLITUDE: f64 = 0.2;
/// A note begins and ends with a short ramp, which keeps the speaker from clicking.
const ATTACK_SECONDS: f64 = 0.003;
const RELEASE_SECONDS: f64 = 0.02;
/// The highest frequency, in cycles a sample. Above a half, a tone would fold back to a lower one.
const MAX_FREQUENCY: f64 = 0.45;

const SINE_STEPS: usize = 1024;
/// One cycle and one more step. A table is several times faster than `sin`.
type SineTable = [f32; SINE_STEPS + 1];
static SINE: LazyLock<SineTable> = LazyLock::new(|| {
    std::array::from_fn(|step| (step as f32 / SINE_STEPS as f32 * std::f32::consts::TAU).sin())
});

pub fn render(voices: &[Voice]) -> Vec<f32> {
    let length = voices.iter().map(|voice| sample_at(voice.seconds())).max().unwrap_or(0);
    let mut samples = vec![0.0; length];
    for voice in voices {
        for &note in &voice.notes {
            // Each note is placed by its own time, so that rounding does not add up.
            let time = voice.time_of(note.first_step);
            let end = sample_at(time + voice.length_of(note)).min(length);
            add_note(&mut samples[sample_at(time)..end], note, voice.style);
        }
    }
    samples
}

/// Returns the samples of a tune that repeats, and the index of the one that follows the last.
///
/// Notes that are still fading at the end of the tune sound on over its next beginning. So the
/// samples run past the end until those have faded, and the loop returns to that point of the tune.
pub fn render_loop(voices: &[Voice]) -> (Vec<f32>, usize) {
    let period = voices.iter().map(|voice| sample_at(voice.period())).max().unwrap_or(0);
    let mut samples = render(voices);
    for index in period..samples.len() {
        samples[index] += samples[index - period];
    }
    let loop_start = samples.len() - period;
    (samples, loop_start)
}

fn sample_at(seconds: f64) -> usize {
    (seconds * f64::from(SAMPLE_RATE)).round() as usize
}

/// Adds a note that lasts for all of `samples`.
fn add_note(samples: &mut [f32], note: Note, style: Style) {
    let length = samples.len() as f32;
    let attack_slope = 1.0 / sample_at(ATTACK_SECONDS) as f32;
    let release_slope = 1.0 / (sample_at(RELEASE_SECONDS) as f32).min(length / 2.0);
    let fade_slope = 1.0 / length;
    let amplitude = (USUAL_AMPLITUDE * style.volume) as f32;
    let hertz = 440.0 * ((f64::from(note.pitch) - 69.0) / 12.0).exp2();
    let mut frequency = hertz / f64::from(SAMPLE_RATE);
    let slide_per_sample = (style.slide / 12.0 / f64::from(length)).exp2();
    let mut oscillator = Oscillator { sine: &SINE, cycles: 0, phase: 0.0 };
    for (index, sample) in samples.iter_mut().enumerate() {
        let left = length - 1.0 - index as f32;
        let ending = match style.fade {
            Some(_) => (left * fade_slope).powi(2),
            None => (left * release_slope).min(1.0),
        };
        let envelope = (index as f32 * attack_slope).min(1.0) * ending;
        *sample += amplitude * envelope * oscillator.next(style.wave, frequency.min(MAX_FREQUENCY));
        frequency *= slide_per_sample;
    }
}

struct Oscillator<'a> {
    sine: &'a SineTable,
    /// How many cycles are complete, and the fraction of the current one.
    cycles: u32,
    phase: f64,
}

impl Oscillator<'_> {
    /// Returns the next sample, from -1 to 1. `frequency` is in cycles a sample.
    #[inline]
    fn next(&mut self, wave: Wave, frequency: f64) -> f32 {
        self.phase += frequency;
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            self.cycles += 1;
        }
        let phase = self.phase as f32;
        let harmonic = |number: u8| {
            let is_audible = f64::from(number) * frequency <= MAX_FREQUENCY;
            if is_audible { self.sine_at(phase * f32::from(number)) } else { 0.0 }
        };
        let jump = |phase| jump_correction(phase, frequency as f32);
        match wave {
            Wave::Sine => harmonic(1),
            Wave::Bell => 0.85 * harmonic(1) + 0.15 * harmonic(2),
            Wave::Reed => 0.8 * harmonic(1) + 0.25 * harmonic(3) + 0.1 * harmonic(5),
            Wave::Triangle => 1.0 - 4.0 * (phase - 0.5).abs(),
            // These two are scaled down, since they sound much louder at the same amplitude.
            Wave::Square if phase < 0.5 => 0.6 * (1.0 + jump(phase) - jump(phase + 0.5)),
            Wave::Square => 0.6 * (-1.0 + jump(phase) - jump(phase - 0.5)),
            Wave::Saw => 0.8 * (2.0 * phase - 1.0 - jump(phase)),
            Wave::Noise => noise(self.cycles * 4 + (phase * 4.0) as u32),
        }
    }

    #[inline]
    fn sine_at(&self, cycles: f32) -> f32 {
        let position = cycles * SINE_STEPS as f32;
        let step = position as u32;
        let index = step as usize % SINE_STEPS;
        self.sine[index] + (self.sine[index + 1] - self.sine[index]) * (position - step as f32)
    }
}

/// Returns what to add to a wave that jumps from -1 to 1 at phase 0, to spread that jump over two
/// samples. A sharp jump would alias to tones that are out of tune. The method is known as PolyBLEP.
#[inline]
fn jump_correction(phase: f32, frequency: f32) -> f32 {
    if phase < frequency {
        -(1.0 - phase / frequency).powi(2)
    } else if phase > 1.0 - frequency {
        (1.0 - (1.0 - phase) / frequency).powi(2)
    } else {
        0.0
    }
}

/// Hashes a counter to a value from -1 to 1.
fn noise(counter: u32) -> f32 {
    let scattered = counter.wrapping_mul(0x9e37_79b9);
    (scattered ^ scattered >> 15).wrapping_mul(0x85eb_ca6b) as i32 as f32 / i32::MAX as f32
}
