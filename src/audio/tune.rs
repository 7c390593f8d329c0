//! The notation of tunes, such as `c5 e5 - g#5 ~`.

use serde::{Deserialize, Serialize};
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    Bell,
    Reed,
    Noise,
}

impl Wave {
    pub const NAMED: [(&str, Self); 7] = [
        ("sine", Self::Sine),
        ("triangle", Self::Triangle),
        ("square", Self::Square),
        ("saw", Self::Saw),
        ("bell", Self::Bell),
        ("reed", Self::Reed),
        ("noise", Self::Noise),
    ];
}

/// How a voice plays its notes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Style {
    /// Steps a minute. A note, a rest and a hold each take one step.
    pub tempo: f64,
    pub wave: Wave,
    /// A multiple of the usual amplitude.
    pub volume: f64,
    /// If set, each note dies away over this many seconds, however many steps it has.
    pub fade: Option<f64>,
    /// How many semitones each note rises while it sounds.
    pub slide: f64,
}

impl Style {
    pub const TEMPOS: RangeInclusive<f64> = 10.0..=6000.0;
    pub const VOLUMES: RangeInclusive<f64> = 0.0..=2.0;
    pub const FADES: RangeInclusive<f64> = 0.01..=10.0;
    pub const SLIDES: RangeInclusive<f64> = -48.0..=48.0;
}

impl Default for Style {
    fn default() -> Self {
        Self { tempo: 240.0, wave: Wave::Triangle, volume: 1.0, fade: None, slide: 0.0 }
    }
}

/// One line of notes. The voices of a tune play together.
#[derive(Debug, Serialize, Deserialize)]
pub struct Voice {
    pub(super) style: Style,
    pub(super) notes: Vec<Note>,
    /// Its length, including any rests at its end.
    steps: u32,
}

#[derive(Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(super) struct Note {
    /// Its MIDI number: 69 is `a4`, at 440 Hz.
    pub pitch: u8,
    pub first_step: u32,
    pub steps: u32,
}

/// A word that cannot be played, and a sentence that says why.
#[derive(Debug)]
pub struct NoteError {
    pub word: String,
    pub message: String,
}

impl Voice {
    pub fn parse(text: &str, style: Style) -> Result<Self, NoteError> {
        let mut voice = Self { style, notes: Vec::new(), steps: 0 };
        // Bar lines are only for the reader.
        let words = text.split(|c: char| c.is_whitespace() || c == '|');
        for word in words.filter(|word| !word.is_empty()) {
            let error = |message: String| NoteError { word: word.into(), message };
            match (word, voice.notes.last_mut()) {
                ("-", _) => {}
                ("~", Some(note)) if note.first_step + note.steps == voice.steps => note.steps += 1,
                ("~", _) => {
                    return Err(error("`~` holds a note, so it must follow one".into()));
                }
                _ => {
                    let pitch = pitch(word).ok_or_else(|| error(why_no_note(word)))?;
                    voice.notes.push(Note { pitch, first_step: voice.steps, steps: 1 });
                }
            }
            voice.steps += 1;
        }
        Ok(voice)
    }

    /// Whether it has neither notes nor rests.
    pub fn is_empty(&self) -> bool {
        self.steps == 0
    }

    /// Returns the time in seconds at which a step begins.
    pub(super) fn time_of(&self, step: u32) -> f64 {
        f64::from(step) * 60.0 / self.style.tempo
    }

    /// Returns the time at which its last step ends, and a loop begins again.
    pub(super) fn period(&self) -> f64 {
        self.time_of(self.steps)
    }

    pub(super) fn length_of(&self, note: Note) -> f64 {
        self.style.fade.unwrap_or_else(|| self.time_of(note.steps))
    }

    /// Returns its length in seconds. A last note that fades may outlast the last step.
    pub(super) fn seconds(&self) -> f64 {
        let end = |&note: &Note| self.time_of(note.first_step) + self.length_of(note);
        self.notes.last().map_or(0.0, end).max(self.period())
    }

    pub(super) fn note_seconds(&self) -> f64 {
        self.notes.iter().map(|&note| self.length_of(note)).sum()
    }

    pub(super) fn add_to_hash(&self, hasher: &mut impl Hasher) {
        let Style { tempo, wave, volume, fade, slide } = self.style;
        let numbers = [tempo, volume, fade.unwrap_or(0.0), slide].map(f64::to_bits);
        (numbers, wave, &self.notes, self.steps).hash(hasher);
    }
}

/// Returns the MIDI number of a note such as `c4`, `F#5` or `bb2`.
fn pitch(word: &str) -> Option<u8> {
    let mut letters = word.chars();
    let natural = match letters.next()?.to_ascii_lowercase() {
        'c' => 0,
        'd' => 2,
        'e' => 4,
        'f' => 5,
        'g' => 7,
        'a' => 9,
        'b' => 11,
        _ => return None,
    };
    let octave = letters.next_back()?.to_digit(9)? as u8;
    let pitch = 12 * (octave + 1) + natural;
    match letters.as_str() {
        "" => Some(pitch),
        "#" | "♯" => Some(pitch + 1),
        "b" | "B" | "♭" => Some(pitch - 1),
        _ => None,
    }
}

fn why_no_note(word: &str) -> String {
    const MAX_BYTES_SHOWN: usize = 24;
    let advice = if pitch(&format!("{word}4")).is_some() {
        format!("add its octave, as in `{word}4`")
    } else if word.contains([',', '-', '~']) {
        "put only spaces between notes, rests (`-`) and holds (`~`)".into()
    } else {
        "write a letter from a to g, then `#` or `b` if needed, then an octave from 0 to 8".into()
    };
    format!("`{}` is not a note; {advice}", &word[..word.floor_char_boundary(MAX_BYTES_SHOWN)])
}
