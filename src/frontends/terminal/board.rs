//! Draws the board in characters. A cell is two columns wide, or one if only that fits.

use super::buffer::{CharBuffer, Glyph, width};
use super::figures;
use super::lights::lit_cells;
use crate::engine::{Cell, Color, Shape, SpriteId, Tile};
use crate::frame::{Align, Figure, FigureKind, Frame, Mark, SnakeView};
use crate::render::{Rect, Rgba, Theme, main_color, tile_color};
use crate::screens::stage::GameView;

/// How many cells the figures of one layer may cover in all. Past that, the bottom ones are
/// skipped.
const MAX_COVERED_CELLS: usize = 100_000;
/// A sprite whose mean alpha is below this is drawn as a dot.
const DOT_ALPHA: u8 = 64;

#[derive(PartialEq)]
enum Layer {
    UnderSnakes,
    OverSnakes,
}

struct BoardPainter<'a> {
    screen: &'a mut CharBuffer,
    frame: &'a Frame,
    theme: &'a Theme,
    /// The part of the board that is visible, in cells.
    view: Rect,
    /// The column and row at which the top left visible cell is drawn.
    corner: (i32, i32),
    columns: i32,
    /// A cache of each sprite's main colour.
    sprite_colors: Vec<Option<Rgba>>,
    /// The two shades of the floor.
    floor: [Rgba; 2],
    wall: Rgba,
}

/// Draws the board centred in `area`. If it is too large, draws the part around the followed
/// player.
pub fn draw(screen: &mut CharBuffer, area: Rect, frame: &Frame, game: &GameView, theme: &Theme) {
    let whole = Rect::new(0, 0, frame.width.into(), frame.height.into());
    let columns = if whole.w * 2 > area.w && whole.w <= area.w { 1 } else { 2 };
    let (w, h) = (whole.w.min(area.w / columns), whole.h.min(area.h));
    let head = frame.snakes.get(game.followed).map(|snake| snake.body[0]).unwrap_or_default();
    let view =
        Rect::new(i32::from(head.x) - w / 2, i32::from(head.y) - h / 2, w, h).kept_inside(whole);
    let place = area.centered(w * columns, h);
    let sprite_colors = vec![None; frame.sprites.sprites.len()];
    let mut board = BoardPainter {
        screen,
        frame,
        theme,
        view,
        corner: (place.x, place.y),
        columns,
        sprite_colors,
        floor: theme.floor.map(|usual| tile_color(&frame.sprites, frame.board_look.floor, usual)),
        wall: tile_color(&frame.sprites, frame.board_look.wall, theme.wall),
    };
    board.draw_edge(place, area);
    board.cells().for_each(|cell| board.draw_tile(cell));
    board.draw_marks(Layer::UnderSnakes);
    // A ghost whose map has another size is in another room, and is not drawn.
    let ghost = game.ghost.filter(|it| (it.width, it.height) == (frame.width, frame.height));
    let ghosts = ghost.map_or(&[][..], Frame::player_snakes).iter().zip(frame.player_snakes());
    for (snake, _) in ghosts.filter(|(it, live)| !it.state.skin.hidden && !live.state.skin.hidden) {
        snake.body.iter().for_each(|&cell| board.put(cell, "░░", theme.muted, None));
    }
    for item in frame.items.values() {
        if let Some(sprite) = item.sprite {
            board.draw_sprite(item.cell, sprite);
            continue;
        }
        board.put(item.cell, shape(item.shape), theme.item_color(item), None);
    }
    for snake in frame.visible_snakes().rev().filter(|it| !it.state.skin.hidden) {
        board.draw_snake(snake);
    }
    board.draw_marks(Layer::OverSnakes);
    board.darken();
}

fn shape(shape: Shape) -> &'static str {
    ["● ", "○ ", "■ ", "◆ ", "▲ ", "★ ", "♥ ", "◎ ", "× ", "¶ ", "Ω ", "▣ "][shape as usize]
}

impl BoardPainter<'_> {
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

    /// Draws two characters in a cell, or only the first if cells are one column wide.
    fn put(&mut self, cell: Cell, pair: &str, foreground: Rgba, background: Option<Rgba>) {
        if let Some(place) = self.place_of(cell) {
            let text: String = pair.chars().take(self.columns as usize).collect();
            self.screen.write(place, &text, foreground, background);
        }
    }

    fn edit(&mut self, cell: Cell, change: impl Fn(&mut Glyph)) {
        let Some((x, y)) = self.place_of(cell) else { return };
        (x..x + self.columns).for_each(|x| self.screen.at(x, y).into_iter().for_each(&change));
    }

    /// Draws a border around a board that has no outer wall, where there is room for one.
    fn draw_edge(&mut self, place: Rect, area: Rect) {
        if [self.frame.tiles.first(), self.frame.tiles.last()] == [Some(&Tile::Wall); 2] {
            return;
        }
        let (across, down, foreground) = if self.frame.wrap {
            ("┄", "┆", self.theme.muted)
        } else {
            ("─", "│", self.theme.danger)
        };
        for y in [place.y - 1, place.bottom()].into_iter().filter(|&y| area.contains(place.x, y)) {
            self.screen.write(
                (place.x, y),
                &across.repeat(place.w.max(0) as usize),
                foreground,
                None,
            );
        }
        for (x, y) in (place.y..place.bottom()).flat_map(|y| [(place.x - 1, y), (place.right(), y)])
        {
            self.screen.write((x, y), down, foreground, None);
        }
    }

    fn draw_tile(&mut self, cell: Cell) {
        let floor = self.floor[usize::from((cell.x + cell.y) % 2)];
        match self.frame.tile(cell) {
            Tile::Floor => self.put(cell, "  ", floor, Some(floor)),
            Tile::Wall => self.put(cell, "▒▒", self.wall, Some(self.wall)),
            Tile::Portal(digit) => {
                let color = self.theme.portal(digit);
                self.put(cell, &format!("{digit} "), color.contrasting(), Some(color));
            }
        }
    }

    fn sprite_color(&mut self, sprite: SpriteId) -> Option<Rgba> {
        let picture = self.frame.sprites.picture(sprite, 0)?;
        Some(*self.sprite_colors[usize::from(sprite)].get_or_insert_with(|| main_color(picture)))
    }

    fn draw_sprite(&mut self, cell: Cell, sprite: SpriteId) {
        let color = self.sprite_color(sprite).unwrap_or_default();
        let foreground = Rgba::hex(color.pixel());
        match color.alpha() {
            0 => {}
            1..DOT_ALPHA => self.put(cell, "• ", foreground, None),
            _ => self.put(cell, "▓▓", foreground, Some(foreground.darken(0.3))),
        }
    }

    fn draw_snake(&mut self, snake: &SnakeView) {
        let color = self.theme.snake_color(snake, self.frame.players);
        let [head, color] = [snake.state.skin.head, snake.state.skin.body].map(|sprite| {
            let own = sprite.and_then(|sprite| self.sprite_color(sprite));
            let color = own.map_or(color, |own| Rgba::hex(own.pixel()));
            if snake.state.alive { color } else { color.mix(self.theme.muted, 0.6) }
        });
        for (index, &cell) in snake.body.iter().enumerate().skip(1) {
            // Stripes show which way a coiled body runs.
            let stripe = if index % 2 == 0 { color } else { color.darken(0.15) };
            self.put(cell, "██", stripe, Some(stripe));
        }
        let right = if self.columns == 2 { ":>" } else { ">" };
        let faces = ["^^", "vv", "<:", right];
        let face = if snake.state.alive { faces[snake.motion.dir as usize] } else { "xx" };
        self.put(snake.body[0], face, head.contrasting(), Some(head));
    }

    fn draw_marks(&mut self, layer: Layer) {
        let is_under = layer == Layer::UnderSnakes;
        let frame = self.frame;
        let mut covered = 0;
        let mut showing = Vec::new();
        for mark in frame.drawing.marks.iter().rev() {
            match mark {
                Mark::Figure(figure)
                    if figure.is_under == is_under && covered < MAX_COVERED_CELLS =>
                {
                    let cells = figures::cells(figure, &frame.sprites, self.view);
                    covered += cells.len();
                    showing.push((mark, cells));
                }
                Mark::Cell { .. } | Mark::Text { .. } if !is_under => {
                    showing.push((mark, Vec::new()))
                }
                _ => {}
            }
        }
        for (mark, cells) in showing.into_iter().rev() {
            match *mark {
                Mark::Cell { cell, color } => self.fill(cell, color, 1.0),
                Mark::Text { cell, ref text, color } => {
                    self.draw_text(cell, text, color, Align::Center)
                }
                Mark::Figure(ref figure) => {
                    cells.into_iter().for_each(|cell| self.draw_figure(cell, figure))
                }
            }
        }
    }

    fn draw_figure(&mut self, cell: Cell, figure: &Figure) {
        match figure.kind {
            FigureKind::Sprite { sprite, .. } if figure.opacity < 0.5 => {
                let color = self.sprite_color(sprite).unwrap_or_default();
                self.fill(cell, Color::Rgba(color.bytes()), figure.opacity)
            }
            FigureKind::Sprite { sprite, .. } => self.draw_sprite(cell, sprite),
            FigureKind::Text { ref text, color, align } => {
                self.draw_text(cell, text, color, align.unwrap_or(Align::Center))
            }
            FigureKind::Line { color: Color::Floor, .. } | FigureKind::Circle(Color::Floor) => {
                self.draw_tile(cell)
            }
            FigureKind::Line { color, .. } => self.put(cell, "· ", self.theme.solid(color), None),
            FigureKind::Circle(color) if figure.geometry[2] < 0.5 => {
                self.put(cell, "• ", self.theme.solid(color), None)
            }
            FigureKind::Rect(color) | FigureKind::Circle(color) => {
                self.fill(cell, color, figure.opacity)
            }
        }
    }

    fn fill(&mut self, cell: Cell, color: Color, opacity: f32) {
        // The cell may be out of view, or have been painted before the board shrank.
        if self.place_of(cell).is_none() {
            return;
        }
        let Some(color) = color.rgba().map(Rgba::from_bytes) else {
            return self.draw_tile(cell);
        };
        let share = f32::from(color.alpha()) / 255.0 * opacity;
        self.edit(cell, |glyph| {
            glyph.foreground = glyph.foreground.mix(color, share);
            glyph.background = glyph.background.mix(color, share);
        });
    }

    fn draw_text(&mut self, cell: Cell, text: &str, color: Option<Color>, align: Align) {
        let Some((x, y)) = self.place_of(cell) else { return };
        let under = self.screen.at(x, y).map_or(self.theme.floor[0], |glyph| glyph.background);
        let foreground = color.map_or(under.contrasting(), |color| self.theme.solid(color));
        self.edit(cell, |glyph| glyph.letter = ' ');
        let top = y - (text.lines().count() as i32 - 1) / 2;
        let rows = self.corner.1..self.corner.1 + self.view.h;
        for (line, y) in text.lines().zip(top..).filter(|(_, y)| rows.contains(y)) {
            let left = match align {
                Align::Left => x,
                Align::Center => x + (self.columns - width(line)) / 2,
                Align::Right => x + self.columns - width(line),
            };
            self.screen.write((left, y), line, foreground, None);
        }
    }

    /// Blanks the cells that no light reaches, if a mod has set any lights.
    fn darken(&mut self) {
        let lights = &self.frame.drawing.lights;
        let darkness = self.theme.darkness;
        if lights.is_empty() {
            return;
        }
        for (cell, _) in self.cells().zip(lit_cells(self.view, lights)).filter(|(_, lit)| !lit) {
            self.put(cell, "  ", darkness, Some(darkness));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Dir;
    use crate::frame::{Bitmap, Drawing, SpriteSet};
    use std::sync::Arc;

    #[test]
    fn a_mods_drawing_is_shown_as_printable_characters() {
        let figure = |kind, geometry, is_under| {
            Mark::Figure(Figure { is_under, ..Figure::new(kind, geometry) }.into())
        };
        let marks = vec![
            figure(FigureKind::Sprite { sprite: 0, dir: Dir::Up }, [0.0, 0.0, 1.0, 0.0], false),
            figure(
                FigureKind::Line { color: Color::Rgba([255; 4]), width: 0.14 },
                [0.0, 0.0, 2.0, 0.0],
                true,
            ),
            figure(
                FigureKind::Text { text: "\u{1b}[2J".into(), color: None, align: None },
                [5.0, 0.0, 2.0, 0.0],
                false,
            ),
            Mark::Cell { cell: Cell::new(20, 20), color: Color::Floor },
        ];
        let pixels = vec![[0, 0, 0, 255], [200, 0, 0, 255]];
        let frame = Frame {
            width: 8,
            height: 1,
            tiles: Arc::new(vec![Tile::Floor; 8]),
            sprites: Arc::new(SpriteSet::of_images(vec![Bitmap { width: 2, height: 1, pixels }])),
            drawing: Arc::new(Drawing { marks, ..Drawing::default() }),
            ..Frame::default()
        };
        let mut screen = CharBuffer::new((16, 1), Rgba::WHITE);
        draw(&mut screen, Rect::new(0, 0, 16, 1), &frame, &GameView::default(), &Theme::DARK);
        let row: String = (0..16).map(|x| screen.at(x, 0).unwrap().letter).collect();
        assert!(
            row.starts_with("▓▓· · ") && row.contains("[2J") && !row.contains('\u{1b}'),
            "{row}"
        );
        assert_eq!(screen.at(0, 0).unwrap().foreground, Rgba::hex(0xc80000));
    }
}
