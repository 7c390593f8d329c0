//! The level format, its checks, and the importers.

mod file;
pub mod grid;
mod import;
mod kind;
mod lint;
pub mod notation;
mod regions;
pub mod rewrite;
#[cfg(test)]
pub mod samples;
pub mod settings;
#[cfg(test)]
mod tests;
mod trial;
mod write;

pub use file::{Draft, LevelFile, too_many_mods};
pub use import::{Imported, import};
pub use kind::{Kind, REPLAY_SIGNATURE, Signature};
pub use lint::{lint, unreachable_floor};
pub use trial::{Measure, Medal, Trial};

use crate::engine::{Cell, Map, Rules};
use crate::frame::Palette;
use crate::text::{Problem, Source, same_name};
use notation::Place;
use serde::{Deserialize, Serialize};
use settings::Settings;

pub const MAX_BYTES: u64 = 4 << 20;

/// A checked level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub name: String,
    /// Empty when the file gives none, as is `description`.
    pub author: String,
    pub description: String,
    pub map: Map,
    pub rules: Rules,
    pub turn_based: bool,
    /// Names or paths, in load order.
    pub mods: Vec<String>,
    pub settings: Settings,
    pub palette: Palette,
    pub trial: Option<Trial>,
}

/// Reads a level, or gives its first fault.
pub fn parse(source: &Source) -> Result<Level, Problem> {
    draft(source)?.finish()
}

/// Reads a level as far as its syntax allows, and gathers all its faults.
pub fn draft(source: &Source) -> Result<Draft, Problem> {
    let in_file = |problem: Problem| problem.in_file(&source.file);
    let file = read(&source.text).map_err(in_file)?;
    let Draft { level, faults } = file.into_draft(&source.name, Place::start(&source.text));
    Ok(Draft { level, faults: faults.into_iter().map(in_file).collect() })
}

fn read(text: &str) -> Result<LevelFile, Problem> {
    if text.len() as u64 > MAX_BYTES {
        return Err(Problem::error("this file is past the limit of 4 MiB for a level"));
    }
    let start = Place::start(text);
    let (file, end) = notation::read(start).map_err(|unread| match Kind::of(text) {
        Kind::Level => unread.problem,
        kind => kind.mistaken_for("a level", text).unwrap_or(unread.problem),
    })?;
    match end.past_blanks() {
        extra if extra.rest().is_empty() => Ok(file),
        extra => Err(extra.point(Problem::error("this comes after the level's last `)`"))),
    }
}

/// The rows of the map as they are written, whatever their faults.
pub fn rows(source: &Source) -> Vec<String> {
    Place::start(&source.text).field("map").and_then(Place::value).unwrap_or_default()
}

/// The cell that a problem of this level points at, if it points into the map.
pub fn cell_of(source: &Source, problem: &Problem) -> Option<Cell> {
    let start = Place::start(&source.text);
    let line = source.text.split('\n').nth(problem.line?.checked_sub(1)?)?;
    let (column, _) = line.char_indices().nth(problem.column?.checked_sub(1)?)?;
    let offset = start.at(line).offset + column;
    let map = notation::Bracket::at(start.field("map")?)?;
    let y = map.entries.iter().position(|row| row.span().contains(&offset))?;
    let x = source.text.get(map.entries[y].value.character(0).offset..offset)?.chars().count();
    Some(Cell::new(x as u16, y as u16))
}

/// Points `problem` at the place where the level names `word` as a mod or as a setting's key.
/// It is left as it is if it has a line of its own, or the level does not name `word`.
pub fn locate(source: &Source, word: &str, problem: Problem) -> Problem {
    let start = Place::start(&source.text);
    let says_word = |name: &str| same_name(name, word);
    let key = start.field("settings").and_then(|settings| settings.key(says_word));
    let item = || {
        let mut mods = start.field("mods")?.items();
        mods.find(|item| item.value().is_some_and(|name: String| says_word(&name)))
    };
    match key.or_else(item) {
        Some(item) if problem.line.is_none() => item.point(problem).in_file(&source.file),
        _ => problem,
    }
}
