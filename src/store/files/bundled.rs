//! Lists the built-in levels, scripts and replays as [`File`]s.

use super::file::File;
use crate::platform::bundle::{BundledFile, bundled_files};
use crate::store::kind::Kind;
use crate::text::folder::MAIN_FILE;
use crate::text::same_name;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, LazyLock};

/// These folders of levels are the menu's own groups. They are not packs, so their levels go by
/// bare names.
const GROUP_FOLDERS: [&str; 4] = ["campaign", "classics", "games", "arenas"];

/// The built-in files, sorted into kinds once.
struct Index {
    levels: Arc<[File]>,
    /// Those in `scripts/`, and then those in `levels/`.
    scripts: Arc<[File]>,
    scripts_among_levels: Vec<File>,
    replays: Arc<[File]>,
    ghosts: Vec<File>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let scripts_among_levels = among_levels(Kind::Mod);
    Index {
        levels: among_levels(Kind::Level).into_iter().filter(|it| !it.is_pack_info()).collect(),
        scripts: [files_in("scripts", Kind::Mod), scripts_among_levels.clone()].concat().into(),
        scripts_among_levels,
        replays: files_in("replays", Kind::Replay).into(),
        ghosts: among_levels(Kind::Replay),
    }
});

/// Returns every built-in file of this kind, in the order of search. Mods and bots share one list,
/// in which a folder mod counts as one file.
pub fn files(kind: Kind) -> Vec<File> {
    shared_files(kind).to_vec()
}

/// Like [`files`], without copying the list.
pub fn shared_files(kind: Kind) -> Arc<[File]> {
    Arc::clone(match kind {
        Kind::Level => &INDEX.levels,
        Kind::Mod | Kind::Bot => &INDEX.scripts,
        Kind::Replay => &INDEX.replays,
    })
}

/// Returns the names of the built-in folders of levels, in order.
pub fn level_folders() -> BTreeSet<String> {
    let groups = INDEX.levels.iter().map(|level| &level.group);
    groups.filter(|group| !group.is_empty()).cloned().collect()
}

/// Returns the levels and the mods in one of the [`level_folders`].
pub fn in_level_folder(name: &str) -> Vec<File> {
    let files = INDEX.levels.iter().chain(&INDEX.scripts_among_levels);
    files.filter(|file| file.group == name).cloned().collect()
}

/// Whether `folder` is one of the menu's groups, and has a built-in level called `level`.
pub fn has_bare_name(folder: &str, level: &str) -> bool {
    let is_match = |file: &File| file.group == folder && same_name(&file.name, level);
    GROUP_FOLDERS.contains(&folder) && INDEX.levels.iter().any(is_match)
}

/// Returns the built-in file of any kind at this path inside `levels/`.
pub fn among_level_files(path: &Path) -> Option<File> {
    let path = Path::new(Kind::Level.folder()).join(path);
    let found = bundled_files().iter().find(|file| file.path == path)?;
    Some(File::bundled(found.path, found.bytes))
}

pub fn ghost_of(level: &File) -> Option<File> {
    let is_match = |ghost: &&File| ghost.name == level.name && ghost.group == level.group;
    INDEX.ghosts.iter().find(is_match).cloned()
}

/// Returns the files of this kind in `levels/`, which holds ghosts and mods too.
fn among_levels(kind: Kind) -> Vec<File> {
    let mut files = Vec::new();
    for file in files_in("levels", kind) {
        let is_in_pack = !file.group.is_empty() && !GROUP_FOLDERS.contains(&file.group.as_str());
        files.push(if is_in_pack { file.named_with_its_group() } else { file });
    }
    files
}

/// Returns the files of this kind in the folder `root` and its subfolders. Single files come before
/// folder mods, and the root's own before those of a subfolder.
fn files_in(root: &str, kind: Kind) -> Vec<File> {
    let mut all = Vec::from_iter(bundled_files().iter().filter(|file| file.path.starts_with(root)));
    all.sort_by_key(|file| file.path.iter().count());
    let main_files = all.iter().filter(|file| file.path.ends_with(MAIN_FILE));
    let mod_folders: Vec<&Path> = main_files.filter_map(|file| file.path.parent()).collect();
    let group_of = |path: &Path| {
        let folder = path.parent().and_then(|folder| folder.strip_prefix(root).ok());
        folder.map(|folder| folder.display().to_string()).unwrap_or_default()
    };

    let mut single_files = Vec::new();
    let mut folder_mods = Vec::new();
    for &&BundledFile { path, bytes } in all.iter().filter(|file| kind.matches(file.path)) {
        match mod_folders.iter().find(|folder| path.starts_with(folder)) {
            None => single_files.push(File::bundled(path, bytes).in_group(&group_of(path))),
            Some(folder) if path == folder.join(MAIN_FILE) => {
                folder_mods.push(File::bundled_folder(folder, bytes).in_group(&group_of(folder)));
            }
            Some(_) => {}
        }
    }
    [single_files, folder_mods].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_mod_among_the_levels_is_listed_only_as_a_mod() {
        assert!(!files(Kind::Level).iter().any(File::is_folder_mod));
        let pack = in_level_folder("moonfall");
        let mods = Vec::from_iter(pack.iter().filter(|file| file.is_folder_mod()));
        assert_eq!(
            Vec::from_iter(mods.iter().map(|file| file.to_string())),
            [Path::new("moonfall").join(MAIN_FILE).display().to_string()]
        );
    }
}
