//! The part of a body that lies in one cell. No piece leaves its cell, so pieces meet without a
//! seam, across edges and portals too.

use crate::engine::Dir;
use crate::render::scene::{smooth, vector};
use crate::render::shapes::length;
use crate::render::{Point, Rgba};

/// In cells, like the lengths below.
pub const RADIUS: f32 = 0.36;
/// How far the shaded underside shows below the body.
pub const UNDERSIDE: f32 = 0.085;
/// The tail narrows over this length.
pub const TAPER: f32 = 5.0;
/// Markings shrink away over this length behind the head.
pub const MARKED: f32 = 9.0;

/// What tells snakes apart, other than colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Markings {
    Plain,
    /// A crescent, then a trail of little moons.
    Moons,
    /// A stripe down the whole back.
    Stripe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Skin {
    pub color: Rgba,
    pub markings: Markings,
}

impl Skin {
    pub fn underside(self) -> Rgba {
        self.color.darken(0.45)
    }

    /// The colour at a share of the way from the spine to the flank.
    #[inline]
    pub fn rounded(self, outward: f32) -> Rgba {
        self.color.darken(0.16 * smooth(outward * 2.2 - 1.2))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// The sides by which the body leaves the cell, toward the head and toward the tail.
    pub front: Option<Dir>,
    pub back: Option<Dir>,
    /// Whether it sinks into a portal at the middle of the cell.
    pub sinks: bool,
}

impl Piece {
    /// Different for each piece, and below 64.
    pub fn number(self) -> usize {
        let side = |side: Option<Dir>| side.map_or(4, |dir| dir as usize);
        (side(self.front) * 5 + side(self.back)) * 2 + usize::from(self.sinks)
    }
}

/// A piece at its place in a snake. Places along it count from the middle of the cell, tailward.
pub struct Tube {
    skin: Skin,
    sinks: bool,
    /// Pixels to a cell.
    size: f32,
    front: Point,
    back: Point,
    /// How far off the two ends of the snake are.
    to_head: f32,
    to_tail: f32,
    /// The stretch that this piece draws.
    first: f32,
    last: f32,
    /// The radius of the bend. It tightens as either end nears, so the ends run through the
    /// middle of each cell and never jump when a turn begins.
    bend: f32,
}

impl Tube {
    pub fn new(piece: Piece, skin: Skin, size: f32, to_head: f32, to_tail: f32) -> Self {
        let first = if piece.front.is_some() { -to_head } else { (-to_head).max(0.0) };
        let last = if piece.back.is_some() { to_tail } else { to_tail.min(0.0) };
        let front = piece.front.or(piece.back.map(Dir::opposite)).unwrap_or(Dir::Right);
        let back = piece.back.unwrap_or(front.opposite());
        let turns = back != front && back != front.opposite();
        let bend = if turns { (-first).min(last).clamp(0.0, 0.5) } else { 0.0 };
        let (front, back) = (vector(front), vector(back));
        Self { skin, sinks: piece.sinks, size, front, back, to_head, to_tail, first, last, bend }
    }

    /// A piece so far from both ends that it looks the same wherever it is.
    pub fn middle(piece: Piece, skin: Skin, size: f32) -> Self {
        Self::new(piece, skin, size, MARKED + 1.0, TAPER + 1.0)
    }

    /// The distance to the spine, and the place of the nearest point on it.
    #[inline]
    fn nearest(&self, (x, y): Point) -> (f32, f32) {
        let bend = self.bend;
        let forward = x * self.front.0 + y * self.front.1;
        let backward = x * self.back.0 + y * self.back.1;
        if bend > 0.0 && forward < bend && backward < bend {
            let (a, b) = (bend - forward, bend - backward);
            return ((length(a, b) - bend).abs(), bend * (a - b) / (a + b));
        }
        let arm = |along: f32, dir: Point, from: f32, to: f32| {
            let (place, aside) = (along.max(from).min(to), x * dir.1 - y * dir.0);
            let squared = (along - place) * (along - place) + aside * aside;
            (if from <= to { squared } else { f32::MAX }, place)
        };
        let front = arm(-forward, self.front, self.first, self.last.min(-bend));
        let back = arm(backward, self.back, self.first.max(bend), self.last);
        let (squared, place) = if front.0 < back.0 { front } else { back };
        (squared.sqrt(), place)
    }

    #[inline]
    fn radius(&self, place: f32) -> f32 {
        let taper = (self.to_head + self.to_tail).clamp(1.5, TAPER);
        let thin = 1.0 - ((self.to_tail - place) / taper).min(1.0);
        let pinch = if self.sinks { 0.5 + 0.5 * smooth(place.abs() * 2.0) } else { 1.0 };
        // At a few pixels to a cell there is no room for a gap beside the body.
        (RADIUS * (1.0 - 0.52 * thin * thin) * pinch).max(0.9 / self.size)
    }

    /// The colour of a pixel, counted from the cell's top left.
    #[inline]
    pub fn color(&self, x: i32, y: i32) -> Rgba {
        let centered = |pixel: i32| (pixel as f32 + 0.5) / self.size - 0.5;
        let (x, y) = (centered(x), centered(y));
        let (distance, place) = self.nearest((x, y + UNDERSIDE / 2.0));
        let radius = self.radius(place);
        let top = 0.5 + (radius - distance) * self.size;
        if top >= 1.0 {
            return self.surface(distance, place, radius);
        }
        if top < -UNDERSIDE * self.size {
            return Rgba(0);
        }
        let (lower, lower_place) = self.nearest((x, y - UNDERSIDE / 2.0));
        let under = (0.5 + (self.radius(lower_place) - lower) * self.size).clamp(0.0, 1.0);
        if top <= 0.0 {
            return self.skin.underside().fade(under);
        }
        let covered = top.max(under);
        self.skin
            .underside()
            .mix(self.surface(distance, place, radius), top / covered)
            .fade(covered)
    }

    #[inline]
    fn surface(&self, distance: f32, place: f32, radius: f32) -> Rgba {
        let mut color = self.skin.rounded(distance / radius);
        let behind_head = self.to_head + place;
        match self.skin.markings {
            Markings::Moons if behind_head < MARKED - 0.5 && distance < 0.25 => {
                let moon = moon(behind_head, distance, radius) * self.size;
                color = color.mix(Rgba::hex(0xfffbe0), 0.8 * (0.5 + moon).clamp(0.0, 1.0));
            }
            Markings::Stripe => {
                let stripe = (radius * 0.27 - distance) * self.size;
                color = color.darken(0.42 * (0.5 + stripe).clamp(0.0, 1.0));
            }
            Markings::Plain | Markings::Moons => {}
        }
        if self.sinks { color.darken(0.7 * smooth(1.0 - place.abs() * 2.0)) } else { color }
    }
}

/// How far inside the nearest moon a point of the back is; negative outside.
#[inline]
fn moon(behind_head: f32, aside: f32, body_radius: f32) -> f32 {
    let segment = ((behind_head + 0.5) as i32).max(1);
    let along = behind_head - segment as f32;
    if segment == 1 {
        let radius = body_radius * 0.58;
        let bite = length(along - radius * 0.6, aside) - radius * 0.82;
        return (radius - length(along, aside)).min(bite);
    }
    body_radius * 0.42 * (1.0 - segment as f32 / (MARKED + 1.5)) - length(along, aside)
}
