//! Imports levels from other snake games.

mod nibbles;
mod nsnake;
#[cfg(test)]
mod tests;

use super::{Level, MAX_BYTES, TextKind, grid};
use crate::engine::limits::BOARD_SIDE;
use crate::engine::{Cell, Map};
use crate::text::{Problem, Source};

#[derive(Debug)]
pub struct Imported {
    pub level: Level,
    /// A warning for each thing that could not be converted faithfully.
    pub warnings: Vec<Problem>,
}

/// Converts a GNOME Nibbles or nSnake level. The format is detected from the text, or failing that
/// from the file extension.
pub fn import(source: &Source) -> Result<Imported, Problem> {
    let in_file = |problem: Problem| problem.in_file(&source.file);
    let Imported { mut level, warnings } = convert(source).map_err(in_file)?;
    if level.name.is_empty() {
        level.name.clone_from(&source.name);
    }
    if level.to_ron().len() as u64 > MAX_BYTES {
        return Err(in_file(Problem::error("the level would be past the limit of 4 MiB")));
    }
    Ok(Imported { level, warnings: warnings.into_iter().map(in_file).collect() })
}

fn convert(source: &Source) -> Result<Imported, Problem> {
    const WANTED: &str = "a GNOME Nibbles or nSnake board";
    let text = &*source.text;
    let ends_in = |ending| source.file.to_ascii_lowercase().ends_with(ending);
    match TextKind::of(text) {
        TextKind::Nibbles => nibbles::convert(text),
        TextKind::Nsnake => nsnake::convert(text),
        TextKind::Unknown if ends_in(".gnl") => nibbles::convert(text),
        TextKind::Unknown if ends_in(".nsnake") => nsnake::convert(text),
        kind => Err(kind.mistaken_for(WANTED, text).unwrap_or_else(|| {
            Problem::error(format!("this is not {WANTED}"))
                .note("their files end in .gnl and .nsnake")
        })),
    }
}

/// The lines of a file that hold its board, each with its line number.
struct BoardLines<'a> {
    lines: Vec<(usize, &'a str)>,
}

impl<'a> BoardLines<'a> {
    fn new(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Self, Problem> {
        let lines: Vec<_> = lines.take(BOARD_SIDE + 1).collect();
        let too_wide = lines.iter().find(|(_, line)| line.chars().count() > BOARD_SIDE);
        if let Some(&(number, line)) = too_wide.or(lines.get(BOARD_SIDE)) {
            let message =
                format!("this board is past the limit of {BOARD_SIDE} x {BOARD_SIDE} cells");
            return Err(Problem::error(message).on_line(line, number, None));
        }
        Ok(Self { lines })
    }

    /// Returns the rows of a map, made by passing each character through `translate`.
    fn rows(
        &self,
        mut translate: impl FnMut(char, Cell) -> Result<char, Problem>,
    ) -> Result<Vec<Vec<char>>, Problem> {
        let row = |(y, (_, line)): (u16, &(usize, &str))| {
            let cells = (0..).map(|x| Cell::new(x, y)).zip(line.chars());
            cells.map(|(cell, c)| translate(c, cell).map_err(|p| self.point(cell, p))).collect()
        };
        (0..).zip(&self.lines).map(row).collect()
    }

    fn point(&self, cell: Cell, problem: Problem) -> Problem {
        let (number, line) = self.lines[usize::from(cell.y)];
        problem.on_line(line, number, Some(usize::from(cell.x) + 1))
    }
}

/// Parses translated rows into a map. The only possible error is a missing start, and `start_signs`
/// says how the other game writes one.
fn map_of(rows: &[Vec<char>], start_signs: &str) -> Result<Map, Problem> {
    let rows: Vec<String> = rows.iter().map(String::from_iter).collect();
    let (map, errors) = grid::parse(&rows, rows.len());
    match errors.into_iter().next() {
        Some(error) => {
            Err(Problem::error(error.message).note(format!("a start is drawn as {start_signs}")))
        }
        None => Ok(map),
    }
}
