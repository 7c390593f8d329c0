use super::{Cell, Dir, Tile, World};
use std::collections::VecDeque;

/// The buffers of the breadth-first search in [`World::path`]. They are reused, so that a short
/// search is cheap even on a large board.
#[derive(Debug, Default)]
pub(super) struct Search {
    /// For each cell, the `number` of the last search that visited it. This saves clearing the
    /// list.
    seen_by: Vec<u64>,
    number: u64,
    queue: VecDeque<(Cell, Option<Dir>, u32)>,
}

impl World {
    /// Finds a shortest path that avoids walls and snakes, and returns its first step and its
    /// length. The cells `from` and `to` may themselves be blocked. Ties are broken in the order
    /// up, down, left, right.
    pub fn path(&mut self, from: Cell, to: Cell) -> Option<(Option<Dir>, u32)> {
        if from == to {
            return Some((None, 0));
        }
        let Self { board, search, work, .. } = self;
        search.seen_by.resize(board.area(), 0);
        search.number += 1;
        search.seen_by[board.index(from)] = search.number;
        search.queue.clear();
        search.queue.push_back((from, None, 0));
        while let Some((cell, first, distance)) = search.queue.pop_front() {
            *work += 1;
            for dir in Dir::ALL {
                let Some(next) = board.step(cell, dir) else { continue };
                let first = first.or(Some(dir));
                if next == to {
                    return Some((first, distance + 1));
                }
                let seen_by =
                    std::mem::replace(&mut search.seen_by[board.index(next)], search.number);
                let is_open = board.tile(next) != Tile::Wall && board.segments_at(next) == 0;
                if seen_by != search.number && is_open {
                    search.queue.push_back((next, first, distance + 1));
                }
            }
        }
        None
    }
}
