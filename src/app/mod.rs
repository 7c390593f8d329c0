//! Screens, keys and sound, behind three front ends: a window, the terminal and a web page.

mod bindings;
#[cfg(target_family = "wasm")]
mod browser;
mod catalogue;
mod clipboard;
mod clock;
mod context;
mod describe;
mod editor;
mod ending;
mod export;
mod feed;
mod input;
mod menus;
mod pack_update;
#[cfg(any(test, target_family = "wasm"))]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
mod pane;
mod play;
mod quitting;
mod receipt;
mod records;
mod route;
mod router;
mod screen;
mod shell;
#[cfg(not(target_family = "wasm"))]
mod signals;
mod sound;
mod stage;
#[cfg(not(target_family = "wasm"))]
mod terminal;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod toasts;
mod touch;
mod viewer;
mod widgets;
#[cfg(not(target_family = "wasm"))]
mod window;

pub use bindings::{Action, Bindings};
pub use catalogue::request_in_pack;
pub use context::{Context, Device};
pub use input::{Event, Key, Point, Spot};
pub use route::{Edit, PlayOptions, Route};
pub use screen::{Screen, Transition};
pub use shell::Shell;
#[cfg(any(test, target_family = "wasm"))]
pub use touch::TouchPhase;
pub use widgets::Ui;
#[cfg(not(target_family = "wasm"))]
pub use {clipboard::SystemClipboard, sound::speakers, terminal::Terminal, window::Window};
