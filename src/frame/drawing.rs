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
    /// Text that is fitted to a cell. If it has no colour, the renderer picks one that contrasts
    /// with the background.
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
    /// From 0 for invisible to 1.
    pub opacity: f32,
}

impl Figure {
    /// Makes an opaque figure with no id, in the upper layer.
    pub fn new(kind: FigureKind, geometry: [f32; 4]) -> Self {
        Self { kind, geometry, before: None, id: None, is_under: false, opacity: 1.0 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FigureKind {
    /// The geometry is the centre, the width and an angle. The picture faces right. It is turned to
    /// face `dir`, and then clockwise by the angle, in degrees from 0 to 360.
    Sprite { sprite: SpriteId, dir: Dir },
    /// The geometry is the centre of the top left cell, the width and the height.
    Rect(Color),
    /// The geometry is the centre and the radius.
    Circle(Color),
    /// The geometry is the two end points. The width is in cells.
    Line { color: Color, width: f32 },
    /// The geometry is the position and a scale factor for the font size. With an alignment, the
    /// text is drawn exactly there and at that size. Without one, it is fitted like a
    /// [`Mark::Text`].
    Text { text: Box<str>, color: Option<Color>, align: Option<Align> },
}

/// How a line of text is placed horizontally.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Align {
    Left,
    Center,
    Right,
}

/// A text of up to this many characters can be fitted inside a cell.
const MAX_FITTED_CHARS: usize = 4;

/// Whether a text is short enough to be scaled to fit inside a cell.
pub fn fits_in_cell(text: &str) -> bool {
    text.chars().nth(MAX_FITTED_CHARS).is_none()
}

/// A gauge in the HUD, such as a health bar.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub label: Box<str>,
    /// How full it is, from 0 to 1.
    pub share: f32,
    pub color: Option<Color>,
}

/// A circle of light. The numbers are in cells, and `(0, 0)` is the centre of the top left cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Light {
    pub x: f32,
    pub y: f32,
    pub radius: f32,
}
