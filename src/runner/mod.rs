//! Runs games: it connects the engine, the mods and the inputs, tick by tick. Every game runs in a
//! [`machine`]. `run`, `verify` and exports call one directly, and screens use one on a worker
//! through a [`Session`].

mod assets;
mod debug_session;
mod headless;
mod inspector;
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

pub use assets::{UnusedAssets, remove_unused_assets};
#[cfg(target_family = "wasm")]
pub use debug_session::DebugService;
pub use debug_session::{DebugSession, ModTime, Moment};
pub use headless::{RunResult, Verification, frames, replay_status, run, verify};
pub use inspector::{Inspector, MAX_WATCHES, WatchSpec};
pub use machine::Report;
pub use replayer::{GameResult, ReplayOutcome, Replayer};
pub use script_check::{ScriptChecker, ScriptReport, check_script, check_start, compiles};
#[cfg(target_family = "wasm")]
pub use session::GameService;
pub use session::Session;
pub use simulation::Game;
pub use summary::Summary;
pub use timeline::{Marker, MarkerKind};
pub use verifier::Status;
