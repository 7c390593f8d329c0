//! Renders sounds, and measures their pitch, timing, peaks and loops.

use super::measure::*;
use super::{Clip, MAX_PEAK, Sound, Style, Voice, Wav, Wave, built_in_names};
use hound::{SampleFormat, WavSpec};

fn sine(tempo: f64) -> Style {
    Style { tempo, wave: Wave::Sine, ..Style::default() }
}

fn from_file(bytes: &[u8]) -> Sound {
    Sound::file(Wav::new(bytes.into()).unwrap())
}

/// Returns the first `length` samples that a loop plays.
fn looped(Clip { samples, loop_start }: &Clip, length: usize) -> Vec<f32> {
    let repeats = samples[loop_start.unwrap()..].iter().cycle();
    samples.iter().chain(repeats).copied().take(length).collect()
}

#[test]
fn every_note_of_every_wave_is_in_tune() {
    let names = ["c", "c#", "d", "eb", "e", "f", "f#", "g", "ab", "a", "bb", "b"];
    for (_, wave) in Wave::NAMED.into_iter().filter(|&(_, wave)| wave != Wave::Noise) {
        for key in 0..9 * 12 {
            let note = format!("{}{}", names[key % 12], key / 12);
            let samples = tune(&note, Style { wave, ..sine(150.0) }).render().samples;
            let hertz = 440.0 * ((key as f64 - 57.0) / 12.0).exp2();
            let error = cents_from(hertz, &samples[RATE / 100..samples.len() - RATE / 50]);
            assert!(error < 0.5, "{note} as {wave:?} is {error} cents out");
        }
    }
}

#[test]
fn a_note_has_several_spellings() {
    let id = |notes| tune(notes, Style::default()).id();
    for same in ["A#4 -", "bb4 -", "Bb4\n\t-", "a♯4|-", "| B♭4 | - |"] {
        assert_eq!(id(same), id("a#4 -"), "{same}");
    }
    assert_ne!(id("b4 -"), id("a#4 -"));
}

#[test]
fn notes_begin_on_the_beat_to_the_end_of_a_long_tune() {
    // A step of this tempo is no whole number of samples.
    let samples = tune(&"a4 - ".repeat(400), sine(437.0)).render().samples;
    let onsets = onsets(&samples);
    assert_eq!(onsets.len(), 400);
    for (index, onset) in onsets.into_iter().enumerate() {
        let beat = (2 * index * 60 * RATE) as f64 / 437.0;
        assert!((onset as f64 - beat).abs() <= 1.5, "note {index} is at {onset}, not {beat}");
    }
}

#[test]
fn a_held_note_sounds_for_all_of_its_steps() {
    let samples = tune("a4 ~ ~ -", sine(600.0)).render().samples;
    let peaks = Vec::from_iter(samples.chunks(RATE / 10).map(|it| (peak(it) * 100.0).round()));
    assert_eq!(peaks, [20.0, 20.0, 20.0, 0.0]);
    assert!(peak(&samples[RATE / 10 - 60..][..120]) > 0.19, "it was struck again");
}

#[test]
fn a_slide_ends_that_many_semitones_higher() {
    let samples = tune("a4", Style { slide: 12.0, ..sine(10.0) }).render().samples;
    assert!(cents_from(440.0, &samples[..RATE / 50]) < 5.0);
    assert!(cents_from(880.0, &samples[samples.len() - RATE / 50..]) < 5.0);
}

#[test]
fn voices_sound_together() {
    let voice = |notes, volume| Voice::parse(notes, Style { volume, ..sine(60.0) }).unwrap();
    let samples = Sound::tune(vec![voice("a4 a4", 1.0), voice("a2", 0.5)]).render().samples;
    let percent = |hertz, samples| (amplitude_at(hertz, samples) * 100.0).round();
    let (first, second) = samples.split_at(RATE);
    assert_eq!([percent(440.0, first), percent(110.0, first)], [20.0, 10.0]);
    assert_eq!([percent(440.0, second), percent(110.0, second)], [20.0, 0.0]);
}

#[test]
fn a_high_square_wave_has_little_aliasing() {
    let samples = tune("a7", Style { wave: Wave::Square, ..sine(60.0) }).render().samples;
    // The 13th harmonic of 3,520 Hz would fold back to 2,240 Hz, at a 13th of the amplitude.
    assert!(amplitude_at(2240.0, &samples) < amplitude_at(3520.0, &samples) / 1000.0);
}

#[test]
fn a_tune_that_is_too_loud_is_turned_down_without_distortion() {
    let voice = |_| Voice::parse("a4", Style { volume: 2.0, ..sine(60.0) }).unwrap();
    let samples = Sound::tune((0..8).map(voice).collect()).render().samples;
    assert!((peak(&samples) - MAX_PEAK).abs() < 1e-4);
    assert!(amplitude_at(3.0 * 440.0, &samples) < 1e-4);
}

#[test]
fn every_built_in_sound_is_a_short_clean_effect() {
    for name in built_in_names().chain(["", "蛇"]) {
        let samples = Sound::built_in(name).render().samples;
        assert!((0.05..0.6).contains(&peak(&samples)), "{name} peaks at {}", peak(&samples));
        assert!(samples.len() < RATE, "{name}");
        assert_eq!([samples[0], samples[samples.len() - 1]], [0.0; 2], "{name}");
    }
}

#[test]
fn other_names_each_keep_a_tone_of_their_own() {
    assert_eq!(Sound::built_in("splash").render(), Sound::built_in("splash").render());
    assert_ne!(Sound::built_in("splash").render(), Sound::built_in("boing").render());
}

#[test]
fn a_loop_sounds_as_if_the_tune_were_written_out_again() {
    // With no fade, one that reaches into the next pass, and one that lasts for several passes.
    for fade in [None, Some(0.5), Some(2.5)] {
        let style = Style { fade, volume: 0.5, ..sine(240.0) };
        let played = looped(&tune("c4 - e4 g4", style).render_loop(), 6 * RATE);
        let written = tune(&"c4 - e4 g4 ".repeat(6), style).render().samples;
        let differences = Vec::from_iter(played.iter().zip(written).map(|(a, b)| a - b));
        assert!(peak(&differences) < 1e-6, "{fade:?}: {}", peak(&differences));
    }
}

#[test]
fn every_common_kind_of_wav_keeps_its_pitch_length_and_level() {
    let float = WavSpec { sample_format: SampleFormat::Float, ..pcm(32, 1, 0) };
    for kind in [pcm(8, 1, 0), pcm(16, 1, 0), pcm(24, 1, 0), pcm(32, 1, 0), float] {
        for (channels, sample_rate) in
            [(1, 8000), (2, 11_025), (1, 22_254), (2, 44_100), (6, 48_000), (2, 96_000)]
        {
            let spec = WavSpec { channels, sample_rate, ..kind };
            let samples = from_file(&tone_file(spec, 440.0, 0.2)).render().samples;
            assert!(samples.len().abs_diff(RATE / 5) <= 2, "{spec:?}: {}", samples.len());
            assert!(cents_from(440.0, &samples) < 0.5, "{spec:?}");
            assert!((amplitude_at(440.0, &samples) - 0.5).abs() < 0.01, "{spec:?}");
        }
    }
}

/// The header of a plain 16-bit mono file has the format chunk at 12, and the data chunk at 36.
fn plain_file() -> Vec<u8> {
    tone_file(pcm(16, 1, 8000), 440.0, 0.1)
}

#[test]
fn what_other_programs_add_to_a_wav_changes_nothing() {
    let file = plain_file();
    let (start, format, data) = (&file[..12], &file[12..36], &file[36..]);
    for (what, parts) in [
        ("a chunk of odd length", &[start, b"LIST\x03\0\0\0abc\0", format, data][..]),
        ("a long fact chunk", &[start, format, b"fact\x08\0\0\0abcdefgh", data]),
        ("a long format chunk", &[start, b"fmt \x14\0\0\0", &format[8..], b"\x02\0ab", data]),
        ("a tag at the end", &[start, format, data, b"id3 \xff\0\0\0cut"]),
        ("a wrong byte rate", &[start, &format[..16], b"\x40\x1f\0\0", &format[20..], data]),
        ("the format last", &[start, data, format]),
        ("no lengths", &[b"RIFF\0\0\0\0WAVE", format, b"data\xff\xff\xff\xff", &data[8..], b"a"]),
    ] {
        assert_eq!(from_file(&parts.concat()).render(), from_file(&file).render(), "{what}");
    }
}

#[test]
fn samples_that_do_not_use_their_lowest_bits_keep_their_level() {
    const VALID_BITS_AT: usize = 38;
    for (bits, valid_bits) in [(32, 24), (24, 20), (24, 16)] {
        let mut file = tone_file(pcm(bits, 2, 48_000), 440.0, 0.1);
        assert_eq!(u16::from(file[VALID_BITS_AT]), bits);
        file[VALID_BITS_AT] = valid_bits;
        let level = amplitude_at(440.0, &from_file(&file).render().samples);
        assert!((level - 0.5).abs() < 0.01, "{valid_bits} bits of {bits}: {level}");
    }
}

#[test]
fn a_float_that_is_out_of_range_cannot_be_heard_as_such() {
    let spec = WavSpec { sample_format: SampleFormat::Float, ..pcm(32, 1, 48_000) };
    let file = wav_file(spec, [f32::NAN, f32::INFINITY, -1e30]);
    assert_eq!(from_file(&file).render().samples, [0.0, 0.5, -0.5]);
}

#[test]
fn the_sample_rate_has_limits() {
    let open = |rate| Wav::new(wav_file(pcm(16, 1, rate), [0.0]).into()).map(drop);
    assert_eq!([open(1000), open(384_000)], [Ok(()), Ok(())]);
    for rate in [999, 384_001] {
        assert!(open(rate).unwrap_err().ends_with("it must be 1,000 to 384,000"));
    }
}

#[test]
fn a_wav_that_is_cut_anywhere_is_refused() {
    let file = plain_file();
    for length in 12..file.len() {
        assert_eq!(Wav::new(file[..length].into()).unwrap_err(), "is damaged: it is cut short");
    }
}

#[test]
fn a_wav_with_any_byte_of_its_header_changed_is_refused_or_plays() {
    let file = tone_file(pcm(24, 2, 8000), 440.0, 0.002);
    let mut refused = 0;
    for index in 0..68 {
        for value in 0..=255 {
            let mut changed = file.clone();
            changed[index] = value;
            match Wav::new(changed.into()) {
                Ok(wav) => assert!(peak(&Sound::file(wav).render_loop().samples) <= MAX_PEAK),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 10_000, "{refused}");
}

#[test]
fn a_wav_that_was_made_to_loop_stays_a_pure_tone_at_another_rate() {
    let clip = from_file(&tone_file(pcm(16, 1, 22_050), 440.0, 0.5)).render_loop();
    let samples = looped(&clip, 2 * RATE);
    let ideal = |index: usize| 0.5 * (std::f64::consts::TAU * 440.0 * index as f64 / 48e3).sin();
    let errors = samples.iter().enumerate().map(|(index, sample)| sample - ideal(index) as f32);
    assert!(peak(&Vec::from_iter(errors)) < 1e-4);
}

#[test]
fn a_wav_whose_ends_do_not_meet_loops_without_a_click() {
    // It ends on the crest of a wave, and begins at zero.
    let clip = from_file(&tone_file(pcm(16, 1, 44_100), 100.0, 0.5025)).render_loop();
    let usual = largest_step(&clip.samples[..RATE / 4]);
    assert!(largest_step(&looped(&clip, 2 * RATE)) < 1.5 * usual);
}
