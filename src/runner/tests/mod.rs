//! Tests of the engine, Lua and the runner together, by playing whole games.

mod api;
mod art;
mod errors;
mod flow;
mod inspecting;
mod libraries;
mod limits;
mod old_rules;
mod one_api;
mod progress;
mod properties;
mod rules;
mod sameness;
mod sessions;
mod sounds;
mod stopping;
mod verdicts;

use super::testing::{Played, scene};

/// Returns `lua` after a `mod` table with these fields, which does not take a line of its own.
fn with_fields(fields: &str, lua: &str) -> String {
    format!("mod = {{ {fields} }} {lua}")
}

/// Runs Lua as the body of `on_start`, on a small open board with the head at (2, 0).
fn at_start(lua: &str) -> Played {
    scene("..>.../....../......", "food: 0").with(&format!("function on_start() {lua} end")).run(0)
}
