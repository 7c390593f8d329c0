//! The ten best games of each contest, each of which opens its replay.

use super::{NAME_LIMIT, RACE, SIDEWAYS, back, cycle, enter, sideways};
use crate::app::widgets::{Hint, List, ListEvent, SCROLL_BAR, TextField, split_right};
use crate::app::{Context, Event, Key, Route, Screen, Spot, Transition, Ui, describe};
use crate::render::{Face, Rect, Rgba, Style};
use crate::store::{Contest, Kind, Pace, Score, Table};
use crate::text::{Problem, counted};
use std::path::PathBuf;

const MEDALS: [Rgba; 3] = [Rgba::hex(0xf5c542), Rgba::hex(0xc3c8d6), Rgba::hex(0xdb9560)];

struct HallOfFame {
    tables: Vec<Table>,
    contests: List,
    entries: List,
    /// The entry just made, while its name is being typed.
    naming: Option<TextField>,
}

/// Opens at the table that took an entry last.
pub fn open(ctx: &mut Context) -> Box<dyn Screen> {
    Box::new(HallOfFame::new(ctx))
}

/// Opens at `entry`, which is already saved, and lets the player put a name to it.
pub fn open_at(ctx: &mut Context, contest: &Contest, entry: &Score) -> Box<dyn Screen> {
    let mut hall = HallOfFame::new(ctx);
    hall.show(&contest.key);
    // It may have been named on an earlier visit.
    let is_it = |other: &Score| *other == Score { player: other.player.clone(), ..entry.clone() };
    if let Some(place) = hall.scores().iter().position(is_it) {
        hall.entries.select(place);
        hall.naming = Some(TextField::new(&hall.scores()[place].player, NAME_LIMIT));
    }
    Box::new(hall)
}

impl HallOfFame {
    fn new(ctx: &mut Context) -> Self {
        let tables = ctx.accept(ctx.store.hall_of_fame()).tables;
        let mut hall =
            Self { tables, contests: List::of_details(), entries: List::new(0), naming: None };
        hall.show_table(0);
        hall
    }

    fn show(&mut self, key: &str) {
        self.show_table(self.tables.iter().position(|it| it.contest.key == key).unwrap_or(0));
    }

    fn show_table(&mut self, index: usize) {
        self.contests.set_len(self.tables.len());
        self.contests.select(index);
        self.entries = List::new(self.scores().len());
    }

    fn table(&self) -> Option<&Table> {
        self.tables.get(self.contests.selected())
    }

    fn scores(&self) -> &[Score] {
        self.table().map_or(&[], |table| &table.scores)
    }

    /// The name is also remembered for the next entry.
    fn save_name(&mut self, ctx: &mut Context) {
        let Some(field) = self.naming.take().filter(|field| !field.text().is_empty()) else {
            return;
        };
        let table = &mut self.tables[self.contests.selected()];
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
            Some(path) => ctx.warn(Problem::error("this replay is gone").in_file(ctx.place(&path))),
            None => ctx.notify("This game could not be recorded"),
        }
        Transition::Stay
    }

    fn hints(&self) -> Vec<Hint> {
        if self.naming.is_some() {
            return vec![Hint::new(Key::Enter, "Save your name")];
        }
        let mut hints = vec![
            Hint::new(Key::Enter, "Watch"),
            Hint::new(RACE, "Race the ghost"),
            Hint::several(&SIDEWAYS, "Other tables").keys_only(),
        ];
        hints.truncate([0, 2, 3][self.tables.len().min(2)]);
        hints.push(back());
        hints
    }

    fn draw_contests(&mut self, ui: &mut Ui, rect: Rect) {
        let shown = self.contests.selected();
        self.contests.draw(ui, rect, 62, |ui, index, row| {
            let contest = &self.tables[index].contest;
            let mut name = ui.strong();
            if index == shown {
                ui.round(row.inset(-14, 0), 10.0, ui.theme.raised);
                name.color = ui.theme.accent;
            }
            let (top, bottom) = row.inset(0, 6).split_top(26);
            ui.text(top, &contest.level_name, name);
            ui.text(bottom, &conditions(contest), ui.small());
        });
    }

    fn draw_table(&mut self, ui: &mut Ui, rect: Rect) {
        let table = &self.tables[self.contests.selected()];
        ui.panel(rect);
        let (top, rest) = rect.inset(12, 10).split_top(38);
        let top = top.inset(14, 0);
        let heading = Style { size: 24.0, ..ui.strong() };
        ui.text(top, &table.contest.level_name, heading);
        let beside = top.split_left(ui.width(&table.contest.level_name, heading) + 20).1;
        ui.text(beside, &conditions(&table.contest), ui.small().right());

        let (captions, rows) = rest.split_top(28);
        let height = ui.tappable((rows.h / 10).max(34));
        let scroll_bar = if table.scores.len() as i32 > rows.h / height { SCROLL_BAR } else { 0 };
        let (caption, number) = (Style { size: 16.0, ..ui.small() }, ui.mono().right());
        let [_, name, score, length, date] =
            cells(split_right(captions, scroll_bar).0.inset(14, 0));
        ui.text(name, "Name", caption);
        for (cell, text) in [(score, "Score"), (length, "Length"), (date, "Date")] {
            ui.text(cell, text, caption.right());
        }
        for place in table.scores.len()..(rows.h / height).min(10) as usize {
            let row = Rect { h: height, ..rows }.offset(0, height * place as i32);
            let [rank, name, ..] = cells(row.inset(14, 0));
            draw_rank(ui, rank, place, false);
            ui.round(Rect { w: 18, ..name }.centered(18, 2), 1.0, ui.theme.border);
        }
        let selected = self.entries.selected();
        self.entries.draw(ui, rows, height, |ui, place, row| {
            let (entry, [rank, name, score, length, date]) = (&table.scores[place], cells(row));
            draw_rank(ui, rank, place, true);
            match self.naming.as_ref().filter(|_| place == selected) {
                Some(field) => field.draw(ui, name.offset(-10, 0).inset(0, 4)),
                None => ui.text(name, &entry.player, ui.body()),
            }
            let bold = ui.strong().right();
            ui.text(score, &entry.score.to_string(), bold);
            ui.text(length, &entry.length.to_string(), number.colored(ui.theme.muted));
            ui.text(date, &format!("{:.10}", entry.date), number.colored(ui.theme.muted));
        });
    }
}

/// What sets a table apart from others of its level.
fn conditions(contest: &Contest) -> String {
    let mut parts: Vec<String> = contest.mods.iter().map(|name| describe::label(name)).collect();
    parts.extend(contest.settings.iter().map(|(key, value)| format!("{key} = {value}")));
    parts.extend((contest.players > 1).then(|| counted(contest.players.into(), "player")));
    if parts.is_empty() || contest.pace != Pace::Normal {
        parts.insert(0, describe::label(&format!("{} pace", contest.pace.name())));
    }
    parts.join(" · ")
}

/// Rank, name, score, length and date, which a narrow row has no room for.
fn cells(row: Rect) -> [Rect; 5] {
    let (rank, rest) = row.split_left(48);
    let (rest, date) = split_right(rest, if row.w < 480 { 0 } else { (row.w / 5).max(122) });
    let (rest, length) = split_right(rest, (row.w / 8).max(66));
    let (name, score) = split_right(rest, (row.w / 5).max(90));
    [rank, name, score, length, date]
}

fn draw_rank(ui: &mut Ui, cell: Rect, place: usize, is_taken: bool) {
    let cell = Rect { w: 28, ..cell };
    let mut style = Style::new(Face::Bold, 17.0, ui.theme.muted).centered();
    if let Some(&medal) = MEDALS.get(place).filter(|_| is_taken) {
        ui.circle(cell.center(), 13.0, medal);
        style.color = medal.ink();
    }
    ui.text(cell, &(place + 1).to_string(), style);
}

impl Screen for HallOfFame {
    fn title(&self) -> String {
        "Hall of fame".into()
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
        let shown = self.contests.selected();
        if let Some(step) = sideways(event) {
            self.show_table(cycle(shown, step, self.tables.len()));
            ctx.play("click");
        }
        match (event, event.pressed()) {
            (_, Some(Key::Escape)) => return Transition::Pop,
            (_, Some(RACE)) => return self.open_replay(ctx, Route::RaceFile),
            (Event::Click(Spot::Detail(index)), _) => self.show_table(index),
            (Event::Scroll(Spot::Detail(_), _), _) => _ = self.contests.handle(event, ctx),
            (Event::Wheel(by), _) => self.show_table(shown.saturating_add_signed(by as isize)),
            _ if self.entries.handle(event, ctx) == Some(ListEvent::Chosen) => {
                return self.open_replay(ctx, Route::Watch);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, ui: &mut Ui, _ctx: &Context) {
        let (beside, content) = match self.naming {
            Some(_) => ui.page_with_bar("Hall of fame", &self.hints()),
            None => (Rect::default(), ui.page("Hall of fame", &self.hints())),
        };
        if self.tables.is_empty() {
            ui.panel(content);
            let advice = "Finish a game and your score is kept here, with its replay.";
            return ui.notice(content, "No scores yet", advice);
        }
        if self.naming.is_some() {
            let news = format!("You are number {}! Type your name.", self.entries.selected() + 1);
            ui.text(beside, &news, ui.strong().colored(ui.theme.accent).right());
        }
        // The name being typed stays above a phone's keyboard.
        let (side, table) = ui.panes(content, (27, if self.naming.is_some() { 55 } else { 25 }));
        self.draw_contests(ui, Rect { w: side.w + 2, ..side });
        self.draw_table(ui, table);
    }

    fn wants_text(&self) -> bool {
        self.naming.is_some()
    }

    /// A race may have added an entry.
    fn resume(&mut self, ctx: &mut Context) {
        let key = self.table().map(|table| table.contest.key.clone()).unwrap_or_default();
        let place = self.entries.selected();
        *self = Self::new(ctx);
        self.show(&key);
        self.entries.select(place);
    }

    fn leave(&mut self, ctx: &mut Context) {
        self.save_name(ctx);
    }
}
