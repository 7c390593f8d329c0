//! The `board` table: cells, walls, paths and food.

use super::{Function, function};
use crate::engine::RulesVersion::{V1, V2, V3};
use crate::engine::{SpriteId, Tile, limits};
use crate::frame::BoardLook;
use crate::level::grid;
use crate::script::arguments::{Argument, Field, field};
use crate::script::loaded_script::Chunk;
use crate::script::native::Access::{Change, Load, Random, Read};
use crate::script::native::{Call, CallResult};
use crate::script::sprites;
use crate::script::stack::Table;
use crate::script::tokens::line_of_listed;
use crate::script::value::LuaValue;

const LOOK_OPTIONS: &[Field] = &[field(V3, "floor"), field(V3, "wall")];

pub const FUNCTIONS: &[Function] = &[
    function(
        V1,
        Read,
        ["board.size", "", "width: integer, height: integer"],
        "In cells.",
        |call| {
            let (width, height) = call.world.board().size();
            call.push_result(width)?;
            call.push_result(height)
        },
    ),
    function(
        V1,
        Read,
        ["board.at", "x: integer, y: integer", r#"tile: "floor"|"wall"|"portal"|nil"#],
        "What a cell is made of; nil off the board.",
        |call| {
            call.push_result(call.any_cell(1)?.map(|cell| match call.world.board().tile(cell) {
                Tile::Floor => "floor",
                Tile::Wall => "wall",
                Tile::Portal(_) => "portal",
            }))
        },
    ),
    function(
        V1,
        Read,
        ["board.is_free", "x: integer, y: integer", "free: boolean"],
        "Whether a cell is floor with no snake or item.",
        |call| {
            call.push_result(call.any_cell(1)?.is_some_and(|cell| call.world.board().is_free(cell)))
        },
    ),
    function(
        V1,
        Change,
        ["board.set_wall", "x: integer, y: integer, on: boolean", ""],
        "Builds or removes a wall, even under a snake or an item. A portal cannot take one.",
        set_wall,
    ),
    function(
        V1,
        Random,
        ["board.random_free", "", "x: integer?, y: integer?"],
        "A random cell that food could take; nil when there is none.",
        |call| {
            let cell = call.world.random_free(&mut call.host.script_mut().stream);
            call.return_cell(cell)
        },
    ),
    function(
        V1,
        Read,
        ["board.step", "x: integer, y: integer, dir: Direction", "x: integer?, y: integer?"],
        "Where a head would land, through wrap and portals. It may be a wall; nil past an edge.",
        |call| {
            let from = call.any_cell(1)?;
            let dir = call.argument(3, "dir").dir()?;
            call.return_cell(from.and_then(|from| call.world.board().step(from, dir)))
        },
    ),
    function(
        V1,
        Read,
        [
            "board.path",
            "x1: integer, y1: integer, x2: integer, y2: integer",
            "dir: Direction?, distance: integer?",
        ],
        "The first step and the length of a shortest way around walls and bodies; nil if none.",
        path,
    ),
    function(
        V1,
        Read,
        ["board.marks", "letter: string", "cells: Cell[]"],
        "The cells that the map marks with a letter, in reading order.",
        |call| {
            let letter = call.argument(1, "letter");
            match letter.value {
                LuaValue::Text(&[mark]) if mark.is_ascii_alphabetic() => {
                    call.return_cells(|world| world.marks(mark))
                }
                _ => Err(letter.must_be("one letter from A to Z or a to z")),
            }
        },
    ),
    function(V1, Read, ["board.wrap", "", "on: boolean"], "Whether the edges wrap.", |call| {
        call.push_result(call.world.board().wraps())
    }),
    function(
        V1,
        Change,
        ["board.set_wrap", "on: boolean", ""],
        "Makes the edges wrap, or kill.",
        |call| call.argument(1, "on").boolean().map(|on| call.world.set_wrap(on)),
    ),
    function(
        V1,
        Read,
        ["board.food", "", "count: integer"],
        "How much food the game keeps out.",
        |call| call.push_result(call.world.food_wanted()),
    ),
    function(
        V1,
        Change,
        ["board.set_food", "count: integer", ""],
        "Sets how much food the game keeps out. Lowering it removes none.",
        |call| {
            let count = call.argument(1, "count").at_least(0)?;
            call.world.set_food_wanted(count.try_into().unwrap_or(u32::MAX));
            Ok(())
        },
    ),
    function(
        V2,
        Load,
        ["board.load", "rows: string[]", ""],
        "Puts a new map on the board, and the living players on its starts.",
        load,
    ),
    function(
        V3,
        Change,
        ["board.set_look", "look: BoardLook", ""],
        "Draws the floor or the walls with a sprite on each cell. What is left out is as usual.",
        set_look,
    ),
];

fn set_look(call: &mut Call) -> CallResult {
    let look = call.options(1, LOOK_OPTIONS)?;
    let floor = call.field(look, "floor");
    let floor = sprites::optional(call, floor)?;
    let list = call.stack.get(look, "wall").table();
    let joined_walls = list.map(|list| joined_walls(call, list)).transpose()?;
    let wall = match joined_walls {
        Some([alone, ..]) => Some(alone),
        None => sprites::optional(call, call.field(look, "wall"))?,
    };
    if let Some(output) = &mut call.host.output {
        output.board_look = Some(BoardLook { floor, wall, joined_walls });
    }
    Ok(())
}

fn joined_walls<'a>(call: &mut Call<'a>, list: Table<'a>) -> CallResult<[SpriteId; 16]> {
    let mut walls = [0; 16];
    if list.length() != walls.len() {
        let length = list.length();
        return Err(format!("`wall` must name one sprite or 16, and this list has {length}").into());
    }
    for (wall, place) in walls.iter_mut().zip(1_usize..) {
        let name = &format!("wall[{place}]");
        let value = call.stack.get(list, place).value();
        *wall = sprites::named(call, Argument { name, value })?;
        if call.host.sprites.sprites[usize::from(*wall)].frames > 1 {
            return Err(
                format!("`{name}` is animated, and walls that join up must be still").into()
            );
        }
    }
    Ok(walls)
}

fn load(call: &mut Call) -> CallResult {
    let rows = call.texts(1, "rows", 1..=limits::BOARD_SIDE)?;
    let (map, errors) = grid::parse(&rows, rows.len());
    call.charge(map.tiles.len() / 2)?;
    if let Some(error) = errors.first() {
        let mut message = error.message.clone();
        if let Some(cell) = error.cell {
            point_error_at_row(call, &rows, cell.y.into())?;
            message = format!("row {}, column {}: {message}", cell.y + 1, cell.x + 1);
        }
        message.extend(error.note.map(|note| format!("; {note}")));
        return Err(message.into());
    }
    let players = call.world.players();
    let starts = map.starts.len();
    if starts < players.into() {
        return Err(
            format!("{players} players need a start each, and this map has {starts}").into()
        );
    }
    call.world.load(&map);
    call.host.has_new_map = true;
    Ok(())
}

/// Makes the next error point at a row of the map, if one of the mod's files has it as a literal.
fn point_error_at_row(call: &mut Call, rows: &[String], y: usize) -> CallResult {
    let chunks = &call.host.script().chunks;
    call.charge(chunks.iter().map(|chunk| chunk.source.text.len() / 4).sum())?;
    let place = |it: &Chunk| Some((it.name.clone(), line_of_listed(&it.source.text, rows, y)?));
    call.host.error_place = chunks.iter().find_map(place);
    Ok(())
}

fn set_wall(call: &mut Call) -> CallResult {
    let cell = call.cell(1)?;
    let on = call.argument(3, "on").boolean()?;
    if on && matches!(call.world.board().tile(cell), Tile::Portal(_)) {
        let (x, y) = (cell.x, cell.y);
        return Err(format!("({x}, {y}) is a portal; look with board.at before building").into());
    }
    call.world.set_wall(cell, on);
    Ok(())
}

fn path(call: &mut Call) -> CallResult {
    let ends = call.any_cell(1)?.zip(call.any_cell(3)?);
    match ends.and_then(|(from, to)| call.world.path(from, to)) {
        Some((dir, distance)) => {
            call.push_result(dir.map(|dir| dir.name())).and_then(|()| call.push_result(distance))
        }
        None => call.push_result(LuaValue::Nil),
    }
}
