//! Decides whether a received pack is a copy of an installed one, another version of it, or
//! unrelated. Packs have no ids, so this compares their contents.

use crate::engine::Map;
use crate::level::{PackInfo, grid};
use crate::script::{lua_files, without_layout};
use crate::store::pack_format::{PackContents, PackedLevel};
use crate::text::{Source, folder, same_name};

/// Whether `installed` has the same description and levels as `received`, with all of their mods and ghosts. It may
/// have more images and ghosts, since unusable ones are not sent.
pub fn has_all_of(installed: &PackContents, received: &PackContents) -> bool {
    let has = |new: &PackedLevel| {
        let Some(old) = installed.levels.iter().find(|old| old.id == new.id) else { return false };
        let old_mods = installed.header(old).mods;
        let new_mods = received.header(new).mods;
        old.level == new.level
            && (new.ghost.is_none() || old.ghost == new.ghost)
            && old_mods.iter().zip(&new_mods).all(|(old, new)| has_all_of_mod(old, new))
    };
    let without_comments =
        |pack: &PackContents| pack.info.clone().map(|it| PackInfo { commented_text: None, ..it });
    without_comments(installed) == without_comments(received)
        && installed.levels.len() == received.levels.len()
        && received.levels.iter().all(has)
}

fn has_all_of_mod(old: &Source, new: &Source) -> bool {
    if old.text == new.text && old.others == new.others {
        return true;
    }
    let code = |source| Vec::from_iter(lua_files(source).map(|lua| without_layout(&lua)));
    let has_file = |(path, bytes)| match old.others.get::<String>(path) {
        Some(old_bytes) => folder::is_lua(path) || old_bytes == bytes,
        None => false,
    };
    new.others.iter().all(has_file) && code(old) == code(new)
}

/// Whether at least half of the levels of `old` can be recognised in `new`.
pub fn is_other_version(old: &PackContents, new: &PackContents) -> bool {
    let is_kept = |old: &&PackedLevel| new.levels.iter().any(|new| is_same_level(old, new));
    2 * old.levels.iter().filter(is_kept).count() >= old.levels.len()
}

/// Counts the levels that are exactly the same in both.
pub fn equal_levels(old: &PackContents, new: &PackContents) -> usize {
    old.levels.iter().filter(|old| new.levels.iter().any(|new| old.level == new.level)).count()
}

/// Whether `new` is the level `old`, perhaps renamed or slightly edited.
fn is_same_level(old: &PackedLevel, new: &PackedLevel) -> bool {
    let has_same_id = same_name(&old.id, &new.id);
    let old = &old.level;
    let new = &new.level;
    let authors_agree =
        old.author.is_empty() || new.author.is_empty() || is_near(&old.author, &new.author);
    let mods_agree = old.mods.is_empty()
        || new.mods.is_empty()
        || old.mods.iter().any(|name| new.mods.contains(name));
    if !authors_agree || !mods_agree {
        return false;
    }
    let has_same_description = !old.description.is_empty() && old.description == new.description;
    if old.map == new.map {
        return old.rules == new.rules || is_near(&old.name, &new.name);
    }
    has_same_id
        && is_near(&old.name, &new.name)
        && (has_same_description || is_near_map(&old.map, &new.map))
}

/// Whether two texts differ by at most one typo in every four characters.
fn is_near(a: &str, b: &str) -> bool {
    // The edit distance takes quadratic time.
    const LONGEST: usize = 200;
    let length = a.chars().count().max(b.chars().count());
    a == b || length <= LONGEST && strsim::osa_distance(a, b) <= length / 4
}

/// Whether two maps have the same size, and differ in at most eight cells and at most 5% of them.
fn is_near_map(a: &Map, b: &Map) -> bool {
    if a.width != b.width || a.height != b.height {
        return false;
    }
    let a = grid::rows(a).concat();
    let b = grid::rows(b).concat();
    let differing = a.chars().zip(b.chars()).filter(|(a, b)| a != b).count();
    differing <= (a.len() / 20).min(8)
}
