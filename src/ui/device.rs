//! What the screens need to know about the display and the front end.

/// A front end may change these between frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Device {
    /// How many canvas pixels make one CSS pixel, as with a browser's `devicePixelRatio`.
    pub density: f32,
    pub has_touch: bool,
    /// Whether this is a web page, which has no folders or command line and cannot be quit.
    pub is_page: bool,
}

impl Default for Device {
    fn default() -> Self {
        Self { density: 1.0, has_touch: false, is_page: false }
    }
}
