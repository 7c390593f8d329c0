//! Solid squares that a mod has laid along a snake are drawn as one snake of stone.

use super::{Shot, items};
use crate::engine::{Cell, Color, ItemId, Shape};
use crate::frame::ItemView;
use crate::render::Rgba;
use std::collections::{HashSet, VecDeque};

pub struct Statue {
    /// Head first, and never empty.
    pub cells: VecDeque<Cell>,
    pub color: Rgba,
    /// Its squares have been turned into diamonds.
    pub is_cracked: bool,
}

/// The statues that show, and all the items that statues take the place of.
pub fn find(shot: &Shot) -> (Vec<Statue>, HashSet<ItemId>) {
    let (mut statues, mut taken, visible) = (Vec::new(), HashSet::new(), shot.grid.visible());
    for ids in &shot.frame.statues {
        let stone = |id: &ItemId| Some((*id, shot.frame.items.get(id).filter(|it| is_stone(it))?));
        let stones = Vec::from_iter(ids.iter().filter_map(stone));
        let Some(&(id, first)) = stones.first() else { continue };
        let alike =
            stones.iter().filter(|(_, it)| (it.color, it.shape) == (first.color, first.shape));
        let cells: VecDeque<Cell> = alike.clone().map(|(_, item)| item.cell).collect();
        taken.extend(alike.map(|&(id, _)| id));
        let is_due = id <= shot.frame.last_item_before_tick || items::arrival(shot) > 0.0;
        if is_due && cells.iter().any(|&cell| visible.contains(cell)) {
            let (color, is_cracked) = (items::color(first, shot), first.shape == Shape::Diamond);
            statues.push(Statue { cells, color, is_cracked });
        }
    }
    (statues, taken)
}

fn is_stone(item: &ItemView) -> bool {
    let is_plain = item.sprite.is_none() && !item.color.is_some_and(Color::is_invisible);
    item.solid && is_plain && matches!(item.shape, Shape::Square | Shape::Diamond)
}
