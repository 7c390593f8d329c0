//! Unix asks by signals.

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::flag;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// The first signal sets the flag; a second one does not wait for a clean close.
pub fn stop_requested() -> Arc<AtomicBool> {
    let stop = Arc::new(AtomicBool::new(false));
    // Without a handler the signal simply ends the process, which is no reason not to play.
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_conditional_default(signal, Arc::clone(&stop));
        let _ = flag::register(signal, Arc::clone(&stop));
    }
    // A closing terminal often sends its signal twice, which is no sign of impatience.
    for signal in [SIGHUP, SIGQUIT] {
        let _ = flag::register(signal, Arc::clone(&stop));
    }
    stop
}
