//! `moonsnake` with no arguments.

use crate::text::Problem;
use std::process::ExitCode;

pub fn execute() -> Result<ExitCode, Problem> {
    Err(Problem::error("the title menu is not built yet"))
}
