//! The hall of fame: a screen of leaderboards, from which each score's replay can be watched or
//! raced.

mod table;

use super::{NAME_LIMIT, enter};
use crate::render::Rect;
use crate::replay::Replay;
use crate::screens::{Context, Route, Screen, ScreenResult, Transition};
use crate::store::{BackgroundRead, HighScore, Kind, Leaderboard, LeaderboardKey, received_id};
use crate::text::Problem;
use crate::ui::widgets::{Hint, List, ListEvent, TextField, cycle};
use crate::ui::{ActiveCommands, ClickTarget, Command, Event, Ui};
use std::cmp::Reverse;
use std::path::PathBuf;
use std::time::Duration;

/// Each tab's label, and the text that it shows while it is empty.
const TABS: [(&str, &str); 3] = [
    (
        "Trials",
        "Win a trial, and your medal is kept here. Scores from before there were trials are under Free play.",
    ),
    ("Daily games", "Play the daily game, and each day gets a table here."),
    ("Free play", "Finish a game that is no trial, and its score is kept here."),
];

fn tab_of(leaderboard_key: &LeaderboardKey) -> usize {
    match (leaderboard_key.daily, leaderboard_key.trial) {
        (None, Some(_)) => 0,
        (Some(_), _) => 1,
        (None, None) => 2,
    }
}

struct HallOfFameScreen {
    /// The leaderboards of each tab.
    tables: [Vec<Leaderboard>; 3],
    tab: usize,
    /// The list of the current tab's leaderboards.
    table_list: List,
    entries: List,
    naming: Option<NameInput>,
    /// The replay to race, while it is being read.
    race: Option<BackgroundRead<Result<Replay, Problem>>>,
}

/// A new high score, while its name is being typed.
struct NameInput {
    field: TextField,
    leaderboard_key: LeaderboardKey,
    entry: HighScore,
    /// The person who set the score, counted from 0.
    person: usize,
}

/// Opens at the leaderboard that most recently gained a score.
pub fn open(ctx: &mut Context) -> Box<dyn Screen> {
    Box::new(HallOfFameScreen::new(ctx))
}

/// Opens at `entry`, which is already saved, and lets the person who set it type their name.
pub fn open_at(
    ctx: &mut Context,
    leaderboard_key: &LeaderboardKey,
    entry: &HighScore,
    person: usize,
) -> Box<dyn Screen> {
    let mut hall = HallOfFameScreen::new(ctx);
    if hall.show_entry(leaderboard_key, entry) {
        // Use the stored entry, since it may have been given a name on an earlier visit.
        let entry = hall.scores()[hall.entries.selected()].clone();
        let field = TextField::new(&entry.player, NAME_LIMIT);
        hall.naming =
            Some(NameInput { field, leaderboard_key: leaderboard_key.clone(), entry, person });
    }
    Box::new(hall)
}

/// Opens at the score that was set in `replay`, whether it is the user's own or was received.
pub fn open_at_replay(ctx: &mut Context, replay: &Replay) -> Box<dyn Screen> {
    let mut hall = HallOfFameScreen::new(ctx);
    let id = received_id(replay);
    let mut entries = Vec::new();
    for table in hall.tables.iter().flatten() {
        for score in &table.scores {
            let is_alike = table.leaderboard_key.level_id == replay.header.level_id
                && score.seed == replay.header.seed
                && score.ticks == replay.log.last_tick();
            if score.id() == id || score.is_own() && is_alike {
                entries.push((table.leaderboard_key.clone(), score.clone()));
            }
        }
    }
    if let Some((key, entry)) = entries.iter().min_by_key(|(_, score)| score.is_own()) {
        hall.show_entry(key, entry);
    }
    Box::new(hall)
}

fn by_tab(all: Vec<Leaderboard>) -> [Vec<Leaderboard>; 3] {
    let mut tables: [Vec<Leaderboard>; 3] = Default::default();
    all.into_iter().for_each(|table| tables[tab_of(&table.leaderboard_key)].push(table));
    tables[0].sort_by_cached_key(|table| table.leaderboard_key.level_id.clone());
    tables[1].sort_by_key(|table| Reverse(table.leaderboard_key.daily));
    tables
}

impl HallOfFameScreen {
    fn new(ctx: &mut Context) -> Self {
        let all = ctx.value_and_warn(ctx.store.profile.hall_of_fame()).leaderboards();
        let latest = all.first().cloned();
        let mut hall = Self {
            tables: by_tab(all),
            tab: 0,
            table_list: List::of_details(),
            entries: List::new(0),
            naming: None,
            race: None,
        };
        if let Some(table) = latest {
            let tab = tab_of(&table.leaderboard_key);
            hall.show_table(tab, hall.tables[tab].iter().position(|it| *it == table).unwrap_or(0));
        }
        hall
    }

    /// Selects an entry, and returns whether it was found. The leaderboard with the given key is
    /// preferred, but all are searched, because an edit to the level may have moved the entry.
    fn show_entry(&mut self, leaderboard_key: &LeaderboardKey, entry: &HighScore) -> bool {
        let id = entry.id();
        let mut places = Vec::new();
        for (tab, tables) in self.tables.iter().enumerate() {
            for (index, table) in tables.iter().enumerate() {
                for (place, score) in table.scores.iter().enumerate() {
                    if score.id() == id {
                        let mismatch = (
                            table.leaderboard_key.id != leaderboard_key.id,
                            score.replay != entry.replay,
                        );
                        places.push((mismatch, tab, index, place));
                    }
                }
            }
        }
        let Some((_, tab, index, place)) = places.into_iter().min() else { return false };
        self.show_table(tab, index);
        self.entries.select(place);
        true
    }

    fn show_table(&mut self, tab: usize, index: usize) {
        self.tab = tab;
        self.table_list.set_len(self.tables[tab].len());
        self.table_list.select(index);
        self.entries = List::new(self.scores().len());
    }

    fn table(&self) -> Option<&Leaderboard> {
        self.tables[self.tab].get(self.table_list.selected())
    }

    fn scores(&self) -> &[HighScore] {
        self.table().map_or(&[], |table| &table.scores)
    }

    /// Saves the typed name. If it has changed, it also becomes that person's name in later games.
    fn save_name(&mut self, ctx: &mut Context) {
        let Some(NameInput { field, leaderboard_key, entry, person }) = self.naming.take() else {
            return;
        };
        let name = field.text();
        if name.is_empty() || name == entry.player {
            return;
        }
        ctx.change_preferences(|preferences| preferences.name_person(person, name));
        ctx.warn(ctx.store.profile.rename_score(&leaderboard_key, &entry, name));
        self.refresh(ctx);
    }

    /// Returns the path of the selected entry's replay. If there is none, it tells the user why.
    fn replay_path(&self, ctx: &mut Context) -> Option<PathBuf> {
        match ctx.store.profile.replay_of(self.scores().get(self.entries.selected())?) {
            Some(path) if ctx.store.finder.find(Kind::Replay, &path).is_ok() => return Some(path),
            Some(path) => {
                ctx.warn(Problem::error(format!("{} is gone", ctx.describe_location(&path))))
            }
            None => ctx.notify("This game has no replay"),
        }
        None
    }

    fn read_race(&mut self, ctx: &mut Context) {
        if let Some(path) = self.replay_path(ctx) {
            self.race =
                Some(ctx.store.read_in_background(move |store| store.loader.load_replay(&path)));
        }
    }

    fn selected_received(&self) -> Option<&HighScore> {
        self.scores().get(self.entries.selected()).filter(|score| !score.is_own())
    }

    /// Takes a received score off its table. Its replay stays in the library.
    fn remove_received(&mut self, ctx: &mut Context) {
        let Some(entry) = self.selected_received() else { return };
        match ctx.store.profile.remove_received_score(entry) {
            Some(problem) => ctx.warn(problem),
            None => ctx.notify_once_stored(format!("Removed the score of {}", entry.player)),
        }
        self.refresh(ctx);
    }

    fn hints(&self) -> Vec<Hint> {
        if self.naming.is_some() {
            return vec![Hint::new(Command::FinishTyping, "Save your name")];
        }
        let mut hints = Vec::new();
        let tables = self.tables[self.tab].len();
        if tables > 0 {
            hints.extend([
                Hint::new(Command::Confirm, "Watch"),
                Hint::new(Command::Race, "Race it"),
            ]);
        }
        if self.selected_received().is_some() {
            hints.push(Hint::new(Command::Delete, "Remove"));
        }
        if tables > 1 {
            hints.push(Hint::sideways("Tables"));
        }
        let (next_tab, _) = TABS[cycle(self.tab, 1, TABS.len())];
        hints.extend([Hint::new(Command::NextPanel, next_tab).keys_only(), Hint::back()]);
        hints
    }
}

impl Screen for HallOfFameScreen {
    fn title(&self) -> String {
        match self.table() {
            Some(table) => {
                let version = if table.is_earlier_version { ", earlier version" } else { "" };
                format!(
                    "Hall of fame - {}, {}{version}",
                    TABS[self.tab].0, table.leaderboard_key.level_name
                )
            }
            None => "Hall of fame".into(),
        }
    }

    fn commands(&self, _ctx: &Context) -> ActiveCommands {
        if self.naming.is_some() {
            return ActiveCommands::text_field()
                .with([Command::FinishTyping, Command::CancelTyping]);
        }
        ActiveCommands::menu().with([Command::Race, Command::Delete, Command::NextPanel])
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if let Some(NameInput { field, .. }) = &mut self.naming {
            let was_for_field = field.handle(event);
            let clicked_elsewhere = matches!(event, Event::Click(_)) && !was_for_field;
            let is_done =
                matches!(event.pressed(), Some(Command::FinishTyping | Command::CancelTyping));
            if clicked_elsewhere || is_done {
                self.save_name(ctx);
                ctx.play("select");
            }
            return Transition::Stay;
        }
        let tab = self.tab;
        let shown = self.table_list.selected();
        match (event, event.pressed(), event.sideways()) {
            (_, Some(Command::Back), _) => return Transition::Pop,
            (_, Some(Command::Race), _) => self.read_race(ctx),
            (_, Some(Command::Delete), _) => self.remove_received(ctx),
            (_, Some(Command::NextPanel), _) => self.show_table(cycle(tab, 1, TABS.len()), 0),
            (_, _, Some(step)) => self.show_table(tab, cycle(shown, step, self.tables[tab].len())),
            (Event::Click(ClickTarget::Tab(tab)), ..) => self.show_table(tab, 0),
            (Event::Click(ClickTarget::Detail(index)), ..) => self.show_table(tab, index),
            (Event::Scroll(ClickTarget::Detail(_), _), ..) => {
                _ = self.table_list.handle(event, ctx)
            }
            (Event::Wheel(by), ..) => {
                self.show_table(tab, shown.saturating_add_signed(by as isize))
            }
            _ if self.entries.handle(event, ctx) == Some(ListEvent::Chosen) => {
                if let Some(path) = self.replay_path(ctx) {
                    return enter(ctx, Route::Watch(path));
                }
            }
            _ => {}
        }
        if (tab, shown) != (self.tab, self.table_list.selected()) {
            ctx.play("click");
        }
        Transition::Stay
    }

    fn update(&mut self, _elapsed: Duration, ctx: &mut Context) -> Transition {
        let Some(read) = self.race.as_mut().and_then(|it| it.finish(Duration::ZERO)) else {
            return Transition::Stay;
        };
        self.race = None;
        match ctx.or_warn(read.flatten()) {
            Some(replay) => enter(ctx, Route::Race(replay.into())),
            None => Transition::Stay,
        }
    }

    fn draw(&mut self, ui: &mut Ui, _ctx: &Context) {
        let (beside, content) = ui.page_with_bar("Hall of fame", &self.hints());
        if self.naming.is_some() {
            let news = format!("You are number {}! Type your name.", self.entries.selected() + 1);
            ui.text(beside, &news, ui.strong().colored(ui.theme.accent).right());
        } else {
            ui.tabs(beside, &TABS.map(|(label, _)| label), self.tab);
        }
        let tables = &self.tables[self.tab];
        let shown = self.table_list.selected();
        let Some(table) = tables.get(shown) else {
            ui.panel(content);
            return ui.notice(content, "No scores here yet", TABS[self.tab].1);
        };
        // Move the table up if the name field is so far down that a phone's keyboard would cover
        // it.
        let is_low = self.naming.is_some() && self.entries.selected() > 3;
        let (side, rect) = ui.panes(content, (31, if is_low { 55 } else { 28 }));
        self.table_list.draw(ui, Rect { w: side.w + 2, ..side }, 62, |ui, index, row| {
            if index == shown {
                ui.round(row.inset(-14, 0), 10.0, ui.theme.raised);
            }
            table::draw_row(ui, row, &tables[index]);
        });
        let field = self.naming.as_ref().map(|naming| &naming.field);
        table::draw(ui, rect, table, &mut self.entries, field);
    }

    /// Reloads, because a race may have added an entry.
    fn resume(&mut self, _: Option<ScreenResult>, ctx: &mut Context) {
        self.refresh(ctx);
    }

    /// Reloads the scores. The selection, and a name that is being typed, stay with their entry.
    fn refresh(&mut self, ctx: &mut Context) {
        if self.tables.iter().all(Vec::is_empty) {
            // There is no selection to preserve, so open afresh with the new scores.
            *self = Self::new(ctx);
            return ctx.redraw();
        }
        let selected = self.table().and_then(|table| {
            Some((
                table.leaderboard_key.clone(),
                table.scores.get(self.entries.selected())?.clone(),
            ))
        });
        let tables = by_tab(ctx.value_and_warn(ctx.store.profile.hall_of_fame()).leaderboards());
        if tables == self.tables {
            return;
        }
        self.tables = tables;
        if !selected
            .is_some_and(|(leaderboard_key, entry)| self.show_entry(&leaderboard_key, &entry))
        {
            self.show_table(self.tab, self.table_list.selected());
            self.save_name(ctx);
        }
        ctx.redraw();
    }

    fn leave(&mut self, ctx: &mut Context) {
        self.save_name(ctx);
    }
}
