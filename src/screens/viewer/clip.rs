//! The part of a replay that is marked to become a GIF.

use crate::ui::Command;
use crate::ui::widgets::Hint;

/// The first and the last tick of a clip. `start` is never after `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clip {
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClipEdge {
    Start,
    End,
}

impl Clip {
    pub fn whole(length: u32) -> Self {
        Self { start: 0, end: length }
    }

    /// Moves one edge to `tick`. If that is beyond the other edge, the other goes back to its end
    /// of the replay.
    pub fn marked(self, edge: ClipEdge, tick: u32, length: u32) -> Self {
        match edge {
            ClipEdge::Start if tick >= self.end => Self { start: tick, end: length },
            ClipEdge::Start => Self { start: tick, ..self },
            ClipEdge::End if tick <= self.start => Self { start: 0, end: tick },
            ClipEdge::End => Self { end: tick, ..self },
        }
    }

    /// Moves one edge towards `tick`, and stops it just short of the other.
    pub fn dragged(self, edge: ClipEdge, tick: u32) -> Self {
        match edge {
            ClipEdge::Start => Self { start: tick.min(self.end.saturating_sub(1)), ..self },
            ClipEdge::End => Self { end: tick.max(self.start.saturating_add(1)), ..self },
        }
    }

    /// Cuts the clip to fit a replay, whose file may have become shorter.
    pub fn within(self, length: u32) -> Self {
        Self { start: self.start.min(length), end: self.end.min(length) }
    }

    pub fn tick_of(self, edge: ClipEdge) -> u32 {
        if edge == ClipEdge::Start { self.start } else { self.end }
    }

    pub fn caption(self) -> String {
        format!("Clip: tick {} to {}", self.start, self.end)
    }

    /// Returns the hints that replace the viewer's usual ones while a clip is marked.
    pub fn hints(play: Hint, step: Hint) -> Vec<Hint> {
        vec![
            Hint::new(Command::MakeGif, "Make a GIF").primary(),
            Hint::new(Command::MarkClipStart, "Start here"),
            Hint::new(Command::MarkClipEnd, "End here"),
            play,
            step,
            Hint::new(Command::Back, "Cancel"),
        ]
    }
}
