//! Works out which cells a mod's figure covers.

use crate::engine::Cell;
use crate::frame::{Figure, FigureKind, SpriteSet};
use crate::render::{Rect, RotatedBitmap};

/// Returns the cells of `view` that `figure` covers. A figure that is smaller than a cell takes the
/// nearest one.
pub fn cells(figure: &Figure, sprites: &SpriteSet, view: Rect) -> Vec<Cell> {
    let [x, y, c, d] = figure.geometry.map(f64::from);
    let block = |(x, y): (f64, f64), (w, h): (f64, f64)| {
        let (w, h) = (w.max(1.0) / 2.0, h.max(1.0) / 2.0);
        let edges = [x - w, y - h, x + w, y + h].map(|edge| edge + 0.5);
        let rect = Rect::between(edges).intersect(view);
        (rect.y..rect.bottom())
            .flat_map(move |y| (rect.x..rect.right()).map(move |x| Cell::new(x as u16, y as u16)))
    };
    match figure.kind {
        _ if !figure.geometry.iter().all(|measure| measure.is_finite()) => Vec::new(),
        _ if figure.opacity == 0.0 => Vec::new(),
        FigureKind::Line { width: 0.0, .. } => Vec::new(),
        FigureKind::Line { .. } => {
            // A line gets one cell in each column or in each row, whichever it crosses more of.
            let is_flat = (c - x).abs() >= (d - y).abs();
            let (from, to, span) = if is_flat {
                ((x, y), (c, d), view.x..view.right())
            } else {
                ((y, x), (d, c), view.y..view.bottom())
            };
            let ends = [from.0.min(to.0), from.0.max(to.0)].map(|end| (end + 0.5).floor() as i32);
            let slope = if from.0 == to.0 { 0.0 } else { (to.1 - from.1) / (to.0 - from.0) };
            let dot = |along: i32| {
                let across = (from.1 + (f64::from(along) - from.0) * slope + 0.5).floor() as i32;
                let (x, y) = if is_flat { (along, across) } else { (across, along) };
                view.contains(x, y).then(|| Cell::new(x as u16, y as u16))
            };
            (span.start.max(ends[0])..=(span.end - 1).min(ends[1])).filter_map(dot).collect()
        }
        _ if c <= 0.0 => Vec::new(),
        FigureKind::Rect(_) if d <= 0.0 => Vec::new(),
        FigureKind::Rect(_) => block((x + (c - 1.0) / 2.0, y + (d - 1.0) / 2.0), (c, d)).collect(),
        FigureKind::Circle(_) if c < 0.5 => block((x, y), (1.0, 1.0)).collect(),
        FigureKind::Circle(_) => {
            let row = |row: i32| {
                let squared = c * c - (f64::from(row) - y).powi(2);
                (squared >= 0.0).then(|| block((x, row.into()), (squared.sqrt() * 2.0 + 0.01, 1.0)))
            };
            let rows = view.y.max((y - c) as i32)..=(view.bottom() - 1).min((y + c) as i32);
            rows.filter_map(row).flatten().collect()
        }
        FigureKind::Sprite { sprite, dir } => {
            let Some(picture) = sprites.picture(sprite, 0) else { return Vec::new() };
            let (w, h) = RotatedBitmap::facing(picture, dir).extent(c);
            let is_on_its_side = (45.0..135.0).contains(&(d % 180.0));
            block((x, y), if is_on_its_side { (h, w) } else { (w, h) }).collect()
        }
        FigureKind::Text { .. } => block((x, y), (1.0, 1.0)).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Color, Dir};
    use crate::frame::Bitmap;

    fn covered(kind: FigureKind, geometry: [f32; 4]) -> Vec<(u16, u16)> {
        let figure = Figure::new(kind, geometry);
        let sprites =
            SpriteSet::of_images([Bitmap { width: 3, height: 1, pixels: vec![[255; 4]; 3] }]);
        cells(&figure, &sprites, Rect::new(0, 0, 4, 4)).iter().map(|it| (it.x, it.y)).collect()
    }

    #[test]
    fn figures_take_the_cells_that_they_cover_in_view() {
        let ink = Color::Floor;
        assert_eq!(covered(FigureKind::Rect(ink), [1.0, 2.0, 2.0, 1.0]), [(1, 2), (2, 2)]);
        assert_eq!(covered(FigureKind::Rect(ink), [1.0, 2.0, 0.1, 0.1]), [(1, 2)]);
        assert_eq!(covered(FigureKind::Rect(ink), [-5e5, -5e5, 1e6, 1e6]).len(), 16);
        let plus = [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)];
        assert_eq!(covered(FigureKind::Circle(ink), [1.0, 1.0, 1.2, 0.0]), plus);
        assert_eq!(covered(FigureKind::Circle(ink), [1.4, 1.6, 0.1, 0.0]), [(1, 2)]);
        let diagonal = [(0, 0), (1, 1), (2, 2), (3, 3)];
        assert_eq!(
            covered(FigureKind::Line { color: ink, width: 0.14 }, [1e6, 1e6, -1e6, -1e6]),
            diagonal
        );
        assert_eq!(
            covered(FigureKind::Line { color: ink, width: 0.14 }, [2.0, 1.0, 2.0, 2.0]),
            [(2, 1), (2, 2)]
        );
        let upright = FigureKind::Sprite { sprite: 0, dir: Dir::Up };
        assert_eq!(covered(upright, [2.0, 1.0, 3.0, 0.0]), [(2, 0), (2, 1), (2, 2)]);
        assert_eq!(
            covered(
                FigureKind::Text { text: "a".into(), color: None, align: None },
                [-1.0, 0.0, 1.0, 0.0]
            ),
            []
        );
    }
}
