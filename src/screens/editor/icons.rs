//! The icons on the editor's buttons. Each is about 24 units wide.

use super::brush::Brush;
use crate::render::{Face, Rect, Rgba, Style};
use crate::ui::{Command, Ui};

/// Polylines, with their points relative to the icon's centre.
type Lines = &'static [&'static [(i8, i8)]];

const SQUARE: Lines = &[&[(-9, -7), (9, -7), (9, 7), (-9, 7), (-9, -7)]];
const MINUS: &[(i8, i8)] = &[(-8, 0), (8, 0)];

pub fn draw(ui: &mut Ui, rect: Rect, command: Command, brush: Brush, ink: Rgba) {
    let theme = ui.theme;
    let middle = rect.center();
    let tile = rect.centered(24, 24);
    let lines: Lines = match command {
        Command::PaintWall => {
            ui.round(tile, 6.0, theme.wall.darken(0.36));
            return ui.round(Rect { h: 20, ..tile }, 6.0, theme.wall);
        }
        Command::PaintFloor => {
            ui.round(tile, 6.0, theme.floor[1]);
            return ui.outline(tile, 6.0, 2.0, theme.muted);
        }
        Command::PaintFood => {
            ui.stroke(middle, &[(0.0, -6.0), (4.0, -11.0)], 3.5, theme.success);
            return ui.circle((middle.0, middle.1 + 2.0), 9.5, theme.food);
        }
        Command::PaintStart => {
            ui.stroke(middle, &[(-7.0, 0.0), (2.0, 0.0)], 12.0, theme.player(1));
            ui.circle((middle.0 + 4.0, middle.1), 9.0, theme.player(1));
            for y in [-4.0, 4.0] {
                ui.circle((middle.0 + 6.0, middle.1 + y), 2.2, theme.panel);
            }
            return;
        }
        Command::PaintPortal => {
            ui.circle(middle, 11.0, theme.portal(1).darken(0.6));
            return ui.outline(tile, 12.0, 3.0, theme.portal(1));
        }
        Command::PaintMark => {
            ui.round(tile, 6.0, theme.accent);
            let style = Style::new(Face::MonoBold, 17.0, theme.on_accent).centered();
            return ui.text(tile, &char::from(brush.letter).to_string(), style);
        }
        Command::PenTool => {
            &[&[(-9, 9), (-7, 2), (4, -9), (9, -4), (-2, 7), (-9, 9)], &[(1, -6), (6, -1)]]
        }
        Command::LineTool => &[&[(-9, 8), (9, -8)]],
        Command::RectangleTool => {
            if brush.is_solid {
                ui.fill(rect.centered(18, 14), ink);
            }
            SQUARE
        }
        Command::FillTool => {
            ui.circle((middle.0 + 10.0, middle.1 + 7.0), 2.8, ink);
            &[&[(-5, -10), (6, 1), (-2, 9), (-10, 1), (-2, -7)], &[(-10, 1), (6, 1)]]
        }
        Command::SelectTool => &[
            &[(-10, -4), (-10, -8), (-6, -8)],
            &[(10, -4), (10, -8), (6, -8)],
            &[(-10, 4), (-10, 8), (-6, 8)],
            &[(10, 4), (10, 8), (6, 8)],
            &[(-1, -8), (1, -8)],
            &[(-1, 8), (1, 8)],
            &[(-3, -3), (3, 3), (3, -1)],
            &[(3, 3), (-1, 3)],
        ],
        Command::HandTool => &[
            &[(-10, 1), (-3, 10), (5, 10), (8, 4), (8, -5)],
            &[(-5, 4), (-5, -7)],
            &[(-1, 0), (-1, -10)],
            &[(4, 0), (4, -9)],
        ],
        Command::Mirror if brush.mirrors == [false, true] => &[
            &[(-11, 0), (11, 0)],
            &[(-7, -5), (0, -11), (7, -5), (-7, -5)],
            &[(-7, 5), (0, 11), (7, 5), (-7, 5)],
        ],
        Command::Mirror if brush.mirrors == [true; 2] => &[
            &[(0, -11), (0, 11)],
            &[(-11, 0), (11, 0)],
            &[(-9, -5), (-5, -9)],
            &[(9, -5), (5, -9)],
            &[(-9, 5), (-5, 9)],
            &[(9, 5), (5, 9)],
        ],
        Command::Mirror => &[
            &[(0, -11), (0, 11)],
            &[(-5, -7), (-11, 0), (-5, 7), (-5, -7)],
            &[(5, -7), (11, 0), (5, 7), (5, -7)],
        ],
        Command::ZoomOut => &[MINUS],
        Command::ZoomIn => &[MINUS, &[(0, -8), (0, 8)]],
        Command::ZoomToFit => &[
            &[(-9, -3), (-9, -8), (-4, -8)],
            &[(9, -3), (9, -8), (4, -8)],
            &[(-9, 3), (-9, 8), (-4, 8)],
            &[(9, 3), (9, 8), (4, 8)],
        ],
        Command::UndoEdit | Command::RedoEdit => &[
            &[(-4, -9), (-9, -4), (-4, 1)],
            &[(-9, -4), (3, -4), (7, -2), (9, 2), (7, 6), (3, 8), (-3, 8)],
        ],
        Command::Back => &[&[(3, -7), (-4, 0), (3, 7)]],
        _ => &[],
    };
    let flip = if command == Command::RedoEdit { -1.0 } else { 1.0 };
    for line in lines {
        let points = Vec::from_iter(line.iter().map(|&(x, y)| (f32::from(x) * flip, f32::from(y))));
        ui.stroke(middle, &points, 2.3, ink);
    }
}
