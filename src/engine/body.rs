//! A snake's cells, head first, with a hash that is updated incrementally.

use super::Cell;
use super::hash::of_cell;
use std::collections::VecDeque;

// This is a polynomial rolling hash: the sum of each cell's hash times BASE to the power of its
// index. It depends on the cells and their order, and not on the moves that led there.
const BASE: u64 = 0xd134_2543_de82_ef95;
/// The inverse of BASE modulo 2^64, found by Newton's method. It lowers `power` when the tail is
/// removed.
const INVERSE: u64 = {
    let mut inverse = BASE;
    while inverse.wrapping_mul(BASE) != 1 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(inverse.wrapping_mul(BASE)));
    }
    inverse
};

#[derive(Clone, Debug)]
pub struct Body {
    cells: VecDeque<Cell>,
    /// A copy of the first cell, which is much quicker to read.
    head: Cell,
    hash: u64,
    /// BASE to the power of the body's length.
    power: u64,
    /// The number of heads pushed so far. Each segment gets a serial number from it, which stays
    /// the same while the segment's index grows.
    head_serial: u32,
}

impl Body {
    pub fn new(head_first: impl DoubleEndedIterator<Item = Cell>) -> Self {
        let mut body = Self {
            cells: VecDeque::new(),
            head: Cell::default(),
            hash: 0,
            power: 1,
            head_serial: 0,
        };
        head_first.rev().for_each(|cell| body.push_head(cell));
        body
    }

    pub fn cells(&self) -> &VecDeque<Cell> {
        &self.cells
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn head(&self) -> Cell {
        self.head
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// Returns the serial number of the segment at `index`, where the head is at 0.
    #[inline]
    pub fn serial(&self, index: usize) -> u32 {
        self.head_serial.wrapping_sub(index as u32)
    }

    pub fn index_of(&self, serial: u32) -> usize {
        self.head_serial.wrapping_sub(serial) as usize
    }

    #[inline(always)]
    pub fn push_head(&mut self, cell: Cell) {
        self.head = cell;
        self.cells.push_front(cell);
        self.hash = self.hash.wrapping_mul(BASE).wrapping_add(of_cell(cell));
        self.power = self.power.wrapping_mul(BASE);
        self.head_serial = self.head_serial.wrapping_add(1);
    }

    /// Removes the last segment, and returns its cell.
    #[inline(always)]
    pub fn pop_tail(&mut self) -> Cell {
        let tail = self.cells.pop_back().expect("a segment");
        self.power = self.power.wrapping_mul(INVERSE);
        self.hash = self.hash.wrapping_sub(of_cell(tail).wrapping_mul(self.power));
        tail
    }

    /// Removes `count` segments from the tail. Spare capacity is freed, so that the limit on
    /// segments also limits memory.
    pub fn cut(&mut self, count: usize) {
        (0..count).for_each(|_| _ = self.pop_tail());
        if self.cells.capacity() > 4 * self.cells.len() {
            self.cells.shrink_to(2 * self.cells.len());
        }
    }

    pub fn move_head(&mut self, cell: Cell) {
        self.head = cell;
        let old = std::mem::replace(&mut self.cells[0], cell);
        self.hash = self.hash.wrapping_sub(of_cell(old)).wrapping_add(of_cell(cell));
    }

    #[cfg(test)]
    pub fn assert_consistent(&self) {
        assert_eq!(self.cells.front(), Some(&self.head));
        assert_eq!(self.hash, Self::new(self.cells.iter().copied()).hash);
    }
}
