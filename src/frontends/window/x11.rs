//! X11. minifb identifies keys by their Latin letters and polls the mouse, so we read all input
//! on a connection of our own. It also sends every pixel of every frame, so we send only the
//! changes on that connection.

use super::inbox::{self, Modifiers, WindowEvent};
use super::xim::InputMethod;
use super::{Platform, SMALLEST, Size};
use crate::engine::Dir;
use crate::render::{Image, Rect};
use crate::ui::Point;
use crate::ui::input::{DeviceEvent, Key, Layout, layout};
use std::ffi::{CStr, c_long};
use std::ptr::{null, null_mut};
use x11_dl::xlib::{self, Xlib};
use xkeysym::Keysym;

/// X11's code for a key is its scan code plus this.
const FIRST_CODE: u8 = 8;
/// The property in which a window manager lists a window's states, and one of those states.
const WINDOW_STATE: &CStr = c"_NET_WM_STATE";
const FULL_SCREEN: &CStr = c"_NET_WM_STATE_FULLSCREEN";

pub struct WindowSystem {
    x: &'static Xlib,
    /// It is never closed, which is what makes the calls on it safe.
    display: *mut xlib::Display,
    input_method: InputMethod,
    window: xlib::Window,
    /// The window's bits per pixel.
    depth: i32,
}

impl Platform for WindowSystem {
    fn connect() -> Result<Self, String> {
        let name = std::env::var("DISPLAY").unwrap_or_default();
        if name.is_empty() {
            return Err("there is no display (DISPLAY is not set)".into());
        }
        let x = x11_dl::xcursor::Xcursor::open().and_then(|_| Xlib::open());
        let x = Box::leak(Box::new(x.map_err(|_| "libX11 or libXcursor is not installed")?));
        // SAFETY: the display is checked for null, and is never closed.
        unsafe {
            (x.XInitThreads)();
            let display = (x.XOpenDisplay)(null());
            if display.is_null() {
                return Err(format!("the display `{name}` does not answer"));
            }
            if (x.XDefaultDepth)(display, (x.XDefaultScreen)(display)) < 24 {
                return Err(format!("the display `{name}` has too few colours"));
            }
            (x.XkbSetDetectableAutoRepeat)(display, xlib::True, null_mut());
            let input_method = InputMethod::open(x, display)?;
            Ok(Self { x, display, input_method, window: 0, depth: 0 })
        }
    }

    fn room(&self) -> Size {
        // SAFETY: an open display has a default screen.
        let screen = unsafe { &*(self.x.XDefaultScreenOfDisplay)(self.display) };
        (screen.width as usize, screen.height as usize)
    }

    fn attach(&mut self, window: &mut minifb::Window) {
        let Self { x, display, .. } = *self;
        let parent = window.get_window_handle() as xlib::Window;
        self.window = parent;
        // SAFETY: `parent` is a live window on this display, and the structures are plain C data
        // for which zero means "unset".
        unsafe {
            let mut own: xlib::XWindowAttributes = std::mem::zeroed();
            (x.XGetWindowAttributes)(display, parent, &mut own);
            self.depth = own.depth;
            // Only one client may hear a window's buttons, so an invisible child catches them.
            let mut attributes: xlib::XSetWindowAttributes = std::mem::zeroed();
            attributes.event_mask =
                xlib::ButtonPressMask | xlib::ButtonReleaseMask | xlib::PointerMotionMask;
            let side = i16::MAX as u32;
            let class = xlib::InputOnly as u32;
            #[rustfmt::skip]
            let child = (x.XCreateWindow)(
                display, parent, 0, 0, side, side, 0, 0, class, null_mut(), xlib::CWEventMask,
                &mut attributes,
            );
            (x.XMapWindow)(display, child);
            let wanted = xlib::ExposureMask | xlib::KeyPressMask | xlib::KeyReleaseMask;
            (x.XSelectInput)(display, parent, wanted);
            let mut hints: xlib::XSizeHints = std::mem::zeroed();
            hints.flags = xlib::PMinSize;
            hints.min_width = SMALLEST.0 as i32;
            hints.min_height = SMALLEST.1 as i32;
            (x.XSetWMNormalHints)(display, parent, &mut hints);
            self.input_method.attach(parent);
            (x.XSync)(display, xlib::False);
        }
    }

    fn listen(&mut self, wants_text: bool) -> bool {
        self.input_method.set_wanted(wants_text);
        // SAFETY: each event is read as the kind that it says it is.
        unsafe {
            if (self.x.XPending)(self.display) == 0 {
                return false;
            }
            let mut event: xlib::XEvent = std::mem::zeroed();
            (self.x.XNextEvent)(self.display, &mut event);
            let is_taken = (self.x.XFilterEvent)(&mut event, 0) != 0;
            match event.get_type() {
                xlib::KeyPress if !is_taken => self.press(event.key),
                xlib::KeyRelease => self.key(&event.key).into_iter().for_each(inbox::release),
                xlib::ButtonPress | xlib::ButtonRelease => button(event.button),
                xlib::MotionNotify => {
                    let at = Point { x: event.motion.x, y: event.motion.y };
                    inbox::add(WindowEvent::Input(DeviceEvent::MouseMove(at)));
                }
                xlib::Expose => inbox::add(WindowEvent::Uncovered),
                xlib::MappingNotify => _ = (self.x.XRefreshKeyboardMapping)(&mut event.mapping),
                _ => {}
            }
        }
        true
    }

    fn present(
        &mut self,
        _: &mut minifb::Window,
        image: &Image,
        changes: &[Rect],
    ) -> minifb::Result<()> {
        let Self { x, display, window, .. } = *self;
        let Rect { w: width, h: height, .. } = image.bounds();
        let byte_order = if cfg!(target_endian = "big") { xlib::MSBFirst } else { xlib::LSBFirst };
        // SAFETY: the window is live. The description is plain C data, and fits the pixels, which
        // Xlib only reads, and only during each call.
        unsafe {
            let mut description = xlib::XImage {
                width,
                height,
                format: xlib::ZPixmap,
                data: image.pixels().as_ptr().cast_mut().cast(),
                byte_order,
                bitmap_unit: 32,
                bitmap_bit_order: byte_order,
                bitmap_pad: 32,
                depth: self.depth,
                bytes_per_line: width * 4,
                bits_per_pixel: 32,
                ..std::mem::zeroed()
            };
            if (x.XInitImage)(&mut description) == 0 {
                return Err(minifb::Error::UpdateFailed("X11 refused the image".into()));
            }
            let context = (x.XCreateGC)(display, window, 0, null_mut());
            for &Rect { x: left, y: top, w, h } in changes {
                #[rustfmt::skip]
                (x.XPutImage)(
                    display, window, context, &mut description, left, top, left, top, w as u32, h as u32,
                );
            }
            (x.XFreeGC)(display, context);
            (x.XFlush)(display);
        }
        Ok(())
    }

    fn layout(&mut self) -> Layout {
        const CORE_KEYBOARD: u32 = 0x100;
        // SAFETY: the state is plain C data.
        let group = unsafe {
            let mut state: xlib::XkbStateRec = std::mem::zeroed();
            (self.x.XkbGetState)(self.display, CORE_KEYBOARD, &mut state);
            u32::from(state.group)
        };
        let marks = |group: u32| {
            let mark = |scan: u8| mark(self.symbol(scan + FIRST_CODE, group << 13));
            layout::physical_keys().filter_map(|(scan, place)| Some((place, mark(scan)?))).collect()
        };
        Layout { labels: marks(group), old_labels: marks(0), is_apple: false }
    }

    fn is_full_screen(&self) -> bool {
        const MAX_STATES: c_long = 64;
        let mut count = 0;
        let mut data = null_mut();
        // SAFETY: the window is live. Xlib returns `count` atoms, which are read before they are
        // freed.
        unsafe {
            #[rustfmt::skip]
            (self.x.XGetWindowProperty)(
                self.display, self.window, self.atom(WINDOW_STATE), 0, MAX_STATES, xlib::False,
                xlib::XA_ATOM, &mut 0, &mut 0, &mut count, &mut 0, &mut data,
            );
            if data.is_null() {
                return false;
            }
            let states = std::slice::from_raw_parts(data.cast::<xlib::Atom>(), count as usize);
            let is_full_screen = states.contains(&self.atom(FULL_SCREEN));
            (self.x.XFree)(data.cast());
            is_full_screen
        }
    }

    /// Asks the window manager. Without one, nothing happens.
    fn toggle_full_screen(&mut self) {
        const TOGGLE: c_long = 2;
        const FROM_APPLICATION: c_long = 1;
        // SAFETY: the message is plain C data, and the window is live.
        unsafe {
            let mut message: xlib::XClientMessageEvent = std::mem::zeroed();
            message.type_ = xlib::ClientMessage;
            message.window = self.window;
            message.message_type = self.atom(WINDOW_STATE);
            message.format = 32;
            message.data =
                [TOGGLE, self.atom(FULL_SCREEN) as c_long, 0, FROM_APPLICATION, 0].into();
            let root = (self.x.XDefaultRootWindow)(self.display);
            let mask = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
            (self.x.XSendEvent)(self.display, root, xlib::False, mask, &mut message.into());
            (self.x.XFlush)(self.display);
        }
    }
}

impl WindowSystem {
    fn atom(&self, name: &CStr) -> xlib::Atom {
        // SAFETY: the name ends in a zero.
        unsafe { (self.x.XInternAtom)(self.display, name.as_ptr(), xlib::False) }
    }

    /// `state` is as in an event: the modifiers, and from bit 13 which of the layouts is in use.
    fn symbol(&self, code: u8, state: u32) -> Keysym {
        let mut symbol = 0;
        // SAFETY: it only writes to these two.
        unsafe { (self.x.XkbLookupKeySym)(self.display, code, state, &mut 0, &mut symbol) };
        Keysym::new(symbol as u32)
    }

    /// The keys that do not type go by their meaning, so that a Caps Lock made into Esc is Esc.
    fn key(&self, event: &xlib::XKeyEvent) -> Option<Key> {
        let code = event.keycode as u8;
        let place = layout::physical_keys().find(|&(scan, _)| scan + FIRST_CODE == code);
        named(self.symbol(code, 0)).or(place.map(|(_, place)| Key::Char(place)))
    }

    fn press(&mut self, mut event: xlib::XKeyEvent) {
        let holds = |mask| event.state & mask != 0;
        let modifiers = Modifiers {
            shift: holds(xlib::ShiftMask),
            ctrl: holds(xlib::ControlMask),
            desktop: holds(xlib::Mod1Mask | xlib::Mod4Mask),
        };
        self.key(&event).into_iter().for_each(|key| inbox::press(key, modifiers));
        let plain = self.symbol(event.keycode as u8, event.state).key_char();
        let text = self.input_method.text(&mut event).unwrap_or(String::from_iter(plain));
        inbox::type_text(&text, modifiers);
    }
}

fn button(event: xlib::XButtonEvent) {
    let at = Point { x: event.x, y: event.y };
    inbox::add(match (event.button, event.type_ == xlib::ButtonPress) {
        (xlib::Button1, true) => WindowEvent::Input(DeviceEvent::MouseDown(at)),
        (xlib::Button1, false) => WindowEvent::Input(DeviceEvent::MouseUp(at)),
        (xlib::Button4, true) => WindowEvent::Wheel(-1.0),
        (xlib::Button5, true) => WindowEvent::Wheel(1.0),
        _ => return,
    });
}

fn mark(symbol: Keysym) -> Option<char> {
    match symbol {
        Keysym::dead_grave => Some('`'),
        Keysym::dead_acute => Some('´'),
        Keysym::dead_circumflex => Some('^'),
        Keysym::dead_tilde => Some('~'),
        Keysym::dead_diaeresis => Some('¨'),
        _ => symbol.key_char(),
    }
}

fn named(symbol: Keysym) -> Option<Key> {
    use Keysym as K;
    #[rustfmt::skip]
    let pad = [
        K::KP_Insert, K::KP_End, K::KP_Down, K::KP_Next, K::KP_Left,
        K::KP_Begin, K::KP_Right, K::KP_Home, K::KP_Up, K::KP_Prior,
    ];
    let after = |first: Keysym, count| symbol.raw().checked_sub(first.raw()).filter(|&n| n < count);
    Some(match symbol {
        K::Up => Key::Arrow(Dir::Up),
        K::Down => Key::Arrow(Dir::Down),
        K::Left => Key::Arrow(Dir::Left),
        K::Right => Key::Arrow(Dir::Right),
        K::Return | K::KP_Enter => Key::Enter,
        K::Escape => Key::Escape,
        K::space => Key::Space,
        K::Tab => Key::Tab,
        K::BackSpace => Key::Backspace,
        K::Delete => Key::Delete,
        K::Insert => Key::Insert,
        K::Home => Key::Home,
        K::End => Key::End,
        K::Page_Up => Key::PageUp,
        K::Page_Down => Key::PageDown,
        K::Shift_L => Key::LeftShift,
        K::Shift_R => Key::RightShift,
        K::Control_L => Key::LeftCtrl,
        K::Control_R => Key::RightCtrl,
        K::KP_Delete | K::KP_Decimal => Key::Char('.'),
        K::KP_Add | K::KP_Subtract | K::KP_Multiply | K::KP_Divide => Key::Char(symbol.key_char()?),
        _ => (pad.iter().position(|&it| it == symbol).map(|digit| Key::Numpad(digit as u8)))
            .or(after(K::KP_0, 10).map(|digit| Key::Numpad(digit as u8)))
            .or(after(K::F1, 12).map(|n| Key::Function(n as u8 + 1)))?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_number_pad_is_the_same_by_either_of_its_meanings() {
        let symbols = [Keysym::KP_Up, Keysym::KP_8, Keysym::KP_Add, Keysym::F12, Keysym::F13];
        let names = symbols.map(|it| named(it).map(|key| key.to_string()).unwrap_or_default());
        assert_eq!(names, ["Pad8", "Pad8", "+", "F12", ""]);
    }
}
