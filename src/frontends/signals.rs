//! Lets a front end close cleanly when the process is asked to stop.

pub use system::stop_requested;

#[cfg(unix)]
mod system {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::flag;
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    /// Returns a flag that the first signal to stop sets. A second SIGINT or SIGTERM ends the
    /// process at once.
    pub fn stop_requested() -> Arc<AtomicBool> {
        let stop = Arc::new(AtomicBool::new(false));
        // If a handler cannot be registered the signal just ends the process, so errors are
        // ignored.
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register_conditional_default(signal, Arc::clone(&stop));
            let _ = flag::register(signal, Arc::clone(&stop));
        }
        // A terminal that closes often sends its signal twice, so these never end the process.
        for signal in [SIGHUP, SIGQUIT] {
            let _ = flag::register(signal, Arc::clone(&stop));
        }
        stop
    }
}

#[cfg(windows)]
mod system {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::{Arc, LazyLock};
    use windows_sys::Win32::System::Console::{
        CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler,
    };
    use windows_sys::core::BOOL;

    static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        // SAFETY: the handler may run at any time, on any thread. Without it the process simply ends.
        unsafe { SetConsoleCtrlHandler(Some(on_console_event), true.into()) };
        Arc::default()
    });

    /// Returns a flag that is set on Ctrl+C or Ctrl+Break, or when the console closes. A second key
    /// press ends the process at once.
    pub fn stop_requested() -> Arc<AtomicBool> {
        Arc::clone(&STOP)
    }

    extern "system" fn on_console_event(event: u32) -> BOOL {
        let was_asked = STOP.swap(true, Ordering::SeqCst);
        if let CTRL_C_EVENT | CTRL_BREAK_EVENT = event {
            return (!was_asked).into();
        }
        // The console is closing, and Windows ends the process when this handler returns. Blocking
        // gives the main thread up to five seconds to finish.
        loop {
            std::thread::park();
        }
    }
}
