//! A rectangle of map cells that has been copied, and its text on the clipboard.

use super::map_buffer::{MapBuffer, Position};
use crate::engine::limits::BOARD_SIDE;
use crate::level::grid::{FLOOR, plain};
use crate::render::Rect;
use crate::text::Problem;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub width: i32,
    pub height: i32,
    /// The map's characters, in reading order.
    cells: Vec<u8>,
}

/// Returns the cells of an area, in reading order.
fn positions(area: Rect) -> impl Iterator<Item = Position> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| (x, y)))
}

impl Region {
    pub fn copy(map: &MapBuffer, area: Rect) -> Self {
        let cells = positions(area).map(|at| map.get(at).unwrap_or(FLOOR)).collect();
        Self { width: area.w, height: area.h, cells }
    }

    /// Returns a region of the area's size that is all floor.
    pub fn floor(area: Rect) -> Self {
        Self { width: area.w, height: area.h, cells: positions(area).map(|_| FLOOR).collect() }
    }

    /// Reads rows of map characters. They may be quoted, as they are in a level's file.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let text = text.trim_start_matches('\u{feff}').trim_matches(['\r', '\n']);
        let rows: Vec<&str> = if text.contains('"') {
            text.lines().filter_map(|line| line.split('"').nth(1)).take(BOARD_SIDE + 1).collect()
        } else {
            text.lines().take(BOARD_SIDE + 1).collect()
        };
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let is_map_text = |row: &&str| row.chars().all(|character| plain(character) != b'?');
        if width == 0 || !rows.iter().all(is_map_text) {
            return Err(Problem::error("the clipboard holds no part of a map"));
        }
        if width.max(rows.len()) > BOARD_SIDE {
            let limit = format!("the limit of {BOARD_SIDE} × {BOARD_SIDE} cells");
            return Err(Problem::error(format!("the clipboard's map is past {limit}")));
        }
        let mut cells = Vec::new();
        for row in &rows {
            cells.extend(row.chars().map(plain).chain(std::iter::repeat(FLOOR)).take(width));
        }
        Ok(Self { width: width as i32, height: rows.len() as i32, cells })
    }

    pub fn to_text(&self) -> String {
        let rows = self.cells.chunks(self.width as usize).map(String::from_utf8_lossy);
        rows.collect::<Vec<_>>().join("\n")
    }

    /// Paints it on the map, with its top left cell at `corner`.
    pub fn paint(&self, map: &mut MapBuffer, (x, y): Position) {
        let area = Rect::new(x, y, self.width, self.height);
        for (at, &character) in positions(area).zip(&self.cells) {
            map.set(at, character);
        }
    }

    /// Gives a free digit to each portal that would otherwise have more than two ends on the map.
    /// If all nine digits are taken, the portal becomes floor.
    pub fn renumber_portals(&mut self, map: &MapBuffer) {
        let count = |cells: &[u8], digit: u8| cells.iter().filter(|&&it| it == digit).count();
        let digits = b'1'..=b'9';
        let original = self.cells.clone();
        let mut free =
            digits.clone().filter(|&it| count(map.cells(), it) + count(&original, it) == 0);
        for digit in digits {
            let (here, on_map) = (count(&original, digit), count(map.cells(), digit));
            if here == 0 || on_map == 0 || here + on_map <= 2 {
                continue;
            }
            let replacement = free.next().unwrap_or(FLOOR);
            for cell in self.cells.iter_mut().filter(|cell| **cell == digit) {
                *cell = replacement;
            }
        }
    }
}
