//! The replay browser.

use super::preview::{Preview, draw_facts, draw_problem, draw_two_lines, inside};
use super::{OPEN_ONE, RACE, SIDEWAYS, back, chosen_tab, enter};
use crate::app::feed::Feed;
use crate::app::widgets::{Emphasis, Hint, List, ListEvent, columns, split_bottom, split_right};
use crate::app::{Context, Event, Key, Route, Screen, Spot, Transition, Ui, describe};
use crate::engine::{Map, Outcome};
use crate::platform::Task;
use crate::render::Rect;
use crate::store::{self, File, Kind, ListedReplay, ReplaySummary, Store};
use crate::text::counted;
use std::path::PathBuf;
use std::time::Duration;

const TABS: [&str; 2] = ["Saved", "Built in"];

/// One list for each tab.
type Shelves = [Vec<ListedReplay>; 2];

struct Replays {
    feed: Feed<Shelves>,
    /// `None` until they have been read.
    shelves: Option<Shelves>,
    tab: usize,
    list: List,
    /// The board of a replay that was selected, which may not be so any more.
    board: Option<Board>,
    reading_board: Option<Task<Board>>,
}

struct Board {
    file: File,
    map: Option<Map>,
    preview: Preview,
}

pub fn open(ctx: &mut Context) -> Box<dyn Screen> {
    let feed = Feed::of_folders(&ctx.store, &[Kind::Replay], read_shelves);
    let list = List::new(0);
    let mut replays =
        Replays { feed, shelves: None, tab: 0, list, board: None, reading_board: None };
    replays.take_reading(ctx);
    Box::new(replays)
}

fn read_shelves(store: &Store) -> Shelves {
    // Run from its source folder, the game finds the bundled replays on disk.
    let bundled = store::bundled_files(Kind::Replay);
    let is_own = |listed: &ListedReplay| bundled.iter().all(|file| file.name != listed.file.name);
    let (saved, mut built_in): (Vec<_>, Vec<_>) = store.replays().into_iter().partition(is_own);
    built_in.sort_by(|a, b| a.file.name.cmp(&b.file.name));
    built_in.iter_mut().for_each(|listed| listed.date = None);
    [saved, built_in]
}

impl Replays {
    fn shown(&self) -> &[ListedReplay] {
        self.shelves.as_ref().map_or(&[], |shelves| &shelves[self.tab])
    }

    fn selected(&self) -> Option<&ListedReplay> {
        self.shown().get(self.list.selected())
    }

    /// Keeps the selection on the same file.
    fn take_reading(&mut self, ctx: &mut Context) {
        let Some(shelves) = self.feed.poll().and_then(|read| ctx.or_warn(read)) else { return };
        if self.shelves.is_none() && shelves[0].is_empty() {
            self.tab = 1;
        }
        let wanted = self.selected().map(|listed| listed.file.clone());
        self.shelves = Some(shelves);
        self.list.set_len(self.shown().len());
        let place = self.shown().iter().position(|listed| Some(&listed.file) == wanted.as_ref());
        self.list.select(place.unwrap_or(self.list.selected()));
        self.read_board();
        ctx.redraw();
    }

    /// One file is read at a time, however fast the selection moves.
    fn follow_selection(&mut self, ctx: &mut Context) {
        match self.reading_board.as_mut().map(|task| task.finish(Duration::ZERO)) {
            Some(None) => return,
            Some(Some(board)) => {
                (self.board, self.reading_board) = (board.ok(), None);
                ctx.redraw();
            }
            None => {}
        }
        if self.selected().map(|it| &it.file) != self.board.as_ref().map(|it| &it.file) {
            self.read_board();
        }
    }

    fn read_board(&mut self) {
        let Some(file) = self.selected().map(|listed| listed.file.clone()) else { return };
        self.reading_board = Some(Task::start(move || {
            let map = file.replay().ok().map(|replay| replay.header.level.map);
            Board { file, map, preview: Preview::default() }
        }));
    }

    fn open_with(&self, ctx: &mut Context, route: fn(PathBuf) -> Route) -> Transition {
        let Some(listed) = self.selected() else { return Transition::Stay };
        enter(ctx, route(listed.file.reference()))
    }

    fn draw_list(&mut self, ui: &mut Ui, rect: Rect) {
        let Some(shelves) = &self.shelves else { return };
        self.list.draw(ui, rect, 62, |ui, index, row| {
            let ListedReplay { file, date, summary } = &shelves[self.tab][index];
            let summary = match summary {
                Ok(summary) => summary,
                Err(problem) => return draw_two_lines(ui, row, &file.name, Err(problem)),
            };
            let (words, end) = split_right(row, if date.is_some() { 150 } else { 96 });
            draw_two_lines(ui, words, &summary.level_name, Ok(&file.name));
            let (top, bottom) = end.centered(end.w, 48).split_top(26);
            let won = summary.outcome == Some(Outcome::Won);
            let ink = if won { ui.theme.success } else { ui.theme.text };
            ui.text(top, result(summary), ui.small().colored(ink).right());
            let date = date.map(|date| date.to_string()).unwrap_or_default();
            ui.text(bottom, &date, ui.small().right());
        });
    }

    fn draw_details(&mut self, ui: &mut Ui, rect: Rect, ctx: &Context) {
        let Some(listed) = self.selected().cloned() else { return };
        ui.panel(rect);
        let summary = match &listed.summary {
            Ok(summary) => summary,
            Err(problem) => {
                return draw_problem(ui, rect.inset(22, 16), "This replay cannot play", problem);
            }
        };
        let (rest, buttons) = split_bottom(inside(ui, rect), ui.tappable(48));
        let players = describe::players(&summary.seats);
        let players_height =
            if players.is_some() { 26 * summary.seats.len().div_ceil(2) } else { 0 };
        let path_height = if ctx.device.is_page { 8 } else { 66 };
        let (picture, words) = split_bottom(rest, 124 + path_height + players_height as i32);
        if let Some(Board { file, map: Some(map), preview }) = &mut self.board
            && *file == listed.file
        {
            preview.draw(ui, picture, map);
        }
        let (top, rest) = words.split_top(10).1.split_top(42);
        ui.text(top, &summary.level_name, ui.heading());
        let (facts, rest) = rest.split_top(42);
        draw_facts(ui, facts, &facts_of(summary));
        let (row, rest) = rest.split_top(players_height as i32);
        if let Some(players) = players {
            ui.paragraph(row, &format!("Played by {players}"), ui.small().colored(ui.theme.text));
        }
        let (mods, place) = rest.split_top(30);
        let names: Vec<String> = summary.mods.iter().map(|name| describe::label(name)).collect();
        let names = if names.is_empty() { "none".into() } else { names.join(", ") };
        ui.text(mods, &format!("Mods: {names}"), ui.small().colored(ui.theme.text));
        let path = listed.file.path().filter(|_| !ctx.device.is_page && place.h > 30);
        let path = path.map(|path| path.display().to_string());
        ui.paragraph(split_bottom(place, 8).0, &path.unwrap_or_default(), ui.small());

        let actions =
            [("Race it", RACE, Emphasis::Plain), ("Watch", Key::Enter, Emphasis::Primary)];
        for (rect, (label, key, emphasis)) in columns(buttons, 2, 12).zip(actions) {
            ui.button(rect, label, Spot::Key(key), emphasis);
        }
    }
}

fn result(summary: &ReplaySummary) -> &'static str {
    match summary.outcome {
        Some(Outcome::Won) => "Won",
        Some(Outcome::Lost) => "Game over",
        Some(Outcome::Error) => "Mod error",
        Some(Outcome::Running) | None => "Unfinished",
    }
}

fn facts_of(summary: &ReplaySummary) -> Vec<String> {
    let mut facts = vec![counted(summary.ticks.into(), "tick")];
    facts.extend((summary.seats.len() > 1).then(|| counted(summary.seats.len() as u64, "player")));
    facts.extend(summary.origin.taken_over.then(|| "Taken over".into()));
    facts.extend(summary.origin.reloaded.then(|| "Reloaded".into()));
    facts
}

impl Screen for Replays {
    fn title(&self) -> String {
        match self.selected() {
            Some(listed) => format!("Replays - {}", listed.file.name),
            None => "Replays".into(),
        }
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if let Some(tab) = chosen_tab(event, self.tab, TABS.len()) {
            self.tab = tab;
            self.list = List::new(self.shown().len());
            ctx.play("click");
        }
        match (self.list.handle(event, ctx), event.pressed()) {
            (Some(ListEvent::Chosen), _) => self.open_with(ctx, Route::Watch),
            (_, Some(RACE)) => self.open_with(ctx, Route::RaceFile),
            (_, Some(Key::Escape)) => Transition::Pop,
            _ => Transition::Stay,
        }
    }

    fn update(&mut self, _elapsed: Duration, ctx: &mut Context) -> Transition {
        self.take_reading(ctx);
        self.follow_selection(ctx);
        Transition::Stay
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        let hints = [
            Hint::new(Key::Enter, "Watch"),
            Hint::new(RACE, "Race the ghost"),
            Hint::several(&SIDEWAYS, "Saved or built in"),
            back(),
        ]
        .map(Hint::keys_only);
        let (beside, content) = ui.page_with_bar("Replays", &hints);
        ui.tabs(beside, &TABS, self.tab);
        if self.shown().is_empty() {
            ui.panel(content);
            let folder = ctx.store.user_folder(Kind::Replay);
            let advice = match ctx.device.is_page {
                true => {
                    format!("Every game that you play is kept here. Were you sent one? {OPEN_ONE}")
                }
                false => format!("Every game that you play is recorded in {}.", folder.display()),
            };
            return match self.shelves {
                Some(_) => ui.notice(content, "No replays here yet", &advice),
                None => ui.notice(content, "Reading the replays…", ""),
            };
        }
        let (list, details) = ui.panes(content, (52, 52));
        self.draw_list(ui, list);
        self.draw_details(ui, details, ctx);
    }
}
