//! Tests of the `moonsnake` binary, a file per topic.

mod classics;
mod export;
mod faults;
mod files;
mod filler;
mod support;
mod usage;
