//! The `snake` table.

use super::{Function, function};
use crate::engine::RulesVersion::{V1, V2, V3};
use crate::engine::{Cell, Dir, LimitError, Skin, Snake, Start, limits};
use crate::script::arguments::{Argument, Field, field, on_board};
use crate::script::native::Access::{Change, Read, Score};
use crate::script::native::{Call, CallResult};
use crate::script::sprites;
use crate::script::value::LuaValue;

const ADD_OPTIONS: &[Field] =
    &[field(V1, "x"), field(V1, "y"), field(V1, "dir"), field(V1, "length"), field(V1, "color")];
const LOOK_OPTIONS: &[Field] = &[
    field(V2, "head"),
    field(V2, "body"),
    field(V2, "hidden"),
    field(V3, "corner"),
    field(V3, "tail"),
];

pub const FUNCTIONS: &[Function] = &[
    function(
        V1,
        Read,
        ["snake.all", "", "ids: integer[]"],
        "Every snake, the dead included.",
        |call| call.return_list(call.world.snakes().iter().map(|snake| snake.id)),
    ),
    function(
        V1,
        Read,
        ["snake.head", "id?: integer", "x: integer, y: integer"],
        "Its head.",
        |call| call.return_cell(Some(snake_argument(call, 1)?.head())),
    ),
    function(V1, Read, ["snake.dir", "id?: integer", "dir: Direction"], "Its heading.", |call| {
        call.push_result(snake_argument(call, 1)?.dir.name())
    }),
    function(
        V1,
        Read,
        ["snake.length", "id?: integer", "length: integer"],
        "Its segments.",
        |call| call.push_result(snake_argument(call, 1)?.cells().len()),
    ),
    function(
        V1,
        Read,
        ["snake.body", "id?: integer", "cells: Cell[]"],
        "Its cells, head first.",
        |call| {
            let id = call.snake_id(1)?;
            call.return_cells(|world| world.snake(id).cells().iter().copied())
        },
    ),
    function(
        V1,
        Read,
        ["snake.segment", "i: integer, id?: integer", "x: integer?, y: integer?"],
        "One of its cells, the head being 1; nil past the tail.",
        |call| {
            let index =
                usize::try_from(call.argument(1, "i").at_least(1)? - 1).unwrap_or(usize::MAX);
            call.return_cell(snake_argument(call, 2)?.cells().get(index).copied())
        },
    ),
    function(
        V1,
        Read,
        ["snake.at", "x: integer, y: integer", "id: integer?, segment: integer?"],
        "The snake on a cell: the lowest id, then the lowest segment.",
        |call| match call.any_cell(1)?.and_then(|cell| call.world.snake_at(cell)) {
            Some((id, segment)) => call.push_result(id).and_then(|()| call.push_result(segment)),
            None => call.push_result(LuaValue::Nil),
        },
    ),
    function(
        V1,
        Read,
        ["snake.alive", "id?: integer", "alive: boolean"],
        "Whether it lives.",
        |call| call.push_result(snake_argument(call, 1)?.is_alive()),
    ),
    function(V1, Read, ["snake.score", "id?: integer", "score: integer"], "Its score.", |call| {
        call.push_result(snake_argument(call, 1)?.score)
    }),
    function(
        V1,
        Score,
        ["snake.set_score", "n: number, id?: integer", ""],
        "Sets its score.",
        |call| {
            let score = call.argument(1, "n").amount()?;
            Ok(call.world.set_score(call.snake_id(2)?, score)?)
        },
    ),
    function(
        V1,
        Score,
        ["snake.add_score", "n: number, id?: integer", ""],
        "Adds to its score.",
        |call| {
            let points = call.argument(1, "n").amount()?;
            Ok(call.world.add_score(call.snake_id(2)?, points)?)
        },
    ),
    function(
        V1,
        Change,
        ["snake.grow", "n: number, id?: integer", ""],
        "Grows it over the next ticks. A negative number cuts the tail at once, down to one cell.",
        |call| {
            let amount = call.argument(1, "n").amount()?;
            Ok(call.world.grow(call.snake_id(2)?, amount)?)
        },
    ),
    function(
        V1,
        Change,
        ["snake.reverse", "id?: integer", ""],
        "Makes its tail its head.",
        |call| call.snake_id(1).map(|id| call.world.reverse(id)),
    ),
    function(
        V1,
        Change,
        ["snake.teleport", "x: integer, y: integer, id?: integer", ""],
        "Puts its head on a cell; the body follows as it moves on.",
        |call| {
            let cell = call.cell(1)?;
            call.snake_id(3).map(|id| call.world.teleport(id, cell))
        },
    ),
    function(
        V1,
        Change,
        ["snake.set_body", "cells: Cell[], dir: Direction, id?: integer", ""],
        "Replaces its cells, head first, and its heading.",
        |call| {
            let cells = cells(call)?;
            let dir = call.argument(2, "dir").dir()?;
            Ok(call.world.set_body(call.snake_id(3)?, cells, dir)?)
        },
    ),
    function(V1, Change, ["snake.kill", "cause: string, id?: integer", ""], "Kills it.", |call| {
        let cause = call.argument(1, "cause").text()?;
        call.charge(64 + cause.len())?;
        call.snake_id(2).map(|id| call.world.kill(id, cause.into()))
    }),
    function(
        V1,
        Change,
        ["snake.respawn", "id?: integer", ""],
        "Puts it back at its start, alive, keeping its score and its progress to the goal.",
        |call| Ok(call.world.respawn(call.snake_id(1)?)?),
    ),
    function(
        V1,
        Change,
        ["snake.add", "options: SnakeOptions", "id: integer"],
        "Adds a snake. Steer it from on_move.",
        add,
    ),
    function(
        V1,
        Change,
        ["snake.set_color", "color: Color, id?: integer", ""],
        "Colours it.",
        |call| {
            let color = call.argument(1, "color").color()?;
            call.snake_id(2).map(|id| call.world.set_color(id, color))
        },
    ),
    function(
        V2,
        Change,
        ["snake.set_look", "look: Look, id?: integer", ""],
        "Draws its parts with sprites, or hides it. What is left out is as usual.",
        |call| {
            let look = call.options(1, LOOK_OPTIONS)?;
            let [head, body, corner, tail] =
                ["head", "body", "corner", "tail"].map(|part| call.field(look, part));
            let skin = Skin {
                head: sprites::optional(call, head)?,
                body: sprites::optional(call, body)?,
                corner: sprites::optional(call, corner)?,
                tail: sprites::optional(call, tail)?,
                hidden: call.field(look, "hidden").optional(Argument::boolean)? == Some(true),
            };
            call.snake_id(2).map(|id| call.world.set_skin(id, skin))
        },
    ),
];

/// Returns the snake whose id is the argument at `position`.
#[inline]
fn snake_argument<'a>(call: &'a Call, position: usize) -> CallResult<&'a Snake> {
    Ok(call.world.snake(call.snake_id(position)?))
}

/// Reads the first argument as a list of cells.
fn cells(call: &mut Call) -> CallResult<Vec<Cell>> {
    let Some(list) = call.slot(1).table().filter(|list| list.length() > 0) else {
        let wanted = "`cells` must be a list of at least one cell, like { {x = 3, y = 4} }";
        return Err(wanted.to_owned().into());
    };
    if list.length() > limits::LENGTH {
        return Err(LimitError::Length.into());
    }
    call.charge(list.length() * 4)?;
    let cell = |position: usize| {
        call.stack.scope(|stack| {
            let given = stack.get(list, position);
            let Some(table) = given.table() else {
                let name = &format!("cells[{position}]");
                return Err(Argument { name, value: given.value() }.must_be("like {x = 3, y = 4}"));
            };
            let coordinate = |name| Argument { name, value: stack.get(table, name).value() };
            on_board(call.world, coordinate("x"), coordinate("y"))
        })
    };
    (1..=list.length()).map(cell).collect()
}

fn add(call: &mut Call) -> CallResult {
    let options = call.options(1, ADD_OPTIONS)?;
    let cell = on_board(call.world, call.field(options, "x"), call.field(options, "y"))?;
    let dir = call.field(options, "dir").optional(Argument::dir)?.unwrap_or(Dir::Right);
    let length = call.field(options, "length").optional(|length| length.at_least(1))?;
    let color = call.field(options, "color").optional(Argument::color)?;
    let length = length.unwrap_or(call.world.rules().length.into());
    let id = call.world.add_snake(Start { cell, dir }, length)?;
    if let Some(color) = color {
        call.world.set_color(id, color);
    }
    call.push_result(id)
}
