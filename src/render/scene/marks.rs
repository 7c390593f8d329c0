//! Draws the marks that mods put on the board, in the order in which they were made.

use super::figures::Budget;
use super::label::Label;
use super::sprites::SpriteLook;
use super::{Shot, vector};
use crate::engine::{Cell, Color, Dir};
use crate::frame::{Mark, SnakeView};
use crate::render::ink::{ExactPoint, Ink, exact};
use crate::render::{Canvas, Rect, Rgba, RotatedBitmap};

/// Only this many fills and texts are drawn on one cell, counted from the top. Any below them would
/// be hidden.
const MOST_FILLS: u8 = 12;
const MOST_TEXTS: u8 = 2;
/// In a cell smaller than this many pixels, a plate is drawn as a plain fill.
const SMALLEST_PLATE: i32 = 10;

/// A mark that has been interpolated and converted to pixels, ready to draw.
pub enum Placed<'a> {
    /// A sprite from the cache of scaled sprites, and its centre.
    Scaled(SpriteLook, ExactPoint),
    /// A sprite that is stretched as it is drawn, and its left, top, right and bottom edges.
    Stretched(RotatedBitmap<'a>, [f64; 4]),
    Rect(Rect, Color),
    /// A translucent fill on a cell with no filled neighbour. It is drawn as a target plate.
    Plate(Cell, Rgba),
    /// The `f64` is the radius. For a line it is half the thickness.
    Circle(ExactPoint, f64, Color),
    Line([ExactPoint; 2], f64, Color),
    Text(Label<'a>),
}

/// The visible marks of one layer, topmost first. One layer lies under the snakes and items, and
/// the other over them.
pub struct Layer<'a>(Vec<Placed<'a>>);

impl<'a> Layer<'a> {
    pub fn new(shot: &Shot<'a>, is_under: bool) -> Self {
        let Shot { frame, grid, .. } = *shot;
        let (marks, visible) = (&frame.drawing.marks, grid.visible());
        // Cell fills and cell texts are always in the upper layer.
        let has_cells = !is_under && !marks.is_empty();
        let mut piles = vec![Pile::default(); if has_cells { visible.count() } else { 0 }];
        for mark in marks.iter().filter(|_| has_cells) {
            if let Mark::Cell { cell, color } = *mark
                && let Some(index) = visible.index(cell)
            {
                piles[index].top = Some(color);
            }
        }
        let top = |piles: &[Pile], cell| piles[visible.index(cell)?].top;
        let players = frame.player_snakes().iter().filter(|_| has_cells);
        let mut placed =
            Vec::from_iter(players.filter_map(|it| fill_ahead(shot, it, |cell| top(&piles, cell))));

        let mut budget = Budget::new(shot);
        placed.extend(marks.iter().rev().filter_map(|mark| match *mark {
            Mark::Figure(ref figure) if figure.is_under == is_under => budget.place(shot, figure),
            Mark::Cell { cell, color } if has_cells => {
                let is_alone = |piles: &[Pile]| {
                    Dir::ALL.into_iter().all(|dir| top(piles, frame.beside(cell, dir)).is_none())
                };
                piles[visible.index(cell)?].takes_fill(color).then(|| match color {
                    Color::Rgba(tint @ [.., 1..128])
                        if grid.cell >= SMALLEST_PLATE && is_alone(&piles) =>
                    {
                        Placed::Plate(cell, Rgba::from_bytes(tint))
                    }
                    _ => Placed::Rect(grid.rect(cell), color),
                })
            }
            Mark::Text { cell, ref text, color } if has_cells => {
                let label = Label::new(shot, exact(grid.rect(cell).center()), 1.0, text, color)?;
                piles[visible.index(cell)?].takes_text().then(|| budget.place_label(label))?
            }
            _ => None,
        }));
        Self(placed)
    }

    pub fn needs_ground(&self) -> bool {
        use Color::Floor;
        use Placed::{Circle, Line, Rect};
        self.0.iter().any(|it| matches!(it, Rect(_, Floor) | Circle(.., Floor) | Line(.., Floor)))
    }

    /// Draws the layer. If [`Self::needs_ground`] is true, `ground` must hold an image of the empty
    /// board.
    pub fn draw(&self, canvas: &mut Canvas, shot: &Shot, ground: &Canvas) {
        let ink = |color: Color| {
            color.rgba().map_or(Ink::Copy(ground), |rgba| Ink::Color(Rgba::from_bytes(rgba)))
        };
        for mark in self.0.iter().rev() {
            match *mark {
                Placed::Scaled(look, middle) => shot.sprites.draw(canvas, look, middle),
                Placed::Stretched(turned, edges) => turned.stretch(canvas, edges),
                Placed::Rect(rect, color) => ink(color).rect(canvas, rect),
                Placed::Plate(cell, tint) => draw_plate(canvas, shot, cell, tint),
                Placed::Circle(at, radius, color) => ink(color).circle(canvas, at, radius),
                Placed::Line([from, to], radius, color) => {
                    ink(color).line(canvas, from, to, radius)
                }
                Placed::Text(label) => label.draw(canvas, shot),
            }
        }
    }
}

/// Counts the marks on one cell, while they are visited from the topmost down.
#[derive(Clone, Copy, Default)]
struct Pile {
    /// The colour of the topmost fill.
    top: Option<Color>,
    fills: u8,
    texts: u8,
}

impl Pile {
    fn takes_fill(&mut self, color: Color) -> bool {
        let has_room = self.fills < MOST_FILLS;
        let hides_the_rest = color.rgba().is_none_or(|[.., alpha]| alpha == 255);
        self.fills = if hides_the_rest { MOST_FILLS } else { self.fills.saturating_add(1) };
        has_room
    }

    fn takes_text(&mut self) -> bool {
        self.texts = self.texts.saturating_add(1);
        self.texts <= MOST_TEXTS
    }
}

/// Extends a fill that covers a head and its neck into the next cell, as far as the head's lead
/// takes it. Otherwise the head would stick out of the fill.
fn fill_ahead(
    shot: &Shot,
    snake: &SnakeView,
    fill: impl Fn(Cell) -> Option<Color>,
) -> Option<Placed<'static>> {
    let stride = shot.stride(snake);
    let ((dir, next), color) = (stride.next?, fill(snake.body[0])?);
    if fill(*snake.body.get(1)?) != Some(color) || fill(next).is_some() {
        return None;
    }
    let (cell, (dx, dy)) = (shot.grid.rect(next), vector(dir));
    let back = (stride.progress - 2.0) * shot.grid.size();
    Some(Placed::Rect(cell.offset((dx * back) as i32, (dy * back) as i32).intersect(cell), color))
}

/// Draws a rounded patch with a bracket in each corner, which marks a cell as a target.
fn draw_plate(canvas: &mut Canvas, shot: &Shot, cell: Cell, tint: Rgba) {
    let (side, size) = (shot.grid.cell, shot.grid.size());
    let rect = shot.grid.rect(cell).inset(side / 20, side / 20);
    canvas.round_rect(rect, size * 0.2, tint);
    let ink = Rgba::hex(tint.pixel()).darken(if shot.theme.is_dark { 0.0 } else { 0.3 });
    let (ink, arm) = (ink.fade(f32::from(tint.alpha()) / 70.0), side * 3 / 10);
    for x in [rect.x, rect.right() - arm] {
        for y in [rect.y, rect.bottom() - arm] {
            let corner = Rect::new(x, y, arm, arm);
            canvas.clipped(corner, |canvas| canvas.outline(rect, size * 0.2, size * 0.075, ink));
        }
    }
}
