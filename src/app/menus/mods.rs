//! The mod picker: which mods are added to a level, in what order, and with what settings.

use super::mod_settings::{ModSettings, RESET};
use super::preview::{draw_problem, draw_two_lines};
use super::{SIDEWAYS, back, sideways};
use crate::app::feed::Feed;
use crate::app::widgets::{Hint, List, ListEvent, split_bottom, split_right};
use crate::app::{Context, Event, Key, Screen, Spot, Transition, Ui, describe};
use crate::engine::limits;
use crate::platform::Worker;
use crate::render::{Face, Rect, Style};
use crate::runner::{Inspection, Inspector};
use crate::script::{Manifest, Settings};
use crate::store::{File, Kind, Store};
use crate::text::{Problem, Source, counted, same_name};
use std::collections::{HashMap, VecDeque};
use std::time::Duration;

const REORDER: [Key; 2] = [Key::Char(','), Key::Char('.')];
const CLEAR: Key = Key::Char('c');

type Findings = Result<Manifest, Problem>;
type ModFiles = Vec<(File, Result<Source, Problem>)>;

/// Mods by name in load order, and values for their settings.
#[derive(Clone, PartialEq)]
pub struct Chosen {
    pub mods: Vec<String>,
    pub settings: Settings,
}

pub struct Mods {
    pub chosen: Chosen,
    /// Whether the choice is one level's. Otherwise it is kept in the preferences.
    is_for_level: bool,
    feed: Feed<ModFiles>,
    files: Vec<File>,
    /// By name. They arrive one by one, since a bad mod takes seconds to give up on.
    findings: HashMap<String, Findings>,
    inspector: Option<Worker<Inspector>>,
    /// The mods that the inspector has yet to answer for, in order.
    awaited: VecDeque<String>,
    list: List,
    settings: ModSettings,
}

pub fn open(ctx: &mut Context) -> Box<dyn Screen> {
    let (mods, settings) = (ctx.preferences.mods.clone(), ctx.preferences.settings.clone());
    Box::new(Mods::new(ctx, Chosen { mods, settings }, None))
}

/// A level's `own` mods come first, and hide others of their names.
fn read_mods(store: &Store, own: &[File]) -> ModFiles {
    let mut others = store.list(Kind::Mod);
    others.retain(|file| !own.iter().any(|it| same_name(&it.name, &file.name)));
    own.iter().cloned().chain(others).map(|file| (file.clone(), file.source(Kind::Mod))).collect()
}

fn findings(inspection: Inspection) -> Findings {
    let fault = inspection.problems.into_iter().find(Problem::is_error);
    fault.map_or(Ok(inspection.manifest.unwrap_or_default()), Err)
}

/// A built-in mod speaks of ticks, and a change to its text would start its scores afresh.
fn in_players_words(description: &str) -> String {
    let words = [
        ("Tick", "Move"),
        (" tick", " move"),
        ("Milliseconds", "Thousandths of a second"),
        (" in ms", " in thousandths of a second"),
    ];
    words.iter().fold(description.into(), |text, (old, new)| text.replace(old, new))
}

impl Chosen {
    /// Its place in the load order, if it is chosen.
    fn place(&self, file: &File) -> Option<usize> {
        self.mods.iter().position(|name| same_name(name, &file.name))
    }
}

impl Mods {
    /// For a level, `own` holds the mods that only it can find.
    pub fn new(ctx: &mut Context, chosen: Chosen, own: Option<Vec<File>>) -> Self {
        let (is_for_level, own) = (own.is_some(), own.unwrap_or_default());
        let mut mods = Self {
            chosen,
            is_for_level,
            feed: Feed::of_folders(&ctx.store, &[Kind::Mod], move |store| read_mods(store, &own)),
            files: Vec::new(),
            findings: HashMap::new(),
            inspector: None,
            awaited: VecDeque::new(),
            list: List::new(0),
            settings: ModSettings::new("", &[]),
        };
        mods.take_readings(ctx);
        mods
    }

    fn keep_choice(&self, ctx: &mut Context) {
        let (Chosen { mods, settings }, kept) = (&self.chosen, &ctx.preferences);
        if !self.is_for_level && (mods, settings) != (&kept.mods, &kept.settings) {
            ctx.change_preferences(|it| (it.mods, it.settings) = (mods.clone(), settings.clone()));
        }
    }

    fn file(&self) -> Option<&File> {
        self.files.get(self.list.selected())
    }

    /// Keeps the selection on the same file, and has every mod inspected afresh.
    fn show_files(&mut self, files: ModFiles) {
        let wanted = self.file().map(|file| &file.name);
        let index = files.iter().position(|(file, _)| Some(&file.name) == wanted);
        self.list.set_len(files.len());
        self.list.select(index.unwrap_or(self.list.selected()));
        (self.files, self.awaited) = Default::default();
        // Dropping the earlier one ends a mod that is stuck in it.
        let inspector = self.inspector.insert(Worker::start());
        for (file, source) in files {
            match source {
                Ok(source) => {
                    inspector.send(source);
                    self.awaited.push_back(file.name.clone());
                }
                Err(problem) => drop(self.findings.insert(file.name.clone(), Err(problem))),
            }
            self.files.push(file);
        }
    }

    fn take_readings(&mut self, ctx: &mut Context) {
        if let Some(mut files) = self.feed.poll().and_then(|read| ctx.or_warn(read)) {
            files.retain(|(file, _)| {
                self.is_for_level || !file.is_for_one_level() || self.chosen.place(file).is_some()
            });
            self.show_files(files);
            ctx.redraw();
        }
        while let Some(reply) = self.inspector.as_mut().and_then(|it| it.receive(Duration::ZERO))
            && let Some(name) = self.awaited.pop_front()
        {
            let mut findings = reply.and_then(findings);
            if self.files.iter().any(|file| file.name == name && file.path().is_none()) {
                let settings = findings.iter_mut().flat_map(|manifest| &mut manifest.settings);
                settings.for_each(|it| it.description = in_players_words(&it.description));
            }
            if let Ok(manifest) = &findings {
                ModSettings::new(&name, &manifest.settings)
                    .forget_stale(&mut self.chosen.settings, ctx);
            }
            let has_needs = findings.as_ref().is_ok_and(|it| !it.requires.is_empty());
            let is_chosen = self.chosen.mods.iter().any(|it| same_name(it, &name));
            self.findings.insert(name, findings);
            if has_needs && is_chosen {
                self.rearrange(ctx, |_, _, _| {});
            }
            ctx.redraw();
        }
        self.show_settings();
        self.keep_choice(ctx);
    }

    fn show_settings(&mut self) {
        let name = self.files.get(self.list.selected()).map_or("", |file| &file.name);
        let manifest = self.findings.get(name).and_then(|findings| findings.as_ref().ok());
        let settings = manifest.map_or(&[][..], |manifest| &manifest.settings);
        if !self.settings.shows(name, settings) {
            self.settings = ModSettings::new(name, settings);
        }
        self.list.focused = !self.settings.has_focus();
    }

    /// Changes the load order, given the selected mod and its place there. Mods whose files have
    /// gone are dropped, since the picker has no row to switch them off with.
    fn rearrange(
        &mut self,
        ctx: &mut Context,
        change: impl FnOnce(&Self, &mut Vec<String>, Option<usize>),
    ) {
        let Some(file) = self.file() else { return };
        let mut chosen = self.chosen.mods.clone();
        chosen.retain(|name| self.files.iter().any(|file| same_name(&file.name, name)));
        let place = chosen.iter().position(|name| same_name(name, &file.name));
        change(self, &mut chosen, place);
        let (mut order, mut seen, mut news) = Default::default();
        for name in &chosen {
            self.load_after_needs(name, &mut order, &mut seen, &mut news);
        }
        let chosen = order;
        if chosen.len() > limits::MODS {
            return ctx.notify(format!("A game can have at most {} mods", limits::MODS));
        }
        if !news.is_empty() {
            ctx.notify(news.join(". "));
        }
        if chosen != self.chosen.mods {
            self.chosen.mods = chosen;
            ctx.play("select");
        }
    }

    fn needs(&self, name: &str) -> &[String] {
        let findings = self.findings.iter().find(|(known, _)| same_name(known, name));
        findings.and_then(|(_, it)| it.as_ref().ok()).map_or(&[], |manifest| &manifest.requires)
    }

    /// Adds a mod to `order` behind those that it requires, and tells of any that were not there.
    fn load_after_needs(
        &self,
        name: &str,
        order: &mut Vec<String>,
        seen: &mut Vec<String>,
        news: &mut Vec<String>,
    ) {
        if seen.iter().any(|it| same_name(it, name)) {
            return;
        }
        seen.push(name.into());
        for need in self.needs(name) {
            if order.iter().any(|it| same_name(it, need)) {
                continue;
            }
            let state = match self.files.iter().find(|file| same_name(&file.name, need)) {
                None => "is missing",
                Some(_) if seen.iter().any(|it| same_name(it, need)) => "needs it in turn",
                Some(file) => {
                    self.load_after_needs(&file.name, order, seen, news);
                    "is on and loads before it"
                }
            };
            let (name, need) = (describe::label(name), describe::label(need));
            news.push(format!("{name} needs {need}, which {state}"));
        }
        order.push(name.into());
    }

    /// Switching a mod off takes along those that need it.
    fn toggle(&mut self, ctx: &mut Context) {
        let mut gone: Vec<String> = Vec::new();
        self.rearrange(ctx, |this, chosen, place| {
            let Some(mut place) = place else {
                return chosen.extend(this.file().map(|it| it.name.clone()));
            };
            loop {
                gone.push(chosen.remove(place));
                let is_gone = |need: &String| gone.iter().any(|it| same_name(it, need));
                match chosen.iter().position(|it| this.needs(it).iter().any(is_gone)) {
                    Some(next) => place = next,
                    None => return,
                }
            }
        });
        if let [first, others @ ..] = &Vec::from_iter(gone.iter().map(|it| describe::label(it)))[..]
            && !others.is_empty()
        {
            ctx.notify(format!("Also off, for want of {first}: {}", others.join(", ")));
        }
    }

    fn reorder(&mut self, step: isize, ctx: &mut Context) {
        self.rearrange(ctx, |_, chosen, place| {
            if let Some(place) = place {
                let other = place.saturating_add_signed(step).min(chosen.len() - 1);
                chosen.swap(place, other);
            }
        });
    }

    fn adjust(&mut self, event: Event, ctx: &mut Context) {
        self.settings.handle(event, &mut self.chosen.settings, ctx);
    }

    fn handle_in_list(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if let Event::Click(Spot::Check(index)) = event {
            self.list.select(index);
            self.toggle(ctx);
        }
        match (self.list.handle(event, ctx), event.pressed()) {
            (Some(ListEvent::Chosen), _) | (_, Some(Key::Space)) => self.toggle(ctx),
            (_, Some(Key::Escape)) => return Transition::Pop,
            (_, Some(CLEAR)) => self.rearrange(ctx, |_, chosen, _| chosen.clear()),
            (_, Some(key)) if key == REORDER[0] => self.reorder(-1, ctx),
            (_, Some(key)) if key == REORDER[1] => self.reorder(1, ctx),
            (_, key) if key == Some(Key::Tab) || sideways(event) == Some(1) => {
                self.settings.set_focus(true);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn hints(&self) -> Vec<Hint> {
        if self.settings.is_typing() {
            return vec![Hint::new(Key::Enter, "Save"), Hint::new(Key::Escape, "Cancel")];
        } else if self.settings.has_focus() {
            return vec![
                Hint::several(&SIDEWAYS, "Change").keys_only(),
                Hint::new(Key::Enter, "Type").keys_only(),
                Hint::new(RESET, "Default"),
                Hint::new(Key::Escape, "Done"),
            ];
        }
        let is_on = self.file().is_some_and(|file| self.chosen.place(file).is_some());
        let chosen = self.chosen.mods.len();
        let switch = Hint::new(Key::Enter, if is_on { "Switch off" } else { "Switch on" });
        let mut hints = vec![switch];
        let settings = Hint::new(Key::Tab, "Settings").keys_only();
        hints.extend((!self.settings.is_empty()).then_some(settings));
        hints.extend((is_on && chosen > 1).then(|| Hint::several(&REORDER, "Order")));
        hints.extend((chosen > 0).then(|| Hint::new(CLEAR, "All off")));
        hints.push(back());
        hints
    }

    fn draw_list(&mut self, ui: &mut Ui, rect: Rect) {
        self.list.draw(ui, rect, 62, |ui, index, row| {
            let file = &self.files[index];
            let (check, words) = row.split_left(46);
            let hovered = ui.spot(check, Spot::Check(index));
            let square = Rect { w: 30, ..check }.centered(30, 30);
            if let Some(place) = self.chosen.place(file) {
                ui.round(square, 8.0, ui.theme.success);
                let style = Style::new(Face::Bold, 19.0, ui.theme.panel).centered();
                ui.text(square, &(place + 1).to_string(), style);
            } else {
                ui.outline(square, 8.0, 2.0, if hovered { ui.theme.text } else { ui.theme.muted });
            }
            let findings = self.findings.get(&file.name).map(Result::as_ref);
            let below = findings.map_or(Ok("…"), |it| it.map(|it| it.description.as_str()));
            draw_two_lines(ui, words, &describe::label(&file.name), below);
        });
    }

    fn draw_details(&mut self, ui: &mut Ui, rect: Rect, ctx: &Context) {
        let Some(file) = self.file() else { return };
        ui.panel(rect);
        let manifest = match self.findings.get(&file.name) {
            Some(Ok(manifest)) => manifest,
            Some(Err(problem)) => {
                return draw_problem(ui, rect.inset(22, 16), "This mod has a fault", problem);
            }
            None => return ui.notice(rect, "Reading the mod…", ""),
        };
        // The settings need the room more than the file's name does.
        let is_tight = rect.h < 480;
        let (rest, foot) = match is_tight {
            true => split_bottom(rect.inset(24, 8), 28),
            false => split_bottom(rect.inset(24, 16), 54),
        };
        let (order, origin) = foot.split_top(28);
        let chosen: Vec<String> = self.chosen.mods.iter().map(|it| describe::label(it)).collect();
        if !chosen.is_empty() {
            let text = format!("Load order: {}", chosen.join(", "));
            ui.text(order, &text, ui.small().colored(ui.theme.success));
        }
        if !is_tight {
            let place =
                file.path().map_or(format!("Built in: {file}"), |path| ctx.whereabouts(path));
            ui.text(origin, &place, Style { size: 16.0, ..ui.small() });
        }
        let (top, rest) = rest.split_top(50);
        ui.text(split_right(top, 60).0, &describe::label(&file.name), ui.heading());
        ui.switch(top, self.chosen.place(file).is_some(), Spot::Check(self.list.selected()));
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

impl Screen for Mods {
    fn title(&self) -> String {
        match self.file().filter(|file| self.findings.contains_key(&file.name)) {
            Some(file) => format!("Mods - {}", file.name),
            None => "Mods".into(),
        }
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        let mut transition = Transition::Stay;
        match (event, event.pressed()) {
            _ if self.settings.is_typing() => self.adjust(event, ctx),
            (_, Some(Key::Escape | Key::Tab)) if self.settings.has_focus() => {
                self.settings.set_focus(false);
            }
            (Event::Scroll(Spot::Detail(_), _), _) => self.adjust(event, ctx),
            (Event::Scroll(..), _) => _ = self.list.handle(event, ctx),
            (Event::Click(Spot::Detail(_) | Spot::Adjust(..)), _) => {
                self.settings.set_focus(true);
                self.adjust(event, ctx);
            }
            (Event::Click(_), _) => {
                self.settings.set_focus(false);
                transition = self.handle_in_list(event, ctx);
            }
            _ if self.settings.has_focus() => self.adjust(event, ctx),
            _ => transition = self.handle_in_list(event, ctx),
        }
        self.show_settings();
        self.keep_choice(ctx);
        transition
    }

    fn update(&mut self, _elapsed: Duration, ctx: &mut Context) -> Transition {
        self.take_readings(ctx);
        Transition::Stay
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        let (beside, content) = ui.page_with_bar("Mods", &self.hints());
        let summary = match self.files.iter().filter_map(|file| self.chosen.place(file)).count() {
            on if self.is_for_level => format!("This level has {}", counted(on as u64, "mod")),
            0 => "Switch some on to change any level but the campaign and games".into(),
            on => format!(
                "{} on, for every level but the campaign and games",
                counted(on as u64, "mod")
            ),
        };
        let style = if ui.is_narrow() { ui.small() } else { ui.small().right() };
        ui.wrapped(beside, &summary, style);
        let (list, details) = ui.panes(content, (46, 48));
        self.draw_list(ui, list);
        self.draw_details(ui, details, ctx);
    }

    fn wants_text(&self) -> bool {
        self.settings.is_typing()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_settings_are_told_in_moves() {
        let told = ["Ticks that a meal lasts", "The shortest tick, in ms", "A sticky floor"];
        assert_eq!(
            told.map(in_players_words),
            [
                "Moves that a meal lasts",
                "The shortest move, in thousandths of a second",
                "A sticky floor"
            ]
        );
    }
}
