//! Watching a replay.

use super::{Context, Screen};
use std::path::Path;

/// `replay` is a name or a path.
pub fn open(_ctx: &mut Context, replay: &Path) -> Box<dyn Screen> {
    Box::new(super::play::Placeholder(format!("Replay {}", replay.display())))
}
