//! The sounds that every game and menu has. A mod could declare each of them with the same values.

use super::tune::Wave::{self, Bell, Noise, Reed};
use super::tune::{Style, Voice};

/// The name, `notes`, `wave`, `tempo`, `fade`, `slide` and `volume` of each.
const TUNES: [(&str, &str, Wave, f64, f64, f64, f64); 18] = [
    ("bonus", "g5 b5 d6 g6", Bell, 1200.0, 0.22, 0.0, 0.95),
    ("click", "a5", Bell, 1500.0, 0.045, -3.0, 0.5),
    ("coin", "b5 e6", Reed, 857.0, 0.24, 0.0, 0.6),
    ("count", "a4", Bell, 1500.0, 0.14, 0.0, 1.1),
    ("dash", "c6", Noise, 1500.0, 0.17, 24.0, 0.7),
    ("die", "g3 c3", Reed, 667.0, 0.38, -14.0, 1.4),
    ("eat", "c5 g5", Bell, 1333.0, 0.12, 2.0, 1.3),
    ("go", "a5", Bell, 1500.0, 0.3, 0.0, 1.1),
    ("hit", "d4", Noise, 1500.0, 0.14, -24.0, 1.5),
    ("lose", "e4 c4 a3 e3", Reed, 400.0, 0.34, -0.5, 0.8),
    ("poison", "d#4 d4 a#3", Reed, 857.0, 0.16, -3.0, 0.85),
    ("portal", "c4 g4", Bell, 2000.0, 0.24, 19.0, 0.8),
    ("power", "c4 e4 g4 c5", Reed, 1091.0, 0.14, 5.0, 0.75),
    ("push", "c3", Noise, 1500.0, 0.11, -5.0, 1.2),
    ("select", "e5 b5", Bell, 1500.0, 0.09, 0.0, 0.65),
    ("unlock", "g4 d5 d6", Bell, 857.0, 0.26, 0.0, 1.0),
    ("warn", "e5 e5", Reed, 429.0, 0.11, 0.0, 0.7),
    ("win", "c5 e5 g5 c6 e6", Bell, 632.0, 0.52, 0.0, 1.0),
];

pub fn built_in_names<'a>() -> impl Iterator<Item = &'a str> {
    TUNES.iter().map(|&(name, ..)| name)
}

pub fn voice(name: &str) -> Voice {
    let (notes, style) = match TUNES.iter().find(|tune| tune.0 == name) {
        Some(&(_, notes, wave, tempo, fade, slide, volume)) => {
            (notes.into(), Style { tempo, wave, volume, fade: Some(fade), slide })
        }
        None => improvised(name),
    };
    Voice::parse(&notes, style).expect("a built-in tune")
}

/// Makes up a tune for an unknown name. The name's hash picks two notes from a pentatonic scale, in
/// which any pair sounds good.
fn improvised(name: &str) -> (String, Style) {
    const SCALE: [&str; 10] = ["e4", "g4", "a4", "c5", "d5", "e5", "g5", "a5", "c6", "d6"];
    const TEMPOS: [f64; 4] = [1200.0, 923.0, 750.0, 632.0];
    let hash = name.bytes().fold(7usize, |hash, byte| (hash * 131 + usize::from(byte)) % 65_521);
    let notes = format!("{} {}", SCALE[hash % 10], SCALE[hash / 10 % 10]);
    let tempo = TEMPOS[hash / 100 % 4];
    (notes, Style { tempo, wave: Bell, fade: Some(0.17), ..Style::default() })
}
