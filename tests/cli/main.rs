//! Tests of the `moonsnake` binary, a file per topic.

mod campaign;
mod check;
mod classics;
mod content;
mod damaged_packs;
mod export;
mod faults;
mod files;
mod filler;
mod folders;
mod formats;
mod frozen;
mod images;
mod import;
mod inspect;
mod layers;
mod limits;
mod mod_docs;
mod mods;
mod names;
mod packs;
mod run;
mod seats;
mod sending;
mod sounds;
mod support;
#[cfg(target_os = "linux")]
mod terminal;
mod usage;
