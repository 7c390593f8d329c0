//! The status line below the board, which shows a tip or one of the level's problems.

use super::checker::LevelProblem;

use crate::render::{Rect, Style};
use crate::screens::Context;
use crate::text::{capitalized, label, printable};
use crate::ui::widgets::split_right;
use crate::ui::{ClickTarget, Command, Ui};
use std::path::Path;

pub struct StatusLine {
    text: String,
    /// If the text is a problem: whether it is an error, its index, and the number of problems.
    problem: Option<(bool, usize, usize)>,
    /// The text at the right end: the cursor's cell, or the size of a shape.
    pub figures: String,
}

impl StatusLine {
    pub fn tip(text: impl Into<String>) -> Self {
        Self { text: text.into(), problem: None, figures: String::new() }
    }

    pub fn error(text: &str) -> Self {
        Self { problem: Some((true, 0, 1)), ..Self::tip(text) }
    }

    /// Shows the problem at `index`. If it is not in the file `level`, its file name and line are
    /// added.
    pub fn problem(
        all: &[LevelProblem],
        index: usize,
        level: &Path,
        ctx: &Context,
    ) -> Option<Self> {
        let problem = &all.get(index)?.problem;
        let file = problem.file.as_deref().filter(|&file| *level != *file);
        let text = match file.map(|file| ctx.store.files.file(file).name).zip(problem.line) {
            Some((name, line)) => format!("{}, line {line}: {}", label(&name), problem.message),
            None => capitalized(&problem.message),
        };
        let problem = Some((problem.is_error(), index, all.len()));
        Some(Self { problem, ..Self::tip(printable(&text)) })
    }

    pub fn draw(&self, ui: &mut Ui, rect: Rect) {
        let theme = ui.theme;
        ui.fill(rect, theme.background);
        let width = if self.figures.is_empty() { 0 } else { 100 };
        let (mut words, figures) = split_right(rect.inset(12, 0), width);
        ui.text(figures, &self.figures, ui.small().right());
        let Some((is_error, place, count)) = self.problem else {
            return ui.wrapped(words, &self.text, ui.small());
        };
        ui.clickable(words, ClickTarget::Command(Command::NextProblem));
        let color = if is_error { theme.danger } else { theme.accent };
        let label = if count == 1 { "!".into() } else { format!("{} of {count}", place + 1) };
        let style = Style { size: 17.0, ..ui.strong().colored(theme.on_accent).centered() };
        let pill = Rect { w: ui.width(&label, style) + 20, ..words.centered(words.w, 28) };
        ui.round(pill, 14.0, color);
        ui.text(pill, &label, style);
        words = words.split_left(pill.w + 8).1;
        if count > 1 && !ui.has_touch {
            words = ui.key_caps(words, &[Command::NextProblem]).split_left(4).1;
        }
        ui.wrapped(words, &self.text, ui.small().colored(color));
    }
}
