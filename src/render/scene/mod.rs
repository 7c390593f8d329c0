//! Draws one frame, layer by layer: the sky, the board, effects and the HUD.

mod board;
mod context;
mod crash;
mod digits;
mod edge;
mod effects;
mod figures;
mod grid;
mod ground;
mod guides;
mod head_motion;
mod hud;
mod item_shapes;
mod items;
mod label;
mod lights;
mod marks;
mod particles;
mod sky;
mod snake;
mod sprites;
#[cfg(test)]
mod tests;
mod thumbnail;
mod view;

pub use effects::Effects;
pub use items::food_glows;
pub use sky::sky;
pub use thumbnail::{frame_thumbnail, start_frame, thumbnail};
pub use view::{Hud, MedalTarget, View};

use super::{Canvas, Point, Rect, Theme};
use crate::engine::{Cell, Dir};
use crate::frame::Frame;
use board::BoardRenderer;
use context::DrawContext;
use grid::Grid;
use head_motion::HeadMotions;
use hud::HudLayout;
use sprites::Sprites;

/// The fraction of a step, including any lead, at which a head touches the item in the cell that it
/// enters. Its snout is then at the centre of that cell.
const CONTACT: f32 = 0.45;
const MIN_ZOOM: f32 = 0.7;

/// Draws frames, and owns the caches for that. An image never depends on earlier ones, with one
/// exception: the position of a head that is drawn with a lead (see [`head_motion`]).
#[derive(Default)]
pub struct Scene {
    /// The layout of the cells in the latest image.
    grid: Grid,
    /// The theme that the caches in `board` were made for. They also depend on the cell size of
    /// `grid`, and on the sprites.
    theme: Option<&'static Theme>,
    head_motions: HeadMotions,
    board: BoardRenderer,
    sprites: Sprites,
}

impl Scene {
    /// Draws a frame. It paints every pixel of `area`, and none outside it.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, frame: &Frame, view: &View) {
        let moving = !view.reduced_motion && view.glide < 1.0;
        let glide = if moving { view.glide.max(0.0) } else { 1.0 };
        let usual_area = view.usual_area.unwrap_or(area);
        let zoom =
            zoom(usual_area).max(view.density * if view.is_compact { 1.0 } else { MIN_ZOOM });
        let [layout, usual] =
            [area, usual_area].map(|it| HudLayout::new(it, zoom, frame, view.hud, view.is_compact));
        self.head_motions = self.head_motions.following(frame, glide, view);
        let head_motions = &self.head_motions.by_seat[..];
        let players = frame.player_snakes().iter().zip(head_motions);
        let heads = Vec::from_iter(players.map(|(snake, head_motion)| head_motion.place(snake)));
        let grid = Grid::new(layout.between, usual.between, frame, glide, &heads, zoom, view);
        let theme = view.theme.in_palette(frame.palette);
        if grid.cell != self.grid.cell
            || self.theme != Some(theme)
            || !self.sprites.holds(&frame.sprites)
        {
            self.board = BoardRenderer::default();
            self.theme = Some(theme);
        }
        self.grid = grid;
        let game_ms = frame.time_ms as f64 + f64::from(glide) * f64::from(frame.interval_ms);
        let animation_ms = if view.reduced_motion { None } else { view.animation_ms };
        self.sprites.renew(&frame.sprites, animation_ms.unwrap_or(game_ms));
        let effects = if view.reduced_motion { None } else { view.effects };
        let ctx = DrawContext {
            frame,
            theme,
            sprites: &self.sprites,
            grid,
            glide,
            zoom,
            head_motions,
            effects,
        };

        canvas.clipped(area, |canvas| {
            sky::around(canvas, area, layout.between, grid.viewport, theme);
            if !grid.viewport.is_empty() {
                edge::draw(canvas, &ctx);
                canvas.clipped(grid.viewport, |canvas| {
                    draw_viewport(canvas, &mut self.board, &ctx, view)
                });
                canvas.clipped(layout.between, |canvas| {
                    crash::draw(canvas, &ctx);
                    if let Some(effects) = effects {
                        particles::draw(canvas, &ctx, effects);
                        shake(canvas, &ctx, effects.shake_offset());
                    }
                });
            }
            if let Some(hud) = view.hud {
                hud.draw(canvas, &ctx, &layout);
            }
        });
    }

    /// Returns the cell under a pixel of the latest image.
    pub fn cell_at(&self, x: i32, y: i32) -> Option<Cell> {
        self.grid.cell_at(x, y)
    }

    /// Returns the visible part of the board in the latest image.
    pub fn board_rect(&self) -> Rect {
        self.grid.viewport
    }

    /// Returns the side of a cell in the latest image, in pixels.
    pub fn cell_size(&self) -> i32 {
        self.grid.cell
    }

    /// Returns a cell's bounds in the latest image. They may lie outside [`Self::board_rect`].
    pub fn cell_rect(&self, cell: Cell) -> Rect {
        self.grid.rolled(self.grid.rect(cell))
    }
}

/// Draws the visible part of the board, with its lights and guides.
fn draw_viewport(canvas: &mut Canvas, board: &mut BoardRenderer, ctx: &DrawContext, view: &View) {
    board.draw(canvas, ctx, view.ghost.map(|ghost| (ghost, view.lead_of(view.followed))));
    lights::draw(canvas, ctx, view.banded_light);
    if view.placed.is_none() {
        guides::point_to_food(canvas, ctx);
    }
    if view.coordinates {
        guides::rulers(canvas, ctx);
    }
    if ctx.grid.roll != (0, 0) {
        roll(canvas, ctx);
    }
}

/// Scrolls the image of a wrapping board for a mod's camera. What leaves on one side comes back on
/// the other.
fn roll(canvas: &mut Canvas, ctx: &DrawContext) {
    let Grid { viewport, roll: (right, down), .. } = ctx.grid;
    let (left, up) = (right - viewport.w, down - viewport.h);
    canvas.shift(&[(left, up), (left, down), (right, up), (right, down)], ctx.theme.background);
}

/// Moves all that is inside the canvas's clip by an offset in cells.
fn shake(canvas: &mut Canvas, ctx: &DrawContext, (x, y): Point) {
    let [right, down] = [x, y].map(|cells| (cells * ctx.grid.size()).round() as i32);
    if (right, down) != (0, 0) {
        canvas.shift(&[(right, down)], ctx.theme.background);
    }
}

fn zoom(area: Rect) -> f32 {
    (area.w as f32 / 1100.0).min(area.h as f32 / 720.0).max(MIN_ZOOM)
}

/// Returns the smallest area, at least `width` wide, that fits the HUD and a board with cells of
/// this size.
pub(super) fn area_for(frame: &Frame, cell: i32, width: i32) -> Rect {
    let (columns, rows) = (i32::from(frame.width), i32::from(frame.height));
    let mut area = Rect::new(0, 0, width.max(columns * cell), rows * cell);
    // The HUD and the margins grow with the area, but more slowly, so this loop ends.
    loop {
        let margin = Grid::margin(zoom(area));
        let layout = HudLayout::new(area, zoom(area), frame, Some(Hud::default()), false);
        let room = layout.between.inset(margin, margin);
        match ((columns * cell - room.w).max(0), (rows * cell - room.h).max(0)) {
            (0, 0) => return area,
            (wider, taller) => (area.w, area.h) = (area.w + wider, area.h + taller),
        }
    }
}

/// The smoothstep function: it eases from 0 to 1 as `t` goes from 0 to 1, and is clamped outside
/// that range.
fn smoothstep(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Returns a pseudo-random number from 0 up to 1, which is always the same for the same arguments.
/// It is for decoration only.
fn noise(seed: u32, index: u32) -> f32 {
    let mut bits = seed.wrapping_mul(0x9e37_79b1) ^ index.wrapping_add(1).wrapping_mul(0x85eb_ca6b);
    for factor in [0x7feb_352d, 0x846c_a68b] {
        bits = (bits ^ bits >> 15).wrapping_mul(factor);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Returns the centre of a cell, as a position in cells.
fn middle(cell: Cell) -> Point {
    (cell.x.into(), cell.y.into())
}

fn vector(dir: Dir) -> Point {
    let (dx, dy) = dir.delta();
    (dx as f32, dy as f32)
}
