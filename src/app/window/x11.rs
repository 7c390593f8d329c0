//! What minifb leaves out on X11: every click however short, word of being uncovered, and a
//! smallest size. It listens on a connection of its own, since minifb drains the other.

use crate::app::{Event, Point};
use std::ptr::{null, null_mut};
use x11_dl::xlib::{self, Xlib};

pub struct Listener {
    xlib: Xlib,
    display: *mut xlib::Display,
}

impl Listener {
    /// Must be dropped before `window` is.
    pub fn attach(window: &minifb::Window, (min_width, min_height): (i32, i32)) -> Option<Self> {
        let xlib = Xlib::open().ok()?;
        let parent = window.get_window_handle() as xlib::Window;
        // SAFETY: `parent` is a live window on the default display, which is checked for null, and
        // both structures are plain C data for which zero means "unset".
        unsafe {
            let display = (xlib.XOpenDisplay)(null());
            if display.is_null() {
                return None;
            }
            // Only one client may hear a window's buttons, so an invisible child catches them.
            let mut attributes: xlib::XSetWindowAttributes = std::mem::zeroed();
            attributes.event_mask = xlib::ButtonPressMask | xlib::ButtonReleaseMask;
            let (side, class) = (i16::MAX as u32, xlib::InputOnly as u32);
            #[rustfmt::skip]
            let child = (xlib.XCreateWindow)(
                display, parent, 0, 0, side, side, 0, 0, class, null_mut(), xlib::CWEventMask,
                &mut attributes,
            );
            (xlib.XMapWindow)(display, child);
            (xlib.XSelectInput)(display, parent, xlib::ExposureMask);
            let mut hints: xlib::XSizeHints = std::mem::zeroed();
            (hints.flags, hints.min_width, hints.min_height) =
                (xlib::PMinSize, min_width, min_height);
            (xlib.XSetWMNormalHints)(display, parent, &mut hints);
            (xlib.XSync)(display, xlib::False);
            Some(Self { xlib, display })
        }
    }

    /// Adds the buttons and wheel to `events`, and says whether the window needs repainting.
    pub fn read(&mut self, events: &mut Vec<Event>) -> bool {
        let mut uncovered = false;
        while let Some(event) = self.next_event() {
            let down = event.get_type() == xlib::ButtonPress;
            if down || event.get_type() == xlib::ButtonRelease {
                let button = xlib::XButtonEvent::from(event);
                let at = Point { x: button.x, y: button.y };
                events.extend(match (button.button, down) {
                    (xlib::Button1, true) => Some(Event::MouseDown(at)),
                    (xlib::Button1, false) => Some(Event::MouseUp(at)),
                    (xlib::Button4, true) => Some(Event::Wheel(-1)),
                    (xlib::Button5, true) => Some(Event::Wheel(1)),
                    _ => None,
                });
            }
            uncovered |= event.get_type() == xlib::Expose;
        }
        uncovered
    }

    fn next_event(&mut self) -> Option<xlib::XEvent> {
        // SAFETY: the display stays open for as long as `self` lives.
        unsafe {
            ((self.xlib.XPending)(self.display) > 0).then(|| {
                let mut event = std::mem::zeroed();
                (self.xlib.XNextEvent)(self.display, &mut event);
                event
            })
        }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        // SAFETY: the display is open, and is not used again.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}
