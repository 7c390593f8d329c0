//! What mods paint on the board, in order.

use super::bitmaps::corner;
use super::figures::{Budget, Placed};
use super::ground::Ground;
use super::ink::Place;
use super::{Shot, digits};
use crate::engine::{Cell, Color, Dir};
use crate::frame::Mark;
use crate::render::{Canvas, Face, Rect, Rgba, Style};

/// In pixels to the em; the fonts go no larger.
const LARGEST_TEXT: f32 = 400.0;
/// A text of up to this many characters is fitted to its cell.
const SHORT: usize = 4;
/// Of the marks on one cell, only the topmost few can be made out, and only they are drawn.
const MOST_FILLS: u8 = 12;
const MOST_TEXTS: u8 = 2;
/// In pixels.
const SMALLEST_PLATE: i32 = 10;

enum Showing<'a> {
    Cell(Cell, Color),
    /// A tint on a cell that has no painted neighbour.
    Plate(Cell, Rgba),
    Placed(Placed<'a>),
}

/// The marks worth drawing, either under the snakes and items or over them. Topmost first.
pub struct Layer<'a>(Vec<Showing<'a>>);

impl<'a> Layer<'a> {
    pub fn new(shot: &Shot<'a>, is_under: bool) -> Self {
        let marks = &shot.frame.drawing.marks;
        let (visible, mut budget) = (shot.grid.visible(), Budget::new(shot));
        let mut counts =
            vec![(0, 0); if marks.is_empty() || is_under { 0 } else { visible.count() }];
        let showing = |mark: &'a Mark| match *mark {
            Mark::Figure(ref figure) if figure.is_under == is_under => {
                budget.place(shot, figure).map(Showing::Placed)
            }
            Mark::Cell { cell, color } if !is_under => {
                let (fills, _) = &mut counts[visible.index(cell)?];
                let hides_the_rest = color.rgba().is_none_or(|[.., alpha]| alpha == 255);
                let above = *fills;
                *fills = if hides_the_rest { MOST_FILLS } else { MOST_FILLS.min(above + 1) };
                (above < MOST_FILLS).then_some(Showing::Cell(cell, color))
            }
            Mark::Text { cell, ref text, color } if !is_under => {
                let (_, texts) = &mut counts[visible.index(cell)?];
                let above = std::mem::replace(texts, MOST_TEXTS.min(*texts + 1));
                (above < MOST_TEXTS).then(|| {
                    let (x, y) = shot.grid.rect(cell).center();
                    let label = Label::new(shot, (x.into(), y.into()), 1.0, text, color);
                    Showing::Placed(Placed::Text(label))
                })
            }
            _ => None,
        };
        let mut layer = Self(marks.iter().rev().filter_map(showing).collect());
        let is_painted = |cell| visible.index(cell).is_some_and(|index| counts[index].0 > 0);
        for mark in layer.0.iter_mut().filter(|_| shot.grid.cell >= SMALLEST_PLATE) {
            if let Showing::Cell(cell, Color::Rgba(tint @ [.., 1..128])) = *mark
                && !Dir::ALL.into_iter().any(|dir| is_painted(shot.frame.beside(cell, dir)))
            {
                *mark = Showing::Plate(cell, Rgba::from_bytes(tint));
            }
        }
        layer
    }

    pub fn needs_ground(&self) -> bool {
        self.0.iter().any(|mark| matches!(mark, Showing::Placed(it) if it.needs_ground()))
    }

    /// `bare` must hold the ground alone, if this needs it.
    pub fn draw(&self, canvas: &mut Canvas, shot: &Shot, ground: &mut Ground, bare: &Canvas) {
        for mark in self.0.iter().rev() {
            match *mark {
                Showing::Cell(cell, color) => match color.rgba() {
                    Some(rgba) => canvas.fill(shot.grid.rect(cell), Rgba::from_bytes(rgba)),
                    None => ground.draw_cell(canvas, shot, cell),
                },
                Showing::Plate(cell, tint) => draw_plate(canvas, shot, cell, tint),
                Showing::Placed(ref placed) => placed.draw(canvas, shot, bare),
            }
        }
    }
}

/// A rounded patch with a bracket at each corner, as a place to aim for.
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

/// A text on the board.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    text: &'a str,
    color: Option<Color>,
    /// Its cell, enlarged as the text is.
    cell: Rect,
    /// In pixels to the em, unless it is fitted to its cell.
    pub size: f32,
    /// Whether it is moved and cut short so as to show whole.
    pub stays_inside: bool,
}

impl<'a> Label<'a> {
    /// Around a place in pixels, at so many times the usual size.
    pub fn new(shot: &Shot, at: Place, times: f32, text: &'a str, color: Option<Color>) -> Self {
        let usual = (shot.grid.size() * 0.6).max(13.0 * shot.zoom);
        let times = times.min(LARGEST_TEXT / usual);
        let side = (shot.grid.size() * times).round() as i32;
        let (x, y) = corner((at.0.clamp(-1e8, 1e8), at.1.clamp(-1e8, 1e8)), (side, side));
        let cell = Rect::new(x, y, side, side);
        Self { text, color, cell, size: (usual * times).max(1.0), stays_inside: true }
    }

    /// No less than it covers, found without measuring it.
    pub fn reach(&self) -> Rect {
        let em = self.size.max(10.0) as i32;
        self.cell.inset(-em * (self.text.len() as i32 / 2 + 1), -em)
    }

    pub fn draw(self, canvas: &mut Canvas, shot: &Shot) {
        let Self { text, color, cell: mut rect, .. } = self;
        let Shot { grid, theme, .. } = *shot;
        let is_short = text.chars().nth(SHORT).is_none();
        if is_short && rect.w < 5 {
            return;
        }
        let style = Style::new(Face::Bold, self.size, theme.text);
        if !is_short && self.stays_inside {
            let width = style.width(&style.ellipsize(text, grid.window.w));
            rect = rect.centered(width, style.line_height()).kept_inside(grid.window);
        } else if !is_short {
            rect = rect.centered(style.width(text), style.line_height());
        }
        let write = |canvas: &mut Canvas, rect: Rect, color: Rgba| match is_short {
            true => digits::draw_fitted(canvas, rect, text, color),
            false => _ = canvas.text(rect, text, style.colored(color)),
        };

        let (x, y) = (rect.x + rect.w / 2, rect.y + rect.h / 2);
        let (dx, dy) = (rect.w / 4, rect.h / 5);
        let under = [(0, 0), (-dx, -dy), (dx, -dy), (-dx, dy), (dx, dy)]
            .map(|(dx, dy)| (x + dx, y + dy))
            .map(|(x, y)| canvas.pixel(x, y).filter(|_| canvas.clip().contains(x, y)))
            .map(|pixel| pixel.unwrap_or(theme.floor[0]));
        let own = color.map(|color| color.rgba().map_or(theme.floor[0], Rgba::from_bytes));
        let ink = own.unwrap_or(under[0].ink());
        // An outline keeps it readable where what lies under it is busy, or too like it.
        if !is_short || under.iter().any(|&under| ink.contrast(under) < 3.0) {
            let extends_ground = is_short && ink.contrast(under[0]) >= 3.0;
            let outline = if extends_ground { under[0] } else { ink.ink() };
            let outline = outline.fade(f32::from(ink.alpha()) / 255.0);
            for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                write(canvas, rect.offset(dx, dy), outline);
            }
        }
        write(canvas, rect, ink);
    }
}
