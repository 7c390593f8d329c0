//! The display and the kind of program that the screens are shown on.

/// What the screens are shown on. A front end may change it between frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Device {
    /// Pixels of the canvas to a CSS pixel.
    pub density: f32,
    pub has_touch: bool,
    /// A web page has no folders, no command line and nothing to quit.
    pub is_page: bool,
}

impl Default for Device {
    fn default() -> Self {
        Self { density: 1.0, has_touch: false, is_page: false }
    }
}
