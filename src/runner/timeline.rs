//! Stores the ticks of a game as keyframes and the changes between them, so that seeking runs no
//! Lua.

use crate::frame::{Changes, Cursor, Frame};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// An event to mark on the replay viewer's playback bar.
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

/// The ticks that one report adds to a timeline.
#[derive(Default, Serialize, Deserialize)]
pub struct TimelineChunk {
    /// The changes before this chunk's first keyframe, which continue from the previous chunk.
    first: Changes,
    segments: Vec<Segment>,
    /// The size in bytes of everything except the last list of changes, which is still growing.
    byte_size: usize,
    pub markers: Vec<Marker>,
}

impl TimelineChunk {
    /// Returns the list to which new changes are added.
    #[inline]
    pub fn changes(&mut self) -> &mut Changes {
        self.segments.last_mut().map_or(&mut self.first, |segment| &mut segment.changes)
    }

    pub fn add_keyframe(&mut self, keyframe: Frame) {
        self.byte_size += self.changes().byte_size() + keyframe.byte_size();
        self.segments.push(Segment { keyframe, changes: Changes::default() });
    }

    /// Returns roughly how much memory the chunk takes, in bytes.
    #[inline]
    pub fn byte_size(&self) -> usize {
        self.byte_size + self.segments.last().map_or(&self.first, |last| &last.changes).byte_size()
    }
}

/// A keyframe, and the changes from it up to the next keyframe.
#[derive(Serialize, Deserialize)]
struct Segment {
    keyframe: Frame,
    changes: Changes,
}

#[derive(Default)]
pub struct Timeline {
    segments: VecDeque<Segment>,
    last_tick: u32,
    byte_size: usize,
    /// The markers, sorted by tick.
    pub markers: Vec<Marker>,
    /// The frame that is being shown, the tick of the keyframe that it was built from, and its
    /// position in the changes after that keyframe.
    shown: Option<(Frame, u32, Cursor)>,
}

impl Timeline {
    /// Appends a chunk that ends at `last_tick`. The first chunk must begin with a keyframe,
    /// whose sprites all later keyframes get.
    pub fn extend(&mut self, chunk: TimelineChunk, last_tick: u32) {
        self.byte_size += chunk.byte_size();
        self.last_tick = last_tick;
        if let Some(segment) = self.segments.back_mut() {
            segment.changes.append(chunk.first);
        }
        for mut segment in chunk.segments {
            if let Some(complete) = self.segments.back_mut() {
                complete.changes.shrink_to_fit();
                segment.keyframe.sprites = complete.keyframe.sprites.clone();
            }
            self.segments.push_back(segment);
        }
        self.markers.extend(chunk.markers);
    }

    /// Returns the range of ticks that it holds, or `None` if it is empty.
    pub fn span(&self) -> Option<std::ops::RangeInclusive<u32>> {
        Some(self.segments.front()?.keyframe.tick..=self.last_tick)
    }

    /// Drops the oldest ticks to get within `budget` bytes, but keeps those from `needed` on.
    /// Returns whether more ticks should be loaded: either there is room, or only one segment is
    /// left.
    pub fn make_room(&mut self, budget: usize, needed: u32) -> bool {
        while self.byte_size > budget
            && self.segments.get(1).is_some_and(|next| next.keyframe.tick <= needed)
            && let Some(oldest) = self.segments.pop_front()
        {
            self.byte_size -= oldest.keyframe.byte_size() + oldest.changes.byte_size();
        }
        self.byte_size <= budget || self.segments.len() < 2
    }

    /// Moves to a tick, or to the nearest one that it holds.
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

    /// Drops all ticks, but keeps the frame that is being shown.
    pub fn clear(&mut self) {
        let shown = self.shown.take().map(|(frame, ..)| (frame, u32::MAX, Cursor::default()));
        *self = Self { shown, ..Self::default() };
    }
}
