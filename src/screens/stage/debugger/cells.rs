//! Describes the cell that the user points at.

use crate::engine::{Cell, Tile};
use crate::frame::Frame;
use crate::runner::Moment;

/// Any number of snakes may overlap.
const MAX_THINGS: usize = 6;

/// Returns a cell's place and what is on it, such as `(3, 4): item 7 "gem"`. The kinds of
/// items come from `moment`, since a frame does not have them.
pub fn describe(cell: Cell, frame: &Frame, moment: Option<&Moment>) -> String {
    let snakes = frame.snakes.iter().filter_map(|snake| {
        let dead = if snake.state.alive { "" } else { "dead " };
        Some(match snake.body.iter().position(|&own| own == cell)? {
            0 => format!("head of {dead}snake {}", snake.id),
            index => format!("segment {} of {dead}snake {}", index + 1, snake.id),
        })
    });
    let items = frame.items.iter().filter(|(_, item)| item.cell == cell).map(|(id, item)| {
        let solid = if item.solid { "solid " } else { "" };
        let kind =
            if item.is_food { Some("food") } else { moment.and_then(|it| it.item_kind(*id)) };
        match kind {
            Some(kind) => format!("{solid}item {id} \"{kind}\""),
            None => format!("{solid}item {id}"),
        }
    });
    let mut things: Vec<String> = snakes.chain(items).take(MAX_THINGS).collect();
    match frame.tile(cell) {
        Tile::Floor if things.is_empty() => things.push("floor".into()),
        Tile::Floor => {}
        Tile::Wall => things.push("wall".into()),
        Tile::Portal(digit) => things.push(format!("portal {digit}")),
    }
    format!("({}, {}): {}", cell.x, cell.y, things.join(", "))
}
