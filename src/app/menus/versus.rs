//! Setting up a match.

use crate::app::{Context, Screen};
use std::path::PathBuf;

pub fn open(_ctx: &mut Context, _level: Option<PathBuf>) -> Box<dyn Screen> {
    todo!()
}
