//! The options with which a frame is drawn.

use super::Effects;
use crate::engine::{Dir, limits};
use crate::frame::Frame;
use crate::level::{Measure, Medal, Trial};
use crate::render::{Rect, Rgba, Theme};

/// What the HUD shows, in addition to what it reads from the frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hud<'a> {
    pub title: &'a str,
    /// The best score so far. It is shown only if there is no `target`.
    pub best: Option<i64>,
    pub target: Option<MedalTarget>,
    /// Whether the clock counts time or moves. With `None` there is no clock.
    pub clock: Option<Measure>,
    /// The game's trial, whose targets decide how many decimals the clock shows.
    pub trial: Option<Trial>,
    /// In a match, the rounds won by each seat, and the number of rounds needed to win.
    pub rounds: Option<(&'a [u8], u8)>,
    /// An extra line to show before the mods' lines: a label, a value and the value's colour.
    pub note: Option<(&'a str, &'a str, Rgba)>,
    /// A text to show in the same place as a mod's speech.
    pub caption: &'a str,
}

impl<'a> Hud<'a> {
    pub fn titled(title: &'a str) -> Self {
        Self { title, ..Self::default() }
    }
}

/// A result to beat, which the HUD shows beside its medal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MedalTarget {
    pub medal: Medal,
    pub measure: Measure,
    pub value: i64,
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    /// The theme. The renderer adapts it to the frame's palette.
    pub theme: &'a Theme,
    /// How far to interpolate from the previous tick to this frame, from 0 to 1.
    pub glide: f32,
    /// If set, snakes jump from cell to cell, and there are no effects.
    pub reduced_motion: bool,
    /// The turn that each player has pressed for the next tick. The head leans into it at once,
    /// which hides the input lag.
    pub steering: [Option<Dir>; limits::PLAYERS],
    /// For each seat, the fraction of a step by which the head is drawn ahead of `glide`. This
    /// gives input grace: a key that is pressed just after the head is seen to pass the centre of a
    /// cell still turns it at that cell.
    pub lead: [f32; limits::PLAYERS],
    /// The seat that a scrolling board keeps in view while its player is alive.
    pub followed: usize,
    /// A frame of another game to race against. Its players are drawn translucent, with the lead of
    /// the followed seat.
    pub ghost: Option<&'a Frame>,
    pub effects: Option<&'a Effects>,
    /// The time that animated sprites follow. With `None` or `reduced_motion`, they follow the
    /// game's time.
    pub animation_ms: Option<f64>,
    pub hud: Option<Hud<'a>>,
    /// Whether to draw rulers and grid lines, which help when writing mods.
    pub coordinates: bool,
    /// Whether to shrink the cells, down to one pixel if needed, instead of scrolling.
    pub whole_board: bool,
    /// Fixed bounds for the whole board, for a caller that does its own zooming and scrolling.
    pub placed: Option<Rect>,
    /// The area for which the cells and the HUD are sized, if a panel has taken a part of it for
    /// now. A board that does not fit in the rest scrolls.
    pub usual_area: Option<Rect>,
    /// Whether light fades in a few bands and not smoothly, which makes a GIF much smaller.
    pub banded_light: bool,
    /// The number of canvas pixels per CSS pixel.
    pub density: f32,
    /// Whether to use the layout for small screens, which keeps the text size and shrinks the
    /// margins.
    pub is_compact: bool,
}

impl<'a> View<'a> {
    /// Returns options that draw only the board, without interpolation, effects or a HUD.
    pub fn new(theme: &'a Theme) -> Self {
        Self {
            theme,
            glide: 1.0,
            reduced_motion: false,
            steering: [None; limits::PLAYERS],
            lead: [0.0; limits::PLAYERS],
            followed: 0,
            ghost: None,
            effects: None,
            animation_ms: None,
            hud: None,
            coordinates: false,
            whole_board: false,
            placed: None,
            usual_area: None,
            banded_light: false,
            density: 1.0,
            is_compact: false,
        }
    }

    pub(super) fn lead_of(&self, seat: usize) -> f32 {
        if self.reduced_motion { 0.0 } else { self.lead[seat] }
    }
}
