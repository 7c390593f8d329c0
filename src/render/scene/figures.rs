//! Lays out the sprites, shapes and texts that mods draw at any position and size.
//!
//! Each layer has a budget of drawing time. Once that is spent, the figures further down are
//! skipped. Costs are estimated as if nothing were cached, so that an image never depends on what
//! was drawn before it.

use super::label::Label;
use crate::engine::{Cell, Color};

use super::sprites::{Pose, SpriteLook, corner, whole};
use super::{DrawContext, middle};
use crate::frame::{Figure, FigureKind};
use crate::render::bitmap::Tilt;
use crate::render::paint::{self, ExactPoint, exact};
use crate::render::{Point, Rect, Rgba, RotatedBitmap};
use std::collections::HashSet;

/// A layer may paint this many times the area of the viewport, which counts as at least `MIN_AREA`.
const MAX_OVERDRAW: i64 = 24;
const MIN_AREA: i64 = 1280 * 720;
/// The fixed cost of a figure, and the cost of each of its rows. Costs are measured in filled
/// pixels.
const FIGURE_COST: i64 = 32;
const ROW_COST: i64 = 8;
/// The cost of each pixel of a sprite at an angle.
const TILT_COST: i64 = 12;
/// The largest sprite that is scaled and cached, and the total for one layer, in pixels. Other
/// sprites are stretched each time that they are drawn. The totals of both layers fit in the cache
/// together.
const MAX_SCALED_SPRITE: f64 = 512.0 * 512.0;
const MAX_SCALED: i64 = 900_000;
/// How many texels a layer may read in order to scale its sprites.
const MAX_TEXELS: i64 = 16 << 20;
/// How many different glyphs a layer may use. A glyph larger than `SMALL_LETTER` pixels counts as
/// several.
const MAX_LETTERS: f32 = 500.0;
const SMALL_LETTER: f32 = 160.0;

/// A mark that has been interpolated and converted to pixels, ready to draw.
#[derive(Clone, Copy)]
pub enum PlacedMark<'a> {
    /// A sprite from the cache of scaled sprites, and its centre.
    Scaled(SpriteLook, ExactPoint),
    /// A sprite that is stretched as it is drawn, and its left, top, right and bottom edges.
    Stretched(Pose, [f64; 4]),
    /// A sprite at an angle.
    Tilted(Pose, Tilt),
    Rect(Rect, Color),
    /// A translucent fill on a cell with no filled neighbour. It is drawn as a target plate.
    Plate(Cell, Rgba),
    /// The `f64` is the radius. For a line it is half the thickness.
    Circle(ExactPoint, f64, Color),
    Line([ExactPoint; 2], f64, Color),
    Text(Label<'a>),
}

impl PlacedMark<'_> {
    /// Returns the bounds of a mark that continues across the seam of a board that rolls. Lines and
    /// rectangles do not, since they often span the board.
    pub fn wrapping_bounds(&self) -> Option<Rect> {
        match *self {
            Self::Scaled(SpriteLook { size: (w, h), .. }, middle) => {
                let (x, y) = corner(middle, (w, h));
                Some(Rect::new(x, y, w, h))
            }
            Self::Stretched(_, edges) => Some(Rect::between(edges)),
            Self::Tilted(_, tilt) => Some(tilt.bounds()),
            Self::Circle(at, radius, _) => Some(paint::bounds(at, at, radius)),
            Self::Text(label) => label.measure(),
            Self::Rect(..) | Self::Plate(..) | Self::Line(..) => None,
        }
    }

    /// Returns a copy of a mark that has [`Self::wrapping_bounds`], moved by some pixels.
    pub fn offset(self, right: i32, down: i32) -> Self {
        let moved = |(x, y): ExactPoint| (x + f64::from(right), y + f64::from(down));
        match self {
            Self::Scaled(look, middle) => Self::Scaled(look, moved(middle)),
            Self::Stretched(pose, [left, top, right, bottom]) => {
                let (start, end) = (moved((left, top)), moved((right, bottom)));
                Self::Stretched(pose, [start.0, start.1, end.0, end.1])
            }
            Self::Tilted(pose, tilt) => {
                Self::Tilted(pose, Tilt { center: moved(tilt.center), ..tilt })
            }
            Self::Circle(at, radius, color) => Self::Circle(moved(at), radius, color),
            Self::Text(label) => Self::Text(label.offset(right, down)),
            Self::Rect(..) | Self::Plate(..) | Self::Line(..) => self,
        }
    }
}

/// What a layer can still afford to draw. Figures are charged from the topmost down.
pub struct DrawBudget {
    pixels: i64,
    scaled: i64,
    texels: i64,
    letters: f32,
    looks: HashSet<SpriteLook>,
    glyphs: HashSet<(char, u32)>,
}

impl DrawBudget {
    pub fn new(ctx: &DrawContext) -> Self {
        Self {
            pixels: area(ctx.grid.viewport).max(MIN_AREA) * MAX_OVERDRAW,
            scaled: MAX_SCALED,
            texels: MAX_TEXELS,
            letters: MAX_LETTERS,
            looks: HashSet::new(),
            glyphs: HashSet::new(),
        }
    }

    /// Lays out a figure and charges for it. Returns `None` if it is not visible, or if the budget
    /// is spent.
    pub fn place<'a>(
        &mut self,
        ctx: &DrawContext<'a>,
        figure: &'a Figure,
    ) -> Option<PlacedMark<'a>> {
        if self.pixels < 0 || figure.opacity == 0.0 {
            return None;
        }
        let [x, y, c, d] = geometry(ctx, figure)?;
        let grid = ctx.grid;
        let size = f64::from(ctx.grid.cell);
        let place = |x: f64, y: f64| {
            (f64::from(grid.board.x) + (x + 0.5) * size, f64::from(grid.board.y) + (y + 0.5) * size)
        };
        let showing = |rect: Rect| Some(rect.intersect(grid.viewport)).filter(|it| !it.is_empty());
        let at = place(x, y);
        let (placed, shown, pixels) = match figure.kind {
            FigureKind::Line { width: 0.0, .. } => return None,
            FigureKind::Line { color, width } => {
                let to = place(c, d);
                let radius = (size * f64::from(width) / 2.0).max(0.6);
                let shown = showing(paint::bounds(at, to, radius))?;
                // An anti-aliased pixel takes several times as long as a filled one.
                let pixels =
                    area(shown).min(i64::from(shown.w + shown.h) * (radius as i64 + 2)) * 8;
                (PlacedMark::Line([at, to], radius, color), shown, pixels)
            }
            _ if c <= 0.0 => return None,
            FigureKind::Rect(_) if d <= 0.0 => return None,
            FigureKind::Rect(color) => {
                let (left, top) = place(x - 0.5, y - 0.5);
                let (w, h) = ((c * size).max(1.0), (d * size).max(1.0));
                let shown = showing(Rect::between([left, top, left + w, top + h]))?;
                (PlacedMark::Rect(shown, color), shown, area(shown))
            }
            FigureKind::Circle(color) => {
                let radius = (c * size).max(0.7);
                let shown = showing(paint::bounds(at, at, radius))?;
                (PlacedMark::Circle(at, radius, color), shown, area(shown))
            }
            FigureKind::Sprite { sprite, dir } => {
                let pose = Pose::facing(sprite, dir);
                let rotated = ctx.sprites.rotated(pose)?;
                let (w, h) = rotated.extent(c * size);
                let (w, h) = (w.max(1.0), h.max(1.0));
                if d != 0.0 {
                    let tilt = Tilt { center: at, size: (w, h), degrees: d };
                    let shown = showing(tilt.bounds())?;
                    self.charge(shown, area(shown) * TILT_COST);
                    return Some(PlacedMark::Tilted(pose, tilt));
                }
                let edges = [at.0 - w / 2.0, at.1 - h / 2.0, at.0 + w / 2.0, at.1 + h / 2.0];
                let shown = showing(Rect::between(edges))?;
                let look = SpriteLook { pose, size: whole((w, h)) };
                if w * h <= MAX_SCALED_SPRITE && self.can_scale(look, rotated) {
                    (PlacedMark::Scaled(look, at), shown, area(shown))
                } else {
                    (PlacedMark::Stretched(pose, edges), shown, area(shown) * 2)
                }
            }
            FigureKind::Text { ref text, color, align } => {
                let mut label = Label::new(ctx, at, c as f32, text, color, align)?;
                showing(label.reach())?;
                // Keep a fitted text inside the viewport, unless it has an id: an animated text must be
                // able to slide out of view.
                label.stays_inside =
                    figure.id.is_none() && grid.viewport.contains(at.0 as i32, at.1 as i32);
                return self.place_label(label);
            }
        };
        self.charge(shown, pixels);
        Some(placed)
    }

    fn charge(&mut self, shown: Rect, pixels: i64) {
        self.pixels -= FIGURE_COST + i64::from(shown.h) * ROW_COST + pixels;
    }

    /// Charges for a label. Returns `None` if the budget is spent.
    pub fn place_label<'a>(&mut self, label: Label<'a>) -> Option<PlacedMark<'a>> {
        if self.pixels < 0 {
            return None;
        }
        self.pixels -= label.cost();
        for letter in label.text.chars() {
            let glyph = (letter, label.size as u32);
            if !self.glyphs.contains(&glyph) {
                self.letters -= (label.size / SMALL_LETTER).max(1.0).powi(3);
                if self.letters < 0.0 {
                    return None;
                }
                self.glyphs.insert(glyph);
            }
        }
        Some(PlacedMark::Text(label))
    }

    fn can_scale(&mut self, look: SpriteLook, rotated: RotatedBitmap) -> bool {
        if self.looks.contains(&look) {
            return true;
        }
        self.scaled -= i64::from(look.size.0) * i64::from(look.size.1) + 64;
        self.texels -= rotated.scaling_cost(look.size);
        self.scaled >= 0 && self.texels >= 0 && self.looks.insert(look)
    }
}

fn area(rect: Rect) -> i64 {
    i64::from(rect.w) * i64::from(rect.h)
}

/// Returns a figure's geometry, interpolated from the previous tick. Returns `None` if any number
/// is not finite.
fn geometry(ctx: &DrawContext, figure: &Figure) -> Option<[f64; 4]> {
    let now = figure.geometry;
    let mut before = figure.before.unwrap_or(now);
    if matches!(figure.kind, FigureKind::Sprite { .. }) {
        // Turn the shorter way round.
        before[3] += ((now[3] - before[3]) / 360.0).round() * 360.0;
    }
    // The indices in the geometry at which an x coordinate is stored. Its y follows it.
    let places: &[usize] =
        if matches!(figure.kind, FigureKind::Line { .. }) { &[0, 2] } else { &[0] };
    // A move of more than half the board is assumed to have wrapped around the edge, and is not
    // interpolated.
    let is_far =
        |at: usize, side: u16| (now[at] - before[at]).abs() > (f32::from(side) / 2.0).max(1.0);
    let jumps =
        places.iter().any(|&x| is_far(x, ctx.frame.width) || is_far(x + 1, ctx.frame.height));
    let lag = if jumps { 0.0 } else { f64::from(1.0 - ctx.glide) };
    let mut geometry: [f64; 4] = std::array::from_fn(|index| {
        let (now, before) = (f64::from(now[index]), f64::from(before[index]));
        now + (before - now) * lag
    });
    if figure.id.is_some() {
        for &x in places {
            if let Some(head) = followed_head(ctx, (before[x], before[x + 1]), (now[x], now[x + 1]))
            {
                (geometry[x], geometry[x + 1]) = head;
            }
        }
    }
    geometry.iter().all(|measure| measure.is_finite()).then_some(geometry)
}

/// If a player's head moved from `from` to `to` in this tick, returns where that head is drawn. A
/// figure that follows a head needs the same lead, or it would lag behind.
fn followed_head(ctx: &DrawContext, from: Point, to: Point) -> Option<ExactPoint> {
    let snake = ctx.player_at(to)?;
    let was = snake.body.get(snake.motion.stepped.into()).copied().or(snake.motion.left)?;
    (middle(was) == from).then(|| exact(ctx.head_motion(snake).place(snake)))
}
