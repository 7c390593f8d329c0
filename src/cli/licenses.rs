//! `moonsnake licenses`.

use super::output;
use crate::text::Problem;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake licenses > NOTICES.txt   To pass on with a copy of the program";

/// Print the licences of Moonsnake, Lua, the fonts and the libraries
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

pub fn execute(_: Args) -> Result<ExitCode, Problem> {
    output::out_raw(include_bytes!("../../NOTICES.txt"));
    Ok(ExitCode::SUCCESS)
}
