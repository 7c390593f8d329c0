//! Short messages that lie over any screen and go away by themselves.

use std::time::Duration;

const SHOWN: usize = 3;

#[derive(Default)]
pub struct Toasts(Vec<Toast>);

pub struct Toast {
    pub text: String,
    pub is_warning: bool,
    left: Duration,
}

impl Toasts {
    /// A message that is already up starts its time again.
    pub fn add(&mut self, text: String, is_warning: bool) {
        // News replaces news; warnings wait to be read.
        self.0.retain(|toast| toast.text != text && (toast.is_warning || is_warning));
        if self.0.len() == SHOWN {
            self.0.remove(0);
        }
        let reading = (text.chars().count() as u64 * 70).clamp(2200, 7000);
        let left = Duration::from_millis(if is_warning { 7000 } else { reading });
        self.0.push(Toast { text, is_warning, left });
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Oldest first.
    pub fn showing(&self) -> &[Toast] {
        &self.0
    }

    /// Says whether any went away.
    pub fn age(&mut self, elapsed: Duration) -> bool {
        let before = self.0.len();
        self.0.retain_mut(|toast| {
            toast.left = toast.left.saturating_sub(elapsed);
            !toast.left.is_zero()
        });
        self.0.len() != before
    }
}
