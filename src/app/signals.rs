//! Lets a front end close cleanly when the process is asked to stop.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

#[cfg(unix)]
const SIGNALS: [i32; 4] = {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    [SIGINT, SIGTERM, SIGHUP, SIGQUIT]
};
#[cfg(not(unix))]
const SIGNALS: [i32; 2] = [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM];

/// The first signal sets the flag; a second one does not wait for a clean close.
pub fn stop_requested() -> Arc<AtomicBool> {
    let stop = Arc::new(AtomicBool::new(false));
    for signal in SIGNALS {
        // Without a handler the signal simply ends the process, which is no reason not to play.
        let _ = signal_hook::flag::register_conditional_default(signal, Arc::clone(&stop));
        let _ = signal_hook::flag::register(signal, Arc::clone(&stop));
    }
    stop
}
