//! The thread that renders sounds, and keeps the audio device open while there is any to play.

use super::cache::ClipCache;
use super::device::AudioDevice;
use super::mixer::Mixer;
use super::player::{SpeakerCommand, Speakers};
use crate::platform::uptime;
use std::cell::LazyCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// After this long in silence the device is closed, to save CPU time.
const IDLE_TIMEOUT: Duration = Duration::from_secs(30);
/// A device that asks for no samples for this long has failed. Not every backend reports that. It
/// is generous, since Bluetooth speakers can take seconds to wake.
const STALL_TIMEOUT: Duration = Duration::from_secs(3);
const RETRY_INTERVAL: Duration = Duration::from_secs(1);
const CHECK_INTERVAL: Duration = Duration::from_millis(250);

/// Returns the system's speakers. The device is opened at the first sound, so a muted game never
/// touches it.
pub fn speakers() -> Speakers {
    let queue = LazyCell::new(|| {
        let (queue, commands) = mpsc::channel();
        _ = std::thread::Builder::new().name("sound".into()).spawn(move || serve(&commands));
        queue
    });
    // Sending fails only if the thread could not start.
    Box::new(move |command| _ = queue.send(command))
}

/// Obeys the commands as they arrive, until the sender is dropped.
fn serve(commands: &Receiver<SpeakerCommand>) {
    let mut output = Output::default();
    loop {
        let first = match commands.recv_timeout(CHECK_INTERVAL) {
            Ok(command) => Some(command),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        for command in first.into_iter().chain(commands.try_iter()) {
            output.obey(command);
        }
        output.maintain(uptime(), |feed| AudioDevice::start(move |out| feed.fill(out)));
    }
}

/// What the audio device's own thread takes its samples from. It outlives each device, so that the
/// music goes on from where it was.
#[derive(Default)]
pub(super) struct Feed {
    mixer: Mutex<Mixer>,
    was_read: AtomicBool,
}

impl Feed {
    pub(super) fn fill(&self, out: &mut [f32]) {
        self.was_read.store(true, Ordering::Relaxed);
        self.mixer().fill(out);
    }

    fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.mixer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Output<Device> {
    feed: Arc<Feed>,
    cache: ClipCache,
    device: Option<Device>,
    /// When the device last asked for samples, and when there last was something to hear.
    last_read: Duration,
    last_sound: Duration,
    next_attempt: Duration,
}

impl<Device> Default for Output<Device> {
    fn default() -> Self {
        Self {
            feed: Arc::default(),
            cache: ClipCache::default(),
            device: None,
            last_read: Duration::ZERO,
            last_sound: Duration::ZERO,
            next_attempt: Duration::ZERO,
        }
    }
}

impl<Device> Output<Device> {
    /// The mixer is not locked while a sound is rendered, so what is playing is not interrupted.
    pub(super) fn obey(&mut self, command: SpeakerCommand) {
        match command {
            SpeakerCommand::Effect { sound, gain, is_from_mod } => {
                if self.feed.mixer().has_room_for_effect() {
                    let clip = self.cache.effect(&sound);
                    self.feed.mixer().start_effect(clip, gain, is_from_mod);
                }
            }
            SpeakerCommand::StopModEffects => self.feed.mixer().stop_mod_effects(),
            SpeakerCommand::Music(sound) => {
                let clip = sound.map(|sound| self.cache.music(&sound));
                self.feed.mixer().set_music(clip);
            }
            SpeakerCommand::MusicGain(gain) => self.feed.mixer().set_music_gain(gain),
        }
    }

    /// Closes a device that has failed or is idle, and opens one if there is something to hear.
    pub(super) fn maintain(
        &mut self,
        now: Duration,
        open: impl FnOnce(Arc<Feed>) -> Option<Device>,
    ) {
        let is_silent = self.feed.mixer().is_silent();
        if !is_silent {
            self.last_sound = now;
        }
        if self.feed.was_read.swap(false, Ordering::Relaxed) {
            self.last_read = now;
        }
        let has_stalled = now - self.last_read > STALL_TIMEOUT;
        if self.device.is_some() && (has_stalled || now - self.last_sound > IDLE_TIMEOUT) {
            self.device = None;
            self.feed.mixer().drop_effects();
        }
        if self.device.is_none() && !is_silent && now >= self.next_attempt {
            self.device = open(self.feed.clone());
            self.feed.was_read.store(true, Ordering::Relaxed);
            self.next_attempt = now + RETRY_INTERVAL;
        }
        if self.device.is_none() {
            self.feed.mixer().drop_effects();
        }
    }
}
