//! The screens, and the shell that keeps them in a stack.

pub mod catalogue;
mod context;
pub mod describe;
mod editor;
mod ending;
pub mod export;
mod feed;
mod menus;
mod pack_update;
mod play;
mod quitting;
mod receipt;
pub mod records;
mod route;
mod router;
mod screen;
mod shell;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod viewer;

pub use catalogue::request_in_pack;
pub use context::Context;
pub use route::{Edit, PlayOptions, Route};
pub use screen::{Screen, Transition};
pub use shell::Shell;
