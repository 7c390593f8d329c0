//! The level editor. `document`, `map_buffer`, `brush` and `history` are the model, and do no
//! rendering.

mod board_image;
mod board_view;
mod brush;
mod checker;
mod commands;
mod dialogues;
mod document;
mod draw;
mod execute;
mod file_sync;
mod form;
mod history;
mod icons;
mod leaving;
mod level_form;
mod level_mods;
mod map_buffer;
mod marks;
mod opening;
mod pack_form;
mod region;
mod selection;
mod share_form;
mod status_line;
#[cfg(test)]
mod tests;
mod toolbar;
mod trial_offer;
mod viewport;

use super::{Context, Edit, Screen, ScreenResult, Transition};
use crate::store::{LoadRequest, Store, Watcher, WriteState, ghost_path, safe_name};
use crate::ui::widgets::Form;
use crate::ui::{ActiveCommands, Command, Event, Ui};
use board_view::BoardView;

use checker::Checker;
use document::Document;
use file_sync::{FileSync, SyncError};
use leaving::Exit;
use level_mods::LevelMods;
use marks::MarkPicker;
use pack_form::PackForm;
use share_form::ShareForm;
use std::path::{Path, PathBuf};
use std::time::Duration;
use trial_offer::TrialOffer;

/// The save state that is shown while the disk or the browser refuses to store a change.
const NOT_SAVED: &str = "not saved";

struct Editor {
    document: Document,
    sync: FileSync,
    store: Store,
    watcher: Watcher,
    /// The level's path when the watcher was last set up.
    watched_path: PathBuf,
    checker: Checker,
    view: BoardView,
    mode: Mode,
    /// The pack's form while it is closed, so that its changes can be undone after a return to it.
    closed_pack_form: Option<Box<PackForm>>,
    /// The command whose help is shown below the board.
    tip: Command,
    /// Whether the brush has just been changed. Until it is used, its help is shown instead of a
    /// problem.
    is_tip_fresh: bool,
    /// The index of the checker's finding that is shown below the board.
    problem: usize,
    /// Whether the editor chose the file's name. If so, renaming the level renames the file.
    is_auto_named: bool,
    /// The save state at the last update, to notice when it must be redrawn.
    last_state: &'static str,
    /// Set while the editor asks what to do with work that could not be saved.
    leaving: Option<Exit>,
    /// Whether the user chose to leave without that work.
    is_work_discarded: bool,
}

enum Mode {
    Painting,
    Letter(MarkPicker),
    Level(Form),
    Mods(Box<LevelMods>),
    Share(ShareForm),
    Pack(Box<PackForm>),
    TrialOffer(Box<TrialOffer>),
}

pub fn open(ctx: &mut Context, start: Edit) -> Box<dyn Screen> {
    Box::new(Editor::new(ctx, start))
}

impl Editor {
    fn new(ctx: &mut Context, start: Edit) -> Self {
        let is_named =
            matches!(&start, Edit::Level(given) if ctx.store.loader.find_level(given).is_err());
        let (document, sync) = opening::open(start, ctx);
        let mut view = BoardView::default();
        view.cursor = (document.map.width / 2, document.map.height / 2);
        let mut editor = Self {
            is_auto_named: !is_named && !sync.exists,
            watched_path: document.path().into(),
            document,
            sync,
            store: ctx.store.clone(),
            watcher: ctx.store.files.watcher(),
            checker: Checker::default(),
            view,
            mode: Mode::Painting,
            closed_pack_form: None,
            tip: Command::PaintWall,
            is_tip_fresh: false,
            last_state: "",
            leaving: None,
            is_work_discarded: false,
            problem: 0,
        };
        editor.watch();
        editor
    }

    fn watch(&mut self) {
        self.watched_path = self.document.path().into();
        let own = [self.document.path().into(), ghost_path(self.document.path())];
        self.watcher.watch_files(&[&own[..], &self.checker.files].concat());
    }

    /// Returns the save state in a word or two, such as "saved" or "not saved".
    fn state(&self) -> &'static str {
        match (&self.sync.error, self.store.files.write_state()) {
            (Some(SyncError::Broken(_)), _) => "broken",
            (Some(SyncError::BothChanged(_)), _) => "changed twice",
            _ if self.sync.failure.is_some() => NOT_SAVED,
            _ if !self.sync.exists && !self.sync.is_unsaved(&self.document) => "new",
            (None, WriteState::Failing) => NOT_SAVED,
            (None, WriteState::Queued) => "saving",
            _ if self.sync.is_unsaved(&self.document) || self.sync.is_writing() => "saving",
            (None, WriteState::Stored) => "saved",
        }
    }

    fn is_typing(&self) -> bool {
        match &self.mode {
            _ if self.sync.error.is_some() || self.leaving.is_some() => false,
            Mode::Level(form) | Mode::Share(ShareForm { form, .. }) => form.is_typing(),
            Mode::Pack(pack) => pack.form.is_typing(),
            Mode::Mods(mods) => mods.picker.is_typing(),
            _ => false,
        }
    }

    fn save_changes(&mut self, ctx: &mut Context) {
        self.view.release(&mut self.document);
        self.sync.save_changes(&mut self.document, ctx);
    }

    /// Saves the document's changes, and loads any changes that were made to the files.
    fn sync_files(&mut self, elapsed: Duration, ctx: &mut Context) {
        let text = self.document.text().clone();
        self.sync.update(elapsed, &mut self.document, ctx);
        let has_moved = self.watched_path != self.document.path();
        if has_moved {
            self.watch();
        }
        if !self.sync.is_writing() && self.watcher.changed() || has_moved {
            self.sync.reload(&mut self.document, &ctx.store);
            self.checker.check_again();
            ctx.redraw();
        }
        // The mod picker, a medal offer and a half-typed field all refer to the old text, so close
        // them.
        let is_outdated = matches!(self.mode, Mode::Mods(_) | Mode::TrialOffer(_));
        if *self.document.text() != text && (is_outdated || self.is_typing()) {
            self.mode = Mode::Painting;
        }
    }

    fn handle_in_form(&mut self, event: Event, ctx: &mut Context) -> Transition {
        let path = self.document.path().to_owned();
        let document = &mut self.document;
        let sync = &mut self.sync;
        let done = match &mut self.mode {
            Mode::Level(form) => {
                let name = document.level().name.clone();
                let answered = level_form::rows(document).handle(form, event, ctx);
                let done = answered.map(|(row, it)| level_form::answer(row, it, document, ctx));
                let stem = |name: &str| safe_name(name).to_lowercase();
                if self.is_auto_named && stem(&document.level().name) != stem(&name) {
                    let free = ctx.store.authoring.free_level_path(&document.level().name);
                    sync.move_to(free, document, ctx);
                }
                done
            }
            Mode::Share(share) => {
                let done = share.handle(event, document, sync, ctx);
                self.is_auto_named &= document.path() == path;
                if let Some(folder) = share.pack_to_describe.take() {
                    let closed = self.closed_pack_form.take().filter(|it| it.folder() == folder);
                    let mut form =
                        closed.unwrap_or_else(|| PackForm::new(&folder, &ctx.store).into());
                    form.refresh(&ctx.store);
                    self.mode = Mode::Pack(form);
                }
                match done {
                    Ok(next) => return next,
                    Err(problem) => Some(Err(problem)),
                }
            }
            _ => None,
        };
        ctx.warn(done.and_then(Result::err));
        Transition::Stay
    }

    fn handle_in_sync_error(&mut self, event: Event, ctx: &mut Context) -> Transition {
        match (event.pressed(), &self.sync.error) {
            (Some(Command::Back), _) => return self.try_to_leave(Exit::Editor, ctx),
            (
                Some(command @ (Command::KeepMine | Command::TakeTheirs)),
                Some(SyncError::BothChanged(_)),
            ) => {
                self.sync.resolve_conflict(command == Command::KeepMine, &mut self.document, ctx);
                self.mode = Mode::Painting;
            }
            _ => {}
        }
        Transition::Stay
    }
}

impl Screen for Editor {
    fn title(&self) -> String {
        let mode = match &self.mode {
            _ if self.leaving.is_some() => " - Leave without saving?".into(),
            Mode::Painting => String::new(),
            Mode::Letter(_) => " - Letter".into(),
            Mode::Level(_) => " - Level".into(),
            Mode::Mods(mods) => format!(" - {}", mods.picker.title()),
            Mode::Share(_) => " - Share".into(),
            Mode::Pack(_) => " - Pack".into(),
            Mode::TrialOffer(_) => " - Set the medals?".into(),
        };
        let name = match self.sync.error {
            Some(SyncError::Broken(_)) => {
                &self.document.path().file_stem().unwrap_or_default().to_string_lossy()
            }
            _ => self.document.level().name.as_str(),
        };
        format!("Editor - {name} ({}){mode}", self.state())
    }

    fn status(&self) -> String {
        let detail = match (&self.sync.error, self.checker.findings.first()) {
            (Some(SyncError::Broken(problem)), _) => problem.to_string(),
            _ if self.checker.is_busy() => "Checking".into(),
            (_, Some(finding)) => finding.problem.message.clone(),
            (_, None) => "No problems".into(),
        };
        format!("{}. {detail}", self.title())
    }

    fn commands(&self, ctx: &Context) -> ActiveCommands {
        use Command::{Back, Confirm, Discard, KeepMine, TakeTheirs, ToggleCapitals};
        let active = match &self.mode {
            _ if self.leaving.is_some() => ActiveCommands::new([Confirm, Back, Discard]),
            _ if self.sync.error.is_some() => ActiveCommands::new([Back, KeepMine, TakeTheirs]),
            Mode::Painting => {
                ActiveCommands::new(commands::around_the_board()).with(BoardView::commands())
            }
            Mode::Letter(_) => {
                ActiveCommands::new([Back, Confirm, ToggleCapitals]).with(Command::MOVES)
            }
            Mode::Pack(pack) => pack.commands(),
            Mode::Level(form) | Mode::Share(ShareForm { form, .. }) if form.is_typing() => {
                form.commands()
            }
            Mode::Level(form) | Mode::Share(ShareForm { form, .. }) => {
                form.commands().with(commands::IN_FORMS)
            }
            Mode::Mods(mods) => mods.picker.commands(ctx),
            Mode::TrialOffer(_) => ActiveCommands::new([Confirm, Back]),
        };
        // The editor uses most letters, and a mark's letter can be any, so no key mutes here.
        active.exclusive()
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if let Some(exit) = self.leaving {
            return self.answer_leaving(exit, event, ctx);
        }
        if self.sync.error.is_some() {
            return self.handle_in_sync_error(event, ctx);
        }
        // Save before the user switches to a text editor or closes the tab.
        if event == Event::FocusLost {
            self.save_changes(ctx);
            return Transition::Stay;
        }
        let is_zoom = matches!(event.command(), Some(Command::ZoomIn | Command::ZoomOut));
        let command = if is_zoom { event.command() } else { event.pressed() };
        match (&mut self.mode, command) {
            (Mode::Painting, Some(command))
                if commands::around_the_board().any(|it| it == command) =>
            {
                return self.execute(command, ctx);
            }
            (Mode::Painting, _) => {
                if self.view.handle(event, &mut self.document) {
                    self.is_tip_fresh &= !self.view.is_dragging() && event.command().is_none();
                    ctx.redraw();
                }
            }
            (Mode::Mods(mods), _) => {
                let transition = mods.picker.handle(event, ctx);
                ctx.warn(mods.write(&mut self.document).err());
                if matches!(transition, Transition::Pop) {
                    self.mode = Mode::Painting;
                }
            }
            (Mode::Pack(_), Some(Command::Back)) => {
                let share = Mode::Share(ShareForm::new());
                if let Mode::Pack(form) = std::mem::replace(&mut self.mode, share) {
                    self.closed_pack_form = Some(form);
                }
            }
            (Mode::Pack(pack), _) => pack.handle(event, &self.document, ctx),
            (_, Some(Command::Back)) => self.mode = Mode::Painting,
            (Mode::Letter(letters), _) => {
                if let Some(letter) = letters.handle(event, &self.checker.marks) {
                    self.view.brush.letter = letter;
                    self.mode = Mode::Painting;
                }
            }
            (Mode::TrialOffer(_), _) => {
                if event.pressed() == Some(Command::Confirm) {
                    self.set_medals(ctx);
                }
            }
            (_, Some(command)) if commands::IN_FORMS.contains(&command) => {
                return self.execute(command, ctx);
            }
            _ => return self.handle_in_form(event, ctx),
        }
        Transition::Stay
    }

    fn update(&mut self, elapsed: Duration, ctx: &mut Context) -> Transition {
        if let Mode::Mods(mods) = &mut self.mode {
            _ = mods.picker.update(elapsed, ctx);
            ctx.warn(mods.write(&mut self.document).err());
        }
        self.sync.write_in_background(&self.document, &ctx.store);
        // During a stroke, the map has changes that are not in the text yet.
        if self.view.is_dragging() {
            return Transition::Stay;
        }
        self.sync_files(elapsed, ctx);
        if self.last_state != self.state() {
            self.last_state = self.state();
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
        self.draw_screen(ui, ctx);
    }

    /// Reloads, because the level or its mods may have been changed during a test game.
    fn resume(&mut self, result: Option<ScreenResult>, ctx: &mut Context) {
        self.is_work_discarded = false;
        self.sync.reload(&mut self.document, &ctx.store);
        self.checker.check_again();
        if let Some(ScreenResult::MedalRun(run)) = result {
            self.offer_medals(*run, ctx);
        }
    }

    fn request(&self) -> Option<LoadRequest> {
        if self.sync.exists { Some(LoadRequest::new(self.document.path())) } else { None }
    }

    fn file_moved(&mut self, from: &Path, to: &Path, ctx: &mut Context) {
        if self.document.path() == from {
            self.sync.follow(to.into(), &mut self.document, &ctx.store);
        }
    }

    fn take_image(&mut self, png: &[u8], ctx: &mut Context) -> bool {
        let Mode::Pack(pack) = &mut self.mode else { return false };
        pack.take_cover(png, ctx);
        true
    }

    fn may_close(&mut self, ctx: &mut Context) -> bool {
        self.is_work_discarded || !matches!(self.try_to_leave(Exit::Program, ctx), Transition::Stay)
    }

    fn leave(&mut self, ctx: &mut Context) {
        if !self.is_work_discarded {
            self.finish_and_save(ctx);
        }
    }

    #[cfg(test)]
    fn edited(&self) -> Option<super::screen::Edited> {
        Some(super::screen::Edited {
            path: self.document.path().into(),
            text: self.document.text().clone(),
            is_unsaved: self.sync.is_unsaved(&self.document),
            board: self.view.viewport.board(),
        })
    }
}
