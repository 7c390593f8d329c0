//! Small pictures with transparency, made once and drawn often.

use super::color::blend;
use super::{Canvas, Rect, Rgba};
use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

pub struct Sprite {
    /// Relative to the point at which the sprite is drawn.
    rect: Rect,
    /// In reading order. Opaque ones have their alpha cleared where a row's `solid` covers them.
    pixels: Vec<u32>,
    rows: Vec<Row>,
}

/// Most of a row is either skipped or copied, so only its fringes need blending.
struct Row {
    visible: Range<usize>,
    solid: Range<usize>,
}

impl Sprite {
    pub fn from_fn(rect: Rect, color: impl Fn(i32, i32) -> Rgba) -> Self {
        let mut sprite = Self { rect, pixels: Vec::new(), rows: Vec::new() };
        for y in rect.y..rect.bottom() {
            let mut row: Vec<Rgba> = (rect.x..rect.right()).map(|x| color(x, y)).collect();
            let end = row.iter().rposition(|color| color.alpha() > 0).map_or(0, |last| last + 1);
            let start = row.iter().position(|color| color.alpha() > 0).unwrap_or(end);
            let first = row.iter().position(|color| color.alpha() == 255).unwrap_or(end);
            let count = row[first..].iter().take_while(|color| color.alpha() == 255).count();
            row[first..first + count].iter_mut().for_each(|color| color.0 = color.pixel());
            sprite.pixels.extend(row.iter().map(|color| color.0));
            sprite.rows.push(Row { visible: start..end, solid: first..first + count });
        }
        sprite
    }
}

impl Canvas {
    pub(super) fn sprite(&mut self, sprite: &Sprite, x: i32, y: i32) {
        let rect = sprite.rect.offset(x, y);
        self.for_rows(rect, |left, top, target| {
            let (skipped, line) = ((left - rect.x) as usize, (top - rect.y) as usize);
            let Row { visible, solid } = &sprite.rows[line];
            if visible.is_empty() {
                return;
            }
            let source = &sprite.pixels[line * rect.w as usize + skipped..][..target.len()];
            if solid.len() == rect.w as usize {
                return target.copy_from_slice(source);
            }
            let [a, b, c, d] = [visible.start, solid.start, solid.end, visible.end]
                .map(|column| column.saturating_sub(skipped).min(source.len()));
            target[b..c].copy_from_slice(&source[b..c]);
            for fringe in [a..b, c..d] {
                for (under, &over) in target[fringe.clone()].iter_mut().zip(&source[fringe]) {
                    *under = blend(*under, over, Rgba(over).alpha());
                }
            }
        });
    }
}

/// Sprites by what they show. Mods choose the colours, so it starts afresh when it grows large.
pub struct Sprites<K> {
    sprites: HashMap<K, Sprite>,
    pixels: usize,
}

impl<K> Default for Sprites<K> {
    fn default() -> Self {
        Self { sprites: HashMap::new(), pixels: 0 }
    }
}

impl<K: Hash + Eq> Sprites<K> {
    const MOST_PIXELS: usize = 2 << 20;

    pub fn get(&mut self, key: K, make: impl FnOnce() -> Sprite) -> &Sprite {
        if self.pixels > Self::MOST_PIXELS {
            *self = Self::default();
        }
        self.sprites.entry(key).or_insert_with(|| {
            let sprite = make();
            self.pixels += sprite.pixels.len() + 64;
            sprite
        })
    }
}
