//! Buttons, switches, tabs and key caps.

use super::{Ui, split_right};
use crate::engine::Dir;
use crate::level::Medal;
use crate::render::{Face, Rect, Rgba, Style};
use crate::ui::input::{PadButton, Trigger};
use crate::ui::{ClickTarget, Command};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Emphasis {
    Plain,
    /// For the selected button, or the one that confirms.
    Primary,
}

const CAP_HEIGHT: i32 = 28;
const CAP_GAP: i32 = 4;

impl Ui<'_> {
    pub fn button(&mut self, rect: Rect, label: &str, target: ClickTarget, emphasis: Emphasis) {
        let theme = self.theme;
        let (fill, ink) = match emphasis {
            Emphasis::Plain => (theme.raised, theme.text),
            Emphasis::Primary => (theme.accent, theme.on_accent),
        };
        let fill = if self.clickable(rect, target) { fill.mix(ink, 0.1) } else { fill };
        self.round(rect, 12.0, fill);
        self.text(rect.inset(8, 0), label, self.strong().colored(ink).centered());
    }

    /// Draws a row of tabs from the left of `rect`, each as wide as its label needs.
    pub fn tabs(&mut self, rect: Rect, labels: &[&str], selected: usize) {
        let size = if self.is_narrow() { 17.5 } else { 19.0 };
        let style = Style { size, ..self.strong() }.centered();
        let widths: Vec<i32> = labels.iter().map(|label| self.width(label, style)).collect();
        let spare = rect.w - widths.iter().sum::<i32>();
        let padding = (spare / labels.len().max(1) as i32).min(40);
        let mut rest = rect;
        for (index, (label, width)) in labels.iter().zip(widths).enumerate() {
            let tab;
            (tab, rest) = rest.split_left(width + padding);
            let hovered = self.clickable(tab, ClickTarget::Tab(index));
            let mut ink = if hovered { self.theme.text } else { self.theme.muted };
            if index == selected {
                self.round(tab.centered(tab.w, 40), 20.0, self.theme.accent);
                ink = self.theme.on_accent;
            }
            self.text(tab, label, style.colored(ink));
        }
    }

    /// Draws an on-off switch at the right of `rect`.
    pub fn switch(&mut self, rect: Rect, on: bool, target: ClickTarget) {
        let area = split_right(rect, 48).1;
        self.clickable(area, target);
        let track = area.centered(48, 26);
        let theme = self.theme;
        self.round(track, 13.0, if on { theme.success } else { theme.border });
        let (x, y) = track.center();
        self.circle((x + if on { 11.0 } else { -11.0 }, y), 9.5, theme.panel);
    }

    /// Draws a value between two arrows. A click on one gives [`ClickTarget::Adjust`] for `row`.
    pub fn stepper(&mut self, rect: Rect, value: &str, row: usize) {
        let (less, rest) = rect.split_left(32);
        let (middle, more) = split_right(rest, 32);
        for (arrow, step) in [(less, -1), (more, 1)] {
            if self.clickable(arrow, ClickTarget::Adjust(row, step)) {
                self.round(arrow.centered(32, 32), 8.0, self.theme.border);
            }
            self.chevron(arrow, step, self.theme.accent);
        }
        self.text(middle, value, self.body().centered());
    }

    /// Draws an arrowhead that points left for -1 and right for 1.
    pub fn chevron(&mut self, rect: Rect, toward: i8, color: Rgba) {
        let x = f32::from(toward) * 3.5;
        self.stroke(rect.center(), &[(-x, -7.0), (x, 0.0), (-x, 7.0)], 2.6, color);
    }

    /// Draws a medal as large as fits in `rect`, or an empty place for one.
    pub fn medal(&mut self, rect: Rect, medal: Option<Medal>) {
        let rect = self.pixels(rect);
        self.canvas.medal(rect.center(), rect.w.min(rect.h) as f32 / 2.0, medal, self.theme);
    }

    pub fn padlock(&mut self, rect: Rect, color: Rgba) {
        let shackle =
            [(-5.0, -1.0), (-5.0, -7.0), (-2.5, -10.0), (2.5, -10.0), (5.0, -7.0), (5.0, -1.0)];
        self.stroke(rect.center(), &shackle, 2.5, color);
        self.round(rect.centered(18, 14).offset(0, 4), 3.0, color);
    }

    pub fn check_mark(&mut self, rect: Rect, color: Rgba) {
        self.stroke(rect.center(), &[(-6.0, 0.5), (-2.0, 4.5), (6.0, -4.5)], 3.0, color);
    }

    fn cap_style(&self) -> Style {
        Style::new(Face::MonoBold, 15.0, self.theme.text).centered()
    }

    /// Returns the width of a key cap, with the gap after it.
    pub fn cap_width(&self, trigger: Trigger) -> i32 {
        if matches!(trigger, Trigger::Pad(button, _) if Self::is_pad_shape(button)) {
            return CAP_HEIGHT + CAP_GAP;
        }
        (self.width(&trigger.label(), self.cap_style()) + 14).max(CAP_HEIGHT) + CAP_GAP
    }

    /// Draws a key cap at the left of `rect`, and returns the rest of `rect`.
    pub fn key_cap(&mut self, rect: Rect, trigger: Trigger) -> Rect {
        let width = self.cap_width(trigger) - CAP_GAP;
        let cap = Rect { w: width, ..rect }.centered(width, CAP_HEIGHT);
        if let Trigger::Pad(button, kind) = trigger {
            self.pad_cap(cap, button, kind);
            return rect.split_left(width + CAP_GAP).1;
        }
        let face = Rect { h: cap.h - 3, ..cap };
        self.round(cap, 7.0, self.theme.border);
        self.round(face.inset(1, 0).offset(0, 1), 6.0, self.theme.raised);
        let size = if trigger.is_arrow() { 20.0 } else { 15.0 };
        self.text(face.offset(0, 1), &trigger.label(), Style { size, ..self.cap_style() });
        rect.split_left(width + CAP_GAP).1
    }

    /// Returns the d-pad's directions for these commands, which share one cap, and their other keys
    /// or buttons.
    fn caps(&self, commands: &[Command]) -> (Vec<Dir>, Vec<Trigger>) {
        let mut dpad = Vec::new();
        let mut others = Vec::new();
        for trigger in commands.iter().filter_map(|&command| self.keymap.trigger_for(command)) {
            match trigger {
                Trigger::Pad(PadButton::Dpad(dir), _) => dpad.push(dir),
                _ => others.push(trigger),
            }
        }
        (dpad, others)
    }

    /// Returns the width that [`Self::key_caps`] takes.
    pub fn caps_width(&self, commands: &[Command]) -> i32 {
        let (dpad, others) = self.caps(commands);
        let dpad_width = if dpad.is_empty() { 0 } else { CAP_HEIGHT + CAP_GAP };
        dpad_width + others.into_iter().map(|trigger| self.cap_width(trigger)).sum::<i32>()
    }

    /// Draws the keys of these commands from the left of `rect`, and returns the rest of `rect`.
    /// A command that has no key just now is left out.
    pub fn key_caps(&mut self, mut rect: Rect, commands: &[Command]) -> Rect {
        let (dpad, others) = self.caps(commands);
        if !dpad.is_empty() {
            self.dpad(Rect { w: CAP_HEIGHT, ..rect }, &dpad);
            rect = rect.split_left(CAP_HEIGHT + CAP_GAP).1;
        }
        others.into_iter().fold(rect, |rest, trigger| self.key_cap(rest, trigger))
    }
}
