//! The level editor. `document`, `sheet`, `brush` and `history` are the model, and know no pixels.

mod brush;
mod camera;
mod checker;
mod commands;
mod dialogues;
mod document;
mod drawing;
mod easel;
mod file;
mod form;
mod history;
mod icons;
mod modding;
mod obeying;
mod opening;
mod picture;
mod proof;
mod properties;
mod sharing;
mod sheet;
#[cfg(test)]
mod tests;
mod toolbar;

use super::{Context, Edit, Event, Key, Screen, Transition, Ui};
use crate::store::{Watcher, ghost_path, safe_name};
use brush::Ink;
use checker::Checker;
use commands::Command;
use dialogues::{KEEP_MINE, Letters, TAKE_THEIRS};
use document::Document;
use easel::Easel;
use file::{Filing, Trouble};
use form::Form;
use modding::Modding;
use proof::Proof;
use std::time::Duration;

struct Editor {
    document: Document,
    filing: Filing,
    watcher: Watcher,
    checker: Checker,
    easel: Easel,
    mode: Mode,
    /// The command whose help stands below the board.
    tip: Command,
    /// Until the brush is used, its help comes before any problem.
    is_tip_fresh: bool,
    /// Which of the findings stands there otherwise.
    problem: usize,
    /// Whether the editor chose the file's name, which then follows the level's.
    has_stock_name: bool,
    /// Whether leaving has been refused once, because the file could not be saved.
    was_held_back: bool,
}

enum Mode {
    Drawing,
    Letter(Letters),
    Level(Form),
    Mods(Box<Modding>),
    Share(Form),
    Proof(Box<Proof>),
}

pub fn open(ctx: &mut Context, start: Edit) -> Box<dyn Screen> {
    Box::new(Editor::new(ctx, start))
}

impl Editor {
    fn new(ctx: &mut Context, start: Edit) -> Self {
        let is_named = matches!(&start, Edit::Level(given) if ctx.store.find_level(given).is_err());
        let (document, filing) = opening::open(start, ctx);
        let mut easel = Easel::default();
        easel.cursor = (document.sheet.width / 2, document.sheet.height / 2);
        let mut editor = Self {
            has_stock_name: !is_named && !filing.exists,
            document,
            filing,
            watcher: ctx.store.watcher(),
            checker: Checker::default(),
            easel,
            mode: Mode::Drawing,
            tip: Command::Ink(Ink::Wall),
            is_tip_fresh: false,
            was_held_back: false,
            problem: 0,
        };
        editor.watch();
        editor
    }

    fn watch(&mut self) {
        let own = [self.document.path().into(), ghost_path(self.document.path())];
        self.watcher.watch_files(&[&own[..], &self.checker.files].concat());
    }

    fn state(&self) -> &'static str {
        match &self.filing.trouble {
            Some(Trouble::Broken(_)) => "broken",
            Some(Trouble::BothChanged(_)) => "changed twice",
            None if self.filing.is_unsaved(&self.document) => "unsaved",
            None if self.filing.exists => "saved",
            None => "new",
        }
    }

    fn save_changes(&mut self, ctx: &mut Context) {
        self.easel.release(&mut self.document);
        if self.filing.is_unsaved(&self.document) || self.filing.exists {
            self.filing.save(&mut self.document, ctx);
        }
    }

    fn handle_in_form(&mut self, event: Event, ctx: &mut Context) {
        let (state, path) = (self.state(), self.document.path().to_owned());
        let (document, filing) = (&mut self.document, &mut self.filing);
        let done = match &mut self.mode {
            Mode::Level(form) => {
                let ((fields, rows), name) =
                    (properties::rows(document), document.level().name.clone());
                let answered = form.handle(&rows, event, ctx);
                let done = answered
                    .map(|(row, answer)| properties::answer(fields[row], answer, document, ctx));
                let stem = |name: &str| safe_name(name).to_lowercase();
                if self.has_stock_name && stem(&document.level().name) != stem(&name) {
                    let free = ctx.store.free_level_path(&document.level().name);
                    filing.move_to(free, document, ctx);
                }
                done
            }
            Mode::Share(form) => {
                let (fields, rows) = sharing::rows(document, state, ctx);
                let answered = form.handle(&rows, event, ctx);
                let done = answered.map(|(row, answer)| {
                    sharing::answer(fields[row], answer, document, filing, ctx)
                });
                self.has_stock_name &= document.path() == path;
                done
            }
            _ => None,
        };
        ctx.warn(done.and_then(Result::err));
        if self.document.path() != path {
            self.checker.check_again();
            self.watch();
        }
    }

    fn handle_in_trouble(&mut self, event: Event, ctx: &mut Context) -> Transition {
        match (event.pressed(), &self.filing.trouble) {
            (Some(Key::Escape), _) => return Transition::Pop,
            (Some(key @ (KEEP_MINE | TAKE_THEIRS)), Some(Trouble::BothChanged(_))) => {
                self.filing.choose(key == KEEP_MINE, &mut self.document, ctx);
                self.mode = Mode::Drawing;
            }
            _ => {}
        }
        Transition::Stay
    }
}

impl Screen for Editor {
    fn title(&self) -> String {
        let mode = match &self.mode {
            Mode::Drawing => String::new(),
            Mode::Letter(_) => " - Letter".into(),
            Mode::Level(_) => " - Level".into(),
            Mode::Mods(modding) => format!(" - {}", modding.picker.title()),
            Mode::Share(_) => " - Share".into(),
            Mode::Proof(_) => " - Make it the trial?".into(),
        };
        let name = match self.filing.trouble {
            Some(Trouble::Broken(_)) => {
                &self.document.path().file_stem().unwrap_or_default().to_string_lossy()
            }
            _ => self.document.level().name.as_str(),
        };
        format!("Editor - {name} ({}){mode}", self.state())
    }

    fn status(&self) -> String {
        let detail = match (&self.filing.trouble, self.checker.findings.first()) {
            (Some(Trouble::Broken(problem)), _) => problem.to_string(),
            _ if self.checker.is_busy() => "Checking".into(),
            (_, Some(finding)) => finding.problem.message.clone(),
            (_, None) => "No problems".into(),
        };
        format!("{}. {detail}", self.title())
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if self.filing.trouble.is_some() {
            return self.handle_in_trouble(event, ctx);
        }
        // Whoever turns to a text editor, or closes the tab, leaves the file up to date.
        if event == Event::FocusLost {
            self.save_changes(ctx);
            return Transition::Stay;
        }
        let (command, is_typing) = (Command::of(event), self.wants_text());
        match (&mut self.mode, command) {
            (Mode::Drawing, Some(command)) => return self.obey(command, ctx),
            (Mode::Drawing, None) => {
                if self.easel.handle(event, &mut self.document) {
                    self.is_tip_fresh &= !self.easel.is_held() && event.key().is_none();
                    ctx.redraw();
                }
            }
            (Mode::Mods(modding), _) => {
                let transition = modding.picker.handle(event, ctx);
                ctx.warn(modding.write(&mut self.document).err());
                if matches!(transition, Transition::Pop) {
                    self.mode = Mode::Drawing;
                }
            }
            (_, Some(Command::Leave)) if !is_typing => self.mode = Mode::Drawing,
            (Mode::Letter(letters), _) => {
                if let Some(letter) = letters.handle(event) {
                    (self.easel.brush.letter, self.mode) = (letter, Mode::Drawing);
                }
            }
            (Mode::Proof(_), _) => {
                if event.pressed() == Some(Key::Enter)
                    && let Mode::Proof(proof) = std::mem::replace(&mut self.mode, Mode::Drawing)
                {
                    self.accept(&proof, ctx);
                }
            }
            (_, Some(command)) if command.works_in_forms() && !is_typing => {
                return self.obey(command, ctx);
            }
            _ => self.handle_in_form(event, ctx),
        }
        Transition::Stay
    }

    fn update(&mut self, elapsed: Duration, ctx: &mut Context) -> Transition {
        if let Mode::Mods(modding) = &mut self.mode {
            _ = modding.picker.update(elapsed, ctx);
            ctx.warn(modding.write(&mut self.document).err());
        }
        self.filing.update(&mut self.document, ctx);
        // Until a stroke ends, the sheet is ahead of the text.
        if self.easel.is_held() {
            return Transition::Stay;
        }
        if self.watcher.changed() {
            let has_changed = self.filing.follow(&mut self.document, &ctx.store);
            if has_changed && matches!(self.mode, Mode::Mods(_) | Mode::Proof(_)) {
                self.mode = Mode::Drawing;
            }
            self.checker.check_again();
            ctx.redraw();
        }
        if self.checker.update(elapsed, &self.document, &ctx.store) {
            self.problem = self.problem.min(self.checker.findings.len().saturating_sub(1));
            self.watch();
            ctx.redraw();
        }
        Transition::Stay
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        self.paint(ui, ctx);
    }

    fn wants_text(&self) -> bool {
        match &self.mode {
            _ if self.filing.trouble.is_some() => false,
            Mode::Level(form) | Mode::Share(form) => form.is_typing(),
            Mode::Mods(modding) => modding.picker.wants_text(),
            _ => false,
        }
    }

    /// The key for mute may be any of the editor's.
    fn captures_keys(&self) -> bool {
        true
    }

    fn resume(&mut self, ctx: &mut Context) {
        if let Some(mut proof) = ctx.proof.take().and_then(Proof::of) {
            let has_ghost = self.filing.ghost.is_some()
                || ctx.store.has_file(&ghost_path(self.document.path()));
            proof.replaces = (self.document.level().trial, has_ghost);
            self.mode = Mode::Proof(proof.into());
        }
    }

    fn leave(&mut self, ctx: &mut Context) {
        if self.wants_text() {
            _ = self.handle(Event::press(Key::Enter), ctx);
        }
        self.save_changes(ctx);
    }
}
