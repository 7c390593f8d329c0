//! Measures, wraps and draws text.
//!
//! Plain text, which the bundled fonts have, is drawn character by character. Anything else is laid
//! out as a [`Line`], and the platform's shaper draws what those fonts cannot.

mod glyphs;
mod line;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "system.rs")]
mod shaper;

pub(super) use glyphs::MONO_ADVANCE;
pub use line::Cluster;

use super::{Canvas, Rect, Rgba};
use crate::frame::Align;
use glyphs::{PHASES, SizedFace};
use line::{Line, Piece};
use std::borrow::Cow;
use unicode_bidi::Direction;
use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};
use unicode_width::UnicodeWidthChar;

const LEFT_TO_RIGHT_MARK: char = '\u{200e}';
const RIGHT_TO_LEFT_MARK: char = '\u{200f}';

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Regular,
    Bold,
    /// A monospaced face, for code and numbers.
    Mono,
    MonoBold,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub face: Face,
    /// The font size, in pixels.
    pub size: f32,
    pub color: Rgba,
    pub align: Align,
}

/// Returns the characters of plain text, with their byte offsets. Every kind of whitespace becomes
/// a space.
fn plain_characters(text: &str) -> impl Iterator<Item = (usize, char)> {
    let characters = text.char_indices();
    characters.map(|(at, character)| (at, if character.is_whitespace() { ' ' } else { character }))
}

/// Whether a paragraph reads from right to left, which its first letter decides.
pub fn is_right_to_left(text: &str) -> bool {
    !text.is_ascii() && unicode_bidi::get_base_direction(text) == Direction::Rtl
}

/// Whether `at` lies between two clusters.
fn is_cluster_boundary(text: &str, at: usize) -> bool {
    GraphemeCursor::new(at, text.len(), true).is_boundary(text, 0) == Ok(true)
}

/// Whether a break before `text[at..]` would part a Thai or Lao vowel from its consonant.
fn splits_syllable(text: &str, at: usize) -> bool {
    text[..at].ends_with(|it| matches!(it, 'เ'..='ไ' | 'ເ'..='ໄ'))
        || text[at..].starts_with(['ะ', 'า', 'ๅ', 'ๆ', 'ฯ', 'ະ', 'າ', 'ໆ'])
}

fn is_wide(character: char) -> bool {
    character.width() == Some(2)
}

/// Whether a line may break before `text[at..]`. Chinese and Japanese have no spaces, so they may
/// break between most characters. A zero-width space marks the end of a word in any script.
fn may_break(text: &str, at: usize) -> bool {
    let (Some(before), Some(after)) = (text[..at].chars().next_back(), text[at..].chars().next())
    else {
        return true;
    };
    let has_no_spaces = |character| is_wide(character) && !('가'..='힣').contains(&character);
    let is_joined = "(（「『【《〈“".contains(before)
        || ",.!?:;)、。，．！？：；）」』】》〉”ー々…".contains(after);
    if after == ' ' || before == '\u{200b}' {
        return true;
    }
    (has_no_spaces(before) || has_no_spaces(after)) && !is_joined && is_cluster_boundary(text, at)
}

impl Style {
    pub const fn new(face: Face, size: f32, color: Rgba) -> Self {
        Self { face, size, color, align: Align::Left }
    }

    pub const fn centered(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub const fn colored(self, color: Rgba) -> Self {
        Self { color, ..self }
    }

    fn font(self) -> SizedFace {
        SizedFace::new(self.face, self.size)
    }

    pub fn line_height(self) -> i32 {
        (self.size * 1.35).ceil() as i32
    }

    /// Whether `text` needs no shaping: each character has a bundled glyph and a place of its own.
    fn is_plain(self, text: &str) -> bool {
        let font = self.font();
        let is_plain = |it: char| it.is_ascii() || font.has(it) && it.width() != Some(0);
        let text = line::head(text);
        text.is_ascii() || text.chars().all(is_plain)
    }

    /// Returns the width of one line of text, in pixels.
    pub fn width(self, text: &str) -> i32 {
        let font = self.font();
        let width = if self.is_plain(text) {
            plain_characters(text).map(|(_, character)| font.advance(character)).sum()
        } else {
            Line::of(text, font).width
        };
        width.ceil() as i32
    }

    /// Returns the clusters of one line of text in reading order, with their places.
    pub fn clusters(self, text: &str) -> Vec<Cluster> {
        Line::of(text, self.font()).clusters.clone()
    }

    /// Returns how many bytes of `text` fit in `width` pixels. It never splits a cluster.
    fn fitting(self, text: &str, width: i32) -> usize {
        let font = self.font();
        let mut pen = 0.0;
        if self.is_plain(text) {
            let overflow = plain_characters(text).find(|&(_, character)| {
                pen += font.advance(character);
                pen > width as f32
            });
            return overflow.map_or(text.len(), |(at, _)| at);
        }
        let line = Line::of(text, font);
        if line.width <= width as f32 {
            return line::head(text).len();
        }
        let count = line.clusters.iter().position(|cluster| {
            pen += (cluster.end - cluster.start).abs();
            pen > width as f32
        });
        // A letter may take a wider form once it is the last of its word.
        let kept = &line.clusters[..count.unwrap_or(line.clusters.len())];
        let mut ends = kept.iter().rev().map(|cluster| cluster.bytes.end);
        ends.find(|&end| self.width(&text[..end]) <= width).unwrap_or(0)
    }

    /// Returns the text if it fits in `width`, or else its start followed by an ellipsis.
    pub fn ellipsize(self, text: &str, width: i32) -> Cow<'_, str> {
        if self.fitting(text, width) == text.len() {
            return text.into();
        }
        match width - self.width("…") {
            ..0 => "".into(),
            room => format!("{}…", text[..self.fitting(text, room)].trim_end()).into(),
        }
    }

    /// Splits text into lines that fit in `width`. It breaks at newlines, between words, and inside
    /// a word that is too long for a line.
    pub fn wrap(self, text: &str, width: i32) -> Vec<&str> {
        text.lines().flat_map(|paragraph| self.wrap_paragraph(paragraph, width)).collect()
    }

    fn wrap_paragraph(self, mut rest: &str, width: i32) -> Vec<&str> {
        let mut lines = Vec::new();
        loop {
            let most = match self.fitting(rest, width) {
                0 => rest.graphemes(true).next().map_or(0, str::len),
                bytes => bytes,
            };
            let indent = rest.len() - rest.trim_start().len();
            let ends = || (indent + 1..=most).rev().filter(|&at| rest.is_char_boundary(at));
            let between_words = ends().find(|&at| may_break(rest, at));
            let inside_word =
                || ends().find(|&at| is_cluster_boundary(rest, at) && !splits_syllable(rest, at));
            let end = between_words.or_else(inside_word).unwrap_or(most);
            lines.push(rest[..end].trim_end());
            rest = rest[end..].trim_start();
            if rest.is_empty() {
                return lines;
            }
        }
    }

    /// Like [`Self::wrap`], but each line keeps its paragraph's direction when it is drawn alone.
    pub fn directed_lines(self, text: &str, width: i32) -> Vec<Cow<'_, str>> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let is_rtl = is_right_to_left(paragraph);
            for line in self.wrap_paragraph(paragraph, width) {
                lines.push(match (is_rtl, is_right_to_left(line)) {
                    (true, false) => format!("{RIGHT_TO_LEFT_MARK}{line}").into(),
                    (false, true) => format!("{LEFT_TO_RIGHT_MARK}{line}").into(),
                    _ => line.into(),
                });
            }
        }
        lines
    }
}

#[cfg(test)]
thread_local! {
    /// While it is `Some`, each line that is drawn is added to it.
    pub static DRAWN_TEXT: std::cell::RefCell<Option<Vec<String>>> = Default::default();
}

impl Canvas {
    /// Draws one line of text, centred vertically in `rect`, with an ellipsis if it is too long.
    /// Returns the part of `rect` that it used.
    pub fn text(&mut self, rect: Rect, text: &str, style: Style) -> Rect {
        let text = style.ellipsize(text, rect.w);
        #[cfg(test)]
        DRAWN_TEXT.with_borrow_mut(|drawn| drawn.as_mut().map(|it| it.push(text.to_string())));
        let w = style.width(&text);
        let x = match style.align {
            Align::Left => rect.x,
            Align::Center => rect.x + (rect.w - w) / 2,
            Align::Right => rect.right() - w,
        };
        let font = style.font();
        let baseline = rect.y + (rect.h + font.cap_height() + 1) / 2;
        let position = |pen: f32| (x * PHASES + (pen * PHASES as f32 + 0.5) as i32, baseline);
        if style.is_plain(&text) {
            let mut pen = 0.0;
            for (_, character) in plain_characters(&text) {
                font.draw(self, character, position(pen), style.color);
                pen += font.advance(character);
            }
        } else {
            for (pen, piece) in &Line::of(&text, font).pieces {
                match piece {
                    Piece::Character(it) => font.draw(self, *it, position(*pen), style.color),
                    Piece::Run(run) => font.draw_run(self, run, position(*pen), style.color),
                    Piece::Invisible => {}
                }
            }
        }
        Rect { x, w, ..rect }
    }

    /// Draws wrapped text from the top of `rect`, ending in an ellipsis if it does not all fit.
    /// Returns the height that it used.
    pub fn paragraph(&mut self, rect: Rect, text: &str, style: Style) -> i32 {
        let lines = style.directed_lines(text, rect.w);
        let step = style.line_height().max(1);
        let shown = lines.len().min((rect.h / step).max(1) as usize);
        for (index, line) in lines[..shown].iter().enumerate() {
            let cut_short = index + 1 == shown && shown < lines.len();
            let line = if cut_short { &format!("{line}…") } else { &**line };
            self.text(Rect::new(rect.x, rect.y + index as i32 * step, rect.w, step), line, style);
        }
        shown as i32 * step
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A style in which each character is 12 pixels wide.
    const MONO: Style = Style::new(Face::Mono, 20.0, Rgba::WHITE);

    fn ink(text: &str, face: Face) -> u32 {
        let mut canvas = Canvas::new(200, 40);
        canvas.text(canvas.bounds(), text, Style { face, ..MONO });
        canvas.pixels().iter().map(|pixel| pixel & 0xff).sum()
    }

    #[test]
    fn lines_break_at_spaces() {
        assert_eq!(MONO.wrap("one two three\n\n  a b", 7 * 12), ["one two", "three", "", "  a b"]);
    }

    #[test]
    fn a_word_that_is_too_long_is_broken() {
        assert_eq!(MONO.wrap("ééééé x", 3 * 12), ["ééé", "éé", "x"]);
        assert_eq!(MONO.wrap("ab", 0), ["a", "b"]);
    }

    #[test]
    fn east_asian_text_breaks_only_where_its_script_allows() {
        let wrap = |text, first_line| MONO.wrap(text, MONO.width(first_line));
        assert_eq!(wrap("Go 月亮下的蛇", "Go 月亮"), ["Go 月亮", "下的蛇"]);
        assert_eq!(wrap("月の蛇だ。走れ", "月の蛇だ"), ["月の蛇", "だ。走れ"]);
        assert_eq!(wrap("月の蛇「走」", "月の蛇「"), ["月の蛇", "「走」"]);
        assert_eq!(wrap("달빛 아래서", "달빛 아래"), ["달빛", "아래서"]);
    }

    #[test]
    fn an_ellipsis_takes_the_place_of_what_does_not_fit() {
        assert_eq!(MONO.ellipsize("moonsnake", 9 * 12), "moonsnake");
        assert_eq!(MONO.ellipsize("moonsnake", 5 * 12), "moon…");
        assert_eq!(MONO.ellipsize("moonsnake", 5), "");
    }

    fn picture(text: &str) -> Canvas {
        let mut canvas = Canvas::new(200, 40);
        canvas.text(canvas.bounds(), text, Style { face: Face::Regular, ..MONO });
        canvas
    }

    /// Returns the clusters of `text` from left to right.
    fn visual_order(text: &str) -> String {
        let mut clusters = MONO.clusters(text);
        clusters.sort_by(|a, b| (a.start + a.end).total_cmp(&(b.start + b.end)));
        clusters.into_iter().map(|cluster| &text[cluster.bytes]).collect()
    }

    #[test]
    fn a_separate_accent_is_drawn_like_a_composed_one() {
        assert!(picture("ka\u{308}se") == picture("käse"));
        assert!(picture("ka\u{308}se") != picture("kase"));
    }

    #[test]
    fn ordinary_text_needs_no_shaping() {
        assert!(MONO.is_plain("Zoë · “Луна” → 3…"));
        for text in ["a\u{308}", "א", "م", "न", "น", "蛇"] {
            assert!(!MONO.is_plain(text), "{text}");
        }
    }

    #[test]
    fn right_to_left_words_are_reversed_but_numbers_are_not() {
        assert_eq!(visual_order("go אב גד now"), "go דג בא now");
        assert_eq!(visual_order("אב 12 גד!"), "!דג 12 בא");
    }

    #[test]
    fn brackets_are_mirrored_in_right_to_left_text() {
        let line = Line::of("א(", MONO.font());
        assert_eq!(line.pieces[0].1, Piece::Character(')'));
    }

    #[test]
    fn a_wrapped_line_keeps_the_direction_of_its_paragraph() {
        let lines = MONO.directed_lines("אב moon!", 5 * 12);
        assert!(visual_order(&lines[1]).starts_with("!moon"), "{lines:?}");
    }

    #[test]
    fn wrapping_keeps_marks_with_their_letters() {
        assert_eq!(MONO.wrap("e\u{301}a\u{308}", 0), ["e\u{301}", "a\u{308}"]);
        assert_eq!(MONO.wrap("नमस्ते", 0), ["न", "म", "स्ते"]);
        assert_eq!(MONO.wrap("น้ำที่นี่", 0), ["น้ำ", "ที่", "นี่"]);
    }

    #[test]
    fn a_thai_vowel_is_not_left_at_the_end_of_a_line() {
        assert_eq!(MONO.wrap("งูเล่น", MONO.width("งูเ"))[0], "งู");
    }

    #[test]
    fn truncated_text_fits_and_keeps_whole_clusters() {
        let style = Style { face: Face::Bold, ..MONO };
        for text in ["مرحبا بالعالم", "שָׁלוֹם עולם", "नमस्ते दुनिया", "น้ำที่นี่", "Vie\u{323}\u{302}t"]
        {
            for width in 0..style.width(text) {
                let short = style.ellipsize(text, width);
                assert!(style.width(&short) <= width, "{short} in {width}");
                assert!(is_cluster_boundary(text, short.trim_end_matches('…').len()), "{short}");
            }
        }
    }

    #[test]
    fn a_huge_pile_of_marks_or_letters_is_wrapped_whole() {
        for text in [format!("a{}", "\u{301}".repeat(5000)), "ب".repeat(3000)] {
            assert_eq!(MONO.wrap(&text, 2000).concat(), text);
        }
    }

    #[test]
    fn bold_is_heavier() {
        assert!(ink("Moon", Face::Bold) > ink("Moon", Face::Regular) * 5 / 4);
    }

    #[test]
    fn every_character_that_has_a_width_is_drawn() {
        let missing = ink("\u{10fffe}", Face::Regular);
        assert!(missing > 0);
        assert_eq!(ink("\u{1b}", Face::Regular), missing);
        assert!(![0, missing].contains(&ink("→", Face::Regular)), "the other font has arrows");
        assert_eq!(ink(" \t\u{200b}", Face::Regular), 0);
    }
}
