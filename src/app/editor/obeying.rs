//! Carries out the editor's commands.

use super::brush::{Ink, Tool};
use super::commands::Command;
use super::dialogues::Letters;
use super::form::Form;
use super::modding::Modding;
use super::proof::Proof;
use super::{Editor, Mode, document};
use crate::app::catalogue::BOT;
use crate::app::{Context, Route, Transition};
use crate::platform::random_seed;
use crate::store::{Request, ghost_path};

impl Editor {
    pub(super) fn obey(&mut self, command: Command, ctx: &mut Context) -> Transition {
        match command {
            Command::Leave | Command::Undo if self.easel.is_held() => {
                self.easel.cancel(&mut self.document);
                return Transition::Stay;
            }
            Command::ZoomIn | Command::ZoomOut | Command::Fit => {}
            _ => self.easel.release(&mut self.document),
        }
        let brush = &mut self.easel.brush;
        match command {
            Command::Ink(ink) => {
                brush.ink = ink;
                if brush.tool == Tool::Hand {
                    brush.tool = Tool::Pen;
                }
                if ink == Ink::Mark {
                    self.mode = Mode::Letter(Letters { in_capitals: false });
                }
            }
            Command::Tool(tool) => {
                brush.is_solid ^= tool == Tool::Rectangle && brush.tool == tool;
                brush.tool = tool;
            }
            Command::Mirror => {
                brush.mirrors = [!brush.mirrors[0], brush.mirrors[0] != brush.mirrors[1]]
            }
            Command::ZoomOut => self.easel.zoom(-1),
            Command::Fit => self.easel.camera.fit(),
            Command::ZoomIn => self.easel.zoom(1),
            Command::Undo if !self.document.undo() => ctx.notify("There is nothing to undo"),
            Command::Redo if !self.document.redo() => ctx.notify("There is nothing to redo"),
            Command::Save if self.filing.save(&mut self.document, ctx) => ctx.notify("Saved"),
            Command::Undo | Command::Redo | Command::Save => {}
            Command::Level => self.mode = Mode::Level(Form::new()),
            Command::Mods => self.mode = Mode::Mods(Modding::new(&self.document, ctx).into()),
            Command::Share => self.mode = Mode::Share(Form::new()),
            Command::NextProblem => self.show_next_problem(),
            Command::Bot | Command::Play => return self.play(command == Command::Bot, ctx),
            Command::Leave => {
                self.save_changes(ctx);
                // What went wrong must be seen. The draft has the work, so a second press leaves.
                self.was_held_back = self.filing.is_unsaved(&self.document) && !self.was_held_back;
                return if self.was_held_back { Transition::Stay } else { Transition::Pop };
            }
        }
        if matches!(command, Command::Ink(_) | Command::Tool(_) | Command::Mirror) {
            (self.tip, self.is_tip_fresh) = (command, true);
            ctx.play("click");
        }
        Transition::Stay
    }

    /// The first press goes to the one on show, unless the cursor is there already.
    fn show_next_problem(&mut self) {
        let findings = &self.checker.findings;
        let cell = |index: usize| findings.get(index)?.cell.map(|it| (it.x.into(), it.y.into()));
        if cell(self.problem).is_none_or(|cell| cell == self.easel.cursor) {
            self.problem = (self.problem + 1) % findings.len().max(1);
        }
        cell(self.problem).into_iter().for_each(|cell| self.easel.show(cell));
        self.is_tip_fresh = false;
    }

    fn play(&mut self, by_bot: bool, ctx: &mut Context) -> Transition {
        self.save_changes(ctx);
        let (path, level) = (self.document.path(), self.document.level());
        let request = Request {
            seed: random_seed(),
            is_trial: level.trial.is_some(),
            bots: Vec::from_iter(by_bot.then(|| BOT.into())),
            unsaved: Some(document::source(path, self.document.text()).text),
            ..Request::new(path)
        };
        match ctx.store.load_game(&request).game {
            _ if self.filing.trouble.is_some() => {}
            Err(problem) => ctx.notify(format!("It cannot be played yet: {}", problem.message)),
            Ok(_) => {
                ctx.proof = None;
                return Transition::Push(Route::play(request));
            }
        }
        Transition::Stay
    }

    pub(super) fn accept(&mut self, proof: &Proof, ctx: &mut Context) {
        let changed = self.document.change(|level| level.trial = Some(proof.trial));
        if ctx.or_warn(changed).is_some() && self.filing.save(&mut self.document, ctx) {
            let ghost = ghost_path(self.document.path());
            let written = ctx.store.write(&ghost, proof.replay.to_text().as_bytes());
            if ctx.or_warn(written).is_some() {
                ctx.notify("The level has its medals and its ghost");
            }
        }
    }
}
