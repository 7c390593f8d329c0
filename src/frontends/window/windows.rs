//! The window system on Windows. Our window procedure runs before minifb's, and passes on every
//! message that it does not handle.

use super::callback::Callback;
use super::inbox::{self, Modifiers, WindowEvent};
use super::{Platform, SMALLEST, Size};
use crate::ui::Point;
use crate::ui::input::{DeviceEvent, Layout, layout};
use std::ptr::null_mut;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, POINT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow,
};
use windows_sys::Win32::UI::HiDpi::*;
use windows_sys::Win32::UI::Input::Ime::{IACE_DEFAULT, ImmAssociateContextEx};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

/// Bits in the `LPARAM` of a key's message.
const IS_EXTENDED: LPARAM = 1 << 24;
const WITH_ALT: LPARAM = 1 << 29;
const IS_REPEAT: LPARAM = 1 << 30;

#[derive(Default)]
pub struct WindowSystem {
    window: HWND,
    wants_text: Option<bool>,
    /// The layout that was last read, and Windows' handle for it.
    layout: (HKL, Layout),
    /// While the window is full screen, the style and the place that it goes back to.
    windowed: Option<(i32, WINDOWPLACEMENT)>,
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
        self.windowed = None;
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

    fn is_full_screen(&self) -> bool {
        self.windowed.is_some()
    }

    /// Windows has no such mode. A window with no frame that covers its monitor serves as one.
    fn toggle_full_screen(&mut self) {
        match self.windowed.take() {
            Some((style, placement)) => self.restore(style, &placement),
            None => self.cover_monitor(),
        }
    }
}

impl WindowSystem {
    fn cover_monitor(&mut self) {
        let mut placement =
            WINDOWPLACEMENT { length: size_of::<WINDOWPLACEMENT>() as u32, ..Default::default() };
        let mut info =
            MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
        // SAFETY: the window is live, and both structures state their sizes.
        unsafe {
            let monitor = MonitorFromWindow(self.window, MONITOR_DEFAULTTONEAREST);
            if GetMonitorInfoW(monitor, &mut info) == 0
                || GetWindowPlacement(self.window, &mut placement) == 0
            {
                return;
            }
            let style = GetWindowLongW(self.window, GWL_STYLE);
            self.windowed = Some((style, placement));
            let frameless = style & !((WS_OVERLAPPEDWINDOW | WS_MAXIMIZE) as i32);
            SetWindowLongW(self.window, GWL_STYLE, frameless);
            let area = info.rcMonitor;
            let POINT { x: width, y: height } = size(area);
            SetWindowPos(
                self.window,
                HWND_TOP,
                area.left,
                area.top,
                width,
                height,
                SWP_FRAMECHANGED,
            );
        }
    }

    fn restore(&self, style: i32, placement: &WINDOWPLACEMENT) {
        // SAFETY: the window is live, and the style and the placement were read from it.
        unsafe {
            // The placement maximises the window again if it was maximised.
            SetWindowLongW(self.window, GWL_STYLE, style & !(WS_MAXIMIZE as i32));
            SetWindowPlacement(self.window, placement);
            let flags = SWP_FRAMECHANGED | SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER;
            SetWindowPos(self.window, null_mut(), 0, 0, 0, 0, flags);
        }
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
            WM_SYSKEYDOWN if w == usize::from(VK_RETURN) && l & WITH_ALT != 0 => {
                if l & IS_REPEAT == 0 {
                    inbox::add(WindowEvent::ToggleFullScreen);
                }
            }
            // Windows would beep, because no menu has Alt+Enter.
            WM_SYSCHAR if w == usize::from(b'\r') => {}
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
