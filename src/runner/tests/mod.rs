//! The rules, Lua and the runner together, through whole games.

mod api;
mod art;
mod errors;
mod flow;
mod libraries;
mod limits;
mod properties;
mod rules;
mod sameness;
mod sessions;
mod stopping;
mod verdicts;
mod versions;

use super::testing::{Played, scene};

/// A mod that has asked for API 2, all on its first line.
fn api_2(fields: &str, lua: &str) -> String {
    format!("mod = {{ api = 2, {fields} }} {lua}")
}

/// Runs Lua as the body of `on_start`, on a small open board with the head at (2, 0).
fn at_start(lua: &str) -> Played {
    scene("..>.../....../......", "food: 0").with(&format!("function on_start() {lua} end")).run(0)
}
