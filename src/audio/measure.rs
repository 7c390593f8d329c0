//! Makes sounds and measures samples, for tests.

use super::{SAMPLE_RATE, Sound, Style, Voice};
use hound::{SampleFormat, WavSpec, WavWriter};
use std::f64::consts::TAU;
use std::io::Cursor;

pub const RATE: usize = SAMPLE_RATE as usize;

/// Returns a tune of one voice.
pub fn tune(notes: &str, style: Style) -> Sound {
    Sound::tune(vec![Voice::parse(notes, style).unwrap()])
}

pub fn pcm(bits_per_sample: u16, channels: u16, sample_rate: u32) -> WavSpec {
    WavSpec { channels, sample_rate, bits_per_sample, sample_format: SampleFormat::Int }
}

/// Returns a WAV file with these samples in each channel.
pub fn wav_file(spec: WavSpec, samples: impl IntoIterator<Item = f32>) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    let full_scale = 2f64.powi(i32::from(spec.bits_per_sample) - 1) - 1.0;
    for sample in samples {
        for _ in 0..spec.channels {
            match spec.sample_format {
                SampleFormat::Float => writer.write_sample(sample),
                SampleFormat::Int => {
                    writer.write_sample((f64::from(sample) * full_scale).round() as i32)
                }
            }
            .unwrap();
        }
    }
    writer.finalize().unwrap();
    file.into_inner()
}

/// Returns a WAV file of a sine at full scale.
pub fn tone_file(spec: WavSpec, hertz: f64, seconds: f64) -> Vec<u8> {
    let rate = f64::from(spec.sample_rate);
    let sample = |index: u32| (TAU * hertz * f64::from(index) / rate).sin() as f32;
    wav_file(spec, (0..(seconds * rate) as u32).map(sample))
}

/// Returns how far the pitch is from `hertz`, in hundredths of a semitone. The pitch is found by
/// timing the rising zero crossings.
pub fn cents_from(hertz: f64, samples: &[f32]) -> f64 {
    let crossing = |(index, pair): (usize, &[f32])| {
        let is_rising = pair[0] < 0.0 && pair[1] >= 0.0;
        is_rising.then(|| index as f64 + f64::from(pair[0] / (pair[0] - pair[1])))
    };
    // The silence after a note is no crossing.
    let samples = &samples[..=samples.iter().rposition(|&sample| sample != 0.0).unwrap()];
    let crossings = Vec::from_iter(samples.windows(2).enumerate().filter_map(crossing));
    let period = (crossings[crossings.len() - 1] - crossings[0]) / (crossings.len() - 1) as f64;
    (1200.0 * (RATE as f64 / period / hertz).log2()).abs()
}

/// Returns the amplitude of one frequency.
pub fn amplitude_at(hertz: f64, samples: &[f32]) -> f64 {
    let correlation = |wave: fn(f64) -> f64| -> f64 {
        let angle = |index: usize| TAU * hertz * index as f64 / RATE as f64;
        samples.iter().enumerate().map(|(at, &sample)| f64::from(sample) * wave(angle(at))).sum()
    };
    2.0 * correlation(f64::sin).hypot(correlation(f64::cos)) / samples.len() as f64
}

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// Returns the largest difference between neighbouring samples. A click shows as a large one.
pub fn largest_step(samples: &[f32]) -> f32 {
    samples.windows(2).fold(0.0, |step, pair| step.max((pair[1] - pair[0]).abs()))
}

/// Returns the index of each sample that ends a silence of a millisecond or more.
pub fn onsets(samples: &[f32]) -> Vec<usize> {
    let is_onset = |&index: &usize| {
        samples[index] != 0.0 && peak(&samples[index.saturating_sub(RATE / 1000)..index]) == 0.0
    };
    (0..samples.len()).filter(is_onset).collect()
}
