//! The replay browser, which lists, filters, renames and deletes replays.

mod drawing;
mod file_commands;
mod rows;
#[cfg(test)]
mod tests;
mod winners;

use super::preview::GamePreview;
use super::{chosen_tab, enter};
use crate::engine::Dir;
use crate::replay::Header;
use crate::screens::watched_read::WatchedRead;
use crate::screens::{Context, Screen, Transition};
use crate::store::{BackgroundRead, File, Kind, ListedReplay, Store};
use crate::text::{Problem, counted};
use crate::ui::widgets::{List, ListEvent, Prompt, TextField, cycle};
use crate::ui::{ActiveCommands, ClickTarget, Command, Event, Ui};
use file_commands::PendingAction;
use rows::{ABANDONED, BUILT_IN, ReplayRow, SAVED, SortOrder, TABS};
use std::path::PathBuf;
use std::time::Duration;
use winners::WinnerSearch;

/// The maximum length of the filter and of a replay's name, in characters.
const TEXT_LIMIT: usize = 60;

struct ReplayBrowser {
    reader: WatchedRead<Vec<ListedReplay>>,
    /// The rows of each tab, or `None` until the replays have been read.
    rows_by_tab: Option<[Vec<ReplayRow>; TABS.len()]>,
    tab: usize,
    filter: TextField,
    is_filtering: bool,
    order: SortOrder,
    /// The rows that match the filter, in display order, as indices into the current tab's rows.
    shown: Vec<usize>,
    list: List,
    /// A file to select once it has been read.
    awaited: Option<PathBuf>,
    /// The latest preview and its file, which may no longer be the selected one.
    board: Option<(File, Option<GamePreview>)>,
    preview_read: Option<BackgroundRead<(File, Option<Header>)>>,
    /// A command that is waiting for a file to be read.
    pending_command: Option<BackgroundRead<Result<PendingAction, Problem>>>,
    winners: WinnerSearch,
    question: Option<(Question, Prompt)>,
}

/// What the user is being asked to confirm.
enum Question {
    Rename(PathBuf),
    Delete(PathBuf),
    ClearOut(Vec<ListedReplay>),
}

pub fn open(ctx: &mut Context) -> Box<dyn Screen> {
    let mut browser = ReplayBrowser {
        reader: reader(ctx),
        rows_by_tab: None,
        tab: SAVED,
        filter: TextField::new("", TEXT_LIMIT),
        is_filtering: false,
        order: SortOrder::Newest,
        shown: Vec::new(),
        list: List::new(0),
        awaited: None,
        board: None,
        preview_read: None,
        pending_command: None,
        winners: WinnerSearch::default(),
        question: None,
    };
    browser.poll_replays(ctx);
    Box::new(browser)
}

fn reader(ctx: &Context) -> WatchedRead<Vec<ListedReplay>> {
    WatchedRead::of_folders(&ctx.store, &[Kind::Replay], |store: &Store| store.library.list())
}

impl ReplayBrowser {
    fn rows(&self) -> &[ReplayRow] {
        self.rows_by_tab.as_ref().map_or(&[], |rows_by_tab| &rows_by_tab[self.tab])
    }

    fn selected(&self) -> Option<&ReplayRow> {
        self.shown.get(self.list.selected()).map(|&at| &self.rows()[at])
    }

    fn file(&self) -> Option<&File> {
        self.selected().map(|entry| &entry.listed.file)
    }

    /// Returns the path and name of the selected replay, unless it is built in.
    fn own_file(&self) -> Option<(PathBuf, &str)> {
        let file = self.file()?;
        Some((file.path()?.into(), &file.name))
    }

    /// Sorts and filters the rows again, and selects the first.
    fn arrange(&mut self) {
        self.shown = rows::arrange(self.rows(), self.filter.text(), self.order);
        self.list = List::new(self.shown.len());
    }

    /// Shows the replays once they have been read. The selection stays on the same file, or else at
    /// the same index.
    fn poll_replays(&mut self, ctx: &mut Context) {
        let Some(replays) = self.reader.poll().and_then(|read| ctx.or_warn(read)) else { return };
        let hall = ctx.value_and_warn(ctx.store.profile.hall_of_fame());
        self.winners.set_replays(&replays);
        let rows_by_tab = rows::rows_by_tab(&ctx.store, replays, &hall);
        if self.rows_by_tab.is_none() && rows_by_tab[SAVED].is_empty() {
            self.tab = if rows_by_tab[ABANDONED].is_empty() { BUILT_IN } else { ABANDONED };
        }
        let wanted = self.awaited.take().or(self.file().map(File::reference));
        self.rows_by_tab = Some(rows_by_tab);
        self.shown = rows::arrange(self.rows(), self.filter.text(), self.order);
        self.list.set_len(self.shown.len());
        let is_it = |&at: &usize| Some(self.rows()[at].listed.file.reference()) == wanted;
        self.list.select(self.shown.iter().position(is_it).unwrap_or(self.list.selected()));
        self.start_reading_preview(&ctx.store);
        ctx.redraw();
    }

    /// Reads the replays again after this screen has changed one, without waiting for the file
    /// watcher.
    fn read_again(&mut self, changed: Option<PathBuf>, ctx: &mut Context) {
        if changed.is_some() {
            self.tab = SAVED;
            self.clear_filter();
        }
        self.reader = reader(ctx);
        self.awaited = changed;
        self.poll_replays(ctx);
    }

    /// Loads the preview of the selected replay. Only one file is read at a time, however fast the
    /// selection moves.
    fn update_preview(&mut self, ctx: &mut Context) {
        match self.preview_read.as_mut().map(|task| task.finish(Duration::ZERO)) {
            Some(None) => return,
            Some(Some(read)) => {
                let last = self.board.take().and_then(|(_, preview)| preview);
                // If the file has only grown, its header is the same and the preview can be reused.
                let preview = |header| match last {
                    Some(last) if *last.header() == header => last,
                    _ => GamePreview::of(header),
                };
                self.board = read.ok().map(|(file, header)| (file, header.map(preview)));
                self.preview_read = None;
                ctx.redraw();
            }
            None => {}
        }
        if self.file() != self.board.as_ref().map(|(file, _)| file) {
            self.start_reading_preview(&ctx.store);
        }
    }

    fn start_reading_preview(&mut self, store: &Store) {
        let Some(file) = self.file().cloned() else { return };
        self.preview_read = Some(store.read_in_background(move |_| {
            let header = file.replay().ok().map(|replay| replay.header);
            (file.clone(), header)
        }));
    }

    fn ask_name(&self) -> Option<(Question, Prompt)> {
        let (path, name) = self.own_file()?;
        let prompt =
            Prompt::new("Name this replay", "This is also the name of its file.", "Rename");
        Some((Question::Rename(path), prompt.with_field(name, TEXT_LIMIT)))
    }

    fn ask_to_delete(&self, ctx: &Context) -> Option<(Question, Prompt)> {
        let (path, name) = self.own_file()?;
        let mut detail = format!("“{name}” will be gone for good.");
        if ctx.store.profile.is_replay_of_a_score(&path) {
            detail += " A score in the hall of fame points to it. The score stays, \
                       but can no longer be watched or raced.";
        }
        Some((Question::Delete(path), Prompt::new("Delete this replay?", &detail, "Delete")))
    }

    /// Asks about the attempts that are currently listed, so a filter narrows what is deleted.
    fn ask_to_clear_out(&self) -> (Question, Prompt) {
        let attempts = Vec::from_iter(self.shown.iter().map(|&at| self.rows()[at].listed.clone()));
        let heading = format!("Delete {}?", counted(attempts.len() as u64, "abandoned attempt"));
        let detail = "These are games that you left or restarted before their end. \
                      To keep one, cancel and rename it.";
        (Question::ClearOut(attempts), Prompt::new(&heading, detail, "Delete"))
    }

    fn can_clear_out(&self) -> bool {
        self.tab == ABANDONED && !self.shown.is_empty()
    }

    fn answer(&mut self, event: Event, ctx: &mut Context) {
        let Some((question, prompt)) = &mut self.question else { return };
        let Some(is_confirmed) = prompt.handle(event) else { return };
        if !is_confirmed {
            self.question = None;
            return;
        }
        let done = match question {
            Question::Rename(path) => {
                ctx.store.library.rename(path, prompt.text().unwrap_or_default()).map(Some)
            }
            Question::Delete(path) => ctx.store.library.delete(path).map(|()| None),
            Question::ClearOut(attempts) => {
                let deleted = counted(ctx.store.library.clear_attempts(attempts) as u64, "attempt");
                ctx.notify_once_stored(format!("Deleted {deleted}"));
                Ok(None)
            }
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

    fn execute(&mut self, command: Command, ctx: &mut Context) -> Transition {
        match (command, self.file().cloned()) {
            (Command::Confirm, Some(file)) => return self.watch(file, ctx),
            (Command::Race, Some(file)) => return self.race(file, ctx),
            (Command::Edit, Some(file)) => return self.edit(file, ctx),
            (Command::Copy, Some(file)) => return self.copy(file, ctx),
            (Command::Share, Some(file)) => return self.send(file, ctx),
            (Command::Paste, _) => return self.paste(ctx),
            (Command::ClearOut, _) if self.can_clear_out() => {
                self.question = Some(self.ask_to_clear_out())
            }
            (Command::Rename, _) => self.question = self.ask_name(),
            (Command::Delete, _) => self.question = self.ask_to_delete(ctx),
            (Command::Filter, _) => self.is_filtering = true,
            (Command::Sort, _) => self.sort(1, ctx),
            (Command::Back, _) if self.filter.text().is_empty() => return Transition::Pop,
            (Command::Back, _) => self.clear_filter(),
            _ => {}
        }
        Transition::Stay
    }

    fn sort(&mut self, step: i8, ctx: &mut Context) {
        self.order = SortOrder::ALL[cycle(self.order as usize, step, SortOrder::ALL.len())];
        self.arrange();
        ctx.play("click");
    }

    fn clear_filter(&mut self) {
        self.filter = TextField::new("", TEXT_LIMIT);
        self.is_filtering = false;
        self.arrange();
    }

    fn type_filter(&mut self, event: Event, ctx: &mut Context) {
        let before = self.filter.text().to_owned();
        self.filter.handle(event);
        match event.pressed() {
            Some(Command::CancelTyping) => self.clear_filter(),
            Some(Command::FinishTyping) => self.is_filtering = false,
            _ if self.filter.text() != before => self.arrange(),
            _ => _ = self.list.handle(event, ctx),
        }
    }
}

impl Screen for ReplayBrowser {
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

    fn commands(&self, _ctx: &Context) -> ActiveCommands {
        use Command::*;
        if let Some((_, prompt)) = &self.question {
            return prompt.commands();
        }
        if self.is_filtering {
            let scrolling = [Move(Dir::Up), Move(Dir::Down), PageUp, PageDown];
            return ActiveCommands::text_field().with([FinishTyping, CancelTyping]).with(scrolling);
        }
        ActiveCommands::menu()
            .with([Race, Filter, Sort, Rename, Delete, Edit, Share, Copy, Paste, ClearOut])
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if self.question.is_some() {
            self.answer(event, ctx);
            return Transition::Stay;
        }
        if matches!(event, Event::Click(target) if !matches!(target, ClickTarget::Caret(_))) {
            self.is_filtering = false;
        }
        if self.is_filtering {
            self.type_filter(event, ctx);
        } else if let Event::Click(ClickTarget::Adjust(_, step)) = event {
            self.sort(step, ctx);
        } else if self.list.handle(event, ctx) == Some(ListEvent::Chosen) {
            return self.execute(Command::Confirm, ctx);
        } else if let Some(tab) = chosen_tab(event, self.tab, TABS.len()) {
            self.tab = tab;
            self.arrange();
            ctx.play("click");
        } else if let Some(command) = event.pressed() {
            return self.execute(command, ctx);
        }
        Transition::Stay
    }

    fn update(&mut self, elapsed: Duration, ctx: &mut Context) -> Transition {
        self.poll_replays(ctx);
        self.update_preview(ctx);
        if let Some((_, Some(preview))) = &mut self.board {
            preview.update(elapsed, ctx);
        }
        if self.winners.update(&ctx.store) {
            ctx.redraw();
        }
        self.finish_fetching(Duration::ZERO, ctx)
    }

    /// Reads the replays again, because the scores and the player's name decide which count as
    /// abandoned.
    fn refresh(&mut self, ctx: &mut Context) {
        if !self.reader.is_reading() {
            self.reader = reader(ctx);
        }
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        self.draw_page(ui, ctx);
        if let Some((_, prompt)) = &self.question {
            prompt.draw(ui);
        }
    }
}
