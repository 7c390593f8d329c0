//! Finds shortest paths on the board, for `board.path`.

use super::board::Board;
use super::{Cell, Dir, Tile};
use std::collections::VecDeque;

/// The buffers of the breadth-first search in `World::path`. They are reused, so that a short
/// search is cheap even on a large board.
#[derive(Debug, Default)]
pub(super) struct PathSearch {
    /// For each cell, the `number` of the last search that visited it. This saves clearing the
    /// list.
    seen_by: Vec<u64>,
    number: u64,
    queue: VecDeque<(Cell, Option<Dir>, u32)>,
}

impl PathSearch {
    /// Runs one search, and adds the number of cells that it visited to `work`.
    pub fn run(
        &mut self,
        board: &Board,
        from: Cell,
        to: Cell,
        work: &mut u64,
    ) -> Option<(Option<Dir>, u32)> {
        if from == to {
            return Some((None, 0));
        }

        self.seen_by.resize(board.area(), 0);
        self.number += 1;
        self.seen_by[board.index(from)] = self.number;
        self.queue.clear();
        self.queue.push_back((from, None, 0));
        while let Some((cell, first, distance)) = self.queue.pop_front() {
            *work += 1;
            for dir in Dir::ALL {
                let Some(next) = board.step(cell, dir) else { continue };
                let first = first.or(Some(dir));
                if next == to {
                    return Some((first, distance + 1));
                }
                let seen_by = std::mem::replace(&mut self.seen_by[board.index(next)], self.number);
                let is_open = board.tile(next) != Tile::Wall && board.segments_at(next) == 0;
                if seen_by != self.number && is_open {
                    self.queue.push_back((next, first, distance + 1));
                }
            }
        }
        None
    }
}
