//! The editor's camera: which part of the map is visible, and at what zoom. Lengths are in pixels.

use super::map_buffer::{MapBuffer, Position};
use crate::render::Rect;
use crate::ui::Point;

#[derive(Default)]
pub struct Viewport {
    /// The area of the screen that the board is drawn in.
    pub area: Rect,
    /// The map's size in cells.
    size: (i32, i32),
    /// The space that is kept free around the board, for its border.
    margin: i32,
    /// The side of a cell, or `None` while the whole board is fitted to the area.
    zoom: Option<f32>,
    /// The point of the map that is at the centre of the area, in cells.
    focus: (f32, f32),
}

impl Viewport {
    /// Updates the layout, and must be called before each frame is drawn. `scale` is the UI's scale
    /// factor.
    pub fn lay_out(&mut self, area: Rect, map: &MapBuffer, scale: f32) {
        if self.size != (map.width, map.height) {
            self.fit();
        }
        self.area = area;
        self.size = (map.width, map.height);
        self.margin = ((12.0 * scale) as i32).max(1);
        self.pan(0.0, 0.0);
    }

    pub fn fit(&mut self) {
        self.zoom = None;
    }

    fn fitted(&self) -> i32 {
        let room = self.area.inset(self.margin, self.margin);
        let side = (room.w / self.size.0.max(1)).min(room.h / self.size.1.max(1));
        side.min(6 * self.margin).max(1)
    }

    fn cell_side(&self) -> i32 {
        self.zoom.map_or(0, |zoom| zoom.round() as i32).max(self.fitted())
    }

    /// Converts a rectangle of cells to pixels on the screen.
    pub fn place(&self, cells: Rect) -> Rect {
        let (x, y) = self.area.center();
        let side = self.cell_side();
        let origin = |middle: f32, focus: f32| (middle - focus * side as f32).round() as i32;
        let (left, top) = (origin(x, self.focus.0), origin(y, self.focus.1));
        Rect::new(left + cells.x * side, top + cells.y * side, cells.w * side, cells.h * side)
    }

    pub fn board(&self) -> Rect {
        self.place(Rect::new(0, 0, self.size.0, self.size.1))
    }

    pub fn position(&self, at: Point) -> Position {
        let board = self.board();
        let side = self.cell_side();
        ((at.x - board.x).div_euclid(side), (at.y - board.y).div_euclid(side))
    }

    /// Pans the board, and stops at its edges.
    pub fn pan(&mut self, right: f32, down: f32) {
        let side = self.cell_side() as f32;
        let along = |focus: f32, pixels: f32, cells: i32, room: i32| {
            let half = ((room / 2 - self.margin) as f32 / side).min(cells as f32 / 2.0);
            (focus - pixels / side).max(half).min(cells as f32 - half)
        };
        self.focus = (
            along(self.focus.0, right, self.size.0, self.area.w),
            along(self.focus.1, down, self.size.1, self.area.h),
        );
    }

    /// Zooms by `factor`, and keeps the point under `pivot` in place.
    pub fn zoom(&mut self, factor: f32, pivot: (f32, f32)) {
        let before = self.cell_side() as f32;
        let (x, y) = self.area.center();
        let zoom = (self.zoom.unwrap_or(before) * factor).min(10.0 * self.margin as f32);
        self.zoom = if zoom > self.fitted() as f32 { Some(zoom) } else { None };
        let growth = self.cell_side() as f32 / before - 1.0;
        self.pan((x - pivot.0) * growth, (y - pivot.1) * growth);
    }

    /// Zooms in one step if `inward` is 1, and out if it is -1. Cells are whole pixels, so the step
    /// is rounded to change their size by at least one.
    pub fn step(&mut self, inward: i32, pivot: (f32, f32)) {
        let side = self.cell_side() as f32;
        self.zoom = Some(side);
        let wanted = if inward > 0 { (side * 1.3).ceil() } else { (side / 1.3).floor() };
        self.zoom(wanted / side, pivot);
    }

    /// Pans just enough to show this cell and its neighbours.
    pub fn reveal(&mut self, (x, y): Position) {
        let wanted = self.place(Rect::new(x - 1, y - 1, 3, 3));
        let kept = wanted.kept_inside(self.area);
        self.pan((kept.x - wanted.x) as f32, (kept.y - wanted.y) as f32);
    }
}
