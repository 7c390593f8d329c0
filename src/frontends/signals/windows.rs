//! Windows asks through the console: by Ctrl+C or Ctrl+Break, or as the console closes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    // SAFETY: the handler may run at any time, on any thread. Without it the process simply ends.
    unsafe { SetConsoleCtrlHandler(Some(hear), true.into()) };
    Arc::default()
});

/// The first request sets the flag; a second press of the keys does not wait for a clean close.
pub fn stop_requested() -> Arc<AtomicBool> {
    Arc::clone(&STOP)
}

extern "system" fn hear(event: u32) -> BOOL {
    let was_asked = STOP.swap(true, Ordering::SeqCst);
    if let CTRL_C_EVENT | CTRL_BREAK_EVENT = event {
        return (!was_asked).into();
    }
    // The process would be ended as soon as this returned. Windows waits five seconds.
    loop {
        std::thread::park();
    }
}
