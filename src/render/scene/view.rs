//! What a caller chooses about a picture.

use super::{Effects, Hud};
use crate::engine::{Dir, limits};
use crate::frame::Frame;
use crate::render::{Rect, Theme};

#[derive(Clone, Copy)]
pub struct View<'a> {
    /// It is shown in the frame's palette.
    pub theme: &'a Theme,
    /// How far the picture has got from the tick before to this frame, 0 to 1.
    pub glide: f32,
    /// Snakes jump from cell to cell, and there are no effects.
    pub reduced_motion: bool,
    /// The turn that each player has pressed and the next tick will make. The head leans into it,
    /// so a key shows on the very next picture.
    pub steering: [Option<Dir>; limits::PLAYERS],
    /// By seat, the share of a step by which a head is drawn ahead of `glide`. A key that is
    /// pressed just after the head is seen to pass the middle of a cell then still turns it there.
    pub lead: [f32; limits::PLAYERS],
    /// The seat that a scrolling board keeps in view, for as long as its player lives.
    pub followed: usize,
    /// Another game, whose players are drawn translucent and with the lead of the followed seat.
    pub ghost: Option<&'a Frame>,
    pub effects: Option<&'a Effects>,
    pub hud: Option<Hud<'a>>,
    /// Rulers and a grid, for people writing mods.
    pub coordinates: bool,
    /// Shrinks the cells as far as one pixel rather than scroll.
    pub whole_board: bool,
    /// Where the whole board lies, for a viewer that zooms and scrolls by itself.
    pub placed: Option<Rect>,
    /// Light fades in a few steps, which a GIF holds in far fewer bytes.
    pub banded_light: bool,
    /// Pixels of the canvas to a CSS pixel.
    pub density: f32,
    /// On a small screen the text keeps its size, and the margins give way.
    pub is_compact: bool,
}

impl<'a> View<'a> {
    /// The board alone, at rest.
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
            hud: None,
            coordinates: false,
            whole_board: false,
            placed: None,
            banded_light: false,
            density: 1.0,
            is_compact: false,
        }
    }

    pub(super) fn lead_of(&self, seat: usize) -> f32 {
        if self.reduced_motion { 0.0 } else { self.lead[seat] }
    }
}
