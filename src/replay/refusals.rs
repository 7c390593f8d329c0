//! Errors that replays, packs and pages have in common.

use crate::text::Problem;
use std::fmt::Display;

pub const ASK_AGAIN: &str = "if it was sent to you, ask for the whole file again";

/// `what` is such as `this pack has rules`.
pub fn too_new(what: &str, version: impl Display, known: u32) -> Problem {
    let known = format!("this Moonsnake knows only up to version {known}");
    Problem::error(format!("{what} version {version}, and {known}"))
        .note("install a newer Moonsnake to play it")
}

/// They are not put back, since nothing tells where a comment ended.
pub fn lost_line_ends(noun: &str) -> Problem {
    Problem::error(format!("this {noun} has lost its line ends, so its lines run together"))
        .note("have it sent as a file, or pasted between two lines of ```")
}
