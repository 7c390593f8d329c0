//! Maps a level's cells, mods and settings to their positions in its text, and back.

use super::notation::Place;
use crate::engine::Cell;
use crate::text::{Problem, Source, same_name};

/// Returns the place of a cell's character, in the level that starts at `place`.
pub fn place_of_cell(place: Place, cell: Cell) -> Place {
    let map = place.within("map");
    map.items().nth(cell.y.into()).map_or(map, |row| row.character(cell.x.into()))
}

/// Returns the cell that a problem points at, or `None` if it does not point into this level's map.
pub fn cell_of(source: &Source, problem: &Problem) -> Option<Cell> {
    let offset = place_of_problem(&source.text, problem)?.offset;
    let rows = Place::start(&source.text).field("map")?.items();
    let (y, row) = rows.take_while(|row| row.offset <= offset).enumerate().last()?;
    let x = source.text.get(row.character(0).offset..offset)?.chars().count();
    (x < row.value::<String>()?.chars().count()).then(|| Cell::new(x as u16, y as u16))
}

pub fn place_of_problem<'a>(text: &'a str, problem: &Problem) -> Option<Place<'a>> {
    let line = text.split('\n').nth(problem.line?.checked_sub(1)?)?;
    let (column, _) = line.char_indices().nth(problem.column?.checked_sub(1)?)?;
    Some(Place::start(text).at(line).skip(column))
}

/// Points `problem` at the place where the level names `word` as a mod or a setting. The problem is
/// returned unchanged if it already has a line, or if the level does not name `word`.
pub fn locate(source: &Source, word: &str, problem: Problem) -> Problem {
    let named_in = |field| {
        let mut keys = Place::start(&source.text).field(field)?.members().map(|(key, _)| key);
        keys.find(|key| key.value().is_some_and(|name: String| same_name(&name, word)))
    };
    match named_in("settings").or_else(|| named_in("mods")) {
        Some(item) if problem.line.is_none() => item.point(problem).in_file(&source.file),
        _ => problem,
    }
}
