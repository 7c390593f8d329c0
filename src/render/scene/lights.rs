//! Draws darkness and lights. Brightness is computed on a coarse lattice and interpolated in
//! between, so the cost hardly depends on the number or the size of the lights.

use super::{DrawContext, smoothstep};
use crate::frame::Light;
use crate::render::canvas::{Cover, Rows, shader};
use crate::render::floats::Floats;
use crate::render::quad::Quad;
use crate::render::shapes::length;
use crate::render::{Canvas, Point, Rect, Rgba};
use wide::u32x4;

/// A light, converted from cells to pixels.
#[derive(Clone, Copy)]
struct Lamp {
    at: Point,
    /// The distance at which the light ends. It fades out over the last `fade` pixels of that.
    reach: f32,
    fade: f32,
}

impl Lamp {
    fn new(light: Light, ctx: &DrawContext) -> Self {
        let mut place = (light.x, light.y);
        // A light on a player's head follows the head as it is animated. On a board that wraps, so
        // does one that is a whole board away.
        let (width, height) = (f32::from(ctx.frame.width), f32::from(ctx.frame.height));
        let on_board = if ctx.frame.wrap {
            (light.x.rem_euclid(width), light.y.rem_euclid(height))
        } else {
            place
        };
        if let Some(snake) = ctx.player_at(on_board) {
            let (x, y) = ctx.head_motion(snake).place(snake);
            place = (x + light.x - on_board.0, y + light.y - on_board.1);
        }
        let radius = light.radius.min(1e6);
        let size = ctx.grid.size();
        let reach = if radius > 0.0 { radius + 0.6 } else { 0.0 };
        let fade = (radius * 0.5).clamp(0.6, 2.5);
        Self { at: ctx.grid.point(place), reach: reach * size, fade: fade * size }
    }

    /// Returns the brightness at a point: 1 or more for full light, and 0 or less for darkness.
    fn strength(&self, (x, y): Point) -> f32 {
        (self.reach - length(x - self.at.0, y - self.at.1)) / self.fade
    }
}

struct Lattice {
    viewport: Rect,
    step: i32,
    columns: usize,
    rows: usize,
    lamps: Vec<Lamp>,
    /// For each lattice point, the strength of the strongest lamp found so far, and its index.
    best: Vec<(f32, Option<u32>)>,
}

impl Lattice {
    fn new(viewport: Rect, step: i32) -> Self {
        let (columns, rows) = ((viewport.w / step + 2) as usize, (viewport.h / step + 2) as usize);
        let best = vec![(f32::MIN, None); columns * rows];
        Self { viewport, step, columns, rows, lamps: Vec::new(), best }
    }

    fn corner(&self, column: usize, row: usize) -> (i32, i32) {
        (self.viewport.x + column as i32 * self.step, self.viewport.y + row as i32 * self.step)
    }

    /// Assigns a lamp to a lattice point, unless a stronger one is already there.
    fn offer(&mut self, column: usize, row: usize, lamp: u32) {
        let (x, y) = self.corner(column, row);
        let strength = self.lamps[lamp as usize].strength((x as f32, y as f32));
        let best = &mut self.best[row * self.columns + column];
        if strength > best.0 {
            *best = (strength, Some(lamp));
        }
    }

    /// Offers a new lamp to the nearest lattice point.
    fn place(&mut self, lamp: Lamp) {
        let nearest = |at: f32, start: i32, count: usize| {
            (((at - start as f32) / self.step as f32 + 0.5) as usize).min(count - 1)
        };
        let column = nearest(lamp.at.0, self.viewport.x, self.columns);
        let row = nearest(lamp.at.1, self.viewport.y, self.rows);
        self.lamps.push(lamp);
        self.offer(column, row, self.lamps.len() as u32 - 1);
    }

    /// Propagates the lamps to neighbouring points in three sweeps (down, up and down again), so
    /// that each point ends up with its strongest lamp.
    fn spread(&mut self) {
        for goes_down in [true, false, true] {
            let nth = |nth: usize, count: usize| if goes_down { nth } else { count - 1 - nth };
            let back: isize = if goes_down { -1 } else { 1 };
            for row in 0..self.rows {
                for column in 0..self.columns {
                    let (column, row) = (nth(column, self.columns), nth(row, self.rows));
                    let index = row * self.columns + column;
                    self.inherit(column, row, index.wrapping_add_signed(back));
                    self.inherit(
                        column,
                        row,
                        index.wrapping_add_signed(back * self.columns as isize),
                    );
                }
            }
        }
    }

    /// Offers a lattice point the lamp of the point at the index `neighbour`, if there is one.
    #[inline(always)]
    fn inherit(&mut self, column: usize, row: usize, neighbour: usize) {
        if let Some(&(_, Some(lamp))) = self.best.get(neighbour)
            && self.best[row * self.columns + column].1 != Some(lamp)
        {
            self.offer(column, row, lamp);
        }
    }
}

pub fn draw(canvas: &mut Canvas, ctx: &DrawContext, banded: bool) {
    let lights = &ctx.frame.drawing.lights;
    if lights.is_empty() {
        return;
    }
    let step = (ctx.grid.cell / 3).max(6);
    let mut lattice = Lattice::new(ctx.grid.viewport, step);
    for &light in lights {
        let lamp = Lamp::new(light, ctx);
        for (right, down) in ctx.grid.copies(Rect::around(lamp.at, lamp.reach)) {
            lattice.place(Lamp { at: (lamp.at.0 + right as f32, lamp.at.1 + down as f32), ..lamp });
        }
    }
    lattice.spread();

    let dark = Vec::from_iter(lattice.best.iter().map(|&(strength, _)| 1.0 - smoothstep(strength)));
    let rows = dark.chunks(lattice.columns);
    for (row, (above, below)) in rows.clone().zip(rows.skip(1)).enumerate() {
        let (left, top) = lattice.corner(0, row);
        let shade_of = |square: usize| {
            Shade::of([above[square], above[square + 1], below[square], below[square + 1]])
        };
        let squares = lattice.columns - 1;
        let mut first = 0;
        while first < squares {
            let shade = shade_of(first);
            let end = (first..squares).find(|&square| shade_of(square) != shade).unwrap_or(squares);
            let rect =
                Rect::new(left + first as i32 * step, top, (end - first) as i32 * step, step);
            match shade {
                Shade::Lit => {}
                Shade::Dark => canvas.fill(rect, ctx.theme.darkness),
                Shade::Fading => {
                    let corners =
                        (first..=end).map(|column| [above[column], below[column]]).collect();
                    let twilight = Twilight { step, corners, night: ctx.theme.darkness, banded };
                    let shader = shader(twilight, Twilight::paint);
                    canvas.add(rect, (rect.x, rect.y), Cover::Translucent, shader);
                }
            }
            first = end;
        }
    }
}

/// How a square between four lattice points is lit.
#[derive(Clone, Copy, PartialEq)]
enum Shade {
    Lit,
    Fading,
    Dark,
}

impl Shade {
    fn of(corners: [f32; 4]) -> Self {
        match corners {
            [0.0, 0.0, 0.0, 0.0] => Self::Lit,
            [1.0, 1.0, 1.0, 1.0] => Self::Dark,
            _ => Self::Fading,
        }
    }
}

/// A row of squares in which the light fades.
#[derive(PartialEq)]
struct Twilight {
    /// The side of a square, in pixels.
    step: i32,
    /// The darkness at the top and at the bottom of each upright edge, from 0 to 1.
    corners: Vec<[f32; 2]>,
    night: Rgba,
    banded: bool,
}

impl Twilight {
    fn paint(&self, rows: Rows) {
        let Self { step, night, banded, .. } = *self;
        let share = 1.0 / step as f32;
        let Rect { x: left, w, .. } = rows.rect;
        // For each quad of a row, the darkness at the top of the squares and at their bottom.
        let mut quads = vec![([0.0; 4], [0.0; 4]); (w as usize).div_ceil(4)];
        for index in 0..w as usize {
            let x = left + index as i32;
            let (from, to) =
                (self.corners[(x / step) as usize], self.corners[(x / step) as usize + 1]);
            let along = ((x % step) as f32 + 0.5) * share;
            let (top, bottom) = &mut quads[index / 4];
            top[index % 4] = from[0] + (to[0] - from[0]) * along;
            bottom[index % 4] = from[1] + (to[1] - from[1]) * along;
        }
        rows.for_each_quad(|under, x, y| {
            let (top, bottom) = quads[(x - left) as usize / 4];
            let (top, bottom) = (Floats::new(top), Floats::new(bottom));
            let alpha = (top + (bottom - top) * ((y as f32 + 0.5) * share)).to_bytes();
            let alpha = if banded { (alpha >> 6_u32) * const { u32x4::splat(85) } } else { alpha };
            under.blend(Quad::of(night), alpha)
        });
    }
}
