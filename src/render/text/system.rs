//! Shapes and draws the text that the bundled fonts cannot, with HarfRust and the system's fonts.
//! Those are scanned when the first such text is needed.
//!
//! These fonts have tens of thousands of glyphs, and `fontdue` would parse them all. So
//! `ttf_parser` reads single outlines straight from the file.

use super::glyphs::Run;
use super::line::is_format_character;
use crate::render::Rect;
use crate::render::mask::Mask;
use fontdb::{Database, FaceInfo, ID, Style};
use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use tiny_skia::{PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, Tag};
use unicode_script::{Script, UnicodeScript};

/// The fonts to try first, so that one sentence rarely mixes fonts. They are those of Linux,
/// Windows and macOS, first for East Asian scripts and then for others.
const FAVOURITES: [&str; 21] = [
    "Noto Sans CJK SC",
    "WenQuanYi Micro Hei",
    "Microsoft YaHei",
    "Yu Gothic",
    "Malgun Gothic",
    "PingFang SC",
    "Hiragino Sans GB",
    "Hiragino Sans",
    "Apple SD Gothic Neo",
    "Noto Sans",
    "Noto Sans Arabic",
    "Noto Sans Hebrew",
    "Noto Sans Devanagari",
    "Noto Sans Thai",
    "Segoe UI",
    "Nirmala UI",
    "Leelawadee UI",
    "Geeza Pro",
    "Arial Hebrew",
    "Kohinoor Devanagari",
    "Thonburi",
];
/// The weight that is used of a variable font.
const WEIGHT: f32 = 400.0;

/// Whether a system font has this cluster, or at least its first character.
pub fn can_draw(cluster: &str) -> bool {
    fonts().find(cluster).is_some()
}

/// Returns the advance width of each of a run's clusters, in ems.
pub fn advances(run: &Run) -> Vec<f32> {
    fonts().shape(run).advances
}

/// Rasterizes the part of a run that lies in `clip`, at a font size of `size` pixels. The origin is
/// the left end of its baseline.
pub fn rasterize(run: &Run, size: f32, clip: Rect) -> Option<Mask> {
    fonts().rasterize(run, size, clip)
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
    /// The scanned faces, with the most preferred first, and the sorted characters of each.
    scanned: Vec<(ID, Vec<char>)>,
    /// The faces that text has been shaped with.
    opened: HashMap<ID, OpenFace>,
}

struct OpenFace {
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    index: u32,
    font: harfrust::Font,
}

/// Neighbouring clusters of a run that have the same face and script.
struct Segment {
    face: ID,
    script: Script,
    clusters: Range<usize>,
}

/// A shaped run. Its lengths are in ems.
struct Shaped {
    glyphs: Vec<PlacedGlyph>,
    /// The advance width of each cluster.
    advances: Vec<f32>,
    width: f32,
}

struct PlacedGlyph {
    face: ID,
    id: GlyphId,
    x: f32,
    /// The height above the baseline.
    y: f32,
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
        Self { database, unread, scanned: Vec::new(), opened: HashMap::new() }
    }

    /// Returns the most preferred face that has all of a cluster, or else its first character.
    fn find(&mut self, cluster: &str) -> Option<ID> {
        self.find_whole(cluster)
            .or_else(|| self.find_whole(&cluster[..cluster.ceil_char_boundary(1)]))
    }

    fn find_whole(&mut self, cluster: &str) -> Option<ID> {
        let mut index = 0;
        loop {
            if index == self.scanned.len() {
                let id = self.unread.pop()?;
                let characters = self.database.with_face_data(id, characters_of).flatten();
                self.scanned.push((id, characters.unwrap_or_default()));
            }
            let (id, characters) = &self.scanned[index];
            let has = |it| is_format_character(it) || characters.binary_search(&it).is_ok();
            if cluster.chars().all(has) {
                return Some(*id);
            }
            index += 1;
        }
    }

    fn open(&mut self, id: ID) -> Option<&OpenFace> {
        if !self.opened.contains_key(&id) {
            // SAFETY: this maps the font's file, which is unsound only if another program rewrites
            // it in place. Installers replace a font's file instead.
            let (bytes, index) = unsafe { self.database.make_shared_face_data(id) }?;
            let font = harfrust::Font::new(bytes.clone(), index)?;
            let font = font.instance_builder().variations([("wght", WEIGHT)]).build();
            self.opened.insert(id, OpenFace { bytes, index, font });
        }
        self.opened.get(&id)
    }

    /// Splits a run into segments, in reading order.
    fn segments(&mut self, run: &Run) -> Vec<Segment> {
        let mut segments: Vec<Segment> = Vec::new();
        for (index, cluster) in run.clusters.iter().enumerate() {
            let Some(face) = self.find(cluster) else { continue };
            let script = cluster.chars().next().map_or(Script::Common, |it| it.script());
            // Punctuation and Arabic's stretching stroke belong to no one script.
            let fits = |last: &Segment| script == last.script || script == Script::Common;
            match segments.last_mut() {
                Some(last) if last.face == face && fits(last) => last.clusters.end = index + 1,
                _ => segments.push(Segment { face, script, clusters: index..index + 1 }),
            }
        }
        segments
    }

    fn shape(&mut self, run: &Run) -> Shaped {
        let advances = vec![0.0; run.clusters.len()];
        let mut shaped = Shaped { glyphs: Vec::new(), advances, width: 0.0 };
        let mut segments = self.segments(run);
        if run.is_rtl {
            segments.reverse();
        }
        for segment in segments {
            if let Some(face) = self.open(segment.face) {
                shaped.append(run, &segment, &face.font);
            }
        }
        shaped
    }

    fn rasterize(&mut self, run: &Run, size: f32, clip: Rect) -> Option<Mask> {
        let mut path = PathBuilder::new();
        for glyph in self.shape(run).glyphs {
            if let Some(outline) = self.opened[&glyph.face].outline(&glyph, size) {
                path.push_path(&outline);
            }
        }
        Mask::of_path(&path.finish()?, clip)
    }
}

impl OpenFace {
    fn outline(&self, glyph: &PlacedGlyph, size: f32) -> Option<tiny_skia::Path> {
        let mut face = Face::parse((*self.bytes).as_ref(), self.index).ok()?;
        face.set_variation(Tag::from_bytes(b"wght"), WEIGHT);
        let mut outline = Outline::default();
        face.outline_glyph(glyph.id, &mut outline)?;
        let scale = size / f32::from(face.units_per_em());
        let place = Transform::from_row(scale, 0.0, 0.0, -scale, glyph.x * size, -glyph.y * size);
        outline.0.finish()?.transform(place)
    }
}

impl Shaped {
    /// Shapes a segment, and adds its glyphs at the right.
    fn append(&mut self, run: &Run, segment: &Segment, font: &harfrust::Font) {
        let Range { start, end } = segment.clusters;
        let mut buffer = Buffer::new();
        buffer.set_pre_context(&run.clusters[..start].concat());
        for index in start..end {
            for character in run.clusters[index].chars() {
                buffer.push(character.into(), index as u32);
            }
        }
        buffer.set_post_context(&run.clusters[end..].concat());
        buffer.set_direction(if run.is_rtl {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        buffer.guess_segment_properties();
        if harfrust::shape(&ShaperFont::new(font), &mut buffer, ShapeOptions::new()).is_err() {
            return;
        }

        let ems = |units: i32| units as f32 / f32::from(font.units_per_em().max(1));
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            // Glyph 0 is the font's box, here for a mark that no font has.
            if info.glyph_id == 0 {
                continue;
            }
            self.glyphs.push(PlacedGlyph {
                face: segment.face,
                id: GlyphId(info.glyph_id as u16),
                x: self.width + ems(position.x_offset),
                y: ems(position.y_offset),
            });
            self.width += ems(position.x_advance);
            self.advances[info.cluster as usize] += ems(position.x_advance);
        }
        // A ligature's width is on its first cluster. Share it, so that a caret can stand inside.
        for ligature in self.advances[start..end].chunk_by_mut(|_, next| *next == 0.0) {
            ligature.fill(ligature[0] / ligature.len() as f32);
        }
    }
}

/// Returns a face's characters in order. A colour font, such as one for emoji, is skipped.
fn characters_of(bytes: &[u8], index: u32) -> Option<Vec<char>> {
    let face = Face::parse(bytes, index).ok()?;
    let tables = face.tables();
    let has_outlines = tables.glyf.is_some() || tables.cff.is_some() || tables.cff2.is_some();
    let is_coloured = tables.sbix.is_some() || tables.cbdt.is_some() || tables.colr.is_some();
    if !has_outlines || is_coloured {
        return None;
    }
    let mut characters = Vec::new();
    for table in tables.cmap?.subtables.into_iter().filter(|table| table.is_unicode()) {
        table.codepoints(|code| {
            if table.glyph_index(code).is_some_and(|glyph| glyph.0 != 0) {
                characters.extend(char::from_u32(code));
            }
        });
    }
    characters.sort();
    characters.dedup();
    characters.shrink_to_fit();
    Some(characters)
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

    const CLIP: Rect = Rect::new(-100, -200, 1000, 300);

    fn fonts_of(files: &[&[u8]]) -> Fonts {
        let mut database = Database::new();
        for &bytes in files {
            database.load_font_data(bytes.into());
        }
        Fonts::new(database)
    }

    fn run(text: &str, is_rtl: bool) -> Run {
        Run { clusters: text.chars().map(String::from).collect(), is_rtl }
    }

    #[test]
    fn a_face_is_read_only_when_the_better_ones_lack_a_character() {
        let mut fonts = fonts_of(&[UBUNTU_LIGHT, b"not a font", HACK_REGULAR]);
        assert!(fonts.find("H").is_some());
        assert_eq!(fonts.unread.len(), 1);
        assert_eq!(fonts.find("蛇"), None);
        assert_eq!(fonts.unread.len(), 0);
    }

    #[test]
    fn a_run_is_drawn_on_its_baseline() {
        let bar = fonts_of(&[HACK_REGULAR]).rasterize(&run("H", false), 100.0, CLIP).unwrap();
        assert_eq!((bar.rect.y, bar.rect.bottom()), (-73, 0));
        assert_eq!(bar.row(-38)[30 - bar.rect.x as usize], 255);
    }

    #[test]
    fn without_fonts_nothing_is_drawn() {
        assert!(fonts_of(&[]).rasterize(&run("H", false), 100.0, CLIP).is_none());
    }

    #[test]
    fn a_ligature_shares_its_width_among_its_letters() {
        let shaped = fonts_of(&[UBUNTU_LIGHT]).shape(&run("fi", false));
        assert_eq!(shaped.glyphs.len(), 1);
        assert_eq!(shaped.advances, [shaped.width / 2.0; 2]);
    }

    #[test]
    fn a_right_to_left_run_begins_at_the_right() {
        let mut fonts = fonts_of(&[HACK_REGULAR]);
        let mut ids = |run| Vec::from_iter(fonts.shape(&run).glyphs.iter().map(|it| it.id));
        assert_eq!(ids(run("ab", true)), ids(run("ba", false)));
    }
}
