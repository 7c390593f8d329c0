//! Fuzzes images, WAV files and tunes.

use crate::audio::{Sound, Style, Voice, Wav, Wave};
use crate::frame::Bitmap;
use crate::level::decode_cover;

/// A longer sound is read but not rendered, which would take most of the fuzzer's time.
const MAX_RENDERED_SECONDS: f64 = 0.5;

/// Decodes a PNG image, a WAV file or the notes of a tune. It needs no Lua, so it is many times as
/// fast as [`script`](super::script).
pub fn asset(bytes: &[u8]) {
    if Bitmap::is_png(bytes) {
        let Ok(image) = decode_cover(bytes) else { return };
        assert_eq!(image.pixels.len(), usize::from(image.width) * usize::from(image.height));
        assert!(!image.pixels.is_empty());
    } else if bytes.starts_with(b"RIFF") {
        Wav::new(bytes.into()).into_iter().for_each(|wav| render(&Sound::file(wav)));
    } else {
        let (_, wave) = Wave::NAMED[bytes.len() % Wave::NAMED.len()];
        let slide = [0.0, *Style::SLIDES.start(), *Style::SLIDES.end()][bytes.len() % 3];
        let fade = bytes.len().is_multiple_of(2).then_some(0.03);
        let style = Style { tempo: *Style::TEMPOS.end(), wave, slide, fade, volume: 2.0 };
        let text = String::from_utf8_lossy(bytes);
        let voices = text.lines().flat_map(|line| Voice::parse(line, style));
        let voices = Vec::from_iter(voices.filter(|voice| !voice.is_empty()));
        if !voices.is_empty() {
            render(&Sound::tune(voices));
        }
    }
}

/// Renders a short sound, whose samples must all be in range.
pub(super) fn render(sound: &Sound) {
    if sound.seconds() + sound.note_seconds() < MAX_RENDERED_SECONDS {
        for clip in [sound.render(), sound.render_loop()] {
            assert!(clip.samples.iter().all(|sample| sample.abs() <= 1.0));
            assert!(clip.loop_start.unwrap_or(0) < clip.samples.len());
        }
    }
}
