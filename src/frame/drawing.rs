//! What mods drew in one tick.

use crate::engine::{Cell, Color};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    /// Painted in order, over the snakes and items.
    pub marks: Vec<Mark>,
    /// If there is any, all that no light reaches is dark.
    pub lights: Vec<Light>,
    /// Labels and their values.
    pub hud: Vec<(Box<str>, Box<str>)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    Cell {
        cell: Cell,
        color: Color,
    },
    /// Centred on the cell. With no colour, it takes one that stands out.
    Text {
        cell: Cell,
        text: Box<str>,
        color: Option<Color>,
    },
}

/// In cells; `(0, 0)` is the middle of the top left cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Light {
    pub x: f32,
    pub y: f32,
    pub radius: f32,
}
