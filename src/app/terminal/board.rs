//! The board in characters: two columns to a cell, or one where that lets it fit.

use super::lights::lit_cells;
use super::page::{Glyph, Page, width};
use crate::app::stage::Show;
use crate::engine::{Cell, Color, Shape, Tile};
use crate::frame::{Frame, Mark, SnakeView};
use crate::render::{Rect, Rgba, Theme};

struct Board<'a> {
    page: &'a mut Page,
    frame: &'a Frame,
    theme: &'a Theme,
    /// The cells in view.
    view: Rect,
    /// Where the first of them goes.
    corner: (i32, i32),
    columns: i32,
}

/// Centres the board in `area`, or the part of it around the player that is followed.
pub fn draw(page: &mut Page, area: Rect, frame: &Frame, show: &Show, theme: &Theme) {
    let whole = Rect::new(0, 0, frame.width.into(), frame.height.into());
    let columns = if whole.w * 2 > area.w && whole.w <= area.w { 1 } else { 2 };
    let (w, h) = (whole.w.min(area.w / columns), whole.h.min(area.h));
    let head = frame.snakes.get(show.followed).map(|snake| snake.body[0]).unwrap_or_default();
    let view =
        Rect::new(i32::from(head.x) - w / 2, i32::from(head.y) - h / 2, w, h).kept_inside(whole);
    let place = area.centered(w * columns, h);
    let mut board = Board { page, frame, theme, view, corner: (place.x, place.y), columns };
    board.draw_edge(place, area);
    board.draw_ground();
    for snake in show.ghost.map_or(&[][..], Frame::player_snakes) {
        snake.body.iter().for_each(|&cell| board.put(cell, "░░", theme.muted, None));
    }
    for item in frame.items.values() {
        let usual = if item.is_food { theme.food } else { theme.item };
        board.put(
            item.cell,
            shape(item.shape),
            item.color.map_or(usual, |color| theme.solid(color)),
            None,
        );
    }
    frame.visible_snakes().rev().for_each(|snake| board.draw_snake(snake));
    frame.drawing.marks.iter().for_each(|mark| board.draw_mark(mark));
    board.darken();
}

fn shape(shape: Shape) -> &'static str {
    ["● ", "○ ", "■ ", "◆ ", "▲ ", "★ ", "♥ ", "◎ ", "× ", "¶ ", "Ω ", "▣ "][shape as usize]
}

impl Board<'_> {
    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let view = self.view;
        (view.y..view.bottom())
            .flat_map(move |y| (view.x..view.right()).map(move |x| Cell::new(x as u16, y as u16)))
    }

    fn place_of(&self, cell: Cell) -> Option<(i32, i32)> {
        let (x, y) = (i32::from(cell.x), i32::from(cell.y));
        let place =
            (self.corner.0 + (x - self.view.x) * self.columns, self.corner.1 + y - self.view.y);
        self.view.contains(x, y).then_some(place)
    }

    /// `pair` is two characters, of which a narrow cell shows the first.
    fn put(&mut self, cell: Cell, pair: &str, ink: Rgba, paper: Option<Rgba>) {
        if let Some(place) = self.place_of(cell) {
            let text: String = pair.chars().take(self.columns as usize).collect();
            self.page.write(place, &text, ink, paper);
        }
    }

    fn edit(&mut self, cell: Cell, change: impl Fn(&mut Glyph)) {
        let Some((x, y)) = self.place_of(cell) else { return };
        (x..x + self.columns).for_each(|x| self.page.at(x, y).into_iter().for_each(&change));
    }

    /// A board with no wall around it needs its edge shown, where there is room.
    fn draw_edge(&mut self, place: Rect, area: Rect) {
        let is_walled = self.frame.tiles.first() == Some(&Tile::Wall)
            && self.frame.tiles.last() == Some(&Tile::Wall);
        let (across, down, ink) = if self.frame.wrap {
            ("┄", "┆", self.theme.muted)
        } else {
            ("─", "│", self.theme.danger)
        };
        if is_walled {
            return;
        }
        for y in [place.y - 1, place.bottom()].into_iter().filter(|&y| area.contains(place.x, y)) {
            self.page.write((place.x, y), &across.repeat(place.w.max(0) as usize), ink, None);
        }
        for (x, y) in (place.y..place.bottom()).flat_map(|y| [(place.x - 1, y), (place.right(), y)])
        {
            self.page.write((x, y), down, ink, None);
        }
    }

    fn draw_ground(&mut self) {
        self.cells().for_each(|cell| self.draw_tile(cell));
    }

    fn draw_tile(&mut self, cell: Cell) {
        let floor = self.theme.floor[usize::from((cell.x + cell.y) % 2)];
        match self.frame.tile(cell) {
            Tile::Floor => self.put(cell, "  ", floor, Some(floor)),
            Tile::Wall => self.put(cell, "▒▒", self.theme.wall, Some(self.theme.wall)),
            Tile::Portal(digit) => {
                let color = self.theme.portal(digit);
                self.put(cell, &format!("{digit} "), color.ink(), Some(color));
            }
        }
    }

    fn draw_snake(&mut self, snake: &SnakeView) {
        let usual = self.theme.snake(snake.id, self.frame.players);
        let color = snake.state.color.map_or(usual, |color| self.theme.solid(color));
        let color = if snake.state.alive { color } else { color.mix(self.theme.muted, 0.6) };
        for (index, &cell) in snake.body.iter().enumerate().skip(1) {
            // Stripes show which way a coiled body runs.
            let stripe = if index % 2 == 0 { color } else { color.darken(0.15) };
            self.put(cell, "██", stripe, Some(stripe));
        }
        let face = if snake.state.alive {
            ["^^", "vv", "<:", ">:"][snake.motion.dir as usize]
        } else {
            "xx"
        };
        let face = if face == ">:" && self.columns == 2 { ":>" } else { face };
        self.put(snake.body[0], face, color.ink(), Some(color));
    }

    fn draw_mark(&mut self, mark: &Mark) {
        match *mark {
            Mark::Figure(_) => {}
            Mark::Cell { cell, color: Color::Floor } => self.draw_tile(cell),
            Mark::Cell { cell, color } => {
                let color = color.rgba().map(Rgba::from_bytes).unwrap_or_default();
                let share = f32::from(color.alpha()) / 255.0;
                self.edit(cell, |glyph| {
                    (glyph.ink, glyph.paper) =
                        (glyph.ink.mix(color, share), glyph.paper.mix(color, share))
                });
            }
            Mark::Text { cell, ref text, color } => {
                let Some((x, y)) = self.place_of(cell) else { return };
                let under = self.page.at(x, y).map_or(self.theme.floor[0], |glyph| glyph.paper);
                let ink = color.map_or(under.ink(), |color| self.theme.solid(color));
                self.edit(cell, |glyph| glyph.letter = ' ');
                self.page.write((x + (self.columns - width(text)) / 2, y), text, ink, None);
            }
        }
    }

    fn darken(&mut self) {
        let (lights, darkness) = (&self.frame.drawing.lights, self.theme.darkness);
        if lights.is_empty() {
            return;
        }
        for (cell, _) in self.cells().zip(lit_cells(self.view, lights)).filter(|(_, lit)| !lit) {
            self.put(cell, "  ", darkness, Some(darkness));
        }
    }
}
