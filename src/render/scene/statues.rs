//! Finds statues: solid items that a mod laid along a snake's body, which are drawn as one snake of
//! stone.

use super::{Shot, items};
use crate::engine::{Cell, Color, ItemId, Shape};
use crate::frame::ItemView;
use crate::render::Rgba;
use std::collections::{HashSet, VecDeque};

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
