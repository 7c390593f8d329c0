//! Items, which are food and whatever else mods put on the board, and where new food appears.

use super::{World, WorldEvent};
use crate::engine::hash::{fold, of_cell};
use crate::engine::{Cell, Color, Dir, ItemId, RandomStream, Shape, SpriteId};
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
    /// The way that its sprite faces.
    pub dir: Option<Dir>,
}

impl Item {
    /// Makes an item with the defaults for its kind. Food gives one point and one segment, and
    /// other kinds give nothing.
    pub fn of_kind(kind: Arc<str>, cell: Cell) -> Self {
        let worth = i64::from(&*kind == FOOD);
        Self {
            cell,
            kind,
            points: worth,
            grow: worth,
            solid: false,
            color: None,
            shape: None,
            sprite: None,
            dir: None,
        }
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
pub(in crate::engine) struct Items {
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
        self.items.hash = self.items.hash.wrapping_sub(hash_item(id, &item));
        self.emit(|| WorldEvent::Item(id));
        Some(item)
    }

    fn insert_item(&mut self, id: ItemId, item: Item) {
        self.board.set_item(item.cell, Some(id));
        self.items.food += u32::from(item.is_food());
        self.items.hash = self.items.hash.wrapping_add(hash_item(id, &item));
        self.items.by_id.insert(id, item);
        self.emit(|| WorldEvent::Item(id));
    }
}

/// How many random cells to try before picking among the eligible cells by index.
const TRIES: usize = 64;

// Placing food.
impl World {
    pub fn food_wanted(&self) -> u32 {
        self.food_wanted
    }

    pub fn set_food_wanted(&mut self, count: u32) {
        self.food_wanted = count;
    }

    /// Returns a random free cell that a living player can reach, or `None` if there is none.
    ///
    /// It draws cells from the whole board and takes the first eligible one. If it picked the nth
    /// eligible cell instead, one new wall would move all the food, and a level would play out
    /// differently after a small edit.
    pub fn random_free(&mut self, stream: &mut RandomStream) -> Option<Cell> {
        self.refresh_reach();
        if !self.board.has_eligible() {
            return None;
        }
        let (width, height) = self.board.size();
        for _ in 0..TRIES {
            let x = stream.below(width.into()) as u16;
            let cell = Cell::new(x, stream.below(height.into()) as u16);
            self.work += 1;
            if self.board.is_eligible(cell) {
                return Some(cell);
            }
        }
        self.board.nth_eligible(stream.below(self.board.eligible_count().into()) as u32)
    }

    #[inline]
    pub(in crate::engine) fn food_shortfall(&self) -> u32 {
        self.food_wanted.saturating_sub(self.items.food)
    }

    pub(in crate::engine) fn place_food(&mut self) -> Option<ItemId> {
        let cell = self.random_free(&mut RandomStream::for_food(self.seed, self.food_placed))?;
        self.food_placed += 1;
        self.add_item(Item::food(cell))
    }

    pub(in crate::engine) fn refresh_reach(&mut self) {
        if self.board.reach_is_stale() {
            self.board.find_reach(&self.player_heads());
            // The flood fill is much cheaper per cell than other work, so each cell is charged as
            // an eighth.
            if self.board.take_reach_charge() {
                self.work += self.board.area() as u64 / 8;
            }
        }
    }

    pub(in crate::engine) fn player_heads(&self) -> Vec<Cell> {
        self.living_players().map(|snake| snake.head()).collect()
    }
}

/// Returns the hash of the properties of an item that affect the rules.
pub fn hash_item(id: ItemId, item: &Item) -> u64 {
    let traits = [item.is_food().into(), item.solid.into(), item.points as u64, item.grow as u64];
    fold(fold(id, &[of_cell(item.cell)]), &traits)
}
