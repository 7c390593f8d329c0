//! A panel that lists the files in an export. It covers any screen until the next key or tap.

use crate::render::{Rect, Style};
use crate::text::{counted, folder, printable};
use crate::ui::{ClickTarget, Ui};
use std::path::Path;

const MAX_WIDTH: i32 = 900;
const PADDING: i32 = 16;
const HEADING_HEIGHT: i32 = 34;

pub struct ExportSummary {
    pub heading: String,
    pub files: Vec<String>,
    /// The warning about ghosts that were left out. It is empty if there were none.
    pub warning: String,
}

impl ExportSummary {
    /// `stale_ghosts` names each level that was exported without its ghost.
    pub fn new(saved: &Path, files: Vec<String>, stale_ghosts: Vec<String>) -> Self {
        let name = saved.file_name().unwrap_or_default().to_string_lossy();
        let heading = format!("{} holds {}", printable(&name), counted(files.len() as u64, "file"));
        let mut warning = String::new();
        if !stale_ghosts.is_empty() {
            let levels = printable(&stale_ghosts.join(", "));
            warning = format!("Sent without a ghost, which no longer matches the level: {levels}");
        }
        Self { heading, files: files.iter().map(|name| printable(name)).collect(), warning }
    }

    pub fn draw(&self, ui: &mut Ui) {
        let bounds = ui.bounds();
        let width = (bounds.w - 16).min(MAX_WIDTH);
        let room = width - 2 * PADDING;
        let style = ui.small().colored(ui.theme.text);
        let mut warning_height = 0;
        if !self.warning.is_empty() {
            warning_height = ui.paragraph_size(&self.warning, style, room, 3).1 + 8;
        }
        let frame_height = 2 * PADDING + HEADING_HEIGHT + warning_height;
        // Leave the bottom of the screen free for the toast that says where the file is.
        let (list, list_height) =
            self.list_within(ui, style, room, bounds.h * 3 / 4 - frame_height);
        let card = Rect::new((bounds.w - width) / 2, 8, width, frame_height + list_height);
        ui.clickable(card, ClickTarget::Notice);
        ui.round(card, 14.0, ui.theme.raised);
        ui.outline(card, 14.0, 2.0, ui.theme.accent);
        let (heading, rest) = card.inset(PADDING, PADDING).split_top(HEADING_HEIGHT);
        ui.text(heading.offset(0, -4), &self.heading, ui.fitted(&self.heading, ui.strong(), room));
        let (warning, rest) = rest.split_top(warning_height);
        ui.paragraph(warning, &self.warning, style.colored(ui.theme.danger));
        ui.paragraph(rest, &list, style);
    }

    /// Returns as much of the list as fits in a width and a height, and the height that it takes.
    /// Images and sounds come first, since they are what a sender is least likely to expect.
    fn list_within(&self, ui: &Ui, style: Style, width: i32, height: i32) -> (String, i32) {
        /// This is more than any screen has room for.
        const MAX_SHOWN: usize = 150;
        let mut files: Vec<&str> = self.files.iter().map(String::as_str).collect();
        files.sort_by_key(|name| !folder::is_asset(name));
        let mut shown = files.len().min(MAX_SHOWN);
        loop {
            let mut list = files[..shown].join(", ");
            if shown < files.len() {
                list += &format!(" and {} more", files.len() - shown);
            }
            let needed = ui.paragraph_size(&list, style, width, i32::MAX).1;
            if needed <= height || shown <= 1 {
                return (list, needed);
            }
            shown -= shown.div_ceil(10);
        }
    }
}
