//! Reads WAV files, and converts their samples to mono at the output's rate.

use super::SAMPLE_RATE;
use hound::{SampleFormat, WavReader};
use serde::{Deserialize, Serialize};
use std::io::{Chain, Cursor, Read};
use std::ops::RangeInclusive;
use std::sync::Arc;

const RATES: RangeInclusive<u32> = 1_000..=384_000;
/// The amplitude of a full-scale file. It leaves room for other sounds at the same time.
const AMPLITUDE: f32 = 0.5;
const CUT_SHORT: &str = "is damaged: it is cut short";
const UNSUPPORTED: &str = "is compressed, or has a rare kind of sample; save it as 16-bit PCM";

/// A WAV file that is known to be playable.
#[derive(Debug, Serialize, Deserialize)]
pub struct Wav {
    bytes: Arc<[u8]>,
    seconds: f64,
}

impl Wav {
    /// Checks a file without decoding it. The error continues a sentence that begins with its name.
    pub fn new(bytes: Arc<[u8]>) -> Result<Self, String> {
        let mut reader = open(&bytes)?;
        let rate = reader.spec().sample_rate;
        if !RATES.contains(&rate) {
            return Err(format!("has a sample rate of {rate} Hz; it must be 1,000 to 384,000"));
        }
        let seconds = f64::from(reader.duration()) / f64::from(rate);
        // hound finds some kinds of sample to be unsupported only when it reads one.
        let first = samples(&mut reader).next();
        first.ok_or("holds no sound")?.map_err(explain)?;
        Ok(Self { bytes, seconds })
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn seconds(&self) -> f64 {
        self.seconds
    }

    pub(super) fn render(&self) -> Vec<f32> {
        let source = self.decode();
        resample(&source, self.output_length(), |_| 0.0)
    }

    pub(super) fn render_loop(&self) -> Vec<f32> {
        let mut source = self.decode();
        join_ends(&mut source);
        let wrapped = |index: isize| source[index.rem_euclid(source.len() as isize) as usize];
        resample(&source, self.output_length(), wrapped)
    }

    fn output_length(&self) -> usize {
        ((self.seconds * f64::from(SAMPLE_RATE)).round() as usize).max(1)
    }

    /// Returns at least one sample, in mono. A file with twice the output's rate or more is averaged
    /// down, so that what is too high to hear does not alias to a lower tone.
    fn decode(&self) -> Vec<f32> {
        let mut reader = open(&self.bytes).expect("a checked file");
        let spec = reader.spec();
        let frames_averaged = (spec.sample_rate / SAMPLE_RATE).max(1) as usize;
        let group = usize::from(spec.channels) * frames_averaged;
        let scale = AMPLITUDE / group as f32;
        let mut mono = vec![0.0; (reader.len() as usize).div_ceil(group)];
        for (index, sample) in samples(&mut reader).map_while(Result::ok).enumerate() {
            mono[index / group] += sample * scale;
        }
        mono
    }
}

type Reader<'a> = WavReader<Chain<Cursor<Vec<u8>>, &'a [u8]>>;

/// Opens a file as if it had only its format and its data.
///
/// hound loses its place after a chunk of odd length, and refuses some format chunks and data
/// lengths that common programs write. So it is given a plain header in place of the file's own.
fn open(file: &[u8]) -> Result<Reader<'_>, String> {
    let (format, data) = format_and_data(file)?;
    let format = plain_format(format)?;
    let frame_bytes = usize::from(u16::from_le_bytes([format[12], format[13]])).max(1);
    let data = &data[..data.len() - data.len() % frame_bytes];
    let length = |chunk: &[u8]| (chunk.len() as u32).to_le_bytes();
    let header = [&file[..12], b"fmt ", &length(&format), &format, b"data", &length(data)].concat();
    WavReader::new(Cursor::new(header).chain(data)).map_err(explain)
}

/// Returns the part of a format chunk that hound needs, with the fields that mislead it corrected.
fn plain_format(chunk: &[u8]) -> Result<Vec<u8>, &'static str> {
    const PCM: u16 = 1;
    const FLOAT: u16 = 3;
    const EXTENSIBLE: u16 = 0xfffe;
    let too_short = "is damaged: its format chunk is too short";
    let basic = chunk.get(..16).ok_or(too_short)?;
    let mut format = match u16::from_le_bytes([basic[0], basic[1]]) {
        PCM | FLOAT => basic.to_vec(),
        EXTENSIBLE => chunk.get(..40).ok_or(too_short)?.to_vec(),
        _ => return Err(UNSUPPORTED),
    };
    // Players ignore the bytes per second, so a program can write them wrongly and never notice.
    let rate = u32::from_le_bytes([basic[4], basic[5], basic[6], basic[7]]);
    let frame_bytes = u16::from_le_bytes([basic[12], basic[13]]);
    format[8..12].copy_from_slice(&rate.wrapping_mul(frame_bytes.into()).to_le_bytes());
    // A sample's valid bits are its highest, and hound would read the lowest. Without their count
    // it reads all the bits, which gives the right value.
    if let Some(valid_bits) = format.get_mut(18..20) {
        valid_bits.fill(0);
    }
    Ok(format)
}

/// Returns the contents of a file's `fmt ` and `data` chunks.
fn format_and_data(file: &[u8]) -> Result<(&[u8], &[u8]), &'static str> {
    if !file.starts_with(b"RIFF") || file.get(8..12) != Some(b"WAVE") {
        return Err("is not a WAV file, despite its name; convert it to one");
    }
    let mut format = None;
    let mut data = None;
    let mut rest = &file[12..];
    loop {
        if let Some(both) = format.zip(data) {
            return Ok(both);
        }
        let (&[id @ .., a, b, c, d], after) = rest.split_first_chunk::<8>().ok_or(CUT_SHORT)?;
        let declared = u32::from_le_bytes([a, b, c, d]);
        // A program that writes to a pipe cannot go back to fill in the length.
        let is_placeholder = matches!(declared, 0x7fff_0000..=0x8000_0000 | u32::MAX);
        let length = if is_placeholder { after.len() } else { declared as usize };
        let chunk = after.get(..length).ok_or(CUT_SHORT)?;
        match &id {
            b"fmt " => format = Some(chunk),
            b"data" => data = Some(chunk),
            _ => {}
        }
        rest = after.get(length + length % 2..).unwrap_or_default();
    }
}

fn explain(error: hound::Error) -> String {
    match error {
        hound::Error::FormatError("bits per sample is not 32") => UNSUPPORTED.into(),
        hound::Error::FormatError(cause) => format!("is damaged: {cause}"),
        hound::Error::IoError(_) => CUT_SHORT.into(),
        _ => UNSUPPORTED.into(),
    }
}

/// Returns the samples of all channels in turn, from -1 to 1.
fn samples<'a>(reader: &'a mut Reader) -> Box<dyn Iterator<Item = hound::Result<f32>> + 'a> {
    let spec = reader.spec();
    if spec.sample_format == SampleFormat::Float {
        let in_range = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) };
        return Box::new(reader.samples().map(move |sample| sample.map(in_range)));
    }
    let full_scale = (f32::from(spec.bits_per_sample) - 1.0).exp2();
    Box::new(reader.samples::<i32>().map(move |sample| Ok(sample? as f32 / full_scale)))
}

/// If the jump from the last sample to the first would click, bends the last samples to meet it.
fn join_ends(samples: &mut [f32]) {
    const SPAN: usize = 128;
    if samples.len() < 2 * SPAN {
        return;
    }
    let ending = samples.len() - SPAN;
    let steps = samples[..SPAN].windows(2).chain(samples[ending..].windows(2));
    let largest_step = steps.map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
    let jump = samples[0] - samples[samples.len() - 1];
    if jump.abs() > 1.5 * largest_step {
        for (index, sample) in samples[ending..].iter_mut().enumerate() {
            *sample += jump * (index + 1) as f32 / SPAN as f32;
        }
    }
}

/// Stretches `source` to `length` samples by cubic interpolation. `outside` gives the samples before
/// its start and after its end.
fn resample(source: &[f32], length: usize, outside: impl Fn(isize) -> f32) -> Vec<f32> {
    let stride = source.len() as f64 / length as f64;
    let at = |index: isize| match usize::try_from(index) {
        Ok(index) if index < source.len() => source[index],
        _ => outside(index),
    };
    let interpolate = |index: usize| {
        let position = index as f64 * stride;
        let whole = position as isize;
        let t = (position - whole as f64) as f32;
        let [a, b, c, d] = [at(whole - 1), at(whole), at(whole + 1), at(whole + 2)];
        let cubic = 3.0 * (b - c) + d - a;
        let square = 2.0 * a - 5.0 * b + 4.0 * c - d;
        b + 0.5 * t * (c - a + t * (square + t * cubic))
    };
    (0..length).map(interpolate).collect()
}
