//! The `moonsnake` command.

fn main() -> std::process::ExitCode {
    moonsnake::main()
}
