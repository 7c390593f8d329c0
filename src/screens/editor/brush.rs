//! The painting tools: what a press, a drag and a release do to the map.

use super::map_buffer::{MapBuffer, Position, is_portal, is_start};
use crate::engine::Dir;
use crate::level::grid::{FLOOR, FOOD, WALL, arrow};
use crate::render::Rect;

/// The characters of a start, in clockwise order, so that opposite directions are two apart.
const HEADINGS: [u8; 4] = *b"^>v<";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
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
    /// Marks a part of the map, or moves the part that is marked.
    Select,
    /// Pans the view, and paints nothing.
    Hand,
}

#[derive(Clone, Copy, Debug)]
pub struct Brush {
    pub paint: Paint,
    pub tool: Tool,
    /// Whether a rectangle is filled.
    pub is_solid: bool,
    /// Whether painting is mirrored left to right, and whether top to bottom.
    pub mirrors: [bool; 2],
    pub letter: u8,
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            paint: Paint::Wall,
            tool: Tool::Pen,
            is_solid: false,
            mirrors: [false; 2],
            letter: b'a',
        }
    }
}

impl Brush {
    /// Returns the map character to paint. It is `None` for the "pieces" (starts and portals),
    /// which are placed one at a time whatever the tool.
    pub fn character(self) -> Option<u8> {
        match self.paint {
            Paint::Wall => Some(WALL),
            Paint::Floor => Some(FLOOR),
            Paint::Food => Some(FOOD),
            Paint::Mark => Some(self.letter),
            Paint::Start | Paint::Portal => None,
        }
    }

    /// Returns whether the brush paints a shape between two points: a line or a rectangle.
    pub fn is_shape(self) -> bool {
        self.character().is_some() && matches!(self.tool, Tool::Line | Tool::Rectangle)
    }

    /// Returns an area and its distinct mirror images. With each come two flags: whether it is
    /// flipped horizontally, and whether vertically.
    pub fn mirror_images(
        self,
        map: &MapBuffer,
        area: Rect,
    ) -> impl Iterator<Item = (Rect, [bool; 2])> + use<> {
        let (x, y) = (map.width - area.right(), map.height - area.bottom());
        let (across, down) = (self.mirrors[0] && x != area.x, self.mirrors[1] && y != area.y);
        // Portals are paired in this order, so that each pair lies in opposite corners.
        let all = [
            (true, area, [false, false]),
            (across && down, Rect { x, y, ..area }, [true, true]),
            (across, Rect { x, ..area }, [true, false]),
            (down, Rect { y, ..area }, [false, true]),
        ];
        all.into_iter().filter(|it| it.0).map(|(_, image, flips)| (image, flips))
    }
}

pub struct BrushStroke {
    pub brush: Brush,
    pub from: Position,
    pub to: Position,
    /// The character that was at `from`.
    under: u8,
    has_moved: bool,
}

impl BrushStroke {
    /// Starts a stroke. Returns `None` if `at` is outside the map.
    pub fn begin(brush: Brush, map: &mut MapBuffer, at: Position) -> Option<Self> {
        let mut stroke = Self { brush, from: at, to: at, under: map.get(at)?, has_moved: false };
        stroke.extend(map, at);
        Some(stroke)
    }

    pub fn extend(&mut self, map: &mut MapBuffer, to: Position) {
        let is_pen = self.brush.tool == Tool::Pen && self.brush.character().is_some();
        let last = std::mem::replace(&mut self.to, if is_pen { to } else { map.nearest(to) });
        self.has_moved |= self.to != self.from;
        match self.brush.character() {
            Some(c) if is_pen => self.cover(map, line(last, to), c),
            Some(_) => {}
            None => self.place_piece(map),
        }
    }

    pub fn finish(self, map: &mut MapBuffer) {
        match (self.brush.character(), self.brush.tool) {
            (None, _) if self.is_moving_piece() && is_start(self.under) && !self.has_moved => {
                map.set(self.to, turned(self.under, 1));
            }
            (Some(c), Tool::Pen) if c == self.under && !self.has_moved => {
                self.cover(map, line(self.to, self.to), FLOOR);
            }
            (Some(c), Tool::Fill) => {
                let Some(target) = map.get(self.to) else { return };
                for (image, _) in self.brush.mirror_images(map, dot(self.to)) {
                    flood_fill(map, (image.x, image.y), target, c);
                }
            }
            (Some(c), _) => self.cover(map, self.shape(), c),
            (None, _) => {}
        }
    }

    /// Returns the cells that a line or a rectangle will cover, before mirroring.
    pub fn shape(&self) -> Vec<Rect> {
        let (x1, y1) = self.from;
        let (x2, y2) = self.to;
        let all = Rect::new(x1.min(x2), y1.min(y2), (x1 - x2).abs() + 1, (y1 - y2).abs() + 1);
        match self.brush.tool {
            _ if !self.brush.is_shape() => Vec::new(),
            Tool::Line => line(self.from, self.to),
            _ if self.brush.is_solid || all.w.min(all.h) <= 2 => vec![all],
            _ => {
                let row = Rect { h: 1, ..all };
                let side = Rect { w: 1, ..all.inset(0, 1) };
                vec![row, row.offset(0, all.h - 1), side, side.offset(all.w - 1, 0)]
            }
        }
    }

    fn cover(&self, map: &mut MapBuffer, areas: Vec<Rect>, c: u8) {
        for area in areas {
            for (image, _) in self.brush.mirror_images(map, area) {
                for y in image.y..image.bottom() {
                    (image.x..image.right()).for_each(|x| map.set((x, y), c));
                }
            }
        }
    }

    /// Returns whether the stroke began on a piece of the brush's kind, and so moves that piece.
    fn is_moving_piece(&self) -> bool {
        if self.brush.paint == Paint::Start { is_start(self.under) } else { is_portal(self.under) }
    }

    fn place_piece(&self, map: &mut MapBuffer) {
        map.roll_back();
        if self.is_moving_piece() {
            map.set(self.from, FLOOR);
            return map.set(self.to, self.under);
        }
        let start = roomiest_heading(map, self.to);
        for (image, flips) in self.brush.mirror_images(map, dot(self.to)) {
            let is_flipped = flips[usize::from(matches!(start, b'^' | b'v'))];
            let piece = match self.brush.paint {
                Paint::Start => Some(turned(start, if is_flipped { 2 } else { 0 })),
                _ => map.next_portal(),
            };
            if let Some(piece) = piece {
                map.set((image.x, image.y), piece);
            }
        }
    }
}

pub fn dot((x, y): Position) -> Rect {
    Rect::new(x, y, 1, 1)
}

fn turned(start: u8, quarters: usize) -> u8 {
    HEADINGS[(HEADINGS.iter().position(|&it| it == start).unwrap_or(0) + quarters) % 4]
}

fn roomiest_heading(map: &MapBuffer, (x, y): Position) -> u8 {
    let room = |dir: &Dir| {
        let (dx, dy) = dir.delta();
        let ahead = (1..).map_while(|far| map.get((x + dx as i32 * far, y + dy as i32 * far)));
        ahead.take_while(|&c| c != WALL).count()
    };
    arrow(Dir::ALL.into_iter().max_by_key(room).unwrap_or(Dir::Right)) as u8
}

/// Returns the cells of a line. It has no diagonal steps, so that a snake can follow a line of
/// floor.
fn line((x, y): Position, to: Position) -> Vec<Rect> {
    let (dx, dy) = (to.0 - x, to.1 - y);
    let mut across = 0;
    let mut down = 0;
    let mut cells = vec![dot((x, y))];
    while (across, down) != (dx.abs(), dy.abs()) {
        if (2 * across + 1) * dy.abs() < (2 * down + 1) * dx.abs() {
            across += 1
        } else {
            down += 1
        }
        cells.push(dot((x + across * dx.signum(), y + down * dy.signum())));
    }
    cells
}

fn flood_fill(map: &mut MapBuffer, first: Position, target: u8, c: u8) {
    if target == c {
        return;
    }
    let mut frontier = vec![first];
    while let Some((x, y)) = frontier.pop() {
        if map.get((x, y)) == Some(target) {
            map.set((x, y), c);
            frontier.extend([(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]);
        }
    }
}
