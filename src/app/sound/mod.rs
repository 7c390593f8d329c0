//! Sound effects by name. Nothing here waits for a device, or complains when there is none.

mod device;
mod tunes;

use std::sync::mpsc::{self, SyncSender};

/// A mod may ask for sounds faster than anyone could hear them; the rest are dropped.
const QUEUED: usize = 8;

/// The default is silent for good, which suits tests.
#[derive(Default)]
pub struct Sound {
    output: Output,
}

#[derive(Default)]
enum Output {
    #[default]
    None,
    /// Left so until the first sound, so that a muted game never touches the device.
    Unopened,
    Open(SyncSender<String>),
}

impl Sound {
    pub fn through_speakers() -> Self {
        Self { output: Output::Unopened }
    }

    /// Starts the sound called `name`. A name with no tune of its own gets a tone made from it.
    pub fn play(&mut self, name: &str) {
        if let Output::Unopened = self.output {
            let (sender, names) = mpsc::sync_channel(QUEUED);
            let thread = std::thread::Builder::new().name("sound".into());
            self.output = match thread.spawn(move || device::serve(&names)) {
                Ok(_) => Output::Open(sender),
                Err(_) => Output::None,
            };
        }
        if let Output::Open(sender) = &self.output {
            // Fails when the queue is full or no device opened; either way there is only silence.
            let _ = sender.try_send(name.into());
        }
    }
}
