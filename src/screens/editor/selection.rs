//! The selected part of the map, and how it is marked, moved, cleared and pasted.
//!
//! A selection that has been moved or pasted remembers the cells that it covers. So moving it again
//! uncovers them, and a slip of the hand loses nothing.

use super::document::Document;
use super::map_buffer::{MapBuffer, Position};
use super::region::Region;
use crate::render::Rect;
use crate::text::Problem;
use std::sync::Arc;

pub struct Selection {
    /// In cells. It always lies within the map.
    pub area: Rect,
    /// What moving it will leave behind.
    beneath: Region,
    /// The level's text when the selection was made. Any other edit ends the selection.
    text: Arc<str>,
}

impl Selection {
    pub fn new(area: Rect, document: &Document) -> Self {
        Self { area, beneath: Region::floor(area), text: document.text().clone() }
    }

    pub fn is_current(&self, document: &Document) -> bool {
        Arc::ptr_eq(&self.text, document.text())
    }

    /// Paints a region as near to `corner` as it fits, and returns it as the new selection.
    pub fn paste(
        mut region: Region,
        corner: Position,
        document: &mut Document,
    ) -> Result<Self, Problem> {
        let map = &mut document.map;
        let Region { width, height, .. } = region;
        if width > map.width || height > map.height {
            return Err(Problem::error(format!(
                "{width} × {height} cells do not fit on this map; enlarge it under Level"
            )));
        }
        let area = within(map, Rect::new(corner.0, corner.1, width, height));
        let beneath = Region::copy(map, area);
        region.renumber_portals(map);
        region.paint(map, (area.x, area.y));
        document.finish_stroke();
        Ok(Self { area, beneath, text: document.text().clone() })
    }

    /// Removes the selected cells from the map.
    pub fn clear(self, document: &mut Document) {
        self.beneath.paint(&mut document.map, (self.area.x, self.area.y));
        document.finish_stroke();
    }
}

/// A drag of the Select tool.
pub enum SelectionDrag {
    Marking {
        from: Position,
        to: Position,
    },
    Moving {
        selection: Selection,
        contents: Region,
        /// The cell at which the drag began.
        grip: Position,
        /// Where the contents are now, and what they cover there.
        area: Rect,
        covered: Region,
    },
}

impl SelectionDrag {
    /// Picks up the selection if `at` is inside it, and otherwise starts to mark a new one.
    pub fn begin(selection: Option<Selection>, map: &MapBuffer, at: Position) -> Self {
        match selection {
            Some(selection) if selection.area.contains(at.0, at.1) => Self::Moving {
                contents: Region::copy(map, selection.area),
                grip: at,
                area: selection.area,
                covered: selection.beneath.clone(),
                selection,
            },
            _ => Self::Marking { from: map.nearest(at), to: map.nearest(at) },
        }
    }

    pub fn area(&self) -> Rect {
        match *self {
            Self::Marking { from: (x1, y1), to: (x2, y2) } => {
                Rect::new(x1.min(x2), y1.min(y2), (x1 - x2).abs() + 1, (y1 - y2).abs() + 1)
            }
            Self::Moving { area, .. } => area,
        }
    }

    pub fn extend(&mut self, map: &mut MapBuffer, at: Position) {
        match self {
            Self::Marking { to, .. } => *to = map.nearest(at),
            Self::Moving { selection, contents, grip, area, covered } => {
                let moved = within(map, selection.area.offset(at.0 - grip.0, at.1 - grip.1));
                if moved == *area {
                    return;
                }
                map.roll_back();
                selection.beneath.paint(map, (selection.area.x, selection.area.y));
                *area = moved;
                *covered = Region::copy(map, moved);
                contents.paint(map, (moved.x, moved.y));
            }
        }
    }

    pub fn finish(self, document: &mut Document) -> Selection {
        document.finish_stroke();
        let selection = Selection::new(self.area(), document);
        match self {
            Self::Marking { .. } => selection,
            Self::Moving { covered, .. } => Selection { beneath: covered, ..selection },
        }
    }

    /// Returns the selection that was being moved, as it was before the drag.
    pub fn cancel(self) -> Option<Selection> {
        match self {
            Self::Marking { .. } => None,
            Self::Moving { selection, .. } => Some(selection),
        }
    }
}

/// Shifts an area, which is no larger than the map, until it lies within the map.
fn within(map: &MapBuffer, area: Rect) -> Rect {
    Rect { x: area.x.clamp(0, map.width - area.w), y: area.y.clamp(0, map.height - area.h), ..area }
}
