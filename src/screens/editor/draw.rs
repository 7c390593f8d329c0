//! Draws the editor's screen from its parts.

use super::brush::Tool;
use super::commands::help;
use super::dialogues::draw_sync_error;
use super::file_sync::SyncError;
use super::status_line::StatusLine;
use super::toolbar::Toolbar;
use super::{Editor, Mode, NOT_SAVED, level_form, share_form};
use crate::engine::Cell;
use crate::screens::{Context, Screen};
use crate::ui::{Command, Ui};

const NOT_SAVED_NOTICE: &str = "Your changes are not saved. Moonsnake keeps trying";

impl Editor {
    pub(super) fn draw_screen(&mut self, ui: &mut Ui, ctx: &Context) {
        let state = self.state();
        let preview = match &mut self.mode {
            _ if matches!(self.sync.error, Some(SyncError::Broken(_))) => None,
            Mode::Level(form) => {
                Some(level_form::rows(&self.document).draw(form, ui, "Level", &[]))
            }
            Mode::Share(share) => Some(share.draw(ui, &self.document, state, ctx)),
            Mode::Pack(pack) => {
                pack.draw(ui, ctx);
                None
            }
            Mode::Mods(mods) => {
                mods.picker.draw(ui, ctx);
                None
            }
            _ => {
                self.draw_board_and_tools(ui, ctx);
                None
            }
        };
        if let Some(room) = preview.filter(|room| room.w.min(room.h) > 100) {
            let (board, below) = room.split_top(room.h - 50);
            self.view.viewport.fit();
            self.view.draw_level(ui, board, &mut self.document, &self.checker);
            if room.w > 300
                && let Some(line) = self.problem_line(self.problem, ctx)
            {
                line.draw(ui, below);
            }
        }
        match (&self.sync.error, &mut self.mode) {
            (None | Some(SyncError::BothChanged(_)), _) if self.leaving.is_some() => {}
            (Some(_), _) => draw_sync_error(ui, &self.sync, &self.document, ctx),
            (_, Mode::Letter(letters)) => {
                letters.draw(ui, &self.checker.marks, self.view.brush.letter)
            }
            (_, Mode::TrialOffer(offer)) => offer.draw(ui),
            _ => {}
        }
        if self.leaving.is_some() {
            self.draw_leaving(ui);
        }
    }

    fn draw_board_and_tools(&mut self, ui: &mut Ui, ctx: &Context) {
        let history = &self.document.history;
        let has_selection = self.view.selected_area(&self.document).is_some();
        let usable = [
            (Command::UndoEdit, history.can_undo()),
            (Command::RedoEdit, history.can_redo()),
            (Command::CopyRegion, has_selection),
            (Command::CutRegion, has_selection),
            (Command::EraseCell, has_selection),
        ];
        let mut toolbar = Toolbar {
            brush: self.view.brush,
            marks: &self.checker.marks,
            name: &self.document.level().name,
            state: &format!("{} · {}", share_form::short_name(&self.document, ctx), self.state()),
            disabled: usable.into_iter().filter(|it| !it.1).map(|it| it.0).collect(),
            hovered: None,
        };
        let (board, below) = toolbar.draw(ui);
        let hovered = if self.view.is_dragging() { None } else { toolbar.hovered };
        self.view.draw_level(ui, board, &mut self.document, &self.checker);
        self.view.draw_guides(ui, &self.document);

        let cursor = self.view.pointed_at(ui);
        let is_here = |cell: Cell| Some((cell.x.into(), cell.y.into())) == cursor;
        let findings = &self.checker.findings;
        let is_pointed_at =
            |&index: &usize| findings.get(index).is_some_and(|it| it.cell.is_some_and(is_here));
        let pointed_at = [self.problem].into_iter().chain(0..findings.len()).find(is_pointed_at);
        let problem = self.problem_line(pointed_at.unwrap_or(self.problem), ctx);
        let mark = cursor.and_then(|at| self.checker.marks.name_of(self.document.map.get(at)?));
        let mut line = match (hovered, problem) {
            (Some((command, _)), _) => {
                StatusLine::tip(format!("{} ({})", help(command), ui.keymap.label(command)))
            }
            // A narrow screen has no room for the save state in the toolbar, so the failure is
            // shown here.
            _ if self.state() == NOT_SAVED => StatusLine::error(NOT_SAVED_NOTICE),
            _ if self.is_tip_fresh => StatusLine::tip(help(self.tip)),
            (_, Some(problem)) => problem,
            _ if mark.is_some() => StatusLine::tip(mark.unwrap_or_default()),
            _ if ui.shows_pad() || (self.view.by_keys && !ui.has_touch) => {
                StatusLine::tip(keys_tip(ui, self.view.brush.tool))
            }
            _ => StatusLine::tip(help(self.tip)),
        };
        line.figures = match (self.view.span(), cursor) {
            (Some((width, height)), _) => format!("{width} × {height}"),
            (_, Some((x, y))) => format!("{x}, {y}"),
            _ => String::new(),
        };
        if below.w > 0 {
            line.draw(ui, below);
        }
    }

    fn problem_line(&self, index: usize, ctx: &Context) -> Option<StatusLine> {
        StatusLine::problem(&self.checker.findings, index, self.document.path(), ctx)
    }
}

fn keys_tip(ui: &Ui, tool: Tool) -> String {
    let [paint, pen] = [Command::PaintCell, Command::TogglePen].map(|it| ui.keymap.label(it));
    if ui.shows_pad() {
        let uses = if tool == Tool::Select {
            format!("{paint} begins and ends a selection")
        } else {
            format!("{paint} paints a cell. {pen} puts the pen down")
        };
        let menu = ui.keymap.label(Command::OpenCommandMenu);
        return format!("{uses}. The {menu} button lists the tools");
    }
    if tool == Tool::Select {
        return format!("{paint} begins and ends a selection. Inside one, it picks it up");
    }
    format!("{paint} paints a cell. {pen} puts the pen down, and lifts it. Shift moves further")
}
