//! Points, and rectangles of whole pixels.

/// A position, in pixels unless stated otherwise. The centre of the top left pixel is `(0.5, 0.5)`.
pub type Point = (f32, f32);

/// A rectangle of pixels. It is empty if its width or height is 0 or less.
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

    /// Returns the smallest rectangle of whole pixels that contains these edges.
    pub(super) fn covering(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        // Clamp to a range that is far outside any canvas, but in which sums cannot overflow.
        let whole = |edge: f32| edge.clamp(-1e8, 1e8) as i32;
        let (x, y) = (whole(left.floor()), whole(top.floor()));
        Self::new(x, y, whole(right.ceil()) - x, whole(bottom.ceil()) - y)
    }

    /// Returns the bounding box of a circle.
    pub(super) fn around((x, y): (f32, f32), radius: f32) -> Self {
        Self::covering(x - radius, y - radius, x + radius, y + radius)
    }

    /// Returns the pixels whose centres lie between a left, top, right and bottom edge.
    pub fn between(edges: [f64; 4]) -> Self {
        let [x, y, right, bottom] = edges.map(|edge| (edge.clamp(-1e8, 1e8) + 0.5).floor() as i32);
        Self::new(x, y, right - x, bottom - y)
    }

    /// Returns the x just past the last column.
    pub const fn right(self) -> i32 {
        self.x + self.w
    }

    /// Returns the y just past the last row.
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

    /// Shrinks the rectangle by `dx` at the left and right, and by `dy` at the top and bottom.
    /// Negative values grow it.
    pub fn inset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy, (self.w - 2 * dx).max(0), (self.h - 2 * dy).max(0))
    }

    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy, self.w, self.h)
    }

    /// Returns a rectangle of this size with the same centre.
    pub const fn centered(self, w: i32, h: i32) -> Self {
        Self::new(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)
    }

    /// Splits the rectangle into its top `height` rows and the rest.
    pub fn split_top(self, height: i32) -> (Self, Self) {
        let h = height.min(self.h).max(0);
        (Self { h, ..self }, Self { y: self.y + h, h: self.h - h, ..self })
    }

    /// Splits the rectangle into its left `width` columns and the rest.
    pub fn split_left(self, width: i32) -> (Self, Self) {
        let w = width.min(self.w).max(0);
        (Self { w, ..self }, Self { x: self.x + w, w: self.w - w, ..self })
    }

    /// Moves the rectangle as little as possible to lie inside `bounds`. If it is too big, it is
    /// aligned with their top left.
    pub fn kept_inside(self, bounds: Self) -> Self {
        let x = self.x.min(bounds.right() - self.w).max(bounds.x);
        Self { x, y: self.y.min(bounds.bottom() - self.h).max(bounds.y), ..self }
    }
}
