//! Tests that press real keys in a real window: `cargo test --test window -- --ignored`.

#![cfg(target_os = "linux")]

mod editor;
mod front_end;
mod gamepads;
#[expect(dead_code, reason = "the benchmarks use the rest")]
mod harness;
mod keyboards;
mod menus;
mod play;
mod sound;
mod viewer;
