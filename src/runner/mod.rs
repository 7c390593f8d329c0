//! Runs a level, its mods and inputs tick by tick. Play, `run`, `verify` and the viewer all come
//! through here, and all Lua runs on a worker thread under a watchdog.

mod game;
mod headless;
mod inspect;
mod observer;
mod referee;
mod session;
mod simulation;
mod summary;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod timeline;
mod watchdog;
mod worker;

pub use game::Game;
pub use headless::{Plan, Verification, run, verify};
pub use inspect::{frames, inspect, rehearse};
pub use referee::Status;
pub use session::Session;
pub use summary::Summary;
pub use timeline::{Landmark, LandmarkKind};
