//! The software renderer. It draws a frame on a canvas, paints what has changed into pixels, and exports replays as PNG or GIF.
//! The window, the page and the exporter all use it.

mod alpha_image;
mod bitmap;
mod cache;
mod canvas;
mod color;
mod export;
mod fitted_image;
mod floats;
mod framebuffer;
mod image;
mod mask;
mod paint;
mod quad;
mod rect;
mod result_text;
#[cfg(test)]
mod samples;
mod scene;
mod shapes;
mod text;
mod theme;

pub use bitmap::{RotatedBitmap, main_color, tile_color};
#[cfg(target_family = "wasm")]
pub use canvas::BLOCK_HEIGHT;
pub use canvas::Canvas;
pub use color::Rgba;
pub use export::{ExportFormat, ExportOptions, export};
pub use fitted_image::FittedImage;
#[cfg(target_family = "wasm")]
pub use framebuffer::FrameSequence;
pub use framebuffer::Framebuffer;
pub use image::Image;
pub use rect::{Point, Rect};
pub use result_text::ResultText;
pub use scene::{
    Effects, Hud, MedalTarget, Scene, View, food_glows, frame_thumbnail, sky, start_frame,
    thumbnail,
};
#[cfg(test)]
pub use text::DRAWN_TEXT;
pub use text::{Cluster, Face, Style, is_right_to_left};
pub use theme::{SnakeColor, Theme};
