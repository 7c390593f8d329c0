//! The file `pack.ron`, in which a pack describes itself.

use super::notation::{self, Place, quoted, struct_block};
use super::rewrite;
use crate::frame::Bitmap;
use crate::text::{Problem, folder};
use serde::Deserialize;
use std::sync::Arc;

const MAX_COVER_SIDE: usize = 2048;

/// What a pack says about itself. A text that the file leaves out is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename = "Pack", default, deny_unknown_fields)]
pub struct PackInfo {
    pub title: String,
    pub author: String,
    /// The path of a PNG image, relative to the pack's folder.
    pub cover: String,
    pub introduction: String,
    pub ending: String,
    pub unlock_in_order: bool,
    /// The cover's file, once the store has read it.
    #[serde(skip)]
    pub cover_png: Option<Arc<[u8]>>,
    /// The text of its file, if the store has found comments in that.
    #[serde(skip)]
    pub commented_text: Option<String>,
}

impl PackInfo {
    pub const FILE: &str = "pack.ron";
    /// The name that a cover gets when its pack is sent.
    pub const COVER_FILE: &str = "cover.png";
    pub const MAX_BYTES: u64 = 1 << 20;
    pub const MAX_COVER_BYTES: u64 = 2 << 20;
    /// The limits in characters on the title and the author, and on the two longer texts.
    pub const MAX_NAME: usize = 200;
    pub const MAX_STORY: usize = 10_000;

    /// Whether a file that is called `pack.ron` holds a level. Earlier versions allowed a level to
    /// have that name, and it must stay a level.
    pub fn is_level(text: &str) -> bool {
        let start = Place::start(text);
        start.past_blanks().rest().starts_with("Level") || start.field("map").is_some()
    }

    pub fn parse(text: &str) -> Result<Self, Problem> {
        let start = Place::start(text);
        let (info, end) = notation::read::<Self>(start).map_err(|error| {
            error.problem.note(r#"write it as in `Pack(title: "The Caves", cover: "cover.png")`"#)
        })?;
        let extra = end.past_blanks();
        if !extra.rest().is_empty() {
            return Err(extra.point(Problem::error("this comes after the pack's last `)`")));
        }
        info.check(start).map(|()| info)
    }

    /// Validates the fields. `place` is where the struct starts in its text.
    pub fn check(&self, place: Place) -> Result<(), Problem> {
        let error = |field, message| Err(place.within(field).point(Problem::error(message)));
        for (field, text, limit) in [
            ("title", &self.title, Self::MAX_NAME),
            ("author", &self.author, Self::MAX_NAME),
            ("introduction", &self.introduction, Self::MAX_STORY),
            ("ending", &self.ending, Self::MAX_STORY),
        ] {
            if text.chars().count() > limit {
                return error(field, format!("`{field}` is past the limit of {limit} characters"));
            }
        }
        if self.cover.is_empty() {
            Ok(())
        } else if let Some(cause) = folder::path_error(&self.cover) {
            error("cover", format!("the cover must be inside the pack's folder: its path {cause}"))
        } else if !folder::is_image(&self.cover) {
            error("cover", "the cover's path must end in .png".into())
        } else {
            Ok(())
        }
    }

    pub fn to_ron(&self) -> String {
        struct_block("Pack", self.fields())
    }

    /// Returns the text of its file, with any comments that the original had.
    pub fn file_text(&self) -> String {
        let rewritten = |text: &str| {
            let text = Self::parse(text).ok()?.rewritten(text, self);
            (Self::parse(&text).ok()?.fields() == self.fields()).then_some(text)
        };
        self.commented_text.as_deref().and_then(rewritten).unwrap_or_else(|| self.to_ron())
    }

    /// Returns `text`, which describes `self`, changed to describe `after`. Comments and layout
    /// are kept.
    pub fn rewritten(&self, text: &str, after: &Self) -> String {
        let mut text = String::from(text);
        for ((name, _, old), (_, is_written, new)) in self.fields().into_iter().zip(after.fields())
        {
            if old == new {
                continue;
            }
            text = if is_written {
                rewrite::with_field(&text, name, new)
            } else {
                rewrite::without(&text, name)
            };
        }
        text
    }

    /// Returns each field's name, whether it must be written, and its value as RON.
    fn fields(&self) -> [(&'static str, bool, String); 6] {
        let text = |name, value: &String| (name, !value.is_empty(), quoted(value));
        [
            text("title", &self.title),
            text("author", &self.author),
            text("cover", &self.cover),
            text("introduction", &self.introduction),
            text("ending", &self.ending),
            ("unlock_in_order", self.unlock_in_order, self.unlock_in_order.to_string()),
        ]
    }
}

/// Decodes a cover. Its size is checked before memory is taken for its pixels.
pub fn decode_cover(png: &[u8]) -> Result<Bitmap, String> {
    if !Bitmap::is_png(png) {
        return Err(format!("the cover {}", Bitmap::NOT_PNG));
    }
    let damaged = |error: png::DecodingError| format!("the cover is not a good PNG image: {error}");
    let (width, height) = Bitmap::png_size(png).map_err(damaged)?;
    if width.max(height) > MAX_COVER_SIDE {
        let limit = format!("{MAX_COVER_SIDE} x {MAX_COVER_SIDE}");
        return Err(format!("the cover is {width} x {height} pixels, past the limit of {limit}"));
    }
    Bitmap::from_png(png).map_err(damaged)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_back_as_it_was_written() {
        let info = PackInfo {
            title: "The \"Tomb\" \x1b".into(),
            cover: "art/é.PNG".into(),
            ending: "Out.\n\nAt last.".into(),
            unlock_in_order: true,
            ..PackInfo::default()
        };
        assert_eq!(PackInfo::parse(&info.to_ron()), Ok(info));
        assert_eq!(PackInfo::parse("()"), Ok(PackInfo::default()));
    }

    #[test]
    fn a_mistake_is_reported_at_its_line() {
        for (field, expected) in [
            ("titel: \"a\"".into(), "did you mean `title`?"),
            ("cover: \"../a.png\"".into(), "must be inside the pack's folder"),
            ("cover: \"/a.png\"".into(), "must be inside the pack's folder"),
            ("cover: \"a.jpg\"".into(), "must end in .png"),
            (format!("title: \"{}\"", "é".repeat(201)), "limit of 200 characters"),
            (format!("ending: \"{}\"", "a".repeat(10_001)), "limit of 10000 characters"),
        ] {
            let error = PackInfo::parse(&format!("Pack(\n{field},\n)")).unwrap_err();
            assert!(error.message.contains(expected), "{error}");
            assert_eq!(error.line, Some(2));
        }
        assert_eq!(PackInfo::parse("\n").unwrap_err().message, "this file is empty");
    }

    #[test]
    fn a_change_keeps_comments_and_line_endings() {
        let text =
            "\u{feff}// Mine\r\nPack(\r\n    title: \"A\", // short\r\n    author: \"B\",\r\n)\r\n";
        let before = PackInfo { title: "A".into(), author: "B".into(), ..PackInfo::default() };
        let after = PackInfo { title: "C".into(), unlock_in_order: true, ..PackInfo::default() };
        assert_eq!(
            before.rewritten(text, &after),
            text.replace("\"A\"", "\"C\"").replace("author: \"B\"", "unlock_in_order: true")
        );
    }
}
