//! Works out which cells the mods' lights reach.

use crate::frame::Light;
use crate::render::Rect;
use std::ops::Range;

/// Returns whether each cell of `view` is lit, in reading order. A light costs two binary searches
/// for each row that it crosses.
pub fn lit_cells(view: Rect, lights: &[Light]) -> Vec<bool> {
    let places = |cells: Range<i32>| cells.map(|cell| cell as f32).collect::<Vec<_>>();
    let (columns, rows) = (places(view.x..view.right()), places(view.y..view.bottom()));
    // For each cell, the furthest end of a lit run that starts there.
    let mut ends = vec![vec![0; columns.len() + 1]; rows.len()];
    for light in lights {
        for row in lit_range(&rows, light.y, |y| reaches(light, light.x, y)) {
            let lit = lit_range(&columns, light.x, |x| reaches(light, x, rows[row]));
            ends[row][lit.start] = lit.end.max(ends[row][lit.start]);
        }
    }
    let mut lit = Vec::with_capacity(columns.len() * rows.len());
    for row in ends {
        let mut end = 0;
        lit.extend((0..columns.len()).map(|column| {
            end = row[column].max(end);
            column < end
        }));
    }
    lit
}

fn reaches(light: &Light, x: f32, y: f32) -> bool {
    (light.x - x).powi(2) + (light.y - y).powi(2) <= light.radius.powi(2)
}

/// Returns the range of the sorted `places` that is lit. It must be one stretch around `middle`.
fn lit_range(places: &[f32], middle: f32, is_lit: impl Fn(f32) -> bool) -> Range<usize> {
    let (before, after) = places.split_at(places.partition_point(|&place| place < middle));
    let start = before.partition_point(|&place| !is_lit(place));
    start..before.len() + after.partition_point(|&place| is_lit(place))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_cells_are_lit_as_by_trying_every_light_on_every_cell() {
        let places = [-1e30, -4.0, 2.5, 3.0, 7.3, 11.0, 16.99, 25.0, f32::NAN];
        let radii = [0.0, 0.4, 0.5, 1.0, 2.5, 5.0, 13.0, 1e20, f32::INFINITY];
        let lights: Vec<Light> = (places.iter())
            .flat_map(|&x| places.map(|y| radii.map(|radius| Light { x, y, radius })))
            .flatten()
            .collect();
        let small: Vec<Light> = lights.iter().filter(|it| it.radius < 6.0).copied().collect();
        for view in [Rect::new(3, 2, 14, 10), Rect::new(0, 0, 1, 30), Rect::new(5, 5, 0, 3)] {
            for lights in lights.chunks(1).chain(small.chunks(7)).chain(small.chunks(60)) {
                let plain: Vec<bool> = (view.y..view.bottom())
                    .flat_map(|y| (view.x..view.right()).map(move |x| (x as f32, y as f32)))
                    .map(|(x, y)| lights.iter().any(|light| reaches(light, x, y)))
                    .collect();
                assert_eq!(lit_cells(view, lights), plain, "{lights:?}");
            }
        }
    }
}
