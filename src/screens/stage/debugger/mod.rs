//! The debugger's panel, which the viewer and a game share: watches, the mods' variables, and what
//! they have printed. A [`DebugSession`] does the work in the background.

mod cells;
mod paint;
mod tree;

pub use paint::split_panel;
pub use tree::{Row, RowKind};

use crate::engine::{Cell, Dir};
use crate::frame::Frame;
use crate::render::Rect;
use crate::replay::{Header, Presses};
use crate::runner::{DebugSession, MAX_WATCHES, WatchSpec};
use crate::screens::Context;
use crate::script::{Key, MAX_WATCH_BYTES, variable_names};
use crate::ui::widgets::{Hint, List, ListEvent, Prompt};
use crate::ui::{ActiveCommands, ClickTarget, Command, Event, Point};
use std::collections::{HashSet, VecDeque};
use std::time::Duration;

/// How long a frame waits for the variables of a new tick. A step takes less, so they appear with it.
const FRAME_TIMEOUT: Duration = Duration::from_millis(2);
/// A game's mods print at most 1 MiB, so only bots can go past this.
const MAX_PRINTED_LINES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Variables,
    Printed,
}

/// What the screen must do after the debugger has had an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    /// The event was not for the debugger.
    Ignored,
    Handled,
    /// Go to this tick.
    Seek(u32),
}

/// How the user last pointed at the board.
#[derive(Clone, Copy, Default)]
enum Pointer {
    #[default]
    Nowhere,
    /// With the mouse or a finger, at this pixel.
    At(Point),
    /// With the keys.
    On(Cell),
}

/// The dialog in which a watch is typed.
struct WatchPrompt {
    prompt: Prompt,
    /// The watch that it replaces, if it is not a new one.
    replaces: Option<usize>,
}

pub struct Debugger {
    is_open: bool,
    /// It is `None` while the panel is closed, and until there is a game.
    session: Option<DebugSession>,
    /// The tick that the screen shows.
    tick: u32,
    /// The watches that `session` was given. The user's list is [`Context::watches`].
    watches: Vec<WatchSpec>,
    /// The watch whose changes are marked on the timeline.
    marked_watch: usize,
    /// A jump to the previous or the next change, which waits for the scan to get far enough.
    pending_jump: Option<Command>,
    pub tab: Tab,
    rows: Vec<Row>,
    /// See [`tree::rows`].
    toggled: HashSet<String>,
    /// The id of the row that the user selected. It may be missing at this tick.
    selected_id: String,
    row_list: List,
    /// Lines from `print`, with their ticks.
    prints: VecDeque<(u32, String)>,
    /// How many of those were printed up to `tick`.
    print_count: usize,
    print_list: List,
    prompt: Option<WatchPrompt>,
    pointer: Pointer,
    /// Where the panel was last drawn, in pixels.
    area: Rect,
}

impl Default for Debugger {
    fn default() -> Self {
        Self {
            is_open: false,
            session: None,
            tick: 0,
            watches: Vec::new(),
            marked_watch: 0,
            pending_jump: None,
            tab: Tab::default(),
            rows: Vec::new(),
            toggled: HashSet::new(),
            selected_id: String::new(),
            row_list: List::of_details(),
            prints: VecDeque::new(),
            print_count: 0,
            print_list: List::of_details(),
            prompt: None,
            pointer: Pointer::default(),
            area: Rect::default(),
        }
    }
}

/// Opening the panel, and keeping it up to date.
impl Debugger {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Opens or closes the panel. Closing it ends its workers.
    pub fn toggle(&mut self) {
        self.is_open = !self.is_open;
        self.session = None;
        self.rows.clear();
        self.row_list.set_len(0);
        self.pending_jump = None;
        self.prompt = None;
        self.pointer = Pointer::Nowhere;
    }

    /// Whether it is open and has not been given a game yet.
    pub fn needs_game(&self) -> bool {
        self.is_open && self.session.is_none()
    }

    /// Gives an open debugger the game as it now is, with its inputs up to `last_tick`.
    pub fn follow(
        &mut self,
        header: &Header,
        presses: &Presses,
        last_tick: u32,
        ctx: &mut Context,
    ) {
        if let Some(session) = &mut self.session {
            return session.follow(header, presses, last_tick);
        }
        if self.is_open {
            // Watches are kept from game to game for as long as their mod is there.
            let has_mod = |name: &String| header.mods.iter().any(|source| source.name == *name);
            ctx.watches.retain(|watch| watch.in_mod.as_ref().is_none_or(has_mod));
            self.watches.clone_from(&ctx.watches);
            self.marked_watch = ctx.marked_watch;
            self.session = Some(DebugSession::new(header, presses, last_tick, &self.watches));
        }
    }

    /// Moves to the tick on screen, and collects what the workers have found. Returns a tick to go
    /// to, if the user has asked for a change of a watch and that has now been found.
    pub fn update(&mut self, tick: u32, ctx: &mut Context) -> Option<u32> {
        let session = self.session.as_mut()?;
        let patience = if tick == self.tick { Duration::ZERO } else { FRAME_TIMEOUT };
        if tick != self.tick {
            self.tick = tick;
            self.pending_jump = None;
        }
        let mut has_news = self.watches != ctx.watches;
        if has_news {
            self.watches.clone_from(&ctx.watches);
            self.marked_watch = ctx.marked_watch;
            session.set_watches(&self.watches);
        }
        session.seek(tick);
        has_news |= session.poll(patience);
        if has_news {
            self.rebuild_rows();
            ctx.redraw();
        }
        self.count_prints();
        self.finish_jump(ctx)
    }

    /// Whether it is waiting for a worker, and so should be updated soon.
    pub fn is_busy(&self) -> bool {
        self.needs_game() || self.session.as_ref().is_some_and(DebugSession::is_busy)
    }

    /// Rebuilds the tree, and keeps the selection on the same variable.
    fn rebuild_rows(&mut self) {
        let Some(session) = &self.session else { return };
        self.rows = tree::rows(session, &self.watches, &self.toggled);
        self.row_list.set_len(self.rows.len());
        let is_selected = |row: &Row| !row.id.is_empty() && row.id == self.selected_id;
        if let Some(index) = self.rows.iter().position(is_selected) {
            self.row_list.select(index);
        }
    }

    /// Adds what was printed in a tick. An earlier tick than the last means that the game is being
    /// played again.
    pub fn add_print(&mut self, tick: u32, text: &str) {
        if self.prints.back().is_some_and(|&(last, _)| tick < last) {
            self.clear_prints();
        }
        self.prints.extend(text.split('\n').map(|line| (tick, line.into())));
        self.prints.drain(..self.prints.len().saturating_sub(MAX_PRINTED_LINES));
    }

    pub fn clear_prints(&mut self) {
        self.prints.clear();
        self.count_prints();
    }

    pub fn clear_prints_after(&mut self, tick: u32) {
        self.prints.retain(|&(printed, _)| printed <= tick);
        self.count_prints();
    }

    /// Shows the lines up to the current tick, with the newest selected if there is a new one.
    fn count_prints(&mut self) {
        let count = self.prints.partition_point(|&(tick, _)| tick <= self.tick);
        if count != self.print_count {
            self.print_count = count;
            self.print_list.set_len(count);
            self.print_list.select(count);
        }
    }
}

/// What the panel shows.
impl Debugger {
    pub fn row_count(&self) -> usize {
        match self.tab {
            Tab::Variables => self.rows.len(),
            Tab::Printed => self.print_count,
        }
    }

    pub fn row(&self, index: usize) -> Option<Row> {
        if self.tab == Tab::Variables {
            return self.rows.get(index).cloned();
        }
        if index >= self.print_count {
            return None;
        }
        let (tick, line) = self.prints.get(index)?;
        Some(Row {
            kind: RowKind::Printed(*tick),
            name: tick.to_string(),
            value: line[..line.floor_char_boundary(tree::PREVIEW_BYTES)].replace('\t', "  "),
            has_changed: *tick == self.tick,
            ..Row::default()
        })
    }

    pub fn selected(&self) -> usize {
        match self.tab {
            Tab::Variables => self.row_list.selected(),
            Tab::Printed => self.print_list.selected(),
        }
    }

    /// Returns the tick of the variables on screen, or how far the work on them is.
    pub fn heading(&self) -> String {
        let Some(session) = &self.session else { return "Loading".into() };
        match (session.seek_progress(), session.now()) {
            _ if self.tab == Tab::Printed => format!("Tick {}", self.tick),
            (Some(percent), _) => format!("Loading {percent}%"),
            (_, Some(now)) if now.error.is_some() => format!("Error at {}", now.tick),
            (_, Some(now)) => format!("Tick {}", now.tick),
            (None, None) => "Loading".into(),
        }
    }

    /// Returns the selected row in full, or why there is none.
    pub fn detail(&self) -> String {
        if let Some(failure) = self.session.as_ref().and_then(DebugSession::failure) {
            return failure.message.clone();
        }
        match self.row(self.selected()) {
            Some(row) => row.sentence(),
            None if self.tab == Tab::Printed => "Nothing has been printed up to this tick.".into(),
            None => String::new(),
        }
    }

    /// Returns what a screen reader should say about the panel.
    pub fn status(&self) -> String {
        match &self.prompt {
            Some(WatchPrompt { prompt, .. }) => prompt.status(),
            None if self.is_busy() => "Debugger: loading".into(),
            None => format!("Debugger: {}. {}", self.heading(), self.detail()),
        }
    }

    /// Returns the text of the watch that is being typed.
    pub fn typed_watch(&self) -> Option<&str> {
        self.prompt.as_ref()?.prompt.text()
    }

    pub fn is_marked(&self, watch: usize) -> bool {
        watch == self.marked_watch.min(self.watches.len().saturating_sub(1))
    }

    /// Returns the ticks at which the marked watch changes, as far as they are known.
    pub fn changes(&self) -> &[u32] {
        let marked = (0..self.watches.len()).find(|&watch| self.is_marked(watch));
        self.session.as_ref().zip(marked).map_or(&[], |(session, watch)| session.changes(watch))
    }

    /// Returns the cell that the user points at, and what is on it. `cell_at` finds the cell under
    /// a pixel.
    pub fn pointed_cell(
        &self,
        frame: &Frame,
        cell_at: impl FnOnce(Point) -> Option<Cell>,
    ) -> Option<(Cell, String)> {
        let cell = match self.pointer {
            Pointer::Nowhere => return None,
            Pointer::At(point) => cell_at(point)?,
            Pointer::On(cell) => cell,
        };
        // A mod may have loaded a smaller map since.
        if cell.x >= frame.width || cell.y >= frame.height {
            return None;
        }
        let moment = self.session.as_ref().and_then(DebugSession::now);
        Some((cell, cells::describe(cell, frame, moment)))
    }
}

/// Input.
impl Debugger {
    /// Returns the commands of the dialog, if a watch is being typed. A screen then takes no others.
    pub fn prompt_commands(&self) -> Option<ActiveCommands> {
        Some(self.prompt.as_ref()?.prompt.commands())
    }

    /// Returns the commands that it takes when it has the keyboard.
    pub fn commands() -> impl Iterator<Item = Command> {
        use Command::*;
        let in_list = [Move(Dir::Up), Move(Dir::Down), PageUp, PageDown, Confirm, Delete];
        let others = [AddWatch, PreviousChange, NextChange, TogglePrinted];
        in_list.into_iter().chain(others).chain(Dir::ALL.map(PointAt))
    }

    /// Returns the hints for those commands. `changes` are the jumps that the screen can make.
    pub fn hints(&self, changes: &[Command]) -> Vec<Hint> {
        let other_tab = if self.tab == Tab::Printed { "Variables" } else { "Printed" };
        let mut hints = vec![Hint::new(Command::AddWatch, "Watch")];
        if !self.watches.is_empty() {
            let label = if changes.len() > 1 { "Change" } else { "Last change" };
            hints.push(Hint::several(changes, label));
        }
        let pointing = [Dir::Up, Dir::Left, Dir::Down, Dir::Right].map(Command::PointAt);
        hints.push(Hint::new(Command::TogglePrinted, other_tab).keys_only());
        hints.push(Hint::several(&pointing, "Point").keys_only());
        hints
    }

    /// Takes an event. Pointer movements are noted, and still left for the screen.
    pub fn handle(&mut self, event: Event, frame: Option<&Frame>, ctx: &mut Context) -> Response {
        if !self.is_open {
            return Response::Ignored;
        }
        if self.prompt.is_some() {
            return self.handle_prompt(event, ctx);
        }
        match event {
            Event::PointerDown(point) | Event::PointerMove(point) => {
                self.pointer = Pointer::At(point);
                ctx.redraw();
                return Response::Ignored;
            }
            Event::Wheel(_) if !self.is_hovered() => return Response::Ignored,
            Event::Click(ClickTarget::Tab(index)) => {
                self.tab = if index == 0 { Tab::Variables } else { Tab::Printed };
            }
            Event::Click(ClickTarget::Check(watch)) => self.remove_watch(watch, ctx),
            Event::Click(ClickTarget::Detail(_)) | Event::Scroll(..) | Event::Wheel(_) => {
                return self.handle_list(event, ctx);
            }
            Event::Command { command, repeat } if Self::commands().any(|own| own == command) => {
                match command {
                    Command::PreviousChange | Command::NextChange => {
                        return self.jump(command, ctx);
                    }
                    Command::PointAt(dir) => self.move_pointer(dir, frame),
                    Command::AddWatch | Command::Delete | Command::TogglePrinted if repeat => {}
                    Command::AddWatch => self.open_prompt(None, ctx),
                    Command::Delete => self.remove_watch(self.marked_watch, ctx),
                    Command::TogglePrinted if self.tab == Tab::Printed => self.tab = Tab::Variables,
                    Command::TogglePrinted => self.tab = Tab::Printed,
                    _ => return self.handle_list(event, ctx),
                }
            }
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn is_hovered(&self) -> bool {
        matches!(self.pointer, Pointer::At(point) if self.area.contains(point.x, point.y))
    }

    /// Moves the pointer by one cell. The first press puts it on player 1's head.
    fn move_pointer(&mut self, dir: Dir, frame: Option<&Frame>) {
        let Some(frame) = frame else { return };
        self.pointer = Pointer::On(match self.pointer {
            Pointer::On(cell) if cell.x < frame.width && cell.y < frame.height => {
                frame.beside(cell, dir)
            }
            _ => frame.snakes.first().map(|snake| snake.body[0]).unwrap_or_default(),
        });
    }

    fn list(&mut self) -> &mut List {
        match self.tab {
            Tab::Variables => &mut self.row_list,
            Tab::Printed => &mut self.print_list,
        }
    }

    fn handle_list(&mut self, event: Event, ctx: &mut Context) -> Response {
        let Some(list_event) = self.list().handle(event, ctx) else { return Response::Handled };
        let Some(row) = self.row(self.selected()) else { return Response::Handled };
        let is_chosen = list_event == ListEvent::Chosen;
        if self.tab == Tab::Variables {
            self.selected_id.clone_from(&row.id);
        }
        if let RowKind::Watch { index, .. } = row.kind {
            self.mark_watch(index, ctx);
        }
        match row.kind {
            // One click opens a table.
            _ if row.is_open.is_some() && (is_chosen || matches!(event, Event::Click(_))) => {
                if !self.toggled.remove(&row.id) {
                    self.toggled.insert(row.id);
                }
                self.rebuild_rows();
            }
            _ if !is_chosen => {}
            RowKind::Printed(tick) => return Response::Seek(tick),
            RowKind::Watch { index, .. } => self.open_prompt(Some(index), ctx),
            RowKind::Variable if row.watch.is_some() => self.open_prompt(None, ctx),
            _ => {}
        }
        Response::Handled
    }

    fn mark_watch(&mut self, index: usize, ctx: &mut Context) {
        self.marked_watch = index;
        ctx.marked_watch = index;
    }

    fn remove_watch(&mut self, index: usize, ctx: &mut Context) {
        if let Some(last) = ctx.watches.len().checked_sub(1) {
            let removed = ctx.watches.remove(index.min(last));
            self.mark_watch(self.marked_watch.min(last.saturating_sub(1)), ctx);
            ctx.notify(format!("No longer watching {}", removed.expression));
        }
    }

    /// Returns the watch for the selected variable or watch.
    fn selected_watch(&self) -> Option<WatchSpec> {
        self.row(self.selected())?.watch
    }

    fn open_prompt(&mut self, replaces: Option<usize>, ctx: &mut Context) {
        if replaces.is_none() && ctx.watches.len() >= MAX_WATCHES {
            return ctx.notify(format!("There is a limit of {MAX_WATCHES} watches; remove one"));
        }
        let text = self.selected_watch().map(|watch| watch.expression).unwrap_or_default();
        let advice = "Type a Lua expression, such as a variable's name, or snake.length() > 5. \
            You can then jump to the ticks at which it changes.";
        let prompt = Prompt::new("Watch", advice, "Watch").with_field(&text, MAX_WATCH_BYTES);
        self.prompt = Some(WatchPrompt { prompt, replaces });
    }

    fn handle_prompt(&mut self, event: Event, ctx: &mut Context) -> Response {
        if event == Event::FocusLost {
            return Response::Ignored;
        }
        let answer = self.prompt.as_mut().and_then(|open| open.prompt.handle(event));
        if let Some(is_confirmed) = answer
            && let Some(WatchPrompt { prompt, replaces }) = self.prompt.take()
            && is_confirmed
            && let Some(expression) = prompt.text().filter(|text| !text.is_empty())
        {
            let watch =
                WatchSpec { expression: expression.into(), in_mod: self.mod_for(expression) };
            self.selected_id = tree::watch_id(&watch);
            self.tab = Tab::Variables;
            let same = ctx.watches.iter().position(|known| *known == watch);
            let index = same.or(replaces).unwrap_or(ctx.watches.len());
            match ctx.watches.get_mut(index) {
                Some(old) => *old = watch,
                None => ctx.watches.push(watch),
            }
            self.mark_watch(index, ctx);
            self.rebuild_rows();
        }
        Response::Handled
    }

    /// Chooses the mod that a typed watch looks into. That is the last one with a variable that the
    /// expression names, but the selected row's mod is tried first.
    fn mod_for(&self, expression: &str) -> Option<String> {
        let selected = match self.selected_watch() {
            // The first row is selected from the start, which says nothing of what the user wants.
            Some(watch) if !self.selected_id.is_empty() => watch.in_mod,
            _ => None,
        };
        let mods = &self.session.as_ref()?.now()?.snapshot.mods;
        let keys =
            Vec::from_iter(variable_names(expression).into_iter().map(|it| Key::Text(it.into())));
        let with_variable =
            mods.iter().filter(|scope| keys.iter().any(|key| scope.variables.get(key).is_some()));
        let best = with_variable.max_by_key(|scope| Some(&scope.name) == selected.as_ref());
        best.map(|scope| scope.name.clone()).or(selected)
    }

    fn jump(&mut self, command: Command, ctx: &mut Context) -> Response {
        if ctx.watches.is_empty() {
            self.open_prompt(None, ctx);
            return Response::Handled;
        }
        self.pending_jump = Some(command);
        self.finish_jump(ctx).map_or(Response::Handled, Response::Seek)
    }

    /// Returns the tick that the pending jump leads to, once the scan has got far enough to tell.
    fn finish_jump(&mut self, ctx: &mut Context) -> Option<u32> {
        let is_forward = self.pending_jump? == Command::NextChange;
        let session = self.session.as_ref()?;
        if self.watches != ctx.watches {
            return None;
        }
        let changes = self.changes();
        let next = changes.get(changes.partition_point(|&tick| tick <= self.tick)).copied();
        let previous = changes[..changes.partition_point(|&tick| tick < self.tick)].last().copied();
        if next.is_none() && session.scan_progress().is_some() {
            return None;
        }
        self.pending_jump = None;
        let found = if is_forward { next } else { previous };
        if found.is_none() {
            let side = if is_forward { "after" } else { "before" };
            ctx.notify(format!("It does not change {side} tick {}", self.tick));
        }
        found
    }
}
