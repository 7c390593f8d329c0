//! Draws everything on the board, from the floor up.

use super::ground::Ground;
use super::items::ItemArt;
use super::marks::Layer;
use super::snake::SnakeArt;
use super::{Grid, Shot, statues};
use crate::frame::Frame;
use crate::render::Canvas;
use crate::render::color::blend;

/// Draws the board. Its caches are valid for one theme and one cell size only.
#[derive(Default)]
pub struct BoardArt {
    ground: Ground,
    items: ItemArt,
    snakes: SnakeArt,
    /// A copy of the empty board, which is used to paint what mods draw in the colour `floor`.
    bare: Canvas,
    /// A scratch buffer for a temporary copy of the board.
    spare: Canvas,
}

impl BoardArt {
    /// Draws the board. `ghost` holds the ghost's frame, and its lead as a fraction of a step.
    pub fn draw(&mut self, canvas: &mut Canvas, shot: &Shot, ghost: Option<(&Frame, f32)>) {
        self.ground.draw(canvas, shot);
        let [under, over] = [true, false].map(|is_under| Layer::new(shot, is_under));
        if under.needs_ground() || over.needs_ground() {
            self.bare.resize(canvas.width(), canvas.height());
            self.bare.clipped(canvas.clip(), |bare| bare.blit(canvas, 0, 0));
        }
        under.draw(canvas, shot, &self.bare);
        // Skip a ghost whose board has another size, since it must be on another map.
        let size = |frame: &Frame| (frame.width, frame.height);
        if let Some((ghost, lead)) = ghost.filter(|(ghost, _)| size(ghost) == size(shot.frame)) {
            self.draw_ghost(canvas, shot, ghost, lead);
        }
        let (statues, stones) = statues::find(shot);
        self.items.draw(canvas, shot, &stones);
        statues.into_iter().for_each(|statue| self.snakes.draw_statue(canvas, shot, statue));
        self.snakes.draw(canvas, shot);
        over.draw(canvas, shot, &self.bare);
    }

    /// Draws the ghost opaque and then blends it as a whole, so that its overlapping parts do not
    /// show through each other.
    fn draw_ghost(&mut self, canvas: &mut Canvas, shot: &Shot, ghost: &Frame, lead: f32) {
        const OPACITY: u8 = 90;
        let (rect, under) = (canvas.clip(), &mut self.spare);
        under.copy_from(canvas, rect);
        // Because of its lead, the ghost's frame may be one tick ahead. Once its game is over, it
        // falls behind and stands still.
        let ticks_behind = (i64::from(shot.frame.tick) - i64::from(ghost.tick)) as f32;
        let glide = (ticks_behind + shot.glide + lead).clamp(0.0, 1.0);
        let of_ghost = Shot { frame: ghost, glide, strides: &[], ..*shot };
        self.snakes.draw_ghosts(canvas, &of_ghost, shot.frame);
        canvas.for_rows(rect, |_, y, row| {
            for (pixel, &under) in row.iter_mut().zip(under.row(0, y - rect.y, rect.w)) {
                *pixel = blend(under, *pixel, OPACITY);
            }
        });
    }

    /// Scrolls the image of a wrapping board for a mod's camera. What leaves on one side comes back
    /// on the other.
    pub fn roll(&mut self, canvas: &mut Canvas, Grid { window, roll: (right, down), .. }: Grid) {
        self.spare.copy_from(canvas, window);
        for x in [right - window.w, right] {
            for y in [down - window.h, down] {
                canvas.blit(&self.spare, window.x + x, window.y + y);
            }
        }
    }
}
