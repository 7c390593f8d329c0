//! `moonsnake edit`.

use super::front_end::FrontEnd;
use crate::frontends::Window;
use crate::screens::{Edit, Route};
use crate::store::Store;
use crate::text::Problem;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake edit maze             Draw a new level, or go on with it
  moonsnake edit caves/01_way_in  Begin a pack of levels
  moonsnake edit box              Change a copy of a bundled level
  moonsnake edit friend.replay    Change a copy of a replay's level";

/// Draw a level, try it, and set its medals
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A level's name or path; one that is not taken starts a new level
    level: PathBuf,
}

pub fn execute(Args { level }: Args) -> Result<ExitCode, Problem> {
    let store = Store::from_env();
    let start = if store.files.file(&level).looks_like_replay()
        && store.finder.find_pack(&level).is_none()
    {
        Edit::Game(store.loader.load_replay(&level)?.header.into())
    } else {
        if store.loader.find_level(&level).is_err() {
            store.authoring.new_level_path(&level)?;
        }
        Edit::Level(level)
    };
    let advice = "the editor needs one; `moonsnake new level NAME` writes a level to edit as text";
    let window = Window::open().map_err(|problem| problem.note(advice))?;
    FrontEnd::Window(Box::new(window)).run(store, Route::Edit(start))
}
