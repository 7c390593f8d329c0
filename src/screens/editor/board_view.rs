//! Shows the board, and handles the mouse, touch and key input on it.

use super::board_image::BoardImage;
use super::brush::{Brush, BrushStroke, Paint, Tool, dot};
use super::checker::Checker;
use super::document::Document;
use super::map_buffer::Position;
use super::region::Region;
use super::selection::{Selection, SelectionDrag};
use super::viewport::Viewport;
use crate::engine::Dir;
use crate::render::Rect;
use crate::text::Problem;
use crate::ui::{Command, Event, Point, Ui};

/// How many cells the cursor moves on [`Command::MoveFar`].
const LEAP: i32 = 5;

#[derive(Default)]
pub struct BoardView {
    pub brush: Brush,
    pub viewport: Viewport,
    pub cursor: Position,
    /// Whether the keys moved the cursor last, and not the mouse.
    pub by_keys: bool,
    pointer: Option<Point>,
    drag: Option<Drag>,
    selection: Option<Selection>,
    image: BoardImage,
}

enum Drag {
    Painting(BrushStroke),
    Selecting(SelectionDrag),
    Panning,
}

impl Drag {
    fn extend(&mut self, document: &mut Document, to: Position) {
        match self {
            Self::Painting(stroke) => stroke.extend(&mut document.map, to),
            Self::Selecting(drag) => drag.extend(&mut document.map, to),
            Self::Panning => {}
        }
    }
}

impl BoardView {
    /// Returns the commands that move the cursor and paint with it.
    pub fn commands() -> impl Iterator<Item = Command> {
        let painting = [Command::PaintCell, Command::TogglePen];
        Command::MOVES.into_iter().chain(Dir::ALL.map(Command::MoveFar)).chain(painting)
    }

    /// Whether a stroke or a pan is under way.
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Returns the cursor's cell, or `None` if the mouse has left the board or the finger has
    /// lifted.
    pub fn pointed_at(&self, ui: &Ui) -> Option<Position> {
        let shown = self.viewport.board().intersect(self.viewport.area);
        let is_over = ui.pointer().is_some_and(|at| shown.contains(at.x, at.y));
        if self.by_keys || is_over || self.is_dragging() { Some(self.cursor) } else { None }
    }

    /// Returns the size in cells of the line or rectangle that is being dragged.
    pub fn span(&self) -> Option<Position> {
        match self.drag.as_ref()? {
            Drag::Painting(BrushStroke { brush, from, to, .. }) if brush.is_shape() => {
                Some(((to.0 - from.0).abs() + 1, (to.1 - from.1).abs() + 1))
            }
            Drag::Selecting(drag) => Some((drag.area().w, drag.area().h)),
            _ => None,
        }
    }

    /// Returns the cells that are selected, or that are being marked or moved.
    pub fn selected_area(&self, document: &Document) -> Option<Rect> {
        if let Some(Drag::Selecting(drag)) = &self.drag {
            return Some(drag.area());
        }
        let selection = self.selection.as_ref()?;
        let is_active = self.brush.tool == Tool::Select && selection.is_current(document);
        is_active.then_some(selection.area)
    }

    /// Ends the selection, and returns it if there was one.
    pub fn take_selection(&mut self, document: &Document) -> Option<Selection> {
        self.selected_area(document)?;
        self.selection.take()
    }

    pub fn select_all(&mut self, document: &Document) {
        let all = Rect::new(0, 0, document.map.width, document.map.height);
        self.brush.tool = Tool::Select;
        self.selection = Some(Selection::new(all, document));
    }

    /// Pastes at the cursor, and selects what was pasted.
    pub fn paste(&mut self, region: Region, document: &mut Document) -> Result<(), Problem> {
        let selection = Selection::paste(region, self.cursor, document)?;
        self.viewport.reveal((selection.area.x, selection.area.y));
        self.brush.tool = Tool::Select;
        self.selection = Some(selection);
        Ok(())
    }

    /// Clears the selection or, with any other tool, the cursor's cell.
    pub fn erase(&mut self, document: &mut Document) {
        if self.brush.tool == Tool::Select {
            if let Some(selection) = self.take_selection(document) {
                selection.clear(document);
            }
            return;
        }
        let here = document.map.nearest(self.cursor);
        self.press(Brush { paint: Paint::Floor, tool: Tool::Pen, ..self.brush }, here, document);
        self.release(document);
        self.move_cursor(here);
    }

    /// Handles an event, and returns whether there is anything new to draw.
    pub fn handle(&mut self, event: Event, document: &mut Document) -> bool {
        match event {
            Event::PointerDown(at) if self.viewport.area.contains(at.x, at.y) => {
                self.release(document);
                self.point_at(at, document);
                let position = self.viewport.position(at);
                self.press(self.brush, position, document);
                self.drag.get_or_insert(Drag::Panning);
            }
            // An accidental nudge of the mouse must not take over a stroke that is made with the
            // keys.
            Event::PointerMove(_) | Event::PointerUp(_) if self.by_keys && self.is_dragging() => {
                return false;
            }
            Event::PointerMove(at) => return self.point_at(at, document),
            Event::PointerUp(at) if self.is_dragging() => {
                self.point_at(at, document);
                self.release(document);
            }
            Event::Pinch { from, to } => {
                self.cancel(document);
                let [(before, (x1, y1)), (after, (x2, y2))] = [from, to].map(|[a, b]| {
                    let spread = ((a.x - b.x) as f32).hypot((a.y - b.y) as f32).max(1.0);
                    (spread, ((a.x + b.x) as f32 / 2.0, (a.y + b.y) as f32 / 2.0))
                });
                self.viewport.pan(x2 - x1, y2 - y1);
                self.viewport.zoom(after / before, (x2, y2));
            }
            Event::Wheel(notches) => self.zoom(-notches),
            Event::Command { command, repeat } => self.execute(command, repeat, document),
            _ => return false,
        }
        true
    }

    fn execute(&mut self, command: Command, repeat: bool, document: &mut Document) {
        let here = document.map.nearest(self.cursor);
        match command {
            Command::Move(dir) | Command::MoveFar(dir) => {
                let (dx, dy) = dir.delta();
                let far = if command == Command::MoveFar(dir) { LEAP } else { 1 };
                let to = (here.0 + dx as i32 * far, here.1 + dy as i32 * far);
                self.move_cursor(document.map.nearest(to));
                if let Some(drag) = &mut self.drag {
                    drag.extend(document, self.cursor);
                }
                return;
            }
            _ if repeat => return,
            Command::TogglePen | Command::PaintCell if self.is_dragging() => self.release(document),
            Command::TogglePen | Command::PaintCell => {
                self.press(self.brush, here, document);
                let is_fill = self.brush.tool == Tool::Fill && self.brush.character().is_some();
                let has_two_ends = self.brush.is_shape() || self.brush.tool == Tool::Select;
                if is_fill || command == Command::PaintCell && !has_two_ends {
                    self.release(document);
                }
            }
            _ => return,
        }
        self.move_cursor(here);
    }

    /// Moves the cursor, and scrolls it into view.
    pub fn move_cursor(&mut self, at: Position) {
        self.cursor = at;
        self.by_keys = true;
        self.viewport.reveal(at);
    }

    /// Zooms one step. It centres on the cursor if the keys moved that last, or else on the mouse,
    /// or on the middle of the view if the mouse is elsewhere.
    pub fn zoom(&mut self, inward: i32) {
        let area = self.viewport.area;
        let pivot = match self.pointer.filter(|at| area.contains(at.x, at.y)) {
            _ if self.by_keys => self.viewport.place(dot(self.cursor)).center(),
            Some(at) => (at.x as f32, at.y as f32),
            None => area.center(),
        };
        self.viewport.step(inward, pivot);
    }

    fn point_at(&mut self, at: Point, document: &mut Document) -> bool {
        let before = self.pointer.replace(at).unwrap_or(at);
        let position = self.viewport.position(at);
        let has_moved = position != self.viewport.position(before) || self.by_keys;
        self.cursor = document.map.nearest(position);
        self.by_keys = false;
        match &mut self.drag {
            Some(Drag::Panning) => {
                self.viewport.pan((at.x - before.x) as f32, (at.y - before.y) as f32)
            }
            Some(drag) => drag.extend(document, position),
            None => return has_moved,
        }
        true
    }

    fn press(&mut self, brush: Brush, at: Position, document: &mut Document) {
        self.drag = match brush.tool {
            Tool::Hand => None,
            Tool::Select => {
                let selection = self.take_selection(document);
                Some(Drag::Selecting(SelectionDrag::begin(selection, &document.map, at)))
            }
            _ => BrushStroke::begin(brush, &mut document.map, at).map(Drag::Painting),
        };
    }

    /// Ends the stroke under way, if there is one.
    pub fn release(&mut self, document: &mut Document) {
        match self.drag.take() {
            Some(Drag::Painting(stroke)) => {
                stroke.finish(&mut document.map);
                document.finish_stroke();
            }
            Some(Drag::Selecting(drag)) => self.selection = Some(drag.finish(document)),
            Some(Drag::Panning) | None => {}
        }
    }

    pub fn cancel(&mut self, document: &mut Document) {
        if let Some(Drag::Selecting(drag)) = self.drag.take() {
            self.selection = drag.cancel();
        }
        document.map.roll_back();
    }

    /// Draws the level and rings its problems, without the cursor and guides.
    pub fn draw_level(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        document: &mut Document,
        checker: &Checker,
    ) {
        self.viewport.lay_out(ui.pixels(rect), &document.map, ui.scale);
        self.cursor = document.map.nearest(self.cursor);
        self.image.draw(ui, document, &self.viewport, checker);
        let theme = ui.theme;
        let scale = ui.scale;
        ui.canvas.clipped(self.viewport.area, |canvas| {
            for finding in checker.findings.iter().rev() {
                let Some(cell) = finding.cell else { continue };
                let place = self.viewport.place(dot((cell.x.into(), cell.y.into())));
                let color = if finding.problem.is_error() { theme.danger } else { theme.accent };
                let radius = (place.w as f32 * 0.8).max(9.0 * scale);
                canvas.ring(place.center(), radius, (3.0 * scale).max(2.0), color);
            }
        });
    }

    /// Draws the mirror axes, the shape that is being dragged, and the cursor.
    pub fn draw_guides(&self, ui: &mut Ui, document: &Document) {
        let viewport = &self.viewport;
        let map = &document.map;
        let theme = ui.theme;
        let board = viewport.board();
        let line = (2.0 * ui.scale).round().max(1.0);
        let shows_cursor = self.by_keys || self.brush.tool != Tool::Hand;
        let cursor = if shows_cursor { self.pointed_at(ui) } else { None };
        let min_side = (10.0 * ui.scale) as i32;
        ui.canvas.clipped(viewport.area, |canvas| {
            let axes = [board.centered(line as i32, board.h), board.centered(board.w, line as i32)];
            for (axis, _) in axes.into_iter().zip(self.brush.mirrors).filter(|it| it.1) {
                canvas.fill(axis, theme.accent.fade(0.45));
            }
            if let Some(area) = self.selected_area(document) {
                canvas.fill(viewport.place(area), theme.accent.fade(0.18));
                canvas.outline(viewport.place(area), line, line, theme.accent);
            }
            if let Some(Drag::Painting(stroke)) = &self.drag {
                for (image, _) in
                    stroke.shape().into_iter().flat_map(|it| stroke.brush.mirror_images(map, it))
                {
                    canvas.fill(viewport.place(image), theme.accent.fade(0.5));
                }
            }
            for (image, flips) in
                cursor.into_iter().flat_map(|at| self.brush.mirror_images(map, dot(at)))
            {
                let place = viewport.place(image);
                let place = place.centered(place.w.max(min_side), place.h.max(min_side));
                let color = if self.is_dragging() { theme.accent } else { theme.text };
                let strength = if flips == [false; 2] { 1.0 } else { 0.4 };
                canvas.outline(place, 2.0 * line, line, color.fade(strength));
            }
        });
    }
}
