//! Shades the piece of a snake's body that lies in one cell. No piece extends past its cell, so
//! pieces join without seams, even across edges and portals.

use crate::engine::Dir;
use crate::render::canvas::{Cover, shader};
use crate::render::floats::{Floats, Points, centers, length, smoothstep};
use crate::render::quad::Quad;
use crate::render::scene::sky::crescent;
use crate::render::scene::vector;
use crate::render::{Canvas, Point, Rect, Rgba};
use std::f32::consts::FRAC_PI_4;

/// The radius of the body. This and the lengths below are in cells.
const RADIUS: f32 = 0.375;
/// How far the shaded underside shows below the body.
pub const UNDERSIDE: f32 = 0.085;
/// The tail narrows over this length.
const TAPER: f32 = 4.0;
/// At this many cells or more from an end, a piece's distance from that end no longer affects its
/// look.
pub const FAR: u8 = TAPER as u8 + 1;
/// The moon markings shrink to nothing over this length behind the head.
pub const MOONS: f32 = 10.0;
/// The stripe marking grows to its full width over this length behind the head.
const NECK: f32 = 0.8;

/// The pattern on a snake's back, which tells snakes apart without relying on colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Markings {
    Plain,
    /// A crescent, then a trail of little moons.
    Moons,
    /// A stripe down the whole back.
    Stripe,
    /// No pattern, and wide all the way to the tail, so that a mod's text on the body is readable.
    Labels,
    /// Flat and faint, for a player who died in an earlier tick.
    Faint,
    /// Stone with a groove between segments, for a statue.
    Stone {
        is_cracked: bool,
    },
}

/// The colour and the pattern of a snake that has no sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyStyle {
    pub color: Rgba,
    pub markings: Markings,
}

impl BodyStyle {
    pub fn underside(self) -> Rgba {
        self.color.darken(if self.markings == Markings::Faint { 0.0 } else { 0.45 })
    }

    /// Returns the colour of the moons or the stripe. It is pale, or dark if the body itself is
    /// pale.
    fn marking(self) -> Rgba {
        let [red, green, ..] = self.color.bytes();
        let is_pale = red.min(green) > 190;
        if is_pale { self.color.darken(0.35) } else { self.color.mix(Rgba::hex(0xfffbe0), 0.82) }
    }

    /// Returns the shaded colour of the body at `outward`, which is 0 on the spine and 1 at the
    /// outline.
    #[inline(always)]
    pub fn rounded(self, outward: Floats) -> Quad {
        let shading = match self.markings {
            Markings::Stone { .. } => 0.34,
            Markings::Faint => 0.0,
            _ => 0.16,
        };
        Quad::of(self.color).darken(shading * smoothstep(outward * 2.2 - 1.2))
    }
}

/// The shape of a snake's body within one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// The sides through which the body leaves the cell, toward the head and toward the tail.
    pub front: Option<Dir>,
    pub back: Option<Dir>,
    /// Whether the body sinks into a portal at the centre of the cell.
    pub sinks: bool,
}

impl Piece {
    /// Returns a unique number below 64 for this piece, so that a set of pieces fits in a `u64`.
    pub fn number(self) -> usize {
        let side = |side: Option<Dir>| side.map_or(4, |dir| dir as usize);
        (side(self.front) * 5 + side(self.back)) * 2 + usize::from(self.sinks)
    }
}

/// A piece together with its position in a snake, ready to be shaded. In its methods, `place` is a
/// distance along the spine from the centre of the cell. It is in cells, and is positive toward the
/// tail.
#[derive(Clone, Copy, PartialEq)]
pub struct Tube {
    style: BodyStyle,
    marking: Rgba,
    underside: Rgba,
    sinks: bool,
    /// The side of a cell, in pixels.
    size: f32,
    front: Point,
    back: Point,
    /// The distances to the two ends of the snake, in cells.
    to_head: f32,
    to_tail: f32,
    /// The reciprocal of the length of the tail's taper. A short snake has a shorter taper.
    tapering: f32,
    /// The range of places along the spine that this piece draws.
    first: f32,
    last: f32,
    /// The radius of the corner, if the piece turns. It shrinks as the head or tail comes near, so
    /// that the ends pass through the centre of each cell and do not jump when a turn begins.
    bend: f32,
}

impl Tube {
    pub fn new(piece: Piece, style: BodyStyle, size: f32, to_head: f32, to_tail: f32) -> Self {
        let first = if piece.front.is_some() { -to_head } else { (-to_head).max(0.0) };
        let last = if piece.back.is_some() { to_tail } else { to_tail.min(0.0) };
        let front = piece.front.or(piece.back.map(Dir::opposite)).unwrap_or(Dir::Right);
        let back = piece.back.unwrap_or(front.opposite());
        let turns = back != front && back != front.opposite();
        let bend = if turns { (-first).min(last).clamp(0.0, 0.5) } else { 0.0 };
        let front = vector(front);
        let back = vector(back);
        let marking = style.marking();
        let sinks = piece.sinks;
        let tapering = (to_head + to_tail).clamp(1.5, TAPER).recip();
        Self {
            style,
            marking,
            underside: style.underside(),
            sinks,
            tapering,
            size,
            front,
            back,
            to_head,
            to_tail,
            first,
            last,
            bend,
        }
    }

    /// Whether a piece at these distances from the ends looks the same as one that is [`FAR`] from
    /// both.
    pub fn is_middle(style: BodyStyle, to_head: f32, to_tail: f32) -> bool {
        let neck = if style.markings == Markings::Stripe { NECK } else { 0.0 };
        to_head >= neck + 0.5 && to_tail >= TAPER + 0.5
    }

    /// Returns each point's distance from the spine, and the place of the nearest point on the spine.
    #[inline(always)]
    fn nearest(&self, (x, y): Points) -> (Floats, Floats) {
        let bend = Floats::from(self.bend);
        let (first, last) = (Floats::from(self.first), Floats::from(self.last));
        let forward = x * self.front.0 + y * self.front.1;
        let backward = x * self.back.0 + y * self.back.1;
        let arm = |along: Floats, dir: Point, from: Floats, to: Floats| {
            let place = along.max(from).min(to);
            let aside = x * dir.1 - y * dir.0;
            let squared = (along - place) * (along - place) + aside * aside;
            (to.is_at_least(from).select(squared, f32::MAX), place)
        };
        let (to_front, on_front) = arm(-forward, self.front, first, last.min(-bend));
        let (to_back, on_back) = arm(backward, self.back, first.max(bend), last);
        let distance = to_front.min(to_back).sqrt();
        let place = to_back.is_at_least(to_front).select(on_front, on_back);
        if self.bend == 0.0 {
            return (distance, place);
        }
        let is_in_bend = forward.is_below(bend) & backward.is_below(bend);
        let (a, b) = (bend - forward, bend - backward);
        let out = length(a, b);
        (
            is_in_bend.select((out - bend).abs(), distance),
            is_in_bend.select(bend * (a - b) / out, place),
        )
    }

    #[inline(always)]
    fn radii(&self, place: Floats) -> Floats {
        let thin = 1.0 - ((self.to_tail - place) * self.tapering).min(1.0);
        let pinch = if self.sinks { 0.5 + 0.5 * smoothstep(place.abs() * 2.0) } else { 1.0.into() };

        let (full, narrowing) = match self.style.markings {
            Markings::Labels => (0.455, 0.12),
            // A statue's last cell is an obstacle too, so its tail must not look thin enough to
            // pass.
            Markings::Stone { .. } => (RADIUS, 0.25),
            _ => (RADIUS, 0.5),
        };
        (full * (1.0 - narrowing * thin * thin) * pinch).max(0.9 * self.size.recip())
    }

    fn radius(&self, place: f32) -> f32 {
        self.radii(place.into()).first()
    }

    /// Returns the colours and the opacities of a quad, whose centres are relative to the cell's top
    /// left.
    #[inline(always)]
    pub fn color(&self, (x, y): Points) -> (Quad, Floats) {
        let (x, y) = (x * self.size.recip() - 0.5, y * self.size.recip() - 0.5);
        let (distance, place) = self.nearest((x, y + UNDERSIDE / 2.0));
        let radius = self.radii(place);
        let top = 0.5 + (radius - distance) * self.size;
        let underside = Quad::of(self.underside);
        if top.is_below(-UNDERSIDE * self.size).all() {
            return (underside, 0.0.into());
        }
        let surface = self.surface((x, y), distance, place, radius);
        if top.is_at_least(1.0).all() {
            return (surface, 1.0.into());
        }
        let is_near = top.is_at_least(-UNDERSIDE * self.size);
        let (lower, lower_place) = self.nearest((x, y - UNDERSIDE / 2.0));
        let under = 0.5 + (self.radii(lower_place) - lower) * self.size;
        let covered = is_near.select(top.max(under).saturate(), 0.0);
        (underside.mix(surface, top / covered.max(f32::EPSILON)), covered)
    }

    #[inline(always)]
    fn surface(&self, at: Points, distance: Floats, place: Floats, radius: Floats) -> Quad {
        let mut color = self.style.rounded(distance / radius);
        if self.style.markings == Markings::Stripe {
            let width = radius * 0.24 * smoothstep((self.to_head + place) / NECK);
            color = color.mix(Quad::of(self.marking), 0.5 + (width - distance) * self.size);
        }
        if let Markings::Stone { is_cracked } = self.style.markings {
            color = self.carved(color, at, place + distance * distance * 0.9, is_cracked);
        }
        if self.sinks { color.darken(0.7 * smoothstep(1.0 - place.abs() * 2.0)) } else { color }
    }

    /// Adds a statue's details to a quad's colours: a groove with a lit edge, and cracks if it has
    /// them.
    fn carved(&self, color: Quad, (x, y): Points, place: Floats, is_cracked: bool) -> Quad {
        let line = |off: Floats| (0.5 + (0.028 - off.abs()) * self.size).saturate();
        let color = color.lighten(0.3 * line(place - 0.26)).darken(0.3 * line(place - 0.32));
        if !is_cracked {
            return color;
        }
        let zigzag = |along: Floats| ((along * 2.5 + 8.2).fract() - 0.5).abs() * 0.36 - 0.09;
        let crack = line(y - zigzag(x) - x * 0.5).max(line(x + zigzag(y) + y * 0.4 + 0.1));
        color.darken(0.7 * crack)
    }

    /// Returns the point of the spine at `place`, and the direction toward the head from there.
    fn spine(&self, place: f32) -> (Point, Point) {
        let mixed = |forward: f32, backward: f32| {
            let front = self.front;
            let back = self.back;
            (front.0 * forward + back.0 * backward, front.1 * forward + back.1 * backward)
        };
        if place.abs() < self.bend {
            let (sin, cos) = ((place / self.bend + 1.0) * FRAC_PI_4).sin_cos();
            (mixed(self.bend * (1.0 - sin), self.bend * (1.0 - cos)), mixed(cos, -sin))
        } else if place < 0.0 {
            (mixed(-place, 0.0), self.front)
        } else {
            (mixed(0.0, place), mixed(0.0, -1.0))
        }
    }

    /// Returns the bounding box of the piece, relative to the cell's top left.
    fn bounds(&self) -> Rect {
        let (first, last) = (self.first.max(-0.5), self.last.min(0.5));
        let [a, b] = [self.first.clamp(-1.0, 1.0), self.last.clamp(-1.0, 1.0)]
            .map(|place| self.spine(place).0);
        let across = self.radius(first).max(self.radius(last));
        let down = across + UNDERSIDE / 2.0;
        let pixel = |at: f32| (at + 0.5) * self.size;
        // Include the point nearest to the centre too. Where the body folds back on itself, both
        // ends lie on the same side.
        let c = self.spine(self.first.max(0.0).min(self.last)).0;
        let span = |a: f32, b: f32, c: f32, reach: f32| {
            (pixel(a.min(b).min(c) - reach), pixel(a.max(b).max(c) + reach))
        };
        let (left, right) = span(a.0, b.0, c.0, across);
        let (top, bottom) = span(a.1, b.1, c.1, down);
        Rect::covering(left, top, right, bottom)
    }

    /// Paints the piece on its cell.
    pub fn paint(&self, canvas: &mut Canvas, cell: Rect) {
        // The tube is copied out, so that the compiler knows that painting does not change it.
        let shader = shader(*self, |&tube, rows| {
            rows.for_each_quad(|under, x, y| {
                let (color, opacity) = tube.color(centers(x, y));
                under.mix(color, opacity)
            });
        });
        let rect = self.bounds().offset(cell.x, cell.y).intersect(cell);
        canvas.add(rect, (cell.x, cell.y), Cover::Translucent, shader);
    }

    /// Paints the moon markings that are passing through this cell. Each segment has one.
    pub fn paint_moons(&self, canvas: &mut Canvas, cell: Rect) {
        if self.style.markings != Markings::Moons || self.sinks || self.size < 8.0 {
            return;
        }
        let (middle_x, middle_y) = cell.center();
        for segment in [self.to_head.floor(), self.to_head.floor() + 1.0] {
            let place = segment - self.to_head;
            if !(1.0..MOONS).contains(&segment) || place < self.first || place > self.last + 0.01 {
                continue;
            }
            let ((x, y), (dx, dy)) = self.spine(place);
            let at = (middle_x + x * self.size, middle_y + (y - UNDERSIDE / 2.0) * self.size);
            let body = self.radius(place) * self.size;
            canvas.clipped(cell, |canvas| match segment {
                1.0 => crescent(canvas, at, body * 0.58, (-dx, -dy), self.marking),
                _ => canvas.circle(at, body * 0.48 * (1.0 - segment / (MOONS + 1.5)), self.marking),
            });
        }
    }
}
