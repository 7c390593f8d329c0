//! Tests that press real keys in a real window: `cargo test --test window -- --ignored`.

#![cfg(target_os = "linux")]

mod front_end;
mod harness;
mod menus;
mod play;
mod viewer;
