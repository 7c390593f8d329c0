//! What mods drew in one tick.

use crate::engine::{Cell, Color, Dir, SpriteId};
use serde::{Deserialize, Serialize};

/// Everything that the mods' `on_draw` hooks drew in one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    /// Painted in this order. They cover snakes and items, except for figures that set `is_under`.
    pub marks: Vec<Mark>,
    /// If there is at least one light, everything that no light reaches is dark.
    pub lights: Vec<Light>,
    /// The lines of text in the HUD, each a label and a value.
    pub hud: Vec<(Box<str>, Box<str>)>,
    pub bars: Vec<Bar>,
    pub camera: Option<Camera>,
}

/// A mod's camera: the board position, in cells, to show in the middle of the view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    pub at: [f32; 2],
    /// The position in the previous tick. The renderer interpolates from it to `at`.
    pub before: [f32; 2],
}

/// One thing that a mod drew on the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mark {
    Cell {
        cell: Cell,
        color: Color,
    },
    /// Text centred on a cell. If it has no colour, the renderer picks one that contrasts with the
    /// background.
    Text {
        cell: Cell,
        text: Box<str>,
        color: Option<Color>,
    },
    Figure(Box<Figure>),
}

/// A sprite, shape or text that is not tied to a cell. It may lie partly or wholly off the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub kind: FigureKind,
    /// Its position and size in cells, where `(0, 0)` is the centre of the top left cell. Each
    /// [`FigureKind`] says what the four numbers mean.
    pub geometry: [f32; 4],
    /// The geometry of the figure with the same `id` in the previous tick, if that was different.
    /// The renderer interpolates from it.
    pub before: Option<[f32; 4]>,
    pub id: Option<u64>,
    /// Whether it is drawn beneath snakes and items.
    pub is_under: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FigureKind {
    /// The geometry is the centre and the width. The bitmap faces right, and is rotated to face
    /// `dir`.
    Sprite { sprite: SpriteId, dir: Dir },
    /// The geometry is the centre of the top left cell, the width and the height.
    Rect(Color),
    /// The geometry is the centre and the radius.
    Circle(Color),
    /// The geometry is the two end points.
    Line(Color),
    /// The geometry is the centre and a scale factor for the font size.
    Text(Box<str>, Option<Color>),
}

/// A gauge in the HUD, such as a health bar.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub label: Box<str>,
    /// How full it is, from 0 to 1.
    pub share: f32,
    pub color: Option<Color>,
}

/// The pixels of a mod's sprite, which is at most 256 by 256.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bitmap {
    pub width: u16,
    pub height: u16,
    /// The red, green, blue and alpha of each pixel, row by row from the top left.
    pub pixels: Vec<[u8; 4]>,
}

/// A circle of light. The numbers are in cells, and `(0, 0)` is the centre of the top left cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Light {
    pub x: f32,
    pub y: f32,
    pub radius: f32,
}
