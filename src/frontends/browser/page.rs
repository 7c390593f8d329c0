//! The screens, their files, and what the script must be told of both.

use super::messages::{FoundReason, FromModule, PaneProblem, State, ToModule};
use super::opening::Inbox;
use super::storage::BrowserStorage;
use super::{clipboard, keys};
use crate::frontends::pane::{Pane, bring_old_edits_into_yours};
use crate::platform::{self, emit};
use crate::render::Canvas;
use crate::screens::{Context, Route, Shell};
use crate::script::Message;
use crate::store::Store;
use crate::store::memory::MovedFile;
use crate::text::Problem;
use crate::ui::input::{DeviceEvent, TouchPhase};
use crate::ui::{Point, sound};
use std::arch::wasm32::{u8x16_shuffle, u32x4, u32x4_splat, v128};
use std::sync::Arc;
use std::time::Duration;

/// The longest that a still screen goes without an update.
const LONGEST_REST: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Page {
    storage: BrowserStorage,
    /// `None` until the page has started.
    shell: Option<Shell>,
    inbox: Inbox,
    /// `None` while it is closed.
    pane: Option<Pane>,
    canvas: Canvas,
    pixels: Vec<v128>,
    /// As the script last heard it.
    told: State,
}

impl Page {
    pub fn receive(&mut self, input: ToModule, bytes: Vec<u8>) {
        let outcome = self.obey(input, bytes);
        self.report(outcome);
    }

    fn report(&mut self, outcome: Result<(), Problem>) {
        if let Err(problem) = outcome {
            emit(&FromModule::Notice { text: problem.to_string() }, &[]);
            self.shell.iter_mut().for_each(|shell| shell.ctx.warn(problem.clone()));
        }
    }

    fn obey(&mut self, input: ToModule, bytes: Vec<u8>) -> Result<(), Problem> {
        let memory = &self.storage.memory;
        match (input, &mut self.shell, &mut self.pane) {
            (ToModule::BundledFiles, ..) => platform::bundle::set_bundled_files(bytes),
            (ToModule::Found { reason, files }, ..) => {
                let is_everything = matches!(reason, FoundReason::Everything);
                let moved = self.storage.take_files(reason, files, &bytes);
                self.follow_moves(moved);
                if is_everything && let Some(shell) = &mut self.shell {
                    // The storage may have been slow to answer, or an older page may have used it.
                    shell.ctx.store.drafts.apply_all();
                    bring_old_edits_into_yours(&mut shell.ctx);
                }
            }
            (ToModule::Stored { batch }, ..) => memory.batch_stored(batch),
            (ToModule::NotStored { batch }, ..) => memory.batch_failed(batch),
            (ToModule::NotFetched, ..) => memory.fail_fetch(),
            (ToModule::Rescued, ..) => {
                let moved = memory.requeue(&String::from_utf8_lossy(&bytes));
                self.follow_moves(moved);
            }
            (ToModule::Start { has_link }, shell, _) => {
                let shell = shell.insert(Shell::new(context(self.storage.store()), Route::Title));
                platform::set_blank_page(&String::from_utf8_lossy(&bytes));
                let opened = if has_link { Ok(()) } else { self.inbox.open_own_contents(shell) };
                bring_old_edits_into_yours(&mut shell.ctx);
                return opened;
            }
            (ToModule::Device { density, has_touch }, Some(shell), _) => {
                (shell.ctx.device.density, shell.ctx.device.has_touch) = (density, has_touch);
                shell.ctx.redraw();
            }
            (ToModule::Open { name, is_last }, Some(shell), _) => {
                self.inbox.add(name, bytes);
                if is_last {
                    return self.inbox.open_dropped(shell);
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
            (ToModule::Blur, Some(shell), _) => shell.handle(DeviceEvent::FocusLost),
            (ToModule::Hidden, Some(shell), _) => {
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
            (ToModule::DownloadPage, Some(shell), Some(pane)) => pane.save_page(shell),
            (ToModule::AskForLink, Some(shell), _) => {
                shell.replay().inspect(|it| emit(&FromModule::Link, it.to_text().as_bytes()));
            }
            (ToModule::Paste, Some(shell), _) => clipboard::paste(shell, &bytes),
            (ToModule::ClipboardRefused { is_paste }, ..) => {
                return Err(clipboard::refusal(is_paste));
            }
            (ToModule::Reply { worker }, ..) => platform::deliver(worker, Some(bytes)),
            (ToModule::Lost { worker }, ..) => platform::deliver(worker, None),
            // It is for a shell that has not started, or a pane that has closed.
            _ => {}
        }
        Ok(())
    }

    fn follow_moves(&mut self, moved: Vec<MovedFile>) {
        let Some(shell) = &mut self.shell else { return };
        for MovedFile { from, to } in moved {
            shell.file_moved(&from, &to);
        }
    }

    /// How long nothing will happen; `None` if there is a picture to draw.
    pub fn update(&mut self, elapsed: Duration) -> Option<Duration> {
        let Some(shell) = &mut self.shell else { return Some(LONGEST_REST) };
        let opened = self.inbox.update(shell);
        shell.update(elapsed);
        if let Some(pane) = &mut self.pane
            && pane.update(shell)
        {
            let selected = pane.take_selected();
            emit(
                &FromModule::Files { files: pane.files(), selected, is_yours: pane.is_yours() },
                &[],
            );
        }
        self.storage.update(elapsed);
        let state = state(shell, self.pane.as_ref());
        if state != self.told {
            emit(&FromModule::State(&state), &[]);
            self.told = state;
        }
        let rest = shell.next_update().unwrap_or(LONGEST_REST).min(LONGEST_REST);
        let rest = (!shell.needs_redraw()).then_some(rest);
        self.report(opened);
        rest
    }

    pub fn draw(&mut self, width: usize, height: usize) -> &[v128] {
        self.canvas.resize(width, height);
        self.shell.iter_mut().for_each(|shell| shell.draw(&mut self.canvas));
        let (fours, rest) = self.canvas.pixels().as_chunks();
        let mut last = [0; 4];
        last[..rest.len()].copy_from_slice(rest);
        self.pixels.resize(fours.len() + 1, u32x4_splat(0));
        self.pixels.iter_mut().zip(fours).for_each(|(out, four)| *out = to_rgba(four));
        self.pixels[fours.len()] = to_rgba(&last);
        &self.pixels
    }
}

/// Four pixels in one instruction, which the compiler does not find by itself.
fn to_rgba(&[a, b, c, d]: &[u32; 4]) -> v128 {
    let (pixels, opaque) = (u32x4(a, b, c, d), u32x4_splat(u32::MAX));
    u8x16_shuffle::<2, 1, 0, 16, 6, 5, 4, 16, 10, 9, 8, 16, 14, 13, 12, 16>(pixels, opaque)
}

fn context(store: Store) -> Context {
    let play = |name: &str, gain: f32| {
        let samples = sound::samples(name).into_iter().flat_map(|it| (it * gain).to_le_bytes());
        emit(&FromModule::Sound, &samples.collect::<Vec<u8>>());
    };
    let mut ctx = Context::new(store, Box::new(play));
    ctx.device.is_page = true;
    ctx.name_file = name_file;
    ctx.clipboard = Box::new(clipboard::BrowserClipboard);
    ctx.console = Arc::new(|message| {
        let text = match message {
            Message::Print(text) => text,
            Message::Problem(problem) => problem.report(false),
        };
        emit(&FromModule::Print { text }, &[]);
    });
    ctx
}

/// A page has no folders to show, so a file goes by its path within the folder of its kind.
fn name_file(file: &str) -> String {
    let in_home = file.strip_prefix("/home/").and_then(|rest| rest.split_once('/'));
    in_home.map_or(file, |(_, name)| name).into()
}

/// With no finger, it is the mouse.
fn point(shell: &mut Shell, phase: TouchPhase, at: Point, finger: Option<u32>) {
    match (finger, phase) {
        (Some(finger), _) => shell.handle(DeviceEvent::Touch { finger, phase, at }),
        (None, TouchPhase::Down) => shell.handle(DeviceEvent::MouseDown(at)),
        (None, TouchPhase::Move) => shell.handle(DeviceEvent::MouseMove(at)),
        (None, TouchPhase::Up | TouchPhase::Cancel) => shell.handle(DeviceEvent::MouseUp(at)),
    }
}

fn state(shell: &Shell, pane: Option<&Pane>) -> State {
    let show = shell.game_view();
    let problem = show.as_ref().and_then(|show| show.problem);
    let is_watching = show.as_ref().is_some_and(|show| show.playback_bar.is_some());
    let placed = problem.map(|problem| shell.ctx.placed(problem));
    let status = match problem.zip(placed.as_ref()) {
        Some((whole, short)) => shell.status().replace(&whole.to_string(), &short.to_string()),
        None => shell.status(),
    };
    let for_pane = |(problem, pane): (&Problem, &Pane)| {
        let file = problem.file.as_deref().unwrap_or_default();
        PaneProblem {
            file: pane.label_of(file).map_or_else(|| name_file(file), String::from),
            line: problem.line,
            message: problem.message.clone(),
        }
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
        problem: problem.zip(pane).map(for_pane),
    }
}
