//! Food and other items.

use super::{Shot, item_art, smooth};
use crate::engine::{Cell, Color, Dir, Shape};
use crate::frame::{Happening, ItemView};
use crate::render::sprite::Sprites;
use crate::render::{Canvas, Rgba, main_color};

/// An item that is being eaten shrinks in this many steps.
const STEPS: u8 = 8;
/// Past this many items their glows would run together, and be slow.
const MOST_GLOWING: usize = 64;

/// An item that moves further than this many cells jumps.
const LONGEST_GLIDE: u16 = 2;

/// Everything that an item's picture depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Look {
    pub shape: Shape,
    pub color: Rgba,
    /// It stands on a block.
    pub solid: bool,
    pub glows: bool,
    /// Out of `STEPS`.
    steps: u8,
}

impl Look {
    pub fn scale(self) -> f32 {
        f32::from(self.steps) / f32::from(STEPS)
    }
}

pub fn color(item: &ItemView, shot: &Shot) -> Rgba {
    let Shot { frame, theme, .. } = *shot;
    if let Some(bitmap) = item.sprite.and_then(|id| frame.sprites.get(usize::from(id))) {
        return Rgba::hex(main_color(bitmap).pixel());
    }
    let usual = if item.is_food { theme.food } else { theme.item };
    item.color.map_or(usual, |color| theme.solid(color))
}

#[derive(Default)]
pub struct Items {
    sprites: Sprites<Look>,
}

impl Items {
    pub fn draw(&mut self, canvas: &mut Canvas, shot: &Shot) {
        let Shot { frame, grid, theme, glide, .. } = *shot;
        // An eaten item is gone from the frame, but the head has yet to reach it.
        let eaten = frame.happenings.iter().filter_map(|event| match event {
            Happening::Ate { item, .. } => {
                Some((item, item.cell, (smooth(2.0 - glide * 2.0) * f32::from(STEPS)) as u8))
            }
            _ => None,
        });
        let lying = frame.items.iter().map(|(id, item)| {
            let is_near = |from: &Cell| {
                from.x.abs_diff(item.cell.x).max(from.y.abs_diff(item.cell.y)) <= LONGEST_GLIDE
            };
            (item, frame.moved_items.get(id).copied().filter(is_near).unwrap_or(item.cell), STEPS)
        });
        let visible = grid.visible();
        for (item, from, steps) in lying.chain(eaten) {
            if steps == 0 || !(visible.contains(item.cell) || visible.contains(from)) {
                continue;
            }
            let (from, to) = (grid.rect(from), grid.rect(item.cell));
            let lag = |pixels: i32| (pixels as f32 * (1.0 - glide)) as i32;
            let rect = to.offset(lag(from.x - to.x), lag(from.y - to.y));
            if let Some(sprite) = item.sprite {
                let side = grid.size() * f32::from(steps) / f32::from(STEPS);
                shot.bitmaps.draw_on_cell(canvas, (sprite, Dir::Right, false), rect.center(), side);
                continue;
            }
            if matches!(item.color, Some(Color::Floor | Color::Rgba([_, _, _, 0]))) {
                continue;
            }
            let ItemView { shape, solid, .. } = *item;
            let glows = theme.is_dark && item.is_food && frame.items.len() <= MOST_GLOWING;
            let look = Look { shape, color: color(item, shot), solid, glows, steps };
            let sprite = self.sprites.get(look, || item_art::sprite(look, grid.cell, theme));
            canvas.sprite(sprite, rect.x, rect.y);
        }
    }
}
