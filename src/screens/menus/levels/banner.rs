//! The strip above a pack's levels that shows its cover, title and author.

use crate::level::PackInfo;
use crate::render::Rect;
use crate::screens::catalogue::pack_title;
use crate::screens::story::CoverImage;
use crate::store::{Pack, Store, WithProblem};
use crate::text::{Problem, printable};
use crate::ui::widgets::split_right;
use crate::ui::{ClickTarget, Command, Ui};
use std::path::Path;

pub struct PackBanner {
    pub title: String,
    /// `None` if the pack's description cannot be read.
    pub info: Option<PackInfo>,
    problem: Option<Problem>,
    cover: CoverImage,
}

impl PackBanner {
    /// Returns `None` for a pack that does not describe itself.
    pub fn read(store: &Store, pack: &Pack) -> Option<Self> {
        let WithProblem { value: info, mut problem } = store.finder.info_of(pack);
        if info.is_none() && problem.is_none() {
            return None;
        }
        // A whole path would push the cause out of the row.
        if let Some(file) = problem.as_mut().and_then(|problem| problem.file.as_mut()) {
            *file = Path::new(file).file_name().unwrap_or_default().display().to_string();
        }
        Some(Self {
            title: pack_title(pack, info.as_ref()),
            cover: info.as_ref().map(CoverImage::of).unwrap_or_default(),
            info,
            problem,
        })
    }

    pub fn draw(&mut self, ui: &mut Ui, rect: Rect) {
        ui.panel(rect);
        let mut words = rect.inset(12, 8);
        if self.info.is_some() {
            if ui.clickable(rect, ClickTarget::Command(Command::ShowCover)) {
                ui.round(rect, 16.0, ui.theme.raised);
            }
            let (rest, arrow) = split_right(words, 24);
            ui.chevron(arrow, 1, ui.theme.accent);
            words = rest;
        }
        if let Some(picture) = self.cover.picture() {
            let width = picture.fitted(words.split_left(words.w * 2 / 5).0).w;
            let (place, rest) = words.split_left(width);
            let place = ui.pixels(place);
            picture.draw(ui.canvas, place);
            words = rest.split_left(14).1;
        }
        let author = self.info.as_ref().map_or("", |info| &info.author);
        let below =
            if author.is_empty() { String::new() } else { format!("by {}", printable(author)) };
        let below = self.problem.as_ref().map_or(Ok(below.as_str()), Err);
        ui.two_lines(words.centered(words.w, words.h.min(62)), &self.title, below);
    }
}
