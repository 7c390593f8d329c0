//! The levels, scripts and replays that are built into the binary.

use super::file::File;
use crate::store::filesystem::parts::is_part;
use crate::store::kind::Kind;
use crate::store::names::stem;
use crate::text::folder::MAIN_FILE;
use crate::text::same_name;
use include_dir::Dir;
use include_dir::include_dir;
use std::path::{Path, PathBuf};

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");
static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static REPLAYS: Dir = include_dir!("$CARGO_MANIFEST_DIR/replays");

/// These are the menu's own groups, and no packs: progress knows their levels by bare names.
const GROUP_FOLDERS: [&str; 4] = ["campaign", "classics", "games", "arenas"];

/// Every bundled file with this kind's ending, those of sub-folders last. A folder mod is one.
pub fn files(kind: Kind) -> Vec<File> {
    match kind {
        Kind::Level => among_levels(kind),
        Kind::Mod | Kind::Bot => [files_in(&SCRIPTS, kind), among_levels(kind)].concat(),
        Kind::Replay => files_in(&REPLAYS, kind),
    }
}

/// The names of the folders of levels.
pub(in crate::store) fn packs() -> impl Iterator<Item = String> {
    LEVELS.dirs().map(|dir| dir.path().to_string_lossy().into())
}

/// The levels and mods in one of those.
pub(in crate::store) fn in_pack(name: &str) -> Vec<File> {
    let files = [Kind::Level, Kind::Mod].into_iter().flat_map(among_levels);
    files.filter(|file| file.group == name).collect()
}

/// Whether a level of this name in a folder of this name goes by its bare name.
pub(in crate::store) fn has_bare_name(folder: &str, level: &str) -> bool {
    let has_it = |dir: &Dir| dir.files().any(|file| same_name(&stem(file.path()), level));
    GROUP_FOLDERS.contains(&folder) && LEVELS.get_dir(folder).is_some_and(has_it)
}

/// The files of this kind below `levels/`, which has ghosts and mods too.
fn among_levels(kind: Kind) -> Vec<File> {
    let is_in_pack = |file: &File| !file.group.is_empty() && !GROUP_FOLDERS.contains(&&*file.group);
    let named = |file: File| if is_in_pack(&file) { file.named_with_its_group() } else { file };
    files_in(&LEVELS, kind).into_iter().map(named).collect()
}

pub(in crate::store) fn ghost_of(level: &File) -> Option<File> {
    among_levels(Kind::Replay)
        .into_iter()
        .find(|it| it.name == level.name && it.group == level.group)
}

fn files_in(root: &'static Dir, kind: Kind) -> Vec<File> {
    let main_file = |dir: &'static Dir| dir.get_file(dir.path().join(MAIN_FILE));
    let places = || [root].into_iter().chain(root.dirs().filter(|dir| main_file(dir).is_none()));
    let singles = (places().flat_map(Dir::files))
        .filter(|file| kind.matches(file.path()))
        .map(|file| File::bundled(file.path(), file.contents()));
    let folders = (places().flat_map(Dir::dirs))
        .filter_map(|dir| Some(File::bundled_folder(dir, main_file(dir)?.contents())));
    singles.chain(folders).collect()
}

/// The files of a folder mod, by their paths from `root`.
pub(in crate::store) fn parts(dir: &'static Dir, root: &Path) -> Vec<(PathBuf, &'static [u8])> {
    let here = dir.files().filter_map(|file| {
        let path = file.path().strip_prefix(root).ok().filter(|path| is_part(path))?;
        Some((path.into(), file.contents()))
    });
    here.chain(dir.dirs().flat_map(|below| parts(below, root))).collect()
}
