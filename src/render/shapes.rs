//! Draws anti-aliased shapes. Most are shaded straight onto the canvas from each pixel's distance
//! to the outline. That avoids the path and the mask that `tiny_skia` would build on every redraw.

use super::canvas::Inputs;
use super::floats::{self, Floats, Points};
use super::mask::Mask;
use super::paint::{Paint, exact};
use super::quad::Quad;
use super::{Canvas, Point, Rect, Rgba, Theme};
use crate::level::Medal;
use std::ops::Range;
use std::sync::Arc;
use tiny_skia::{Path, PathBuilder};

#[inline]
pub(super) fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

/// Returns the signed distance from each point to a rounded rectangle. It is negative inside.
#[inline]
pub(super) fn outside_round_rect(rect: Rect, radius: f32, (x, y): Points) -> Floats {
    let (middle_x, middle_y) = rect.center();
    let dx = (x - middle_x).abs() - rect.w as f32 / 2.0 + radius;
    let dy = (y - middle_y).abs() - rect.h as f32 / 2.0 + radius;
    floats::length(dx.max(0.0), dy.max(0.0)) + dx.max(dy).min(0.0) - radius
}

impl Canvas {
    /// Blends `color` over each pixel of `rect`. `coverage` gets `inputs` and the centres of a quad,
    /// and returns their opacities from 0 to 1. It must not capture anything.
    pub(super) fn shade<I: Inputs + Copy>(
        &mut self,
        rect: Rect,
        color: Rgba,
        inputs: I,
        coverage: impl Fn(I, Points) -> Floats + Send + Sync + 'static,
    ) {
        self.draw(rect, (color, inputs), move |&(color, inputs), rows| {
            let opacity = f32::from(color.alpha()) / 255.0;
            rows.for_each_quad(|under, x, y| {
                let covered = coverage(inputs, floats::centers(x, y)).saturate();
                under.mix(Quad::of(color), covered * opacity)
            });
        });
    }

    /// Shades only the border of `rect`: a square of side `corner` in each corner, and a strip of
    /// width `band` along each side. Shading a whole panel would be slow. Returns the three inner
    /// rectangles that it did not touch.
    fn shade_rim<I: Inputs + Copy>(
        &mut self,
        rect: Rect,
        (corner, band): (i32, i32),
        color: Rgba,
        inputs: I,
        coverage: impl Fn(I, Points) -> Floats + Copy + Send + Sync + 'static,
    ) -> [Rect; 3] {
        let across = |rect: Rect, width: i32| {
            let (left, rest) = rect.split_left(width);
            let (middle, right) = rest.split_left(rest.w - width);
            [left, middle, right]
        };
        let (top, rest) = rect.split_top(corner);
        let (middle, bottom) = rest.split_top(rest.h - corner);
        let [a, top, b] = across(top, corner);
        let [c, bottom, d] = across(bottom, corner);
        let [left, middle, right] = across(middle, band);
        let (top, below_top) = top.split_top(band);
        let (above_bottom, bottom) = bottom.split_top(bottom.h - band);
        for corner in [a, b, c, d] {
            self.shade(corner, color, inputs, coverage);
        }
        // Coverage is constant along a straight side, so that is a few stripes of plain colour.
        let at =
            |x: i32, y: i32| color.fade(coverage(inputs, floats::centers(x, y)).first().min(1.0));
        for side in [top, bottom].map(|side| side.intersect(self.clip())) {
            for (y, h, color) in stripes(side.y..side.bottom(), |y| at(side.x, y)) {
                self.fill(Rect { y, h, ..side }, color);
            }
        }
        for side in [left, right].map(|side| side.intersect(self.clip())) {
            for (x, w, color) in stripes(side.x..side.right(), |x| at(x, side.y)) {
                self.fill(Rect { x, w, ..side }, color);
            }
        }
        [below_top, middle, above_bottom]
    }

    pub fn round_rect(&mut self, rect: Rect, radius: f32, color: Rgba) {
        let radius = radius.min(rect.w.min(rect.h) as f32 / 2.0).max(0.0);
        let coverage = |(rect, radius), point| 0.5 - outside_round_rect(rect, radius, point);
        for rest in self.shade_rim(rect, (radius.ceil() as i32, 0), color, (rect, radius), coverage)
        {
            self.fill(rest, color);
        }
    }

    /// Draws a line of this thickness along the inside of a rounded rectangle.
    pub fn outline(&mut self, rect: Rect, radius: f32, thickness: f32, color: Rgba) {
        let radius = radius.min(rect.w.min(rect.h) as f32 / 2.0).max(0.0);
        let rim = (radius.max(thickness).ceil() as i32, thickness.ceil() as i32);
        self.shade_rim(
            rect,
            rim,
            color,
            (rect, radius, thickness),
            |(rect, radius, thickness), point| {
                let outside = outside_round_rect(rect, radius, point);
                (0.5 - outside).min(0.5 + outside + thickness)
            },
        );
    }

    pub fn circle(&mut self, center: Point, radius: f32, color: Rgba) {
        self.ring(center, radius, radius * 2.0, color);
    }

    /// Draws a line of this thickness along the inside of a circle.
    pub fn ring(&mut self, center: Point, radius: f32, thickness: f32, color: Rgba) {
        let inputs = (center, radius, thickness);
        self.shade(
            Rect::around(center, radius),
            color,
            inputs,
            |((cx, cy), radius, thickness), (x, y)| {
                let outside = floats::length(x - cx, y - cy) - radius;
                (0.5 - outside).min(0.5 + outside + thickness).min(thickness)
            },
        );
    }

    /// Draws a line with round ends.
    pub fn line(&mut self, from: Point, to: Point, thickness: f32, color: Rgba) {
        Paint::Color(color).line(self, exact(from), exact(to), f64::from(thickness) / 2.0);
    }

    /// Draws a medal on its ribbon. With `None`, it draws an empty ring in its place.
    pub fn medal(&mut self, (x, y): Point, radius: f32, medal: Option<Medal>, theme: &Theme) {
        let at = (x, y + radius * 0.25);
        let disc = radius * 0.75;
        let Some(medal) = medal else {
            return self.ring(at, disc * 0.9, radius * 0.14, theme.border);
        };
        for (side, ribbon) in [(-1.0, 0x4f7fe8), (1.0, 0xe8505f)] {
            let corners = [(0.75, -1.0), (0.2, -1.0), (-0.25, 0.0), (0.3, 0.0)];
            let corners = corners.map(|(dx, dy)| (x + side * dx * radius, y + dy * radius));
            self.polygon(&corners, Rgba::hex(ribbon));
        }
        let metal = Rgba::hex([0xd98c50, 0xc9cedb, 0xf7c531][medal as usize]);
        self.circle(at, disc, metal.darken(0.3));
        self.circle(at, disc * 0.86, metal);
        // Draw I for gold, II for silver and III for bronze, for players who cannot tell the
        // colours apart.
        let bars = 3 - medal as usize;
        for bar in 0..bars {
            let x = x + (bar as f32 - (bars - 1) as f32 / 2.0) * disc * 0.42;
            let top = (x, at.1 - disc * 0.32);
            let foot = (x, at.1 + disc * 0.32);
            self.line(top, foot, disc * 0.2, metal.darken(0.45));
        }
    }

    pub fn polygon(&mut self, corners: &[Point], color: Rgba) {
        if let Some(mask) = path_through(corners).and_then(|it| Mask::of_path(&it, self.clip())) {
            self.stamp(&Arc::new(mask), 0, 0, color);
        }
    }
}

/// Returns the start, the length and the colour of each run of one colour in `range`.
fn stripes(range: Range<i32>, color_at: impl Fn(i32) -> Rgba) -> Vec<(i32, i32, Rgba)> {
    let mut stripes: Vec<(i32, i32, Rgba)> = Vec::new();
    for at in range {
        let color = color_at(at);
        match stripes.last_mut() {
            Some((_, length, last)) if *last == color => *length += 1,
            _ => stripes.push((at, 1, color)),
        }
    }
    stripes
}

/// Builds a path of straight lines through the points.
pub(super) fn path_through(points: &[Point]) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.0, first.1);
    rest.iter().for_each(|&(x, y)| path.line_to(x, y));
    path.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Image;
    use std::f32::consts::PI;

    /// Returns the area, in pixels, that `draw` paints white on a black canvas.
    fn area(draw: impl FnOnce(&mut Canvas)) -> f32 {
        let mut canvas = Canvas::new(100, 100);
        draw(&mut canvas);
        canvas.pixels().iter().map(|pixel| (pixel & 0xff) as f32 / 255.0).sum()
    }

    #[test]
    fn shapes_cover_their_true_area_once() {
        let rect = Rect::new(10, 10, 61, 40);
        let white = Rgba::WHITE;
        let rounded = |w: f32, h: f32, radius: f32| w * h - (4.0 - PI) * radius * radius;
        let triangle = [(10.0, 10.0), (50.0, 10.0), (10.0, 40.0)];
        for (drawn, expected) in [
            (area(|c| c.round_rect(rect, 9.5, white)), rounded(61.0, 40.0, 9.5)),
            (area(|c| c.round_rect(rect, 99.0, white.fade(0.5))), rounded(61.0, 40.0, 20.0) / 2.0),
            (
                area(|c| c.outline(rect, 8.0, 2.5, white)),
                rounded(61.0, 40.0, 8.0) - rounded(56.0, 35.0, 5.5),
            ),
            (area(|c| c.circle((50.3, 50.0), 20.0, white)), PI * 400.0),
            (area(|c| c.circle((50.5, 50.5), 0.3, white)), 0.6),
            (area(|c| c.ring((50.0, 50.0), 20.0, 3.0, white)), PI * (400.0 - 289.0)),
            (area(|c| c.line((20.0, 20.0), (50.0, 60.0), 6.0, white)), 300.0 + PI * 9.0),
            (area(|c| c.polygon(&triangle, white)), 600.0),
        ] {
            assert!((drawn / expected - 1.0).abs() < 0.015, "{drawn} for {expected}");
        }
    }

    #[test]
    fn nothing_is_drawn_outside_the_clip() {
        let huge = Rect::new(-500, -500, 2000, 2000);
        let white = Rgba::WHITE;
        let mut source = Canvas::new(200, 200);
        source.fill(huge, white);
        let covered = area(|canvas| {
            canvas.clipped(Rect::new(90, -10, 50, 20), |canvas| {
                canvas.round_rect(huge, 30.0, white);
                canvas.outline(huge, 0.0, 900.0, white);
                canvas.circle((0.0, 0.0), 1e9, white);
                canvas.circle((f32::NAN, 0.0), 5.0, white);
                canvas.polygon(&[(-900.0, -900.0), (2000.0, 0.0), (0.0, 2000.0)], white);
                canvas.blit(&Image::of(&source).into(), -50, -50);
            });
        });
        assert_eq!(covered, 100.0);
    }
}
