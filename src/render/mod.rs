//! A frame in; pixels, PNG or GIF out. The window, the exporter and tests share it.

mod bitmap;
mod cache;
mod canvas;
mod closing;
mod color;
mod cutout;
mod export;
mod ink;
mod mask;
mod medal;
mod rect;
#[cfg(test)]
mod samples;
mod scene;
mod shapes;
mod text;
mod theme;

pub use bitmap::{Turned, main_color};
pub use canvas::Canvas;
pub use closing::Closing;
pub use color::Rgba;
pub use export::{ExportOptions, Picture, export};
pub use rect::Rect;
pub use scene::{Effects, Hud, Scene, Target, View, frame_thumbnail, opening, sky, thumbnail};
pub use shapes::Point;
pub use text::{Face, Style};
pub use theme::Theme;
