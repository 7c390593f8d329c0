//! The ten best games of each contest, each of which opens its replay.

mod table;

use super::{NAME_LIMIT, RACE, enter};
use crate::app::widgets::{Hint, List, ListEvent, TextField, cycle};
use crate::app::{Context, Event, Key, Route, Screen, Spot, Transition, Ui};
use crate::render::Rect;
use crate::store::{Contest, Kind, Score, Table};
use crate::text::Problem;
use std::cmp::Reverse;
use std::path::PathBuf;

/// Each tab's label, and what it says while it is empty.
const TABS: [(&str, &str); 3] = [
    (
        "Trials",
        "Win a trial, and your medal is kept here. Scores from before there were trials are under Free play.",
    ),
    ("Daily games", "Play the daily game, and each day gets a table here."),
    ("Free play", "Finish a game that is no trial, and its score is kept here."),
];

fn tab_of(contest: &Contest) -> usize {
    match (contest.daily, contest.trial) {
        (None, Some(_)) => 0,
        (Some(_), _) => 1,
        (None, None) => 2,
    }
}

struct HallScreen {
    /// By tab.
    tables: [Vec<Table>; 3],
    tab: usize,
    contests: List,
    entries: List,
    /// The entry just made, while its name is being typed.
    naming: Option<TextField>,
}

/// Opens at the table that took an entry last.
pub fn open(ctx: &mut Context) -> Box<dyn Screen> {
    Box::new(HallScreen::new(ctx))
}

/// Opens at `entry`, which is already saved, and lets the player put a name to it.
pub fn open_at(ctx: &mut Context, contest: &Contest, entry: &Score) -> Box<dyn Screen> {
    let mut hall = HallScreen::new(ctx);
    hall.show(contest);
    // It may have been named on an earlier visit.
    let is_it = |other: &Score| *other == Score { player: other.player.clone(), ..entry.clone() };
    if let Some(place) = hall.scores().iter().position(is_it) {
        hall.entries.select(place);
        hall.naming = Some(TextField::new(&hall.scores()[place].player, NAME_LIMIT));
    }
    Box::new(hall)
}

impl HallScreen {
    fn new(ctx: &mut Context) -> Self {
        let all = ctx.accept(ctx.store.hall_of_fame()).tables;
        let latest = all.first().map(|table| table.contest.clone());
        let mut tables: [Vec<Table>; 3] = Default::default();
        all.into_iter().for_each(|table| tables[tab_of(&table.contest)].push(table));
        tables[0].sort_by_cached_key(|table| table.contest.level_id.clone());
        tables[1].sort_by_key(|table| Reverse(table.contest.daily));
        let (contests, entries) = (List::of_details(), List::new(0));
        let mut hall = Self { tables, tab: 0, contests, entries, naming: None };
        latest.inspect(|contest| hall.show(contest));
        hall
    }

    fn show(&mut self, contest: &Contest) {
        let tab = tab_of(contest);
        let index = self.tables[tab].iter().position(|table| table.contest.key == contest.key);
        self.show_table(tab, index.unwrap_or(0));
    }

    fn show_table(&mut self, tab: usize, index: usize) {
        self.tab = tab;
        self.contests.set_len(self.tables[tab].len());
        self.contests.select(index);
        self.entries = List::new(self.scores().len());
    }

    fn table(&self) -> Option<&Table> {
        self.tables[self.tab].get(self.contests.selected())
    }

    fn scores(&self) -> &[Score] {
        self.table().map_or(&[], |table| &table.scores)
    }

    /// The name is also remembered for the next entry.
    fn save_name(&mut self, ctx: &mut Context) {
        let Some(field) = self.naming.take().filter(|field| !field.text().is_empty()) else {
            return;
        };
        let table = &mut self.tables[self.tab][self.contests.selected()];
        let entry = &mut table.scores[self.entries.selected()];
        ctx.change_preferences(|preferences| preferences.player = field.text().into());
        ctx.warn(ctx.store.rename_score(&table.contest, entry, field.text()));
        entry.player = field.text().into();
    }

    fn open_replay(&self, ctx: &mut Context, route: fn(PathBuf) -> Route) -> Transition {
        let Some(entry) = self.scores().get(self.entries.selected()) else {
            return Transition::Stay;
        };
        match ctx.store.replay_of(entry) {
            Some(path) if ctx.store.find(Kind::Replay, &path).is_ok() => {
                return enter(ctx, route(path));
            }
            Some(path) => ctx.warn(Problem::error(format!("{} is gone", ctx.whereabouts(&path)))),
            None => ctx.notify("This game has no replay"),
        }
        Transition::Stay
    }

    fn hints(&self) -> Vec<Hint> {
        if self.naming.is_some() {
            return vec![Hint::new(Key::Enter, "Save your name")];
        }
        let (mut hints, tables) = (Vec::new(), self.tables[self.tab].len());
        if tables > 0 {
            hints.extend([Hint::new(Key::Enter, "Watch"), Hint::new(RACE, "Race it")]);
        }
        hints.extend((tables > 1).then(|| Hint::sideways("Tables")));
        let (next_tab, _) = TABS[cycle(self.tab, 1, TABS.len())];
        hints.extend([Hint::new(Key::Tab, next_tab).keys_only(), Hint::back()]);
        hints
    }
}

impl Screen for HallScreen {
    fn title(&self) -> String {
        match self.table() {
            Some(table) => {
                format!("Hall of fame - {}, {}", TABS[self.tab].0, table.contest.level_name)
            }
            None => "Hall of fame".into(),
        }
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if let Some(field) = &mut self.naming {
            field.handle(event);
            let clicked = matches!(event, Event::Click(_));
            if clicked || matches!(event.pressed(), Some(Key::Enter | Key::Escape)) {
                self.save_name(ctx);
                ctx.play("select");
            }
            return Transition::Stay;
        }
        let (tab, shown) = (self.tab, self.contests.selected());
        match (event, event.pressed(), event.sideways()) {
            (_, Some(Key::Escape), _) => return Transition::Pop,
            (_, Some(RACE), _) => return self.open_replay(ctx, Route::RaceFile),
            (_, Some(Key::Tab), _) => self.show_table(cycle(tab, 1, TABS.len()), 0),
            (_, _, Some(step)) => self.show_table(tab, cycle(shown, step, self.tables[tab].len())),
            (Event::Click(Spot::Tab(tab)), ..) => self.show_table(tab, 0),
            (Event::Click(Spot::Detail(index)), ..) => self.show_table(tab, index),
            (Event::Scroll(Spot::Detail(_), _), ..) => _ = self.contests.handle(event, ctx),
            (Event::Wheel(by), ..) => {
                self.show_table(tab, shown.saturating_add_signed(by as isize))
            }
            _ if self.entries.handle(event, ctx) == Some(ListEvent::Chosen) => {
                return self.open_replay(ctx, Route::Watch);
            }
            _ => {}
        }
        if (tab, shown) != (self.tab, self.contests.selected()) {
            ctx.play("click");
        }
        Transition::Stay
    }

    fn draw(&mut self, ui: &mut Ui, _ctx: &Context) {
        let (beside, content) = ui.page_with_bar("Hall of fame", &self.hints());
        if self.naming.is_some() {
            let news = format!("You are number {}! Type your name.", self.entries.selected() + 1);
            ui.text(beside, &news, ui.strong().colored(ui.theme.accent).right());
        } else {
            ui.tabs(beside, &TABS.map(|(label, _)| label), self.tab);
        }
        let (tables, shown) = (&self.tables[self.tab], self.contests.selected());
        let Some(table) = tables.get(shown) else {
            ui.panel(content);
            return ui.notice(content, "No scores here yet", TABS[self.tab].1);
        };
        // A name that is typed far down the table must stay above a phone's keyboard.
        let is_low = self.naming.is_some() && self.entries.selected() > 3;
        let (side, rect) = ui.panes(content, (31, if is_low { 55 } else { 28 }));
        self.contests.draw(ui, Rect { w: side.w + 2, ..side }, 62, |ui, index, row| {
            if index == shown {
                ui.round(row.inset(-14, 0), 10.0, ui.theme.raised);
            }
            table::draw_row(ui, row, &tables[index]);
        });
        table::draw(ui, rect, table, &mut self.entries, self.naming.as_ref());
    }

    fn wants_text(&self) -> bool {
        self.naming.is_some()
    }

    /// A race may have added an entry.
    fn resume(&mut self, ctx: &mut Context) {
        let (shown, place) = (self.table().map(|it| it.contest.clone()), self.entries.selected());
        *self = Self::new(ctx);
        shown.inspect(|contest| self.show(contest));
        self.entries.select(place);
    }

    fn leave(&mut self, ctx: &mut Context) {
        self.save_name(ctx);
    }
}
