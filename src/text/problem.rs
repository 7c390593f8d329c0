//! The error or warning that is shown to a user: what is wrong, where, and what to try.

use super::{printable, printable_lines};
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Deref, DerefMut};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Severity {
    #[default]
    Error,
    Warning,
}

/// An error or a warning, optionally with a file, a line and notes. The details are boxed, so that
/// a `Result<_, Problem>` stays small.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem(Box<Details>);

/// The fields of a [`Problem`], which dereferences to this.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Details {
    pub severity: Severity,
    pub message: String,
    pub file: Option<String>,
    /// The line number, counted from 1.
    pub line: Option<usize>,
    /// The column in characters, counted from 1.
    pub column: Option<usize>,
    excerpt: Option<Excerpt>,
    pub notes: Vec<String>,
}

/// The source line to show in a report. A long line is cut down to the part around the column.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Excerpt {
    text: String,
    marked: std::ops::Range<usize>,
}

/// A placeholder for `file:line:column`, which is swapped in after a report has been rendered. It
/// is a control character, so it cannot occur in text that went through `printable`.
const PLACE: &str = "\u{85}";
const EXCERPT_CHARS: usize = 100;
const MESSAGE_CHARS: usize = 1500;

impl Problem {
    pub fn error(message: impl Into<String>) -> Self {
        let mut message: String = message.into();
        if let Some((end, _)) = message.char_indices().nth(MESSAGE_CHARS) {
            message.replace_range(end.., "...");
        }
        Self(Box::new(Details { message, ..Details::default() }))
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::error(message).into_warning()
    }

    /// Turns an error into a warning, for when the work can go on in spite of it.
    pub fn into_warning(mut self) -> Self {
        self.severity = Severity::Warning;
        self
    }

    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file = Some(file.to_string());
        self
    }

    /// Points at a line of `text`, and at a column if one is known.
    pub fn at(self, text: &str, line: usize, column: Option<usize>) -> Self {
        let source = text.split('\n').nth(line.saturating_sub(1)).unwrap_or("");
        self.on_line(source, line, column)
    }

    /// Like [`Self::at`], but takes the text of that one line and not the whole file.
    pub fn on_line(mut self, source: &str, line: usize, column: Option<usize>) -> Self {
        self.line = Some(line);
        self.column = column;
        self.excerpt = Excerpt::of(source, column);
        self
    }

    /// Points at a byte offset in `text`.
    pub fn at_offset(self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = before.matches('\n').count() + 1;
        let source = text[start..].split('\n').next().unwrap_or("");
        self.on_line(source, line, Some(before[start..].chars().count() + 1))
    }

    /// Adds a line of advice, which a report shows below the message.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Adds `warning` as a note if it is about the same file, since it may explain this error.
    pub fn with_warning(mut self, warning: Option<&Self>) -> Self {
        if let Some(warning) = warning.filter(|warning| warning.file == self.file) {
            self.notes.push(warning.to_string());
            self.notes.extend_from_slice(&warning.notes);
        }
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Returns `file:line:column` without the parts that are unknown, or `None` if there is no
    /// file.
    pub fn place(&self) -> Option<String> {
        let numbers = self.line.into_iter().chain(self.column).map(|n| format!(":{n}"));
        Some(printable(self.file.as_ref()?) + &numbers.collect::<String>())
    }

    /// Renders the problem for a terminal, as a compiler would: the message, the source line and
    /// the notes.
    pub fn report(&self, colored: bool) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(printable(&self.message)));
        match (self.place(), self.excerpt.as_ref().zip(self.line)) {
            (Some(_), Some((excerpt, line))) => {
                let mark = AnnotationKind::Primary.span(excerpt.marked.clone());
                let snippet = Snippet::source(&excerpt.text).line_start(line).annotation(mark);
                group = group.element(snippet.path(PLACE));
            }
            (Some(place), None) => group = group.element(Origin::path(place)),
            (None, _) => {}
        }
        for note in &self.notes {
            group = group.element(Level::NOTE.no_name().message(printable_lines(note)));
        }
        let renderer = if colored { Renderer::styled() } else { Renderer::plain() };
        let report = renderer.render(&[group]);
        // Write the location ourselves. The renderer would count the column from the start of the
        // excerpt, and would invent one where none is known.
        let Some((before, after)) = report.split_once(PLACE) else { return report };
        let rest = after.find('\n').map_or("", |end| &after[end..]);
        format!("{before}{}{rest}", self.place().unwrap_or_default())
    }
}

impl Excerpt {
    fn of(source: &str, column: Option<usize>) -> Option<Self> {
        let column = column.map(|column| column.saturating_sub(1));
        let skipped = column.map_or(0, |column| column.saturating_sub(EXCERPT_CHARS * 2 / 3));
        let text: String = source.chars().skip(skipped).take(EXCERPT_CHARS).collect();
        let text = printable(&text).trim_end().to_owned();
        let offset = |chars| text.char_indices().nth(chars).map_or(text.len(), |(at, _)| at);
        let marked = match column {
            Some(column) => offset(column - skipped)..offset(column - skipped + 1),
            None => text.len() - text.trim_start().len()..text.len(),
        };
        (!text.is_empty()).then_some(Self { text, marked })
    }
}

/// Formats the problem as one printable line, `file:line: message`.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "{place}: ")?;
        }
        f.write_str(&printable(&self.message))
    }
}

impl std::error::Error for Problem {}

impl Deref for Problem {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Problem {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_shows_every_part_of_the_problem() {
        let problem = Problem::error("odd \x1b").in_file("a.ron").at_offset("one\né%o\n", 6);
        assert_eq!(problem.to_string(), "a.ron:2:2: odd \u{fffd}");
        let report = problem.note("try this").report(false);
        for part in ["a.ron:2:2", "2 | é%o", "|  ^", "try this"] {
            assert!(report.contains(part) && !report.contains(":::"), "{report}");
        }
    }

    #[test]
    fn a_long_line_is_shown_around_its_column() {
        let line = ".".repeat(5000) + "%" + &".".repeat(5000);
        let report = Problem::error("odd").in_file("a").at(&line, 1, Some(5001)).report(false);
        assert!(report.contains("a:1:5001") && report.contains('%') && report.len() < 400);
    }
}
