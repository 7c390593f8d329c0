//! The module's side of the page: it passes the script's messages to the shell, the storage and the
//! pane, and sends back what has changed.

use super::messages::{FoundReason, FromModule, State, ToModule};
use super::opening::Inbox;
use super::picture::Picture;
use super::speakers::BrowserSpeakers;
use super::storage::BrowserStorage;
use super::{clipboard, keys};
use crate::frontends::pane::{Pane, migrate_old_edits};
use crate::platform::{self, emit};
use crate::screens::{Context, Route, Shell};
use crate::script::Message;
use crate::store::Store;
use crate::store::memory::MovedFile;
use crate::text::Problem;
use crate::ui::Point;
use crate::ui::input::{DeviceEvent, PadId, PadReport, TouchPhase};
use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

/// The longest time between two updates while nothing is animating.
const MAX_UPDATE_INTERVAL: Duration = Duration::from_millis(100);

thread_local! {
    /// The warnings that mods have caused since the last update, for the pane to underline.
    static WARNINGS: RefCell<Vec<Problem>> = RefCell::default();
}

#[derive(Default)]
pub struct Page {
    storage: BrowserStorage,
    /// It is `None` until the page has started.
    shell: Option<Shell>,
    inbox: Inbox,
    /// The Mod pane, or `None` while it is closed.
    pane: Option<Pane>,
    pub picture: Picture,
    /// The state that was last sent to the script.
    sent_state: State,
}

impl Page {
    pub fn receive(&mut self, input: ToModule, bytes: Vec<u8>) {
        let outcome = self.handle(input, bytes);
        self.report(outcome);
    }

    fn report(&mut self, outcome: Result<(), Problem>) {
        if let Err(problem) = outcome {
            emit(&FromModule::Notice { text: problem.to_string() }, &[]);
            if let Some(shell) = &mut self.shell {
                shell.ctx.warn(problem);
            }
        }
    }

    fn handle(&mut self, input: ToModule, bytes: Vec<u8>) -> Result<(), Problem> {
        let memory = &self.storage.memory;
        match (input, &mut self.shell, &mut self.pane) {
            (ToModule::BundledFiles, ..) => platform::bundle::set_bundled_files(bytes),
            (ToModule::Found { reason, files }, ..) => {
                let is_everything = matches!(reason, FoundReason::Everything);
                let moved = self.storage.take_files(reason, files, &bytes);
                self.follow_moves(moved);
                if is_everything && let Some(shell) = &mut self.shell {
                    // The storage may have answered only after the start, or an older page may have
                    // written to it since.
                    shell.ctx.store.drafts.apply_all();
                    migrate_old_edits(&mut shell.ctx);
                }
            }
            (ToModule::Stored { batch }, ..) => memory.batch_stored(batch),
            (ToModule::NotStored { batch }, ..) => memory.batch_failed(batch),
            (ToModule::NotFetched, ..) => memory.fail_fetch(),
            (ToModule::Rescued, ..) => {
                let moved = memory.requeue(&String::from_utf8_lossy(&bytes));
                self.follow_moves(moved);
            }
            (ToModule::Start { has_link, may_block_downloads }, shell, _) => {
                let shell = shell.insert(Shell::new(context(self.storage.store()), Route::Title));
                shell.ctx.may_block_downloads = may_block_downloads;
                platform::set_blank_page(&String::from_utf8_lossy(&bytes));
                let opened = if has_link { Ok(()) } else { self.inbox.open_own_contents(shell) };
                migrate_old_edits(&mut shell.ctx);
                return opened;
            }
            (ToModule::Device { density, has_touch }, Some(shell), _) => {
                shell.ctx.device.density = density;
                shell.ctx.device.has_touch = has_touch;
                // This message also follows whatever erases the page's canvas.
                self.picture = Picture::default();
                shell.ctx.redraw();
            }
            (ToModule::Open { name, is_last, pane_file }, Some(shell), pane) => {
                self.inbox.dropped.push((name, bytes));
                if is_last {
                    let added = match pane.as_mut().zip(pane_file) {
                        Some((pane, file)) => {
                            pane.take_dropped(&file, &mut self.inbox.dropped, shell)
                        }
                        None => Ok(()),
                    };
                    return added.and(self.inbox.open_dropped(shell));
                }
            }
            (ToModule::Key(press), Some(shell), _) => press.send(shell),
            (ToModule::Layout { marks, is_apple }, Some(shell), _) => {
                keys::set_layout(shell, &marks, is_apple)
            }
            (ToModule::Pointer { phase, x, y, finger }, Some(shell), _) => {
                point(shell, phase, Point { x, y }, finger)
            }
            (ToModule::Wheel { notches }, Some(shell), _) => {
                shell.handle(DeviceEvent::Wheel(notches))
            }
            (ToModule::Pad { index, state }, Some(shell), _) => shell
                .handle_pad(PadReport { id: PadId(index.into()), state: state.map(Into::into) }),
            (ToModule::Blur, Some(shell), _) => shell.handle(DeviceEvent::FocusLost),
            (ToModule::Hidden { is_closing }, Some(shell), _) => {
                if is_closing {
                    shell.save_before_closing();
                }
                shell.handle(DeviceEvent::FocusLost);
                memory.hurry();
                self.storage.update(Duration::ZERO);
                self.storage.rescue();
            }
            (ToModule::OpenPane, Some(shell), pane) => *pane = Some(Pane::new(&shell.ctx.store)),
            (ToModule::ClosePane, _, pane) => *pane = None,
            (ToModule::Edit { file }, Some(shell), Some(pane)) => {
                return pane.edit(&file, &String::from_utf8_lossy(&bytes), shell);
            }
            (ToModule::NewMod, Some(shell), Some(pane)) => return pane.add_starter(shell),
            (ToModule::NewFile { file, name }, Some(shell), Some(pane)) => {
                return pane.add_file(&file, &name, shell);
            }
            (ToModule::RenameFile { file, name }, Some(shell), Some(pane)) => {
                return pane.rename(&file, &name, shell);
            }
            (ToModule::DeleteFile { file }, Some(shell), Some(pane)) => {
                return pane.delete(&file, shell);
            }
            (ToModule::DownloadFile { file }, Some(shell), Some(pane)) => {
                return pane.download(&file, shell);
            }
            (ToModule::AskForBuiltInMods, ..) => {
                emit(&FromModule::BuiltInMods { files: Pane::built_in_files() }, &[])
            }
            (ToModule::DownloadPage, Some(shell), Some(pane)) => pane.save_page(shell),
            (ToModule::DownloadBlocked { name }, Some(shell), _) => {
                shell.ctx.toasts.clear();
                let cause = "this site blocks downloads. Open the game in a tab of its own.";
                return Err(Problem::error(format!("{name} was not downloaded: {cause}")));
            }
            (ToModule::AskForLink, Some(shell), _) => shell.ask_for_link(),
            (ToModule::Paste, Some(shell), _) => clipboard::paste(shell, &bytes),
            (ToModule::ClipboardRefused { is_paste }, Some(shell), _) => {
                clipboard::refused(shell, is_paste)?;
            }
            (ToModule::Reply { worker }, ..) => platform::deliver(worker, Some(bytes)),
            (ToModule::Lost { worker }, ..) => platform::deliver(worker, None),
            // The message is for a shell that has not started, or for a pane that has closed.
            _ => {}
        }
        if let Some(text) = self.shell.as_mut().and_then(|shell| shell.jobs.link.take()) {
            emit(&FromModule::Link, text.as_bytes());
        }
        Ok(())
    }

    fn follow_moves(&mut self, moved: Vec<MovedFile>) {
        let Some(shell) = &mut self.shell else { return };
        for MovedFile { from, to } in moved {
            shell.file_moved(&from, &to);
        }
    }

    /// Returns how long the script can wait before the next update, or `None` if a frame must be drawn.
    pub fn update(&mut self, elapsed: Duration) -> Option<Duration> {
        let Some(shell) = &mut self.shell else { return Some(MAX_UPDATE_INTERVAL) };
        let opened = self.inbox.update(shell);
        shell.update(elapsed);
        let warnings = WARNINGS.take();
        if let Some(pane) = &mut self.pane {
            if pane.update(shell) {
                send_files(pane);
            }
            warnings.into_iter().for_each(|warning| pane.add_warning(warning));
        }
        self.storage.update(elapsed);
        let state = state(shell, self.pane.as_ref());
        if state != self.sent_state {
            emit(&FromModule::State(&state), &[]);
            self.sent_state = state;
        }
        let rest = shell.next_update().unwrap_or(MAX_UPDATE_INTERVAL).min(MAX_UPDATE_INTERVAL);
        let rest = if shell.needs_redraw() { None } else { Some(rest) };
        self.report(opened);
        rest
    }

    pub fn draw(&mut self, width: usize, height: usize) {
        if let Some(shell) = &mut self.shell {
            self.picture.draw(width, height, |canvas| shell.draw(canvas));
        }
    }
}

fn send_files(pane: &mut Pane) {
    let selection = pane.take_selection();
    let message = FromModule::Files {
        files: pane.files(),
        selected: selection.as_ref().map(|selection| &*selection.label),
        is_renamed: selection.as_ref().is_some_and(|selection| selection.is_renamed),
        is_yours: pane.is_yours(),
    };
    emit(&message, &[]);
}

fn context(store: Store) -> Context {
    let mut speakers = BrowserSpeakers::default();
    let mut ctx = Context::new(store, Box::new(move |command| speakers.obey(command)));
    ctx.device.is_page = true;
    ctx.display_file_name = display_file_name;
    ctx.clipboard = Box::new(clipboard::BrowserClipboard);
    ctx.console = Arc::new(|message| {
        let text = match message {
            Message::Print(text) => text,
            Message::Problem(problem) => {
                if !problem.is_error() {
                    WARNINGS.with_borrow_mut(|warnings| warnings.push(problem.clone()));
                }
                problem.report(false)
            }
        };
        emit(&FromModule::Print { text }, &[]);
    });
    ctx
}

/// Shortens a path to its part inside `levels`, `scripts` or the like, since a page has no
/// directories to show.
fn display_file_name(file: &str) -> String {
    let in_home = file.strip_prefix("/home/").and_then(|rest| rest.split_once('/'));
    in_home.map_or(file, |(_, name)| name).into()
}

/// Passes on a pointer event, which comes from the mouse if `finger` is `None`.
fn point(shell: &mut Shell, phase: TouchPhase, at: Point, finger: Option<u32>) {
    match (finger, phase) {
        (Some(finger), _) => shell.handle(DeviceEvent::Touch { finger, phase, at }),
        (None, TouchPhase::Down) => shell.handle(DeviceEvent::MouseDown(at)),
        (None, TouchPhase::Move) => shell.handle(DeviceEvent::MouseMove(at)),
        (None, TouchPhase::Up | TouchPhase::Cancel) => shell.handle(DeviceEvent::MouseUp(at)),
    }
}

fn state(shell: &Shell, pane: Option<&Pane>) -> State {
    let view = shell.game_view();
    let problem = view.as_ref().and_then(|view| view.problem);
    let is_watching = view.as_ref().is_some_and(|view| view.playback_bar.is_some());
    let placed = problem.map(|problem| shell.ctx.with_display_name(problem));
    let status = match problem.zip(placed.as_ref()) {
        Some((whole, short)) => shell.status().replace(&whole.to_string(), &short.to_string()),
        None => shell.status(),
    };
    State {
        title: shell.title(),
        status,
        shows_status: is_watching || problem.is_some(),
        theme: shell.ctx.theme().name,
        has_game: shell.header().is_some(),
        has_files: Pane::is_available(shell),
        write_state: shell.ctx.store.files.write_state(),
        is_pointing: shell.is_pointing(),
        wants_text: shell.wants_text(),
        plays_with_ctrl: shell.keymap().plays_with_ctrl(),
        problems: pane.map(|pane| pane.problems(shell)).unwrap_or_default(),
    }
}
