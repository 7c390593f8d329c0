//! Draws a gamepad's buttons in hints.

use super::Ui;
use crate::engine::Dir;
use crate::render::{Face, Rect, Style};
use crate::ui::input::{PadButton, PadKind};

impl Ui<'_> {
    /// Returns whether the button is drawn as a shape, which fits in a square, and not as its name.
    pub(super) fn is_pad_shape(button: PadButton) -> bool {
        use PadButton::*;
        matches!(button, South | East | West | North | Dpad(_))
    }

    pub(super) fn pad_cap(&mut self, cap: Rect, button: PadButton, kind: PadKind) {
        if let PadButton::Dpad(dir) = button {
            return self.dpad(cap, &[dir]);
        }
        let radius = cap.h as f32 / 2.0;
        self.round(cap, radius, self.theme.muted);
        self.round(cap.inset(2, 2), radius - 2.0, self.theme.raised);
        let ink = self.theme.text;
        let centre = cap.center();
        match (kind, button) {
            (PadKind::PlayStation, PadButton::South) => {
                self.stroke(centre, &[(-5.0, -5.0), (5.0, 5.0)], 2.0, ink);
                self.stroke(centre, &[(-5.0, 5.0), (5.0, -5.0)], 2.0, ink);
            }
            (PadKind::PlayStation, PadButton::East) => {
                self.outline(cap.centered(14, 14), 7.0, 2.0, ink);
            }
            (PadKind::PlayStation, PadButton::West) => {
                self.outline(cap.centered(12, 12), 1.0, 2.0, ink);
            }
            (PadKind::PlayStation, PadButton::North) => {
                self.stroke(centre, &[(0.0, -6.5), (6.0, 4.0), (-6.0, 4.0), (0.0, -6.5)], 2.0, ink);
            }
            _ => {
                let style = Style::new(Face::MonoBold, 15.0, ink).centered();
                self.text(cap, button.label(kind), style);
            }
        }
    }

    /// Draws a d-pad with these arms lit.
    pub fn dpad(&mut self, cap: Rect, lit: &[Dir]) {
        self.round(cap.centered(28, 12), 3.0, self.theme.border);
        self.round(cap.centered(12, 28), 3.0, self.theme.border);
        for dir in lit {
            let (dx, dy) = dir.delta();
            let arm = cap.centered(8, 8).offset(dx as i32 * 8, dy as i32 * 8);
            self.round(arm, 2.0, self.theme.text);
        }
    }
}
