//! Draws darkness and lights. Brightness is computed on a coarse lattice and interpolated in
//! between, so the cost hardly depends on the number or the size of the lights.

use super::{DrawContext, smoothstep};
use crate::frame::Light;
use crate::render::canvas::{Cover, Rows, shader};
use crate::render::color::blend;
use crate::render::shapes::length;
use crate::render::{Canvas, Point, Rect, Rgba};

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
    /// For each lattice point, the strength of the strongest lamp found so far, and that lamp.
    best: Vec<(f32, Option<Lamp>)>,
}

impl Lattice {
    fn new(viewport: Rect, step: i32) -> Self {
        let (columns, rows) = ((viewport.w / step + 2) as usize, (viewport.h / step + 2) as usize);
        Self { viewport, step, columns, best: vec![(f32::MIN, None); columns * rows] }
    }

    fn corner(&self, index: usize) -> (i32, i32) {
        let (column, row) = ((index % self.columns) as i32, (index / self.columns) as i32);
        (self.viewport.x + column * self.step, self.viewport.y + row * self.step)
    }

    fn offer(&mut self, index: usize, lamp: Lamp) {
        let (x, y) = self.corner(index);
        let strength = lamp.strength((x as f32, y as f32));
        if strength > self.best[index].0 {
            self.best[index] = (strength, Some(lamp));
        }
    }

    /// Assigns a lamp to the nearest lattice point, unless a stronger one is already there.
    fn place(&mut self, lamp: Lamp) {
        let nearest = |at: f32, start: i32, count: usize| {
            (((at - start as f32) / self.step as f32 + 0.5) as usize).min(count - 1)
        };
        let row = nearest(lamp.at.1, self.viewport.y, self.best.len() / self.columns);
        self.offer(row * self.columns + nearest(lamp.at.0, self.viewport.x, self.columns), lamp);
    }

    /// Propagates the lamps to neighbouring points in three sweeps (down, up and down again), so
    /// that each point ends up with its strongest lamp.
    fn spread(&mut self) {
        let count = self.best.len();
        let columns = self.columns as isize;
        let down = (0..count).map(|index| (index, -1));
        for (index, sign) in
            down.clone().chain((0..count).rev().map(|index| (index, 1))).chain(down)
        {
            for offset in [1, columns] {
                let neighbour = self.best.get(index.wrapping_add_signed(offset * sign));
                if let Some(&(_, Some(lamp))) = neighbour {
                    self.offer(index, lamp);
                }
            }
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
        let (left, top) = lattice.corner(row * lattice.columns);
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
        let (first_square, skipped) = (rows.rect.x / step, rows.rect.x % step);
        rows.for_each(|_, y, row| {
            let down = (y as f32 + 0.5) * share;
            let at_edge = |[top, bottom]: [f32; 2]| top + (bottom - top) * down;
            let mut edges = self.corners[first_square as usize..].windows(2);
            let mut first = skipped;
            let mut rest = row;
            while let (Some(&[left, right]), false) = (edges.next(), rest.is_empty()) {
                let piece;
                (piece, rest) = rest.split_at_mut(rest.len().min((step - first) as usize));
                // The opacity is in 16.16 fixed point, so that each pixel needs only an addition.
                let fixed = |darkness: f32| (darkness * 255.0 * 65536.0) as i32;
                let slope = fixed((at_edge(right) - at_edge(left)) * share);
                let mut opacity = fixed(at_edge(left)) + 0x8000 + slope / 2 + slope * first;
                for pixel in piece {
                    let alpha = (opacity >> 16) as u8;
                    *pixel = blend(*pixel, night.0, if banded { alpha / 64 * 85 } else { alpha });
                    opacity += slope;
                }
                first = 0;
            }
        });
    }
}
