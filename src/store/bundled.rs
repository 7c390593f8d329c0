//! The levels, scripts and replays that are built into the binary.

use super::files::parts::is_part;
use super::{File, Kind};
use crate::text::folder::MAIN_FILE;
use include_dir::{Dir, include_dir};
use std::path::{Path, PathBuf};

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");
static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static REPLAYS: Dir = include_dir!("$CARGO_MANIFEST_DIR/replays");

/// Every bundled file with this kind's ending, those of sub-folders last. A folder mod is one.
pub fn files(kind: Kind) -> Vec<File> {
    files_in(
        match kind {
            Kind::Level => &LEVELS,
            Kind::Mod | Kind::Bot => &SCRIPTS,
            Kind::Replay => &REPLAYS,
        },
        kind,
    )
}

pub(super) fn ghosts() -> Vec<File> {
    files_in(&LEVELS, Kind::Replay)
}

pub(super) fn files_in(root: &'static Dir, kind: Kind) -> Vec<File> {
    let main_file = |dir: &'static Dir| dir.get_file(dir.path().join(MAIN_FILE));
    let shelves = || [root].into_iter().chain(root.dirs().filter(|dir| main_file(dir).is_none()));
    let singles = (shelves().flat_map(Dir::files))
        .filter(|file| kind.matches(file.path()))
        .map(|file| File::bundled(file.path(), file.contents()));
    let folders = (shelves().flat_map(Dir::dirs))
        .filter_map(|dir| Some(File::bundled_folder(dir, main_file(dir)?.contents())));
    singles.chain(folders).collect()
}

/// The files of a folder mod, by their paths from `root`.
pub(super) fn parts(dir: &'static Dir, root: &Path) -> Vec<(PathBuf, &'static [u8])> {
    let here = dir.files().filter_map(|file| {
        let path = file.path().strip_prefix(root).ok().filter(|path| is_part(path))?;
        Some((path.into(), file.contents()))
    });
    here.chain(dir.dirs().flat_map(|below| parts(below, root))).collect()
}
