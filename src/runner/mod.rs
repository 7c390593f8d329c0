//! Runs a level, its mods and inputs tick by tick. Every game goes through one [`machine`]:
//! `run`, `verify` and exports call it, and a [`Session`] drives it behind a worker.

mod game;
mod headless;
mod images;
mod inspect;
mod machine;
mod moves;
mod observer;
mod referee;
mod replayer;
mod session;
mod simulation;
mod summary;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod timeline;
mod watchdog;

pub use game::Game;
pub use headless::{Finished, Verification, frames, replay_status, run, verify};
pub use images::{UnusedImages, remove_unused_images};
pub use inspect::{Inspection, Inspector, compiles, inspect, rehearse};
pub use machine::Report;
pub use referee::Status;
pub use replayer::{GameResult, Replayed, Replayer};
#[cfg(target_family = "wasm")]
pub use session::Driver;
pub use session::Session;
pub use summary::Summary;
pub use timeline::{Landmark, LandmarkKind};
