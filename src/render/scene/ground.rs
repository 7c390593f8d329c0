//! Draws the floor as one repeating image, and then a cached tile on each wall and portal. That is
//! no slower when walls change or the view scrolls.

use super::{DrawContext, Grid, digits, noise, sky};
use crate::engine::{Cell, SpriteId, Tile};
use crate::frame::{BoardLook, Frame, Palette};
use crate::render::canvas::{Cover, Shared, shader};
use crate::render::floats::{self, Floats, Points};
use crate::render::shapes::length;
use crate::render::{Canvas, Image, Point, Rgba, Theme, tile_color};
use std::collections::HashMap;
use std::sync::Arc;

/// Cells smaller than this many pixels get a flat colour, because checkers and shading would
/// shimmer.
const MIN_TILE: i32 = 4;
/// The floor's image is at least this many pixels wide, so that its rows are copied in long pieces.
const MIN_FLOOR_WIDTH: i32 = 256;
/// The limit on cached tiles, in pixels. Animated tiles have a set for each of their frames.
const MAX_CACHED_PIXELS: usize = 4 << 20;
/// The sets of craters that a wall can have, each as `(x, y, radius)` in cells. Most walls get the
/// empty set.
const CRATERS: [&[(f32, f32, f32)]; 4] = [
    &[],
    &[(0.42, 0.42, 0.16), (0.70, 0.60, 0.07)],
    &[(0.60, 0.38, 0.11)],
    &[(0.34, 0.54, 0.09), (0.62, 0.34, 0.065)],
];

/// The key of a cached tile: everything that its image depends on, except for the shade of the
/// floor.
#[derive(Clone, Copy)]
enum TileLook {
    Floor,
    Portal(u8),
    Wall { around: Neighbours, craters: usize },
    SpriteWall(SpriteId),
}

impl TileLook {
    fn of(frame: &Frame, cell: Cell) -> Self {
        match frame.tile(cell) {
            Tile::Floor => Self::Floor,
            Tile::Portal(digit) => Self::Portal(digit),
            Tile::Wall => {
                if let Some(sprite) = frame.wall_sprite(cell) {
                    return Self::SpriteWall(sprite);
                }
                let pick = (noise(cell.x.into(), cell.y.into()) * 8.0) as usize;
                let craters = if pick < CRATERS.len() { pick } else { 0 };
                Self::Wall { around: Neighbours::of(frame, cell), craters }
            }
        }
    }

    fn index(self) -> usize {
        match self {
            Self::Floor => 0,
            Self::Portal(digit) => usize::from(digit),
            Self::SpriteWall(sprite) => 10 + usize::from(sprite),
            Self::Wall { around, craters } => 11 + usize::from(around.0) * CRATERS.len() + craters,
        }
    }
}

/// A bit for each of the 3 by 3 cells around a wall. It is set if that cell is a wall or is off the
/// board.
#[derive(Clone, Copy, PartialEq)]
struct Neighbours(u16);

impl Neighbours {
    fn of(frame: &Frame, cell: Cell) -> Self {
        let is_wall = |index: &u16| {
            let (x, y) =
                ((cell.x + index % 3).wrapping_sub(1), (cell.y + index / 3).wrapping_sub(1));
            x >= frame.width || y >= frame.height || frame.tile(Cell::new(x, y)) == Tile::Wall
        };
        Self((0..9).filter(is_wall).map(|index| 1 << index).sum())
    }

    fn has(self, dx: i32, dy: i32) -> bool {
        self.0 >> ((dy + 1) * 3 + dx + 1) & 1 == 1
    }

    /// Returns the signed distance, in cells, from a point to the outline of the wall joined with
    /// its neighbours. It is positive inside. The point may be up to half a cell above or below
    /// this cell.
    fn depth(self, (x, y): Point) -> f32 {
        const ROUNDING: f32 = 0.3;
        let row = y.floor() as i32;
        let y = y - y.floor();
        let side = |at: f32| if at < 0.5 { (-1, at) } else { (1, 1.0 - at) };
        let (dx, to_side) = side(x);
        let (dy, to_end) = side(y);
        if !self.has(0, row) {
            return -to_end;
        }
        match (self.has(dx, row), self.has(0, row + dy)) {
            (true, true) if self.has(dx, row + dy) => 1.0,
            (true, true) => length(to_side, to_end),
            (true, false) => to_end,
            (false, true) => to_side,
            (false, false) => {
                ROUNDING - length((ROUNDING - to_side).max(0.0), (ROUNDING - to_end).max(0.0))
            }
        }
    }
}

/// The images for one look of the board.
struct Tiles {
    /// Two rows of checkers.
    floor: Arc<Image>,
    /// The other tiles, indexed by their look and floor shade. A hash map would be too slow for a
    /// lookup on every cell.
    others: Vec<Option<Arc<Image>>>,
}

#[derive(Default)]
pub struct Ground {
    /// The cached tiles, by the floor's and the wall's sprite and the frame that each shows.
    tiles: HashMap<[Option<(SpriteId, u16)>; 2], Tiles>,
    cached_pixels: usize,
}

impl Ground {
    pub fn draw(&mut self, canvas: &mut Canvas, ctx: &DrawContext) {
        let DrawContext { frame, grid, sprites, .. } = *ctx;
        if grid.cell < MIN_TILE {
            return draw_flat(canvas, ctx);
        }
        let viewport = grid.viewport.intersect(canvas.clip());
        if viewport.is_empty() {
            return;
        }
        let BoardLook { floor, wall, .. } = frame.board_look;
        let key = [floor, wall].map(|sprite| sprite.map(|it| (it, sprites.frame_of(it))));
        if self.cached_pixels > MAX_CACHED_PIXELS && !self.tiles.contains_key(&key) {
            *self = Self::default();
        }
        let Tiles { floor, others } = self.tiles.entry(key).or_insert_with(|| {
            let floor = paint_floor(ctx);
            self.cached_pixels += floor.pixels().len();
            Tiles { floor: Arc::new(floor), others: Vec::new() }
        });
        canvas.clipped(viewport, |canvas| canvas.repeat(floor, grid.board));
        let visible = Grid { viewport, ..grid }.visible();
        for y in visible.rows {
            let row = visible.columns.clone().map(|x| Cell::new(x, y));
            for cell in row.filter(|&cell| frame.tile(cell) != Tile::Floor) {
                let shade = usize::from((cell.x + y) % 2);
                let look = TileLook::of(frame, cell);
                let index = look.index() * 2 + shade;
                if others.len() <= index {
                    others.resize(index + 1, None);
                }
                let tile = others[index].get_or_insert_with(|| {
                    self.cached_pixels += (grid.cell * grid.cell) as usize;
                    Arc::new(paint(look, shade, ctx))
                });
                let rect = grid.rect(cell);
                canvas.blit(tile, rect.x, rect.y);
            }
        }
    }
}

/// Draws each cell in one colour.
fn draw_flat(canvas: &mut Canvas, ctx: &DrawContext) {
    let DrawContext { frame, grid, theme, .. } = *ctx;
    let portals: [Rgba; 10] = std::array::from_fn(|digit| theme.portal(digit as u8));
    let colors = (floor_color(ctx), wall_color(ctx), portals);
    let inputs = (Shared(frame.tiles.clone()), i32::from(frame.width), grid.cell, colors);
    let flat = shader(inputs, |&(ref tiles, columns, side, (floor, wall, portals)), rows| {
        rows.for_each(|left, y, row| {
            let tiles = &tiles[(y / side * columns) as usize..];
            for (pixel, x) in row.iter_mut().zip(left..) {
                let color = match tiles[(x / side) as usize] {
                    Tile::Floor => floor,
                    Tile::Wall => wall,
                    Tile::Portal(digit) => portals[usize::from(digit)],
                };
                *pixel = color.pixel();
            }
        });
    });
    canvas.add(grid.viewport, (grid.board.x, grid.board.y), Cover::Opaque, flat);
}

/// Returns the one colour that stands for the floor.
pub fn floor_color(ctx: &DrawContext) -> Rgba {
    tile_color(&ctx.frame.sprites, ctx.frame.board_look.floor, ctx.theme.floor[0])
}

/// Returns the one colour that stands for the walls.
pub fn wall_color(ctx: &DrawContext) -> Rgba {
    tile_color(&ctx.frame.sprites, ctx.frame.board_look.wall, ctx.theme.wall)
}

fn paint_floor(ctx: &DrawContext) -> Image {
    let side = ctx.grid.cell;
    let columns = (MIN_FLOOR_WIDTH / (2 * side) + 1) * 2;
    let checkers = [0, 1].map(|shade| Arc::new(paint(TileLook::Floor, shade, ctx)));
    let mut floor = Canvas::new((columns * side) as usize, 2 * side as usize);
    for y in 0..2 {
        for x in 0..columns {
            floor.blit(&checkers[(x + y) as usize % 2], x * side, y * side);
        }
    }
    Image::of(&floor)
}

fn paint(look: TileLook, shade: usize, ctx: &DrawContext) -> Image {
    let side = ctx.grid.cell as usize;
    let theme = ctx.theme;
    let mut tile = Canvas::new(side, side);
    tile.fill(tile.bounds(), theme.floor[shade]);
    if let Some(floor) = ctx.frame.board_look.floor {
        ctx.sprites.cover(&mut tile, floor);
    }
    match look {
        TileLook::Floor => {}
        TileLook::SpriteWall(sprite) => ctx.sprites.cover(&mut tile, sprite),
        TileLook::Wall { around, craters } => {
            paint_wall(&mut tile, around, CRATERS[craters], theme)
        }
        TileLook::Portal(digit) => paint_portal(&mut tile, digit, theme),
    }
    Image::of(&tile)
}

/// Returns the height and colour of a wall's shaded front face, for cells of this size.
pub fn wall_face(size: f32, theme: &Theme) -> (f32, Rgba) {
    ((size * 0.17).round(), theme.wall.darken(0.36))
}

/// The outline of a wall's tile. Its lengths are in pixels, and its methods return coverage.
#[derive(Clone, Copy, PartialEq)]
struct WallShape {
    around: Neighbours,
    size: f32,
    face: f32,
    rim: f32,
}

impl WallShape {
    fn inside(self, (x, y): Points, down: f32) -> Floats {
        let y = (y.first() + down) / self.size;
        Floats::new(x.to_array().map(|x| 0.5 + self.around.depth((x / self.size, y)) * self.size))
    }

    fn top(self, points: Points) -> Floats {
        self.inside(points, 0.0).min(self.inside(points, self.face))
    }

    fn lit_rim(self, points: Points) -> Floats {
        self.top(points).min(1.0 - self.inside(points, -self.rim))
    }
}

/// Paints a wall as moon rock, seen slightly from the front: it has a lit rim on top and a shaded
/// face below.
fn paint_wall(tile: &mut Canvas, around: Neighbours, craters: &[(f32, f32, f32)], theme: &Theme) {
    let rect = tile.bounds();
    let size = tile.width() as f32;
    let (face, shaded) = wall_face(size, theme);
    let rim = (size * 0.05).round().max(1.0);
    let wall = WallShape { around, size, face, rim };
    tile.shade(rect, shaded, wall, |wall, point| wall.inside(point, 0.0));
    tile.shade(rect, theme.wall, wall, WallShape::top);
    tile.shade(rect, theme.wall.lighten(0.2), wall, WallShape::lit_rim);
    if size >= 14.0 {
        for &(x, y, radius) in craters {
            paint_spot(tile, (x * size, y * size), radius * size, rim, theme);
        }
    }
}

/// Paints a decoration on a wall: a crater, or the palette's own motif.
fn paint_spot(tile: &mut Canvas, (x, y): Point, radius: f32, rim: f32, theme: &Theme) {
    let wall = theme.wall;
    let at = |dx: f32, dy: f32| (x + dx * radius, y + dy * radius);
    match theme.palette {
        Palette::Night | Palette::Silver => {
            tile.circle((x, y + rim), radius, wall.lighten(0.1));
            tile.circle((x, y), radius, wall.darken(0.15));
        }
        Palette::Moss => {
            for (dx, dy) in [(-1.0, -0.5), (0.0, -1.1), (1.0, -0.5)] {
                tile.line(at(dx * 0.3, 0.8), at(dx, dy), radius * 0.5, wall.mix(theme.moon, 0.4));
            }
        }
        Palette::Frost => {
            tile.line(at(-1.0, 0.7), at(0.7, -1.0), rim * 1.2, wall.lighten(0.4));
            tile.line(at(0.1, 0.9), at(0.9, 0.1), rim * 1.2, wall.lighten(0.25));
        }
        Palette::Dusk => sky::sparkle(tile, (x, y), radius * 1.6, wall.mix(theme.moon, 0.45)),
        Palette::Ember => {
            tile.circle((x, y), radius * 1.15, wall.darken(0.2));
            tile.circle(at(0.0, 0.15), radius * 0.8, wall.mix(theme.moon, 0.35));
            tile.circle(at(0.0, 0.25), radius * 0.45, wall.mix(theme.moon, 0.85));
        }
    }
}

/// Paints a portal as a glowing well. It shows its digit, since there are fewer colours than pairs.
fn paint_portal(tile: &mut Canvas, digit: u8, theme: &Theme) {
    let rect = tile.bounds();
    let size = tile.width() as f32;
    let color = theme.portal(digit);
    let middle = rect.center();
    let radius = size / 2.0;
    if size < 9.0 {
        return tile.ring(middle, radius + 0.3, (size / 4.0).max(1.0), color);
    }
    tile.circle(middle, radius - 0.5, color.darken(0.88));
    tile.shade(rect, color.fade(0.6), (middle, radius), |(middle, radius), (x, y)| {
        let out = floats::length(x - middle.0, y - middle.1);
        floats::smoothstep(out / radius * 1.8 - 0.8).min(radius - out)
    });
    tile.ring(middle, radius, (size * 0.09).max(1.2), color);
    let label = rect.centered(rect.w * 4 / 5, rect.h * 4 / 5);
    digits::draw_fitted(tile, label, &digit.to_string(), color.lighten(0.65));
}
