//! The `snake` table.

use super::function::{Function, function};
use super::sprites;
use crate::engine::{Cell, Dir, LimitError, Skin, Snake, Start, limits};
use crate::script::arguments::{Argument, on_board};
use crate::script::lua::Lua;
use crate::script::native::Access::{Change, Read, Score};
use crate::script::native::{Call, CallResult};
use crate::script::version::Api;

pub const FUNCTIONS: &[Function] = &[
    function(
        Read,
        ["snake.all", "", "ids: integer[]"],
        "Every snake, the dead included.",
        |call| call.give_list(call.world.snakes().iter().map(|snake| snake.id)),
    ),
    function(Read, ["snake.head", "id?: integer", "x: integer, y: integer"], "Its head.", |call| {
        call.give_cell(Some(chosen(call, 1)?.head()))
    }),
    function(Read, ["snake.dir", "id?: integer", "dir: Direction"], "Its heading.", |call| {
        call.give(chosen(call, 1)?.dir.name())
    }),
    function(Read, ["snake.length", "id?: integer", "length: integer"], "Its segments.", |call| {
        call.give(chosen(call, 1)?.cells().len())
    }),
    function(
        Read,
        ["snake.body", "id?: integer", "cells: Cell[]"],
        "Its cells, head first.",
        |call| {
            let id = call.snake_id(1)?;
            call.give_cells(|world| world.snake(id).cells().iter().copied())
        },
    ),
    function(
        Read,
        ["snake.segment", "i: integer, id?: integer", "x: integer?, y: integer?"],
        "One of its cells, the head being 1; nil past the tail.",
        |call| {
            let index =
                usize::try_from(call.argument(1, "i").at_least(1)? - 1).unwrap_or(usize::MAX);
            call.give_cell(chosen(call, 2)?.cells().get(index).copied())
        },
    ),
    function(
        Read,
        ["snake.at", "x: integer, y: integer", "id: integer?, segment: integer?"],
        "The snake on a cell: the lowest id, then the lowest segment.",
        |call| match call.any_cell(1)?.and_then(|cell| call.world.snake_at(cell)) {
            Some((id, segment)) => call.give(id).and_then(|()| call.give(segment)),
            None => call.give(Lua::Nil),
        },
    ),
    function(
        Read,
        ["snake.alive", "id?: integer", "alive: boolean"],
        "Whether it lives.",
        |call| call.give(chosen(call, 1)?.is_alive()),
    ),
    function(Read, ["snake.score", "id?: integer", "score: integer"], "Its score.", |call| {
        call.give(chosen(call, 1)?.score)
    }),
    function(
        Score,
        ["snake.set_score", "n: number, id?: integer", ""],
        "Sets its score.",
        |call| {
            let score = call.argument(1, "n").amount()?;
            Ok(call.world.set_score(call.snake_id(2)?, score)?)
        },
    ),
    function(
        Score,
        ["snake.add_score", "n: number, id?: integer", ""],
        "Adds to its score.",
        |call| {
            let points = call.argument(1, "n").amount()?;
            Ok(call.world.add_score(call.snake_id(2)?, points)?)
        },
    ),
    function(
        Change,
        ["snake.grow", "n: number, id?: integer", ""],
        "Grows it over the next ticks. A negative number cuts the tail at once, down to one cell.",
        |call| {
            let amount = call.argument(1, "n").amount()?;
            Ok(call.world.grow(call.snake_id(2)?, amount)?)
        },
    ),
    function(Change, ["snake.reverse", "id?: integer", ""], "Makes its tail its head.", |call| {
        call.snake_id(1).map(|id| call.world.reverse(id))
    }),
    function(
        Change,
        ["snake.teleport", "x: integer, y: integer, id?: integer", ""],
        "Puts its head on a cell; the body follows as it moves on.",
        |call| {
            let cell = call.cell(1)?;
            call.snake_id(3).map(|id| call.world.teleport(id, cell))
        },
    ),
    function(
        Change,
        ["snake.set_body", "cells: Cell[], dir: Direction, id?: integer", ""],
        "Replaces its cells, head first, and its heading.",
        |call| {
            let (cells, dir) = (cells(call)?, call.argument(2, "dir").dir()?);
            Ok(call.world.set_body(call.snake_id(3)?, cells, dir)?)
        },
    ),
    function(Change, ["snake.kill", "cause: string, id?: integer", ""], "Kills it.", |call| {
        let cause = call.argument(1, "cause").text()?;
        call.charge(64 + cause.len())?;
        call.snake_id(2).map(|id| call.world.kill(id, cause.into()))
    }),
    function(
        Change,
        ["snake.respawn", "id?: integer", ""],
        "Puts it back at its start, alive, keeping its score and its progress to the goal.",
        |call| Ok(call.world.respawn(call.snake_id(1)?)?),
    ),
    function(
        Change,
        ["snake.add", "options: SnakeOptions", "id: integer"],
        "Adds a snake. Steer it from on_move.",
        add,
    ),
    function(
        Change,
        ["snake.set_color", "color: Color, id?: integer", ""],
        "Colours it.",
        |call| {
            let color = call.argument(1, "color").color()?;
            call.snake_id(2).map(|id| call.world.set_color(id, color))
        },
    ),
    function(
        Change,
        ["snake.set_look", "look: Look, id?: integer", ""],
        "Draws its head or its body with sprites, or hides it. What is left out is as usual.",
        |call| {
            let look = call.options(1, &["head", "body", "hidden"])?;
            let [head, body] = ["head", "body"].map(|part| call.field(look, part));
            let (head, body) = (sprites::optional(call, head)?, sprites::optional(call, body)?);
            let hidden = call.field(look, "hidden").optional(Argument::boolean)? == Some(true);
            call.snake_id(2).map(|id| call.world.set_skin(id, Skin { head, body, hidden }))
        },
    )
    .since(Api::V2),
];

#[inline]
fn chosen<'a>(call: &'a Call, position: usize) -> CallResult<&'a Snake> {
    Ok(call.world.snake(call.snake_id(position)?))
}

/// The first argument, as a list of cells.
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
                return Err(Argument { name, value: given.value() }.wrong("like {x = 3, y = 4}"));
            };
            let field = |name| Argument { name, value: stack.get(table, name).value() };
            on_board(call.world, field("x"), field("y"))
        })
    };
    (1..=list.length()).map(cell).collect()
}

fn add(call: &mut Call) -> CallResult {
    let options = call.options(1, &["x", "y", "dir", "length", "color"])?;
    let cell = on_board(call.world, call.field(options, "x"), call.field(options, "y"))?;
    let dir = call.field(options, "dir").optional(Argument::dir)?.unwrap_or(Dir::Right);
    let length = call.field(options, "length").optional(|length| length.at_least(1))?;
    let color = call.field(options, "color").optional(Argument::color)?;
    let length = length.unwrap_or(call.world.rules().length.into());
    let id = call.world.add_snake(Start { cell, dir }, length)?;
    color.inspect(|&color| call.world.set_color(id, color));
    call.give(id)
}
