//! Colours, shapes and sprites. The engine stores them for mods and the renderer, but they never
//! affect the rules.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Color {
    /// The colour of the empty cell, whatever that is in the current theme.
    Floor,
    /// An index into the list of colour names. It is not resolved to RGBA, so that a mod reads back
    /// the name that it set.
    Named(u8),
    Rgba([u8; 4]),
}

/// An index into the list of all sprites in a game, across all its mods.
pub type SpriteId = u16;

/// The sprites that a mod has given a snake. A part without a sprite is drawn in the default way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skin {
    pub head: Option<SpriteId>,
    pub body: Option<SpriteId>,
    pub corner: Option<SpriteId>,
    pub tail: Option<SpriteId>,
    pub hidden: bool,
}

const NAMED: [(&str, u32); 30] = [
    ("red", 0xe5484d),
    ("orange", 0xf58a2b),
    ("yellow", 0xf2d338),
    ("green", 0x3fbf5f),
    ("blue", 0x3d7ff5),
    ("purple", 0x9d5ce0),
    ("pink", 0xf78fc4),
    ("cyan", 0x35cfe0),
    ("magenta", 0xdd45c8),
    ("brown", 0x9a6a3f),
    ("white", 0xffffff),
    ("black", 0x000000),
    ("gray", 0x8b909a),
    ("grey", 0x8b909a),
    ("gold", 0xf5b921),
    ("silver", 0xc3c8d1),
    ("lime", 0x9be33b),
    ("teal", 0x1fa596),
    ("navy", 0x23357d),
    ("violet", 0xb98cf5),
    ("indigo", 0x5b50d6),
    ("maroon", 0x8a2435),
    ("olive", 0x8a8f2e),
    ("aqua", 0x35cfe0),
    ("fuchsia", 0xdd45c8),
    ("crimson", 0xd01f45),
    ("coral", 0xfa7d64),
    ("turquoise", 0x3fdcc0),
    ("tan", 0xd2b084),
    ("beige", 0xeee3c5),
];

impl Color {
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|&(name, _)| name).chain(["floor"])
    }

    /// Parses `#rrggbb`, `#rrggbbaa`, a colour name or `floor`.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(hex) = text.strip_prefix('#') {
            if !hex.bytes().all(|digit| digit.is_ascii_hexdigit()) {
                return None;
            }
            let value = u32::from_str_radix(hex, 16).ok()?;
            return match hex.len() {
                6 => Some(Self::Rgba((value << 8 | 0xff).to_be_bytes())),
                8 => Some(Self::Rgba(value.to_be_bytes())),
                _ => None,
            };
        }
        let index = Self::names().position(|name| name.eq_ignore_ascii_case(text))?;
        Some(if index == NAMED.len() { Self::Floor } else { Self::Named(index as u8) })
    }

    /// Whether something of this colour is invisible on the floor.
    pub fn is_invisible(self) -> bool {
        matches!(self, Self::Floor | Self::Rgba([_, _, _, 0]))
    }

    /// Returns red, green, blue and alpha, or `None` for [`Self::Floor`], which depends on the
    /// theme.
    pub fn rgba(self) -> Option<[u8; 4]> {
        match self {
            Self::Floor => None,
            Self::Named(index) => Some((NAMED[usize::from(index)].1 << 8 | 0xff).to_be_bytes()),
            Self::Rgba(rgba) => Some(rgba),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Floor => f.write_str("floor"),
            Self::Named(index) => f.write_str(NAMED[usize::from(index)].0),
            Self::Rgba([r, g, b, 0xff]) => write!(f, "#{r:02x}{g:02x}{b:02x}"),
            Self::Rgba(rgba) => write!(f, "#{:08x}", u32::from_be_bytes(rgba)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Shape {
    Apple,
    Circle,
    Square,
    Diamond,
    Triangle,
    Star,
    Heart,
    Ring,
    Cross,
    Key,
    Lock,
    Crate,
}

impl Shape {
    pub const NAMED: [(&'static str, Self); 12] = [
        ("apple", Self::Apple),
        ("circle", Self::Circle),
        ("square", Self::Square),
        ("diamond", Self::Diamond),
        ("triangle", Self::Triangle),
        ("star", Self::Star),
        ("heart", Self::Heart),
        ("ring", Self::Ring),
        ("cross", Self::Cross),
        ("key", Self::Key),
        ("lock", Self::Lock),
        ("crate", Self::Crate),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|&&(known, _)| known == name).map(|&(_, shape)| shape)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_reads_back_as_it_was_given() {
        for text in Color::names().chain(["#00ff7f", "#01020380"]) {
            assert_eq!(Color::parse(text).unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_shape_is_found_by_its_name() {
        for (name, shape) in Shape::NAMED {
            assert_eq!((shape.name(), Shape::from_name(name)), (name, Some(shape)));
        }
    }

    #[test]
    fn a_malformed_colour_is_rejected() {
        for text in ["#fff", "#+12345", "reddish", ""] {
            assert_eq!(Color::parse(text), None);
        }
    }
}
