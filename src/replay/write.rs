//! Writes a replay as text.

use super::{
    Checkpoint, Entry, FORMAT, FinalScores, Header, Log, Pace, Press, Replay, STOP_COMMENT, Seat,
};
use crate::engine::Input;
use crate::level::notation::{quoted, quoted_lines, settings_block, struct_block};
use crate::text::{Source, folder, printable};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::fmt::{self, Write};

/// This many bytes make a line of 76 characters in base64, which mail programs do not wrap.
const ASSET_BYTES_PER_LINE: usize = 57;

impl Header {
    /// Returns the first line and the header, ending in a newline.
    pub fn to_text(&self) -> String {
        let origin = &self.origin;
        let seats = Vec::from_iter(self.seats.iter().map(Seat::to_ron));
        let daily = self.daily.map(|day| quoted(&day.to_string()));
        let fields = [
            ("rules", true, (self.rules as u32).to_string()),
            ("seed", true, self.seed.to_string()),
            ("players", true, format!("[{}]", seats.join(", "))),
            ("reloaded", origin.reloaded, origin.reloaded.to_string()),
            ("taken_over", origin.taken_over, origin.taken_over.to_string()),
            ("stepped", origin.stepped, origin.stepped.to_string()),
            ("pace", self.pace != Pace::Normal, quoted(self.pace.name())),
            ("daily", daily.is_some(), daily.unwrap_or_default()),
            ("level_id", true, quoted(&self.level_id)),
            ("level", true, self.level.to_ron().trim_end().replace('\n', "\n    ")),
            ("mods", true, mods_block(&self.mods)),
            ("settings", true, settings_block(&self.settings)),
            ("carry", !self.carry.is_empty(), quoted_lines(self.carry.as_json())),
        ];
        struct_block(&(FORMAT.first_line() + "\nReplay"), fields)
    }
}

impl Seat {
    pub fn to_ron(&self) -> String {
        match self {
            Self::Person(name) => format!("Person({})", quoted(name)),
            Self::Bot(name) => format!("Bot({})", quoted(name)),
        }
    }
}

pub fn mods_block(mods: &[Source]) -> String {
    let items = mods.iter().map(|Source { name, text, others, .. }| {
        let files = String::from_iter(others.iter().map(|(path, bytes)| file_item(path, bytes)));
        let files = if files.is_empty() { files } else { format!(", files: [\n{files}        ]") };
        format!("        Mod(name: {}, source: {}{files}),\n", quoted(name), quoted_lines(text))
    });
    if mods.is_empty() { "[]".into() } else { format!("[\n{}    ]", String::from_iter(items)) }
}

/// Encodes bytes as lines of base64, starting with a line break.
pub fn base64_lines(bytes: &[u8]) -> String {
    let lines = bytes.chunks(ASSET_BYTES_PER_LINE).map(|line| BASE64_STANDARD.encode(line) + "\n");
    format!("\n{}", String::from_iter(lines))
}

fn file_item(path: &str, bytes: &[u8]) -> String {
    let (kind, field, text) = if folder::is_lua(path) {
        ("Lua", "source", String::from_utf8_lossy(bytes))
    } else {
        let kind = if folder::is_sound(path) { "Sound" } else { "Image" };
        (kind, "base64", base64_lines(bytes).into())
    };
    format!("            {kind}(path: {}, {field}: {}),\n", quoted(path), quoted_lines(&text))
}

/// Formats the entry as one line, without a newline.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::FinalScores(FinalScores { tick, time_ms, scores }) => {
                write!(f, "{tick} time {time_ms} score")?;
                scores.into_iter().flatten().try_for_each(|score| write!(f, " {score}"))
            }
            Self::Press(Press { tick, player, input }) => {
                match input {
                    Input::Answer(index) => return write!(f, "{tick} answer {index}"),
                    Input::Named(name) => write!(f, "{tick} action {}", name.as_str())?,
                    Input::Turn(_) | Input::Action => write!(f, "{tick} {}", input.name())?,
                }
                if player == 1 { Ok(()) } else { write!(f, " {player}") }
            }
            Self::Checkpoint(Checkpoint { tick, hash, outcome: None }) => {
                write!(f, "{tick} check {hash:016x}")
            }
            Self::Checkpoint(Checkpoint { tick, hash, outcome: Some(outcome) }) => {
                write!(f, "{tick} end {} {hash:016x}", outcome.name())
            }
        }
    }
}

impl Replay {
    /// Returns the text of the whole replay file.
    pub fn to_text(&self) -> String {
        self.log.written_after(self.header.to_text())
    }
}

impl Log {
    /// Appends a line for each entry to `text`, in order of ticks. Within a tick the inputs come
    /// first, and the final scores come just before the `end`.
    pub fn written_after(&self, mut text: String) -> String {
        let mut presses = self.presses.iter().peekable();
        let mut checkpoints = self.checkpoints.iter().copied().peekable();
        let mut all_scores = self.final_scores.iter().copied().peekable();
        let mut states = std::iter::from_fn(|| {
            let due = checkpoints.peek().map(|next| (next.tick, next.outcome.is_some()));
            match all_scores
                .next_if(|final_scores| due.is_none_or(|due| (final_scores.tick, true) <= due))
            {
                Some(final_scores) => Some((final_scores.tick, Entry::FinalScores(final_scores))),
                None => checkpoints.next().map(|next| (next.tick, Entry::Checkpoint(next))),
            }
        })
        .peekable();
        let entries = std::iter::from_fn(|| {
            let due = states.peek().map_or(u32::MAX, |&(tick, _)| tick);
            let press = presses.next_if(|press| press.tick <= due).map(Entry::Press);
            press.or_else(|| states.next().map(|(_, state)| state))
        });
        for entry in entries {
            // Writing to a `String` cannot fail.
            let _ = writeln!(text, "{entry}");
        }
        text.extend(self.stop_reason.as_deref().map(stop_line));
        text
    }
}

/// Returns the last line of a replay whose game was stopped, with its newline.
pub fn stop_line(reason: &str) -> String {
    format!("{STOP_COMMENT}{}\n", printable(reason))
}
