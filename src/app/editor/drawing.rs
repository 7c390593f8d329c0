//! Puts the editor's screen together.

use super::commands::Command;
use super::dialogues::draw_trouble;
use super::file::Trouble;
use super::toolbar::{Remark, Toolbar};
use super::{Editor, Mode, properties, sharing};
use crate::app::{Context, Screen, Ui, describe};
use crate::engine::Cell;
use crate::text::printable;

const KEYS_TIP: &str =
    "Space paints a cell. Enter puts the pen down, and lifts it. Shift moves further";

impl Editor {
    pub(super) fn paint(&mut self, ui: &mut Ui, ctx: &Context) {
        let state = self.state();
        let preview = match &mut self.mode {
            _ if matches!(self.filing.trouble, Some(Trouble::Broken(_))) => None,
            Mode::Level(form) => Some(form.draw(ui, "Level", &properties::rows(&self.document).1)),
            Mode::Share(form) => {
                Some(form.draw(ui, "Share", &sharing::rows(&self.document, state, ctx).1))
            }
            Mode::Mods(modding) => {
                modding.picker.draw(ui, ctx);
                None
            }
            _ => {
                self.paint_workbench(ui, ctx);
                None
            }
        };
        if let Some(room) = preview.filter(|room| room.w.min(room.h) > 100) {
            let (board, below) = room.split_top(room.h - 50);
            self.easel.camera.fit();
            self.easel.draw_level(ui, board, &mut self.document, &self.checker);
            let remark = self.problem_remark(self.problem, ctx).filter(|_| room.w > 300);
            remark.inspect(|remark| remark.draw(ui, below));
        }
        match (&self.filing.trouble, &self.mode) {
            (Some(trouble), _) => draw_trouble(
                ui,
                trouble,
                self.filing.exists,
                self.filing.is_unsaved(&self.document),
                ctx,
            ),
            (_, Mode::Letter(letters)) => letters.draw(ui, self.easel.brush.letter),
            (_, Mode::Proof(proof)) => proof.draw(ui),
            _ => {}
        }
    }

    fn paint_workbench(&mut self, ui: &mut Ui, ctx: &Context) {
        let history = &self.document.history;
        let idle = [(Command::Undo, history.can_undo()), (Command::Redo, history.can_redo())];
        let mut toolbar = Toolbar {
            brush: self.easel.brush,
            name: &self.document.level().name,
            state: &format!("{} · {}", sharing::short_name(&self.document, ctx), self.state()),
            idle: idle.into_iter().filter(|it| !it.1).map(|it| it.0).collect(),
            hovered: None,
        };
        let (board, below) = toolbar.draw(ui);
        let hovered = toolbar.hovered.filter(|_| !self.easel.is_held());
        self.easel.draw_level(ui, board, &mut self.document, &self.checker);
        self.easel.draw_guides(ui, &self.document);

        let cursor = self.easel.pointed_at(ui);
        let is_here = |cell: Cell| Some((cell.x.into(), cell.y.into())) == cursor;
        let findings = &self.checker.findings;
        let is_pointed_at =
            |&index: &usize| findings.get(index).is_some_and(|it| it.cell.is_some_and(is_here));
        let pointed_at = [self.problem].into_iter().chain(0..findings.len()).find(is_pointed_at);
        let problem = self.problem_remark(pointed_at.unwrap_or(self.problem), ctx);
        let tip = |text: String| Remark { text, problem: None, figures: String::new() };
        let mut remark = match (hovered, problem) {
            (Some((_, key, _, help)), _) => tip(format!("{help} ({})", key.label())),
            (_, Some(problem)) if !self.is_tip_fresh => problem,
            _ if self.easel.by_keys && !self.is_tip_fresh && !ui.has_touch => tip(KEYS_TIP.into()),
            _ => tip(self.tip.help().into()),
        };
        remark.figures = match (self.easel.span(), cursor) {
            (Some((width, height)), _) => format!("{width} × {height}"),
            (_, Some((x, y))) => format!("{x}, {y}"),
            _ => String::new(),
        };
        remark.draw(ui, below);
    }

    fn problem_remark(&self, index: usize, ctx: &Context) -> Option<Remark> {
        let findings = &self.checker.findings;
        let problem = &findings.get(index)?.problem;
        let mut letters = problem.message.chars();
        let sentence: String =
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        let file = problem.file.as_deref().filter(|&file| *self.document.path() != *file);
        let text = match file.map(|file| ctx.store.file(file).name).zip(problem.line) {
            Some((name, line)) => {
                format!("{}, line {line}: {}", describe::label(&name), problem.message)
            }
            None => sentence,
        };
        let problem = Some((problem.is_error(), index, findings.len()));
        Some(Remark { text: printable(&text), problem, figures: String::new() })
    }
}
