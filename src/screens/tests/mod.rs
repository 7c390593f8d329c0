//! Tests that run through several screens.

mod backup;
mod comfort;
mod commands;
mod competition;
mod controls;
mod daily;
mod debugger;
mod feel;
mod friends;
mod gifs;
mod idle_moves;
mod matches;
mod music;
mod own_packs;
mod pads;
mod phone;
mod questions;
mod random;
mod sending;
mod sending_replays;
mod two_windows;
mod undo;
mod upgrade;
