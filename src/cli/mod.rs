//! Arguments, exit codes and terminal output; a file per command.

/// Runs the `moonsnake` command with this process's arguments.
pub fn main() -> std::process::ExitCode {
    std::process::ExitCode::SUCCESS
}
