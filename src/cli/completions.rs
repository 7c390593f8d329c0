//! `moonsnake completions`.

use super::output;
use crate::text::Problem;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake completions bash > ~/.local/share/bash-completion/completions/moonsnake
  moonsnake completions zsh > ~/.zfunc/_moonsnake
  moonsnake completions fish > ~/.config/fish/completions/moonsnake.fish";

/// Print a script that lets a shell complete commands and flags
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to write it for
    shell: clap_complete::Shell,
}

pub fn execute(args: Args, mut all_commands: clap::Command) -> Result<ExitCode, Problem> {
    // The generator panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut all_commands, "moonsnake", &mut script);
    output::out_raw(&script);
    Ok(ExitCode::SUCCESS)
}
