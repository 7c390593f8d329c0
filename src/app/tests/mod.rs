//! Tests that run through several screens.

mod contests;
mod controls;
mod feel;
mod gifs;
mod phone;
mod questions;
mod sending;
mod two_windows;
mod undo;
mod upgrade;
