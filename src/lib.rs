//! Snake with Lua mods, RON levels and replays that play the same everywhere.
//!
//! The library offers the command itself, and replays: reading, verifying and drawing them. All
//! that is documented here keeps working in later releases.
//!
//! ```
//! use moonsnake::{Replay, Status};
//!
//! let text = r#"moonsnake replay 1
//! (rules: 1, seed: 0, players: 1, level_id: "row", level: (map: ["..>*.."], food: 0))
//! 2 right
//! "#;
//! let replay = Replay::parse(text)?;
//! let verification = replay.verify()?;
//! assert_eq!((verification.status, verification.scores), (Status::Incomplete, vec![1]));
//!
//! let mut playback = replay.play()?;
//! playback.seek(1)?;
//! assert_eq!(playback.draw(320, 200, 1.0).len(), 320 * 200);
//! # Ok::<(), moonsnake::Error>(())
//! ```

#![deny(missing_docs)]
// The page's module has no commands. The desktop's build is where unused code shows.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod audio;
mod check;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod engine;
#[cfg(not(target_family = "wasm"))]
mod facade;
mod frame;
mod frontends;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod level;
mod page;
mod platform;
mod render;
mod replay;
mod runner;
mod screens;
mod script;
mod store;
mod text;
mod ui;

#[cfg(not(target_family = "wasm"))]
pub use cli::main;
#[cfg(not(target_family = "wasm"))]
pub use facade::{Error, Playback, Replay, Status, Verification};
