//! Draws food and other items.

use super::{CONTACT, Shot, item_shapes, smooth};
use crate::engine::{Cell, Color, Dir, ItemId, Shape, Tile};
use crate::frame::ItemView;
use crate::render::cache::Cache;
use crate::render::cutout::Cutout;
use crate::render::{Canvas, Rgba, main_color};
use std::collections::HashSet;

/// An item grows and shrinks through this many sizes, each of which is cached.
const STEPS: u8 = 8;
/// With more items than this, none glows: the glows would overlap and be slow to draw.
const MOST_GLOWING: usize = 64;
/// An item that moves further than this many cells in a tick jumps there instead of sliding.
const LONGEST_GLIDE: u16 = 2;

/// The key of a cached item image: everything that the image depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ItemLook {
    pub shape: Shape,
    pub color: Rgba,
    /// Whether it is drawn on a block, as solid items are.
    pub solid: bool,
    pub glows: bool,
    /// Its size, from 0 to `STEPS`.
    steps: u8,
}

impl ItemLook {
    pub fn scale(self) -> f32 {
        f32::from(self.steps) / f32::from(STEPS)
    }
}

pub fn color(item: &ItemView, shot: &Shot) -> Rgba {
    let bitmap = item.sprite.and_then(|id| shot.frame.sprites.get(usize::from(id)));
    bitmap.map_or(shot.theme.item_color(item), |bitmap| Rgba::hex(main_color(bitmap).pixel()))
}

/// Returns the scale of an item that is being eaten, given the eater's progress through its step.
/// It stays 1 until the head reaches it.
fn uneaten(progress: f32) -> f32 {
    smooth(1.0 - (progress - CONTACT) / 0.4)
}

/// Returns the scale, from 0 to 1, of items that are new in this tick. They grow in as the eaten
/// item shrinks.
pub fn arrival(shot: &Shot) -> f32 {
    shot.bites().map(|(_, progress)| 1.0 - uneaten(progress)).fold(1.0, f32::min)
}

/// An item to draw, the cell that it slides from, and its scale.
type Shown = (ItemView, Cell, f32);

/// Returns the solid items that a mod removed in this tick, which shrink away. One that a player
/// pushed also slides on by a cell.
fn crumbling(shot: &Shot) -> Vec<Shown> {
    let Shot { frame, glide, .. } = *shot;
    if frame.removed_solids.is_empty() || glide >= 1.0 {
        return Vec::new();
    }
    let stones: HashSet<&ItemId> = frame.statues.iter().flatten().collect();
    let bitten: HashSet<Cell> = shot.bites().map(|(item, _)| item.cell).collect();
    let showing = |&(id, mut item): &(ItemId, ItemView)| {
        let from = item.cell;
        if item.sprite.is_some() || bitten.contains(&from) {
            return None;
        }
        let pusher =
            frame.player_snakes().iter().find(|it| it.body[0] == from && it.motion.stepped);
        let slid = pusher.map(|snake| frame.beside(from, snake.motion.dir));
        item.cell =
            slid.filter(|&to| frame.tile(to) != Tile::Wall && is_near(from, to)).unwrap_or(from);
        item.solid = !stones.contains(&id);
        Some((item, from, smooth(if item.cell == from { 1.0 - glide } else { 2.5 - glide * 2.5 })))
    };
    frame.removed_solids.iter().filter_map(showing).collect()
}

fn is_near(a: Cell, b: Cell) -> bool {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) <= LONGEST_GLIDE
}

#[derive(Default)]
pub struct ItemArt {
    cutouts: Cache<ItemLook, Cutout>,
}

impl ItemArt {
    /// Draws all items except those in `taken`, which are drawn as statues.
    pub fn draw(&mut self, canvas: &mut Canvas, shot: &Shot, taken: &HashSet<ItemId>) {
        let Shot { frame, grid, theme, glide, .. } = *shot;
        // An eaten item is already gone from the frame, but must be drawn until the head reaches
        // it.
        let eaten = shot.bites().map(|(item, progress)| (*item, item.cell, uneaten(progress)));
        let arrival = arrival(shot);
        let lying = frame.items.iter().filter(|(id, _)| !taken.contains(id)).map(|(id, &item)| {
            let from = frame.moved_items.get(id).copied().filter(|&from| is_near(from, item.cell));
            (
                item,
                from.unwrap_or(item.cell),
                if *id > frame.last_item_before_tick { arrival } else { 1.0 },
            )
        });
        let visible = grid.visible();
        for (item, from, scale) in crumbling(shot).into_iter().chain(lying).chain(eaten) {
            let steps = (scale * f32::from(STEPS)).round() as u8;
            if steps == 0 || !(visible.contains(item.cell) || visible.contains(from)) {
                continue;
            }
            let (from, to) = (grid.rect(from), grid.rect(item.cell));
            let lag = |pixels: i32| (pixels as f32 * (1.0 - glide)) as i32;
            let rect = to.offset(lag(from.x - to.x), lag(from.y - to.y));
            if let Some(sprite) = item.sprite {
                let side = grid.size() * f32::from(steps) / f32::from(STEPS);
                shot.sprites.draw_on_cell(canvas, (sprite, Dir::Right, false), rect.center(), side);
                continue;
            }
            if item.color.is_some_and(Color::is_invisible) {
                continue;
            }
            let ItemView { shape, solid, .. } = item;
            let glows = theme.is_dark && item.is_food && frame.items.len() <= MOST_GLOWING;
            let look = ItemLook { shape, color: color(&item, shot), solid, glows, steps };
            let cutout = self.cutouts.get(look, || item_shapes::cutout(look, grid.cell, theme));
            canvas.paste(cutout, rect.x, rect.y);
        }
    }
}
