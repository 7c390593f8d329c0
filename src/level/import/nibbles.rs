//! Imports GNOME Nibbles' `.gnl` format: a grid of box-drawing characters or, in old files, of
//! letters.

use super::{BoardLines, Imported, map_of};
use crate::engine::{Cell, Map, Rules, Tile, limits};
use crate::level::Level;
use crate::level::grid::index;
use crate::level::kind::is_box_drawing;
use crate::level::notation::describe_character;
use crate::text::Problem;
use std::collections::BTreeMap;

const SIZE: (u16, u16) = (92, 66);
/// The tick interval of an imported level. The format has no speed, and our default is too slow for
/// so large a board.
const INTERVAL_MS: u32 = 80;

/// The cells of one warp, which is Nibbles' kind of portal. Its capital letter marks the entrances,
/// and its small letter the exits.
#[derive(Default)]
struct Warp {
    doors: Vec<Cell>,
    exits: Vec<Cell>,
}

pub fn convert(text: &str) -> Result<Imported, Problem> {
    let lines = (1..).zip(text.lines().map(str::trim_end));
    let board = BoardLines::new(lines.filter(|(_, line)| !line.is_empty()))?;
    let mut warps: BTreeMap<char, Warp> = BTreeMap::new();
    let mut rows = board.rows(|c, cell| {
        match c {
            'Q'..='Z' => warps.entry(c).or_default().doors.push(cell),
            'q'..='z' => warps.entry(c.to_ascii_uppercase()).or_default().exits.push(cell),
            _ => return translate(c),
        }
        Ok('.')
    })?;
    let mut losses = place_portals(&warps, &mut rows);
    let map = map_of(&rows, "▲, ◀, ▼ or ▶")?;

    if let Some(spare) = map.starts.get(limits::PLAYERS) {
        let starts = map.starts.len();
        let most = limits::PLAYERS;
        let message = format!("of the {starts} starts, only the first {most} can be played");
        losses.push((spare.cell, message));
    }
    if let Some(y) = rows.iter().position(|row| row.len() < map.width.into()) {
        let end = Cell::new(rows[y].len() as u16 - 1, y as u16);
        losses.push((end, "this row is short, and is filled with floor".into()));
    }
    losses.sort_by_key(|&(cell, _)| (cell.y, cell.x));
    let point = |(cell, message)| board.point(cell, Problem::warning(message));
    let mut warnings: Vec<Problem> = losses.into_iter().map(point).collect();
    if (map.width, map.height) != SIZE {
        warnings.push(Problem::warning(format!(
            "this board is {} x {}, and a whole GNOME Nibbles board is {} x {}",
            map.width, map.height, SIZE.0, SIZE.1
        )));
    }
    let rules = Rules { wrap: has_open_edge(&map), interval_ms: INTERVAL_MS, ..Rules::default() };
    Ok(Imported { level: Level { map, rules, ..Level::default() }, warnings })
}

fn translate(c: char) -> Result<char, Problem> {
    Ok(match c {
        '.' | '+' | 'a' => '.',
        '▲' | 'm' => '^',
        '◀' | 'n' => '<',
        '▼' | 'o' => 'v',
        '▶' | 'p' => '>',
        'b'..='l' => '#',
        _ if is_box_drawing(c) => '#',
        _ => {
            let name = describe_character(c);
            return Err(Problem::error(format!("{name} has no meaning in a GNOME Nibbles board")));
        }
    })
}

/// Writes a pair of portals into `rows` for each warp that can be converted. Returns a cell and a
/// warning for each warp, since none converts exactly.
fn place_portals(warps: &BTreeMap<char, Warp>, rows: &mut [Vec<char>]) -> Vec<(Cell, String)> {
    let mut digits = '1'..='9';
    let mut losses = Vec::new();
    for (letter, Warp { doors, exits }) in warps {
        let ends: Vec<Cell> = doors.iter().chain(exits).copied().collect();
        let change = match (doors.len(), exits.len()) {
            (0, _) => "has no way in, and is left out",
            (1, 0) => "leads to a random place, which a portal cannot, and is left out",
            (doors, exits) => match digits.next() {
                None => "is left out, since a map has only 9 pairs of portals",
                Some(digit) => {
                    for end in &ends[..2] {
                        rows[usize::from(end.y)][usize::from(end.x)] = digit;
                    }
                    match (doors, exits) {
                        (2, 0) => "is 2 x 2 cells, and becomes a portal of one cell",
                        (1, 1) => "is one-way, and becomes a two-way portal of one cell",
                        _ => "has more than two ends, and only the first two become a portal",
                    }
                }
            },
        };
        losses.push((ends[0], format!("the warp {letter} {change}")));
    }
    losses
}

fn has_open_edge(map: &Map) -> bool {
    let (right, bottom) = (map.width - 1, map.height - 1);
    let across = (0..map.width).flat_map(|x| [Cell::new(x, 0), Cell::new(x, bottom)]);
    let down = (0..map.height).flat_map(|y| [Cell::new(0, y), Cell::new(right, y)]);
    across.chain(down).any(|cell| map.tiles[index(map.width.into(), cell)] != Tile::Wall)
}
