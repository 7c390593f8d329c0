//! Lays out a line that the bundled fonts cannot draw character by character. It finds the line's
//! clusters, groups them into runs for the platform to shape, and puts those in visual order.

use super::glyphs::{Run, SizedFace};
use super::{is_wide, shaper};
use crate::render::cache::{ByteSize, Cache};
use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;
use unicode_bidi::{BidiInfo, Level};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthChar;

/// Only this much of a line is laid out, which is far more than a screen can show.
const MAX_LINE_BYTES: usize = 4096;
/// A longer word is shaped in parts, which bounds the size of its image.
const MAX_RUN_CLUSTERS: usize = 32;
/// Marks that are piled on a letter beyond this many characters are dropped.
const MAX_CLUSTER_CHARACTERS: usize = 16;
/// The bundled characters that swap with each other in right-to-left text.
const MIRRORED: [[char; 2]; 8] = [
    ['(', ')'],
    ['[', ']'],
    ['{', '}'],
    ['<', '>'],
    ['«', '»'],
    ['‹', '›'],
    ['≤', '≥'],
    ['⟨', '⟩'],
];

/// What a reader takes for one character, such as a letter with its accents, and where it is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Cluster {
    pub bytes: Range<usize>,
    /// The edge at which reading enters it, in pixels from the line's left end. In right-to-left
    /// text that is its right edge.
    pub start: f32,
    /// The edge at which reading leaves it.
    pub end: f32,
}

/// A part of a line that is drawn as one image.
#[derive(Debug, PartialEq)]
pub enum Piece {
    /// A character from the bundled fonts, or the box for one that no font has.
    Character(char),
    Run(Run),
    Invisible,
}

pub struct Line {
    /// The pieces from left to right, each with the position of its left edge.
    pub pieces: Vec<(f32, Piece)>,
    /// The clusters in reading order.
    pub clusters: Vec<Cluster>,
    pub width: f32,
}

/// A piece that has not been placed yet.
struct Item {
    piece: Piece,
    level: Level,
    clusters: Vec<Range<usize>>,
}

/// Returns the part of `text` that is laid out.
pub fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_LINE_BYTES)]
}

impl Line {
    /// Returns the layout of `text`, from a cache.
    pub fn of(text: &str, font: SizedFace) -> Arc<Self> {
        type Lines = Cache<((super::Face, u32), String), Line>;
        thread_local!(static LINES: RefCell<Lines> = RefCell::default());
        let text = head(text);
        let key = (font.key(), text.to_owned());
        LINES.with_borrow_mut(|lines| lines.get(key, || Self::new(text, font)).clone())
    }

    fn new(text: &str, font: SizedFace) -> Self {
        let mut items = itemize(text, font);
        let levels = Vec::from_iter(items.iter().map(|item| item.level));
        let mut line = Self { pieces: Vec::new(), clusters: Vec::new(), width: 0.0 };
        for index in BidiInfo::reorder_visual(&levels) {
            let item = &mut items[index];
            let advances = match &item.piece {
                Piece::Character(character) => vec![font.advance(*character)],
                Piece::Run(run) => font.run_advances(run),
                Piece::Invisible => vec![0.0],
            };
            let width: f32 = advances.iter().sum();
            let is_rtl = item.level.is_rtl();
            let mut start = if is_rtl { line.width + width } else { line.width };
            for (bytes, advance) in item.clusters.drain(..).zip(advances) {
                let end = if is_rtl { start - advance } else { start + advance };
                line.clusters.push(Cluster { bytes, start, end });
                start = end;
            }
            line.pieces.push((line.width, std::mem::replace(&mut item.piece, Piece::Invisible)));
            line.width += width;
        }
        line.clusters.sort_by_key(|cluster| cluster.bytes.start);
        line
    }
}

impl ByteSize for Line {
    fn bytes(&self) -> usize {
        // The text is held twice: as the cache's key, and in the runs.
        let text = self.clusters.last().map_or(0, |cluster| cluster.bytes.end);
        2 * text + self.clusters.len() * (size_of::<Cluster>() + size_of::<(f32, Piece)>())
    }
}

/// Splits a line into pieces, in reading order.
fn itemize(text: &str, font: SizedFace) -> Vec<Item> {
    let levels = BidiInfo::new(text, None).levels;
    let mut items: Vec<Item> = Vec::new();
    for (at, cluster) in text.grapheme_indices(true) {
        let level = levels[at];
        let bytes = at..at + cluster.len();
        let piece = piece_of(cluster, level.is_rtl(), font);
        if let Piece::Run(next) = &piece
            && let Some(Item { piece: Piece::Run(run), level: run_level, clusters }) =
                items.last_mut()
            && *run_level == level
            && clusters.len() < MAX_RUN_CLUSTERS
            // Chinese, Japanese and Korean characters stand alone, and so can share their images.
            && !cluster.starts_with(is_wide)
            && !run.clusters[0].starts_with(is_wide)
        {
            run.clusters.extend_from_slice(&next.clusters);
            clusters.push(bytes);
        } else {
            items.push(Item { piece, level, clusters: vec![bytes] });
        }
    }
    items
}

fn piece_of(cluster: &str, is_rtl: bool, font: SizedFace) -> Piece {
    if cluster.chars().all(|character| character.width() == Some(0)) {
        return Piece::Invisible;
    }
    if cluster.chars().all(char::is_whitespace) {
        return Piece::Character(' ');
    }
    // Most accented letters have a composed form, which the bundled fonts may have.
    let composed = String::from_iter(cluster.chars().take(MAX_CLUSTER_CHARACTERS).nfc());
    let mut characters = composed.chars();
    let base = characters.next().unwrap_or(' ');
    let is_bundled = font.has(base) && characters.all(is_format_character);
    if is_bundled || base.is_control() || !shaper::can_draw(&composed) {
        return Piece::Character(if is_rtl { mirrored(base) } else { base });
    }
    Piece::Run(Run { clusters: vec![composed], is_rtl })
}

/// Whether this is a joiner or a variation selector, which needs no glyph of its own.
pub fn is_format_character(character: char) -> bool {
    matches!(character, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}')
}

fn mirrored(character: char) -> char {
    match MIRRORED.into_iter().find(|pair| pair.contains(&character)) {
        Some([opening, closing]) if character == opening => closing,
        Some([opening, _]) => opening,
        None => character,
    }
}
