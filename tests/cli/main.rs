//! Tests of the `moonsnake` binary, a file per topic.

mod support;
mod usage;
