//! The mod picker: which mods are added to a level, in what order, and with what settings.

mod available;
mod drawing;
mod load_order;
mod settings;
#[cfg(test)]
mod tests;

use super::deleting::{DeleteQuestion, Outcome};
use crate::engine::{Dir, limits};
use crate::screens::{Context, Screen, Transition};
use crate::script::Settings;
use crate::store::{DeleteTarget, File};
use crate::text::{label, same_name};
use crate::ui::widgets::{List, ListEvent};
use crate::ui::{ActiveCommands, ClickTarget, Command, Event, Ui};
use available::AvailableMods;
use load_order::LoadOrder;
use settings::ModSettings;
use std::time::Duration;

/// Mods by name in load order, and values for their settings.
#[derive(Clone, PartialEq)]
pub struct ModSelection {
    pub mods: Vec<String>,
    pub settings: Settings,
}

pub struct ModPicker {
    pub chosen: ModSelection,
    /// Whether the selection belongs to one level. Otherwise it is saved in the preferences.
    is_for_level: bool,
    available: AvailableMods,
    list: List,
    /// The settings of the selected mod.
    settings: ModSettings,
    /// The open confirmation dialogue, and the mod that it would delete.
    question: Option<(File, DeleteQuestion)>,
}

pub fn open(ctx: &mut Context) -> Box<dyn Screen> {
    let chosen = ModSelection::in_preferences(ctx);
    Box::new(ModPicker::new(ctx, chosen, None))
}

impl ModSelection {
    fn in_preferences(ctx: &Context) -> Self {
        Self { mods: ctx.preferences.mods.clone(), settings: ctx.preferences.settings.clone() }
    }

    /// Returns the mod's index in the load order, if it is chosen.
    fn place(&self, file: &File) -> Option<usize> {
        self.mods.iter().position(|name| same_name(name, &file.name))
    }
}

impl ModPicker {
    /// When the picker edits a level's mods, `own` holds the mods that are private to that level.
    pub fn new(ctx: &mut Context, chosen: ModSelection, own: Option<Vec<File>>) -> Self {
        let mut picker = Self {
            chosen,
            is_for_level: own.is_some(),
            available: AvailableMods::new(&ctx.store, own.unwrap_or_default()),
            list: List::new(0),
            settings: ModSettings::new("", &[]),
            question: None,
        };
        picker.poll_mods(ctx);
        picker
    }

    pub fn is_typing(&self) -> bool {
        self.settings.is_typing()
    }

    fn file(&self) -> Option<&File> {
        self.available.files.get(self.list.selected())
    }

    /// Receives the list of mods and their manifests. The selection stays on the same file.
    fn poll_mods(&mut self, ctx: &mut Context) {
        let selected = self.file().map(|file| file.name.clone());
        let is_wanted = |file: &File| {
            self.is_for_level || !file.is_for_one_level() || self.chosen.place(file).is_some()
        };
        if self.available.poll_files(ctx, is_wanted) {
            let files = &self.available.files;
            let index = files.iter().position(|file| Some(&file.name) == selected.as_ref());
            self.list.set_len(files.len());
            self.list.select(index.unwrap_or(self.list.selected()));
            ctx.redraw();
        }
        while let Some(file) = self.available.poll_manifest() {
            ctx.redraw();
            let Some(Ok(manifest)) = self.available.manifest(&file) else { continue };
            let settings = ModSettings::new(&file.name, &manifest.settings);
            settings.forget_stale(&mut self.chosen.settings, &self.available, ctx);
            if !manifest.requires.is_empty() && self.chosen.place(&file).is_some() {
                self.choose(self.chosen.mods.clone(), ctx);
            }
        }
        self.show_and_save(ctx);
    }

    /// Shows the selected mod's settings and saves the selection. Call it after any change.
    fn show_and_save(&mut self, ctx: &mut Context) {
        let name = self.file().map_or("", |file| &file.name);
        let manifest = self.file().and_then(|file| self.available.manifest(file)?.ok());
        let settings = manifest.map_or(&[][..], |manifest| &manifest.settings);
        if !self.settings.shows(name, settings) {
            self.settings = ModSettings::new(name, settings);
        }
        self.list.focused = !self.settings.has_focus();

        let ModSelection { mods, settings } = &self.chosen;
        let kept = &ctx.preferences;
        if !self.is_for_level && (mods, settings) != (&kept.mods, &kept.settings) {
            ctx.change_preferences(|it| {
                it.mods = mods.clone();
                it.settings = settings.clone();
            });
            // Saving may have brought in another window's choices.
            self.chosen = ModSelection::in_preferences(ctx);
        }
    }

    /// Selects these mods and their dependencies. A mod whose file has gone is dropped, because it
    /// has no row in which to switch it off.
    fn choose(&mut self, mut mods: Vec<String>, ctx: &mut Context) {
        mods.retain(|name| self.available.find(name).is_some());
        let LoadOrder { mods, notices, .. } = LoadOrder::of(&mods, &self.available);
        // A list that is already over the limit must still be allowed to shrink.
        if mods.len() > limits::MODS.max(self.chosen.mods.len()) {
            return ctx.notify(format!("A game can have at most {} mods", limits::MODS));
        }
        if !notices.is_empty() {
            ctx.notify(notices.join(". "));
        }
        if mods != self.chosen.mods {
            self.chosen.mods = mods;
            ctx.play("select");
        }
    }

    fn toggle(&mut self, ctx: &mut Context) {
        let Some(file) = self.file() else { return };
        match self.chosen.place(file) {
            Some(place) => self.switch_off(place, ctx),
            None => {
                let mut mods = self.chosen.mods.clone();
                mods.push(file.name.clone());
                self.choose(mods, ctx);
            }
        }
    }

    /// Switches off a mod, and every mod that depends on it.
    fn switch_off(&mut self, place: usize, ctx: &mut Context) {
        let mut mods = self.chosen.mods.clone();
        let gone = load_order::remove(&mut mods, place, &self.available);
        self.choose(mods, ctx);
        if gone.len() > 1 {
            let gone = Vec::from_iter(gone.iter().map(|name| label(name)));
            ctx.notify(format!("Also off, for want of {}: {}", gone[0], gone[1..].join(", ")));
        }
    }

    fn reorder(&mut self, step: isize, ctx: &mut Context) {
        let Some(place) = self.file().and_then(|file| self.chosen.place(file)) else { return };
        let mut mods = self.chosen.mods.clone();
        let other = place.saturating_add_signed(step).min(mods.len() - 1);
        mods.swap(place, other);
        self.choose(mods, ctx);
    }

    /// Returns the selected mod if the user may delete it.
    fn deletable(&self, ctx: &Context) -> Option<&File> {
        self.file().filter(|&file| ctx.store.authoring.can_delete(&DeleteTarget::Mod(file.clone())))
    }

    fn ask_to_delete(&mut self, ctx: &mut Context) {
        let Some(file) = self.deletable(ctx).cloned() else { return };
        let question =
            DeleteQuestion::new(DeleteTarget::Mod(file.clone()), &label(&file.name), ctx);
        self.question = question.map(|question| (file, question));
    }

    fn handle_in_question(&mut self, event: Event, ctx: &mut Context) {
        let Some((file, question)) = &mut self.question else { return };
        let Some(outcome) = question.handle(event, ctx) else { return };
        if outcome == Outcome::Deleted {
            self.available.forget(file, &ctx.store);
            if let Some(place) = self.chosen.place(file) {
                self.switch_off(place, ctx);
            }
        }
        self.question = None;
    }

    fn handle_in_settings(&mut self, event: Event, ctx: &mut Context) {
        self.settings.handle(event, &mut self.chosen.settings, ctx);
    }

    fn handle_in_list(&mut self, event: Event, ctx: &mut Context) {
        if let Event::Click(ClickTarget::Check(index)) = event {
            self.list.select(index);
            return self.toggle(ctx);
        }
        match (self.list.handle(event, ctx), event.pressed()) {
            (Some(ListEvent::Chosen), _) | (_, Some(Command::AltConfirm)) => self.toggle(ctx),
            (_, Some(Command::Delete)) => self.ask_to_delete(ctx),
            (_, Some(Command::AllOff)) => self.choose(Vec::new(), ctx),
            (_, Some(Command::LoadEarlier)) => self.reorder(-1, ctx),
            (_, Some(Command::LoadLater)) => self.reorder(1, ctx),
            (_, Some(Command::NextPanel | Command::Move(Dir::Right))) => {
                self.settings.set_focus(true)
            }
            _ => {}
        }
    }
}

impl Screen for ModPicker {
    fn title(&self) -> String {
        if let Some((_, question)) = &self.question {
            return question.prompt.heading().into();
        }
        match self.file().filter(|file| self.available.manifest(file).is_some()) {
            Some(file) => format!("Mods - {}", file.name),
            None => "Mods".into(),
        }
    }

    fn status(&self) -> String {
        self.question
            .as_ref()
            .map_or_else(|| self.title(), |(_, question)| question.prompt.status())
    }

    fn commands(&self, _ctx: &Context) -> ActiveCommands {
        use Command::*;
        if let Some((_, question)) = &self.question {
            return question.prompt.commands();
        }
        if self.settings.has_focus() {
            return self.settings.commands();
        }
        ActiveCommands::menu().with([AltConfirm, NextPanel, LoadEarlier, LoadLater, AllOff, Delete])
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        match (event, event.pressed()) {
            _ if self.question.is_some() => self.handle_in_question(event, ctx),
            _ if self.settings.is_typing() => self.handle_in_settings(event, ctx),
            (_, Some(Command::Back | Command::NextPanel)) if self.settings.has_focus() => {
                self.settings.set_focus(false);
            }
            (_, Some(Command::Back)) => return Transition::Pop,
            (Event::Scroll(ClickTarget::Detail(_), _), _) => self.handle_in_settings(event, ctx),
            (Event::Scroll(..), _) => self.handle_in_list(event, ctx),
            (Event::Click(ClickTarget::Detail(_) | ClickTarget::Adjust(..)), _) => {
                self.settings.set_focus(true);
                self.handle_in_settings(event, ctx);
            }
            (Event::Click(_), _) => {
                self.settings.set_focus(false);
                self.handle_in_list(event, ctx);
            }
            _ if self.settings.has_focus() => self.handle_in_settings(event, ctx),
            _ => self.handle_in_list(event, ctx),
        }
        self.show_and_save(ctx);
        Transition::Stay
    }

    fn update(&mut self, _elapsed: Duration, ctx: &mut Context) -> Transition {
        self.poll_mods(ctx);
        Transition::Stay
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        self.draw_page(ui, ctx);
        if let Some((_, question)) = &self.question {
            question.prompt.draw(ui);
        }
    }

    fn refresh(&mut self, ctx: &mut Context) {
        self.chosen = ModSelection::in_preferences(ctx);
        ctx.redraw();
    }

    /// Saves a value that is still being typed.
    fn leave(&mut self, ctx: &mut Context) {
        if self.settings.is_typing() {
            _ = self.handle(Event::press(Command::FinishTyping), ctx);
        }
    }
}
