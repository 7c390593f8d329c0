//! Draws the mod picker.

use super::ModPicker;
use crate::render::{Face, Rect, Style};
use crate::screens::Context;
use crate::text::{counted, label};
use crate::ui::widgets::{Form, Hint, split_bottom, split_right};
use crate::ui::{ClickTarget, Command, Ui};

impl ModPicker {
    pub(super) fn draw_page(&mut self, ui: &mut Ui, ctx: &Context) {
        let (beside, content) = ui.page_with_bar("Mods", &self.hints(ctx));
        let on = self.available.files.iter().filter_map(|file| self.chosen.place(file)).count();
        let mods = counted(on as u64, "mod");
        let summary = match on {
            0 if self.is_for_level => "This level has no mods".into(),
            _ if self.is_for_level => format!("This level has {mods}"),
            0 => {
                "They work in Endless, Classics, Arenas and Yours, on levels without medals".into()
            }
            _ => format!("{mods} on, for every level but trials, packs and games"),
        };
        let style = if ui.is_narrow() { ui.small() } else { ui.small().right() };
        ui.wrapped(beside, &summary, style);
        let (list, details) = ui.panes(content, (46, 48));
        self.draw_list(ui, list);
        self.draw_details(ui, details, ctx);
    }

    fn hints(&self, ctx: &Context) -> Vec<Hint> {
        if self.settings.is_typing() {
            return Form::typing_hints();
        } else if self.settings.has_focus() {
            return vec![
                Hint::sideways("Change"),
                Hint::new(Command::Confirm, "Type").keys_only(),
                Hint::new(Command::Reset, "Default"),
                Hint::new(Command::Back, "Done"),
            ];
        }
        let is_on = self.file().is_some_and(|file| self.chosen.place(file).is_some());
        let chosen = self.chosen.mods.len();
        let switch = Hint::new(Command::Confirm, if is_on { "Switch off" } else { "Switch on" });
        let mut hints = vec![switch];
        if !self.settings.is_empty() {
            hints.push(Hint::new(Command::NextPanel, "Settings").keys_only());
        }
        if is_on && chosen > 1 {
            hints.push(Hint::several(&[Command::LoadEarlier, Command::LoadLater], "Order"));
        }
        if chosen > 0 {
            hints.push(Hint::new(Command::AllOff, "All off"));
        }
        if self.deletable(ctx).is_some() {
            hints.push(Hint::new(Command::Delete, "Delete"));
        }
        hints.push(Hint::back());
        hints
    }

    fn draw_list(&mut self, ui: &mut Ui, rect: Rect) {
        self.list.draw(ui, rect, 62, |ui, index, row| {
            let file = &self.available.files[index];
            let (check, words) = row.split_left(46);
            let hovered = ui.clickable(check, ClickTarget::Check(index));
            let square = Rect { w: 30, ..check }.centered(30, 30);
            if let Some(place) = self.chosen.place(file) {
                ui.round(square, 8.0, ui.theme.success);
                let style = Style::new(Face::Bold, 19.0, ui.theme.panel).centered();
                ui.text(square, &(place + 1).to_string(), style);
            } else {
                ui.outline(square, 8.0, 2.0, if hovered { ui.theme.text } else { ui.theme.muted });
            }
            let manifest = self.available.manifest(file);
            let below = manifest.map_or(Ok("…"), |it| it.map(|it| it.description.as_str()));
            ui.two_lines(words, &label(&file.name), below);
        });
    }

    fn draw_details(&mut self, ui: &mut Ui, rect: Rect, ctx: &Context) {
        let Some(file) = self.file() else { return };
        ui.panel(rect);
        let manifest = match self.available.manifest(file) {
            Some(Ok(manifest)) => manifest,
            Some(Err(problem)) => {
                return ui.problem(rect.inset(22, 16), "This mod has a fault", problem);
            }
            None => return ui.notice(rect, "Reading the mod…", ""),
        };
        // In a small panel, leave out the file's location to make room for the settings.
        let is_tight = rect.h < 480;
        let (rest, foot) = if is_tight {
            split_bottom(rect.inset(24, 8), 28)
        } else {
            split_bottom(rect.inset(24, 16), 54)
        };
        let (order, origin) = foot.split_top(28);
        let chosen: Vec<String> = self.chosen.mods.iter().map(|it| label(it)).collect();
        if !chosen.is_empty() {
            let text = format!("Load order: {}", chosen.join(", "));
            ui.text(order, &text, ui.small().colored(ui.theme.success));
        }
        if !is_tight {
            let place =
                file.path().map_or(format!("Built in: {file}"), |path| ctx.describe_location(path));
            ui.text(origin, &place, Style { size: 16.0, ..ui.small() });
        }
        let (top, rest) = rest.split_top(50);
        ui.text(split_right(top, 60).0, &label(&file.name), ui.heading());
        ui.switch(top, self.chosen.place(file).is_some(), ClickTarget::Check(self.list.selected()));
        let style = if is_tight { ui.small().colored(ui.theme.text) } else { ui.body() };
        let room = if self.settings.is_empty() { rest.h - 50 } else { rest.h - 90 };
        let left = ui.paragraph(rest.split_top(room.min(120)).0, &manifest.description, style);
        let (rule, rest) =
            rest.split_top(left.y - rest.y).1.split_top(if is_tight { 14 } else { 30 });
        ui.fill(rule.centered(rule.w, 1), ui.theme.border);
        if self.settings.is_empty() {
            ui.text(rest.split_top(30).0, "It has no settings.", ui.small());
        }
        self.settings.draw(ui, rest.inset(-14, 0), &self.chosen.settings);
    }
}
