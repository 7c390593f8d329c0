//! Vector drawings of the twelve item shapes. Their coordinates run from -50 to 50 across a cell.

use super::smoothstep;
use crate::engine::Shape;
use crate::render::alpha_image::AlphaImage;
use crate::render::shapes::{length, path_through};
use crate::render::{Point, Rect, Rgba, Theme};
use std::f32::consts::PI;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

const LEAF: Rgba = Rgba::hex(0x6fd66a);
const STEM: Rgba = Rgba::hex(0xa9744a);
const SHINE: Rgba = Rgba(0xb0ff_ffff);

/// An item grows and shrinks through this many sizes, each of which is cached.
pub const STEPS: u8 = 8;

/// The key of a cached item image: everything that the image depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ItemLook {
    pub shape: Shape,
    pub color: Rgba,
    /// Whether it is drawn on a block, as solid items are.
    pub solid: bool,
    pub glows: bool,
    /// Its size, from 0 to `STEPS`.
    pub steps: u8,
}

impl ItemLook {
    fn scale(self) -> f32 {
        f32::from(self.steps) / f32::from(STEPS)
    }
}

/// Renders an item for cells of `side` pixels. The image is positioned relative to the cell's top
/// left.
pub fn render(look: ItemLook, side: i32, theme: &Theme) -> AlphaImage {
    let margin = if look.glows { side / 2 } else { 1 };
    let rect = Rect::new(0, 0, side, side).inset(-margin, -margin);
    // In a tiny cell no shape can be made out, so the item is a plain square.
    let pixmap = if side >= 5 { Pixmap::new(rect.w as u32, rect.h as u32) } else { None };
    let Some(pixmap) = pixmap else {
        return AlphaImage::from_fn(Rect::new(0, 0, side, side), |_, _| look.color);
    };
    let middle = rect.w as f32 / 2.0;
    let scale = side as f32 / 100.0 * look.scale();
    let transform = Transform::from_scale(scale, scale).post_translate(middle, middle);
    let mut painter = Painter { pixmap, transform, color: look.color };
    if look.solid && !matches!(look.shape, Shape::Crate | Shape::Square) {
        painter.plinth(theme.wall.mix(look.color, 0.15).darken(0.25));
    }
    match look.shape {
        Shape::Square if look.solid => painter.stone(),
        shape => painter.shape(shape),
    }

    AlphaImage::from_fn(rect, |x, y| {
        let (x, y) = (x - rect.x, y - rect.y);
        let drawn = painter.pixmap.pixels()[(y * rect.w + x) as usize].demultiply();
        let color = Rgba::from_bytes([drawn.red(), drawn.green(), drawn.blue(), 255]);
        let out = length(x as f32 + 0.5 - middle, y as f32 + 0.5 - middle) / (scale * 100.0);
        let glow = if look.glows { 0.3 * smoothstep(1.0 - out) } else { 0.0 };
        let own = f32::from(drawn.alpha()) / 255.0;
        let both = own + glow * (1.0 - own);
        look.color.mix(color, own / both.max(1e-3)).fade(both)
    })
}

fn polygon(corners: &[Point]) -> Option<Path> {
    path_through(&[corners, &corners[..1]].concat())
}

fn rectangle(left: f32, top: f32, right: f32, bottom: f32) -> Option<Path> {
    polygon(&[(left, top), (right, top), (right, bottom), (left, bottom)])
}

fn circle(x: f32, y: f32, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(x, y, radius)
}

/// Builds a path of cubic curves from `start`. Each curve is given as two control points and its
/// end point.
fn curves(start: Point, curves: &[[f32; 6]]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(start.0, start.1);
    curves.iter().for_each(|&[a, b, c, d, e, f]| path.cubic_to(a, b, c, d, e, f));
    path.finish()
}

struct Painter {
    pixmap: Pixmap,
    transform: Transform,
    /// The item's colour.
    color: Rgba,
}

/// One part of a shape: a path and a stroke width.
enum Part {
    Line(Option<Path>, f32),
    /// A filled path. It is also stroked with this width, which enlarges it and rounds its corners.
    Area(Option<Path>, f32),
}

impl Painter {
    fn draw(&mut self, part: &Part, color: Rgba, down: f32) {
        let (Part::Line(Some(path), width) | Part::Area(Some(path), width)) = part else { return };
        let transform = self.transform.pre_translate(0.0, down);
        let mut paint = Paint::default();
        let [red, green, blue, alpha] = color.bytes();
        paint.set_color_rgba8(red, green, blue, alpha);
        if matches!(part, Part::Area(..)) {
            self.pixmap.fill_path(path, &paint, FillRule::Winding, transform, None);
        }
        if *width > 0.0 {
            let line_cap = LineCap::Round;
            let line_join = LineJoin::Round;
            let stroke = Stroke { width: *width, line_cap, line_join, ..Stroke::default() };
            self.pixmap.stroke_path(path, &paint, &stroke, transform, None);
        }
    }

    /// Draws the main parts of an item over a darker, lower copy, which gives it depth.
    fn body(&mut self, parts: &[Part]) {
        parts.iter().for_each(|part| self.draw(part, self.color.darken(0.4), 4.0));
        parts.iter().for_each(|part| self.draw(part, self.color, -3.0));
    }

    fn detail(&mut self, part: Part, color: Rgba) {
        self.draw(&part, color, -3.0);
    }

    fn shine(&mut self, from: Point, to: Point) {
        self.detail(Part::Line(path_through(&[from, to]), 8.0), SHINE);
    }

    /// Draws the block that a solid item stands on, and scales later drawing down to fit on it.
    fn plinth(&mut self, color: Rgba) {
        let own = std::mem::replace(&mut self.color, color);
        self.body(&[Part::Area(rectangle(-35.0, -33.0, 35.0, 33.0), 26.0)]);
        self.color = own;
        self.transform = self.transform.pre_scale(0.78, 0.78).pre_translate(0.0, -3.0);
    }

    fn shape(&mut self, shape: Shape) {
        match shape {
            Shape::Apple => self.apple(),
            Shape::Circle => {
                self.body(&[Part::Area(circle(0.0, 0.0, 35.0), 0.0)]);
                self.shine((-20.0, -9.0), (-11.0, -19.0));
            }
            Shape::Square => {
                self.body(&[Part::Area(rectangle(-26.0, -25.0, 26.0, 25.0), 18.0)]);
                self.shine((-21.0, -20.0), (-7.0, -20.0));
            }
            Shape::Diamond => self.diamond(),
            Shape::Triangle => {
                self.body(&[Part::Area(
                    polygon(&[(0.0, -32.0), (34.0, 28.0), (-34.0, 28.0)]),
                    14.0,
                )]);
                self.shine((-2.0, -15.0), (-10.0, -1.0));
            }
            Shape::Star => self.star(),
            Shape::Heart => self.heart(),
            Shape::Ring => {
                self.body(&[Part::Line(circle(0.0, 0.0, 30.0), 17.0)]);
                self.shine((-26.0, -15.0), (-18.0, -24.0));
            }
            Shape::Cross => {
                let arm = |x: f32| Part::Line(path_through(&[(x, -25.0), (-x, 25.0)]), 22.0);
                self.body(&[arm(-25.0), arm(25.0)]);
                self.shine((-25.0, -25.0), (-19.0, -19.0));
            }
            Shape::Key => self.body(&[
                Part::Line(circle(-24.0, 0.0, 16.0), 13.0),
                Part::Line(path_through(&[(-6.0, 0.0), (40.0, 0.0), (40.0, 17.0)]), 12.0),
                Part::Line(path_through(&[(21.0, 0.0), (21.0, 14.0)]), 11.0),
            ]),
            Shape::Lock => self.lock(),
            Shape::Crate => self.wooden_crate(),
        }
    }

    fn apple(&mut self) {
        let outline = [
            [14.0, -34.0, 39.0, -27.0, 39.0, 3.0],
            [39.0, 27.0, 21.0, 48.0, 0.0, 41.0],
            [-21.0, 48.0, -39.0, 27.0, -39.0, 3.0],
            [-39.0, -27.0, -14.0, -34.0, 0.0, -22.0],
        ];
        self.body(&[Part::Area(curves((0.0, -22.0), &outline), 0.0)]);
        self.detail(Part::Line(path_through(&[(0.0, -21.0), (-4.0, -39.0)]), 7.0), STEM);
        let leaf = [[3.0, -44.0, 16.0, -48.0, 28.0, -45.0], [26.0, -33.0, 14.0, -27.0, 2.0, -31.0]];
        self.detail(Part::Area(curves((2.0, -31.0), &leaf), 0.0), LEAF);
        self.shine((-26.0, 2.0), (-20.0, -11.0));
    }

    fn diamond(&mut self) {
        let [top, right, bottom, left] = [(0.0, -40.0), (32.0, 0.0), (0.0, 40.0), (-32.0, 0.0)];
        self.body(&[Part::Area(polygon(&[top, right, bottom, left]), 8.0)]);
        self.detail(Part::Area(polygon(&[top, (0.0, 0.0), left]), 0.0), self.color.lighten(0.5));
        self.detail(
            Part::Area(polygon(&[bottom, (0.0, 0.0), right]), 0.0),
            self.color.darken(0.18),
        );
    }

    fn star(&mut self) {
        let star = |radius: f32| {
            let corner = |index: usize| {
                let (sin, cos) = (index as f32 * PI / 5.0).sin_cos();
                let radius = if index.is_multiple_of(2) { radius } else { radius * 0.48 };
                (sin * radius, 3.0 - cos * radius)
            };
            polygon(&std::array::from_fn::<_, 10, _>(corner))
        };
        self.body(&[Part::Area(star(42.0), 10.0)]);
        self.detail(Part::Area(star(19.0), 6.0), self.color.lighten(0.5));
    }

    fn heart(&mut self) {
        let outline = [
            [10.0, -42.0, 40.0, -34.0, 39.0, -9.0],
            [38.0, 10.0, 16.0, 26.0, 0.0, 37.0],
            [-16.0, 26.0, -38.0, 10.0, -39.0, -9.0],
            [-40.0, -34.0, -10.0, -42.0, 0.0, -18.0],
        ];
        self.body(&[Part::Area(curves((0.0, -18.0), &outline), 6.0)]);
        self.shine((-28.0, -11.0), (-22.0, -19.0));
    }

    fn lock(&mut self) {
        let shackle = curves((-19.0, -2.0), &[[-24.0, -48.0, 24.0, -48.0, 19.0, -2.0]]);
        self.detail(Part::Line(shackle, 11.0), self.color.mix(Rgba::hex(0xaab2cc), 0.7));
        self.body(&[Part::Area(rectangle(-27.0, -1.0, 27.0, 33.0), 16.0)]);
        let hole = self.color.darken(0.75);
        self.detail(Part::Area(circle(0.0, 11.0, 8.5), 0.0), hole);
        self.detail(Part::Line(path_through(&[(0.0, 12.0), (0.0, 27.0)]), 7.0), hole);
    }

    /// Draws a box seen slightly from the front, like a wall. `face` is the colour of its front.
    fn block(&mut self, face: Rgba) {
        self.draw(&Part::Area(rectangle(-39.0, -39.0, 39.0, 40.0), 16.0), face, 0.0);
        self.detail(
            Part::Area(rectangle(-38.0, -35.0, 38.0, 29.0), 14.0),
            self.color.lighten(0.35),
        );
        self.detail(Part::Area(rectangle(-38.0, -31.0, 38.0, 30.0), 14.0), self.color);
    }

    fn stone(&mut self) {
        self.block(self.color.darken(0.42));
        for (x, y, radius) in [(-17.0, -12.0, 10.0), (19.0, 13.0, 6.5), (12.0, -19.0, 4.0)] {
            self.detail(Part::Area(circle(x, y + 3.0, radius), 0.0), self.color.lighten(0.3));
            self.detail(Part::Area(circle(x, y, radius), 0.0), self.color.darken(0.18));
        }
    }

    fn wooden_crate(&mut self) {
        let shade = |amount| self.color.mix(Rgba::hex(0x3a1a08), amount);
        let [plank, face, gap] = [0.26, 0.52, 0.68].map(shade);
        self.block(face);
        self.detail(Part::Area(rectangle(-30.0, -23.0, 30.0, 22.0), 4.0), gap);
        for x in [-30.0, -9.0, 12.0] {
            self.detail(Part::Area(rectangle(x, -19.0, x + 18.0, 23.0), 0.0), plank);
        }
        let brace = || Part::Line(path_through(&[(-29.0, 22.0), (29.0, -23.0)]), 13.0);
        self.draw(&brace(), gap.fade(0.6), 0.5);
        self.detail(brace(), self.color);
        for (x, y) in [(-37.0, -30.0), (37.0, -30.0), (-37.0, 29.0), (37.0, 29.0)] {
            self.detail(Part::Area(circle(x, y, 3.2), 0.0), gap);
        }
    }
}
