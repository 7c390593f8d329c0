//! The replay library.

mod drawing;
mod shelf;
#[cfg(test)]
mod tests;

use super::preview::GamePreview;
use super::{RACE, chosen_tab, enter};
use crate::app::feed::Feed;
use crate::app::widgets::{List, ListEvent, Prompt, TextField, cycle};
use crate::app::{Context, Edit, Event, Key, Route, Screen, Spot, Transition, Ui};
use crate::replay::Header;
use crate::store::{File, Kind, ListedReplay, Reading, Store};
use crate::text::Problem;
use shelf::{ShelvedReplay, Sorting};
use std::path::PathBuf;
use std::time::Duration;

const TABS: [&str; 2] = ["Saved", "Built in"];
const FILTER: Key = Key::Char('f');
const SORT: Key = Key::Char('s');
const RENAME: Key = Key::Char('r');
const EDIT: Key = Key::Char('e');
/// These two also work with Ctrl.
const COPY: Key = Key::Char('c');
const PASTE: Key = Key::Char('v');
/// In characters.
const TEXT_LIMIT: usize = 60;

struct Library {
    feed: Feed<Vec<ListedReplay>>,
    /// One for each tab; `None` until they have been read.
    shelves: Option<[Vec<ShelvedReplay>; 2]>,
    tab: usize,
    filter: TextField,
    is_filtering: bool,
    order: Sorting,
    /// The rows, as indices into the tab's shelf.
    shown: Vec<usize>,
    list: List,
    /// A file to select once it has been read.
    awaited: Option<PathBuf>,
    /// The picture that was read last, and its file, which may no longer be the selected one.
    board: Option<(File, Option<GamePreview>)>,
    reading_board: Option<Reading<(File, Option<Header>)>>,
    /// Asks for a file's new name or, with no field, whether to delete it.
    question: Option<(PathBuf, Prompt)>,
}

pub fn open(ctx: &mut Context) -> Box<dyn Screen> {
    let mut library = Library {
        feed: feed(ctx),
        shelves: None,
        tab: 0,
        filter: TextField::new("", TEXT_LIMIT),
        is_filtering: false,
        order: Sorting::Newest,
        shown: Vec::new(),
        list: List::new(0),
        awaited: None,
        board: None,
        reading_board: None,
        question: None,
    };
    library.take_reading(ctx);
    Box::new(library)
}

fn feed(ctx: &Context) -> Feed<Vec<ListedReplay>> {
    Feed::of_folders(&ctx.store, &[Kind::Replay], Store::replays)
}

impl Library {
    fn shelf(&self) -> &[ShelvedReplay] {
        self.shelves.as_ref().map_or(&[], |shelves| &shelves[self.tab])
    }

    fn selected(&self) -> Option<&ShelvedReplay> {
        self.shown.get(self.list.selected()).map(|&at| &self.shelf()[at])
    }

    fn file(&self) -> Option<&File> {
        self.selected().map(|entry| &entry.listed.file)
    }

    /// The selected file, if it may be changed.
    fn own_file(&self) -> Option<(PathBuf, &str)> {
        let file = self.file().filter(|_| self.tab == 0)?;
        Some((file.path()?.into(), &file.name))
    }

    /// Sorts and filters afresh, and selects the first.
    fn arrange(&mut self) {
        self.shown = shelf::arrange(self.shelf(), self.filter.text(), self.order);
        self.list = List::new(self.shown.len());
    }

    /// Keeps the selection on the same file, or else in the same place.
    fn take_reading(&mut self, ctx: &mut Context) {
        let Some(replays) = self.feed.poll().and_then(|read| ctx.or_warn(read)) else { return };
        let hall = ctx.accept(ctx.store.hall_of_fame());
        let shelves = shelf::shelves(&ctx.store, replays, &hall);
        if self.shelves.is_none() && shelves[0].is_empty() {
            self.tab = 1;
        }
        let wanted = self.awaited.take().or(self.file().map(File::reference));
        self.shelves = Some(shelves);
        self.shown = shelf::arrange(self.shelf(), self.filter.text(), self.order);
        self.list.set_len(self.shown.len());
        let is_it = |&at: &usize| Some(self.shelf()[at].listed.file.reference()) == wanted;
        self.list.select(self.shown.iter().position(is_it).unwrap_or(self.list.selected()));
        self.read_board(&ctx.store);
        ctx.redraw();
    }

    /// After a change of its own, without waiting for the watcher.
    fn read_again(&mut self, changed: Option<PathBuf>, ctx: &mut Context) {
        if changed.is_some() {
            (self.tab, self.filter) = (0, TextField::new("", TEXT_LIMIT));
            self.arrange();
        }
        (self.feed, self.awaited) = (feed(ctx), changed);
        self.take_reading(ctx);
    }

    /// One file is read at a time, however fast the selection moves.
    fn follow_selection(&mut self, ctx: &mut Context) {
        match self.reading_board.as_mut().map(|task| task.finish(Duration::ZERO)) {
            Some(None) => return,
            Some(Some(read)) => {
                let last = self.board.take().and_then(|(_, preview)| preview);
                // A file that has only grown keeps its picture.
                let preview = |header| match last {
                    Some(last) if *last.header() == header => last,
                    _ => GamePreview::of(header),
                };
                self.board = read.ok().map(|(file, header)| (file, header.map(preview)));
                self.reading_board = None;
                ctx.redraw();
            }
            None => {}
        }
        if self.file() != self.board.as_ref().map(|(file, _)| file) {
            self.read_board(&ctx.store);
        }
    }

    fn read_board(&mut self, store: &Store) {
        let Some(file) = self.file().cloned() else { return };
        self.reading_board = Some(store.read_in_background(move |_| {
            let header = file.replay().ok().map(|replay| replay.header);
            (file.clone(), header)
        }));
    }

    fn ask_name(&self) -> Option<(PathBuf, Prompt)> {
        let (path, name) = self.own_file()?;
        let prompt = Prompt::new("Name this replay", "Once named, it is kept for good.", "Rename");
        Some((path, prompt.with_field(name, TEXT_LIMIT)))
    }

    fn ask_to_delete(&self, ctx: &Context) -> Option<(PathBuf, Prompt)> {
        let (path, name) = self.own_file()?;
        let mut detail = format!("“{name}” will be gone for good.");
        if ctx.store.is_replay_of_a_score(&path) {
            detail += " A score in the hall of fame points to it. The score stays, \
                       but can no longer be watched or raced.";
        }
        Some((path, Prompt::new("Delete this replay?", &detail, "Delete")))
    }

    fn answer(&mut self, event: Event, ctx: &mut Context) {
        let Some((path, prompt)) = &mut self.question else { return };
        let done = match (prompt.handle(event), prompt.text()) {
            (None, _) => return,
            (Some(false), _) => return self.question = None,
            (Some(true), Some(name)) => ctx.store.rename_replay(path, name).map(Some),
            (Some(true), None) => ctx.store.delete_replay(path).map(|()| None),
        };
        match done {
            Ok(renamed) => {
                self.question = None;
                self.read_again(renamed, ctx);
                ctx.play("select");
            }
            Err(problem) => prompt.refuse(&problem.message),
        }
    }

    /// The file's own text, so that a replay of an earlier format stays one.
    fn copy(&self, ctx: &mut Context) -> Result<Transition, Problem> {
        if let Some(file) = self.file() {
            ctx.clipboard.write(file.noted_source(Kind::Replay)?.value.text.to_string())?;
            ctx.notify("Copied. Paste it to a friend.");
        }
        Ok(Transition::Stay)
    }

    fn paste(&mut self, ctx: &mut Context) -> Result<Transition, Problem> {
        let Some(text) = ctx.clipboard.read()? else { return Ok(Transition::Stay) };
        let path = ctx.store.keep_pasted_replay(&text)?;
        self.read_again(Some(path.clone()), ctx);
        Ok(enter(ctx, Route::Watch(path)))
    }

    fn act(&mut self, key: Key, ctx: &mut Context) -> Result<Transition, Problem> {
        match (key, self.file()) {
            (Key::Enter, Some(file)) => return Ok(enter(ctx, Route::Watch(file.reference()))),
            (RACE, Some(file)) => return Ok(enter(ctx, Route::RaceFile(file.reference()))),
            (EDIT, Some(file)) => {
                let header = file.replay()?.header;
                return Ok(enter(ctx, Route::Edit(Edit::Game(header.into()))));
            }
            (COPY, _) => return self.copy(ctx),
            (PASTE, _) => return self.paste(ctx),
            (RENAME | Key::Function(2), _) => self.question = self.ask_name(),
            (Key::Delete, _) => self.question = self.ask_to_delete(ctx),
            (FILTER, _) => self.is_filtering = true,
            (SORT, _) => self.sort(1, ctx),
            (Key::Escape, _) if self.filter.text().is_empty() => return Ok(Transition::Pop),
            (Key::Escape, _) => self.clear_filter(),
            _ => {}
        }
        Ok(Transition::Stay)
    }

    fn sort(&mut self, step: i8, ctx: &mut Context) {
        self.order = Sorting::ALL[cycle(self.order as usize, step, Sorting::ALL.len())];
        self.arrange();
        ctx.play("click");
    }

    fn clear_filter(&mut self) {
        (self.filter, self.is_filtering) = (TextField::new("", TEXT_LIMIT), false);
        self.arrange();
    }

    fn type_filter(&mut self, event: Event, ctx: &mut Context) {
        let before = self.filter.text().to_owned();
        self.filter.handle(event);
        match event.pressed() {
            Some(Key::Escape) => self.clear_filter(),
            Some(Key::Enter) => self.is_filtering = false,
            _ if self.filter.text() != before => self.arrange(),
            _ => _ = self.list.handle(event, ctx),
        }
    }
}

impl Screen for Library {
    fn title(&self) -> String {
        match (&self.question, self.file()) {
            (Some((_, prompt)), _) => prompt.heading().into(),
            (None, Some(file)) => format!("Replays - {}", file.name),
            (None, None) => "Replays".into(),
        }
    }

    fn status(&self) -> String {
        self.question.as_ref().map_or_else(|| self.title(), |(_, prompt)| prompt.status())
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        self.is_filtering &= !matches!(event, Event::Click(_));
        let key = match event {
            _ if self.question.is_some() => {
                self.answer(event, ctx);
                None
            }
            _ if self.is_filtering => {
                self.type_filter(event, ctx);
                None
            }
            Event::Click(Spot::Adjust(_, step)) => {
                self.sort(step, ctx);
                None
            }
            Event::Shortcut { letter: letter @ ('c' | 'v' | 'f'), .. } => Some(Key::Char(letter)),
            _ if self.list.handle(event, ctx) == Some(ListEvent::Chosen) => Some(Key::Enter),
            _ => {
                if let Some(tab) = chosen_tab(event, self.tab, TABS.len()) {
                    self.tab = tab;
                    self.arrange();
                    ctx.play("click");
                }
                event.pressed()
            }
        };
        let acted = key.map(|key| self.act(key, ctx));
        acted.and_then(|acted| ctx.or_warn(acted)).unwrap_or(Transition::Stay)
    }

    fn update(&mut self, elapsed: Duration, ctx: &mut Context) -> Transition {
        self.take_reading(ctx);
        self.follow_selection(ctx);
        if let Some((_, Some(preview))) = &mut self.board {
            preview.update(elapsed, ctx);
        }
        Transition::Stay
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        self.draw_page(ui, ctx);
        self.question.iter().for_each(|(_, prompt)| prompt.draw(ui));
    }

    fn wants_text(&self) -> bool {
        self.is_filtering || self.question.as_ref().is_some_and(|(_, it)| it.text().is_some())
    }
}
