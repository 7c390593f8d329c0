//! The level picker.

mod banner;
mod card;
mod tab_strip;
#[cfg(test)]
mod tests;

use super::deleting::DeleteQuestion;
use super::preview::GamePreview;
use super::{HOW_TO_OPEN, chosen_tab, enter};
use crate::level::PackInfo;
use crate::render::Rect;
use crate::screens::catalogue::{self, Group, MenuLevel};
use crate::screens::watched_read::WatchedRead;
use crate::screens::{Context, Edit, Job, LevelFormat, Route, Screen, ScreenResult, Transition};
use crate::store::{DeleteTarget, Kind, Progress, Store};
use crate::ui::widgets::{Emphasis, Hint, List, ListEvent};
use crate::ui::{ActiveCommands, ClickTarget, Command, Event, Ui};
use banner::PackBanner;
use card::LevelCard;
use std::path::PathBuf;
use std::time::Duration;
use tab_strip::TabStrip;

struct Tab {
    group: Group,
    /// It is set for a pack that describes itself.
    banner: Option<PackBanner>,
    cards: Vec<LevelCard>,
}

struct LevelPicker {
    reader: WatchedRead<Vec<Tab>>,
    is_read: bool,
    /// Whether another screen, such as a game, has closed since the levels were last read.
    has_resumed: bool,
    /// There is always at least one tab.
    tabs: Vec<Tab>,
    shown: usize,
    strip: TabStrip,
    list: List,
    /// The preview of the selected level.
    preview: Option<GamePreview>,
    /// The selected level and its pack. Each is set only if the user may delete it.
    own_level: Option<DeleteTarget>,
    own_pack: Option<DeleteTarget>,
    question: Option<DeleteQuestion>,
}

pub fn open(ctx: &mut Context) -> Box<dyn Screen> {
    let mut levels = LevelPicker {
        reader: reader(ctx),
        is_read: false,
        has_resumed: false,
        tabs: tabs_of(Vec::new()),
        shown: 0,
        strip: TabStrip::default(),
        list: List::new(0),
        preview: None,
        own_level: None,
        own_pack: None,
        question: None,
    };
    levels.poll_levels(ctx);
    Box::new(levels)
}

fn reader(ctx: &mut Context) -> WatchedRead<Vec<Tab>> {
    ctx.store.drafts.apply_all();
    let preferences = ctx.preferences.clone();
    let progress = ctx.value_and_warn(ctx.store.profile.progress());
    let hall = ctx.value_and_warn(ctx.store.profile.hall_of_fame());
    WatchedRead::of_folders(&ctx.store, &[Kind::Level, Kind::Mod], move |store| {
        let card =
            |file| LevelCard::new(store, &preferences, &progress, &hall, MenuLevel::read(file));
        let mut tabs = tabs_of(catalogue::files(store).into_iter().map(card).collect());
        tabs.iter_mut().for_each(|tab| tab.read_description(store, &progress));
        tabs
    })
}

/// Sorts the cards into tabs. The packs come between the built-in groups and the player's own
/// levels.
fn tabs_of(cards: Vec<LevelCard>) -> Vec<Tab> {
    let groups = Group::BUILT_IN.into_iter().chain([Group::Yours]);
    let mut tabs =
        Vec::from_iter(groups.map(|group| Tab { group, banner: None, cards: Vec::new() }));
    for card in cards {
        match tabs.iter_mut().find(|tab| tab.group == card.menu_level.group) {
            Some(tab) => tab.cards.push(card),
            None => {
                let group = card.menu_level.group.clone();
                tabs.insert(tabs.len() - 1, Tab { group, banner: None, cards: vec![card] });
            }
        }
    }
    tabs
}

impl Tab {
    /// Reads what a pack says about itself, and locks the levels that the player has not reached.
    fn read_description(&mut self, store: &Store, progress: &Progress) {
        let Group::Pack(pack) = &self.group else { return };
        self.banner = PackBanner::read(store, pack);
        let levels = Vec::from_iter(self.cards.iter().map(|card| &card.menu_level.file));
        let open = catalogue::unlocked_count(store, self.info(), &levels, progress);
        self.cards.iter_mut().skip(open).for_each(|card| card.is_locked = true);
    }

    fn info(&self) -> Option<&PackInfo> {
        self.banner.as_ref()?.info.as_ref()
    }

    fn label(&self) -> String {
        self.banner.as_ref().map_or_else(|| self.group.label(), |banner| banner.title.clone())
    }

    /// Returns the index of the first level that has not been won, if this tab is a series.
    fn next(&self) -> Option<usize> {
        if !self.group.is_series() {
            return None;
        }
        self.cards.iter().position(|card| !card.is_won)
    }

    fn can_be_exported(&self) -> bool {
        matches!(self.group, Group::Pack(_) | Group::Yours) && self.has_levels()
    }

    fn has_levels(&self) -> bool {
        self.cards.first().is_some_and(|card| !card.menu_level.is_broken_pack())
    }
}

impl LevelPicker {
    fn tab(&self) -> &Tab {
        &self.tabs[self.shown]
    }

    fn card(&self) -> Option<&LevelCard> {
        self.tab().cards.get(self.list.selected())
    }

    /// Shows the levels once they have been read. The selection stays on its level, or moves to the
    /// next if that was just won. At first, it starts from the level that was played last.
    fn poll_levels(&mut self, ctx: &mut Context) {
        let Some(tabs) = self.reader.poll().and_then(|read| ctx.or_warn(read)) else { return };
        let group = self.tab().group.clone();
        let selected = self.list.selected();
        let (mut id, was_won) = self.card().map(|card| (card.id.clone(), card.is_won)).unzip();
        let is_first = !std::mem::replace(&mut self.is_read, true);
        if is_first {
            id = ctx.preferences.last_level.clone();
        }
        self.tabs = tabs;
        let place = |tab: &Tab| tab.cards.iter().position(|card| Some(&card.id) == id.as_ref());
        let is_it = |tab: &Tab| if is_first { place(tab).is_some() } else { tab.group == group };
        self.shown =
            self.tabs.iter().position(is_it).unwrap_or(self.shown.min(self.tabs.len() - 1));
        let tab = self.tab();
        let place = place(self.tab());
        let is_new_win = was_won == Some(false) && place.is_some_and(|at| tab.cards[at].is_won);
        let next = if is_first || is_new_win && self.has_resumed { tab.next() } else { None };
        self.list.set_len(tab.cards.len());
        self.list.select(next.or(place).unwrap_or(selected));
        self.has_resumed = false;
        self.selection_changed(ctx);
        ctx.redraw();
    }

    fn show(&mut self, tab: usize, ctx: &Context) {
        self.shown = tab;
        self.list = List::new(self.tab().cards.len());
        self.list.select(self.tab().next().unwrap_or(0));
        self.selection_changed(ctx);
    }

    fn selection_changed(&mut self, ctx: &Context) {
        self.preview = self.card().and_then(|card| card.preview(&ctx.store));
        let level = self.card().filter(|card| !card.menu_level.is_broken_pack());
        let level = level.map(|card| DeleteTarget::Level(card.menu_level.file.clone()));
        let pack = match &self.tab().group {
            Group::Pack(pack) => Some(DeleteTarget::Pack(pack.clone())),
            _ => None,
        };
        self.own_level = level.filter(|level| ctx.store.authoring.can_delete(level));
        self.own_pack = pack.filter(|pack| ctx.store.authoring.can_delete(pack));
    }

    /// A level inside a pack file cannot be deleted alone, so this then offers to delete the pack.
    fn ask_to_delete_level(&mut self, ctx: &mut Context) {
        let Some((level, card)) = self.own_level.clone().zip(self.card()) else {
            return self.ask_to_delete_pack(ctx);
        };
        self.question = DeleteQuestion::new(level, card.menu_level.name(), ctx);
    }

    fn ask_to_delete_pack(&mut self, ctx: &mut Context) {
        if let Some(pack) = self.own_pack.clone() {
            self.question = DeleteQuestion::new(pack, &self.tab().label(), ctx);
        }
    }

    /// Starts the selected level. A broken one opens too: the game shows its error, and starts once
    /// the file is fixed.
    fn play(&self, the_other_way: bool, ctx: &mut Context) -> Transition {
        let Some(card) = self.card().filter(|card| !the_other_way || card.is_multiplayer()) else {
            return Transition::Stay;
        };
        if card.is_locked {
            ctx.notify("This level is locked. Win the one before it first");
            ctx.play("warn");
            return Transition::Stay;
        }
        ctx.change_preferences(|it| it.last_level = Some(card.id.clone()));
        let route = if card.is_for_matches() != the_other_way {
            Route::Match(Some(card.menu_level.file.reference()))
        } else {
            card.menu_level.route(ctx)
        };
        enter(ctx, route)
    }

    fn edit(&self, start: fn(PathBuf) -> Edit, ctx: &mut Context) -> Transition {
        if !self.tab().has_levels() {
            return Transition::Stay;
        }
        let Some(card) = self.card() else { return Transition::Stay };

        enter(ctx, Route::Edit(start(card.menu_level.file.reference())))
    }

    fn export(&self, format: LevelFormat) -> Transition {
        let Tab { group, cards, .. } = self.tab();
        let name = if let Group::Pack(pack) = group { Some(pack.name.clone()) } else { None };
        let levels = Vec::from_iter(cards.iter().map(|card| card.menu_level.file.clone()));
        Transition::StartJob(Job::ExportLevels { name, levels, format })
    }

    fn hints(&self) -> Vec<Hint> {
        let mut hints = Vec::new();
        if let Some(card) = self.card() {
            let (usual, other) = card.play_labels();
            hints.push(Hint::new(Command::Confirm, usual).keys_only());
            hints.extend(other.map(|other| Hint::new(Command::PlayOtherWay, other).keys_only()));
        }
        hints.push(Hint::sideways("Groups"));
        if self.tab().info().is_some() {
            hints.push(Hint::new(Command::ShowCover, "Cover"));
        }
        hints.push(Hint::new(Command::NewLevel, "New"));
        if self.tab().has_levels()
            && let Some(card) = self.card()
        {
            if card.menu_level.file.path().is_some() {
                hints.push(Hint::new(Command::Edit, "Edit"));
                hints.push(Hint::new(Command::EditCopy, "Copy"));
            } else {
                hints.push(Hint::new(Command::Edit, "Edit a copy"));
            }
        }
        if self.tab().can_be_exported() {
            hints.extend([
                Hint::new(Command::ExportPack, "Save pack"),
                Hint::new(Command::ExportPage, "Save page"),
            ]);
        }
        if self.own_level.is_some() {
            hints.push(Hint::new(Command::Delete, "Delete"));
        }
        if self.own_pack.is_some() {
            hints.push(Hint::new(Command::DeletePack, "Delete pack"));
        }
        if self.tab().group.takes_chosen_mods() {
            hints.push(Hint::new(Command::OpenMods, "Mods: new rules"));
        }
        hints.push(Hint::back());
        hints
    }

    fn draw_page(&mut self, ui: &mut Ui, ctx: &Context) {
        let (beside, content) = ui.page_with_bar("Levels", &self.hints());
        let labels = Vec::from_iter(self.tabs.iter().map(Tab::label));
        self.strip.draw(ui, beside, &labels, self.shown);
        if self.card().is_none() {
            return self.draw_empty_tab(ui, content, ctx);
        }
        let (list, details) = ui.panes(content, (42, 46));
        self.draw_list(ui, list);
        let card = &mut self.tabs[self.shown].cards[self.list.selected()];
        card.draw_details(ui, details, self.preview.as_mut());
    }

    fn draw_list(&mut self, ui: &mut Ui, mut rect: Rect) {
        let is_series = self.tab().group.is_series() && self.tab().has_levels();
        let Tab { banner, cards, .. } = &mut self.tabs[self.shown];
        // On the smallest screens the levels need the room, and the tab has the title.
        if let Some(banner) = banner
            && rect.h >= 220
        {
            let (top, below) = rect.split_top(if rect.h < 420 { 66 } else { 104 });
            banner.draw(ui, top);
            rect = below.split_top(8).1;
        }
        if is_series || cards.iter().any(|card| card.bests.trial.is_some()) {
            let top;
            (top, rect) = rect.split_top(34);
            card::draw_group_progress(ui, top.inset(14, 0).offset(0, -4), cards, is_series);
        }
        self.list.draw(ui, rect, 62, |ui, index, row| {
            cards[index].draw_row(ui, row, is_series.then_some(index + 1));
        });
    }

    fn draw_empty_tab(&self, ui: &mut Ui, rect: Rect, ctx: &Context) {
        ui.panel(rect);
        if !self.is_read {
            return ui.notice(rect, "Reading the levels…", "");
        }
        let sent = if ctx.device.is_page {
            HOW_TO_OPEN
        } else {
            "Open its file with Moonsnake, and it gets a group of its own."
        };
        let advice =
            format!("Draw one, or edit a copy of any other.\nWere you sent a pack? {sent}");
        ui.notice(rect.offset(0, -36), "No levels of your own yet", &advice);
        let button = rect.centered(200, ui.tappable(48)).offset(0, 70);
        ui.button(button, "New level", ClickTarget::Command(Command::NewLevel), Emphasis::Primary);
    }
}

impl Screen for LevelPicker {
    fn title(&self) -> String {
        match (&self.question, self.card()) {
            (Some(question), _) => question.prompt.heading().into(),
            (None, Some(card)) => format!("Levels - {}", card.menu_level.name()),
            (None, None) => "Levels".into(),
        }
    }

    fn status(&self) -> String {
        self.question.as_ref().map_or_else(|| self.title(), |question| question.prompt.status())
    }

    fn commands(&self, _ctx: &Context) -> ActiveCommands {
        use Command::*;
        if let Some(question) = &self.question {
            return question.prompt.commands();
        }
        ActiveCommands::menu()
            .with([PlayOtherWay, OpenMods, NewLevel, Command::Edit, EditCopy])
            .with([ShowCover, ExportPack, ExportPage, Delete, DeletePack])
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if let Some(question) = &mut self.question {
            if question.handle(event, ctx).is_some() {
                self.question = None;
            }
            return Transition::Stay;
        }
        if let Some(tab) = chosen_tab(self.strip.translate(event), self.shown, self.tabs.len()) {
            self.show(tab.min(self.tabs.len() - 1), ctx);
            ctx.play("click");
        }
        match event.pressed() {
            Some(Command::Back) => return Transition::Pop,
            Some(Command::OpenMods) => return enter(ctx, Route::Mods),
            Some(Command::NewLevel) => return enter(ctx, Route::Edit(Edit::Nothing)),
            Some(Command::Confirm) if self.is_read && self.card().is_none() => {
                return enter(ctx, Route::Edit(Edit::Nothing));
            }
            Some(Command::Edit) => return self.edit(Edit::Level, ctx),
            Some(Command::EditCopy) => return self.edit(Edit::CopyOf, ctx),
            Some(Command::ExportPack) if self.tab().can_be_exported() => {
                return self.export(LevelFormat::Pack);
            }
            Some(Command::ExportPage) if self.tab().can_be_exported() => {
                return self.export(LevelFormat::Page);
            }
            Some(Command::ShowCover) => {
                if let (Group::Pack(pack), Some(_)) = (&self.tab().group, self.tab().info()) {
                    return enter(ctx, Route::Cover(pack.clone().into(), None));
                }
            }
            Some(Command::DeletePack) => self.ask_to_delete_pack(ctx),
            Some(Command::Delete) => self.ask_to_delete_level(ctx),
            Some(Command::PlayOtherWay) => return self.play(true, ctx),
            _ => match self.list.handle(event, ctx) {
                Some(ListEvent::Chosen) => return self.play(false, ctx),
                Some(ListEvent::Moved) => self.selection_changed(ctx),
                None => {}
            },
        }
        Transition::Stay
    }

    fn update(&mut self, elapsed: Duration, ctx: &mut Context) -> Transition {
        self.poll_levels(ctx);
        if let Some(preview) = &mut self.preview {
            preview.update(elapsed, ctx);
        }
        Transition::Stay
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        self.draw_page(ui, ctx);
        if let Some(question) = &self.question {
            question.prompt.draw(ui);
        }
    }

    /// Reads the levels again. A game may have been won, and other mods have other leaderboards.
    fn resume(&mut self, _: Option<ScreenResult>, ctx: &mut Context) {
        self.reader = reader(ctx);
        self.has_resumed = true;
        self.poll_levels(ctx);
    }

    fn refresh(&mut self, ctx: &mut Context) {
        self.reader = reader(ctx);
    }
}
