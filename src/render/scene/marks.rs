//! Draws the marks that mods put on the board, in the order in which they were made.

use super::figures::{DrawBudget, PlacedMark};
use super::label::Label;

use super::{DrawContext, vector};
use crate::engine::{Cell, Color, Dir};
use crate::frame::{Mark, SnakeView};
use crate::render::paint::{Paint, exact};
use crate::render::{Canvas, Rect, Rgba};

/// Only this many fills and texts are drawn on one cell, counted from the top. Any below them would
/// be hidden.
const MAX_FILLS: u8 = 12;
const MAX_TEXTS: u8 = 2;
/// In a cell smaller than this many pixels, a plate is drawn as a plain fill.
const MIN_PLATE: i32 = 10;

/// The visible marks of one layer, topmost first, each with its opacity. One layer lies under the
/// snakes and items, and the other over them.
pub struct Layer<'a>(Vec<(PlacedMark<'a>, f32)>);

impl<'a> Layer<'a> {
    pub fn under_snakes(ctx: &DrawContext<'a>) -> Self {
        Self::new(ctx, true)
    }

    pub fn over_snakes(ctx: &DrawContext<'a>) -> Self {
        Self::new(ctx, false)
    }

    fn new(ctx: &DrawContext<'a>, is_under: bool) -> Self {
        let DrawContext { frame, grid, .. } = *ctx;
        let marks = &frame.drawing.marks;
        let visible = grid.visible();
        // Cell fills and cell texts are always in the upper layer.
        let has_cells = !is_under && !marks.is_empty();
        let mut cell_marks = Vec::new();
        let top = |cell_marks: &[CellMarks], cell| cell_marks[visible.index(cell)?].top;
        let mut placed = Vec::new();
        if has_cells {
            cell_marks = vec![CellMarks::default(); visible.count()];
            for mark in marks {
                if let Mark::Cell { cell, color } = *mark
                    && let Some(index) = visible.index(cell)
                {
                    cell_marks[index].top = Some(color);
                }
            }
            for player in frame.player_snakes() {
                let fill = fill_ahead(ctx, player, |cell| top(&cell_marks, cell));
                placed.extend(fill.map(|fill| (fill, 1.0)));
            }
        }

        let mut budget = DrawBudget::new(ctx);
        let mut place = |mark: &'a Mark| match *mark {
            Mark::Figure(ref figure) if figure.is_under == is_under => budget.place(ctx, figure),
            Mark::Cell { cell, color } if has_cells => {
                let is_alone = |cell_marks: &[CellMarks]| {
                    Dir::ALL
                        .into_iter()
                        .all(|dir| top(cell_marks, frame.beside(cell, dir)).is_none())
                };
                cell_marks[visible.index(cell)?].takes_fill(color).then(|| match color {
                    Color::Rgba(tint @ [.., 1..128])
                        if grid.cell >= MIN_PLATE && is_alone(&cell_marks) =>
                    {
                        PlacedMark::Plate(cell, Rgba::from_bytes(tint))
                    }
                    _ => PlacedMark::Rect(grid.rect(cell), color),
                })
            }
            Mark::Text { cell, ref text, color } if has_cells => {
                let label =
                    Label::new(ctx, exact(grid.rect(cell).center()), 1.0, text, color, None)?;
                if cell_marks[visible.index(cell)?].takes_text() {
                    budget.place_label(label)
                } else {
                    None
                }
            }
            _ => None,
        };
        for mark in marks.iter().rev() {
            let Some(shown) = place(mark) else { continue };
            let opacity = if let Mark::Figure(figure) = mark { figure.opacity } else { 1.0 };
            placed.push((shown, opacity));
            if grid.is_seamless
                && let Some(bounds) = shown.wrapping_bounds()
            {
                let copies = grid.copies(bounds).skip(1);
                placed.extend(copies.map(|(right, down)| (shown.offset(right, down), opacity)));
            }
        }
        Self(placed)
    }

    pub fn needs_ground(&self) -> bool {
        use Color::Floor;
        use PlacedMark::{Circle, Line, Rect};
        self.0
            .iter()
            .any(|(it, _)| matches!(it, Rect(_, Floor) | Circle(.., Floor) | Line(.., Floor)))
    }

    /// Draws the layer. If [`Self::needs_ground`] is true, the image that the colour `floor`
    /// shows must have been saved as the snapshot of the ground.
    pub fn draw(&self, canvas: &mut Canvas, ctx: &DrawContext) {
        for &(mark, opacity) in self.0.iter().rev() {
            let paint = |color: Color| match color.rgba() {
                Some(rgba) => Paint::Color(Rgba::from_bytes(rgba).fade(opacity)),
                None => Paint::Ground(opacity),
            };
            match mark {
                PlacedMark::Scaled(look, middle) => ctx.sprites.draw(canvas, look, middle, opacity),
                PlacedMark::Stretched(pose, edges) => {
                    ctx.sprites.stretch(canvas, pose, edges, opacity)
                }
                PlacedMark::Tilted(pose, tilt) => ctx.sprites.tilt(canvas, pose, tilt, opacity),
                PlacedMark::Rect(rect, color) => paint(color).rect(canvas, rect),
                PlacedMark::Plate(cell, tint) => draw_plate(canvas, ctx, cell, tint),
                PlacedMark::Circle(at, radius, color) => paint(color).circle(canvas, at, radius),
                PlacedMark::Line([from, to], radius, color) => {
                    paint(color).line(canvas, from, to, radius)
                }
                PlacedMark::Text(label) => label.draw(canvas, ctx, opacity),
            }
        }
    }
}

/// Counts the marks on one cell, while they are visited from the topmost down.
#[derive(Clone, Copy, Default)]
struct CellMarks {
    /// The colour of the topmost fill.
    top: Option<Color>,
    fills: u8,
    texts: u8,
}

impl CellMarks {
    fn takes_fill(&mut self, color: Color) -> bool {
        let has_room = self.fills < MAX_FILLS;
        let hides_the_rest = color.rgba().is_none_or(|[.., alpha]| alpha == 255);
        self.fills = if hides_the_rest { MAX_FILLS } else { self.fills.saturating_add(1) };
        has_room
    }

    fn takes_text(&mut self) -> bool {
        self.texts = self.texts.saturating_add(1);
        self.texts <= MAX_TEXTS
    }
}

/// Extends a fill that covers a head and its neck into the next cell, as far as the head's lead
/// takes it. Otherwise the head would stick out of the fill.
fn fill_ahead(
    ctx: &DrawContext,
    snake: &SnakeView,
    fill: impl Fn(Cell) -> Option<Color>,
) -> Option<PlacedMark<'static>> {
    let head_motion = ctx.head_motion(snake);
    let (dir, next) = head_motion.next?;
    let color = fill(snake.body[0])?;
    if fill(*snake.body.get(1)?) != Some(color) || fill(next).is_some() {
        return None;
    }
    let cell = ctx.grid.rect(next);
    let (dx, dy) = vector(dir);
    let back = (head_motion.progress - 2.0) * ctx.grid.size();
    Some(PlacedMark::Rect(
        cell.offset((dx * back) as i32, (dy * back) as i32).intersect(cell),
        color,
    ))
}

/// Draws a rounded patch with a bracket in each corner, which marks a cell as a target.
fn draw_plate(canvas: &mut Canvas, ctx: &DrawContext, cell: Cell, tint: Rgba) {
    let side = ctx.grid.cell;
    let size = ctx.grid.size();
    let rect = ctx.grid.rect(cell).inset(side / 20, side / 20);
    canvas.round_rect(rect, size * 0.2, tint);
    let ink = Rgba::hex(tint.pixel()).darken(if ctx.theme.is_dark { 0.0 } else { 0.3 });
    let ink = ink.fade(f32::from(tint.alpha()) / 70.0);
    let arm = side * 3 / 10;
    for x in [rect.x, rect.right() - arm] {
        for y in [rect.y, rect.bottom() - arm] {
            let corner = Rect::new(x, y, arm, arm);
            canvas.clipped(corner, |canvas| canvas.outline(rect, size * 0.2, size * 0.075, ink));
        }
    }
}
