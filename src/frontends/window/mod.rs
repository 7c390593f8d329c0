//! The front end that shows the screens in a window, through minifb.

#[cfg(any(windows, target_os = "macos", test))]
mod callback;
mod inbox;
mod pads;
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "x11.rs")]
mod system;
#[cfg(not(any(windows, target_os = "macos")))]
mod xim;

use super::signals;
use crate::render::{Framebuffer, Image, Rect};
use crate::screens::Shell;
use crate::text::Problem;
use crate::ui::Point;
use crate::ui::input::{DeviceEvent, Layout, PadState};
use inbox::WindowEvent;
use minifb::{CursorStyle, MouseMode, ScaleMode, WindowOptions};
use pads::PadReader;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use system::WindowSystem;

/// A width and a height. A window's are in pixels, but on macOS in points.
type Size = (usize, usize);

/// The default size, at a density of 1.
const DEFAULT_SIZE: Size = (1280, 720);
const SMALLEST: Size = (480, 360);
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// How often the keyboard's layout is polled between key presses.
const LAYOUT_POLL_INTERVAL: Duration = Duration::from_millis(250);

/// The parts of each window system that minifb leaves out or gets wrong. An implementation puts all
/// input in the [`inbox`].
trait Platform: Sized {
    /// How minifb fits a frame to the window.
    const SCALE_MODE: ScaleMode = ScaleMode::UpperLeft;

    /// Connects to the window system, or returns why no window can open. Call it before any other
    /// thread starts.
    fn connect() -> Result<Self, String>;

    /// Returns the size of the largest window that fits on the screen.
    fn room(&self) -> Size;

    /// Starts listening to a new window, and keeps it no smaller than [`SMALLEST`].
    fn attach(&mut self, window: &mut minifb::Window);

    /// Handles one pending event that minifb does not, and returns whether there was one. An input
    /// method gets the keys only while `wants_text` is set.
    fn listen(&mut self, wants_text: bool) -> bool;

    fn layout(&mut self) -> Layout;

    fn has_focus(&self, window: &mut minifb::Window) -> bool {
        window.is_active()
    }

    /// Returns the size of the window's content.
    fn size(&self, window: &minifb::Window) -> Size {
        window.get_size()
    }

    /// Returns the scale that the user has chosen for the screen, where a size is in pixels.
    fn density(&self) -> f32 {
        1.0
    }

    /// Returns how many pixels to draw for each unit of a size, where that is in points.
    fn pixels_per_point(&self) -> usize {
        1
    }

    fn is_full_screen(&self) -> bool;

    fn toggle_full_screen(&mut self);

    /// Shows `image`, which differs from the one before it only inside `changes`.
    fn present(
        &mut self,
        window: &mut minifb::Window,
        image: &Image,
        _changes: &[Rect],
    ) -> minifb::Result<()> {
        window.update_with_buffer(image.pixels(), image.width(), image.height())
    }

    /// Runs one pass of the main loop, and then frees what the system has allocated during it.
    fn with_cleanup<T>(pass: impl FnOnce() -> T) -> T {
        pass()
    }
}

/// A connection to the window system. The window appears in `run`, when its size is known.
pub struct Window(WindowSystem);

impl Window {
    /// Connects without printing anything. Call it before any other thread starts, such as the
    /// sound's, because only then can it set up input methods.
    pub fn open() -> Result<Self, Problem> {
        WindowSystem::connect().map(Self).map_err(cannot_open)
    }

    /// Runs until the shell closes or a signal asks to stop. Closing the window asks the shell to
    /// close.
    pub fn run(self, mut shell: Shell) -> Result<(), Problem> {
        let first = first_size(shell.ctx.preferences.window, self.0.room(), self.0.density());
        let mut window = OpenWindow::new(self.0, first)?;
        window.run(&mut shell)?;
        let last = window.size;
        // The size is saved only if the player changed it, and not if it was just cut to fit the
        // screen.
        if last != first
            && let (Ok(width), Ok(height)) = (last.0.try_into(), last.1.try_into())
        {
            shell.ctx.change_preferences(|it| it.window = Some((width, height)));
        }
        Ok(())
    }
}

fn first_size(saved: Option<(u16, u16)>, room: Size, density: f32) -> Size {
    let dense = |side: usize| (side as f32 * density) as usize;
    let usual = (dense(DEFAULT_SIZE.0), dense(DEFAULT_SIZE.1));
    let (width, height) = saved.map_or(usual, |(width, height)| (width.into(), height.into()));
    (width.min(room.0).max(SMALLEST.0), height.min(room.1).max(SMALLEST.1))
}

struct OpenWindow {
    system: WindowSystem,
    window: minifb::Window,
    framebuffer: Framebuffer,
    /// Whether the window may have lost its picture, so that all of it must be presented.
    is_blank: bool,
    pads: PadReader,
    /// The size that the window last had while it was not full screen.
    size: Size,
    pointer: Option<Point>,
    /// The wheel's movement that has not yet made a whole notch.
    wheel: f32,
    focus: Focus,
    layout_due: Instant,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    /// Without a window manager the focus may never come, although keys still arrive.
    NeverHad,
    Held,
    Lost,
}

impl OpenWindow {
    fn new(mut system: WindowSystem, size: Size) -> Result<Self, Problem> {
        let mut window = create(&mut system, size)?;
        window.update();
        let pointer = window.get_mouse_pos(MouseMode::Pass);
        let scale = system.pixels_per_point() as f32;
        Ok(Self {
            system,
            window,
            framebuffer: Framebuffer::default(),
            is_blank: true,
            pads: PadReader::start(),
            size,
            pointer: pointer.map(|(x, y)| Point { x: (x * scale) as i32, y: (y * scale) as i32 }),
            wheel: 0.0,
            focus: Focus::NeverHad,
            layout_due: Instant::now(),
        })
    }

    fn run(&mut self, shell: &mut Shell) -> Result<(), Problem> {
        let stop = signals::stop_requested();
        let mut title = String::new();
        let [mut updated, mut presented, mut frame_due] = [Instant::now(); 3];
        while shell.is_open() && !stop.load(Ordering::Relaxed) {
            if !self.window.is_open() {
                shell.quit();
                if !shell.is_open() {
                    break;
                }
                // The shell has a question to ask first. minifb cannot reopen a window, so it gets
                // a new one.
                self.window = create(&mut self.system, self.size)?;
                self.focus = Focus::NeverHad;
                self.is_blank = true;
                title.clear();
            }
            WindowSystem::with_cleanup(|| {
                self.window.update();
                self.send_events(shell);
            });
            let now = Instant::now();
            shell.update(now - std::mem::replace(&mut updated, now));
            // A change to a still picture is shown at once, not at the next frame's time.
            if now - presented > 2 * FRAME && shell.needs_redraw() {
                frame_due = now;
            }
            if now >= frame_due {
                // Late frames are dropped, not made up.
                frame_due = (frame_due + FRAME).max(now);
                if shell.needs_redraw() {
                    presented = now;
                }
                WindowSystem::with_cleanup(|| self.present(shell))?;
                if title != shell.title() {
                    title = shell.title();
                    WindowSystem::with_cleanup(|| self.window.set_title(&title));
                }
            }
            let wanted = shell.next_update().map(|wait| now + wait.min(FRAME));
            let wake = wanted.map_or(frame_due, |wanted| wanted.min(frame_due));
            std::thread::sleep(wake.saturating_duration_since(Instant::now()));
        }
        Ok(())
    }

    fn present(&mut self, shell: &mut Shell) -> Result<(), Problem> {
        let cursor = if shell.is_pointing() { CursorStyle::OpenHand } else { CursorStyle::Arrow };
        self.window.set_cursor_style(cursor);
        let size = self.system.size(&self.window);
        let scale = self.system.pixels_per_point();
        let (width, height) = (size.0 * scale, size.1 * scale);
        let shown = self.framebuffer.image();
        let resized = (width, height) != (shown.width(), shown.height());
        if width == 0 || height == 0 || !(resized || self.is_blank || shell.needs_redraw()) {
            return Ok(());
        }
        if resized && !self.system.is_full_screen() {
            self.size = size;
        }
        shell.ctx.device.density = self.system.density() * scale as f32;
        let mut changes = self.framebuffer.draw(width, height, |canvas| shell.draw(canvas));
        let image = self.framebuffer.image();
        if std::mem::take(&mut self.is_blank) {
            changes = vec![image.bounds()];
        }
        if changes.is_empty() {
            return Ok(());
        }
        self.system
            .present(&mut self.window, image, &changes)
            .map_err(|error| Problem::error(format!("cannot draw in the window: {error}")))
    }

    fn send_events(&mut self, shell: &mut Shell) {
        let has_focus = self.system.has_focus(&mut self.window);
        if has_focus {
            self.focus = Focus::Held;
        }
        loop {
            let had_event = self.system.listen(shell.wants_text());
            inbox::take().into_iter().for_each(|event| self.send(event, shell));
            if !had_event {
                break;
            }
        }
        if !has_focus && self.focus == Focus::Held {
            self.focus = Focus::Lost;
            inbox::release_all();
            shell.handle(DeviceEvent::FocusLost);
        }
        for mut report in self.pads.poll() {
            // The system sends a pad's presses to every program, whichever has the focus.
            if self.focus == Focus::Lost {
                report.state = report.state.map(PadState::released);
            }
            shell.handle_pad(report);
        }
        if Instant::now() >= self.layout_due {
            self.layout_due = Instant::now() + LAYOUT_POLL_INTERVAL;
            shell.set_layout(self.system.layout());
        }
    }

    fn send(&mut self, event: WindowEvent, shell: &mut Shell) {
        match event {
            WindowEvent::Input(key @ DeviceEvent::Key(_)) => {
                shell.set_layout(self.system.layout());
                shell.handle(key);
            }
            // A mouse that merely rests on the window when it opens, or crosses it while another
            // window has the focus, must not select anything.
            WindowEvent::Input(DeviceEvent::MouseMove(at)) => {
                if self.pointer.replace(at) != Some(at) && self.focus != Focus::Lost {
                    shell.handle(DeviceEvent::MouseMove(at));
                }
            }
            WindowEvent::Input(event) => shell.handle(event),
            WindowEvent::Wheel(notches) => {
                self.wheel += notches;
                if self.wheel.abs() >= 1.0 {
                    shell.handle(DeviceEvent::Wheel(self.wheel as i32));
                    self.wheel = self.wheel.fract();
                }
            }
            WindowEvent::Uncovered => self.is_blank = true,
            WindowEvent::ToggleFullScreen => self.system.toggle_full_screen(),
            WindowEvent::Quit => shell.quit(),
        }
    }
}

fn create(system: &mut WindowSystem, (width, height): Size) -> Result<minifb::Window, Problem> {
    let options =
        WindowOptions { resize: true, scale_mode: WindowSystem::SCALE_MODE, ..Default::default() };
    let mut window =
        minifb::Window::new("Moonsnake", width, height, options).map_err(cannot_open)?;
    // Otherwise minifb sleeps after it has read the keys, which adds input lag.
    window.set_target_fps(0);
    system.attach(&mut window);
    Ok(window)
}

fn cannot_open(cause: impl std::fmt::Display) -> Problem {
    Problem::error(format!("cannot open a window: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_size_is_the_last_one_if_that_fits_the_screen() {
        let size = |saved| first_size(saved, (1900, 1000), 1.0);
        assert_eq!([None, Some((800, 600))].map(size), [(1280, 720), (800, 600)]);
        assert_eq!([Some((0, 1)), Some((65535, 1400))].map(size), [(480, 360), (1900, 1000)]);
        assert_eq!(first_size(None, (1900, 1000), 1.25), (1600, 900));
        assert_eq!(first_size(None, (1900, 1000), 1.5), (1900, 1000));
    }
}
