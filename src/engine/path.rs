//! Finds shortest paths on the board, for `board.path`.

use super::board::Board;
use super::{Cell, Dir, Tile};

/// The buffers of the breadth-first search in `World::path`. They are reused, so that a short
/// search is cheap even on a large board.
#[derive(Debug, Default)]
pub(super) struct PathSearch {
    /// For each cell, the `number` of the last search that visited it. This saves clearing the
    /// list.
    seen_by: Vec<u64>,
    number: u64,
    /// The open cells that have been reached, nearest first, each with the first step towards it.
    reached: Vec<(Cell, Option<Dir>)>,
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
        self.reached.clear();
        self.reached.push((from, None));
        let mut visited = 0;
        let mut distance = 0;
        while visited < self.reached.len() {
            distance += 1;
            let end_of_ring = self.reached.len();
            while visited < end_of_ring {
                let (cell, first) = self.reached[visited];
                visited += 1;
                // This is written out, since each step is much simpler for a known direction.
                let found = if self.try_step(board, (cell, first), Dir::Up, to) {
                    Dir::Up
                } else if self.try_step(board, (cell, first), Dir::Down, to) {
                    Dir::Down
                } else if self.try_step(board, (cell, first), Dir::Left, to) {
                    Dir::Left
                } else if self.try_step(board, (cell, first), Dir::Right, to) {
                    Dir::Right
                } else {
                    continue;
                };
                *work += visited as u64;
                return Some((first.or(Some(found)), distance));
            }
        }
        *work += visited as u64;
        None
    }

    /// Returns whether a step leads to `goal`. If it leads to a new open cell, that is added.
    #[inline(always)]
    fn try_step(
        &mut self,
        board: &Board,
        (cell, first): (Cell, Option<Dir>),
        dir: Dir,
        goal: Cell,
    ) -> bool {
        let Some(next) = board.step(cell, dir) else { return false };
        if next == goal {
            return true;
        }
        let is_new =
            std::mem::replace(&mut self.seen_by[board.index(next)], self.number) != self.number;
        if is_new && !matches!(board.tile(next), Tile::Wall) && board.segments_at(next) == 0 {
            self.reached.push((next, first.or(Some(dir))));
        }
        false
    }
}
