//! Draws rectangles, circles and lines of any size. A mod's shape may be far larger than the
//! canvas, so it is drawn row by row, and only visible pixels cost time.

use super::color::{cover, to_byte};
use super::{Canvas, Point, Rect, Rgba};

/// A position in pixels, in double precision. A mod may draw a million cells away, where an `f32`
/// cannot tell one pixel from the next.
pub type ExactPoint = (f64, f64);

pub fn exact((x, y): Point) -> ExactPoint {
    (x.into(), y.into())
}

/// What a shape is filled with.
#[derive(Clone, Copy)]
pub enum Paint<'a> {
    Color(Rgba),
    /// Copies the pixel at the same position from another canvas, with an opacity from 0 to 1.
    Copy(&'a Canvas, f32),
}

impl Paint<'_> {
    pub fn rect(self, canvas: &mut Canvas, rect: Rect) {
        match self {
            Self::Color(color) => canvas.fill(rect, color),
            Self::Copy(_, ..1.0) => self.shade(canvas, rect, |_| 1.0),
            Self::Copy(source, _) => canvas.clipped(rect, |canvas| canvas.blit(source, 0, 0)),
        }
    }

    fn shade(self, canvas: &mut Canvas, rect: Rect, covered: impl Fn(f64) -> f64) {
        canvas.for_rows(rect, |left, y, row| {
            for (pixel, x) in row.iter_mut().zip(left..) {
                let color = match self {
                    Self::Color(color) => color,
                    Self::Copy(source, opacity) => {
                        source.pixel(x, y).unwrap_or_default().fade(opacity)
                    }
                };
                *pixel = cover(*pixel, color, to_byte(covered(f64::from(x) + 0.5) as f32));
            }
        });
    }

    pub fn circle(self, canvas: &mut Canvas, (cx, cy): ExactPoint, radius: f64) {
        let rows = bounds((cx, cy), (cx, cy), radius).intersect(canvas.clip());
        for y in rows.y..rows.bottom() {
            let dy = f64::from(y) + 0.5 - cy;
            let [outer, inner] = [radius + 0.5, (radius - 0.5).max(0.0)].map(|radius| {
                let half = (radius * radius - dy * dy).max(0.0).sqrt();
                Rect { y, h: 1, ..Rect::between([cx - half, 0.0, cx + half, 0.0]) }
            });
            let (left, rest) = outer.split_left(inner.x - outer.x);
            self.rect(canvas, inner);
            for rim in [left, rest.split_left(inner.w).1] {
                self.shade(canvas, rim, |x| coverage(length(x - cx, dy), radius));
            }
        }
    }

    /// Draws a line with round ends. `radius` is half its thickness.
    pub fn line(self, canvas: &mut Canvas, from: ExactPoint, to: ExactPoint, radius: f64) {
        let rows = bounds(from, to, radius).intersect(canvas.clip());
        let dx = to.0 - from.0;
        let dy = to.1 - from.1;
        let reach = radius + 1.0;
        let squared = (dx * dx + dy * dy).max(1e-9);
        for row in rows.y..rows.bottom() {
            let y = f64::from(row) + 0.5 - from.1;
            // Find the part of the line that comes near this row.
            let ends = if dy == 0.0 { [0.0, 1.0] } else { [(y - reach) / dy, (y + reach) / dy] };
            let [a, b] = ends.map(|along| from.0 + dx * along.clamp(0.0, 1.0));
            let span = Rect::between([a.min(b) - reach, 0.0, a.max(b) + reach, 0.0]);
            self.shade(canvas, Rect { y: row, h: 1, ..span }, |x| {
                let x = x - from.0;
                let along = ((x * dx + y * dy) / squared).clamp(0.0, 1.0);
                coverage(length(x - along * dx, y - along * dy), radius)
            });
        }
    }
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
