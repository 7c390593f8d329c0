//! Carries out the editor's commands.

use super::brush::{Paint, Tool};
use super::commands::{paint_of, tool_of};
use super::form::TEXT_LIMIT;
use super::leaving::Exit;
use super::level_mods::LevelMods;
use super::marks::MarkPicker;
use super::region::Region;
use super::share_form::ShareForm;
use super::trial_offer::TrialOffer;
use super::{Editor, Mode, document};
use crate::platform::random_seed;
use crate::replay::Replay;
use crate::screens::catalogue::BOT;
use crate::screens::{Context, Route, Transition};
use crate::store::{LoadRequest, ghost_path};
use crate::text::Problem;
use crate::ui::Command;
use crate::ui::widgets::Form;

impl Editor {
    pub(super) fn execute(&mut self, command: Command, ctx: &mut Context) -> Transition {
        match command {
            Command::Back | Command::UndoEdit if self.view.is_dragging() => {
                self.view.cancel(&mut self.document);
                return Transition::Stay;
            }
            Command::Back if self.view.take_selection(&self.document).is_some() => {
                return Transition::Stay;
            }
            Command::ZoomIn | Command::ZoomOut | Command::ZoomToFit => {}
            _ => self.view.release(&mut self.document),
        }
        match command {
            Command::ZoomOut => self.view.zoom(-1),
            Command::ZoomToFit => self.view.viewport.fit(),
            Command::ZoomIn => self.view.zoom(1),
            Command::UndoEdit if !self.document.undo() => ctx.notify("There is nothing to undo"),
            Command::RedoEdit if !self.document.redo() => ctx.notify("There is nothing to redo"),
            Command::Save if self.sync.save(&mut self.document, ctx) => {
                ctx.notify_once_stored("Saved")
            }
            Command::UndoEdit | Command::RedoEdit | Command::Save => {}
            Command::EraseCell => self.view.erase(&mut self.document),
            Command::SelectAll => self.view.select_all(&self.document),
            Command::CopyRegion => {
                if self.copy_selection(ctx) {
                    ctx.notify("Copied");
                }
            }
            Command::CutRegion => {
                if self.copy_selection(ctx) {
                    self.view.erase(&mut self.document);
                }
            }
            Command::PasteRegion => {
                let pasted = self.paste(ctx);
                ctx.warn(pasted.err());
            }
            Command::EditLevel => self.mode = Mode::Level(Form::new(TEXT_LIMIT)),
            Command::EditMods => self.mode = Mode::Mods(LevelMods::new(&self.document, ctx).into()),
            Command::Share => self.mode = Mode::Share(ShareForm::new()),
            Command::NextProblem => self.show_next_problem(),
            Command::TestWithBot | Command::TestPlay => {
                return self.play(command == Command::TestWithBot, ctx);
            }
            Command::Back => return self.try_to_leave(Exit::Editor, ctx),
            _ => self.change_brush(command, ctx),
        }
        Transition::Stay
    }

    /// Puts the selected cells on the clipboard, and returns whether it did.
    fn copy_selection(&mut self, ctx: &mut Context) -> bool {
        let Some(area) = self.view.selected_area(&self.document) else {
            ctx.notify("Select some cells first");
            return false;
        };
        let written = ctx.clipboard.write(Region::copy(&self.document.map, area).to_text());
        ctx.or_warn(written).is_some()
    }

    fn paste(&mut self, ctx: &mut Context) -> Result<(), Problem> {
        // A browser answers later, by sending the command again.
        let Some(text) = ctx.clipboard.read()? else { return Ok(()) };
        self.view.paste(Region::parse(&text)?, &mut self.document)?;
        self.tip = Command::SelectTool;
        Ok(())
    }

    /// Carries out `command` if it chooses a paint or a tool, or changes the mirrors.
    fn change_brush(&mut self, command: Command, ctx: &mut Context) {
        let brush = &mut self.view.brush;
        if let Some(paint) = paint_of(command) {
            brush.paint = paint;
            if matches!(brush.tool, Tool::Hand | Tool::Select) {
                brush.tool = Tool::Pen;
            }
            if paint == Paint::Mark {
                self.mode = Mode::Letter(MarkPicker::new(&self.checker.marks, brush.letter));
            }
        } else if let Some(tool) = tool_of(command) {
            brush.is_solid ^= tool == Tool::Rectangle && brush.tool == tool;
            brush.tool = tool;
        } else if command == Command::Mirror {
            // The mirrors go from off to across, to up and down, to both, and off again.
            brush.mirrors = [!brush.mirrors[0], brush.mirrors[0] != brush.mirrors[1]];
        } else {
            return;
        }
        self.tip = command;
        self.is_tip_fresh = true;
        ctx.play("click");
    }

    /// Moves the cursor to the displayed problem or, if it is there already, to the next problem.
    fn show_next_problem(&mut self) {
        let findings = &self.checker.findings;
        let cell = |index: usize| findings.get(index)?.cell.map(|it| (it.x.into(), it.y.into()));
        if cell(self.problem).is_none_or(|cell| cell == self.view.cursor) {
            self.problem = (self.problem + 1) % findings.len().max(1);
        }
        if let Some(cell) = cell(self.problem) {
            self.view.move_cursor(cell);
        }
        self.is_tip_fresh = false;
    }

    /// Returns the request for a test game. The game reads the level's file, so that it reloads
    /// when the file changes. It gets the document's text only if the file could not be written.
    fn test_request(&self) -> LoadRequest {
        let path = self.document.path();
        let mut request = LoadRequest {
            seed: random_seed(),
            is_trial: self.document.level().trial.is_some(),
            is_test: true,
            ..LoadRequest::new(path)
        };
        if !self.sync.exists || self.sync.is_unsaved(&self.document) {
            request.unsaved = Some(document::source(path, self.document.text()).text);
        }
        request
    }

    fn play(&mut self, by_bot: bool, ctx: &mut Context) -> Transition {
        self.sync.save(&mut self.document, ctx);
        let bots = if by_bot { vec![BOT.into()] } else { Vec::new() };
        let request = LoadRequest { bots, ..self.test_request() };
        match ctx.store.loader.load_game(&request).game {
            _ if self.sync.error.is_some() => {}
            Err(problem) => ctx.notify(format!("It cannot be played yet: {}", problem.message)),
            Ok(_) => return Transition::Push(Route::play(request)),
        }
        Transition::Stay
    }

    /// Offers medals for a test game that was won, unless its files were changed after the win.
    pub(super) fn offer_medals(&mut self, run: Replay, ctx: &mut Context) {
        let Ok(game) = ctx.store.loader.load_game(&self.test_request()).game else { return };
        let now = &game.header;
        let then = &run.header;
        if now.level != then.level || now.mods != then.mods || now.settings != then.settings {
            return;
        }
        if let Some(mut offer) = TrialOffer::of(run) {
            offer.old_trial = self.document.level().trial;
            offer.replaces_ghost = self.sync.ghost.is_some()
                || ctx.store.files.has_file(&ghost_path(self.document.path()));
            self.mode = Mode::TrialOffer(offer.into());
        }
    }

    /// Accepts the displayed offer. If saving fails, the offer stays open, because the run is
    /// stored nowhere else.
    pub(super) fn set_medals(&mut self, ctx: &mut Context) {
        let Mode::TrialOffer(offer) = &self.mode else { return };
        let changed = self.document.change(|level| level.trial = Some(offer.trial));
        if ctx.or_warn(changed).is_some() && self.sync.save(&mut self.document, ctx) {
            let ghost = ghost_path(self.document.path());
            let written = ctx.store.files.write(&ghost, offer.replay.to_text().as_bytes());
            if ctx.or_warn(written).is_some() {
                ctx.notify_once_stored("The level has its medals and its ghost");
                self.mode = Mode::Painting;
            }
        }
    }
}
