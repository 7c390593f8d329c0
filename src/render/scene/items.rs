//! Draws food and other items, and finds the solid ones that form statues.

use super::item_shapes::{self, ItemLook, STEPS};
use super::sprites::Pose;
use super::{CONTACT, DrawContext, smoothstep};
use crate::engine::{Cell, Color, ItemId, Shape, Tile};
use crate::frame::{Frame, ItemView};
use crate::render::alpha_image::AlphaImage;
use crate::render::cache::Cache;
use crate::render::{Canvas, Rgba};
use std::collections::{HashSet, VecDeque};

/// With more items than this, none glows: the glows would overlap and be slow to draw.
const MAX_GLOWING: usize = 64;
/// An item that moves further than this many cells in a tick jumps there instead of sliding.
const LONGEST_GLIDE: u16 = 2;

/// Returns whether the frame's food glows in a dark theme.
pub fn food_glows(frame: &Frame) -> bool {
    frame.items.len() <= MAX_GLOWING
}

pub fn color(item: &ItemView, ctx: &DrawContext) -> Rgba {
    let of_sprite = item.sprite.and_then(|sprite| ctx.sprites.main_color(sprite));
    of_sprite.unwrap_or(ctx.theme.item_color(item))
}

/// Returns the scale of an item that is being eaten, given the eater's progress through its step.
/// It stays 1 until the head reaches it.
fn uneaten(progress: f32) -> f32 {
    smoothstep(1.0 - (progress - CONTACT) / 0.4)
}

/// Returns the scale, from 0 to 1, of items that are new in this tick. They grow in as the eaten
/// item shrinks.
pub fn arrival(ctx: &DrawContext) -> f32 {
    ctx.bites().map(|(_, progress)| 1.0 - uneaten(progress)).fold(1.0, f32::min)
}

/// An item to draw, the cell that it slides from, and its scale.
type Shown = (ItemView, Cell, f32);

/// Returns the solid items that a mod removed in this tick, which shrink away. One that a player
/// pushed also slides on by a cell.
fn crumbling(ctx: &DrawContext) -> Vec<Shown> {
    let DrawContext { frame, glide, .. } = *ctx;
    if frame.removed_solids.is_empty() || glide >= 1.0 {
        return Vec::new();
    }
    let stones: HashSet<&ItemId> = frame.statues.iter().flatten().collect();
    let bitten: HashSet<Cell> = ctx.bites().map(|(item, _)| item.cell).collect();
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
        Some((
            item,
            from,
            smoothstep(if item.cell == from { 1.0 - glide } else { 2.5 - glide * 2.5 }),
        ))
    };
    frame.removed_solids.iter().filter_map(showing).collect()
}

fn is_near(a: Cell, b: Cell) -> bool {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) <= LONGEST_GLIDE
}

#[derive(Default)]
pub struct ItemRenderer {
    images: Cache<ItemLook, AlphaImage>,
}

impl ItemRenderer {
    /// Draws all items except those in `taken`, which are drawn as statues.
    pub fn draw(&mut self, canvas: &mut Canvas, ctx: &DrawContext, taken: &HashSet<ItemId>) {
        let DrawContext { frame, grid, theme, glide, .. } = *ctx;
        // An eaten item is already gone from the frame, but must be drawn until the head reaches
        // it.
        let eaten = ctx.bites().map(|(item, progress)| (*item, item.cell, uneaten(progress)));
        let arrival = arrival(ctx);
        let lying = frame.items.iter().filter(|(id, _)| !taken.contains(id)).map(|(id, &item)| {
            let from = frame.moved_items.get(id).copied().filter(|&from| is_near(from, item.cell));
            (
                item,
                from.unwrap_or(item.cell),
                if *id > frame.last_item_before_tick { arrival } else { 1.0 },
            )
        });
        let visible = grid.visible();
        for (item, from, scale) in crumbling(ctx).into_iter().chain(lying).chain(eaten) {
            let steps = (scale * f32::from(STEPS)).round() as u8;
            if steps == 0 || !(visible.contains(item.cell) || visible.contains(from)) {
                continue;
            }
            let (from, to) = (grid.rect(from), grid.rect(item.cell));
            let lag = |pixels: i32| (pixels as f32 * (1.0 - glide)) as i32;
            let rect = to.offset(lag(from.x - to.x), lag(from.y - to.y));
            // A glow or a tall sprite reaches into the next cell.
            let copies = grid.copies(rect.inset(-grid.cell, -grid.cell));
            if let Some(sprite) = item.sprite {
                let side = grid.size() * f32::from(steps) / f32::from(STEPS);
                for (right, down) in copies {
                    let middle = rect.offset(right, down).center();
                    ctx.sprites.draw_on_cell(canvas, Pose::facing(sprite, item.dir), middle, side);
                }
                continue;
            }
            if item.color.is_some_and(Color::is_invisible) {
                continue;
            }
            let ItemView { shape, solid, .. } = item;
            let glows = theme.is_dark && item.is_food && food_glows(frame);
            let look = ItemLook { shape, color: color(&item, ctx), solid, glows, steps };
            let image = self.images.get(look, || item_shapes::render(look, grid.cell, theme));
            copies.for_each(|(right, down)| canvas.paste(image, rect.x + right, rect.y + down));
        }
    }
}

/// Solid items that a mod laid along a snake's body, which are drawn as one snake of stone.
pub struct Statue {
    /// The cells from head to tail; never empty.
    pub cells: VecDeque<Cell>,
    pub color: Rgba,
    /// Whether to draw cracks. A mod asks for them by changing the items' shape from square to
    /// diamond.
    pub is_cracked: bool,
}

/// Returns the visible statues, and the ids of all items that belong to a statue and must not be
/// drawn separately.
pub fn statues(ctx: &DrawContext) -> (Vec<Statue>, HashSet<ItemId>) {
    let mut statues = Vec::new();
    let mut taken = HashSet::new();
    let visible = ctx.grid.visible();
    for ids in &ctx.frame.statues {
        let stone = |id: &ItemId| Some((*id, ctx.frame.items.get(id).filter(|it| is_stone(it))?));
        let stones = Vec::from_iter(ids.iter().filter_map(stone));
        let Some(&(id, first)) = stones.first() else { continue };
        let alike =
            stones.iter().filter(|(_, it)| (it.color, it.shape) == (first.color, first.shape));
        let cells: VecDeque<Cell> = alike.clone().map(|(_, item)| item.cell).collect();
        taken.extend(alike.map(|&(id, _)| id));
        let is_due = id <= ctx.frame.last_item_before_tick || arrival(ctx) > 0.0;
        if is_due && cells.iter().any(|&cell| visible.contains(cell)) {
            let color = color(first, ctx);
            let is_cracked = first.shape == Shape::Diamond;
            statues.push(Statue { cells, color, is_cracked });
        }
    }
    (statues, taken)
}

fn is_stone(item: &ItemView) -> bool {
    let is_plain = item.sprite.is_none() && !item.color.is_some_and(Color::is_invisible);
    item.solid && is_plain && matches!(item.shape, Shape::Square | Shape::Diamond)
}
