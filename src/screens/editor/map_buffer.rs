//! The characters of a map while it is being painted. Unlike a `Map`, it need not be valid.

use crate::engine::{Cell, Start};
use crate::level::grid::{FLOOR, WALL, heading, plain};
use std::collections::BTreeSet;

/// A column and a row, which may be off the map.
pub type Position = (i32, i32);

#[derive(Default)]
pub struct MapBuffer {
    pub width: i32,
    pub height: i32,
    /// One ASCII character for each cell, row by row.
    cells: Vec<u8>,
    /// The indices of the starts and portals, cached so that a mouse move need not search for them.
    pieces: BTreeSet<usize>,
    /// The cells that the current stroke has overwritten, with their old characters.
    covered: Vec<(usize, u8)>,
    /// The cells that have changed since the map was last drawn. `None` means all of them.
    changes: Option<Vec<usize>>,
}

pub fn is_start(c: u8) -> bool {
    matches!(c, b'^' | b'v' | b'<' | b'>')
}

pub fn is_portal(c: u8) -> bool {
    c.is_ascii_digit()
}

impl MapBuffer {
    fn new(width: i32, height: i32, cell: impl FnMut(Position) -> u8) -> Self {
        let positions = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let cells: Vec<u8> = positions.map(cell).collect();
        let pieces = (0..cells.len()).filter(|&at| is_start(cells[at]) || is_portal(cells[at]));
        Self { width, height, pieces: pieces.collect(), cells, ..Self::default() }
    }

    pub fn of_rows(rows: &[String]) -> Self {
        let rows: Vec<Vec<u8>> = rows.iter().map(|row| row.chars().map(plain).collect()).collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let cell = |(x, y): Position| rows[y as usize].get(x as usize).copied().unwrap_or(FLOOR);
        Self::new(width as i32, rows.len() as i32, cell)
    }

    /// Returns a resized copy. It grows or shrinks at the right and the bottom, and an outer wall
    /// moves with the edge.
    pub fn resized(&self, width: i32, height: i32) -> Self {
        let is_walled = |length: i32, at: &dyn Fn(i32) -> Position| {
            2 * (0..length).filter(|&along| self.get(at(along)) == Some(WALL)).count()
                > length as usize
        };
        let [top, bottom] = [0, self.height - 1].map(|y| is_walled(self.width, &|x| (x, y)));
        let [left, right] = [0, self.width - 1].map(|x| is_walled(self.height, &|y| (x, y)));
        let source = |at: i32, old: i32, new: i32, keeps_edge: bool| match keeps_edge {
            true if at == new - 1 => old - 1,
            true if at >= old - 1 => old,
            _ => at,
        };
        Self::new(width, height, |(x, y)| {
            let from =
                (source(x, self.width, width, right), source(y, self.height, height, bottom));
            let is_edge = (top && y == 0 || bottom && y == height - 1)
                || (left && x == 0 || right && x == width - 1);
            self.get(from).unwrap_or(if is_edge { WALL } else { FLOOR })
        })
    }

    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    pub fn index(&self, (x, y): Position) -> Option<usize> {
        let is_on = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if is_on { Some((y * self.width + x) as usize) } else { None }
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::new((index as i32 % self.width) as u16, (index as i32 / self.width) as u16)
    }

    pub fn nearest(&self, (x, y): Position) -> Position {
        (x.clamp(0, self.width - 1), y.clamp(0, self.height - 1))
    }

    pub fn get(&self, at: Position) -> Option<u8> {
        Some(self.cells[self.index(at)?])
    }

    /// Paints a cell. A position outside the map is ignored.
    pub fn set(&mut self, at: Position, c: u8) {
        if let Some(index) = self.index(at).filter(|&index| self.cells[index] != c) {
            self.covered.push((index, self.cells[index]));
            self.put(index, c);
        }
    }

    fn put(&mut self, index: usize, c: u8) {
        self.cells[index] = c;
        if is_start(c) || is_portal(c) {
            self.pieces.insert(index);
        } else {
            self.pieces.remove(&index);
        }
        if let Some(changes) = &mut self.changes {
            changes.push(index);
        }
    }

    /// Undoes the current stroke.
    pub fn roll_back(&mut self) {
        while let Some((index, c)) = self.covered.pop() {
            self.put(index, c);
        }
    }

    /// Commits the current stroke, and returns whether it painted anything.
    pub fn end_stroke(&mut self) -> bool {
        !std::mem::take(&mut self.covered).is_empty()
    }

    /// Returns the cells that were painted since the last call, or `None` on the first call.
    pub fn take_changes(&mut self) -> Option<Vec<usize>> {
        self.changes.replace(Vec::new())
    }

    /// Returns the starts in reading order.
    pub fn starts(&self) -> impl Iterator<Item = Start> {
        let start =
            |&at: &usize| Some(Start { cell: self.cell(at), dir: heading(self.cells[at].into())? });
        self.pieces.iter().filter_map(start)
    }

    /// Returns the digit of a portal that has only one end, or else the first unused digit.
    pub fn next_portal(&self) -> Option<u8> {
        let ends = |digit: u8| self.pieces.iter().filter(|&&at| self.cells[at] == digit).count();
        [1, 0].into_iter().find_map(|wanted| (b'1'..=b'9').find(|&digit| ends(digit) == wanted))
    }
}
