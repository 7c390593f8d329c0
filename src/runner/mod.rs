//! Runs a level, its mods and inputs tick by tick. Every game goes through one [`machine`]:
//! `run`, `verify` and exports call it, and a [`Session`] drives it behind a worker.

mod game;
mod headless;
mod images;
mod machine;
mod moves;
mod observer;
mod replayer;
mod script_check;
mod session;
mod simulation;
mod summary;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod timeline;
mod verifier;
mod watchdog;

pub use game::Game;
pub use headless::{RunResult, Verification, frames, replay_status, run, verify};
pub use images::{UnusedImages, remove_unused_images};
pub use machine::Report;
pub use replayer::{GameResult, ReplayOutcome, Replayer};
pub use script_check::{ScriptChecker, ScriptReport, check_script, check_start, compiles};
#[cfg(target_family = "wasm")]
pub use session::GameService;
pub use session::Session;
pub use summary::Summary;
pub use timeline::{Marker, MarkerKind};
pub use verifier::Status;
