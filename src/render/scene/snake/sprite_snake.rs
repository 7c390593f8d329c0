//! Draws the parts of a snake to which a mod has given sprites.

use super::CROWDED;
use super::path::BodyPath;
use crate::engine::{Cell, Dir, SpriteId};
use crate::frame::SnakeView;
use crate::render::scene::{DrawContext, vector};
use crate::render::{Canvas, Point};

pub struct SpriteSnake<'a> {
    pub ctx: &'a DrawContext<'a>,
    pub snake: &'a SnakeView,
    pub path: &'a BodyPath<'a>,
    pub is_faded: bool,
}

impl SpriteSnake<'_> {
    pub fn draw_body(&self, canvas: &mut Canvas, sprite: SpriteId) {
        let body = &self.snake.body;
        let visible = self.ctx.grid.visible();
        let mut drawn = vec![0u8; if body.len() > CROWDED { visible.count() } else { 0 }];
        for index in (1..body.len()).rev() {
            let slot = |index| visible.index(self.path.cell(index)?);
            let Some(slot) = slot(index).or_else(|| slot(index + 1)) else { continue };
            let joint = self.path.joint(index);
            let way = joint.or_else(|| self.path.joint(index - 1));
            let dir = way.map_or(self.snake.motion.dir, |joint| joint.dir);
            // Skip a sprite that would cover an identical one. A moving segment and a still one are
            // drawn at different offsets, so they count as different.
            let bit = 1 << (dir as u8 * 2 + u8::from(joint.is_some()));
            let is_repeat = |drawn: &mut u8| std::mem::replace(drawn, *drawn | bit) & bit != 0;
            if !drawn.get_mut(slot).is_some_and(is_repeat) {
                self.draw_segment(canvas, index, (sprite, dir), (0.0, 0.0));
            }
        }
    }

    /// Draws one segment on its way from the cell behind it, offset by `shift` cells. While it
    /// wraps around an edge, it is drawn on both sides.
    pub fn draw_segment(
        &self,
        canvas: &mut Canvas,
        index: usize,
        (sprite, dir): (SpriteId, Dir),
        shift: Point,
    ) {
        let DrawContext { grid, sprites, .. } = *self.ctx;
        let share = self.path.share;
        let mut draw = |cell: Cell, (dx, dy): Point, far: f32| {
            let place =
                (f32::from(cell.x) + dx * far + shift.0, f32::from(cell.y) + dy * far + shift.1);
            sprites.draw_on_cell(
                canvas,
                (sprite, dir, self.is_faded),
                grid.point(place),
                grid.size(),
            );
        };
        let Some(to) = self.path.cell(index) else { return };
        let joint = if share < 1.0 { self.path.joint(index) } else { None };
        let Some((joint, from)) = joint.zip(self.path.cell(index + 1)) else {
            return draw(to, (0.0, 0.0), 0.0);
        };
        let way = vector(joint.dir);
        match joint.through {
            Some(_) if share < 0.7 => draw(from, way, share),
            Some(_) => draw(to, way, 0.0),
            None => {
                draw(to, way, share - 1.0);
                if from.toward(joint.dir) != (to.x.into(), to.y.into()) {
                    draw(from, way, share);
                }
            }
        }
    }
}
