//! X11's input method: dead keys, the compose key, and the desktop's way to type Chinese, Japanese
//! and Korean.

use std::ffi::CStr;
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
    /// Connects to the desktop's input method or, if that is not running, to Xlib's built-in one.
    ///
    /// # Safety
    /// The display must stay open.
    pub unsafe fn open(x: &'static Xlib, display: *mut xlib::Display) -> Result<Self, String> {
        extern "C" fn note_end(_: xlib::XIM, _: xlib::XPointer, _: xlib::XPointer) {
            HAS_ENDED.store(true, Ordering::Relaxed);
        }
        let on_end = xlib::XIMCallback { client_data: null_mut(), callback: Some(note_end) };
        let open = |modifiers: &CStr| {
            // SAFETY: the display is open, and Xlib copies the string.
            let method = unsafe {
                (x.XSetLocaleModifiers)(modifiers.as_ptr());
                (x.XOpenIM)(display, null_mut(), null_mut(), null_mut())
            };
            (!method.is_null()).then_some(method)
        };
        let method = match OnlyThread::check() {
            Some(only_thread) => {
                // The method keeps the locale that it was opened in. Lua must see only the C locale.
                only_thread.set_character_set(c"C.UTF-8");
                let method = open(c"").or_else(|| open(c"@im=none"));
                only_thread.set_character_set(c"C");
                only_thread.hide_input_method();
                method
            }
            // A program that has started threads before calling `moonsnake::main` keeps its locale
            // and its environment, so minifb will connect to the same method.
            None => Some(open(c"").ok_or("the input method that XMODIFIERS names is not running")?),
        };
        if let Some(method) = method {
            let name = xlib::XNDestroyCallback_0.as_ptr();
            // SAFETY: the list of values ends in null, and Xlib copies the callback.
            unsafe { (x.XSetIMValues)(method, name, &raw const on_end, null::<u8>()) };
        }
        Ok(Self { x, method: method.unwrap_or(null_mut()), context: null_mut(), is_wanted: false })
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

    /// Gives the input method the focus or takes it away. With the focus, it sees each key first.
    pub fn set_wanted(&mut self, is_wanted: bool) {
        if is_wanted != self.is_wanted
            && let Some(context) = self.context()
        {
            let change = if is_wanted { self.x.XSetICFocus } else { self.x.XUnsetICFocus };
            // SAFETY: the context is live.
            unsafe { change(context) };
        }
        self.is_wanted = is_wanted;
    }

    /// Returns the text that a key press types, or `None` if there is no input method.
    pub fn text(&self, press: &mut xlib::XKeyEvent) -> Option<String> {
        let context = self.context()?;
        let mut text = [0u8; 1024];
        let start = text.as_mut_ptr().cast();
        let room = text.len() as i32;
        // SAFETY: the context is live, and it writes no more than `room`.
        let size =
            unsafe { (self.x.Xutf8LookupString)(context, press, start, room, &mut 0, &mut 0) };
        Some(String::from_utf8_lossy(text.get(..size as usize)?).into())
    }
}

/// Proof that the process has one thread. Only then is it sound to change the locale or the
/// environment, which any other thread might be reading.
struct OnlyThread(());

impl OnlyThread {
    fn check() -> Option<Self> {
        (num_threads::is_single_threaded() == Some(true)).then_some(Self(()))
    }

    fn set_character_set(&self, locale: &CStr) {
        // SAFETY: there is no other thread.
        unsafe { libc::setlocale(libc::LC_CTYPE, locale.as_ptr()) };
    }

    /// Stops minifb from connecting to the desktop's input method too. It needs none, crashes if the
    /// one in `XMODIFIERS` is not running, and takes no other setting than that variable.
    fn hide_input_method(&self) {
        // SAFETY: there is no other thread.
        unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
    }
}

#[cfg(test)]
mod tests {
    use super::OnlyThread;

    #[test]
    fn a_process_with_a_second_thread_keeps_its_environment() {
        let has_proof = std::thread::spawn(|| OnlyThread::check().is_some()).join().unwrap();
        assert!(!has_proof);
    }
}
