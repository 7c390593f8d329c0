//! The `draw` table. Its checks and limits apply even when nothing is shown, so that a game has the
//! same result with and without a window.

use super::{Function, function};
use crate::engine::RulesVersion::{V1, V2};
use crate::engine::{Color, Dir};
use crate::frame::{Bar, Camera, Drawing, Figure, FigureKind, Light, Mark};
use crate::script::arguments::{Argument, Field, field};
use crate::script::native::Access::Draw;
use crate::script::native::{Call, CallError, CallResult};
use crate::script::sprites;
use crate::script::stack::Slot;
use crate::script::value::LuaValue;
use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

const MAX_CALLS: u32 = 300_000;
const MAX_HUD_LINES: u32 = 16;
/// Coordinates are clamped to this. It is far past any board, and small enough for the renderer to
/// square.
const MAX_COORDINATE: f64 = 1e6;
const FIGURE_OPTIONS: &[Field] = &[field(V2, "layer"), field(V2, "id")];
const TEXT_OPTIONS: &[Field] = &[field(V2, "layer"), field(V2, "id"), field(V2, "size")];
const SPRITE_OPTIONS: &[Field] =
    &[field(V2, "layer"), field(V2, "id"), field(V2, "size"), field(V2, "dir")];

pub const FUNCTIONS: &[Function] = &[
    function(
        V1,
        Draw,
        ["draw.cell", "x: number, y: number, color: Color, options?: DrawOptions", ""],
        "Paints a cell, over whatever is on it.",
        cell,
    ),
    function(
        V1,
        Draw,
        [
            "draw.text",
            "x: number, y: number, text: string|number, color?: Color, options?: TextOptions",
            "",
        ],
        "Writes a text centred on a cell.",
        text,
    ),
    function(
        V1,
        Draw,
        ["draw.light", "x: number, y: number, radius: number", ""],
        "Lights a circle, and darkens all that no light reaches.",
        light,
    ),
    function(
        V1,
        Draw,
        ["draw.hud", "label: string, value: string|number|boolean", ""],
        "Shows a line beside the score.",
        hud,
    ),
    function(
        V2,
        Draw,
        ["draw.sprite", "x: number, y: number, name: string, options?: SpriteOptions", ""],
        "Draws a sprite centred on a cell, one cell wide unless `size` says more.",
        |call| {
            let [x, y] = numbers(call, ["x", "y"])?;
            let sprite = sprites::named(call, call.argument(3, "name"))?;
            figure(call, FigureKind::Sprite { sprite, dir: Dir::Right }, [x, y, 1.0, 0.0], 4)
        },
    ),
    function(
        V2,
        Draw,
        [
            "draw.rect",
            "x: number, y: number, w: number, h: number, color: Color, options?: DrawOptions",
            "",
        ],
        "Fills `w` by `h` cells, of which (x, y) is the top left one.",
        |call| {
            let [x, y] = numbers(call, ["x", "y"])?;
            let w = extent(call.argument(3, "w"))?;
            let h = extent(call.argument(4, "h"))?;
            figure(call, FigureKind::Rect(call.argument(5, "color").color()?), [x, y, w, h], 6)
        },
    ),
    function(
        V2,
        Draw,
        ["draw.circle", "x: number, y: number, r: number, color: Color, options?: DrawOptions", ""],
        "Fills a circle about the middle of a cell, with a radius of `r` cells.",
        |call| {
            let [x, y] = numbers(call, ["x", "y"])?;
            let radius = extent(call.argument(3, "r"))?;
            figure(
                call,
                FigureKind::Circle(call.argument(4, "color").color()?),
                [x, y, radius, 0.0],
                5,
            )
        },
    ),
    function(
        V2,
        Draw,
        [
            "draw.line",
            "x1: number, y1: number, x2: number, y2: number, color: Color, options?: DrawOptions",
            "",
        ],
        "Draws a line between the middles of two cells.",
        |call| {
            let ends = numbers(call, ["x1", "y1", "x2", "y2"])?;
            figure(call, FigureKind::Line(call.argument(5, "color").color()?), ends, 6)
        },
    ),
    function(
        V2,
        Draw,
        ["draw.bar", "label: string, value: number, most: number, color?: Color", ""],
        "Shows a gauge beside the score.",
        bar,
    ),
    function(
        V2,
        Draw,
        ["draw.camera", "x: number, y: number", ""],
        "Keeps a place in the middle of a board that wraps or scrolls.",
        |call| {
            let at = numbers(call, ["x", "y"])?;
            add(call, |drawing| drawing.camera = Some(Camera { at, before: at }))
        },
    ),
];

fn number(argument: Argument) -> CallResult<f32> {
    Ok(argument.number()?.clamp(-MAX_COORDINATE, MAX_COORDINATE) as f32)
}

/// Reads the first arguments as numbers. `names` are for error messages.
fn numbers<const N: usize>(call: &Call, names: [&str; N]) -> CallResult<[f32; N]> {
    let mut numbers = [0.0; N];
    for (index, name) in names.into_iter().enumerate() {
        numbers[index] = number(Argument { name, value: call.value(index + 1) })?;
    }
    Ok(numbers)
}

/// Reads a size, which may not be negative.
fn extent(argument: Argument) -> CallResult<f32> {
    let extent = number(argument)?;
    if extent >= 0.0 { Ok(extent) } else { Err(argument.must_be("0 or more")) }
}

/// Whether a call has whole numbers for `x` and `y`, and no options at this position.
fn is_on_cell(call: &Call, options: usize) -> bool {
    let is_whole =
        |position| !matches!(call.value(position), LuaValue::Float(it) if it.fract() != 0.0);
    call.value(options).is_absent() && is_whole(1) && is_whole(2)
}

pub fn cell(call: &mut Call) -> CallResult {
    if is_on_cell(call, 4) {
        return whole_cell(call);
    }
    let [x, y] = numbers(call, ["x", "y"])?;
    let color = call.argument(3, "color").color()?;
    figure(call, FigureKind::Rect(color), [x, y, 1.0, 1.0], 4)
}

/// `draw.cell` for whole coordinates. It ignores any options.
pub fn whole_cell(call: &mut Call) -> CallResult {
    let cell = call.any_cell(1)?;
    let color = call.argument(3, "color").color()?;
    add(call, |drawing| drawing.marks.extend(cell.map(|cell| Mark::Cell { cell, color })))
}

pub fn text(call: &mut Call) -> CallResult {
    if is_on_cell(call, 5) {
        return text_on_cell(call);
    }
    let [x, y] = numbers(call, ["x", "y"])?;
    let (text, color) = text_and_color(call)?;
    figure(call, FigureKind::Text(text.into(), color), [x, y, 1.0, 0.0], 5)
}

/// `draw.text` for whole coordinates. It ignores any options.
pub fn text_on_cell(call: &mut Call) -> CallResult {
    let cell = call.any_cell(1)?;
    let (text, color) = text_and_color(call)?;
    let mark = |cell| Mark::Text { cell, text: text.into(), color };
    add(call, |drawing| drawing.marks.extend(cell.map(mark)))
}

fn text_and_color<'a>(call: &Call<'a>) -> CallResult<(Cow<'a, str>, Option<Color>)> {
    Ok((call.display_text(3, "text")?, call.argument(4, "color").optional(Argument::color)?))
}

/// Adds a figure to the drawing, after applying the options that are the argument at `position`.
fn figure(call: &mut Call, kind: FigureKind, geometry: [f32; 4], position: usize) -> CallResult {
    let mut figure = Figure { kind, geometry, before: None, id: None, is_under: false };
    if !call.value(position).is_absent() {
        let known = match figure.kind {
            FigureKind::Sprite { .. } => SPRITE_OPTIONS,
            FigureKind::Text(..) => TEXT_OPTIONS,
            _ => FIGURE_OPTIONS,
        };
        let options = call.options(position, known)?;
        let layer = |it: Argument| {
            let is_under = |name: &str| ["over", "under"].contains(&name).then(|| name == "under");
            it.one_of("a layer", ["under", "over"], is_under)
        };
        figure.is_under = call.field(options, "layer").optional(layer)? == Some(true);
        figure.id = id(call, call.stack.get(options, "id"))?;
        if let Some(size) = call.field(options, "size").optional(extent)? {
            figure.geometry[2] = size;
        }
        if let FigureKind::Sprite { dir, .. } = &mut figure.kind {
            *dir = call.field(options, "dir").optional(Argument::dir)?.unwrap_or(*dir);
        }
    }
    add(call, |drawing| drawing.marks.push(Mark::Figure(figure.into())))
}

/// Hashes the `id` option, which is a number, a text or an object. The same id differs from mod to
/// mod.
fn id(call: &Call, given: Slot) -> CallResult<Option<u64>> {
    let mut hasher = DefaultHasher::new();
    call.host.current.hash(&mut hasher);
    match call.stack.as_key(given, call.stack.registry_table(call.host.internal.ranks)) {
        LuaValue::Nil => return Ok(None),
        LuaValue::Integer(integer) => (integer as f64).to_bits().hash(&mut hasher),
        LuaValue::Float(number) => number.to_bits().hash(&mut hasher),
        LuaValue::Object { serial, .. } => (serial, true).hash(&mut hasher),
        value => Argument { name: "id", value }.text()?.hash(&mut hasher),
    }
    Ok(Some(hasher.finish()))
}

fn bar(call: &mut Call) -> CallResult {
    let label = call.display_text(1, "label")?;
    let value = call.argument(2, "value").number()?;
    let most = call.argument(3, "most").number()?;
    let color = call.argument(4, "color").optional(Argument::color)?;
    let share = if most > 0.0 { (value / most).clamp(0.0, 1.0) as f32 } else { 0.0 };
    add_to_hud(call, |drawing| drawing.bars.push(Bar { label: label.into(), share, color }))
}

/// Counts a call towards the limit, and draws if the game is being shown.
fn add(call: &mut Call, draw: impl FnOnce(&mut Drawing)) -> CallResult {
    call.host.draw_calls += 1;
    if call.host.draw_calls > MAX_CALLS {
        return Err(CallError::Limit("past the limit of 300,000 draw calls in a tick"));
    }
    if let Some(output) = &mut call.host.output {
        draw(&mut output.drawing);
    }
    Ok(())
}

fn light(call: &mut Call) -> CallResult {
    let [x, y] = numbers(call, ["x", "y"])?;
    let radius = extent(call.argument(3, "radius"))?;
    add(call, |drawing| drawing.lights.push(Light { x, y, radius }))
}

fn hud(call: &mut Call) -> CallResult {
    let label = call.display_text(1, "label")?;
    let value = call.display_text(2, "value")?;
    add_to_hud(call, |drawing| drawing.hud.push((label.into(), value.into())))
}

fn add_to_hud(call: &mut Call, draw: impl FnOnce(&mut Drawing)) -> CallResult {
    call.host.hud_lines += 1;
    if call.host.hud_lines > MAX_HUD_LINES {
        return Err(CallError::Limit("past the limit of 16 HUD lines"));
    }
    add(call, draw)
}
