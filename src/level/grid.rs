//! Converts between a map's rows of characters and a `Map`.

use super::notation::describe_character;
use crate::engine::limits::BOARD_SIDE;
use crate::engine::{Cell, Dir, Map, Start, Tile};

const LEGEND: &str = "a map holds # for a wall, . or a space for floor, * for food, \
    ^ v < > for a start, 1 to 9 for portals, and other letters as marks";
const MAX_INVALID_CHARACTERS: usize = 10;

pub const FLOOR: u8 = b'.';
pub const WALL: u8 = b'#';
pub const FOOD: u8 = b'*';

/// Returns the standard character for what `c` means in a map, or `?` if `c` is not allowed.
pub fn plain(c: char) -> u8 {
    match c {
        ' ' => FLOOR,
        'V' => b'v',
        '.' | '#' | '*' | '^' | '<' | '>' | '1'..='9' | 'a'..='z' | 'A'..='Z' => c as u8,
        _ => b'?',
    }
}

/// An error in a map. It has a cell and no line, because a map may come from a file or from a mod.
pub struct MapError {
    /// The cell that is wrong, or `None` if the error is about the whole map.
    pub cell: Option<Cell>,
    pub message: String,
    pub note: Option<&'static str>,
}

/// Parses a map, and returns it with all its errors. An invalid character becomes floor. `height`
/// is the number of rows in the file, which is more than `rows.len()` if rows past the limit were
/// dropped.
pub fn parse(rows: &[impl AsRef<str>], height: usize) -> (Map, Vec<MapError>) {
    let widths = || rows.iter().map(|row| row.as_ref().chars().count());
    let width = widths().max().unwrap_or(0);
    if width.max(height) > BOARD_SIDE {
        let long_row = widths().position(|width| width > BOARD_SIDE);
        let (x, y) = long_row.map_or((0, BOARD_SIDE), |y| (BOARD_SIDE, y));
        let message = format!(
            "this map is {width} x {height} cells, past the limit of {BOARD_SIDE} x {BOARD_SIDE}"
        );
        let cell = Some(Cell::new(x as u16, y as u16));
        return (Map::default(), vec![MapError { cell, message, note: None }]);
    }

    let tiles = vec![Tile::Floor; width * height];
    let mut map = Map { width: width as u16, height: height as u16, tiles, ..Map::default() };
    let mut portals: [Vec<Cell>; 9] = Default::default();
    let mut invalid: Vec<(char, Cell)> = Vec::new();
    for (y, row) in (0..).zip(rows) {
        for (x, c) in (0..).zip(row.as_ref().chars()) {
            let cell = Cell::new(x, y);
            match (c, heading(c)) {
                (_, Some(dir)) => map.starts.push(Start { cell, dir }),
                ('.' | ' ', _) => {}
                ('#', _) => map.tiles[index(width, cell)] = Tile::Wall,
                ('*', _) => map.food.push(cell),
                ('1'..='9', _) => portals[usize::from(c as u8 - b'1')].push(cell),
                ('a'..='z' | 'A'..='Z', _) => map.marks.push((c as u8, cell)),
                _ if invalid.len() == MAX_INVALID_CHARACTERS => {}
                _ if invalid.iter().any(|&(seen, _)| seen == c) => {}
                _ => invalid.push((c, cell)),
            }
        }
    }

    let mut errors: Vec<MapError> = invalid.into_iter().map(invalid_character).collect();
    for (digit, ends) in (1..).zip(portals) {
        match ends[..] {
            [] => {}
            [_, _] => {
                ends.iter().for_each(|&end| map.tiles[index(width, end)] = Tile::Portal(digit))
            }
            [only] => errors.push(unpaired(only, format!("portal {digit} has no partner"))),
            [_, _, third, ..] => {
                errors.push(unpaired(third, format!("portal {digit} has {} ends", ends.len())));
            }
        }
    }
    if map.starts.is_empty() {
        let note = Some("put one of ^ v < > where the snake's head begins");
        errors.push(MapError { cell: None, message: "the map has no start cell".into(), note });
    }
    (map, errors)
}

/// Returns a map's rows of characters. This is the inverse of [`parse`].
pub fn rows(map: &Map) -> Vec<String> {
    let width = usize::from(map.width);
    let mut characters: Vec<char> = map.tiles.iter().copied().map(tile_character).collect();
    let marks = map.marks.iter().map(|&(letter, cell)| (char::from(letter), cell));
    let food = map.food.iter().map(|&cell| ('*', cell));
    let starts = map.starts.iter().map(|start| (arrow(start.dir), start.cell));
    for (c, cell) in marks.chain(food).chain(starts) {
        characters[index(width, cell)] = c;
    }
    characters.chunks(width.max(1)).map(String::from_iter).collect()
}

/// Returns the index of a cell in a map's tiles.
pub fn index(width: usize, cell: Cell) -> usize {
    usize::from(cell.y) * width + usize::from(cell.x)
}

pub fn tile_character(tile: Tile) -> char {
    char::from(match tile {
        Tile::Floor => FLOOR,
        Tile::Wall => WALL,
        Tile::Portal(digit) => b'0' + digit,
    })
}

pub fn arrow(dir: Dir) -> char {
    match dir {
        Dir::Up => '^',
        Dir::Down => 'v',
        Dir::Left => '<',
        Dir::Right => '>',
    }
}

pub fn heading(c: char) -> Option<Dir> {
    Dir::ALL.into_iter().find(|&dir| arrow(dir) == c.to_ascii_lowercase())
}

fn invalid_character((c, cell): (char, Cell)) -> MapError {
    let name = describe_character(c);
    let note = match c {
        '\t' => "editors disagree on how wide a tab is; use . or spaces for floor",
        '\n' => "each row needs a closing quote and a comma on its own line",
        _ => LEGEND,
    };
    MapError {
        cell: Some(cell),
        message: format!("{name} cannot stand in a map"),
        note: Some(note),
    }
}

fn unpaired(cell: Cell, message: String) -> MapError {
    MapError { cell: Some(cell), message, note: Some("a portal's digit must appear exactly twice") }
}
