//! Lua: the sandbox, the API, hooks and bots.
//!
//! Only `stack`, `meter`, `native` and `vm` talk to Lua's C interface.

mod api;
mod arguments;
mod bot;
mod definitions;
mod error;
mod events;
mod explain;
mod hints;
mod hook;
mod host;
mod library;
mod link;
mod lint;
mod literals;
mod manifest;
mod meter;
mod mod_table;
mod mods;
mod native;
mod old_rules;
mod requires;
mod sprites;
mod stack;
#[cfg(test)]
mod tests;
mod tokens;
mod value;
mod vm;

pub use crate::level::settings::{Setting, SettingKind, Settings, Value, split_setting};
pub use bot::Bot;
pub use definitions::definitions;
pub use error::{GameError, GameErrorKind};
pub use host::ModOutput;
pub use link::{Console, Message, RunnerLink, Watchdog};
pub use literals::{lua_files, string_literals, without_layout, written_strings};
pub use manifest::Manifest;
pub use mods::{ModMemory, Mods};
pub use requires::required_mods;
pub use sprites::may_be_sprite;
pub use tokens::{defines_steer, tokens};
pub use vm::has_valid_syntax;
