//! Food and other items.

use super::{Shot, item_art, smooth};
use crate::engine::{Color, Shape};
use crate::frame::{Happening, ItemView};
use crate::render::sprite::Sprites;
use crate::render::{Canvas, Rgba, Theme};

/// An item that is being eaten shrinks in this many steps.
const STEPS: u8 = 8;
/// Past this many items their glows would run together, and be slow.
const MOST_GLOWING: usize = 64;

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

pub fn color(item: &ItemView, theme: &Theme) -> Rgba {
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
                Some((item, (smooth(2.0 - glide * 2.0) * f32::from(STEPS)) as u8))
            }
            _ => None,
        });
        let visible = grid.visible();
        for (item, steps) in frame.items.values().map(|item| (item, STEPS)).chain(eaten) {
            let unseen = matches!(item.color, Some(Color::Floor | Color::Rgba([_, _, _, 0])));
            if unseen || steps == 0 || !visible.contains(item.cell) {
                continue;
            }
            let ItemView { shape, solid, .. } = *item;
            let glows = theme.is_dark && item.is_food && frame.items.len() <= MOST_GLOWING;
            let look = Look { shape, color: color(item, theme), solid, glows, steps };
            let sprite = self.sprites.get(look, || item_art::sprite(look, grid.cell, theme));
            let rect = grid.rect(item.cell);
            canvas.sprite(sprite, rect.x, rect.y);
        }
    }
}
