//! Every tick of a game, kept as changes between keyframes, so that seeking runs no Lua.

use crate::frame::{Changes, Cursor, Frame};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// Something worth a mark on the viewer's timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marker {
    pub tick: u32,
    pub kind: MarkerKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MarkerKind {
    Bite,
    Death,
}

/// Some ticks of a game, on their way to a timeline.
#[derive(Default, Serialize, Deserialize)]
pub struct TimelineChunk {
    /// The changes before its first keyframe, which go on from the stretch before.
    first: Changes,
    segments: Vec<Segment>,
    /// Of all but the changes that are still being added to.
    weight: usize,
    pub markers: Vec<Marker>,
}

impl TimelineChunk {
    /// Where the next changes go.
    #[inline]
    pub fn changes(&mut self) -> &mut Changes {
        self.segments.last_mut().map_or(&mut self.first, |segment| &mut segment.changes)
    }

    pub fn add_keyframe(&mut self, keyframe: Frame) {
        self.weight += self.changes().weight() + keyframe.weight();
        self.segments.push(Segment { keyframe, changes: Changes::default() });
    }

    /// Roughly the bytes that it takes.
    #[inline]
    pub fn weight(&self) -> usize {
        self.weight + self.segments.last().map_or(&self.first, |last| &last.changes).weight()
    }
}

#[derive(Serialize, Deserialize)]
struct Segment {
    keyframe: Frame,
    changes: Changes,
}

#[derive(Default)]
pub struct Timeline {
    segments: VecDeque<Segment>,
    last_tick: u32,
    weight: usize,
    /// By tick.
    pub markers: Vec<Marker>,
    /// The frame on show, with the tick of its segment's keyframe and its place there.
    shown: Option<(Frame, u32, Cursor)>,
}

impl Timeline {
    /// Adds the ticks up to `last_tick`. The first must begin with a keyframe.
    pub fn extend(&mut self, chunk: TimelineChunk, last_tick: u32) {
        (self.weight, self.last_tick) = (self.weight + chunk.weight(), last_tick);
        if let Some(segment) = self.segments.back_mut() {
            segment.changes.append(chunk.first);
        }
        for segment in chunk.segments {
            self.segments.back_mut().into_iter().for_each(|full| full.changes.shrink_to_fit());
            self.segments.push_back(segment);
        }
        self.markers.extend(chunk.markers);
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
