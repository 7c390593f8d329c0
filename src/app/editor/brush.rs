//! What a press, a drag and a release do to the sheet.

use super::sheet::{Position, Sheet, is_portal, is_start};
use crate::engine::Dir;
use crate::level::grid::{FLOOR, FOOD, WALL, arrow};
use crate::render::Rect;

/// Clockwise, so that the opposite of each is two on.
const HEADINGS: [u8; 4] = *b"^>v<";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Wall,
    Floor,
    Food,
    Start,
    Portal,
    Mark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Pen,
    Line,
    Rectangle,
    Fill,
    /// It moves the view, and makes no stroke.
    Hand,
}

#[derive(Clone, Copy, Debug)]
pub struct Brush {
    pub ink: Ink,
    pub tool: Tool,
    /// Whether a rectangle is filled.
    pub is_solid: bool,
    /// Left to right, and top to bottom.
    pub mirrors: [bool; 2],
    pub letter: u8,
}

impl Default for Brush {
    fn default() -> Self {
        Self { ink: Ink::Wall, tool: Tool::Pen, is_solid: false, mirrors: [false; 2], letter: b'a' }
    }
}

impl Brush {
    /// `None` for starts and portals, which are put down one by one whatever the tool.
    pub fn paint(self) -> Option<u8> {
        [Some(WALL), Some(FLOOR), Some(FOOD), None, None, Some(self.letter)][self.ink as usize]
    }

    /// Whether it needs two corners or ends.
    pub fn spans(self) -> bool {
        self.paint().is_some() && matches!(self.tool, Tool::Line | Tool::Rectangle)
    }

    /// An area and its images in the mirrors, each once, and which mirrors each has been through.
    pub fn images(
        self,
        sheet: &Sheet,
        area: Rect,
    ) -> impl Iterator<Item = (Rect, [bool; 2])> + use<> {
        let (x, y) = (sheet.width - area.right(), sheet.height - area.bottom());
        let (across, down) = (self.mirrors[0] && x != area.x, self.mirrors[1] && y != area.y);
        // Opposite corners come together, for portals to pair up that way.
        let all = [
            (true, area, [false, false]),
            (across && down, Rect { x, y, ..area }, [true, true]),
            (across, Rect { x, ..area }, [true, false]),
            (down, Rect { y, ..area }, [false, true]),
        ];
        all.into_iter().filter(|it| it.0).map(|(_, image, flips)| (image, flips))
    }
}

pub struct Stroke {
    pub brush: Brush,
    pub from: Position,
    pub to: Position,
    /// What it began on.
    under: u8,
    has_moved: bool,
}

impl Stroke {
    /// `None` off the sheet.
    pub fn begin(brush: Brush, sheet: &mut Sheet, at: Position) -> Option<Self> {
        let mut stroke = Self { brush, from: at, to: at, under: sheet.get(at)?, has_moved: false };
        stroke.extend(sheet, at);
        Some(stroke)
    }

    pub fn extend(&mut self, sheet: &mut Sheet, to: Position) {
        let is_pen = self.brush.tool == Tool::Pen && self.brush.paint().is_some();
        let last = std::mem::replace(&mut self.to, if is_pen { to } else { sheet.nearest(to) });
        self.has_moved |= self.to != self.from;
        match self.brush.paint() {
            Some(paint) if is_pen => self.cover(sheet, line(last, to), paint),
            Some(_) => {}
            None => self.carry_piece(sheet),
        }
    }

    pub fn finish(self, sheet: &mut Sheet) {
        match (self.brush.paint(), self.brush.tool) {
            (None, _) if self.holds_piece() && is_start(self.under) && !self.has_moved => {
                sheet.set(self.to, turned(self.under, 1));
            }
            (Some(paint), Tool::Pen) if paint == self.under && !self.has_moved => {
                self.cover(sheet, line(self.to, self.to), FLOOR);
            }
            (Some(paint), Tool::Fill) => {
                let Some(target) = sheet.get(self.to) else { return };
                for (image, _) in self.brush.images(sheet, dot(self.to)) {
                    fill(sheet, (image.x, image.y), target, paint);
                }
            }
            (Some(paint), _) => self.cover(sheet, self.shape(), paint),
            (None, _) => {}
        }
    }

    /// What a line or a rectangle will cover, mirrors aside.
    pub fn shape(&self) -> Vec<Rect> {
        let ((x1, y1), (x2, y2)) = (self.from, self.to);
        let all = Rect::new(x1.min(x2), y1.min(y2), (x1 - x2).abs() + 1, (y1 - y2).abs() + 1);
        match self.brush.tool {
            _ if !self.brush.spans() => Vec::new(),
            Tool::Line => line(self.from, self.to),
            _ if self.brush.is_solid || all.w.min(all.h) <= 2 => vec![all],
            _ => {
                let (row, side) = (Rect { h: 1, ..all }, Rect { w: 1, ..all.inset(0, 1) });
                vec![row, row.offset(0, all.h - 1), side, side.offset(all.w - 1, 0)]
            }
        }
    }

    fn cover(&self, sheet: &mut Sheet, areas: Vec<Rect>, paint: u8) {
        for area in areas {
            for (image, _) in self.brush.images(sheet, area) {
                for y in image.y..image.bottom() {
                    (image.x..image.right()).for_each(|x| sheet.set((x, y), paint));
                }
            }
        }
    }

    /// Whether it began on a piece of its own kind, and so moves that one.
    fn holds_piece(&self) -> bool {
        if self.brush.ink == Ink::Start { is_start(self.under) } else { is_portal(self.under) }
    }

    fn carry_piece(&self, sheet: &mut Sheet) {
        sheet.roll_back();
        if self.holds_piece() {
            sheet.set(self.from, FLOOR);
            return sheet.set(self.to, self.under);
        }
        let start = roomiest_heading(sheet, self.to);
        for (image, flips) in self.brush.images(sheet, dot(self.to)) {
            let is_flipped = flips[usize::from(matches!(start, b'^' | b'v'))];
            let piece = match self.brush.ink {
                Ink::Start => Some(turned(start, if is_flipped { 2 } else { 0 })),
                _ => sheet.next_portal(),
            };
            piece.into_iter().for_each(|piece| sheet.set((image.x, image.y), piece));
        }
    }
}

pub fn dot((x, y): Position) -> Rect {
    Rect::new(x, y, 1, 1)
}

fn turned(start: u8, quarters: usize) -> u8 {
    HEADINGS[(HEADINGS.iter().position(|&it| it == start).unwrap_or(0) + quarters) % 4]
}

fn roomiest_heading(sheet: &Sheet, (x, y): Position) -> u8 {
    let room = |dir: &Dir| {
        let (dx, dy) = dir.delta();
        let ahead = (1..).map_while(|far| sheet.get((x + dx as i32 * far, y + dy as i32 * far)));
        ahead.take_while(|&c| c != WALL).count()
    };
    arrow(Dir::ALL.into_iter().max_by_key(room).unwrap_or(Dir::Right)) as u8
}

/// Its cells touch side to side, so that a snake can follow a line of floor.
fn line((x, y): Position, to: Position) -> Vec<Rect> {
    let (dx, dy) = (to.0 - x, to.1 - y);
    let (mut across, mut down, mut cells) = (0, 0, vec![dot((x, y))]);
    while (across, down) != (dx.abs(), dy.abs()) {
        match (2 * across + 1) * dy.abs() < (2 * down + 1) * dx.abs() {
            true => across += 1,
            false => down += 1,
        }
        cells.push(dot((x + across * dx.signum(), y + down * dy.signum())));
    }
    cells
}

fn fill(sheet: &mut Sheet, first: Position, target: u8, paint: u8) {
    let mut frontier = Vec::from_iter((target != paint).then_some(first));
    while let Some((x, y)) = frontier.pop() {
        if sheet.get((x, y)) == Some(target) {
            sheet.set((x, y), paint);
            frontier.extend([(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]);
        }
    }
}
