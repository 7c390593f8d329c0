//! The `draw` table. Its checks and limits are the same whether or not anybody is looking.

use super::function::{Function, function};
use crate::frame::{Drawing, Light, Mark};
use crate::script::arguments::Argument;
use crate::script::native::Access::Draw;
use crate::script::native::{Answer, Call, Refusal};

const CALLS: u32 = 300_000;
const HUD_LINES: u32 = 16;
/// Far past any board, and small enough for a renderer to square.
const FARTHEST: f64 = 1e6;

pub const FUNCTIONS: &[Function] = &[
    function(
        Draw,
        ["draw.cell", "x: integer, y: integer, color: Color", ""],
        "Paints a cell, over whatever is on it.",
        |call| {
            let (cell, color) = (call.any_cell(1)?, call.argument(3, "color").color()?);
            add(call, |drawing| drawing.marks.extend(cell.map(|cell| Mark::Cell { cell, color })))
        },
    ),
    function(
        Draw,
        ["draw.text", "x: integer, y: integer, text: string|number, color?: Color", ""],
        "Writes a text centred on a cell.",
        |call| {
            let (cell, text) = (call.any_cell(1)?, call.shown(3, "text")?);
            let color = call.argument(4, "color").optional(Argument::color)?;
            add(call, |drawing| {
                drawing.marks.extend(cell.map(|cell| Mark::Text {
                    cell,
                    text: text.into(),
                    color,
                }));
            })
        },
    ),
    function(
        Draw,
        ["draw.light", "x: number, y: number, radius: number", ""],
        "Lights a circle, and darkens all that no light reaches.",
        light,
    ),
    function(
        Draw,
        ["draw.hud", "label: string, value: string|number|boolean", ""],
        "Shows a line beside the score.",
        hud,
    ),
];

fn add(call: &mut Call, draw: impl FnOnce(&mut Drawing)) -> Answer {
    call.host.draw_calls += 1;
    if call.host.draw_calls > CALLS {
        return Err(Refusal::Limit("past the limit of 300,000 draw calls in a tick"));
    }
    if let Some(output) = &mut call.host.output {
        draw(&mut output.drawing);
    }
    Ok(())
}

fn light(call: &mut Call) -> Answer {
    let read = |position, name| -> Answer<f32> {
        Ok(call.argument(position, name).number()?.clamp(-FARTHEST, FARTHEST) as f32)
    };
    let light = Light { x: read(1, "x")?, y: read(2, "y")?, radius: read(3, "radius")? };
    if light.radius < 0.0 {
        return Err(call.argument(3, "radius").wrong("0 or more"));
    }
    add(call, |drawing| drawing.lights.push(light))
}

fn hud(call: &mut Call) -> Answer {
    let (label, value) = (call.shown(1, "label")?, call.shown(2, "value")?);
    call.host.hud_lines += 1;
    if call.host.hud_lines > HUD_LINES {
        return Err(Refusal::Limit("past the limit of 16 HUD lines"));
    }
    add(call, |drawing| drawing.hud.push((label.into(), value.into())))
}
