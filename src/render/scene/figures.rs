//! Lays out the sprites, shapes and texts that mods draw at any position and size.
//!
//! Each layer has a budget of drawing time. Once that is spent, the figures further down are
//! skipped. Costs are estimated as if nothing were cached, so that an image never depends on what
//! was drawn before it.

use super::label::Label;
use super::marks::Placed;
use super::sprites::{SpriteLook, whole};
use super::{Shot, middle};
use crate::frame::{Figure, FigureKind};
use crate::render::ink::{self, ExactPoint, exact};
use crate::render::{Point, Rect, RotatedBitmap};
use std::collections::HashSet;

/// A layer may paint this many times the area of the viewport, which counts as at least `MIN_AREA`.
const MOST_OVERDRAW: i64 = 24;
const LEAST_AREA: i64 = 1280 * 720;
/// The fixed cost of a figure, and the cost of each of its rows. Costs are measured in filled
/// pixels.
const FIGURE_COST: i64 = 32;
const ROW_COST: i64 = 8;
/// The largest sprite that is scaled and cached, and the total for one layer, in pixels. Other
/// sprites are stretched each time that they are drawn. The totals of both layers fit in the cache
/// together.
const LARGEST_SCALED: f64 = 512.0 * 512.0;
const MOST_SCALED: i64 = 900_000;
/// How many texels a layer may read in order to scale its sprites.
const MOST_DOTS: i64 = 16 << 20;
/// How many different glyphs a layer may use. A glyph larger than `SMALL_LETTER` pixels counts as
/// several.
const MOST_LETTERS: f32 = 500.0;
const SMALL_LETTER: f32 = 160.0;

/// What a layer can still afford to draw. Figures are charged from the topmost down.
pub struct Budget {
    pixels: i64,
    scaled: i64,
    dots: i64,
    letters: f32,
    looks: HashSet<SpriteLook>,
    glyphs: HashSet<(char, u32)>,
}

impl Budget {
    pub fn new(shot: &Shot) -> Self {
        Self {
            pixels: area(shot.grid.window).max(LEAST_AREA) * MOST_OVERDRAW,
            scaled: MOST_SCALED,
            dots: MOST_DOTS,
            letters: MOST_LETTERS,
            looks: HashSet::new(),
            glyphs: HashSet::new(),
        }
    }

    /// Lays out a figure and charges for it. Returns `None` if it is not visible, or if the budget
    /// is spent.
    pub fn place<'a>(&mut self, shot: &Shot<'a>, figure: &'a Figure) -> Option<Placed<'a>> {
        if self.pixels < 0 {
            return None;
        }
        let [x, y, c, d] = geometry(shot, figure)?;
        let (grid, size) = (shot.grid, f64::from(shot.grid.cell));
        let place = |x: f64, y: f64| {
            (f64::from(grid.board.x) + (x + 0.5) * size, f64::from(grid.board.y) + (y + 0.5) * size)
        };
        let showing = |rect: Rect| Some(rect.intersect(grid.window)).filter(|it| !it.is_empty());
        let at = place(x, y);
        let (placed, shown, pixels) = match figure.kind {
            FigureKind::Line(color) => {
                let (to, radius) = (place(c, d), (size * 0.07).max(0.6));
                let shown = showing(ink::bounds(at, to, radius))?;
                // An anti-aliased pixel takes several times as long as a filled one.
                let pixels = i64::from(shown.w + shown.h) * (radius as i64 + 2) * 8;
                (Placed::Line([at, to], radius, color), shown, pixels)
            }
            _ if c <= 0.0 => return None,
            FigureKind::Rect(_) if d <= 0.0 => return None,
            FigureKind::Rect(color) => {
                let (left, top) = place(x - 0.5, y - 0.5);
                let (w, h) = ((c * size).max(1.0), (d * size).max(1.0));
                let shown = showing(Rect::between([left, top, left + w, top + h]))?;
                (Placed::Rect(shown, color), shown, area(shown))
            }
            FigureKind::Circle(color) => {
                let radius = (c * size).max(0.7);
                let shown = showing(ink::bounds(at, at, radius))?;
                (Placed::Circle(at, radius, color), shown, area(shown))
            }
            FigureKind::Sprite { sprite, dir } => {
                let turned = shot.sprites.turned(sprite, dir)?;
                let (w, h) = turned.extent(c * size);
                let (w, h) = (w.max(1.0), h.max(1.0));
                let edges = [at.0 - w / 2.0, at.1 - h / 2.0, at.0 + w / 2.0, at.1 + h / 2.0];
                let shown = showing(Rect::between(edges))?;
                let look = SpriteLook { sprite, dir, size: whole((w, h)), is_faded: false };
                if w * h <= LARGEST_SCALED && self.can_scale(look, turned) {
                    (Placed::Scaled(look, at), shown, area(shown))
                } else {
                    (Placed::Stretched(turned, edges), shown, area(shown) * 2)
                }
            }
            FigureKind::Text(ref text, color) => {
                let mut label = Label::new(shot, at, c as f32, text, color)?;
                showing(label.reach())?;
                // Keep a text inside the viewport, unless it has an id: an animated text must be
                // able to slide out of view.
                label.stays_inside =
                    figure.id.is_none() && grid.window.contains(at.0 as i32, at.1 as i32);
                return self.place_label(label);
            }
        };
        self.pixels -= FIGURE_COST + i64::from(shown.h) * ROW_COST + pixels;
        Some(placed)
    }

    /// Charges for a label. Returns `None` if the budget is spent.
    pub fn place_label<'a>(&mut self, label: Label<'a>) -> Option<Placed<'a>> {
        if self.pixels < 0 {
            return None;
        }
        self.pixels -= label.cost();
        let size = label.size;
        let has_letters = label.text.chars().map(|letter| (letter, size as u32)).all(|glyph| {
            self.glyphs.contains(&glyph) || {
                self.letters -= (size / SMALL_LETTER).max(1.0).powi(3);
                self.letters >= 0.0 && self.glyphs.insert(glyph)
            }
        });
        has_letters.then_some(Placed::Text(label))
    }

    fn can_scale(&mut self, look: SpriteLook, turned: RotatedBitmap) -> bool {
        if self.looks.contains(&look) {
            return true;
        }
        self.scaled -= i64::from(look.size.0) * i64::from(look.size.1) + 64;
        self.dots -= turned.bitmap.pixels.len() as i64;
        self.scaled >= 0 && self.dots >= 0 && self.looks.insert(look)
    }
}

fn area(rect: Rect) -> i64 {
    i64::from(rect.w) * i64::from(rect.h)
}

/// Returns a figure's geometry, interpolated from the previous tick. Returns `None` if any number
/// is not finite.
fn geometry(shot: &Shot, figure: &Figure) -> Option<[f64; 4]> {
    let (now, before) = (figure.geometry, figure.before.unwrap_or(figure.geometry));
    // The indices in the geometry at which an x coordinate is stored. Its y follows it.
    let places: &[usize] = if matches!(figure.kind, FigureKind::Line(_)) { &[0, 2] } else { &[0] };
    // A move of more than half the board is assumed to have wrapped around the edge, and is not
    // interpolated.
    let is_far =
        |at: usize, side: u16| (now[at] - before[at]).abs() > (f32::from(side) / 2.0).max(1.0);
    let jumps =
        places.iter().any(|&x| is_far(x, shot.frame.width) || is_far(x + 1, shot.frame.height));
    let lag = if jumps { 0.0 } else { f64::from(1.0 - shot.glide) };
    let mut geometry: [f64; 4] = std::array::from_fn(|index| {
        let (now, before) = (f64::from(now[index]), f64::from(before[index]));
        now + (before - now) * lag
    });
    for &x in places.iter().filter(|_| figure.id.is_some()) {
        if let Some(head) = carried(shot, (before[x], before[x + 1]), (now[x], now[x + 1])) {
            (geometry[x], geometry[x + 1]) = head;
        }
    }
    geometry.iter().all(|measure| measure.is_finite()).then_some(geometry)
}

/// If a player's head moved from `from` to `to` in this tick, returns where that head is drawn. A
/// figure that follows a head needs the same lead, or it would lag behind.
fn carried(shot: &Shot, from: Point, to: Point) -> Option<ExactPoint> {
    let snake = shot.player_at(to)?;
    let was = snake.body.get(snake.motion.stepped.into()).copied().or(snake.motion.left)?;
    (middle(was) == from).then(|| exact(shot.stride(snake).place(snake)))
}
