//! The match setup screen: the arena, who takes each seat, and how many rounds win.

use super::preview::GamePreview;
use super::{NAME_LIMIT, enter};
use crate::engine::limits;
use crate::render::Rect;
use crate::replay::Seat;
use crate::screens::catalogue::{MenuLevel, for_matches};
use crate::screens::{Context, Route, Screen, ScreenResult, Transition, describe};
use crate::script::Value;
use crate::store::{Kind, LoadRequest};
use crate::text::{self, Problem, counted, same_name};
use crate::ui::input::{PadButton, PadId, PadSeats};
use crate::ui::widgets::{
    Emphasis, Hint, List, ListEvent, Prompt, cycle, split_bottom, split_right,
};
use crate::ui::{ActiveCommands, ClickTarget, Command, Event, Ui};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The default arena and opponent.
const ARENA: &str = "four_moons";
const BOT: &str = "rider";
/// With only the `last_alive` mod, careful players could circle for ever. So the match adds
/// `light_cycles`, which stops their tails from moving after this many seconds.
const SECONDS_TO_TRAILS: i64 = 40;
const PEACEFUL: &str = "peaceful";
const TIME_LIMIT: &str = "time_limit";
const MAX_ROUNDS: usize = 9;
/// The menu has a row for the arena, one for each seat, and one for the number of rounds.
const ROWS: usize = limits::PLAYERS + 2;

#[derive(Clone, PartialEq)]
enum SeatChoice {
    Nobody,
    Person,
    Bot(String),
}

struct Versus {
    arenas: Vec<MenuLevel>,
    arena: usize,
    /// The options for a seat. The first is `Nobody`.
    choices: Vec<SeatChoice>,
    /// The choice in each seat's row. If the arena has too few starts, the extra choices are kept
    /// for another arena.
    occupants: [SeatChoice; limits::PLAYERS],
    /// The gamepad of the person in each seat's row.
    pads: PadSeats,
    list: List,
    /// The preview of the match, or the reason why it cannot be played.
    preview: Result<GamePreview, Problem>,
    naming: Option<Prompt>,
}

pub fn open(ctx: &mut Context, level: Option<PathBuf>) -> Box<dyn Screen> {
    let arenas = for_matches(&ctx.store);
    let place = |wanted: PathBuf| {
        let wanted = ctx.store.finder.find(Kind::Level, &wanted).ok()?.reference();
        arenas.iter().position(|menu_level| menu_level.file.reference() == wanted)
    };
    let last = ctx.preferences.last_arena.as_ref().map(PathBuf::from);
    let arena =
        [level, last, Some(ARENA.into())].into_iter().flatten().find_map(place).unwrap_or(0);
    let bots = ctx.store.finder.list(Kind::Bot).into_iter().map(|file| SeatChoice::Bot(file.name));
    let choices = Vec::from_iter([SeatChoice::Nobody, SeatChoice::Person].into_iter().chain(bots));

    let mut occupants =
        [SeatChoice::Person, SeatChoice::Bot(BOT.into()), SeatChoice::Nobody, SeatChoice::Nobody];
    for (occupant, bot) in occupants.iter_mut().zip(&ctx.preferences.last_seats) {
        let last = bot.clone().map_or(SeatChoice::Person, SeatChoice::Bot);
        *occupant = if choices.contains(&last) { last } else { SeatChoice::Bot(BOT.into()) };
    }
    let preview = Err(Problem::error("no level has two starts"));
    let list = List::new(ROWS);
    let pads = PadSeats::default();
    let mut versus =
        Versus { arenas, arena, choices, occupants, pads, list, preview, naming: None };
    versus.seat_known_pads(ctx);
    versus.load_preview(ctx);
    Box::new(versus)
}

impl Versus {
    fn menu_level(&self) -> Option<&MenuLevel> {
        self.arenas.get(self.arena)
    }

    fn starts(&self) -> usize {
        self.menu_level().map_or(0, MenuLevel::starts).min(limits::PLAYERS)
    }

    /// Returns indices into `occupants` in the order of the game's seats: people first, then bots.
    fn seated(&self) -> Vec<usize> {
        let taken = (0..self.starts()).filter(|&at| self.occupants[at] != SeatChoice::Nobody);
        let (people, bots): (Vec<_>, _) =
            taken.partition(|&at| self.occupants[at] == SeatChoice::Person);
        [people, bots].concat()
    }

    /// Returns each seat's bot by name, or `None` for a person.
    fn bots(&self) -> Vec<Option<String>> {
        let bot = |at: usize| match &self.occupants[at] {
            SeatChoice::Bot(name) => Some(name.clone()),
            _ => None,
        };
        self.seated().into_iter().map(bot).collect()
    }

    /// Returns the seat of the selected row, if a person has it.
    fn selected_person(&self) -> Option<usize> {
        let is_it = |&at: &usize| {
            at + 1 == self.list.selected() && self.occupants[at] == SeatChoice::Person
        };
        self.seated().iter().position(is_it)
    }

    /// Gives the last match's gamepads their seats again, and a seat to the pad that opened the
    /// screen.
    fn seat_known_pads(&mut self, ctx: &Context) {
        for at in (0..limits::PLAYERS).filter(|&at| self.occupants[at] == SeatChoice::Person) {
            self.pads[at] = ctx.pads.of_person(at);
        }
        if let Some(pad) = ctx.pads.in_use()
            && self.seat_of(pad).is_none()
            && let Some(at) = self.free_seat(ctx)
            && self.occupants[at] == SeatChoice::Person
        {
            self.pads[at] = Some(pad);
        }
    }

    fn has_pad(&self, at: usize, ctx: &Context) -> bool {
        self.pads[at].is_some_and(|pad| ctx.pads.is_connected(pad))
    }

    fn seat_of(&self, pad: PadId) -> Option<usize> {
        (0..self.starts()).find(|&at| self.pads[at] == Some(pad))
    }

    /// Returns the selected seat, if it has no gamepad.
    fn selected_free_seat(&self, ctx: &Context) -> Option<usize> {
        (0..self.starts()).find(|&at| at + 1 == self.list.selected() && !self.has_pad(at, ctx))
    }

    /// Returns the first seat that has no gamepad. A person's comes before any other.
    fn free_seat(&self, ctx: &Context) -> Option<usize> {
        let free = (0..self.starts()).filter(|&at| !self.has_pad(at, ctx));
        free.min_by_key(|&at| self.occupants[at] != SeatChoice::Person)
    }

    /// Returns the commands with which the pad in use takes or leaves a seat. They come before
    /// Confirm and Back, which the first seated pad keeps. So a friend who presses twice neither
    /// starts the match nor closes the screen.
    fn seating_commands(&self, ctx: &Context) -> Vec<Command> {
        let Some(pad) = ctx.pads.in_use() else { return Vec::new() };
        match self.seat_of(pad) {
            None => vec![Command::Join],
            Some(at) if (0..at).any(|earlier| self.has_pad(earlier, ctx)) => {
                vec![Command::Join, Command::LeaveSeat]
            }
            Some(_) => Vec::new(),
        }
    }

    fn join(&mut self, ctx: &mut Context) {
        let Some(pad) = ctx.pads.in_use() else { return };
        if self.seat_of(pad).is_some() {
            return;
        }
        let Some(at) = self.selected_free_seat(ctx).or(self.free_seat(ctx)) else {
            return ctx.notify("Every seat in this arena has a gamepad");
        };
        // It may have a seat that this arena has no room for.
        if let Some(hidden) = self.pads.iter().position(|&it| it == Some(pad)) {
            self.vacate(hidden);
        }
        self.occupants[at] = SeatChoice::Person;
        self.pads[at] = Some(pad);
        self.load_preview(ctx);
        ctx.play("select");
    }

    fn leave_seat(&mut self, ctx: &mut Context) {
        if let Some(at) = ctx.pads.in_use().and_then(|pad| self.seat_of(pad)) {
            self.vacate(at);
            self.load_preview(ctx);
            ctx.play("click");
        }
    }

    fn vacate(&mut self, at: usize) {
        self.pads[at] = None;
        // A match needs two players.
        self.occupants[at] = if at < 2 { SeatChoice::Bot(BOT.into()) } else { SeatChoice::Nobody };
    }

    /// Returns a line that invites a friend's gamepad, if there is a seat for one.
    fn invitation(&self, ctx: &Context) -> Option<String> {
        self.free_seat(ctx)?;
        let unseated = ctx.pads.connected().find(|&pad| self.seat_of(pad).is_none());
        // A browser does not show a pad until it is pressed, so there may be more than are known.
        let pad = unseated.or(ctx.pads.connected().next())?;
        let button = PadButton::South.label(ctx.pads.kind(pad));
        Some(format!("To join, press {button} on your own gamepad"))
    }

    /// Whether the player has `peaceful` on, in an arena that is won by outliving the others.
    fn leaves_out_peaceful(&self, ctx: &Context) -> bool {
        let Some(arena) = self.menu_level() else { return false };
        let has = |name| arena.own_mods().any(|own| same_name(own, name));
        ctx.preferences.mods.iter().any(|name| name == PEACEFUL)
            && (has("last_alive") || has("light_cycles"))
            && !has(PEACEFUL)
    }

    /// Says which of the player's mods the match has, or `None` if they have chosen none.
    fn describe_mods(&self, ctx: &Context) -> Option<String> {
        let header = self.preview.as_ref().ok()?.header();
        let is_chosen = |name: &&String| ctx.preferences.mods.iter().any(|it| same_name(it, name));
        let chosen = header.mods.iter().map(|source| &source.name).filter(is_chosen);
        let names = Vec::from_iter(chosen.map(|name| text::label(name)));
        let mut sentences = Vec::new();
        if !names.is_empty() {
            sentences.push(format!("With your mods: {}.", names.join(", ")));
        }
        if self.leaves_out_peaceful(ctx) {
            sentences.push("Peaceful is off here, since someone must crash.".into());
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    fn request(&self, ctx: &Context) -> Option<LoadRequest> {
        let menu_level = self.menu_level()?;
        let seats = self.bots();
        let mut request = menu_level.free_play_request(&ctx.store, &ctx.preferences);
        request.players = seats.len() as u8;
        request.bots = seats.iter().flatten().map(PathBuf::from).collect();
        let has = |name| menu_level.own_mods().any(|own| same_name(own, name));
        if self.leaves_out_peaceful(ctx) {
            request.mods.retain(|name| name != Path::new(PEACEFUL));
            request.settings.retain(|key, _| key.split('.').next() != Some(PEACEFUL));
        }
        // Any added mod may keep the snakes from crashing, and so keep the round from ending.
        let is_timed = has(TIME_LIMIT) || request.mods.contains(&TIME_LIMIT.into());
        let is_turn_based = menu_level.level.as_ref().is_ok_and(|level| level.turn_based);
        if (!request.mods.is_empty() || has(PEACEFUL)) && !is_timed && !is_turn_based {
            request.mods.push(TIME_LIMIT.into());
        }
        if has("last_alive")
            && !has("light_cycles")
            && !request.mods.contains(&"light_cycles".into())
        {
            request.mods.push("light_cycles".into());
            request.settings.insert("light_cycles.delay".into(), Value::Integer(SECONDS_TO_TRAILS));
        }
        Some(request)
    }

    fn load_preview(&mut self, ctx: &Context) {
        if let Some(request) = self.request(ctx) {
            self.preview =
                ctx.store.loader.load_game(&request).game.map(|game| GamePreview::of(game.header));
        }
    }

    fn change(&mut self, step: i8, ctx: &mut Context) {
        let before = (self.arena, self.seated().len());
        match self.list.selected() {
            0 => self.arena = cycle(self.arena, step, self.arenas.len()),
            row if row == ROWS - 1 => {
                let now = usize::from(ctx.preferences.first_to).saturating_sub(1);
                let rounds = cycle(now, step, MAX_ROUNDS) as u8 + 1;
                ctx.change_preferences(|it| it.first_to = rounds);
            }
            row if row <= self.starts() => {
                // A match needs two players, so the first two seats cannot be `Nobody`.
                let choices = &self.choices[usize::from(row <= 2)..];
                let occupant = &mut self.occupants[row - 1];
                let now = choices.iter().position(|choice| choice == occupant).unwrap_or(0);
                *occupant = choices[cycle(now, step, choices.len())].clone();
                self.pads[row - 1] = None;
            }
            _ => return,
        }
        if before != (self.arena, self.seated().len()) || self.preview.is_err() {
            self.load_preview(ctx);
        }
        ctx.play("click");
    }

    fn ask_name(&mut self, ctx: &Context) {
        let Some(person) = self.selected_person() else { return };
        let heading = format!("Who is player {}?", person + 1);
        let prompt = Prompt::new(&heading, "The match and its replays show this name.", "Save");
        self.naming = Some(prompt.with_field(ctx.preferences.person(person), NAME_LIMIT));
    }

    fn save_name(&self, name: &str, ctx: &mut Context) {
        // Any player but the first may have an empty name, and is then shown by number.
        if let Some(person) = self.selected_person().filter(|&it| it > 0 || !name.is_empty()) {
            ctx.change_preferences(|it| it.name_person(person, name));
        }
    }

    fn start(&self, ctx: &mut Context) -> Transition {
        let Some(request) = self.request(ctx) else { return Transition::Stay };
        let arena = request.level.to_str().map(String::from);
        ctx.change_preferences(|it| {
            it.last_arena = arena.clone();
            it.last_seats = self.bots();
        });
        let mut pads = PadSeats::default();
        for (person, at) in self.seated().into_iter().enumerate() {
            if self.has_pad(at, ctx) {
                pads[person] = self.pads[at];
            }
        }
        ctx.pads.set_seats(pads);
        enter(ctx, Route::play(request))
    }

    fn draw_rows(&mut self, ui: &mut Ui, rect: Rect, ctx: &Context) {
        let seated = self.seated();
        let starts = self.starts();
        let has_pad = Vec::from_iter((0..limits::PLAYERS).map(|at| self.has_pad(at, ctx)));
        let height = (rect.h / ROWS as i32).clamp(44, 72);
        self.list.draw(ui, rect, height, |ui, index, row| {
            if index == 0 {
                let (label, value) = row.split_left(80);
                ui.text(label, "Arena", ui.strong());
                let name = self.arenas.get(self.arena).map_or("", MenuLevel::name);
                return ui.stepper(split_right(value, value.w.min(270)).1, name, index);
            }
            let (label, value) = split_right(row, 170);
            let Some(occupant) = self.occupants.get(index - 1) else {
                ui.text(label, "First to", ui.strong());
                return ui.stepper(value, &counted(ctx.preferences.first_to.into(), "win"), index);
            };
            let (dot, label) = label.split_left(34);
            let dot = Rect { w: 22, ..dot }.centered(22, 22);
            match seated.iter().position(|&at| at + 1 == index) {
                Some(seat) => {
                    let player = match occupant {
                        SeatChoice::Bot(name) => Seat::Bot(name.clone()),
                        _ => Seat::Person(ctx.preferences.person(seat).into()),
                    };
                    let name = player.label(seat + 1);
                    ui.circle(dot.center(), 11.0, ui.theme.players[seat]);
                    ui.text(label, &name, ui.fitted(&name, ui.strong(), label.w));
                }
                None => {
                    ui.outline(dot, 11.0, 2.0, ui.theme.border);
                    ui.text(label, &format!("Seat {index}"), ui.body().colored(ui.theme.muted));
                }
            }
            match occupant {
                _ if index > starts => ui.text(value, "No room here", ui.small().centered()),
                SeatChoice::Nobody => ui.stepper(value, "Nobody", index),
                SeatChoice::Person if has_pad[index - 1] => ui.stepper(value, "Gamepad", index),
                SeatChoice::Person => ui.stepper(value, "Person", index),
                SeatChoice::Bot(_) => ui.stepper(value, "Bot", index),
            }
        });
    }

    fn draw_arena(&mut self, ui: &mut Ui, rect: Rect, ctx: &Context) {
        let about_mods = self.describe_mods(ctx);
        ui.panel(rect);
        let starts = self.starts();
        let preview = match &mut self.preview {
            Ok(preview) => preview,
            Err(problem) => {
                return ui.problem(rect.inset(22, 16), "This match cannot start", problem);
            }
        };
        let (rest, foot) = split_bottom(ui.inside(rect), ui.tappable(48));
        let (picture, words) = split_bottom(rest, if ui.is_compact() { 102 } else { 124 });
        preview.draw(ui, picture);
        let header = preview.header();
        let (facts, description) = words.split_top(6).1.split_top(42);
        let mut known =
            vec![if starts > 2 { format!("Up to {starts} players") } else { "For two".into() }];
        known.extend(header.mods.iter().map(|source| text::label(&source.name)));
        known.extend(describe::traits(&header.level));
        ui.facts(facts, &known);
        match about_mods {
            Some(words) => ui.paragraph(description, &words, ui.small().colored(ui.theme.accent)),
            None => ui.paragraph(description, &header.level.description, ui.small()),
        };
        let (name, button) = split_right(foot, 150);
        let style = ui.fitted(&header.level.name, ui.heading(), name.w - 10);
        ui.text(split_right(name, 10).0, &header.level.name, style);
        ui.button(button, "Start", ClickTarget::Command(Command::Confirm), Emphasis::Primary);
    }
}

impl Screen for Versus {
    fn title(&self) -> String {
        self.menu_level()
            .map_or("Match".into(), |menu_level| format!("Match - {}", menu_level.name()))
    }

    fn commands(&self, ctx: &Context) -> ActiveCommands {
        match &self.naming {
            Some(prompt) => prompt.commands(),
            None => ActiveCommands::new(self.seating_commands(ctx))
                .with(ActiveCommands::menu().iter())
                .with([Command::OpenMods, Command::NamePlayer]),
        }
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if let Some(prompt) = &mut self.naming {
            if let Some(is_saved) = prompt.handle(event)
                && let Some(prompt) = self.naming.take()
                && is_saved
            {
                self.save_name(prompt.text().unwrap_or_default(), ctx);
            }
            return Transition::Stay;
        }
        match (event, event.pressed(), event.sideways()) {
            (_, Some(Command::Back), _) => return Transition::Pop,
            (_, Some(Command::Confirm), _) => return self.start(ctx),
            (_, Some(Command::OpenMods), _) => return enter(ctx, Route::Mods),
            (_, Some(Command::NamePlayer), _) => self.ask_name(ctx),
            (_, Some(Command::Join), _) => self.join(ctx),
            (_, Some(Command::LeaveSeat), _) => self.leave_seat(ctx),
            (_, _, Some(step)) => self.change(step, ctx),
            (Event::Click(ClickTarget::Adjust(row, step)), ..) => {
                self.list.select(row);
                self.change(step, ctx);
            }
            _ if self.list.handle(event, ctx) == Some(ListEvent::Chosen) => self.ask_name(ctx),
            _ => {}
        }
        Transition::Stay
    }

    fn update(&mut self, elapsed: Duration, ctx: &mut Context) -> Transition {
        if let Ok(preview) = &mut self.preview {
            preview.update(elapsed, ctx);
        }
        Transition::Stay
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        let mut hints =
            vec![Hint::new(Command::Confirm, "Start").keys_only(), Hint::sideways("Change")];
        if self.selected_person().is_some() {
            hints.push(Hint::new(Command::NamePlayer, "Name"));
        }
        hints.push(Hint::new(Command::OpenMods, "Mods"));
        match self.seating_commands(ctx)[..] {
            [] => hints.push(Hint::back()),
            [join] => hints.extend([Hint::new(join, "Join"), Hint::back()]),
            [.., leave] => hints.push(Hint::new(leave, "Leave your seat")),
        }
        let content = match self.invitation(ctx) {
            Some(invitation) => {
                let (bar, content) = ui.page_with_bar("Match", &hints);
                ui.text(bar, &invitation, ui.small().right());
                content
            }
            None => ui.page("Match", &hints),
        };
        let (rows, arena) = ui.panes(content, (47, 48));
        self.draw_rows(ui, rows, ctx);
        self.draw_arena(ui, arena, ctx);
        if let Some(prompt) = &self.naming {
            prompt.draw(ui);
        }
    }

    /// Reloads the preview, because other mods may have been chosen.
    fn resume(&mut self, _: Option<ScreenResult>, ctx: &mut Context) {
        self.load_preview(ctx);
    }
}
