//! Items: food, and whatever else mods put on the board.

use super::{Cell, Color, ItemId, Shape, SpriteId, World, WorldEvent, hash};
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

const FOOD: &str = "food";
static FOOD_KIND: LazyLock<Arc<str>> = LazyLock::new(|| FOOD.into());

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub cell: Cell,
    pub kind: Arc<str>,
    pub points: i64,
    pub grow: i64,
    pub solid: bool,
    pub color: Option<Color>,
    pub shape: Option<Shape>,
    pub sprite: Option<SpriteId>,
}

impl Item {
    /// Makes an item with the defaults for its kind. Food gives one point and one segment, and
    /// other kinds give nothing.
    pub fn of_kind(kind: Arc<str>, cell: Cell) -> Self {
        let worth = i64::from(&*kind == FOOD);
        let (solid, color, shape, sprite) = Default::default();
        Self { cell, kind, points: worth, grow: worth, solid, color, shape, sprite }
    }

    pub fn food(cell: Cell) -> Self {
        Self::of_kind(FOOD_KIND.clone(), cell)
    }

    pub fn is_food(&self) -> bool {
        &*self.kind == FOOD
    }
}

/// All items on the board, with a running count of the food and a running hash.
#[derive(Debug, Default)]
pub(super) struct Items {
    by_id: BTreeMap<ItemId, Item>,
    pub last_id: ItemId,
    pub food: u32,
    pub hash: u64,
}

impl Items {
    pub fn clear(&mut self) {
        *self = Self { last_id: self.last_id, ..Self::default() };
    }
}

impl World {
    /// Returns all items, sorted by id.
    pub fn items(&self) -> impl ExactSizeIterator<Item = (ItemId, &Item)> {
        self.items.by_id.iter().map(|(&id, item)| (id, item))
    }

    pub fn item(&self, id: ItemId) -> Option<&Item> {
        self.items.by_id.get(&id)
    }

    /// Adds an item and returns its id, or returns `None` if its cell already holds an item.
    pub fn add_item(&mut self, item: Item) -> Option<ItemId> {
        if self.board.item_at(item.cell).is_some() {
            return None;
        }
        self.items.last_id += 1;
        self.insert_item(self.items.last_id, item);
        Some(self.items.last_id)
    }

    /// Changes or moves an item. Returns false if the item no longer exists, or if its new cell
    /// holds another.
    pub fn replace_item(&mut self, id: ItemId, item: Item) -> bool {
        let has_room = self.board.item_at(item.cell).is_none_or(|there| there == id);
        let replaced = has_room && self.remove_item(id).is_some();
        if replaced {
            self.insert_item(id, item);
        }
        replaced
    }

    pub fn remove_item(&mut self, id: ItemId) -> Option<Item> {
        let item = self.items.by_id.remove(&id)?;
        self.board.set_item(item.cell, None);
        self.items.food -= u32::from(item.is_food());
        self.items.hash = self.items.hash.wrapping_sub(hash::of_item(id, &item));
        self.emit(|| WorldEvent::Item(id));
        Some(item)
    }

    fn insert_item(&mut self, id: ItemId, item: Item) {
        self.board.set_item(item.cell, Some(id));
        self.items.food += u32::from(item.is_food());
        self.items.hash = self.items.hash.wrapping_add(hash::of_item(id, &item));
        self.items.by_id.insert(id, item);
        self.emit(|| WorldEvent::Item(id));
    }
}
