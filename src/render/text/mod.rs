//! Measures, wraps and draws text.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "system.rs")]
mod fallback;
mod glyphs;

pub(super) use glyphs::MONO_ADVANCE;

use super::{Canvas, Rect, Rgba};
use crate::frame::Align;
use glyphs::{PHASES, SizedFace};
use std::borrow::Cow;
use unicode_width::UnicodeWidthChar;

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

/// Returns the characters that have a width, with their byte offsets. Every kind of whitespace
/// becomes a plain space.
fn visible(text: &str) -> impl Iterator<Item = (usize, char)> {
    let shown = text.char_indices().filter(|(_, character)| character.width() != Some(0));
    shown.map(|(at, character)| (at, if character.is_whitespace() { ' ' } else { character }))
}

fn is_wide(character: char) -> bool {
    character.width() == Some(2)
}

/// Whether a line may break before `text[at..]`. Chinese and Japanese have no spaces, so they may
/// break between most characters.
fn may_break(text: &str, at: usize) -> bool {
    let (Some(before), Some(after)) = (text[..at].chars().next_back(), text[at..].chars().next())
    else {
        return true;
    };
    let has_no_spaces = |character| is_wide(character) && !('가'..='힣').contains(&character);
    let is_joined = "(（「『【《〈“".contains(before)
        || ",.!?:;)、。，．！？：；）」』】》〉”ー々…".contains(after);
    after == ' ' || (has_no_spaces(before) || has_no_spaces(after)) && !is_joined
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

    /// Returns the width of one line of text, in pixels.
    pub fn width(self, text: &str) -> i32 {
        let font = self.font();
        visible(text).map(|(_, character)| font.advance(character)).sum::<f32>().ceil() as i32
    }

    /// Returns how many bytes of `text` fit in `width` pixels.
    fn fitting(self, text: &str, width: i32) -> usize {
        let font = self.font();
        let mut pen = 0.0;
        let overflow = visible(text).find(|&(_, character)| {
            pen += font.advance(character);
            pen > width as f32
        });
        overflow.map_or(text.len(), |(at, _)| at)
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
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            loop {
                let most = self.fitting(rest, width).max(rest.ceil_char_boundary(1));
                let indent = rest.len() - rest.trim_start().len();
                let mut ends = (indent + 1..=most).rev().filter(|&at| rest.is_char_boundary(at));
                let end = ends.find(|&at| may_break(rest, at)).unwrap_or(most);
                lines.push(rest[..end].trim_end());
                rest = rest[end..].trim_start();
                if rest.is_empty() {
                    break;
                }
            }
        }
        lines
    }
}

impl Canvas {
    /// Draws one line of text, centred vertically in `rect`, with an ellipsis if it is too long.
    /// Returns the part of `rect` that it used.
    pub fn text(&mut self, rect: Rect, text: &str, style: Style) -> Rect {
        let text = style.ellipsize(text, rect.w);
        let w = style.width(&text);
        let x = match style.align {
            Align::Left => rect.x,
            Align::Center => rect.x + (rect.w - w) / 2,
            Align::Right => rect.right() - w,
        };
        let font = style.font();
        let baseline = rect.y + (rect.h + font.cap_height() + 1) / 2;
        let mut pen = 0.0;
        for (_, character) in visible(&text) {
            let start = x * PHASES + (pen * PHASES as f32 + 0.5) as i32;
            font.draw(self, character, (start, baseline), style.color);
            pen += font.advance(character);
        }
        Rect { x, w, ..rect }
    }

    /// Draws wrapped text from the top of `rect`, ending in an ellipsis if it does not all fit.
    /// Returns the height that it used.
    pub fn paragraph(&mut self, rect: Rect, text: &str, style: Style) -> i32 {
        let lines = style.wrap(text, rect.w);
        let step = style.line_height().max(1);
        let shown = lines.len().min((rect.h / step).max(1) as usize);
        for (index, line) in lines[..shown].iter().enumerate() {
            let cut_short = index + 1 == shown && shown < lines.len();
            let line = if cut_short { &format!("{line}…") } else { *line };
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
