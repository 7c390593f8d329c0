//! Lua: the sandbox, the API, hooks and bots.
//!
//! Only `stack`, `meter`, `native` and `vm` talk to Lua's C interface.

mod api;
mod arguments;
mod bot;
mod definitions;
mod events;
mod explain;
mod fault;
mod hints;
mod hook;
mod host;
mod library;
mod link;
mod lint;
mod literals;
mod lua;
mod manifest;
mod meter;
mod mod_table;
mod mods;
mod native;
mod requires;
mod sprites;
mod stack;
mod tokens;
mod version;
mod vm;

pub use crate::level::settings::{Setting, SettingKind, Settings, Value, split_setting};
pub use bot::Bot;
pub use definitions::definitions;
pub use fault::{Fault, FaultKind};
pub use host::ModOutput;
pub use link::{Console, Link, Message, Watchdog};
pub use literals::{lua_files, string_literals, without_layout, written_strings};
pub use manifest::Manifest;
pub use mods::{ModMemory, Mods};
pub use requires::required_mods;
pub use sprites::may_be_sprite;
pub use tokens::{defines_steer, tokens};
pub use vm::has_valid_syntax;
