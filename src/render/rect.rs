//! Rectangles of whole pixels.

/// Empty when its width or height is 0 or less.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// The pixels that a shape with these edges may touch.
    pub(super) fn covering(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        // Far enough to be off any canvas, near enough that sums cannot overflow.
        let whole = |edge: f32| edge.clamp(-1e8, 1e8) as i32;
        let (x, y) = (whole(left.floor()), whole(top.floor()));
        Self::new(x, y, whole(right.ceil()) - x, whole(bottom.ceil()) - y)
    }

    /// The pixels that a circle may touch.
    pub(super) fn around((x, y): (f32, f32), radius: f32) -> Self {
        Self::covering(x - radius, y - radius, x + radius, y + radius)
    }

    /// The pixels whose middles lie between a left, top, right and bottom edge.
    pub fn between(edges: [f64; 4]) -> Self {
        let [x, y, right, bottom] = edges.map(|edge| (edge.clamp(-1e8, 1e8) + 0.5).floor() as i32);
        Self::new(x, y, right - x, bottom - y)
    }

    /// One past the last column.
    pub const fn right(self) -> i32 {
        self.x + self.w
    }

    /// One past the last row.
    pub const fn bottom(self) -> i32 {
        self.y + self.h
    }

    pub const fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    pub fn center(self) -> (f32, f32) {
        (self.x as f32 + self.w as f32 / 2.0, self.y as f32 + self.h as f32 / 2.0)
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        x >= self.x && y >= self.y && x < self.x + self.w && y < self.y + self.h
    }

    pub fn intersect(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }

    /// Smaller by `dx` at the left and right and by `dy` at the top and bottom; negative grows.
    pub fn inset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy, (self.w - 2 * dx).max(0), (self.h - 2 * dy).max(0))
    }

    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy, self.w, self.h)
    }

    /// A rectangle of this size with the same middle.
    pub const fn centered(self, w: i32, h: i32) -> Self {
        Self::new(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)
    }

    /// The top `height` rows, and the rest.
    pub fn split_top(self, height: i32) -> (Self, Self) {
        let h = height.min(self.h).max(0);
        (Self { h, ..self }, Self { y: self.y + h, h: self.h - h, ..self })
    }

    /// The left `width` columns, and the rest.
    pub fn split_left(self, width: i32) -> (Self, Self) {
        let w = width.min(self.w).max(0);
        (Self { w, ..self }, Self { x: self.x + w, w: self.w - w, ..self })
    }

    /// Moved as little as it takes to lie inside `bounds`; if too big, to their top left.
    pub fn kept_inside(self, bounds: Self) -> Self {
        let x = self.x.min(bounds.right() - self.w).max(bounds.x);
        Self { x, y: self.y.min(bounds.bottom() - self.h).max(bounds.y), ..self }
    }
}
