//! The board under the mouse, a finger or the keys' cursor.

use super::brush::{Brush, Ink, Stroke, Tool, dot};
use super::camera::Camera;
use super::checker::Checker;
use super::document::Document;
use super::picture::Picture;
use super::sheet::Position;
use crate::app::{Event, Key, Point, Ui};
use crate::render::Rect;

/// How many cells the cursor moves with Shift.
const LEAP: i32 = 5;

#[derive(Default)]
pub struct Easel {
    pub brush: Brush,
    pub camera: Camera,
    pub cursor: Position,
    /// Whether the keys moved the cursor last, and not the mouse.
    pub by_keys: bool,
    pointer: Option<Point>,
    grip: Option<Grip>,
    picture: Picture,
}

enum Grip {
    Painting(Stroke),
    Panning,
}

impl Easel {
    pub fn is_held(&self) -> bool {
        self.grip.is_some()
    }

    /// The cursor's cell, unless the mouse has left the board or a finger has lifted.
    pub fn pointed_at(&self, ui: &Ui) -> Option<Position> {
        let shown = self.camera.board().intersect(self.camera.area);
        let is_over = ui.pointer().is_some_and(|at| shown.contains(at.x, at.y));
        (self.by_keys || is_over || self.is_held()).then_some(self.cursor)
    }

    /// How many columns and rows the line or the rectangle under way takes.
    pub fn span(&self) -> Option<Position> {
        let Some(Grip::Painting(Stroke { brush, from, to, .. })) = &self.grip else { return None };
        brush.spans().then(|| ((to.0 - from.0).abs() + 1, (to.1 - from.1).abs() + 1))
    }

    /// Says whether there is anything new to draw.
    pub fn handle(&mut self, event: Event, document: &mut Document) -> bool {
        match event {
            Event::MouseDown(at) if self.camera.area.contains(at.x, at.y) => {
                self.release(document);
                self.point_at(at, document);
                let position = self.camera.position(at);
                self.press(self.brush, position, document);
                self.grip.get_or_insert(Grip::Panning);
            }
            // A mouse that is only nudged must not take over a stroke of the keys.
            Event::MouseMove(_) | Event::MouseUp(_) if self.by_keys && self.is_held() => {
                return false;
            }
            Event::MouseMove(at) => return self.point_at(at, document),
            Event::MouseUp(at) if self.is_held() => {
                self.point_at(at, document);
                self.release(document);
            }
            Event::Pinch { from, to } => {
                self.cancel(document);
                let [(before, (x1, y1)), (after, (x2, y2))] = [from, to].map(|[a, b]| {
                    let spread = ((a.x - b.x) as f32).hypot((a.y - b.y) as f32).max(1.0);
                    (spread, ((a.x + b.x) as f32 / 2.0, (a.y + b.y) as f32 / 2.0))
                });
                self.camera.pan(x2 - x1, y2 - y1);
                self.camera.zoom(after / before, (x2, y2));
            }
            Event::Wheel(notches) => self.zoom(-notches),
            Event::Key { key, repeat, shift } => self.key(key, repeat, shift, document),
            _ => return false,
        }
        true
    }

    fn key(&mut self, key: Key, repeat: bool, shift: bool, document: &mut Document) {
        let here = document.sheet.nearest(self.cursor);
        match key {
            Key::Arrow(dir) => {
                let ((dx, dy), far) = (dir.delta(), if shift { LEAP } else { 1 });
                let to = (here.0 + dx as i32 * far, here.1 + dy as i32 * far);
                self.show(document.sheet.nearest(to));
                if let Some(Grip::Painting(stroke)) = &mut self.grip {
                    stroke.extend(&mut document.sheet, self.cursor);
                }
                return;
            }
            _ if repeat => return,
            Key::Enter | Key::Space if self.is_held() => self.release(document),
            Key::Enter | Key::Space => {
                self.press(self.brush, here, document);
                let is_fill = self.brush.tool == Tool::Fill && self.brush.paint().is_some();
                if is_fill || key == Key::Space && !self.brush.spans() {
                    self.release(document);
                }
            }
            Key::Delete | Key::Backspace => {
                self.release(document);
                self.press(
                    Brush { ink: Ink::Floor, tool: Tool::Pen, ..self.brush },
                    here,
                    document,
                );
                self.release(document);
            }
            _ => return,
        }
        self.show(here);
    }

    /// Puts the cursor there, and brings it into view.
    pub fn show(&mut self, at: Position) {
        (self.cursor, self.by_keys) = (at, true);
        self.camera.reveal(at);
    }

    /// Around the mouse if it is over the board's area, or else around the cursor or the middle.
    pub fn zoom(&mut self, inward: i32) {
        let area = self.camera.area;
        let pivot = match self.pointer.filter(|at| area.contains(at.x, at.y)) {
            _ if self.by_keys => self.camera.place(dot(self.cursor)).center(),
            Some(at) => (at.x as f32, at.y as f32),
            None => area.center(),
        };
        self.camera.step(inward, pivot);
    }

    fn point_at(&mut self, at: Point, document: &mut Document) -> bool {
        let (before, position) = (self.pointer.replace(at).unwrap_or(at), self.camera.position(at));
        let has_moved = position != self.camera.position(before) || self.by_keys;
        (self.cursor, self.by_keys) = (document.sheet.nearest(position), false);
        match &mut self.grip {
            Some(Grip::Panning) => {
                self.camera.pan((at.x - before.x) as f32, (at.y - before.y) as f32)
            }
            Some(Grip::Painting(stroke)) => stroke.extend(&mut document.sheet, position),
            None => return has_moved,
        }
        true
    }

    fn press(&mut self, brush: Brush, at: Position, document: &mut Document) {
        if brush.tool != Tool::Hand {
            self.grip = Stroke::begin(brush, &mut document.sheet, at).map(Grip::Painting);
        }
    }

    /// Ends the stroke under way, if there is one.
    pub fn release(&mut self, document: &mut Document) {
        if let Some(Grip::Painting(stroke)) = self.grip.take() {
            stroke.finish(&mut document.sheet);
            document.finish_stroke();
        }
    }

    pub fn cancel(&mut self, document: &mut Document) {
        self.grip = None;
        document.sheet.roll_back();
    }

    /// The level alone, with what is wrong with it.
    pub fn draw_level(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        document: &mut Document,
        checker: &Checker,
    ) {
        self.camera.frame(ui.pixels(rect), &document.sheet, ui.scale);
        self.cursor = document.sheet.nearest(self.cursor);
        self.picture.draw(ui, document, &self.camera, &checker.unreachable);
        let (theme, scale) = (ui.theme, ui.scale);
        ui.canvas.clipped(self.camera.area, |canvas| {
            for finding in checker.findings.iter().rev() {
                let Some(cell) = finding.cell else { continue };
                let place = self.camera.place(dot((cell.x.into(), cell.y.into())));
                let color = if finding.problem.is_error() { theme.danger } else { theme.accent };
                let radius = (place.w as f32 * 0.8).max(9.0 * scale);
                canvas.ring(place.center(), radius, (3.0 * scale).max(2.0), color);
            }
        });
    }

    /// The mirrors, the shape under way and the cursor.
    pub fn draw_guides(&self, ui: &mut Ui, document: &Document) {
        let (camera, sheet, theme) = (&self.camera, &document.sheet, ui.theme);
        let (board, line) = (camera.board(), (2.0 * ui.scale).round().max(1.0));
        let cursor = self.pointed_at(ui).filter(|_| self.by_keys || self.brush.tool != Tool::Hand);
        let least = (10.0 * ui.scale) as i32;
        ui.canvas.clipped(camera.area, |canvas| {
            let axes = [board.centered(line as i32, board.h), board.centered(board.w, line as i32)];
            for (axis, _) in axes.into_iter().zip(self.brush.mirrors).filter(|it| it.1) {
                canvas.fill(axis, theme.accent.fade(0.45));
            }
            if let Some(Grip::Painting(stroke)) = &self.grip {
                for (image, _) in
                    stroke.shape().into_iter().flat_map(|it| stroke.brush.images(sheet, it))
                {
                    canvas.fill(camera.place(image), theme.accent.fade(0.5));
                }
            }
            for (image, flips) in
                cursor.into_iter().flat_map(|at| self.brush.images(sheet, dot(at)))
            {
                let place = camera.place(image);
                let place = place.centered(place.w.max(least), place.h.max(least));
                let color = if self.is_held() { theme.accent } else { theme.text };
                canvas.outline(
                    place,
                    2.0 * line,
                    line,
                    color.fade(if flips == [false; 2] { 1.0 } else { 0.4 }),
                );
            }
        });
    }
}
