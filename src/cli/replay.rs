//! `moonsnake replay`.

use super::front_end::FrontEnd;
use crate::screens::Route;
use crate::store::{Kind, Store};
use crate::text::Problem;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake replay friend.replay
  moonsnake replay friend.replay --terminal";

/// Watch a replay: seek, take over or race it
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The replay's name or path
    file: PathBuf,

    /// Draw in the terminal instead of a window
    #[arg(long)]
    terminal: bool,
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    let store = Store::from_env();
    let file = store.finder.find(Kind::Replay, &args.file)?;
    // With no window or terminal, an error in the file is the more useful one to report.
    let front_end =
        FrontEnd::choose(args.terminal).or_else(|error| file.replay().and(Err(error)))?;
    front_end.run(store, Route::Watch(args.file))
}
