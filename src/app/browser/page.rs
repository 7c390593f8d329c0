//! The screens, their files, and what the script must be told of both.

use super::messages::{FromModule, PaneProblem, State, ToModule};
use super::pane::{self, Pane};
use super::{clipboard, keys, opening};
use crate::app::{Context, Event, Point, Route, Shell, TouchPhase, sound};
use crate::platform::{self, emit};
use crate::render::Canvas;
use crate::script::Message;
use crate::store::{Memory, Store, StoredFile};
use crate::text::Problem;
use std::arch::wasm32::{u8x16_shuffle, u32x4, u32x4_splat, v128};
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

/// The longest that a still screen goes without an update.
const LONGEST_REST: Duration = Duration::from_millis(100);
/// A recording grows on most ticks, and is stored whole each time.
const STORE_EVERY: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Page {
    memory: Memory,
    /// `None` until the stored files have come.
    shell: Option<Shell>,
    pane: Option<Pane>,
    canvas: Canvas,
    pixels: Vec<v128>,
    /// As the script last heard it.
    told: State,
    since_stored: Duration,
}

impl Page {
    pub fn receive(&mut self, input: ToModule, bytes: &[u8]) {
        if let Err(problem) = self.obey(input, bytes) {
            emit(&FromModule::Notice { text: problem.to_string() }, &[]);
            self.shell.iter_mut().for_each(|shell| shell.ctx.warn(problem.clone()));
        }
    }

    fn obey(&mut self, input: ToModule, bytes: &[u8]) -> Result<(), Problem> {
        match (input, &mut self.shell, &self.pane) {
            (ToModule::Stored { path, modified }, ..) => {
                self.store_changes();
                let modified = UNIX_EPOCH + Duration::from_millis(modified);
                _ = self.memory.put(path, StoredFile { bytes: bytes.into(), modified });
                // The storage has it already.
                self.memory.take_changes();
            }
            (ToModule::Start { has_link }, shell, _) => {
                let shell = shell.insert(Shell::new(context(&self.memory), Route::Title));
                platform::set_blank_page(&String::from_utf8_lossy(bytes));
                if !has_link {
                    opening::own_contents(shell)?;
                }
            }
            (ToModule::Device { density, has_touch }, Some(shell), _) => {
                (shell.ctx.device.density, shell.ctx.device.has_touch) = (density, has_touch);
                shell.ctx.redraw();
            }
            (ToModule::Open { name, is_last }, Some(shell), _) => {
                let route = opening::take_in(&mut shell.ctx, &name, bytes)?;
                if is_last {
                    shell.open(route);
                }
            }
            (ToModule::Key(press), Some(shell), _) => press.send(shell),
            (ToModule::Layout { marks, is_apple }, Some(shell), _) => {
                keys::set_layout(shell, &marks, is_apple)
            }
            (ToModule::Pointer { phase, x, y, finger }, Some(shell), _) => {
                point(shell, phase, Point { x, y }, finger)
            }
            (ToModule::Wheel { notches }, Some(shell), _) => shell.handle(Event::Wheel(notches)),
            (ToModule::Blur, Some(shell), _) => {
                shell.handle(Event::FocusLost);
                self.store_changes();
            }
            (ToModule::OpenPane, Some(shell), pane) => {
                if pane.as_ref().is_none_or(|pane| pane.depth != shell.depth())
                    && let Some(header) = shell.header().cloned()
                {
                    self.pane = Some(Pane::open(header, shell)?);
                }
            }
            (ToModule::Edit { file }, Some(shell), Some(pane)) => {
                pane.edit(&shell.ctx.store, &file, bytes)?
            }
            (ToModule::KeepMod { file, name }, Some(shell), Some(pane)) => {
                pane.keep_mod(&mut shell.ctx, &file, &name)?
            }
            (ToModule::Revert, Some(shell), Some(pane)) => {
                pane.revert(&shell.ctx.store, &self.memory)?
            }
            (ToModule::DownloadPage, Some(shell), Some(pane)) => {
                pane.download_page(&mut shell.ctx)?
            }
            (ToModule::AskForLink, Some(shell), _) => {
                shell.replay().inspect(|it| emit(&FromModule::Link, it.to_text().as_bytes()));
            }
            (ToModule::Paste, Some(shell), _) => clipboard::paste(shell, bytes),
            (ToModule::ClipboardRefused { is_paste }, ..) => {
                return Err(clipboard::refusal(is_paste));
            }
            (ToModule::Reply { worker }, ..) => platform::deliver(worker, Some(bytes.into())),
            (ToModule::Lost { worker }, ..) => platform::deliver(worker, None),
            // It is for a shell that has not started, or a pane that has closed.
            _ => {}
        }
        Ok(())
    }

    /// How long nothing will happen; `None` if there is a picture to draw.
    pub fn update(&mut self, elapsed: Duration) -> Option<Duration> {
        let Some(shell) = &mut self.shell else { return Some(LONGEST_REST) };
        shell.update(elapsed);
        self.pane.take_if(|pane| shell.depth() < pane.depth);
        let state = state(shell, self.pane.is_some());
        let rest = shell.next_update().unwrap_or(LONGEST_REST).min(LONGEST_REST);
        let rest = (!shell.needs_redraw()).then_some(rest);
        self.since_stored += elapsed;
        if self.since_stored >= STORE_EVERY || state.title != self.told.title {
            self.store_changes();
        }
        if state != self.told {
            emit(&FromModule::State(&state), &[]);
            self.told = state;
        }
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

    /// Keeps the user's folder in the browser's storage. An export is downloaded instead.
    fn store_changes(&mut self) {
        self.since_stored = Duration::ZERO;
        let store = Store::in_memory(&self.memory);
        for (file, contents) in self.memory.take_changes() {
            let path = &*file.to_string_lossy();
            match (contents, file.starts_with(store.exports_folder())) {
                (Some(StoredFile { bytes, .. }), true) => {
                    let name = &*file.file_name().unwrap_or_default().to_string_lossy();
                    emit(&FromModule::Download { name }, &bytes);
                    self.memory.forget(&file);
                }
                _ if !file.starts_with(store.home()) => {}
                (Some(StoredFile { bytes, modified }), _) => {
                    let modified = modified.duration_since(UNIX_EPOCH).unwrap_or_default();
                    let modified = modified.as_millis() as u64;
                    emit(&FromModule::Store { path, modified }, &bytes);
                }
                (None, _) => emit(&FromModule::Remove { path }, &[]),
            }
        }
    }
}

/// Four pixels in one instruction, which the compiler does not find by itself.
fn to_rgba(&[a, b, c, d]: &[u32; 4]) -> v128 {
    let (pixels, opaque) = (u32x4(a, b, c, d), u32x4_splat(u32::MAX));
    u8x16_shuffle::<2, 1, 0, 16, 6, 5, 4, 16, 10, 9, 8, 16, 14, 13, 12, 16>(pixels, opaque)
}

fn context(memory: &Memory) -> Context {
    let play = |name: &str, gain: f32| {
        let samples = sound::samples(name).into_iter().flat_map(|it| (it * gain).to_le_bytes());
        emit(&FromModule::Sound, &samples.collect::<Vec<u8>>());
    };
    let mut ctx = Context::new(Store::in_memory(memory), Box::new(play));
    ctx.device.is_page = true;
    ctx.name_file = pane::name_file;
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

/// With no finger, it is the mouse.
fn point(shell: &mut Shell, phase: TouchPhase, at: Point, finger: Option<u32>) {
    match (finger, phase) {
        (Some(finger), _) => shell.touch(finger, phase, at),
        (None, TouchPhase::Down) => shell.handle(Event::MouseDown(at)),
        (None, TouchPhase::Move) => shell.handle(Event::MouseMove(at)),
        (None, TouchPhase::Up | TouchPhase::Cancel) => shell.handle(Event::MouseUp(at)),
    }
}

fn state(shell: &Shell, has_pane: bool) -> State {
    let show = shell.show();
    let problem = show.as_ref().and_then(|show| show.problem);
    let is_watching = show.as_ref().is_some_and(|show| show.transport.is_some());
    let placed = problem.map(|problem| shell.ctx.placed(problem));
    let status = match problem.zip(placed.as_ref()) {
        Some((whole, short)) => shell.status().replace(&whole.to_string(), &short.to_string()),
        None => shell.status(),
    };
    let for_pane = |problem: Problem| PaneProblem {
        file: problem.file.clone().unwrap_or_default(),
        line: problem.line,
        message: problem.message.clone(),
    };
    State {
        title: shell.title(),
        status,
        shows_status: is_watching || problem.is_some(),
        theme: shell.ctx.theme().name,
        has_game: shell.header().is_some(),
        has_pane,
        is_pointing: shell.is_pointing(),
        wants_text: shell.wants_text(),
        plays_with_ctrl: shell.plays_with_ctrl(),
        problem: placed.filter(|_| has_pane).map(for_pane),
    }
}
