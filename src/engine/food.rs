//! Chooses the cells on which food appears.

use super::{Cell, Item, ItemId, RandomStream, World};

/// How many random cells to try before picking among the eligible cells by index.
const TRIES: usize = 64;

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
    pub(super) fn food_shortfall(&self) -> u32 {
        self.food_wanted.saturating_sub(self.items.food)
    }

    pub(super) fn place_food(&mut self) -> Option<ItemId> {
        let cell = self.random_free(&mut RandomStream::for_food(self.seed, self.food_placed))?;
        self.food_placed += 1;
        self.add_item(Item::food(cell))
    }

    pub(super) fn refresh_reach(&mut self) {
        if self.board.reach_is_stale() {
            self.board.find_reach(&self.player_heads());
            // The flood fill is much cheaper per cell than other work, so each cell is charged as
            // an eighth.
            self.work +=
                if self.board.take_reach_debt() { self.board.area() as u64 / 8 } else { 0 };
        }
    }

    pub(super) fn player_heads(&self) -> Vec<Cell> {
        self.living_players().map(|snake| snake.head()).collect()
    }
}
