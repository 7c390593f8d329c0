//! The sprites, shapes and texts that mods draw at any place and size.
//!
//! Each layer may cost only so much, and past that its lowest figures are left out. The costs are
//! reckoned as if nothing were cached, so that a picture does not depend on those before it.

use super::bitmaps::{Look, corner, whole};
use super::ink::{Ink, Place, around};
use super::{Shot, marks};
use crate::engine::Color;
use crate::frame::{Figure, Form};
use crate::render::{Canvas, Rect, Rgba, Turned};
use std::collections::HashSet;

/// How many times a layer may cover the board, which counts as no smaller than `LEAST_AREA`.
const MOST_COATS: i64 = 24;
const LEAST_AREA: i64 = 1280 * 720;
/// What any figure costs, and each row of it, in pixels.
const FIGURE_COST: i64 = 32;
const ROW_COST: i64 = 8;
/// Larger sprites, and those past the total for a layer, are stretched as they are drawn. Both
/// layers' totals fit in the cache.
const LARGEST_SCALED: f64 = 512.0 * 512.0;
const MOST_SCALED: i64 = 900_000;
/// The dots that may be read to scale a layer's sprites.
const MOST_DOTS: i64 = 16 << 20;
/// How many different letters a layer may have, of `SMALL_LETTER` pixels or fewer.
const MOST_LETTERS: f32 = 500.0;
const SMALL_LETTER: f32 = 160.0;

/// A figure as it shows now, in pixels.
pub enum Placed<'a> {
    Scaled(Look, (i32, i32)),
    Stretched(Turned<'a>, [f64; 4]),
    Rect(Rect, Color),
    Circle(Place, f64, Color),
    Line(Place, Place, Color),
    Text(marks::Label<'a>),
}

/// What a layer has left to spend, as its figures are taken from the top down.
pub struct Budget {
    pixels: i64,
    scaled: i64,
    dots: i64,
    letters: f32,
    looks: HashSet<Look>,
    glyphs: HashSet<(char, u32)>,
}

impl Budget {
    pub fn new(shot: &Shot) -> Self {
        Self {
            pixels: area(shot.grid.window).max(LEAST_AREA) * MOST_COATS,
            scaled: MOST_SCALED,
            dots: MOST_DOTS,
            letters: MOST_LETTERS,
            looks: HashSet::new(),
            glyphs: HashSet::new(),
        }
    }

    /// `None` if it does not show, or cannot be afforded.
    pub fn place<'a>(&mut self, shot: &Shot<'a>, figure: &'a Figure) -> Option<Placed<'a>> {
        if self.pixels < 0 {
            return None;
        }
        let [x, y, c, d] = measures(shot, figure)?;
        let (grid, size) = (shot.grid, f64::from(shot.grid.cell));
        let place = |x: f64, y: f64| {
            (f64::from(grid.board.x) + (x + 0.5) * size, f64::from(grid.board.y) + (y + 0.5) * size)
        };
        let showing = |rect: Rect| Some(rect.intersect(grid.window)).filter(|it| !it.is_empty());
        let at = place(x, y);
        let (placed, shown, pixels) = match figure.form {
            Form::Line(color) => {
                let (to, radius) = (place(c, d), line_radius(shot));
                let shown = showing(around(at, to, radius))?;
                // A shaded pixel takes several times as long as a filled one.
                let pixels = i64::from(shown.w + shown.h) * (radius as i64 + 2) * 8;
                (Placed::Line(at, to, color), shown, pixels)
            }
            _ if c <= 0.0 => return None,
            Form::Rect(_) if d <= 0.0 => return None,
            Form::Rect(color) => {
                let (left, top) = place(x - 0.5, y - 0.5);
                let (w, h) = ((c * size).max(1.0), (d * size).max(1.0));
                let shown = showing(Rect::between([left, top, left + w, top + h]))?;
                (Placed::Rect(shown, color), shown, area(shown))
            }
            Form::Circle(color) => {
                let radius = (c * size).max(0.7);
                let shown = showing(around(at, at, radius))?;
                (Placed::Circle(at, radius, color), shown, area(shown))
            }
            Form::Sprite { sprite, dir } => {
                let turned = shot.bitmaps.turned(sprite, dir)?;
                let (w, h) = turned.extent(c * size);
                let (w, h) = (w.max(1.0), h.max(1.0));
                let edges = [at.0 - w / 2.0, at.1 - h / 2.0, at.0 + w / 2.0, at.1 + h / 2.0];
                let shown = showing(Rect::between(edges))?;
                let look = Look { sprite, dir, size: whole((w, h)), is_faded: false };
                if w * h <= LARGEST_SCALED && self.can_scale(look, turned) {
                    (Placed::Scaled(look, corner(at, look.size)), shown, area(shown))
                } else {
                    (Placed::Stretched(turned, edges), shown, area(shown) * 2)
                }
            }
            Form::Text(ref text, color) => {
                let mut label = marks::Label::new(shot, at, c as f32, text, color);
                let shown = showing(label.reach())?;
                // One that glides must be free to glide out of sight.
                label.stays_inside =
                    figure.id.is_none() && grid.window.contains(at.0 as i32, at.1 as i32);
                let pixels = text.len() as i64 * (label.size.powi(2) as i64 * 2 + 400);
                if !self.can_write(text, label.size) {
                    self.pixels -= pixels;
                    return None;
                }
                (Placed::Text(label), shown, pixels)
            }
        };
        self.pixels -= FIGURE_COST + i64::from(shown.h) * ROW_COST + pixels;
        Some(placed)
    }

    fn can_scale(&mut self, look: Look, turned: Turned) -> bool {
        if self.looks.contains(&look) {
            return true;
        }
        self.scaled -= i64::from(look.size.0) * i64::from(look.size.1) + 64;
        self.dots -= turned.bitmap.pixels.len() as i64;
        self.scaled >= 0 && self.dots >= 0 && self.looks.insert(look)
    }

    fn can_write(&mut self, text: &str, size: f32) -> bool {
        text.chars().map(|letter| (letter, size as u32)).all(|glyph| {
            self.glyphs.contains(&glyph) || {
                self.letters -= (size / SMALL_LETTER).max(1.0).powi(3);
                self.letters >= 0.0 && self.glyphs.insert(glyph)
            }
        })
    }
}

impl Placed<'_> {
    pub fn needs_ground(&self) -> bool {
        use Color::Floor;
        matches!(self, Self::Rect(_, Floor) | Self::Circle(.., Floor) | Self::Line(.., Floor))
    }

    /// `ground` is the picture as it was with nothing on the ground.
    pub fn draw(&self, canvas: &mut Canvas, shot: &Shot, ground: &Canvas) {
        let ink = |color: Color| {
            color.rgba().map_or(Ink::Copy(ground), |rgba| Ink::Color(Rgba::from_bytes(rgba)))
        };
        match *self {
            Self::Scaled(look, corner) => shot.bitmaps.draw(canvas, look, corner),
            Self::Stretched(turned, edges) => turned.stretch(canvas, edges),
            Self::Rect(rect, color) => ink(color).rect(canvas, rect),
            Self::Circle(at, radius, color) => ink(color).circle(canvas, at, radius),
            Self::Line(from, to, color) => ink(color).line(canvas, from, to, line_radius(shot)),
            Self::Text(label) => label.draw(canvas, shot),
        }
    }
}

fn area(rect: Rect) -> i64 {
    i64::from(rect.w) * i64::from(rect.h)
}

fn line_radius(shot: &Shot) -> f64 {
    (f64::from(shot.grid.cell) * 0.07).max(0.6)
}

/// Partway from those of the tick before; `None` unless all are numbers.
fn measures(shot: &Shot, figure: &Figure) -> Option<[f64; 4]> {
    let now = figure.measures;
    // A move of over half the board is taken to have gone round its edge.
    let wraps = |before: &[f32; 4]| {
        let sides =
            [shot.frame.width, shot.frame.height].map(|side| (f32::from(side) / 2.0).max(1.0));
        let places = if matches!(figure.form, Form::Line(_)) { 4 } else { 2 };
        (0..places).any(|index| (now[index] - before[index]).abs() > sides[index % 2])
    };
    let before = figure.before.filter(|before| !wraps(before)).unwrap_or(now);
    let lag = f64::from(1.0 - shot.glide);
    let measures: [f64; 4] = std::array::from_fn(|index| {
        let (now, before) = (f64::from(now[index]), f64::from(before[index]));
        now + (before - now) * lag
    });
    measures.iter().all(|measure| measure.is_finite()).then_some(measures)
}
