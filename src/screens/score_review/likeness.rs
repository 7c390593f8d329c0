//! Measures how alike two levels or two mods are, to find one that was both renamed and edited.

use crate::engine::Map;
use crate::level::grid;
use crate::script::lua_files;
use crate::text::Source;
use std::collections::HashSet;

/// How alike two things must be, in percent, for one to be taken for an edited copy of the other.
pub const NEAR_MAPS: usize = 80;
pub const NEAR_MODS: usize = 50;

/// Returns the percentage of the larger map's cells that are the same in both.
pub fn of_maps(one: &Map, other: &Map) -> usize {
    let same_in_row = |(one, other): (String, String)| {
        one.bytes().zip(other.bytes()).filter(|(one, other)| one == other).count()
    };
    let same: usize = grid::rows(one).into_iter().zip(grid::rows(other)).map(same_in_row).sum();
    100 * same / one.tiles.len().max(other.tiles.len()).max(1)
}

/// Returns the percentage of the longer mod's distinct lines that are in both.
pub fn of_mods(one: &Source, other: &Source) -> usize {
    let [one, other] = [one, other].map(|source| {
        let mut lines = HashSet::new();
        for lua in lua_files(source) {
            lines.extend(lua.lines().map(str::trim).filter(|it| !it.is_empty()).map(String::from));
        }
        lines
    });
    100 * one.intersection(&other).count() / one.len().max(other.len()).max(1)
}
