//! Generates random levels and awkward strings, for tests of the file formats.

use super::{Level, grid};
use crate::engine::{Goal, RandomStream, Rules};
use crate::level::settings::{Settings, Value};

/// A seeded generator of test data.
pub struct Dice(RandomStream);

/// Returns a black PNG image of this size.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, width, height).write_header().unwrap();
    writer.write_image_data(&vec![0; (width * height) as usize]).unwrap();
    writer.finish().unwrap();
    bytes
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(RandomStream::for_mod(seed, "samples"))
    }

    pub fn word(&mut self) -> u64 {
        self.0.word()
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.below(count as u64) as usize
    }

    pub fn flip(&mut self) -> bool {
        self.below(2) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Returns a string full of characters that are special to RON, to the replay format or to a
    /// terminal.
    pub fn text(&mut self) -> String {
        const PIECES: [&str; 26] = [
            "a",
            " ",
            "é",
            "蛇",
            "🐍",
            "\"",
            "\"#",
            "\"##",
            "r#\"",
            "\\",
            "\\n",
            "'",
            "\n",
            "\t",
            "//",
            "/*",
            "*/",
            ")",
            "],",
            "\n1 left\n",
            "rules: 9,",
            "\u{feff}",
            "\r",
            "\0",
            "\x1b",
            "\u{202e}",
        ];
        (0..self.below(7)).map(|_| self.pick(&PIECES)).collect()
    }

    /// Returns `text` with a few random pieces removed, repeated or replaced.
    pub fn damage(&mut self, text: &str) -> String {
        let mut text = text.to_owned();
        for _ in 0..=self.below(3) {
            let start = text.floor_char_boundary(self.below(text.len() + 1));
            let end = text.floor_char_boundary(start + self.below(6));
            let new = [String::new(), text[start..end].repeat(2), self.text()];
            text.replace_range(start..end, &new[self.below(3)]);
        }
        text
    }

    pub fn settings(&mut self) -> Settings {
        (0..self.below(4)).map(|_| (self.text(), self.value())).collect()
    }

    fn value(&mut self) -> Value {
        let any_number = Some(f64::from_bits(self.word())).filter(|number| number.is_finite());
        match self.below(5) {
            0 => Value::Bool(self.flip()),
            1 => Value::Integer(self.pick(&[0, -1, 300, i64::MIN, i64::MAX])),
            2 => {
                Value::Number(self.pick(&[2.0, 0.1, -0.5, 1e21, 5e-324, f64::MAX, 0.1_f32.into()]))
            }
            3 => Value::Number(any_number.unwrap_or(0.0)),
            _ => Value::Text(self.text()),
        }
    }

    /// Returns a random level with at least two starts.
    pub fn level(&mut self) -> Level {
        let (width, height) = (4 + self.below(8), 1 + self.below(6));
        let mut cells: Vec<u8> = (4..width * height).map(|_| self.pick(b"....###*aZ<^V")).collect();
        for c in *b">v77" {
            cells.insert(self.below(cells.len() + 1), c);
        }
        let rows: Vec<_> = cells.chunks(width).map(String::from_utf8_lossy).collect();
        let n = self.word() >> self.below(64);
        let goals = [
            Goal::Endless,
            Goal::Eat(n),
            Goal::Length(n),
            Goal::Score(n as i64),
            Goal::Survive(n),
            Goal::Custom,
        ];
        let goal = self.pick(&goals);
        Level {
            name: self.text() + "!",
            author: self.text(),
            description: self.text(),
            map: grid::parse(&rows, height).0,
            rules: Rules {
                length: self.pick(&[1, 3, 1 << 20]),
                interval_ms: self.pick(&[10, 150, 10_000]),
                food: self.pick(&[0, 1, u32::MAX]),
                wrap: self.flip(),
                tail_chase: self.flip(),
                goal,
            },
            goal_text: if goal == Goal::Custom { self.text() + "!" } else { String::new() },
            turn_based: self.flip(),
            mods: (0..self.below(3)).map(|_| self.text()).collect(),
            settings: self.settings(),
            palette: self.pick(&crate::frame::Palette::ALL),
            trial: None,
        }
    }
}
