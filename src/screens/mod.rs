//! The screens, and the shell that keeps them in a stack.

pub mod catalogue;
mod context;
mod cover;
pub mod describe;
mod editor;
mod finale;
pub mod jobs;
mod menus;
mod pack_update;
mod play;
mod quit_question;
mod replay_export;
mod route;
mod router;
mod saving;
pub mod score_review;
mod screen;
mod send_replay;
mod shell;
pub mod stage;
mod story;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod viewer;
mod watched_read;

pub use catalogue::{request_in_pack, request_on_level};
pub use context::Context;
pub use replay_export::{ReplayExport, ReplayFormat};
pub use route::{Edit, PlayOptions, Route};
pub use screen::{Job, LevelFormat, Screen, ScreenResult, Transition};
pub use shell::Shell;
