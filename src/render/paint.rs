//! Draws rectangles, circles and lines of any size. A mod's shape may be far larger than the
//! canvas, so it is drawn row by row, and only visible pixels cost time.

use super::canvas::{BLOCK_HEIGHT, Cover, Rows, Snapshot, shader};
use super::color::{cover, to_byte};
use super::quad::fill_row;
use super::{Canvas, Point, Rect, Rgba};
use std::ops::Range;

/// A position in pixels, in double precision. A mod may draw a million cells away, where an `f32`
/// cannot tell one pixel from the next.
pub type ExactPoint = (f64, f64);

pub fn exact((x, y): Point) -> ExactPoint {
    (x.into(), y.into())
}

/// What a shape is filled with.
#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    Color(Rgba),
    /// The pixel at the same position in [`Snapshot::Ground`], with an opacity from 0 to 1.
    Ground(f32),
}

/// One row of the pixels that a shape may cover.
struct Row<'a> {
    paint: Paint,
    /// The x of its first pixel.
    left: i32,
    pixels: &'a mut [u32],
    ground: &'a [u32],
}

impl Row<'_> {
    /// Returns the indices of the pixels that lie in `columns`.
    fn indices(&self, columns: Range<i32>) -> Range<usize> {
        let index = |x: i32| ((x - self.left).max(0) as usize).min(self.pixels.len());
        index(columns.start)..index(columns.end.max(columns.start))
    }

    /// Paints some columns. `covered` gets the x of a pixel's centre, and returns its coverage.
    #[inline]
    fn shade(&mut self, columns: Range<i32>, covered: impl Fn(f64) -> f64) {
        for index in self.indices(columns) {
            let color = match self.paint {
                Paint::Color(color) => color,
                Paint::Ground(opacity) => Rgba::hex(self.ground[index]).fade(opacity),
            };
            let covered = to_byte(covered(f64::from(self.left + index as i32) + 0.5) as f32);
            self.pixels[index] = cover(self.pixels[index], color, covered);
        }
    }

    fn fill(&mut self, columns: Range<i32>) {
        let indices = self.indices(columns.clone());
        match self.paint {
            Paint::Color(color) => fill_row(&mut self.pixels[indices], color),
            Paint::Ground(..1.0) => self.shade(columns, |_| 1.0),
            Paint::Ground(_) => self.pixels[indices.clone()].copy_from_slice(&self.ground[indices]),
        }
    }
}

impl Paint {
    /// Calls `visit` for each of the rows, with its y.
    #[inline]
    fn for_rows(self, rows: Rows, mut visit: impl FnMut(i32, Row)) {
        rows.for_each_with(Snapshot::Ground, |left, y, pixels, ground| {
            visit(y, Row { paint: self, left, pixels, ground });
        });
    }

    pub fn rect(self, canvas: &mut Canvas, rect: Rect) {
        if let Self::Color(color) = self {
            return canvas.fill(rect, color);
        }
        canvas.draw(rect, self, |paint, rows| {
            let columns = rows.rect.x..rows.rect.right();
            paint.for_rows(rows, |_, mut row| row.fill(columns.clone()));
        });
    }

    pub fn circle(self, canvas: &mut Canvas, center: ExactPoint, radius: f64) {
        let rect = bounds(center, center, radius);
        canvas.draw(rect, (self, center, radius), |&(paint, (cx, cy), radius), rows| {
            paint.for_rows(rows, |y, mut row| {
                let dy = f64::from(y) + 0.5 - cy;
                let chord = |radius: f64| {
                    let half = (radius * radius - dy * dy).max(0.0).sqrt();
                    columns_between(cx - half, cx + half)
                };
                let (outer, inner) = (chord(radius + 0.5), chord((radius - 0.5).max(0.0)));
                for rim in [outer.start..inner.start, inner.end..outer.end] {
                    row.shade(rim, |x| coverage(length(x - cx, dy), radius));
                }
                row.fill(inner);
            });
        });
    }

    /// Draws a line with round ends. `radius` is half its thickness.
    pub fn line(self, canvas: &mut Canvas, from: ExactPoint, to: ExactPoint, radius: f64) {
        let line = Line { from, way: (to.0 - from.0, to.1 - from.1), radius };
        let shader = shader((self, line), |&(paint, line), rows| {
            let Line { from, way: (dx, dy), radius } = line;
            let squared = (dx * dx + dy * dy).max(1e-9);
            paint.for_rows(rows, |y, mut row| {
                let columns = line.columns_near(y);
                let y = f64::from(y) + 0.5 - from.1;
                row.shade(columns, |x| {
                    let x = x - from.0;
                    let along = ((x * dx + y * dy) / squared).clamp(0.0, 1.0);
                    coverage(length(x - along * dx, y - along * dy), radius)
                });
            });
        });
        // A slanted line crosses few of the blocks in its bounding box, so it is added in strips.
        let mut rest = bounds(from, to, radius).intersect(canvas.clip());
        while !rest.is_empty() {
            let strip;
            (strip, rest) = rest.split_top(BLOCK_HEIGHT - rest.y % BLOCK_HEIGHT);
            let (top, bottom) = (line.columns_near(strip.y), line.columns_near(strip.bottom() - 1));
            let x = top.start.min(bottom.start);
            let strip = Rect { x, w: top.end.max(bottom.end) - x, ..strip };
            canvas.add(strip, (0, 0), Cover::Translucent, shader.clone());
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Line {
    from: ExactPoint,
    /// The offset from that end to the other.
    way: ExactPoint,
    radius: f64,
}

impl Line {
    /// Returns the columns in which the line comes near a row.
    fn columns_near(self, row: i32) -> Range<i32> {
        let Self { from, way: (dx, dy), radius } = self;
        let reach = radius + 1.0;
        let y = f64::from(row) + 0.5 - from.1;
        let (a, b) = if dy == 0.0 { (0.0, 1.0) } else { ((y - reach) / dy, (y + reach) / dy) };
        let x_at = |along: f64| from.0 + dx * along.clamp(0.0, 1.0);
        let (a, b) = (x_at(a), x_at(b));
        columns_between(a.min(b) - reach, a.max(b) + reach)
    }
}

/// Returns the columns whose centres lie between two edges.
fn columns_between(left: f64, right: f64) -> Range<i32> {
    let rect = Rect::between([left, 0.0, right, 0.0]);
    rect.x..rect.right()
}

/// Returns how much of a pixel a shape covers, given the pixel's distance from the shape's centre
/// line. A shape thinner than a pixel comes out fainter.
fn coverage(distance: f64, radius: f64) -> f64 {
    (0.5 + radius - distance).min(radius * 2.0)
}

fn length(x: f64, y: f64) -> f64 {
    (x * x + y * y).sqrt()
}

/// Returns the bounding box of a line with round ends.
pub fn bounds(a: ExactPoint, b: ExactPoint, radius: f64) -> Rect {
    let reach = radius + 1.0;
    let (left, top) = (a.0.min(b.0) - reach, a.1.min(b.1) - reach);
    Rect::between([left, top, a.0.max(b.0) + reach, a.1.max(b.1) + reach])
}
