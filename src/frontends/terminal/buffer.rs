//! A buffer of coloured characters, and sending the terminal only what has changed in it.

use crate::render::Rgba;
use crate::text::printable;
use crossterm::style::{Color, Print, SetBackgroundColor, SetForegroundColor};
use crossterm::{cursor, queue};
use std::io::{self, Write};
use unicode_width::UnicodeWidthChar;

/// Marks the column that the right half of a wide character covers.
const COVERED: char = '\0';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub letter: char,
    pub foreground: Rgba,
    pub background: Rgba,
}

#[derive(Default)]
pub struct CharBuffer {
    pub columns: i32,
    pub rows: i32,
    glyphs: Vec<Glyph>,
}

/// Returns how many columns `text` takes.
pub fn width(text: &str) -> i32 {
    printable(text).chars().filter_map(UnicodeWidthChar::width).sum::<usize>() as i32
}

impl CharBuffer {
    pub fn new((columns, rows): (u16, u16), background: Rgba) -> Self {
        let blank = Glyph { letter: ' ', foreground: background, background };
        let glyphs = vec![blank; usize::from(columns) * usize::from(rows)];
        Self { columns: columns.into(), rows: rows.into(), glyphs }
    }

    pub fn at(&mut self, x: i32, y: i32) -> Option<&mut Glyph> {
        let inside = (0..self.columns).contains(&x) && (0..self.rows).contains(&y);
        inside.then(|| &mut self.glyphs[(y * self.columns + x) as usize])
    }

    /// Writes `text` with its control characters replaced. With no `background`, the one that is
    /// there stays. Returns the column after the text.
    pub fn write(
        &mut self,
        (mut x, y): (i32, i32),
        text: &str,
        foreground: Rgba,
        background: Option<Rgba>,
    ) -> i32 {
        for whole in printable(text).chars() {
            for letter in [whole, COVERED].into_iter().take(whole.width().unwrap_or(0)) {
                if let Some(glyph) = self.at(x, y) {
                    *glyph = Glyph {
                        letter,
                        foreground,
                        background: background.unwrap_or(glyph.background),
                    };
                }
                x += 1;
            }
        }
        x
    }

    /// Writes the escape sequences that turn `shown` into this buffer.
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
            // One more column is written on each side, in case half of a wide character was
            // overwritten.
            let mut x = first.saturating_sub(1);
            x -= usize::from(x > 0 && row[x].letter == COVERED);
            queue!(output, cursor::MoveTo(x as u16, y as u16))?;
            while x < columns.min(last + 2) {
                let Glyph { letter, foreground, background } = row[x];
                if colors.replace((foreground, background)) != Some((foreground, background)) {
                    let [foreground, background] =
                        [foreground, background].map(|rgba| color(rgba, has_true_color));
                    queue!(output, SetForegroundColor(foreground), SetBackgroundColor(background))?;
                }
                let has_right_half = row.get(x + 1).is_some_and(|next| next.letter == COVERED);
                let (letter, columns) = match letter.width() {
                    Some(2) if has_right_half => (letter, 2),
                    Some(1) if letter != COVERED => (letter, 1),
                    // Only half of a wide character is left here.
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
    // Otherwise this picks the nearest of the 256 colours, from their cube or their ramp of greys.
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
