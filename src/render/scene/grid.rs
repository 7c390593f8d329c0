//! Maps cells to pixels: the size of a cell, and how a large board scrolls.

use super::View;
use crate::engine::Cell;
use crate::frame::{Camera, Frame};
use crate::render::{Point, Rect};
use std::ops::Range;

/// The minimum cell size, in CSS pixels. A board that would need smaller cells scrolls instead.
const MIN_CELL: i32 = 6;
/// The minimum cell size with several players. It is lower, because scrolling can leave one of them
/// out of view.
const MIN_SHARED_CELL: i32 = 3;

/// Where the board lies on the canvas. All values are in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Grid {
    /// The side of a cell. It is a whole number of pixels, so that tiles stay crisp.
    pub cell: i32,
    /// The bounds of the whole board, which may extend far outside the canvas.
    pub board: Rect,
    /// The visible part of the board.
    pub viewport: Rect,
    /// The thickness of the rail, which is the frame around the board.
    pub rail: i32,
    /// How many pixels right and down a mod's camera shifts the image of a wrapping board.
    pub roll: (i32, i32),
    /// Whether a camera rolls the board, so that its edges meet in a seam that must not show.
    pub is_seamless: bool,
}

impl Grid {
    /// Places the board in `room`, at the size at which it fits `usual_room`. `heads` holds the
    /// positions of the players' heads in cells, for scrolling.
    pub fn new(
        room: Rect,
        usual_room: Rect,
        frame: &Frame,
        glide: f32,
        heads: &[Point],
        zoom: f32,
        view: &View,
    ) -> Self {
        let margin = Self::margin(if view.is_compact { zoom * 0.4 } else { zoom });
        let margin = margin.min(usual_room.w.min(usual_room.h) / 12);
        let (columns, rows) = (i32::from(frame.width), i32::from(frame.height));
        let rail = |cell: i32| (cell / 3).max(3).min(margin * 2 / 3);
        if let Some(placed) = view.placed {
            let cell = (placed.w / columns.max(1)).max(1);
            let board = Rect { w: columns * cell, h: rows * cell, ..placed };
            let viewport = board.intersect(room);
            return Self {
                cell,
                board,
                viewport,
                rail: rail(cell),
                roll: (0, 0),
                is_seamless: false,
            };
        }
        let room = room.inset(margin, margin);
        let usual_room = usual_room.inset(margin, margin);
        let fitted = (usual_room.w / columns.max(1)).min(usual_room.h / rows.max(1));
        let smallest = match frame.players {
            _ if view.whole_board => 1,
            0 | 1 => (MIN_CELL as f32 * view.density) as i32,
            _ => (MIN_SHARED_CELL as f32 * view.density) as i32,
        };
        let cell = if fitted < smallest.max(1) { (20.0 * zoom) as i32 } else { fitted };
        let cell = cell.min((72.0 * zoom) as i32);

        let mut board = room.centered(columns * cell, rows * cell);
        let camera = camera(frame, glide);
        let (x, y) = camera
            .unwrap_or_else(|| focus(frame, heads, view.followed, (room.w / cell, room.h / cell)));
        let follow = |focus: f32, start: i32, shown: i32, whole: i32| {
            let hidden = ((focus + 0.5) * cell as f32) as i32 - shown / 2;
            start - hidden.clamp(0, whole - shown)
        };
        if board.w > room.w {
            board.x = follow(x, room.x, room.w, board.w);
        }
        if board.h > room.h {
            board.y = follow(y, room.y, room.h, board.h);
        }
        let viewport = board.intersect(room);
        let rolls = camera.is_some() && frame.wrap && viewport == board && !board.is_empty();
        let roll = |focus: f32, whole: i32| {
            (whole / 2 - ((focus + 0.5) * cell as f32) as i32).rem_euclid(whole)
        };
        Self {
            cell,
            board,
            viewport,
            roll: if rolls { (roll(x, board.w), roll(y, board.h)) } else { (0, 0) },
            is_seamless: rolls,
            rail: rail(cell),
        }
    }

    /// Returns the space to leave around the board for the rail, in pixels.
    pub fn margin(zoom: f32) -> i32 {
        (15.0 * zoom) as i32
    }

    /// Returns the side of a cell as a float.
    pub fn size(&self) -> f32 {
        self.cell as f32
    }

    pub fn rect(&self, cell: Cell) -> Rect {
        let (x, y) = (i32::from(cell.x) * self.cell, i32::from(cell.y) * self.cell);
        Rect::new(self.board.x + x, self.board.y + y, self.cell, self.cell)
    }

    /// Converts a position in cells to pixels. `(0, 0)` is the centre of the top left cell.
    pub fn point(&self, (x, y): Point) -> Point {
        let along = |start: i32, cells: f32| start as f32 + (cells + 0.5) * self.size();
        (along(self.board.x, x), along(self.board.y, y))
    }

    /// Returns where a rectangle on the board appears after the camera's `roll` is applied.
    pub fn rolled(&self, rect: Rect) -> Rect {
        let Self { board, roll, .. } = *self;
        if roll == (0, 0) {
            return rect;
        }
        let along = |at: i32, start: i32, whole: i32| start + (at - start).rem_euclid(whole);
        let (x, y) =
            (along(rect.x + roll.0, board.x, board.w), along(rect.y + roll.1, board.y, board.h));
        Rect { x, y, ..rect }
    }

    /// Returns the offsets at which to draw something with these bounds. The first is `(0, 0)`. On a
    /// seamless board, the others bring back what hangs over an edge.
    pub fn copies(&self, bounds: Rect) -> impl Iterator<Item = (i32, i32)> + use<> {
        let board = self.board;
        let wraps = self.is_seamless && bounds.w <= board.w && bounds.h <= board.h;
        let back = |start: i32, end: i32, whole: i32| match wraps {
            true if start < 0 && end > 0 => Some(whole),
            true if start < whole && end > whole => Some(-whole),
            _ => None,
        };
        let right = back(bounds.x - board.x, bounds.right() - board.x, board.w);
        let down = back(bounds.y - board.y, bounds.bottom() - board.y, board.h);
        [Some((0, 0)), right.map(|x| (x, 0)), down.map(|y| (0, y)), right.zip(down)]
            .into_iter()
            .flatten()
    }

    /// Like [`Self::point`], but applies the camera's `roll`.
    pub fn rolled_point(&self, place: Point) -> Point {
        let (x, y) = self.point(place);
        let from = Rect::new(x as i32, y as i32, 1, 1);
        let to = self.rolled(from);
        (x + (to.x - from.x) as f32, y + (to.y - from.y) as f32)
    }

    pub fn cell_at(&self, x: i32, y: i32) -> Option<Cell> {
        let index = |pixels: i32, whole: i32| (pixels.rem_euclid(whole) / self.cell) as u16;
        let (left, top) = (self.board.x + self.roll.0, self.board.y + self.roll.1);
        let inside = self.viewport.contains(x, y);
        inside.then(|| Cell::new(index(x - left, self.board.w), index(y - top, self.board.h)))
    }

    pub fn visible(&self) -> Visible {
        let span = |hidden: i32, shown: i32| {
            (hidden / self.cell) as u16..((hidden + shown + self.cell - 1) / self.cell) as u16
        };
        Visible {
            columns: span(self.viewport.x - self.board.x, self.viewport.w),
            rows: span(self.viewport.y - self.board.y, self.viewport.h),
        }
    }
}

/// The cells that are at least partly visible.
pub struct Visible {
    pub columns: Range<u16>,
    pub rows: Range<u16>,
}

impl Visible {
    pub fn count(&self) -> usize {
        self.columns.len() * self.rows.len()
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.columns.contains(&cell.x) && self.rows.contains(&cell.y)
    }

    /// Returns a cell's index among the visible cells, row by row, or `None` if it is not visible.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        self.contains(cell).then(|| {
            let (x, y) = (cell.x - self.columns.start, cell.y - self.rows.start);
            usize::from(y) * self.columns.len() + usize::from(x)
        })
    }
}

/// Returns the position of a mod's camera, interpolated from the previous tick. On a wrapping board
/// it takes the shorter way round.
fn camera(frame: &Frame, glide: f32) -> Option<Point> {
    let Camera { at, before } = frame.drawing.camera?;
    let along = |axis: usize, side: u16| {
        let side = f32::from(side);
        let way = at[axis] - before[axis];
        let way = if frame.wrap { way - (way / side).round() * side } else { way };
        at[axis] - way * (1.0 - glide)
    };
    Some((along(0, frame.width), along(1, frame.height)))
}

/// Returns the position to centre a scrolling board on. That is the midpoint of the living players,
/// but only as far as the followed player stays inside a viewport of `columns` by `rows` cells.
fn focus(frame: &Frame, heads: &[Point], followed: usize, (columns, rows): (i32, i32)) -> Point {
    let lives = |&seat: &usize| frame.snakes[seat].state.alive;
    let living = || (0..heads.len()).filter(lives);
    let followed = Some(followed).filter(|&it| it < heads.len());
    // Follow the chosen player while it lives, and otherwise the first that does.
    let first = followed.filter(lives).or(living().next()).or(followed);
    let Some(first) = first.map(|seat| heads[seat]) else { return (0.0, 0.0) };
    let midst = |axis: fn(Point) -> f32, cells: i32| {
        let offsets = living().map(|seat| axis(heads[seat]) - axis(first));
        let (low, high) = offsets.fold((0.0, 0.0), |(low, high), it| (it.min(low), it.max(high)));
        let reach = cells as f32 * 0.4;
        axis(first) + ((low + high) / 2.0).clamp(-reach, reach)
    };
    (midst(|place| place.0, columns), midst(|place| place.1, rows))
}
