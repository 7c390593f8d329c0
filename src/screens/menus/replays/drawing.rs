//! Draws the replay browser.

use super::ReplayBrowser;
use super::rows::{ABANDONED, ReplayRow, TABS};
use crate::render::{Rect, Style};
use crate::screens::Context;
use crate::screens::menus::HOW_TO_OPEN;
use crate::text;
use crate::ui::widgets::{Emphasis, Hint, columns, split_bottom, split_right};
use crate::ui::{ClickTarget, Command, Ui};

impl ReplayBrowser {
    fn hints(&self, ui: &Ui) -> Vec<Hint> {
        if self.is_filtering {
            return vec![
                Hint::new(Command::FinishTyping, "Done"),
                Hint::new(Command::CancelTyping, "Show all"),
            ];
        }
        let mut hints = Vec::new();
        if self.file().is_some() {
            let commands = [
                (Command::Confirm, "Watch"),
                (Command::Race, "Race"),
                (Command::Share, "Send"),
                (Command::Filter, "Filter"),
                (Command::Sort, "Sort"),
            ];
            hints.extend(commands.map(|(command, label)| Hint::new(command, label).keys_only()));
            if self.own_file().is_some() {
                hints.extend([
                    Hint::new(Command::Rename, "Rename"),
                    Hint::new(Command::Delete, "Delete"),
                ]);
            }
            let edit = if ui.is_narrow() { "Edit" } else { "Edit level" };
            hints.extend([Hint::new(Command::Edit, edit), Hint::new(Command::Copy, "Copy")]);
        } else {
            hints.push(Hint::sideways("Other replays"));
        }
        if self.can_clear_out() {
            hints.push(Hint::new(Command::ClearOut, "Clear out"));
        } else {
            hints.push(Hint::new(Command::Paste, "Paste"));
        }
        hints.push(Hint::back());
        hints
    }

    pub(super) fn draw_page(&mut self, ui: &mut Ui, ctx: &Context) {
        let (beside, content) = ui.page_with_bar("Replays", &self.hints(ui));
        ui.tabs(beside, &TABS, self.tab);
        if self.rows().is_empty() {
            ui.panel(content);
            let advice =
                "Every game that you play is kept here. Were you sent one? Paste its text.";
            let advice = format!("{advice} {}", if ctx.device.is_page { HOW_TO_OPEN } else { "" });
            return match self.rows_by_tab {
                Some(_) if self.tab == ABANDONED => {
                    let advice = "Games that you leave or restart before their end are kept here.";
                    ui.notice(content, "No abandoned attempts", advice)
                }
                Some(_) => ui.notice(content, "No replays here yet", &advice),
                None => ui.notice(content, "Reading the replays…", ""),
            };
        }
        // On a phone, hide the details so that the filter and its results stay above the keyboard.
        let has_details = !(self.is_filtering && ui.is_narrow());
        let (list, details) = ui.panes(content, (54, 52));
        let list = if has_details { list } else { content };
        let (bar, list) = list.split_top(ui.tappable(40));
        self.draw_bar(ui, bar);
        let list = list.split_top(8).1;
        if self.shown.is_empty() {
            ui.notice(list, "None matches", "Try a level, a player, a mod or a day.");
        }
        let Some(rows_by_tab) = &self.rows_by_tab else { return };
        self.list.draw(ui, list, 62, |ui, index, row| {
            draw_row(ui, row, &rows_by_tab[self.tab][self.shown[index]]);
        });
        if has_details {
            self.draw_details(ui, details, ctx);
        }
    }

    fn draw_bar(&self, ui: &mut Ui, bar: Rect) {
        let (field, order) = split_right(bar, 200);
        ui.round(order, 10.0, ui.theme.panel);
        ui.stepper(order.inset(if ui.has_touch { 12 } else { 2 }, 0), self.order.label(), 0);
        let field = split_right(field, 8).0;
        ui.round(field, 10.0, ui.theme.panel);
        if self.is_filtering {
            ui.outline(field, 10.0, 2.0, ui.theme.accent);
            return self.filter.draw(ui, field.inset(4, 4));
        }
        ui.clickable(field, ClickTarget::Command(Command::Filter));
        match self.filter.text() {
            "" => ui.text(field.inset(14, 0), "Filter…", ui.body().colored(ui.theme.muted)),
            text => ui.text(field.inset(14, 0), text, ui.body().colored(ui.theme.accent)),
        }
    }

    fn draw_details(&mut self, ui: &mut Ui, rect: Rect, ctx: &Context) {
        ui.panel(rect);
        let Some((rows_by_tab, &at)) =
            self.rows_by_tab.as_ref().zip(self.shown.get(self.list.selected()))
        else {
            return;
        };
        let entry = &rows_by_tab[self.tab][at];
        let summary = match &entry.listed.summary {
            Ok(summary) => summary,
            Err(problem) => {
                let mut problem = problem.clone();
                problem.file = Some(entry.listed.file.name.clone());
                return ui.problem(rect.inset(22, 16), "This replay cannot play", &problem);
            }
        };
        let (rest, buttons) = split_bottom(ui.inside(rect), ui.tappable(48));
        let mut lines = Vec::from_iter(entry.players.iter().map(|it| format!("Played by {it}")));
        let mods = Vec::from_iter(summary.mods.iter().map(|name| text::label(name)));
        if !mods.is_empty() {
            lines.push(format!("Mods: {}", mods.join(", ")));
        }
        let lines = lines.join("\n");
        let style = ui.small().colored(ui.theme.text);
        let is_roomy = rest.h > 360;
        let height = ui.paragraph_size(&lines, style, rest.w, if is_roomy { 4 } else { 2 }).1;
        let path = if is_roomy && !ctx.device.is_page { entry.listed.file.path() } else { None };
        let (rest, place) = split_bottom(rest, if path.is_some() { 58 } else { 8 });
        let (picture, words) = split_bottom(rest, 88 + height);
        if let Some((file, Some(preview))) = &mut self.board
            && *file == entry.listed.file
        {
            preview.draw(ui, picture);
        }
        let (top, rest) = words.split_top(6).1.split_top(40);
        ui.text(top, &summary.level_name, ui.fitted(&summary.level_name, ui.heading(), top.w));
        let (row, rest) = rest.split_top(42);
        let mut facts = [vec![entry.result().into()], entry.figures()].concat();
        if summary.daily.is_some() {
            facts.push("Daily game".into());
        }
        if summary.origin.taken_over {
            facts.push("Taken over".into());
        }
        if summary.origin.reloaded {
            facts.push("Reloaded".into());
        }
        if summary.origin.stepped {
            facts.push("Stepped".into());
        }
        ui.facts(row, &facts);
        ui.paragraph(rest, &lines, style);
        if let Some(path) = path {
            let style = Style { size: 16.0, ..ui.small() };
            ui.paragraph(place.inset(0, 4), &ctx.describe_location(path), style);
        }

        let actions = [
            ("Send", Command::Share, Emphasis::Plain),
            ("Race it", Command::Race, Emphasis::Plain),
            ("Watch", Command::Confirm, Emphasis::Primary),
        ];
        for (rect, (label, command, emphasis)) in columns(buttons, actions.len(), 12).zip(actions) {
            ui.button(rect, label, ClickTarget::Command(command), emphasis);
        }
    }
}

fn draw_row(ui: &mut Ui, row: Rect, entry: &ReplayRow) {
    let summary = match &entry.listed.summary {
        Ok(summary) => summary,
        Err(problem) => return ui.two_lines(row, &entry.title, Err(problem)),
    };
    let figures = entry.figures().join(" · ");
    let figures = if figures.is_empty() { entry.result() } else { &figures };
    let date = entry.listed.date.map(|date| date.to_string()).unwrap_or_default();
    let ink = if entry.is_won() { ui.theme.success } else { ui.theme.text };
    let level = Some(&summary.level_name).filter(|&name| *name != entry.title);
    let folder = Some(&entry.listed.file.group).filter(|folder| !folder.is_empty());
    let below = entry.players.iter().chain(level).chain(folder);
    let below = Vec::from_iter(below.map(String::as_str)).join(" · ");
    let (top, bottom) = row.centered(row.w, 48).split_top(26);
    let lines = [
        (top, &entry.title, ui.strong(), figures, ink),
        (bottom, &below, ui.small(), &date, ui.theme.muted),
    ];
    for (line, words, style, end, ink) in lines {
        let (left, right) = split_right(line, (ui.width(end, ui.small()) + 12).min(row.w * 3 / 5));
        ui.text(left, words, style);
        ui.text(right, end, ui.small().colored(ink).right());
    }
}
