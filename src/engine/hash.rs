//! The hash of a game's state, which a replay's checkpoints hold. It covers everything that affects
//! the rules, and no names or colours.
//!
//! The hashes of walls, items, bodies and dead snakes are kept as running sums, so computing the
//! hash takes the same time on a board of any size.

use super::{Cell, Item, ItemId, Snake, World};

/// Scrambles a word with SplitMix64. The mapping is one-to-one, and each input bit affects every
/// output bit.
#[inline]
pub fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// Hashes a list of words, starting from `start`.
pub fn fold(start: u64, words: &[u64]) -> u64 {
    words.iter().fold(mix(start), |hash, &word| mix(hash ^ word))
}

pub fn fold_text(start: u64, text: &str) -> u64 {
    text.bytes().fold(fold(start, &[text.len() as u64]), |hash, byte| mix(hash ^ u64::from(byte)))
}

#[inline]
pub fn of_cell(cell: Cell) -> u64 {
    mix(u64::from(cell.y) << 16 | u64::from(cell.x))
}

pub fn of_item(id: ItemId, item: &Item) -> u64 {
    let traits = [item.is_food().into(), item.solid.into(), item.points as u64, item.grow as u64];
    fold(fold(id, &[of_cell(item.cell)]), &traits)
}

pub fn of_snake(snake: &Snake) -> u64 {
    let flags = u64::from(snake.is_alive()) << 4 | (snake.dir as u64) << 2 | snake.last_move as u64;
    let counts = [snake.body.len() as u64, snake.growth as u64, snake.score as u64];
    fold(fold(snake.id.into(), &[flags, snake.eaten.into(), snake.body.hash()]), &counts)
}

impl World {
    pub fn hash(&self) -> u64 {
        self.hash_at(self.tick, self.time_ms)
    }

    /// Like [`Self::hash`], but ignores the tick and the time. It tells whether a tick changed
    /// anything else.
    pub fn hash_without_clock(&self) -> u64 {
        self.hash_at(0, 0)
    }

    fn hash_at(&self, tick: u32, time_ms: u64) -> u64 {
        let on_board = self.on_board.iter().map(|&id| of_snake(self.snake(id)));
        let snakes = on_board.fold(self.off_board_hash, u64::wrapping_add);
        let (width, height) = self.board.size();
        let shape =
            u64::from(self.board.wraps()) << 32 | u64::from(height) << 16 | u64::from(width);
        let clock = fold(tick.into(), &[time_ms, self.interval_ms.into()]);
        let food = [self.food_wanted.into(), self.food_placed];
        fold(fold(clock, &food), &[shape, self.board.tiles_hash(), self.items.hash, snakes])
    }

    /// Recomputes all incrementally updated values from scratch, and panics if any differs.
    #[cfg(test)]
    pub fn assert_consistent(&self) {
        let sum = |hashes: &mut dyn Iterator<Item = u64>| hashes.fold(0, u64::wrapping_add);
        let off_board = self.snakes.iter().filter(|snake| !self.on_board.contains(&snake.id));
        assert_eq!(self.off_board_hash, sum(&mut off_board.map(of_snake)));
        assert_eq!(self.items.hash, sum(&mut self.items().map(|(id, item)| of_item(id, item))));
        let food = self.items().filter(|(_, item)| item.is_food()).count();
        assert_eq!(self.items.food as usize, food);
        assert_eq!(self.segments, self.snakes.iter().map(|snake| snake.body.len()).sum::<usize>());
        assert!(self.on_board.is_sorted());
        for snake in &self.snakes {
            snake.body.assert_consistent();
            assert!(!snake.is_alive() || self.on_board.contains(&snake.id));
        }
        let segments = self.on_board.iter().flat_map(|&id| self.snake(id).tagged_cells());
        let items = self.items().map(|(id, item)| (item.cell, id));
        self.board.assert_consistent(segments, items, &self.player_heads());
    }
}
