//! Runs mods and bots, which are Lua scripts, in a sandbox.
//!
//! [`Mods`] and [`Bot`] are the way in. Each owns a `vm`, which is one Lua state. Lua calls back
//! into Rust through `native`, to the functions listed in `api` and `library`.
//!
//! The debugger copies variables with `snapshot`, and evaluates expressions with `watch`.
//!
//! Only `stack`, `meter`, `native` and `vm` use Lua's C interface. Only replays with rules 1 or 2
//! use `old_rules`.

mod api;
mod arguments;
mod bot;
mod carry;
mod data;
mod definitions;
mod error;
mod events;
mod explain;
mod hook;
mod host;
mod library;
mod link;
mod lint;
mod literals;
mod loaded_script;
mod marks;
mod meter;
mod mod_table;
mod mods;
mod native;
mod old_rules;
mod snapshot;
mod sounds;
mod sprites;
mod stack;
#[cfg(test)]
mod tests;
mod tokens;
mod value;
mod views;
mod vm;
mod watch;

pub use crate::level::settings::{Setting, SettingKind, Settings, Value, split_setting};
pub use bot::Bot;
pub use data::{Data, Json, Key, Scope, Snapshot, TableData, is_lua_name};
pub use definitions::definitions;
pub use error::{GameError, GameErrorKind};
pub use host::ModOutput;
pub use link::{Console, Message, RunnerLink, Watchdog};
pub use literals::{
    at_literal, lua_files, required_mods, string_literals, without_layout, written_strings,
};
pub use loaded_script::{Manifest, NamedMark};
pub use mods::{ModMemory, Mods};
pub use sprites::{MAX_SHEET_SIDE, MAX_SMALL_SIDE, longest_side};
pub use tokens::{defines_steer, tokens};
pub use vm::has_valid_syntax;
pub use watch::{MAX_WATCH_BYTES, Watch, WatchError, WatchValue, variable_names};
