//! Lua: the sandbox, the API, hooks and bots.
//!
//! `vm`, `stack`, `native`, `meter` and `spares` talk to Lua's C interface, and hold all the unsafe code.

mod api;
mod arguments;
mod bot;
mod definitions;
mod events;
mod fault;
mod hints;
mod host;
mod library;
mod lint;
mod manifest;
mod meter;
mod mods;
mod native;
mod pulse;
mod settings;
mod spares;
mod stack;
mod vm;

pub use bot::Bot;
pub use definitions::definitions;
pub use fault::{Fault, FaultKind};
pub use host::{Console, Message, Stage};
pub use mods::Mods;
pub use pulse::Pulse;
pub use settings::{Manifest, Setting, SettingKind, Settings, Value, split_setting};
