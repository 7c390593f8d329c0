//! The window system on macOS. minifb still handles every event, and an event monitor copies the
//! mouse's into the inbox.

use super::callback::Callback;
use super::inbox::{self, Modifiers, WindowEvent};
use super::{Platform, SMALLEST, Size};
use crate::ui::Point;
use crate::ui::input::{DeviceEvent, Layout, layout::Labels};
use block2::RcBlock;
use minifb::ScaleMode;
use objc2::rc::{Retained, autoreleasepool};
use objc2::runtime::{AnyObject, NSObject, NSObjectProtocol, ProtocolObject};
use objc2::{MainThreadMarker, MainThreadOnly, Message, define_class, msg_send};
use objc2_app_kit::{
    NSApplication, NSApplicationDelegate, NSApplicationTerminateReply, NSEvent, NSEventMask,
    NSEventModifierFlags, NSEventType, NSScreen, NSView, NSWindow, NSWindowCollectionBehavior,
    NSWindowStyleMask,
};
use objc2_foundation::{NSRect, NSSize};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use std::ffi::{c_ulong, c_void};
use std::ptr::NonNull;

/// The physical keys, indexed by macOS key code. A space stands for a key that does not type.
const PHYSICAL_KEYS: &str = "asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm.";
/// The key codes of Return, and of Enter on the number pad.
const ENTER_KEYS: [u16; 2] = [36, 76];
/// The processor draws every pixel, so a larger frame than a 4K screen's gets one pixel per point.
const MAX_PIXELS: f64 = 3840.0 * 2400.0;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: *const c_void;
    fn TISCopyCurrentKeyboardLayoutInputSource() -> *const c_void;
    fn TISGetInputSourceProperty(source: *const c_void, key: *const c_void) -> *const c_void;
    fn LMGetKbdType() -> u8;
    #[rustfmt::skip]
    fn UCKeyTranslate(
        layout: *const u8,
        code: u16,
        action: u16,
        modifiers: u32,
        keyboard: u32,
        options: u32,
        dead_keys: &mut u32,
        room: c_ulong,
        count: &mut c_ulong,
        text: &mut [u16; 4],
    ) -> i32;
    fn CFDataGetBytePtr(data: *const c_void) -> *const u8;
    fn CFRelease(object: *const c_void);
}

define_class!(
    /// Turns Cmd+Q and the Dock's Quit into a request to the shell. They would otherwise end the
    /// process at once, and leave a replay unfinished.
    // SAFETY: NSObject asks nothing of a subclass, and the method has the protocol's signature.
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    struct Delegate;

    unsafe impl NSObjectProtocol for Delegate {}

    unsafe impl NSApplicationDelegate for Delegate {
        #[unsafe(method(applicationShouldTerminate:))]
        fn should_terminate(&self, _: &NSApplication) -> NSApplicationTerminateReply {
            inbox::add(WindowEvent::Quit);
            NSApplicationTerminateReply::TerminateCancel
        }
    }
);

pub struct WindowSystem {
    main: MainThreadMarker,
    room: Size,
    /// It is kept here because the application holds only a weak reference to it.
    delegate: Retained<Delegate>,
    monitors: Vec<Retained<AnyObject>>,
    window: Option<Retained<NSWindow>>,
    /// The view that shows the frames.
    view: Option<Retained<NSView>>,
}

impl Platform for WindowSystem {
    /// minifb measures the view in points, so only stretching maps a frame to a Retina screen's
    /// pixels.
    const SCALE_MODE: ScaleMode = ScaleMode::Stretch;

    fn connect() -> Result<Self, String> {
        let main = MainThreadMarker::new().ok_or("this is not the main thread")?;
        NSApplication::sharedApplication(main);
        let screen = NSScreen::mainScreen(main).ok_or("there is no screen")?;
        let room = content_size(screen.visibleFrame(), main);
        // SAFETY: the class has no fields to set, and NSObject's `init`.
        let delegate = unsafe { msg_send![Delegate::alloc(main), init] };
        let room = (room.width as usize, room.height as usize);
        Ok(Self { main, room, delegate, monitors: Vec::new(), window: None, view: None })
    }

    fn room(&self) -> Size {
        self.room
    }

    fn attach(&mut self, window: &mut minifb::Window) {
        window.set_input_callback(Callback::new(modifiers));
        let view = view_of(window);
        self.view = Some(view.clone());
        // SAFETY: minifb's handle is its NSWindow.
        let window = unsafe { &*window.get_window_handle().cast::<NSWindow>() };
        let title = window.frame().size.height - content_size(window.frame(), self.main).height;
        window.setMinSize(NSSize::new(SMALLEST.0 as f64, SMALLEST.1 as f64 + title));
        window.setCollectionBehavior(NSWindowCollectionBehavior::FullScreenPrimary);
        self.window = Some(window.retain());
        let application = NSApplication::sharedApplication(self.main);
        application.setDelegate(Some(ProtocolObject::from_ref(&*self.delegate)));
        let window = window.retain();
        let main = self.main;
        let handler = RcBlock::new(move |pointer: NonNull<NSEvent>| {
            // SAFETY: the event lives for as long as this call.
            let event = unsafe { pointer.as_ref() };
            if event.window(main).is_some_and(|it| it == window) {
                if is_option_enter(event) {
                    if !event.isARepeat() {
                        inbox::add(WindowEvent::ToggleFullScreen);
                    }
                    return std::ptr::null_mut();
                }
                translate_mouse(event, &view).into_iter().for_each(inbox::add);
            }
            pointer.as_ptr()
        });
        // SAFETY: the handler gives back the event that it was given, or null to discard it.
        self.monitors.extend(unsafe {
            NSEvent::addLocalMonitorForEventsMatchingMask_handler(NSEventMask::Any, &handler)
        });
    }

    fn listen(&mut self, _: bool) -> bool {
        false
    }

    fn layout(&mut self) -> Layout {
        Layout { labels: labels().unwrap_or_default(), is_apple: true, ..Layout::default() }
    }

    /// minifb's own answer stays true once the focus has first changed.
    fn has_focus(&self, _: &mut minifb::Window) -> bool {
        self.window.as_ref().is_some_and(|window| window.isKeyWindow())
    }

    /// minifb's own answer changes only after a drag, and not when the window is tiled.
    fn size(&self, _: &minifb::Window) -> Size {
        let size = self.view.as_ref().map_or(NSSize::ZERO, |view| view.bounds().size);
        (size.width as usize, size.height as usize)
    }

    fn pixels_per_point(&self) -> usize {
        self.view.as_deref().map_or(1, pixels_per_point)
    }

    fn is_full_screen(&self) -> bool {
        let style = self.window.as_ref().map(|window| window.styleMask());
        style.is_some_and(|style| style.contains(NSWindowStyleMask::FullScreen))
    }

    fn toggle_full_screen(&mut self) {
        if let Some(window) = &self.window {
            window.toggleFullScreen(None);
        }
    }

    /// minifb draws outside any autorelease pool, so each frame's Metal objects would never be freed.
    fn with_cleanup<T>(pass: impl FnOnce() -> T) -> T {
        autoreleasepool(|_| pass())
    }
}

fn view_of(window: &minifb::Window) -> Retained<NSView> {
    let Ok(RawWindowHandle::AppKit(handle)) = window.window_handle().map(|it| it.as_raw()) else {
        unreachable!("minifb's windows on macOS are AppKit's")
    };
    // SAFETY: the handle points to a live NSView.
    unsafe { handle.ns_view.cast::<NSView>().as_ref() }.retain()
}

fn pixels_per_point(view: &NSView) -> usize {
    let scale = view.window().map_or(1.0, |window| window.backingScaleFactor()).round().max(1.0);
    let NSSize { width, height } = view.bounds().size;
    if width * height * scale * scale > MAX_PIXELS { 1 } else { scale as usize }
}

fn is_option_enter(event: &NSEvent) -> bool {
    event.r#type() == NSEventType::KeyDown
        && ENTER_KEYS.contains(&event.keyCode())
        && event.modifierFlags().contains(NSEventModifierFlags::Option)
}

/// Returns the content size of a window with this frame and a title bar. It asks the `NSWindow` class, because
/// minifb's subclass gives a wrong answer.
fn content_size(frame: NSRect, main: MainThreadMarker) -> NSSize {
    NSWindow::contentRectForFrameRect_styleMask(frame, NSWindowStyleMask::Titled, main).size
}

fn translate_mouse(event: &NSEvent, view: &NSView) -> Option<WindowEvent> {
    let at = || {
        let from_bottom = view.convertPoint_fromView(event.locationInWindow(), None);
        let from_top = view.bounds().size.height - from_bottom.y;
        let scale = pixels_per_point(view) as f64;
        Point { x: (from_bottom.x * scale) as i32, y: (from_top * scale).floor() as i32 }
    };
    Some(match event.r#type() {
        NSEventType::MouseMoved | NSEventType::LeftMouseDragged => {
            WindowEvent::Input(DeviceEvent::MouseMove(at()))
        }
        // A click above the content is on the title bar.
        NSEventType::LeftMouseDown if at().y >= 0 => {
            WindowEvent::Input(DeviceEvent::MouseDown(at()))
        }
        NSEventType::LeftMouseUp => WindowEvent::Input(DeviceEvent::MouseUp(at())),
        NSEventType::ScrollWheel => WindowEvent::Wheel(-event.deltaY().clamp(-1.0, 1.0) as f32),
        _ => return None,
    })
}

fn modifiers() -> Modifiers {
    let application = MainThreadMarker::new().map(NSApplication::sharedApplication);
    let held = application.and_then(|it| it.currentEvent()).map(|event| event.modifierFlags());
    let holds = |flag| held.is_some_and(|held| held.contains(flag));
    let shift = NSEventModifierFlags::Shift;
    let command = NSEventModifierFlags::Command;
    Modifiers { shift: holds(shift), ctrl: holds(command), desktop: false }
}

fn labels() -> Option<Labels> {
    const DISPLAY: u16 = 3;
    const NO_DEAD_KEYS: u32 = 1;
    // SAFETY: both objects are checked for null, and the data is read before its owner is released.
    unsafe {
        let source = Some(TISCopyCurrentKeyboardLayoutInputSource()).filter(|it| !it.is_null())?;
        let data = TISGetInputSourceProperty(source, kTISPropertyUnicodeKeyLayoutData);
        let label = |(code, key)| {
            let mut count = 0;
            let mut text = [0; 4];
            let keyboard = LMGetKbdType().into();
            #[rustfmt::skip]
            let status = UCKeyTranslate(
                CFDataGetBytePtr(data), code, DISPLAY, 0, keyboard, NO_DEAD_KEYS,
                &mut 0, 4, &mut count, &mut text,
            );
            if status != 0 || count == 0 {
                return None;
            }
            let label = char::from_u32(text[0].into())?;
            (key != ' ').then_some((key, label))
        };
        let labels =
            (!data.is_null()).then(|| (0..).zip(PHYSICAL_KEYS.chars()).filter_map(label).collect());
        CFRelease(source);
        labels
    }
}
