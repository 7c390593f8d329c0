//! The parts of a snake that a mod has given sprites.

use super::CROWDED;
use super::path::Path;
use crate::engine::{Dir, SpriteId};
use crate::frame::SnakeView;
use crate::render::Canvas;
use crate::render::scene::{Shot, vector};

pub struct Dressed<'a> {
    pub shot: &'a Shot<'a>,
    pub snake: &'a SnakeView,
    pub path: &'a Path<'a>,
}

impl Dressed<'_> {
    pub fn draw_body(&self, canvas: &mut Canvas, sprite: SpriteId) {
        let (body, visible) = (&self.snake.body, self.shot.grid.visible());
        let mut drawn = vec![0u8; if body.len() > CROWDED { visible.count() } else { 0 }];
        for index in (1..body.len()).rev() {
            let from = || visible.index(self.path.cell(index + 1)?);
            let Some(slot) = visible.index(body[index]).or_else(from) else { continue };
            let link = self.path.link(index);
            let way = link.or_else(|| self.path.link(index - 1));
            let dir = way.map_or(self.snake.motion.dir, |link| link.dir);
            let bit = 1 << (dir as u8 * 2 + u8::from(link.is_some()));
            let is_repeat = |drawn: &mut u8| std::mem::replace(drawn, *drawn | bit) & bit != 0;
            if !drawn.get_mut(slot).is_some_and(is_repeat) {
                self.draw_segment(canvas, index, sprite, dir);
            }
        }
    }

    /// On its way from the cell behind it. It shows in two places as it crosses an edge.
    pub fn draw_segment(&self, canvas: &mut Canvas, index: usize, sprite: SpriteId, dir: Dir) {
        let Shot { grid, glide, bitmaps, .. } = *self.shot;
        let mut draw = |cell, (dx, dy): (f32, f32), cells: f32| {
            let ((x, y), far) = (grid.rect(cell).center(), cells * grid.size());
            let look = (sprite, dir, !self.snake.state.alive);
            bitmaps.draw_on_cell(canvas, look, (x + dx * far, y + dy * far), grid.size());
        };
        let to = self.snake.body[index];
        let link = self.path.link(index).filter(|_| self.snake.motion.stepped && glide < 1.0);
        let Some((link, from)) = link.zip(self.path.cell(index + 1)) else {
            return draw(to, (0.0, 0.0), 0.0);
        };
        let way = vector(link.dir);
        match link.through {
            Some(_) if glide < 0.7 => draw(from, way, glide),
            Some(_) => draw(to, way, 0.0),
            None => {
                draw(to, way, glide - 1.0);
                if from.toward(link.dir) != (to.x.into(), to.y.into()) {
                    draw(from, way, glide);
                }
            }
        }
    }
}
