//! What mods drew in one tick.

use crate::engine::{Cell, Color, Dir, SpriteId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    /// Painted in order, over the snakes and items unless a figure says otherwise.
    pub marks: Vec<Mark>,
    /// If there is any, all that no light reaches is dark.
    pub lights: Vec<Light>,
    /// Labels and their values.
    pub hud: Vec<(Box<str>, Box<str>)>,
    pub bars: Vec<Bar>,
    pub camera: Option<Camera>,
}

/// The place to show in the middle, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    pub at: [f32; 2],
    /// Where it was in the tick before; it glides from there.
    pub before: [f32; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    Figure(Box<Figure>),
}

/// A drawing that need not keep to the cells. It may lie partly or far off the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub kind: FigureKind,
    /// In cells, `(0, 0)` being the middle of the top left one. The form says what each means.
    pub geometry: [f32; 4],
    /// The measures that this id had in the tick before, if they differed. It glides from them.
    pub before: Option<[f32; 4]>,
    pub id: Option<u64>,
    /// Whether it lies beneath snakes and items.
    pub is_under: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FigureKind {
    /// Its middle and its width. It is drawn as facing right, and turned to face `dir`.
    Sprite { sprite: SpriteId, dir: Dir },
    /// The middle of its top left cell, its width and its height.
    Rect(Color),
    /// Its middle and its radius.
    Circle(Color),
    /// Its two ends.
    Line(Color),
    /// Its middle, and how many times the usual size it is.
    Text(Box<str>, Option<Color>),
}

/// A gauge in the HUD.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub label: Box<str>,
    /// How full it is, from 0 to 1.
    pub share: f32,
    pub color: Option<Color>,
}

/// A mod's picture, of at most 256 by 256.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bitmap {
    pub width: u16,
    pub height: u16,
    /// Red, green, blue and alpha, in reading order.
    pub pixels: Vec<[u8; 4]>,
}

/// In cells; `(0, 0)` is the middle of the top left cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Light {
    pub x: f32,
    pub y: f32,
    pub radius: f32,
}
