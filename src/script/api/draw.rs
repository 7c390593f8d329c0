//! The `draw` table. Its checks and limits apply even when nothing is shown, so that a game has the
//! same result with and without a window.

use super::{Function, function};
use crate::engine::RulesVersion::{V1, V2, V3};
use crate::engine::{Cell, Color, Dir};
use crate::frame::{Align, Bar, Camera, Figure, FigureKind, Light, Mark, fits_in_cell};
use crate::script::arguments::{Argument, Field, field};
use crate::script::host::ModOutput;
use crate::script::native::Access::Draw;
use crate::script::native::{Call, CallError, CallResult};
use crate::script::sprites;
use crate::script::stack::{Slot, Table};
use crate::script::value::LuaValue;
use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

const MAX_CALLS: u32 = 300_000;
const MAX_HUD_LINES: u32 = 16;
/// Coordinates are clamped to this. It is far past any board, and small enough for the renderer to
/// square.
const MAX_COORDINATE: f64 = 1e6;
const DEFAULT_LINE_WIDTH: f32 = 0.14;
const LAYER: Field = field(V2, "layer");
const ID: Field = field(V2, "id");
const SIZE: Field = field(V2, "size");
const OPACITY: Field = field(V3, "opacity");
const FIGURE_OPTIONS: &[Field] = &[LAYER, ID, OPACITY];
const LINE_OPTIONS: &[Field] = &[LAYER, ID, OPACITY, field(V3, "width")];
const TEXT_OPTIONS: &[Field] = &[LAYER, ID, SIZE, OPACITY, field(V3, "align")];
const SPRITE_OPTIONS: &[Field] = &[LAYER, ID, SIZE, field(V2, "dir"), OPACITY, field(V3, "angle")];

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
            "x1: number, y1: number, x2: number, y2: number, color: Color, options?: LineOptions",
            "",
        ],
        "Draws a line between the middles of two cells.",
        |call| {
            let ends = numbers(call, ["x1", "y1", "x2", "y2"])?;
            let color = call.argument(5, "color").color()?;
            figure(call, FigureKind::Line { color, width: DEFAULT_LINE_WIDTH }, ends, 6)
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
            add(call, |output| output.drawing.camera = Some(Camera { at, before: at }))
        },
    ),
];

fn number(argument: Argument) -> CallResult<f32> {
    Ok(argument.number()?.clamp(-MAX_COORDINATE, MAX_COORDINATE) as f32)
}

/// Reads the first arguments as numbers. `names` are for error messages.
pub fn numbers<const N: usize>(call: &Call, names: [&str; N]) -> CallResult<[f32; N]> {
    let mut numbers = [0.0; N];
    for (index, name) in names.into_iter().enumerate() {
        numbers[index] = number(Argument { name, value: call.value(index + 1) })?;
    }
    Ok(numbers)
}

/// Reads a size, which may not be negative.
pub fn extent(argument: Argument) -> CallResult<f32> {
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
    add(call, |output| output.drawing.marks.extend(cell.map(|cell| Mark::Cell { cell, color })))
}

pub fn text(call: &mut Call) -> CallResult {
    if call.api() < V3 && is_on_cell(call, 5) {
        return text_on_cell(call);
    }
    let [x, y] = numbers(call, ["x", "y"])?;
    let (text, color) = text_and_color(call)?;
    // Before rules 3 every text is fitted: a long one is moved and cut to stay on the board.
    let is_fitted = call.api() < V3 || (fits_in_cell(&text) && !text.contains('\n'));
    if is_fitted && is_on_cell(call, 5) {
        return add_text_mark(call, call.any_cell(1)?, text, color);
    }
    let align = if is_fitted { None } else { Some(Align::Center) };
    figure(call, FigureKind::Text { text: text.into(), color, align }, [x, y, 1.0, 0.0], 5)
}

/// `draw.text` for whole coordinates. It ignores any options.
pub fn text_on_cell(call: &mut Call) -> CallResult {
    let cell = call.any_cell(1)?;
    let (text, color) = text_and_color(call)?;
    add_text_mark(call, cell, text, color)
}

fn add_text_mark(
    call: &mut Call,
    cell: Option<Cell>,
    text: Cow<str>,
    color: Option<Color>,
) -> CallResult {
    let mark = |cell| Mark::Text { cell, text: text.into(), color };
    add(call, |output| output.drawing.marks.extend(cell.map(mark)))
}

fn text_and_color<'a>(call: &Call<'a>) -> CallResult<(Cow<'a, str>, Option<Color>)> {
    Ok((call.display_text(3, "text")?, call.argument(4, "color").optional(Argument::color)?))
}

/// Adds a figure to the drawing, after applying the options that are the argument at `position`.
fn figure(call: &mut Call, kind: FigureKind, geometry: [f32; 4], position: usize) -> CallResult {
    let mut figure = Figure::new(kind, geometry);
    if !call.value(position).is_absent() {
        let known = match figure.kind {
            FigureKind::Sprite { .. } => SPRITE_OPTIONS,
            FigureKind::Text { .. } => TEXT_OPTIONS,
            FigureKind::Line { .. } => LINE_OPTIONS,
            _ => FIGURE_OPTIONS,
        };
        let options = call.options(position, known)?;
        apply_options(call, options, &mut figure)?;
    }
    add(call, |output| output.drawing.marks.push(Mark::Figure(figure.into())))
}

fn apply_options(call: &Call, options: Table, figure: &mut Figure) -> CallResult {
    let layer = |it: Argument| {
        let is_under = |name: &str| ["over", "under"].contains(&name).then(|| name == "under");
        it.one_of("a layer", ["under", "over"], is_under)
    };
    figure.is_under = call.field(options, "layer").optional(layer)? == Some(true);
    figure.id = id(call, call.stack.get(options, "id"))?;
    let size = call.field(options, "size").optional(extent)?;
    figure.geometry[2] = size.unwrap_or(figure.geometry[2]);
    if let Some(opacity) = call.field(options, "opacity").optional(number)? {
        figure.opacity = opacity.clamp(0.0, 1.0);
    }
    match &mut figure.kind {
        FigureKind::Sprite { dir, .. } => {
            *dir = call.field(options, "dir").optional(Argument::dir)?.unwrap_or(*dir);
            let angle = call.field(options, "angle").optional(Argument::number)?;
            figure.geometry[3] = angle.unwrap_or(0.0).rem_euclid(360.0) as f32;
        }
        FigureKind::Line { width, .. } => {
            *width = call.field(options, "width").optional(extent)?.unwrap_or(*width);
        }
        FigureKind::Text { align, .. } => {
            if size.is_some() && call.api() >= V3 {
                *align = Some(Align::Center);
            }
            *align = call.field(options, "align").optional(alignment)?.or(*align);
        }
        FigureKind::Rect(_) | FigureKind::Circle(_) => {}
    }
    Ok(())
}

fn alignment(argument: Argument) -> CallResult<Align> {
    argument.one_of("an alignment", ["left", "center", "right"], |name| match name {
        "left" => Some(Align::Left),
        "center" => Some(Align::Center),
        "right" => Some(Align::Right),
        _ => None,
    })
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
    add_to_hud(call, |output| output.drawing.bars.push(Bar { label: label.into(), share, color }))
}

/// Counts a call towards the limit, and draws if the game is being shown.
fn add(call: &mut Call, draw: impl FnOnce(&mut ModOutput)) -> CallResult {
    call.host.draw_calls += 1;
    if call.host.draw_calls > MAX_CALLS {
        return Err(CallError::Limit("past the limit of 300,000 draw calls in a tick"));
    }
    if let Some(output) = &mut call.host.output
        && (!call.host.skips_drawing || call.world.ending().is_over())
    {
        draw(output);
    }
    Ok(())
}

fn light(call: &mut Call) -> CallResult {
    let [x, y] = numbers(call, ["x", "y"])?;
    let radius = extent(call.argument(3, "radius"))?;
    add(call, |output| output.drawing.lights.push(Light { x, y, radius }))
}

fn hud(call: &mut Call) -> CallResult {
    let label = call.display_text(1, "label")?;
    let value = call.display_text(2, "value")?;
    let script = call.host.current;
    add_to_hud(call, |output| {
        // Two mods that both count "Lives" share one line.
        let mut lines = output.drawing.hud.iter_mut().zip(&mut output.hud_writers);
        match lines.find(|(line, writer)| *line.0 == *label && **writer != script) {
            Some(((_, earlier), writer)) if !label.is_empty() => {
                *earlier = format!("{earlier} + {value}").into();
                *writer = script;
            }
            _ => {
                output.drawing.hud.push((label.into(), value.into()));
                output.hud_writers.push(script);
            }
        }
    })
}

fn add_to_hud(call: &mut Call, draw: impl FnOnce(&mut ModOutput)) -> CallResult {
    call.host.hud_lines += 1;
    if call.host.hud_lines > MAX_HUD_LINES {
        return Err(CallError::Limit("past the limit of 16 HUD lines"));
    }
    add(call, draw)
}
