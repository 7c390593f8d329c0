//! Every tick of a game, kept as changes between keyframes, so that seeking runs no Lua.

use crate::frame::{Changes, Cursor, Frame};
use std::collections::VecDeque;

/// Something worth a mark on the viewer's timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landmark {
    pub tick: u32,
    pub kind: LandmarkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LandmarkKind {
    Bite,
    Death,
}

/// Whether the changes since a keyframe call for another. Spacing by weight bounds both the memory
/// and the time of a seek; a fixed spacing would take gigabytes on a large board.
pub fn needs_keyframe(weight_of_changes: usize, frame: &Frame) -> bool {
    const LEAST_BYTES: usize = 32 << 10;
    weight_of_changes > LEAST_BYTES && weight_of_changes > 2 * frame.weight()
}

struct Segment {
    keyframe: Frame,
    changes: Changes,
}

#[derive(Default)]
pub struct Timeline {
    segments: VecDeque<Segment>,
    last_tick: u32,
    weight: usize,
    /// The frame on show, with the tick of its segment's keyframe and its place there.
    shown: Option<(Frame, u32, Cursor)>,
}

impl Timeline {
    /// Adds the ticks up to `last_tick`. The first call must bring a keyframe.
    pub fn extend(&mut self, keyframe: Option<Frame>, changes: Changes, last_tick: u32) {
        if let Some(keyframe) = keyframe {
            self.segments.back_mut().into_iter().for_each(|full| full.changes.shrink_to_fit());
            self.weight += keyframe.weight();
            self.segments.push_back(Segment { keyframe, changes: Changes::default() });
        }
        if let Some(segment) = self.segments.back_mut() {
            self.weight += changes.weight();
            segment.changes.append(changes);
            self.last_tick = last_tick;
        }
    }

    /// The ticks that it holds.
    pub fn span(&self) -> Option<std::ops::RangeInclusive<u32>> {
        Some(self.segments.front()?.keyframe.tick..=self.last_tick)
    }

    /// Drops the oldest ticks, though none from `needed` on, to get within `budget` bytes. Tells
    /// whether there is room for more, or need of it.
    pub fn make_room(&mut self, budget: usize, needed: u32) -> bool {
        while self.weight > budget
            && self.segments.get(1).is_some_and(|next| next.keyframe.tick <= needed)
            && let Some(oldest) = self.segments.pop_front()
        {
            self.weight -= oldest.keyframe.weight() + oldest.changes.weight();
        }
        self.weight <= budget || self.segments.len() < 2
    }

    /// Shows a tick, or the nearest that it holds.
    pub fn seek(&mut self, tick: u32) {
        let after = self.segments.partition_point(|segment| segment.keyframe.tick <= tick);
        let Some(Segment { keyframe, changes }) = self.segments.get(after.saturating_sub(1)) else {
            return;
        };
        let leads_there = |(frame, from, _): &mut (Frame, u32, Cursor)| {
            *from == keyframe.tick && frame.tick <= tick
        };
        self.shown.take_if(|shown| !leads_there(shown));
        let fresh = || (keyframe.clone(), keyframe.tick, Cursor::default());
        let (frame, _, cursor) = self.shown.get_or_insert_with(fresh);
        changes.play(frame, cursor, tick);
    }

    pub fn frame(&self) -> Option<&Frame> {
        self.shown.as_ref().map(|(frame, ..)| frame)
    }

    /// Forgets every tick but the one on show.
    pub fn clear(&mut self) {
        let shown = self.shown.take().map(|(frame, ..)| (frame, u32::MAX, Cursor::default()));
        *self = Self { shown, ..Self::default() };
    }
}
