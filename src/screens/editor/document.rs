//! The level being edited. Its text is the source of truth: every change is written into the text,
//! and everything else is parsed from it.

use super::history::History;
use super::map_buffer::MapBuffer;
use crate::engine::Map;
use crate::level::{self, Level, ParsedLevel, rewrite};
use crate::text::{Problem, Source, decode};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Document {
    /// The exact text to be saved in the file.
    text: Arc<str>,
    /// The parsed level, with an empty map.
    level: Level,
    /// The map. During a stroke it has changes that are not in the text yet.
    pub map: MapBuffer,
    pub history: History,
    path: PathBuf,
}

/// Decodes the text as a game would if it read it from `path`.
pub fn source(path: &Path, verbatim: &str) -> Source {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    Source::new(&name, &path.display().to_string(), &decode(verbatim.as_bytes(), "").0)
}

/// Parses the text. A level with errors is accepted, as long as it has a map to paint on.
fn read(path: &Path, text: &str) -> Result<(Level, MapBuffer), Problem> {
    let source = source(path, text);
    let ParsedLevel { level, errors } = level::parse_with_errors(&source)?;
    match errors.into_iter().next() {
        Some(error) if level.map.tiles.is_empty() => Err(error),
        _ => {
            Ok((Level { map: Map::default(), ..level }, MapBuffer::of_rows(&level::rows(&source))))
        }
    }
}

impl Document {
    pub fn new(path: &Path, text: &str) -> Result<Self, Problem> {
        let (level, map) = read(path, text)?;
        Ok(Self { text: text.into(), level, map, history: History::default(), path: path.into() })
    }

    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Changes the path and parses the text again, because a level with no name is named after its
    /// file.
    pub fn set_path(&mut self, path: PathBuf) {
        self.path = path;
        _ = self.set_text(&self.text.clone());
    }

    /// Writes what was painted on the map into the text, as one undo step.
    pub fn finish_stroke(&mut self) {
        if self.map.end_stroke() {
            self.write_map();
        }
    }

    pub fn resize(&mut self, width: i32, height: i32) {
        self.map = self.map.resized(width, height);
        self.write_map();
    }

    fn write_map(&mut self) {
        let text = rewrite::with_map(&self.text, self.map.cells(), self.map.width as usize);
        if text != *self.text {
            self.history.record(&self.text, &text);
            self.text = text.into();
        }
    }

    /// Changes anything but the map.
    pub fn change(&mut self, change: impl FnOnce(&mut Level)) -> Result<(), Problem> {
        let mut level = self.level.clone();
        change(&mut level);
        self.replace(&rewrite::with_fields(&self.text, &self.level, &level))
    }

    /// Replaces the text, as one undo step. If the new text cannot be edited, nothing changes.
    pub fn replace(&mut self, text: &str) -> Result<(), Problem> {
        let before = self.text.clone();
        if *text != *before {
            self.set_text(text)?;
            self.history.record(&before, text);
        }
        Ok(())
    }

    pub fn undo(&mut self) -> bool {
        self.history.undo(&self.text).is_some_and(|text| self.set_text(&text).is_ok())
    }

    pub fn redo(&mut self) -> bool {
        self.history.redo(&self.text).is_some_and(|text| self.set_text(&text).is_ok())
    }

    fn set_text(&mut self, text: &str) -> Result<(), Problem> {
        (self.level, self.map) = read(&self.path, text)?;
        self.text = text.into();
        Ok(())
    }
}
