//! Keeps a picture up to date from frame to frame, by repainting only what has changed.

use super::{Canvas, Image, Rect};

/// Draws one frame after another, and finds what each has changed.
#[derive(Default)]
pub struct FrameSequence {
    latest: Canvas,
    previous: Canvas,
}

impl FrameSequence {
    /// Has `draw` draw the next frame, and returns the rectangles that may differ from the last.
    pub fn draw(
        &mut self,
        width: usize,
        height: usize,
        draw: impl FnOnce(&mut Canvas),
    ) -> Vec<Rect> {
        std::mem::swap(&mut self.latest, &mut self.previous);
        self.latest.reset(width, height);
        draw(&mut self.latest);
        self.latest.changes_since(&self.previous)
    }

    pub fn latest(&self) -> &Canvas {
        &self.latest
    }
}

/// An image that shows one frame after another, and is repainted only where they differ.
#[derive(Default)]
pub struct Framebuffer {
    frames: FrameSequence,
    image: Image,
}

impl Framebuffer {
    /// Has `draw` draw the next frame, and returns the rectangles that were repainted.
    pub fn draw(
        &mut self,
        width: usize,
        height: usize,
        draw: impl FnOnce(&mut Canvas),
    ) -> Vec<Rect> {
        let changes = self.frames.draw(width, height, draw);
        self.image.resize(width, height);
        for &area in &changes {
            self.frames.latest().paint(area, |x, y, row| self.image.set_row(x, y, row));
        }
        changes
    }

    pub fn image(&self) -> &Image {
        &self.image
    }

    #[cfg(test)]
    pub fn canvas(&self) -> &Canvas {
        self.frames.latest()
    }
}
