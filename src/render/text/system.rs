//! Finds characters that the bundled fonts lack in the system's fonts, which are scanned when the
//! first such character is needed.
//!
//! These fonts have tens of thousands of glyphs, and `fontdue` would parse them all. So
//! `ttf_parser` reads single outlines straight from the file.

use crate::render::Rect;
use crate::render::mask::Mask;
use fontdb::{Database, FaceInfo, ID, Style};
use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use tiny_skia::{PathBuilder, Transform};
use ttf_parser::{Face, Tag};

/// The fonts to try first, so that one sentence rarely mixes fonts. They are those of Linux,
/// Windows and macOS, in that order.
const FAVOURITES: [&str; 9] = [
    "Noto Sans CJK SC",
    "WenQuanYi Micro Hei",
    "Microsoft YaHei",
    "Yu Gothic",
    "Malgun Gothic",
    "PingFang SC",
    "Hiragino Sans GB",
    "Hiragino Sans",
    "Apple SD Gothic Neo",
];

/// Returns a character's advance width in ems, or `None` if no system font has it.
pub fn advance(character: char) -> Option<f32> {
    fonts().find(character).map(|(_, advance)| advance)
}

/// Rasterizes a character at a font size of `size` pixels. The mask is relative to the pen
/// position.
pub fn outline(character: char, size: f32) -> Option<Mask> {
    fonts().outline(character, size)
}

fn fonts() -> MutexGuard<'static, Fonts> {
    static FONTS: LazyLock<Mutex<Fonts>> = LazyLock::new(|| {
        let mut database = Database::new();
        database.load_system_fonts();
        Mutex::new(Fonts::new(database))
    });
    FONTS.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Fonts {
    database: Database,
    /// The faces that have not been scanned yet, with the most preferred last. Each is scanned at
    /// most once.
    unread: Vec<ID>,
    /// For each character in the scanned faces, the most preferred face that has it, and its
    /// advance width in ems.
    known: HashMap<char, (ID, f32)>,
}

impl Fonts {
    fn new(database: Database) -> Self {
        let rank = |face: &FaceInfo| {
            let is_called = |name: &&str| face.families.iter().any(|family| family.0 == *name);
            let favourite = FAVOURITES.iter().position(is_called).unwrap_or(FAVOURITES.len());
            let name = face.post_script_name.clone();
            let oddness = (face.style != Style::Normal, face.weight.0.abs_diff(400) / 150);
            (oddness, favourite, !name.contains("Sans"), face.weight.0.abs_diff(400), name)
        };
        // Skip macOS's LastResort font, which has a placeholder for every character.
        let faces = database.faces().filter(|face| !face.post_script_name.contains("LastResort"));
        let mut faces = Vec::from_iter(faces);
        faces.sort_by_cached_key(|face| rank(face));
        let unread = faces.iter().rev().map(|face| face.id).collect();
        Self { database, unread, known: HashMap::new() }
    }

    fn find(&mut self, character: char) -> Option<(ID, f32)> {
        while !self.known.contains_key(&character) {
            let id = self.unread.pop()?;
            with_face(&self.database, id, |face| list(&face, id, &mut self.known));
        }
        self.known.get(&character).copied()
    }

    fn outline(&mut self, character: char, size: f32) -> Option<Mask> {
        let (id, _) = self.find(character)?;
        let path = with_face(&self.database, id, |mut face| {
            face.set_variation(Tag::from_bytes(b"wght"), 400.0);
            let mut outline = Outline::default();
            let scale = size / f32::from(face.units_per_em());
            face.outline_glyph(face.glyph_index(character)?, &mut outline)?;
            outline.0.finish()?.transform(Transform::from_scale(scale, -scale))
        })?;
        // Limit the mask's size: a few glyphs are many ems wide, and a damaged one could be any
        // size.
        Mask::of_path(&path, Rect::around((size / 2.0, size / 2.0), size * 2.5))
    }
}

fn with_face<T>(database: &Database, id: ID, read: impl FnOnce(Face) -> Option<T>) -> Option<T> {
    database.with_face_data(id, |bytes, index| read(Face::parse(bytes, index).ok()?))?
}

/// Adds a face's characters to `known`, except those that an earlier face has. A colour font, such
/// as one for emoji, is skipped.
fn list(face: &Face, id: ID, known: &mut HashMap<char, (ID, f32)>) -> Option<()> {
    let tables = face.tables();
    let has_outlines = tables.glyf.is_some() || tables.cff.is_some() || tables.cff2.is_some();
    let is_coloured = tables.sbix.is_some() || tables.cbdt.is_some() || tables.colr.is_some();
    if !has_outlines || is_coloured {
        return None;
    }
    let map = tables.cmap?;
    for table in map.subtables.into_iter().filter(|table| table.is_unicode()) {
        table.codepoints(|code| {
            let character = char::from_u32(code).filter(|it| !known.contains_key(it));
            known.extend(character.and_then(|character| {
                let glyph = table.glyph_index(code).filter(|glyph| glyph.0 != 0)?;
                let advance = f32::from(face.glyph_hor_advance(glyph)?);
                Some((character, (id, advance / f32::from(face.units_per_em()))))
            }));
        });
    }
    Some(())
}

#[derive(Default)]
struct Outline(PathBuilder);

impl ttf_parser::OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};

    #[test]
    fn a_face_is_read_only_when_the_better_ones_lack_a_character() {
        let mut database = Database::new();
        for bytes in [UBUNTU_LIGHT, b"not a font", HACK_REGULAR] {
            database.load_font_data(bytes.into());
        }
        let mut fonts = Fonts::new(database);
        let bar = fonts.outline('H', 100.0).unwrap();
        assert_eq!(
            (bar.rect.y, bar.rect.bottom(), bar.row(-38)[30 - bar.rect.x as usize]),
            (-73, 0, 255)
        );
        assert_eq!(((fonts.find('H').unwrap().1 * 100.0) as u8, fonts.unread.len()), (60, 1));
        assert_eq!((fonts.find('蛇'), fonts.unread.len()), (None, 0));
        assert!(Fonts::new(Database::new()).outline('H', 100.0).is_none());
    }
}
