//! The `items` table.

use super::function::{Function, function};
use super::sprites;
use crate::engine::{Cell, Item, ItemId};
use crate::script::arguments::{Argument, on_board};
use crate::script::lua::Lua;
use crate::script::native::Access::{Change, Read};
use crate::script::native::{Call, CallResult, Refusal};
use crate::script::stack::Table;
use crate::script::version::Api;

/// What `items.get` gives. `set`, and `add` in API 2, take them all, so that a copy can be handed back.
const FIELDS: [&str; 10] =
    ["kind", "points", "grow", "solid", "color", "shape", "x", "y", "id", "sprite"];
const API_1_FIELDS: &[&str] = FIELDS.split_at(9).0;
const API_1_OPTIONS: &[&str] = FIELDS.split_at(6).0;

fn fields(call: &Call) -> &'static [&'static str] {
    if call.api() == Api::V1 { API_1_FIELDS } else { &FIELDS }
}

pub const FUNCTIONS: &[Function] = &[
    function(Read, ["items.all", "", "ids: integer[]"], "Every item, oldest first.", |call| {
        call.give_list(call.world.items().map(|(id, _)| id))
    }),
    function(
        Read,
        ["items.at", "x: integer, y: integer", "id: integer?"],
        "The item on a cell.",
        |call| call.give(call.any_cell(1)?.and_then(|cell| call.world.board().item_at(cell))),
    ),
    function(
        Read,
        ["items.get", "id: integer", "item: Item?"],
        "A copy of an item; nil once it is gone.",
        get,
    ),
    function(
        Change,
        ["items.add", "x: integer, y: integer, options?: ItemOptions", "id: integer"],
        "Adds an item, of kind \"food\" unless told otherwise, to a cell that has none.",
        add,
    ),
    function(
        Change,
        ["items.set", "id: integer, options: ItemOptions", ""],
        "Changes an item.",
        set,
    ),
    function(
        Change,
        ["items.move", "id: integer, x: integer, y: integer", ""],
        "Moves an item to a cell that has no other.",
        |call| {
            let (id, item) = existing(call)?;
            replace(call, id, Item { cell: call.cell(2)?, ..item })
        },
    ),
    function(
        Change,
        ["items.remove", "id: integer", ""],
        "Removes an item, if it is still there.",
        |call| id(call).map(|id| _ = call.world.remove_item(id)),
    ),
];

fn id(call: &Call) -> CallResult<ItemId> {
    Ok(call.argument(1, "id").integer()? as ItemId)
}

fn existing(call: &Call) -> CallResult<(ItemId, Item)> {
    let id = id(call)?;
    let gone =
        || format!("there is no item {}; items.get gives nil for one that is gone", id as i64);
    Ok((id, call.world.item(id).ok_or_else(gone)?.clone()))
}

fn get(call: &mut Call) -> CallResult {
    let id = id(call)?;
    let Some(item) = call.world.item(id) else { return call.give(Lua::Nil) };
    let color = item.color.map(|color| color.to_string());
    // A bot has no sprites, so it sees none.
    let sprite = item.sprite.and_then(|sprite| call.host.sprites.get(usize::from(sprite)));
    let values: [Lua; FIELDS.len()] = [
        (&*item.kind).into(),
        item.points.into(),
        item.grow.into(),
        item.solid.into(),
        color.as_deref().into(),
        item.shape.map(|shape| shape.name()).into(),
        item.cell.x.into(),
        item.cell.y.into(),
        id.into(),
        sprite.map(|(name, _)| name.as_str()).into(),
    ];
    let table = call.stack.new_table(0, fields(call).len());
    fields(call).iter().zip(values).for_each(|(&name, value)| call.stack.set(table, name, value));
    call.charge(32).and_then(|()| call.give(table))
}

fn add(call: &mut Call) -> CallResult {
    let cell = call.cell(1)?;
    let mut item = Item::food(cell);
    if !call.argument(3, "options").value.is_absent() {
        let known = if call.api() == Api::V1 { API_1_OPTIONS } else { &FIELDS };
        let options = call.options(3, known)?;
        let kind = call.field(options, "kind").optional(Argument::text)?;
        let plain = kind.map_or(item, |kind| Item::of_kind(kind.into(), cell));
        item = with_options(call, options, plain)?;
    }
    call.charge(16)?;
    let id = call.world.add_item(item).ok_or_else(|| taken(cell))?;
    call.give(id)
}

fn set(call: &mut Call) -> CallResult {
    let (id, mut item) = existing(call)?;
    let options = call.options(2, fields(call))?;
    let (x, y) = (call.field(options, "x"), call.field(options, "y"));
    if !x.value.is_absent() || !y.value.is_absent() {
        item.cell = on_board(call.world, x, y)?;
    }
    if let Some(kind) = call.field(options, "kind").optional(Argument::text)? {
        item.kind = kind.into();
    }
    let item = with_options(call, options, item)?;
    replace(call, id, item)
}

fn with_options(call: &mut Call, table: Table, item: Item) -> CallResult<Item> {
    call.charge(item.kind.len())?;
    let sprite = match call.field(table, "sprite") {
        given if given.value.is_absent() => item.sprite,
        given => sprites::optional(call, given)?,
    };
    Ok(Item {
        sprite,
        points: call.field(table, "points").optional(Argument::amount)?.unwrap_or(item.points),
        grow: call.field(table, "grow").optional(Argument::amount)?.unwrap_or(item.grow),
        solid: call.field(table, "solid").optional(Argument::boolean)?.unwrap_or(item.solid),
        color: call.field(table, "color").optional(Argument::color)?.or(item.color),
        shape: call.field(table, "shape").optional(Argument::shape)?.or(item.shape),
        ..item
    })
}

fn replace(call: &mut Call, id: ItemId, item: Item) -> CallResult {
    let cell = item.cell;
    if call.world.replace_item(id, item) { call.charge(16) } else { Err(taken(cell)) }
}

fn taken(Cell { x, y }: Cell) -> Refusal {
    format!("({x}, {y}) already holds an item; look with items.at or board.is_free first").into()
}
