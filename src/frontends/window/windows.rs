//! The window system on Windows. Our window procedure runs before minifb's, and passes on every
//! message that it does not handle.

use super::callback::Callback;
use super::inbox::{self, Modifiers, WindowEvent};
use super::{Platform, SMALLEST, Size};
use crate::ui::Point;
use crate::ui::input::{DeviceEvent, Layout, layout};
use std::ptr::null_mut;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, POINT, RECT, WPARAM};
use windows_sys::Win32::UI::HiDpi::*;
use windows_sys::Win32::UI::Input::Ime::{IACE_DEFAULT, ImmAssociateContextEx};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

/// Bits in the `LPARAM` of a key's message.
const IS_EXTENDED: LPARAM = 1 << 24;
const WITH_ALT: LPARAM = 1 << 29;

#[derive(Default)]
pub struct WindowSystem {
    window: HWND,
    wants_text: Option<bool>,
    /// The layout that was last read, and Windows' handle for it.
    layout: (HKL, Layout),
}

impl Platform for WindowSystem {
    fn connect() -> Result<Self, String> {
        // SAFETY: it takes a constant. Without it Windows stretches the picture, which blurs it.
        unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
        Ok(Self::default())
    }

    fn room(&self) -> Size {
        let area = size(work_area());
        let frame = frame();
        ((area.x - frame.x).max(0) as usize, (area.y - frame.y).max(0) as usize)
    }

    fn attach(&mut self, window: &mut minifb::Window) {
        window.set_input_callback(Callback::new(modifiers));
        self.window = window.get_window_handle();
        self.wants_text = None;
        let area = work_area();
        let frame = frame();
        let (width, height) = window.get_size();
        // Where Windows puts it, a large window hangs over the screen's edge.
        let left = (area.left + area.right - frame.x - width as i32) / 2;
        let top = (area.top + area.bottom - frame.y - height as i32) / 2;
        window.set_position(left.max(area.left) as isize, top.max(area.top) as isize);
        // SAFETY: the window is live and belongs to this thread.
        unsafe { SetWindowLongPtrW(self.window, GWLP_WNDPROC, procedure as *const () as _) };
    }

    fn listen(&mut self, wants_text: bool) -> bool {
        if self.wants_text.replace(wants_text) != Some(wants_text) {
            let context = if wants_text { IACE_DEFAULT } else { 0 };
            // SAFETY: the window is live, and null asks for its default context or for none.
            unsafe { ImmAssociateContextEx(self.window, null_mut(), context) };
        }
        false
    }

    fn layout(&mut self) -> Layout {
        // SAFETY: 0 is this thread.
        let handle = unsafe { GetKeyboardLayout(0) };
        if handle != self.layout.0 {
            let labels =
                layout::physical_keys().filter_map(|(scan, at)| Some((at, label(scan, handle)?)));
            self.layout = (handle, Layout { labels: labels.collect(), ..Layout::default() });
        }
        self.layout.1.clone()
    }

    fn density(&self) -> f32 {
        // SAFETY: the window is live if there is one.
        let dots = unsafe {
            if self.window.is_null() { GetDpiForSystem() } else { GetDpiForWindow(self.window) }
        };
        (dots as f32 / USER_DEFAULT_SCREEN_DPI as f32).max(1.0)
    }
}

fn size(rect: RECT) -> POINT {
    POINT { x: rect.right - rect.left, y: rect.bottom - rect.top }
}

/// Returns the main screen's area without the taskbar.
fn work_area() -> RECT {
    let mut area = RECT::default();
    // SAFETY: this question is answered with a rectangle.
    unsafe { SystemParametersInfoW(SPI_GETWORKAREA, 0, (&raw mut area).cast(), 0) };
    area
}

/// Returns the width and height that the borders and the title bar add to a window.
fn frame() -> POINT {
    let mut rect = RECT::default();
    // SAFETY: it only writes to the rectangle.
    unsafe { AdjustWindowRect(&mut rect, WS_OVERLAPPEDWINDOW, 0) };
    size(rect)
}

fn label(scan: u8, layout: HKL) -> Option<char> {
    const LEAVE_DEAD_KEYS_ALONE: u32 = 4;
    let scan = scan.into();
    let held = [0; 256];
    let mut text = [0; 4];
    // SAFETY: it reads 256 keys, and writes no more units than it is told.
    let count = unsafe {
        let key = MapVirtualKeyExW(scan, MAPVK_VSC_TO_VK, layout);
        ToUnicodeEx(key, scan, held.as_ptr(), text.as_mut_ptr(), 4, LEAVE_DEAD_KEYS_ALONE, layout)
    };
    if count == 0 { None } else { char::from_u32(text[0].into()) }
}

fn modifiers() -> Modifiers {
    // SAFETY: it takes any number.
    let holds = |key: VIRTUAL_KEY| unsafe { GetKeyState(key.into()) } < 0;
    // Ctrl and Alt together are AltGr.
    let ctrl = holds(VK_CONTROL);
    let alt = holds(VK_MENU);
    let desktop = alt && !ctrl || holds(VK_LWIN) || holds(VK_RWIN);
    Modifiers { shift: holds(VK_SHIFT), ctrl: ctrl && !alt, desktop }
}

/// Returns whether the Ctrl press that is being handled is part of AltGr. Windows reports that as
/// the left Ctrl and, with the same time, the right Alt.
fn is_alt_gr_next(window: HWND) -> bool {
    let mut next = MSG::default();
    // SAFETY: it only writes to the message.
    unsafe {
        PeekMessageW(&mut next, window, WM_KEYDOWN, WM_SYSKEYDOWN, PM_NOREMOVE) != 0
            && (next.wParam, next.time) == (usize::from(VK_MENU), GetMessageTime() as u32)
            && next.lParam & IS_EXTENDED != 0
    }
}

unsafe extern "system" fn procedure(window: HWND, kind: u32, w: WPARAM, l: LPARAM) -> LRESULT {
    let at = Point { x: (l as i16).into(), y: ((l >> 16) as i16).into() };
    // SAFETY: `l` points to what Windows documents for each kind, and the class's procedure is
    // minifb's.
    unsafe {
        match kind {
            // minifb would swallow keys pressed with Alt, such as Alt+F4. F10 also arrives as this
            // message, but without Alt.
            WM_SYSKEYDOWN if l & WITH_ALT != 0 => return DefWindowProcW(window, kind, w, l),
            WM_KEYDOWN if w == usize::from(VK_PROCESSKEY) => {
                return DefWindowProcW(window, kind, w, l);
            }
            WM_KEYDOWN if w == usize::from(VK_CONTROL) && is_alt_gr_next(window) => {}
            WM_CLOSE => inbox::add(WindowEvent::Quit),
            WM_MOUSEMOVE => inbox::add(WindowEvent::Input(DeviceEvent::MouseMove(at))),
            WM_LBUTTONDOWN => {
                SetCapture(window);
                inbox::add(WindowEvent::Input(DeviceEvent::MouseDown(at)));
            }
            WM_LBUTTONUP => {
                ReleaseCapture();
                inbox::add(WindowEvent::Input(DeviceEvent::MouseUp(at)));
            }
            WM_MOUSEWHEEL => {
                inbox::add(WindowEvent::Wheel(-f32::from((w >> 16) as i16) / WHEEL_DELTA as f32))
            }
            WM_GETMINMAXINFO => {
                let frame = frame();
                let limits = &mut *(l as *mut MINMAXINFO);
                limits.ptMinTrackSize =
                    POINT { x: SMALLEST.0 as i32 + frame.x, y: SMALLEST.1 as i32 + frame.y };
            }
            WM_DPICHANGED => {
                let rect = *(l as *const RECT);
                let flags = SWP_NOZORDER | SWP_NOACTIVATE;
                let POINT { x: width, y: height } = size(rect);
                SetWindowPos(window, null_mut(), rect.left, rect.top, width, height, flags);
            }
            _ => {
                let minifb = GetClassLongPtrW(window, GCLP_WNDPROC) as usize;
                let minifb = std::mem::transmute::<usize, WNDPROC>(minifb);
                return CallWindowProcW(minifb, window, kind, w, l);
            }
        }
    }
    0
}
