//! Draws the logo: the game's name in round strokes, with a moon for one "o" and a snake for the
//! "s".

use crate::render::{Point, Rgba};
use crate::ui::Ui;

/// The logo's width. All lengths in this file are in x-heights, and y is 0 at the top of a small
/// letter.
pub const WIDTH: f32 = 11.75;
const STROKE: f32 = 0.25;

/// Returns the points of an arc. The angles are in degrees, clockwise from the right.
fn arc((x, y): Point, radius: f32, from: i32, to: i32) -> impl Iterator<Item = Point> {
    let steps = (to - from).abs() / 10;
    (0..=steps).map(move |step| {
        let degrees = from as f32 + (to - from) as f32 * step as f32 / steps as f32;
        let (sin, cos) = degrees.to_radians().sin_cos();
        (x + radius * cos, y + radius * sin)
    })
}

fn arch(left: f32, radius: f32) -> Vec<Point> {
    let top = arc((left + radius, radius), radius, 180, 360);
    [(left, 1.0)].into_iter().chain(top).chain([(left + radius * 2.0, 1.0)]).collect()
}

fn ring(left: f32) -> Vec<Point> {
    arc((left + 0.5, 0.5), 0.5, 0, 360).collect()
}

struct Pen<'a, 'b> {
    ui: &'a mut Ui<'b>,
    origin: Point,
    size: f32,
}

impl Pen<'_, '_> {
    fn place(&self, (x, y): Point) -> Point {
        (self.origin.0 + x * self.size, self.origin.1 + y * self.size)
    }

    fn stroke(&mut self, points: &[Point], width: f32, color: Rgba) {
        let points: Vec<Point> = points.iter().map(|&point| self.place(point)).collect();
        self.ui.stroke((0.0, 0.0), &points, width * self.size, color);
    }

    fn dot(&mut self, at: Point, radius: f32, color: Rgba) {
        self.ui.circle(self.place(at), radius * self.size, color);
    }

    fn moon(&mut self, (x, y): Point, color: Rgba) {
        self.dot((x, y), 0.63, color.fade(0.16));
        let edge = arc((x, y), 0.63, 10, 280).chain(arc((x + 0.29, y - 0.2), 0.46, 247, 43));
        let scale = self.ui.scale;
        let corners: Vec<Point> =
            edge.map(|point| self.place(point)).map(|(x, y)| (x * scale, y * scale)).collect();
        self.ui.canvas.polygon(&corners, color);
    }

    fn snake(&mut self, x: f32, color: Rgba) {
        let radius = 0.39;
        let head = (x + 0.42, -0.56);
        let lower = arc((x, 1.0 - radius), radius, 90, -90);
        let upper = arc((x, 1.0 - 3.0 * radius), radius, 90, 270);
        let tail = [(x - 0.44, 0.93), (x - 0.3, 0.98), (x - 0.15, 1.0)];
        let body: Vec<Point> = tail.into_iter().chain(lower).chain(upper).chain([head]).collect();
        for (index, piece) in body.windows(2).enumerate() {
            self.stroke(piece, (0.14 + index as f32 * 0.035).min(0.33), color);
        }
        let tip = (head.0 + 0.5, head.1);
        let red = self.ui.theme.food;
        for side in [-0.08, 0.08] {
            self.stroke(&[head, tip, (tip.0 + 0.12, tip.1 + side)], 0.05, red);
        }
        self.stroke(&[(head.0 - 0.08, head.1), (head.0 + 0.08, head.1)], 0.5, color);
        for side in [-0.15, 0.15] {
            self.dot((head.0 - 0.02, head.1 + side), 0.115, Rgba::WHITE);
            self.dot((head.0 + 0.02, head.1 + side), 0.06, Rgba::hex(0x10132a));
        }
    }
}

/// `origin` is the top left of the "m", and `size` its height.
pub fn draw(ui: &mut Ui, origin: Point, size: f32) {
    let theme = ui.theme;
    let mut pen = Pen { ui, origin, size };
    let letters = [
        arch(0.12, 0.36),
        arch(0.84, 0.36),
        ring(3.33),
        arch(4.72, 0.43),
        arch(7.14, 0.43),
        ring(8.39),
        vec![(9.39, 0.0), (9.39, 1.0)],
        vec![(9.82, -0.55), (9.82, 1.0)],
        vec![(10.4, 0.0), (9.9, 0.5), (10.42, 1.0)],
        [(10.7, 0.5)].into_iter().chain(arc((11.17, 0.5), 0.5, 360, 50)).collect(),
    ];
    for strokes in &letters {
        pen.stroke(strokes, STROKE, theme.text);
    }
    pen.moon((2.45, 0.5), theme.item);
    pen.snake(6.36, theme.players[0]);
}
