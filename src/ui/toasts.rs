//! Toasts: short messages that show over any screen and disappear by themselves.

use std::time::Duration;

const MAX_SHOWN: usize = 3;

#[derive(Default)]
pub struct Toasts(Vec<Toast>);

pub struct Toast {
    pub text: String,
    pub is_warning: bool,
    time_left: Duration,
}

impl Toasts {
    /// Shows a message. If the same one is showing already, its timer restarts.
    pub fn add(&mut self, text: String, is_warning: bool) {
        // A plain message replaces the last plain one. Warnings stay until their time is up.
        self.0.retain(|toast| toast.text != text && (toast.is_warning || is_warning));
        if self.0.len() == MAX_SHOWN {
            self.0.remove(0);
        }
        let reading_ms = (text.chars().count() as u64 * 70).clamp(2200, 7000);
        let time_left = Duration::from_millis(if is_warning { 7000 } else { reading_ms });
        self.0.push(Toast { text, is_warning, time_left });
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Returns the toasts on screen, oldest first.
    pub fn showing(&self) -> &[Toast] {
        &self.0
    }

    /// Advances the timers, and returns whether any toast disappeared.
    pub fn age(&mut self, elapsed: Duration) -> bool {
        let before = self.0.len();
        self.0.retain_mut(|toast| {
            toast.time_left = toast.time_left.saturating_sub(elapsed);
            !toast.time_left.is_zero()
        });
        self.0.len() != before
    }
}
