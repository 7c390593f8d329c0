//! Drives screens in tests as a front end would, with a temporary user directory.

mod games;
mod pads;
mod speakers;

pub use games::game;
pub use pads::pad_button;
pub use speakers::{Heard, recording_speakers};

use super::{Context, Route, Shell};
use crate::render::{Canvas, Rgba};
use crate::store::Store;
use crate::ui::input::{DeviceEvent, Key, Keystroke, TouchPhase};
use crate::ui::{ClickTarget, Device, Point};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const PHONE: Device = Device { density: 1.0, has_touch: true, is_page: true };

/// Saves a file in the user's folder.
pub fn write(store: &Store, relative: &str, text: &str) -> PathBuf {
    let path = store.files.home().join(relative);
    store.files.write_with_folder(&path, text.as_bytes()).unwrap();
    path
}

/// Returns a press of `letter` with Ctrl.
pub fn shortcut(letter: char) -> DeviceEvent {
    DeviceEvent::Key(Keystroke { ctrl: true, ..Keystroke::plain(Key::Char(letter)) })
}

/// The colour of any pixel that a screen has failed to draw.
pub const UNPAINTED: u32 = 0xff00fe;

pub struct Driver {
    pub shell: Shell,
    pub canvas: Canvas,
    _folder: Option<TempDir>,
}

impl Driver {
    /// Creates a driver. `first` returns the first screen, and may write files before that.
    pub fn new(first: impl FnOnce(&mut Context) -> Route) -> Self {
        let folder = TempDir::new().unwrap();
        let driver = Self::with_store(Store::at("home", folder.path()), first);
        Self { _folder: Some(folder), ..driver }
    }

    /// Like [`Self::new`], but on a given store, which may be another driver's.
    pub fn with_store(store: Store, first: impl FnOnce(&mut Context) -> Route) -> Self {
        let mut ctx = Context::new(store, Box::new(drop));
        let route = first(&mut ctx);
        Self { shell: Shell::new(ctx, route), canvas: Canvas::new(1280, 720), _folder: None }
    }

    pub fn at(route: Route) -> Self {
        Self::new(|_| route)
    }

    pub fn store(&self) -> &Store {
        &self.shell.ctx.store
    }

    pub fn write(&self, relative: &str, text: &str) -> PathBuf {
        write(self.store(), relative, text)
    }

    /// Presses keys by name, with spaces between: `"Down Down Enter"`.
    pub fn keys(&mut self, names: &str) {
        for name in names.split(' ') {
            self.shell.handle(DeviceEvent::press(Key::from_name(name).unwrap()));
        }
    }

    /// Binds commands to keys, both by their names in the preferences file.
    pub fn rebind(&mut self, bindings: &[(&str, &str)]) {
        let keys = bindings.iter().map(|&(command, key)| (command.into(), vec![key.into()]));
        self.shell.ctx.change_preferences(|it| it.keys = keys.collect());
    }

    pub fn type_text(&mut self, text: &str) {
        for c in text.chars() {
            self.shell.handle(DeviceEvent::press(Key::typing(c)));
            self.shell.handle(DeviceEvent::Typed(c));
        }
    }

    pub fn draw(&mut self) {
        self.canvas.reset(self.canvas.width(), self.canvas.height());
        self.canvas.fill(self.canvas.bounds(), Rgba::hex(UNPAINTED));
        self.shell.draw(&mut self.canvas);
    }

    /// Draws the screen, finds `target` in it and clicks there.
    #[track_caller]
    pub fn click(&mut self, target: ClickTarget) {
        self.draw();
        let (width, height) = (self.canvas.width() as i32, self.canvas.height() as i32);
        let at = (0..height)
            .step_by(4)
            .flat_map(|y| (0..width).step_by(4).map(move |x| Point { x, y }))
            .find(|&at| self.shell.input.hit_map.at(at) == Some(target))
            .unwrap_or_else(|| panic!("{target:?} is not on the screen"));
        self.shell.handle(DeviceEvent::MouseDown(at));
        self.shell.handle(DeviceEvent::MouseUp(at));
    }

    /// Switches to a device with a screen of this size, in CSS pixels.
    pub fn on(&mut self, device: Device, (width, height): (usize, usize)) {
        let pixels = |length| (length as f32 * device.density) as usize;
        self.shell.ctx.device = device;
        self.canvas = Canvas::new(pixels(width), pixels(height));
        self.draw();
    }

    #[track_caller]
    pub fn middle_of(&mut self, target: ClickTarget) -> (i32, i32) {
        self.draw();
        let found = self.shell.input.hit_map.targets.iter().find(|it| it.1 == target);
        let (x, y) = found.unwrap_or_else(|| panic!("{target:?} is not on the screen")).0.center();
        (x as i32, y as i32)
    }

    pub fn finger(&mut self, finger: u32, phase: TouchPhase, (x, y): (i32, i32)) {
        self.shell.handle(DeviceEvent::Touch { finger, phase, at: Point { x, y } });
    }

    /// Puts a finger on the first point and moves it through the others, without lifting it.
    pub fn drag(&mut self, points: &[(i32, i32)]) {
        self.finger(0, TouchPhase::Down, points[0]);
        points[1..].iter().for_each(|&at| self.finger(0, TouchPhase::Move, at));
    }

    #[track_caller]
    pub fn tap(&mut self, target: ClickTarget) {
        let (x, y) = self.middle_of(target);
        self.drag(&[(x, y), (x + 3, y - 4)]);
        self.finger(0, TouchPhase::Up, (x + 3, y - 4));
    }

    /// Runs updates until `holds` is true, to let other threads finish. No time passes on the
    /// screen's clock.
    #[track_caller]
    pub fn wait_until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed().as_secs() < 60, "gave up at {:?}", self.shell.title());
            std::thread::sleep(Duration::from_millis(2));
            self.shell.update(Duration::ZERO);
        }
    }

    /// Returns the text of the newest toast, or an empty string.
    pub fn toast(&self) -> &str {
        self.shell.ctx.toasts.showing().last().map_or("", |toast| &toast.text)
    }
}
