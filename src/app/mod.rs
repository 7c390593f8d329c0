//! Screens, keys and sound, behind two front ends: a window and the terminal.

mod bindings;
mod catalogue;
mod clock;
mod context;
mod describe;
mod export;
mod feed;
mod input;
mod menus;
mod play;
mod quitting;
mod route;
mod router;
mod screen;
mod shell;
mod signals;
mod sound;
mod stage;
mod terminal;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod toasts;
mod viewer;
mod widgets;
mod window;

pub use bindings::{Action, Bindings};
pub use context::Context;
pub use input::{Event, Key, Point, Spot};
pub use route::{PlayOptions, Route};
pub use screen::{Screen, Transition};
pub use shell::Shell;
pub use sound::speakers;
pub use terminal::Terminal;
pub use widgets::Ui;
pub use window::Window;
