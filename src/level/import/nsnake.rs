//! Imports nSnake's `.nsnake` format: `key = value` lines, and a grid between the lines `start` and
//! `end`.

use super::{BoardLines, Imported, map_of};
use crate::engine::Rules;
use crate::level::Level;
use crate::level::notation::describe_character;
use crate::level::regions::Regions;
use crate::text::Problem;

const MAX_LINES_WARNED_OF: usize = 10;

pub fn convert(text: &str) -> Result<Imported, Problem> {
    let lines = || (1..).zip(text.lines());
    let find = |word, after| lines().skip(after).find(|(_, line)| is_keyword(line, word));
    let (start, start_line) = find("start", 0)
        .ok_or_else(|| Problem::error("there is no line `start` before the board"))?;
    let (end, _) = find("end", start).ok_or_else(|| {
        Problem::error("this board has no line `end` after it; the file may be cut short")
            .on_line(start_line, start, None)
    })?;

    let mut warnings = Vec::new();
    let rows = read_board(lines().take(end - 1).skip(start), &mut warnings)?;
    let mut level = Level { map: map_of(&rows, "@")?, ..Level::default() };
    if let Some(wrapped) = wrapped_if_needed(&rows, &level) {
        level = wrapped;
        let message = "some rooms can be reached only by wrapping, so the outer wall is left out \
            and `wrap` is on";
        warnings.push(Problem::warning(message).on_line(start_line, start, None));
    }
    let outside = lines().filter(|&(number, _)| number < start || number > end);
    for (number, line) in outside {
        if let Err(problem) = read_field(line, &mut level)
            && warnings.len() < MAX_LINES_WARNED_OF
        {
            warnings.push(problem.on_line(line, number, None));
        }
    }
    warnings.sort_by_key(|warning| warning.line);
    Ok(Imported { level, warnings })
}

fn is_keyword(line: &str, word: &str) -> bool {
    without_comment(line).eq_ignore_ascii_case(word)
}

fn without_comment(line: &str) -> &str {
    line.split([';', '#']).next().unwrap_or_default().trim()
}

/// Copies a `key = value` line into the level. Returns a warning if the line cannot be used.
fn read_field(line: &str, level: &mut Level) -> Result<(), Problem> {
    let line = without_comment(line);
    if line.is_empty() {
        return Ok(());
    }
    let (key, value) = (line.split_once('='))
        .ok_or_else(|| Problem::warning("this line is not `key = value`, and is left out"))?;
    let field = match key.trim().to_lowercase().as_str() {
        "name" => &mut level.name,
        "author" => &mut level.author,
        "comment" => &mut level.description,
        key => return Err(Problem::warning(format!("a level has no `{key}`, so it is left out"))),
    };
    *field = value.trim().into();
    Ok(())
}

fn read_board<'a>(
    lines: impl Iterator<Item = (usize, &'a str)> + Clone,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<Vec<char>>, Problem> {
    // Trailing spaces are floor, unless a wall runs down the whole right side. Then they are only
    // padding.
    let trimmed = lines.clone().map(|(number, line)| (number, line.trim_end()));
    let drawn = trimmed.filter(|(_, line)| !line.is_empty());
    let width = drawn.clone().next().map_or(0, |(_, line)| line.chars().count());
    let walled =
        drawn.clone().all(|(_, line)| line.ends_with('#') && line.chars().count() == width);
    let board = if walled { BoardLines::new(drawn) } else { BoardLines::new(lines) }?;

    let mut first_unknown = None;
    let rows = board.rows(|c, cell| match c {
        '#' => Ok('#'),
        '@' => Ok('>'),
        ' ' => Ok('.'),
        '\t' => Err(Problem::error("a tab cannot stand in a board, since its width is unknown")
            .note("use spaces for floor")),
        _ => {
            first_unknown.get_or_insert((c, cell));
            Ok('.')
        }
    })?;
    warnings.extend(first_unknown.map(|(c, cell)| {
        let name = describe_character(c);
        let message = format!("{name} becomes floor, like all that is not # or @");
        board.point(cell, Problem::warning(message))
    }));
    Ok(rows)
}

/// Returns the level with wrapping on and without its outer wall, if that makes more cells
/// reachable. In nSnake the player may turn wrapping on, which skips the outer wall, and some
/// boards depend on that.
fn wrapped_if_needed(rows: &[Vec<char>], walled: &Level) -> Option<Level> {
    let [top, middle @ .., bottom] = rows else { return None };
    let is_wall = |row: &Vec<char>| row.len() == top.len() && row.iter().all(|&c| c == '#');
    let inside = |row: &Vec<char>| match &row[..] {
        ['#', inside @ .., '#'] if row.len() == top.len() => Some(inside.to_vec()),
        _ => None,
    };
    let inner: Vec<Vec<char>> = middle.iter().map(inside).collect::<Option<_>>()?;
    let rules = Rules { wrap: true, ..walled.rules };
    let wrapped = Level { map: map_of(&inner, "@").ok()?, rules, ..Level::default() };
    let reach = |level: &Level| Regions::of(&level.map, level.rules).reachable_cells();
    (is_wall(top) && is_wall(bottom) && reach(&wrapped) > reach(walled)).then_some(wrapped)
}
