//! Draws the labels that say who steers which snake, and with which keys.

use super::{GameView, NameTag};
use crate::engine::Dir;
use crate::render::{Rect, Scene, Style};
use crate::ui::Ui;

/// Each goes above or below its head, and never in its way.
pub fn draw(ui: &mut Ui, scene: &Scene, area: Rect, game: &GameView) {
    for NameTag { seat, name, steering } in &game.name_tags {
        let Some(snake) = game.frame.and_then(|it| it.player_snakes().get(*seat)) else {
            continue;
        };
        let cell = scene.cell_rect(snake.body[0]);
        if cell.intersect(scene.board_rect()).is_empty() {
            continue;
        }
        let units = |pixels: i32| (pixels as f32 / ui.scale) as i32;
        let cell = Rect::new(units(cell.x), units(cell.y), units(cell.w), units(cell.h));
        let color = ui.theme.player(snake.id);
        let style = Style { size: 17.0, ..ui.strong() }.centered();
        let caps = ui.caps_width(steering);
        let (w, h) =
            (ui.width(name, style).min(180).max(caps) + 20, if caps > 0 { 62 } else { 30 });
        let fits_above = cell.y - h - 8 >= units(scene.board_rect().y);
        let is_above = match snake.motion.dir {
            Dir::Up => false,
            Dir::Down => true,
            Dir::Left | Dir::Right => fits_above,
        };
        let y = if is_above { cell.y - h - 8 } else { cell.bottom() + 8 };
        let tag = Rect { y, ..cell.centered(w, h) }.kept_inside(area);
        let edge = (cell.center().0, if is_above { tag.bottom() } else { tag.y } as f32);
        ui.stroke(edge, &[(0.0, 0.0), (0.0, if is_above { 7.0 } else { -7.0 })], 3.0, color);
        ui.round(tag, 10.0, ui.theme.panel.fade(0.9));
        ui.outline(tag, 10.0, 2.0, color);
        let (top, below) = tag.split_top(30);
        ui.text(top.inset(8, 0), name, style);
        ui.key_caps(below.centered(caps, 28).offset(2, -3), steering);
    }
}
