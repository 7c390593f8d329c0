//! The thread that owns the audio device, and mixes what is playing.

use super::device::AudioDevice;
use super::{Sound, tunes};
use std::cell::LazyCell;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// After this long without a new sound the device is stopped, to save CPU time.
const IDLE_TIMEOUT: Duration = Duration::from_secs(8);
const MAX_VOICES: usize = 8;
/// A mod may ask for sounds faster than anyone could hear them, so any beyond this are dropped.
const MAX_QUEUED: usize = 8;

/// Returns a player for the system's speakers. It opens the device at the first sound, so a muted
/// game never touches it.
pub fn speakers() -> Sound {
    let queue = LazyCell::new(|| {
        let (queue, names) = mpsc::sync_channel(MAX_QUEUED);
        _ = std::thread::Builder::new().name("sound".into()).spawn(move || play_queue(&names));
        queue
    });
    // Sending fails if the queue is full or no device opened, and the sound is then skipped.
    Box::new(move |name, gain| _ = queue.try_send((name.into(), gain)))
}

/// Plays each name as it arrives, until the sender is dropped or the device fails.
fn play_queue(names: &Receiver<(String, f32)>) -> Option<()> {
    let (voices, started) = mpsc::sync_channel(MAX_VOICES);
    let mut mixer = Mixer::default();
    let mut device = AudioDevice::open(move |out| {
        started.try_iter().for_each(|samples| mixer.start(samples));
        mixer.fill(out);
    })?;
    while let Ok(first) = names.recv() {
        device.start()?;
        let rest = std::iter::from_fn(|| names.recv_timeout(IDLE_TIMEOUT).ok());
        for (name, gain) in std::iter::once(first).chain(rest) {
            _ = voices.try_send(tunes::samples(&name).into_iter().map(|it| it * gain).collect());
        }
        device.stop()?;
    }
    Some(())
}

#[derive(Default)]
struct Mixer {
    voices: Vec<std::vec::IntoIter<f32>>,
}

impl Mixer {
    fn start(&mut self, samples: Vec<f32>) {
        if self.voices.len() < MAX_VOICES {
            self.voices.push(samples.into_iter());
        }
    }

    fn fill(&mut self, out: &mut [f32]) {
        for sample in out {
            let sum: f32 = self.voices.iter_mut().filter_map(Iterator::next).sum();
            // Soft clipping keeps the sum of many voices within -1 and 1.
            *sample = sum / (1.0 + sum * sum).sqrt();
        }
        self.voices.retain(|voice| voice.len() > 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_many_voices_are_mixed_within_range() {
        let mut mixer = Mixer::default();
        (0..100).for_each(|_| mixer.start(vec![0.9; 2]));
        let mut out = [7.0; 3];
        mixer.fill(&mut out);
        assert!(out[0] > 0.9 && out[0] < 1.0, "{out:?}");
        assert_eq!((out[2], mixer.voices.len()), (0.0, 0));
    }
}
