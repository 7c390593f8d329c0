//! The front end that shows the screens in a window, through minifb.

mod keyboard;
#[cfg(target_os = "linux")]
mod x11;

use super::{Event, Point, Shell, signals};
use crate::render::Canvas;
use crate::text::Problem;
use keyboard::Keyboard;
use minifb::{CursorStyle, MouseButton, MouseMode, ScaleMode, WindowOptions};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

const SIZE: (usize, usize) = (1280, 720);
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

pub struct Window {
    // Declared first, so that it is dropped before the window that it listens to.
    #[cfg(target_os = "linux")]
    listener: Option<x11::Listener>,
    window: minifb::Window,
    keyboard: Keyboard,
    pointer: Option<Point>,
    button_down: bool,
    /// The wheel's movement that has not yet made a whole notch.
    wheel: f32,
    focus: Focus,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    /// With no window manager it may never be given, and keys arrive all the same.
    NeverHad,
    Held,
    Lost,
}

impl Window {
    /// Prints nothing when it fails. It changes the environment, so call it before any sound.
    pub fn open() -> Result<Self, Problem> {
        if std::env::var_os("XMODIFIERS").is_some() {
            // minifb crashes if this names an input method that is not running.
            // SAFETY: Rust's own readers take a lock, and the only thread of ours that runs C
            // code which reads the environment is the one for sound, which has not started.
            unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
        }
        Self::create()
    }

    fn create() -> Result<Self, Problem> {
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        let mut window =
            minifb::Window::new("Moonsnake", SIZE.0, SIZE.1, options).map_err(cannot_open)?;
        // minifb would sleep between reading the keys and our acting on them.
        window.set_target_fps(0);
        let keyboard = Keyboard::default();
        window.set_input_callback(Box::new(keyboard.clone()));
        Ok(Self {
            #[cfg(target_os = "linux")]
            listener: x11::Listener::attach(&window, (480, 360)),
            window,
            keyboard,
            pointer: None,
            button_down: false,
            wheel: 0.0,
            focus: Focus::NeverHad,
        })
    }

    /// Returns when the shell closes, which closing the window asks it to, or on a signal to stop.
    pub fn run(mut self, mut shell: Shell) -> Result<(), Problem> {
        let stop = signals::stop_requested();
        let (mut canvas, mut title) = (Canvas::default(), String::new());
        let [mut updated, mut presented, mut frame_due] = [Instant::now(); 3];
        while shell.is_open() && !stop.load(Ordering::Relaxed) {
            if !self.window.is_open() {
                shell.quit();
                if !shell.is_open() {
                    break;
                }
                // minifb cannot take a closing back, so the shell's question gets a new window.
                (self, canvas, title) = (Self::create()?, Canvas::default(), String::new());
            }
            self.window.update();
            self.send_events(&mut shell);
            let now = Instant::now();
            shell.update(now - std::mem::replace(&mut updated, now));
            // A change to a still picture need not wait for the beat.
            if now - presented > 2 * FRAME && shell.needs_redraw() {
                frame_due = now;
            }
            if now >= frame_due {
                // Late frames are dropped, not made up.
                frame_due = (frame_due + FRAME).max(now);
                presented = if shell.needs_redraw() { now } else { presented };
                self.present(&mut shell, &mut canvas)?;
                if title != shell.title() {
                    title = shell.title();
                    self.window.set_title(&title);
                }
            }
            let wanted = shell.next_update().map(|wait| now + wait.min(FRAME));
            let wake = wanted.map_or(frame_due, |wanted| wanted.min(frame_due));
            std::thread::sleep(wake.saturating_duration_since(Instant::now()));
        }
        Ok(())
    }

    fn present(&mut self, shell: &mut Shell, canvas: &mut Canvas) -> Result<(), Problem> {
        let cursor = if shell.is_pointing() { CursorStyle::OpenHand } else { CursorStyle::Arrow };
        self.window.set_cursor_style(cursor);
        let (width, height) = self.window.get_size();
        let resized = (width, height) != (canvas.width(), canvas.height());
        if width == 0 || height == 0 || !(resized || shell.needs_redraw()) {
            return Ok(());
        }
        canvas.resize(width, height);
        shell.draw(canvas);
        self.window
            .update_with_buffer(canvas.pixels(), width, height)
            .map_err(|error| Problem::error(format!("cannot draw in the window: {error}")))?;
        // Presenting reads input too, and the next `update` would forget the wheel.
        self.send_events(shell);
        Ok(())
    }

    fn send_events(&mut self, shell: &mut Shell) {
        let mut events = self.keyboard.take_events();
        let pointer = self.window.get_mouse_pos(MouseMode::Pass);
        let at = pointer.map(|(x, y)| Point { x: x as i32, y: y as i32 }).unwrap_or_default();
        // Where the pointer happens to rest when the window opens is no choice of the player's.
        // Nor is its path while they work in another window.
        if self.pointer.replace(at).is_some_and(|before| before != at) && self.focus != Focus::Lost
        {
            events.push(Event::MouseMove(at));
        }
        #[cfg(target_os = "linux")]
        if self.listener.as_mut().is_some_and(|listener| listener.read(&mut events)) {
            shell.ctx.redraw();
        }
        self.poll_buttons(at, &mut events);
        // minifb has this backwards on macOS.
        if self.window.is_active() != cfg!(target_os = "macos") {
            self.focus = Focus::Held;
        } else if self.focus == Focus::Held {
            self.focus = Focus::Lost;
            self.keyboard.release_all();
            events.push(Event::FocusLost);
        }
        events.into_iter().for_each(|event| shell.handle(event));
    }

    /// minifb sees no buttons while the X11 listener takes them, so nothing arrives twice.
    fn poll_buttons(&mut self, at: Point, events: &mut Vec<Event>) {
        let down = self.window.get_mouse_down(MouseButton::Left);
        if std::mem::replace(&mut self.button_down, down) != down {
            events.push(if down { Event::MouseDown(at) } else { Event::MouseUp(at) });
        }
        self.wheel -= self.window.get_scroll_wheel().map_or(0.0, |(_, up)| up.clamp(-1.0, 1.0));
        if self.wheel.abs() >= 1.0 {
            events.push(Event::Wheel(self.wheel as i32));
            self.wheel = self.wheel.fract();
        }
    }
}

fn cannot_open(error: minifb::Error) -> Problem {
    let cause = match (error, std::env::var("DISPLAY").unwrap_or_default()) {
        (_, display) if display.is_empty() && cfg!(target_os = "linux") => {
            "there is no display (DISPLAY is not set)".into()
        }
        (minifb::Error::WindowCreate(cause), display) if cause.starts_with("XOpenDisplay") => {
            format!("the display `{display}` does not answer")
        }
        (minifb::Error::WindowCreate(cause), _) if cause.starts_with("failed to load X") => {
            "libX11 or libXcursor is not installed".into()
        }
        (error, _) => error.to_string(),
    };
    Problem::error(format!("cannot open a window: {cause}"))
}
