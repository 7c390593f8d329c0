//! `moonsnake import`.

use super::output;
use crate::level::{self, Imported};
use crate::store::{Kind, Store, WithProblem};
use crate::text::Problem;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake import level001.gnl -o nibbles.ron
  moonsnake import maze.nsnake -o maze.ron";

/// Convert a GNOME Nibbles or nSnake level
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A .gnl or .nsnake file
    file: PathBuf,

    /// The level to write
    #[arg(short, long, value_name = "OUT.ron")]
    output: PathBuf,
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    let store = Store::from_env();
    let WithProblem { value: source, problem } =
        store.files.file(&args.file).read_text(Kind::Level)?;
    problem.iter().for_each(output::report);
    let Imported { level, warnings } = level::import(&source)?;
    if args.output.canonicalize().ok() == args.file.canonicalize().ok() {
        let problem = Problem::error("the level would replace the file that it is imported from");
        return Err(problem.in_file(args.output.display()).note("give -o another name"));
    }
    warnings.iter().for_each(output::report);
    store.files.write(&args.output, level.to_ron().as_bytes())?;
    // Standard output may be where the level went.
    let path = output::shell_word(&args.output);
    output::err(format_args!("Wrote {path}. Play it with: moonsnake play {path}"));
    Ok(ExitCode::SUCCESS)
}
