//! The parts of a list's rows, and of the panel of details beside a list.

use super::{Ui, split_right};
use crate::level::Medal;
use crate::render::{Rect, Style};
use crate::text::Problem;

impl Ui<'_> {
    /// Returns the area inside the margins of a panel of details.
    pub fn inside(&self, panel: Rect) -> Rect {
        if self.is_compact() { panel.inset(16, 14) } else { panel.inset(22, 20) }
    }

    /// Draws the report of why a file cannot be used, with the line that is at fault.
    pub fn problem(&mut self, rect: Rect, heading: &str, problem: &Problem) {
        let (top, rest) = rect.split_top(40);
        self.text(top, heading, self.strong().colored(self.theme.danger));
        self.paragraph(rest, &problem.report(false), Style { size: 16.0, ..self.mono() });
    }

    /// Draws short facts as pills from the left of `rect`. Those that do not fit are left out.
    pub fn facts(&mut self, rect: Rect, facts: &[String]) {
        let style = Style { size: 17.0, ..self.body() }.centered();
        let mut rest = rect.centered(rect.w, 30);
        for fact in facts {
            let width = self.width(fact, style) + 22;
            if width <= rest.w {
                let pill = Rect { w: width, ..rest };
                self.round(pill, 15.0, self.theme.raised);
                self.text(pill, fact, style);
                rest = rest.split_left(width + 6).1;
            }
        }
    }

    /// Draws a list row with a name and, below it, a remark or an error.
    pub fn two_lines(&mut self, row: Rect, name: &str, below: Result<&str, &Problem>) {
        let (top, bottom) = row.centered(row.w, 48).split_top(26);
        let strong = self.strong();
        let small = self.small();
        let style = if self.is_compact() { self.fitted(name, strong, top.w) } else { strong };
        self.text(if matches!(below, Ok("")) { row } else { top }, name, style);
        match below {
            Ok(text) => self.text(bottom, text, small),
            Err(problem) => self.text(bottom, &problem.message, small.colored(self.theme.danger)),
        }
    }

    /// Draws a medal and a count at the right of `rect`, and returns the rest of `rect`.
    pub fn medal_count(&mut self, rect: Rect, medal: Medal, count: usize, style: Style) -> Rect {
        let count = count.to_string();
        let (rest, number) = split_right(rect, self.width(&count, style));
        let (rest, picture) = split_right(rest, 30);
        self.text(number, &count, style);
        self.medal(picture.centered(25, 25).offset(0, -1), Some(medal));
        split_right(rest, 6).0
    }
}
