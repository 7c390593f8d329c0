//! Draws everything on the board, from the floor up.

use super::ground::Ground;
use super::items::{self, ItemRenderer};
use super::marks::Layer;
use super::snake::SnakeRenderer;
use super::{DrawContext, Grid};
use crate::frame::Frame;
use crate::render::color::blend;
use crate::render::{Canvas, Point};

/// Draws the board. Its caches are valid for one theme, cell size and set of sprites only.
#[derive(Default)]
pub struct BoardRenderer {
    ground: Ground,
    items: ItemRenderer,
    snakes: SnakeRenderer,
    /// A copy of all that lies below a layer's snakes and items, which is used to paint what mods
    /// draw in the colour `floor`.
    bare: Canvas,
    /// A scratch buffer for a temporary copy of the board.
    spare: Canvas,
}

impl BoardRenderer {
    /// Draws the board. `ghost` holds the ghost's frame, and its lead as a fraction of a step.
    pub fn draw(&mut self, canvas: &mut Canvas, ctx: &DrawContext, ghost: Option<(&Frame, f32)>) {
        self.ground.draw(canvas, ctx);
        let under = Layer::under_snakes(ctx);
        let over = Layer::over_snakes(ctx);
        if under.needs_ground() {
            self.keep_as_bare(canvas);
        }
        under.draw(canvas, ctx, &self.bare);
        // A mod may have drawn a floor of its own, which must show where another mod hides a snake.
        if over.needs_ground() {
            self.keep_as_bare(canvas);
        }
        // Skip a ghost whose board has another size, since it must be on another map.
        let size = |frame: &Frame| (frame.width, frame.height);
        if let Some((ghost, lead)) = ghost.filter(|(ghost, _)| size(ghost) == size(ctx.frame)) {
            self.draw_ghost(canvas, ctx, ghost, lead);
        }
        let (statues, stones) = items::statues(ctx);
        self.items.draw(canvas, ctx, &stones);
        for statue in statues {
            self.snakes.draw_statue(canvas, ctx, statue);
        }
        self.snakes.draw(canvas, ctx);
        over.draw(canvas, ctx, &self.bare);
    }

    fn keep_as_bare(&mut self, canvas: &Canvas) {
        self.bare.resize(canvas.width(), canvas.height());
        self.bare.clipped(canvas.clip(), |bare| bare.blit(canvas, 0, 0));
    }

    /// Moves all that is inside the canvas's clip by an offset in cells.
    pub fn shake(&mut self, canvas: &mut Canvas, ctx: &DrawContext, (x, y): Point) {
        let [right, down] = [x, y].map(|cells| (cells * ctx.grid.size()).round() as i32);
        if (right, down) != (0, 0) {
            let rect = canvas.clip();
            self.spare.copy_from(canvas, rect);
            canvas.fill(rect, ctx.theme.background);
            canvas.blit(&self.spare, rect.x + right, rect.y + down);
        }
    }

    /// Draws the ghost opaque and then blends it as a whole, so that its overlapping parts do not
    /// show through each other.
    fn draw_ghost(&mut self, canvas: &mut Canvas, ctx: &DrawContext, ghost: &Frame, lead: f32) {
        const OPACITY: u8 = 90;
        let rect = canvas.clip();
        let under = &mut self.spare;
        under.copy_from(canvas, rect);
        // Because of its lead, the ghost's frame may be one tick ahead. Once its game is over, it
        // falls behind and stands still.
        let ticks_behind = (i64::from(ctx.frame.tick) - i64::from(ghost.tick)) as f32;
        let glide = (ticks_behind + ctx.glide + lead).clamp(0.0, 1.0);
        let ghost_ctx = DrawContext { frame: ghost, glide, head_motions: &[], ..*ctx };
        self.snakes.draw_ghosts(canvas, &ghost_ctx, ctx.frame);
        canvas.for_rows(rect, |_, y, row| {
            for (pixel, &under) in row.iter_mut().zip(under.row(0, y - rect.y, rect.w)) {
                *pixel = blend(under, *pixel, OPACITY);
            }
        });
    }

    /// Scrolls the image of a wrapping board for a mod's camera. What leaves on one side comes back
    /// on the other.
    pub fn roll(&mut self, canvas: &mut Canvas, Grid { viewport, roll: (right, down), .. }: Grid) {
        self.spare.copy_from(canvas, viewport);
        for x in [right - viewport.w, right] {
            for y in [down - viewport.h, down] {
                canvas.blit(&self.spare, viewport.x + x, viewport.y + y);
            }
        }
    }
}
