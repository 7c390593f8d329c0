//! Screens, keys and sound, behind two front ends: a window and the terminal.

mod bindings;
mod context;
mod input;
mod menus;
pub mod play;
mod screen;
mod shell;
mod signals;
mod sound;
mod stage;
mod terminal;
#[cfg(test)]
mod testing;
pub mod viewer;
mod widgets;
mod window;

pub use bindings::{Action, Bindings};
pub use context::{Context, random_seed};
pub use input::{Event, Key, Point, Spot};
pub use menus::{hall_of_fame, title};
pub use screen::{Screen, Transition};
pub use shell::Shell;
pub use sound::Sound;
pub use terminal::Terminal;
pub use widgets::Ui;
pub use window::Window;
