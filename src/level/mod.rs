//! The level format, its checks, and the importers.

use crate::engine::{Map, Rules};
use crate::script::Settings;

/// A checked level.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub name: String,
    /// Empty when the file gives none, as is `description`.
    pub author: String,
    pub description: String,
    pub map: Map,
    pub rules: Rules,
    pub turn_based: bool,
    /// Names or paths, in load order.
    pub mods: Vec<String>,
    pub settings: Settings,
}
