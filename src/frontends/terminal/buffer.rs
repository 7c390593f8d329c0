//! A screenful of characters, and sending only what differs from the last.

use crate::render::Rgba;
use crate::text::printable;
use crossterm::style::{Color, Print, SetBackgroundColor, SetForegroundColor};
use crossterm::{cursor, queue};
use std::io::{self, Write};
use unicode_width::UnicodeWidthChar;

/// The right half of a wide character.
const COVERED: char = '\0';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub letter: char,
    pub ink: Rgba,
    pub paper: Rgba,
}

#[derive(Default)]
pub struct CharBuffer {
    pub columns: i32,
    pub rows: i32,
    glyphs: Vec<Glyph>,
}

pub fn width(text: &str) -> i32 {
    printable(text).chars().filter_map(UnicodeWidthChar::width).sum::<usize>() as i32
}

impl CharBuffer {
    pub fn new((columns, rows): (u16, u16), paper: Rgba) -> Self {
        let blank = Glyph { letter: ' ', ink: paper, paper };
        let glyphs = vec![blank; usize::from(columns) * usize::from(rows)];
        Self { columns: columns.into(), rows: rows.into(), glyphs }
    }

    pub fn at(&mut self, x: i32, y: i32) -> Option<&mut Glyph> {
        let inside = (0..self.columns).contains(&x) && (0..self.rows).contains(&y);
        inside.then(|| &mut self.glyphs[(y * self.columns + x) as usize])
    }

    /// Writes any text harmlessly, on the paper that is there unless given one. Returns its end.
    pub fn write(
        &mut self,
        (mut x, y): (i32, i32),
        text: &str,
        ink: Rgba,
        paper: Option<Rgba>,
    ) -> i32 {
        for whole in printable(text).chars() {
            for letter in [whole, COVERED].into_iter().take(whole.width().unwrap_or(0)) {
                if let Some(glyph) = self.at(x, y) {
                    *glyph = Glyph { letter, ink, paper: paper.unwrap_or(glyph.paper) };
                }
                x += 1;
            }
        }
        x
    }

    pub fn write_over(&self, shown: &Self, output: &mut impl Write) -> io::Result<()> {
        let is_same_size = (self.columns, self.rows) == (shown.columns, shown.rows);
        let has_true_color =
            std::env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit");
        let mut colors = None;
        let columns = self.columns.max(1) as usize;
        for (y, row) in self.glyphs.chunks(columns).enumerate() {
            let is_changed = |&x: &usize| !is_same_size || row[x] != shown.glyphs[y * columns + x];
            let Some((first, last)) =
                (0..columns).find(is_changed).zip((0..columns).rfind(is_changed))
            else {
                continue;
            };
            // One more on each side, in case a wide character was half overwritten.
            let mut x = first.saturating_sub(1);
            x -= usize::from(x > 0 && row[x].letter == COVERED);
            queue!(output, cursor::MoveTo(x as u16, y as u16))?;
            while x < columns.min(last + 2) {
                let Glyph { letter, ink, paper } = row[x];
                if colors.replace((ink, paper)) != Some((ink, paper)) {
                    let [ink, paper] = [ink, paper].map(|rgba| color(rgba, has_true_color));
                    queue!(output, SetForegroundColor(ink), SetBackgroundColor(paper))?;
                }
                let has_right_half = row.get(x + 1).is_some_and(|next| next.letter == COVERED);
                let (letter, columns) = match letter.width() {
                    Some(2) if has_right_half => (letter, 2),
                    Some(1) if letter != COVERED => (letter, 1),
                    // Half of a wide character.
                    _ => (' ', 1),
                };
                queue!(output, Print(letter))?;
                x += columns;
            }
        }
        Ok(())
    }
}

fn color(rgba: Rgba, has_true_color: bool) -> Color {
    let [_, r, g, b] = rgba.0.to_be_bytes();
    if has_true_color {
        return Color::Rgb { r, g, b };
    }
    // The nearer of the 256-colour palette's cube and its ramp of greys.
    const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let steps = [r, g, b].map(|part| {
        (0..6u8).min_by_key(|&step| CUBE[usize::from(step)].abs_diff(part)).unwrap_or(0)
    });
    let mean = (u16::from(r) + u16::from(g) + u16::from(b)) / 3;
    let grey = (mean.saturating_sub(3) / 10).min(23) as u8;
    let error = |shown: [u8; 3]| {
        [r, g, b].into_iter().zip(shown).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
    };
    let is_grey = error([8 + 10 * grey; 3]) < error(steps.map(|step| CUBE[usize::from(step)]));
    Color::AnsiValue(if is_grey {
        232 + grey
    } else {
        16 + 36 * steps[0] + 6 * steps[1] + steps[2]
    })
}
