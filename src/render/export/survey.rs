//! A first pass over the game before an export. It checks the requested ticks, and samples frames
//! for choosing the size and the colours.

use super::{Footage, stop_if};
use crate::frame::Frame;
use crate::text::Problem;

/// How many frames are sampled of each kind: evenly spaced ones, and ones that have an event.
const SAMPLES: u32 = 10;

pub struct Survey {
    /// The game time at the first exported tick.
    pub start_ms: u64,
    /// The frames from which the colour table is chosen.
    pub samples: Vec<Frame>,
    pub last: Frame,
    /// The greatest width and the greatest height that the board has in the exported ticks.
    pub largest: (u16, u16),
}

impl Survey {
    pub fn take(
        footage: &Footage,
        from: u32,
        to: Option<u32>,
        mut progress: impl FnMut(f32),
    ) -> Result<Self, Problem> {
        let end = to.unwrap_or(footage.ticks).min(footage.ticks);
        let spacing = end.saturating_sub(from) / SAMPLES + 1;
        let (mut samples, mut eventful, mut last) = (Vec::new(), 0, None);
        let mut largest = (1, 1);
        (footage.play)(&mut |frame| {
            progress(frame.tick as f32 / (end + 1) as f32);
            if let Some(since) = frame.tick.checked_sub(from) {
                largest = (frame.width.max(largest.0), frame.height.max(largest.1));
                let is_eventful = eventful < SAMPLES && !frame.events.is_empty();
                eventful += u32::from(is_eventful);
                if is_eventful || since % spacing == 0 {
                    samples.push(frame.clone());
                }
            }
            if frame.tick >= end || frame.ending.is_over() {
                last = Some(frame.clone());
            }
            stop_if(last.is_some())
        })?;

        let last = last.ok_or_else(|| Problem::error("the replay stops before its last tick"))?;
        match [Some(from), to].into_iter().flatten().find(|&tick| tick > last.tick) {
            Some(tick) => Err(Problem::error(format!(
                "tick {tick} is past the end of this replay, whose last tick is {}",
                last.tick
            ))),
            None => Ok(Self { start_ms: samples[0].time_ms, samples, last, largest }),
        }
    }
}
