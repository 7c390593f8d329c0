//! X11's input method: dead keys, the compose key, and the desktop's way to type Chinese, Japanese
//! and Korean.

use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, Ordering};
use x11_dl::xlib::{self, Xlib};

/// Xlib frees the method and its context when the program that serves them ends.
static HAS_ENDED: AtomicBool = AtomicBool::new(false);

pub struct InputMethod {
    x: &'static Xlib,
    method: xlib::XIM,
    context: xlib::XIC,
    is_wanted: bool,
}

impl InputMethod {
    /// # Safety
    /// The display must stay open, and no other thread may be running.
    pub unsafe fn open(x: &'static Xlib, display: *mut xlib::Display) -> Self {
        extern "C" fn note_end(_: xlib::XIM, _: xlib::XPointer, _: xlib::XPointer) {
            HAS_ENDED.store(true, Ordering::Relaxed);
        }
        let on_end = xlib::XIMCallback { client_data: null_mut(), callback: Some(note_end) };
        // SAFETY: the list of values ends in null, and Xlib copies the callback.
        unsafe {
            // The method keeps the locale that it was opened in. Lua must see only C's.
            libc::setlocale(libc::LC_CTYPE, c"C.UTF-8".as_ptr());
            let open = |choice: &std::ffi::CStr| {
                (x.XSetLocaleModifiers)(choice.as_ptr());
                let method = (x.XOpenIM)(display, null_mut(), null_mut(), null_mut());
                (!method.is_null()).then_some(method)
            };
            let method = open(c"").or_else(|| open(c"@im=none"));
            libc::setlocale(libc::LC_CTYPE, c"C".as_ptr());
            if let Some(method) = method {
                let name = xlib::XNDestroyCallback_0.as_ptr();
                (x.XSetIMValues)(method, name, &raw const on_end, null::<u8>());
            }
            Self { x, method: method.unwrap_or(null_mut()), context: null_mut(), is_wanted: false }
        }
    }

    fn context(&self) -> Option<xlib::XIC> {
        (!self.context.is_null() && !HAS_ENDED.load(Ordering::Relaxed)).then_some(self.context)
    }

    pub fn attach(&mut self, window: xlib::Window) {
        if self.method.is_null() || HAS_ENDED.load(Ordering::Relaxed) {
            return;
        }
        // The method shows what is being composed in a window of its own.
        let style = (xlib::XIMPreeditNothing | xlib::XIMStatusNothing) as std::ffi::c_ulong;
        // SAFETY: the method and any earlier context are live, and the list of values ends in null.
        unsafe {
            self.context().into_iter().for_each(|old| (self.x.XDestroyIC)(old));
            #[rustfmt::skip]
            let context = (self.x.XCreateIC)(
                self.method,
                xlib::XNInputStyle_0.as_ptr(), style,
                xlib::XNClientWindow_0.as_ptr(), window,
                xlib::XNFocusWindow_0.as_ptr(), window,
                null::<u8>(),
            );
            self.context = context;
        }
        // A new context may start with the focus.
        self.is_wanted = true;
        self.set_wanted(false);
    }

    /// While it is wanted, `XFilterEvent` gives it the keys first.
    pub fn set_wanted(&mut self, is_wanted: bool) {
        if let Some(context) = self.context().filter(|_| is_wanted != self.is_wanted) {
            let change = if is_wanted { self.x.XSetICFocus } else { self.x.XUnsetICFocus };
            // SAFETY: the context is live.
            unsafe { change(context) };
        }
        self.is_wanted = is_wanted;
    }

    /// What a press types; `None` if there is no method to ask.
    pub fn text(&self, press: &mut xlib::XKeyEvent) -> Option<String> {
        let (context, mut text) = (self.context()?, [0u8; 1024]);
        let (start, room) = (text.as_mut_ptr().cast(), text.len() as i32);
        // SAFETY: the context is live, and it writes no more than `room`.
        let size =
            unsafe { (self.x.Xutf8LookupString)(context, press, start, room, &mut 0, &mut 0) };
        Some(String::from_utf8_lossy(text.get(..size as usize)?).into())
    }
}
