//! Snake with Lua mods, RON levels and replays that play the same everywhere.

#![deny(missing_docs)]

mod app;
mod cli;
mod engine;
mod frame;
#[cfg(fuzzing)]
pub mod fuzzing;
mod level;
mod render;
mod replay;
mod runner;
mod script;
mod store;
mod text;

pub use cli::main;
