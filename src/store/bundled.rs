//! The levels, scripts and replays that are built into the binary.

use super::{File, Kind};
use include_dir::{Dir, include_dir};

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");
static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static REPLAYS: Dir = include_dir!("$CARGO_MANIFEST_DIR/replays");

/// Every bundled file with this kind's ending, those of sub-folders last.
pub fn files(kind: Kind) -> Vec<File> {
    let root = match kind {
        Kind::Level => &LEVELS,
        Kind::Mod | Kind::Bot => &SCRIPTS,
        Kind::Replay => &REPLAYS,
    };
    (root.files().chain(root.dirs().flat_map(Dir::files)))
        .filter(|file| kind.matches(file.path()))
        .map(|file| File::bundled(file.path(), file.contents()))
        .collect()
}
