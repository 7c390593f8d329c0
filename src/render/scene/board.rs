//! Draws everything on the board, from the floor up.

use super::DrawContext;
use super::ground::Ground;
use super::items::{self, ItemRenderer};
use super::marks::Layer;
use super::snake::SnakeRenderer;
use crate::frame::Frame;
use crate::render::Canvas;
use crate::render::canvas::Snapshot;
use crate::render::quad::fade_row;

/// Draws the board. Its caches are valid for one theme, cell size and set of sprites only.
#[derive(Default)]
pub struct BoardRenderer {
    ground: Ground,
    items: ItemRenderer,
    snakes: SnakeRenderer,
}

impl BoardRenderer {
    /// Draws the board. `ghost` holds the ghost's frame, and its lead as a fraction of a step.
    pub fn draw(&mut self, canvas: &mut Canvas, ctx: &DrawContext, ghost: Option<(&Frame, f32)>) {
        self.ground.draw(canvas, ctx);
        let under = Layer::under_snakes(ctx);
        let over = Layer::over_snakes(ctx);
        if under.needs_ground() {
            canvas.save(Snapshot::Ground);
        }
        under.draw(canvas, ctx);
        // A mod may have drawn a floor of its own, which must show where another mod hides a snake.
        if over.needs_ground() {
            canvas.save(Snapshot::Ground);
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
        over.draw(canvas, ctx);
    }

    /// Draws the ghost opaque and then blends it as a whole, so that its overlapping parts do not
    /// show through each other.
    fn draw_ghost(&mut self, canvas: &mut Canvas, ctx: &DrawContext, ghost: &Frame, lead: f32) {
        const OPACITY: u8 = 90;
        canvas.save(Snapshot::UnderGhost);
        // Because of its lead, the ghost's frame may be one tick ahead. Once its game is over, it
        // falls behind and stands still.
        let ticks_behind = (i64::from(ctx.frame.tick) - i64::from(ghost.tick)) as f32;
        let glide = (ticks_behind + ctx.glide + lead).clamp(0.0, 1.0);
        let ghost_ctx = DrawContext { frame: ghost, glide, head_motions: &[], ..*ctx };
        self.snakes.draw_ghosts(canvas, &ghost_ctx, ctx.frame);
        canvas.draw(canvas.clip(), (), |(), rows| {
            rows.for_each_with(Snapshot::UnderGhost, |_, _, row, under| {
                fade_row(row, under, OPACITY)
            });
        });
    }
}
