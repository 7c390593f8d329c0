//! The `items` table.

use super::{Function, function};
use crate::engine::RulesVersion::{V1, V2, V3};
use crate::engine::{Cell, Item, ItemId};
use crate::script::arguments::{Argument, Field, field, field_names, on_board};
use crate::script::native::Access::{Change, Read};
use crate::script::native::{Call, CallError, CallResult};
use crate::script::sprites;
use crate::script::stack::Table;
use crate::script::value::LuaValue;

/// The fields that `items.get` returns. `items.set` takes them all, so a copy can be passed back.
const FIELDS: &[Field] = &[
    field(V1, "kind"),
    field(V1, "points"),
    field(V1, "grow"),
    field(V1, "solid"),
    field(V1, "color"),
    field(V1, "shape"),
    field(V1, "x"),
    field(V1, "y"),
    field(V1, "id"),
    field(V2, "sprite"),
    field(V3, "dir"),
];

/// `items.add` takes a copy too, and ignores its `x`, `y` and `id`.
const ADD_OPTIONS: &[Field] = &[
    field(V1, "kind"),
    field(V1, "points"),
    field(V1, "grow"),
    field(V1, "solid"),
    field(V1, "color"),
    field(V1, "shape"),
    field(V2, "x"),
    field(V2, "y"),
    field(V2, "id"),
    field(V2, "sprite"),
    field(V3, "dir"),
];

pub const FUNCTIONS: &[Function] = &[
    function(V1, Read, ["items.all", "", "ids: integer[]"], "Every item, oldest first.", |call| {
        call.return_list(call.world.items().map(|(id, _)| id))
    }),
    function(
        V1,
        Read,
        ["items.at", "x: integer, y: integer", "id: integer?"],
        "The item on a cell.",
        |call| {
            call.push_result(call.any_cell(1)?.and_then(|cell| call.world.board().item_at(cell)))
        },
    ),
    function(
        V1,
        Read,
        ["items.get", "id: integer", "item: Item?"],
        "A copy of an item; nil once it is gone.",
        get,
    ),
    function(
        V1,
        Change,
        ["items.add", "x: integer, y: integer, options?: ItemOptions", "id: integer"],
        "Adds an item, of kind \"food\" unless told otherwise, to a cell that has none.",
        add,
    ),
    function(
        V1,
        Change,
        ["items.set", "id: integer, options: ItemOptions", ""],
        "Changes an item.",
        set,
    ),
    function(
        V1,
        Change,
        ["items.move", "id: integer, x: integer, y: integer", ""],
        "Moves an item to a cell that has no other.",
        |call| {
            let (id, item) = existing(call)?;
            replace(call, id, Item { cell: call.cell(2)?, ..item })
        },
    ),
    function(
        V1,
        Change,
        ["items.remove", "id: integer", ""],
        "Removes an item, if it is still there.",
        |call| {
            call.world.remove_item(id(call)?);
            Ok(())
        },
    ),
];

fn id(call: &Call) -> CallResult<ItemId> {
    Ok(call.argument(1, "id").integer()? as ItemId)
}

/// Returns the item whose id is the first argument, which must still exist.
fn existing(call: &Call) -> CallResult<(ItemId, Item)> {
    let id = id(call)?;
    let gone =
        || format!("there is no item {}; items.get gives nil for one that is gone", id as i64);
    Ok((id, call.world.item(id).ok_or_else(gone)?.clone()))
}

fn get(call: &mut Call) -> CallResult {
    let id = id(call)?;
    let Some(item) = call.world.item(id) else { return call.push_result(LuaValue::Nil) };
    let color = item.color.map(|color| color.to_string());
    // A bot's host has no sprites, so a bot sees nil here.
    let sprite = item.sprite.and_then(|sprite| call.host.sprite_names.get(usize::from(sprite)));
    let values: [LuaValue; FIELDS.len()] = [
        (&*item.kind).into(),
        item.points.into(),
        item.grow.into(),
        item.solid.into(),
        color.as_deref().into(),
        item.shape.map(|shape| shape.name()).into(),
        item.cell.x.into(),
        item.cell.y.into(),
        id.into(),
        sprite.map(String::as_str).into(),
        item.dir.map(|dir| dir.name()).into(),
    ];
    let names = field_names(FIELDS, call.api());
    let table = call.stack.new_table(0, names.clone().count());
    for (name, value) in names.zip(values) {
        call.stack.set(table, name, value);
    }
    call.charge(32)?;
    call.push_result(table)
}

fn add(call: &mut Call) -> CallResult {
    let cell = call.cell(1)?;
    let mut item = Item::food(cell);
    if !call.argument(3, "options").value.is_absent() {
        let options = call.options(3, ADD_OPTIONS)?;
        let kind = call.field(options, "kind").optional(Argument::text)?;
        let plain = kind.map_or(item, |kind| Item::of_kind(kind.into(), cell));
        item = with_options(call, options, plain)?;
    }
    call.charge(16)?;
    let id = call.world.add_item(item).ok_or_else(|| cell_taken_error(cell))?;
    call.push_result(id)
}

fn set(call: &mut Call) -> CallResult {
    let (id, mut item) = existing(call)?;
    let options = call.options(2, FIELDS)?;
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
        dir: call.field(table, "dir").optional(Argument::dir)?.or(item.dir),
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
    if call.world.replace_item(id, item) { call.charge(16) } else { Err(cell_taken_error(cell)) }
}

fn cell_taken_error(Cell { x, y }: Cell) -> CallError {
    format!("({x}, {y}) already holds an item; look with items.at or board.is_free first").into()
}
