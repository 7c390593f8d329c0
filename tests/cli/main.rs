//! Tests of the `moonsnake` binary, a file per topic.

mod check;
mod classics;
mod export;
mod faults;
mod files;
mod filler;
mod formats;
mod import;
mod support;
mod usage;
