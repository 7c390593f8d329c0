//! Draws a snake's head and face.

use super::tube::{BodyStyle, Markings, UNDERSIDE};
use crate::render::floats::{self, Floats};
use crate::render::quad::Quad;
use crate::render::{Canvas, Point, Rect, Rgba};

const PUPIL: Rgba = Rgba::hex(0x141633);
const TONGUE: Rgba = Rgba::hex(0xff5d7e);

#[derive(Clone, Copy)]
pub enum Eyes {
    /// Open, and looking along this unit vector.
    Looking(Point),
    Crossed,
    /// Closed, as on a statue.
    Carved,
}

#[derive(Clone, Copy)]
pub struct Head {
    /// The centre, in pixels.
    pub at: Point,
    /// The size of a cell in pixels. It is reduced while the head passes through a portal.
    pub size: f32,
    /// The direction of the snout, as a unit vector.
    pub facing: Point,
    pub eyes: Eyes,
    /// How far the tongue is out, from 0 to 1.
    pub tongue: f32,
    /// How far a crash has flattened the head, from 0 to 1.
    pub squash: f32,
    pub style: BodyStyle,
}

impl Head {
    pub fn new(at: Point, size: f32, facing: Point, style: BodyStyle) -> Self {
        Self { at, size, facing, eyes: Eyes::Looking(facing), tongue: 0.0, squash: 0.0, style }
    }

    /// Returns the factors by which `squash` scales the head's length and width.
    fn stretch(&self) -> (f32, f32) {
        (1.0 - 0.25 * self.squash, 1.0 + 0.2 * self.squash)
    }

    /// Converts a position on the head to pixels. It is given in cells forward and to the right of
    /// the centre.
    fn place(&self, forward: f32, right: f32) -> Point {
        let (dx, dy) = self.facing;
        let (long, wide) = self.stretch();
        let forward = forward * long;
        let right = right * wide;
        let (x, y) = (forward * dx - right * dy, forward * dy + right * dx - UNDERSIDE / 2.0);
        (self.at.0 + x * self.size, self.at.1 + y * self.size)
    }

    /// Paints the head's oval, moved down by `drop` cells. `paint` returns each pixel's colour from
    /// the style and two numbers: its distance from the centre, where 1 is the outline, and how far forward it
    /// is, from -1 to 1.
    fn paint_skull(
        &self,
        canvas: &mut Canvas,
        drop: f32,
        paint: impl Fn(BodyStyle, Floats, Floats) -> Quad + Send + Sync + 'static,
    ) {
        let (cx, cy) = self.place(0.02, 0.0);
        let cy = cy + drop * self.size;
        let (long, wide) = self.stretch();
        let long = (0.54 * long * self.size).max(0.9);
        let wide = (0.485 * wide * self.size).max(0.9);
        let rect = Rect::around((cx, cy), long.max(wide)).inset(-1, -1);
        let inputs = ((cx, cy), self.facing, (long, wide), self.style);
        canvas.draw(rect, inputs, move |&((cx, cy), (dx, dy), (long, wide), style), rows| {
            rows.for_each_quad(|under, x, y| {
                let (x, y) = floats::centers(x, y);
                let (x, y) = (x - cx, y - cy);
                let forward = (x * dx + y * dy) * long.recip();
                let aside = (x * dy - y * dx) * wide.recip();
                // Make the oval egg-shaped, with the snout a little narrower than the cheeks.
                let out = floats::length(forward, aside * (1.0 + 0.1 * forward));
                under.mix(paint(style, out, forward), 0.5 + (1.0 - out) * wide)
            });
        });
    }

    /// Draws the parts that lie beneath the body: the head's shaded underside and the tongue.
    pub fn draw_underside(&self, canvas: &mut Canvas) {
        self.paint_skull(canvas, UNDERSIDE, |style, _, _| Quad::of(style.underside()));
        if self.tongue > 0.0 && self.size >= 12.0 {
            let fork = 0.42 + 0.3 * self.tongue;
            let thickness = self.size * 0.07;
            canvas.line(self.place(0.3, 0.0), self.place(fork, 0.0), thickness * 1.2, TONGUE);
            for side in [-0.08, 0.08] {
                canvas.line(
                    self.place(fork, 0.0),
                    self.place(fork + 0.11, side),
                    thickness,
                    TONGUE,
                );
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        if self.size < 6.0 {
            // The head is too small for eyes, so make it pale to tell it from the body.
            return self.paint_skull(canvas, 0.0, |style, _, _| Quad::of(style.color.lighten(0.6)));
        }
        // Fade the shading out toward the back, so that the head blends into the neck.
        self.paint_skull(canvas, 0.0, |style, out, forward| {
            let shaded = style.rounded(out * (1.0 + forward.min(-0.5) + 0.5));
            shaded.lighten(0.1 * (forward + 0.6))
        });
        for side in [-1.0, 1.0] {
            if self.style.markings == Markings::Labels {
                // Move the eyes aside, to leave room for a mod's text on the head.
                self.draw_eye(canvas, self.place(0.4, side * 0.36), self.size * 0.7);
                continue;
            }
            self.draw_eye(canvas, self.place(0.03, side * 0.26), self.size);
            if self.size >= 20.0 {
                let nostril = self.place(0.41, side * 0.09);
                canvas.circle(nostril, self.size * 0.028, self.style.underside());
            }
        }
    }

    fn draw_eye(&self, canvas: &mut Canvas, (x, y): Point, size: f32) {
        canvas.circle((x, y), size * 0.225, self.style.color.darken(0.22));
        let white =
            if let Eyes::Carved = self.eyes { self.style.color.lighten(0.2) } else { Rgba::WHITE };
        canvas.circle((x, y), size * 0.185, white);
        let gaze = match self.eyes {
            Eyes::Looking(gaze) => gaze,
            Eyes::Carved => {
                let (dx, dy) = (self.facing.1 * size * 0.12, self.facing.0 * size * -0.12);
                let lid = self.style.color.darken(0.6);
                return canvas.line((x - dx, y - dy), (x + dx, y + dy), size * 0.07, lid);
            }
            Eyes::Crossed => {
                let arm = size * 0.09;
                let thickness = (size * 0.075).max(1.0);
                canvas.line((x - arm, y - arm), (x + arm, y + arm), thickness, PUPIL);
                return canvas.line((x - arm, y + arm), (x + arm, y - arm), thickness, PUPIL);
            }
        };
        let (x, y) = (x + gaze.0 * size * 0.06, y + gaze.1 * size * 0.06);
        canvas.circle((x, y), (size * 0.115).max(0.9), PUPIL);
        if size >= 18.0 {
            canvas.circle((x - size * 0.035, y - size * 0.045), size * 0.036, Rgba::WHITE);
        }
    }
}
