//! The keys of a game, and what it shows.

use super::game::{Phase, Play, beats};
use super::result;
use super::round::Round;
use super::source::GameSource;
use crate::app::export::Export;
use crate::app::stage::{Asked, Banner, Painter, Show, save, save_hints};
use crate::app::widgets::Hint;
use crate::app::{
    Action, Context, Event, Key, Point, Route, Screen, Spot, Transition, Ui, describe,
};
use crate::engine::{Dir, Goal, Input, limits};
use crate::replay::{Header, Replay};
use crate::store::Request;
use crate::text::printable;
use std::time::Duration;

/// The end of a game takes no key for this long, so that a late turn chooses nothing.
const LAST_GASP: Duration = Duration::from_millis(700);
/// A step that has no clock still takes a moment to draw.
const LONGEST_GLIDE: Duration = Duration::from_millis(400);

/// The people, in the order in which their usual keys lie on a keyboard.
const LEFT_TO_RIGHT: [usize; limits::PLAYERS] = [1, 2, 0, 3];

const WATCH: Key = Key::Char('v');
const RACE: Key = Key::Char('g');
const RACE_BEST: Key = Key::Char('b');
const EXPORT: Key = Key::Char('e');
const HALL_OF_FAME: Key = Key::Char('h');

pub struct PlayScreen {
    play: Play,
    next_level: Option<Request>,
    painter: Painter,
    /// Of the canvas, as last drawn.
    width: i32,
}

impl PlayScreen {
    pub fn new(play: Play, ctx: &Context) -> Self {
        let next_level = play.source.next_level(&ctx.store);
        Self { play, next_level, painter: Painter::default(), width: 1 }
    }

    fn is_settled(&self) -> bool {
        matches!(self.play.phase, Phase::Over(since) if since >= LAST_GASP)
    }

    fn has_won(&self) -> bool {
        self.play.frame().is_some_and(result::is_won)
    }

    fn level_to_go_on_to(&self) -> Option<&Request> {
        self.next_level.as_ref().filter(|_| self.has_won())
    }

    /// Races in this same screen, so that `--record` and `--pace` go on applying.
    fn race(&mut self, replay: Replay, ctx: &mut Context) {
        self.play.source = GameSource::race(&replay.header, &ctx.store);
        self.play.set_ghost(replay);
        self.play.restart(ctx);
    }

    fn race_best(&mut self, ctx: &mut Context) {
        let Some(path) = self.play.best.as_ref().and_then(|best| ctx.store.replay_of(best)) else {
            return;
        };
        match ctx.store.load_replay(&path) {
            Ok(replay) => self.race(replay, ctx),
            Err(problem) => ctx.warn(problem),
        }
    }

    fn choose_after_game(&mut self, key: Key, ctx: &mut Context) -> Transition {
        let Some(round) = &self.play.round else { return Transition::Stay };
        let path = self.play.recording.path();
        let name = path.and_then(|path| path.file_stem()?.to_str());
        let name = name.unwrap_or(&round.header().level_id);
        match (key, self.level_to_go_on_to(), &self.play.honour) {
            (Key::Enter | Key::Space, Some(next), _) => {
                (self.play.source, self.play.ghost) =
                    (GameSource::files(next.clone(), false, &ctx.store), None);
                self.next_level = self.play.source.next_level(&ctx.store);
                self.play.restart(ctx);
            }
            (Key::Enter | Key::Space, None, _) => self.play.restart(ctx),
            (WATCH, ..) => {
                // The file may have gone, or have been a pipe.
                return Transition::Push(
                    match path.filter(|it| ctx.store.load_replay(it).is_ok()) {
                        Some(path) => Route::Watch(path.into()),
                        None => Route::WatchUnsaved(round.replay().into()),
                    },
                );
            }
            (RACE, ..) => self.race(round.replay(), ctx),
            (RACE_BEST, ..) => self.race_best(ctx),
            (EXPORT, ..) => {
                self.play.page = None;
                self.play.was_exported |= ctx.export.job().is_none();
                ctx.make_gif(round.replay(), name);
            }
            (HALL_OF_FAME, _, Some(honour)) if ctx.has_menus => {
                return Transition::Push(Route::NameEntry(
                    honour.contest.clone().into(),
                    honour.entry.clone(),
                ));
            }
            (HALL_OF_FAME, _, None) if ctx.has_menus => {
                return Transition::Push(Route::HallOfFame);
            }
            (Key::Escape, ..) => return Transition::Pop,
            _ if round.session.was_refused() => {}
            _ => self.play.page = save(key, || round.replay(), name, ctx).or(self.play.page.take()),
        }
        Transition::Stay
    }

    fn action(&self, key: Key, ctx: &Context) -> Option<Action> {
        match ctx.bindings.action(key, self.play.round.as_ref().map_or(1, Round::people))? {
            Action::Named(person, slot) => {
                let name = self.play.frame()?.controls.named.get(slot)?;
                Some(Action::Player(person, Input::Named(*name)))
            }
            Action::Undo if !self.play.is_turn_based() => None,
            action => Some(action),
        }
    }

    /// The question, unless the game is paused over it.
    fn asked(&self) -> Option<Asked<'_>> {
        let question = self.play.question().filter(|_| self.play.phase != Phase::Paused)?;
        Some(Asked { question, marked: Some(self.play.asking.selected), is_open: true })
    }

    /// Tells whether the event was for the question.
    fn choose(&mut self, event: Event, ctx: &mut Context) -> bool {
        let Some(count) = self.asked().map(|it| it.question.options.len()) else { return false };
        let key = event.key();
        let action = key.and_then(|key| self.action(key, ctx));
        let asking = &mut self.play.asking;
        let is_late = asking.is_fresh() && (action.is_some() || key.is_none());
        let picked = match (event, action, key) {
            (Event::Hover(Spot::Row(index)), ..) => {
                asking.selected = index;
                return true;
            }
            (_, Some(Action::Player(0, Input::Turn(dir))), _)
            | (_, None, Some(Key::Arrow(dir))) => {
                let step = if matches!(dir, Dir::Up | Dir::Left) { count - 1 } else { 1 };
                if !is_late {
                    asking.selected = (asking.selected + step) % count;
                    ctx.play("click");
                }
                return true;
            }
            (Event::Click(Spot::Row(index)), ..) => index,
            (_, Some(Action::Player(0, Input::Action)), _) | (_, None, Some(Key::Enter)) => {
                asking.selected
            }
            (_, None, Some(Key::Char(digit @ '1'..='9'))) => digit as usize - '1' as usize,
            // A terminal gives every digit as the number pad's.
            (_, None | Some(Action::Player(..)), Some(Key::Pad(digit @ 1..))) => digit as usize - 1,
            (_, action, _) => return matches!(action, Some(Action::Player(..))),
        };
        if is_late {
            // Someone who is still hammering the action key has not read the question.
            asking.age = Duration::ZERO;
        } else if !matches!(event, Event::Key { repeat: true, .. }) {
            self.play.answer(picked, ctx);
        }
        true
    }

    fn press(&mut self, key: Key, ctx: &mut Context) -> Transition {
        let action = self.action(key, ctx);
        let play = &mut self.play;
        match (play.phase, action, key) {
            (_, Some(Action::Restart), _) => play.restart(ctx),
            (_, Some(Action::Debug), _) => play.stage.shows_overlay ^= true,
            (_, Some(Action::Undo), _) => play.undo(ctx),
            (Phase::Over(since), ..) if since < LAST_GASP => {}
            (Phase::Over(_), ..) => return self.choose_after_game(key, ctx),
            (Phase::Running | Phase::CountIn(_), Some(Action::Pause), _)
            | (Phase::Running | Phase::CountIn(_), _, Key::Escape) => play.pause(),
            (_, _, Key::Escape) => return Transition::Pop,
            (_, Some(Action::Pause), _)
            | (Phase::Paused | Phase::Held, _, Key::Enter | Key::Space) => play.resume(ctx),
            (_, Some(Action::Step), _) => play.step(ctx),
            (_, Some(Action::Player(person, input)), _) => play.press(person, input, ctx),
            (Phase::Ready, _, RACE_BEST) => self.race_best(ctx),
            _ => {}
        }
        Transition::Stay
    }

    fn banner(&self, ctx: &Context) -> Option<Banner> {
        let round = self.play.round.as_ref()?;
        let restart = ctx.bindings.key(Action::Restart);
        if self.play.phase == Phase::Paused {
            let choices = vec![
                Hint::new(Key::Enter, "Resume"),
                Hint::new(restart, "Restart"),
                Hint::new(Key::Escape, "Leave"),
            ];
            // The card covers the hints, and a finger has no other way to these.
            let extras = [(Action::Step, "Step"), (Action::Debug, "Debug")]
                .map(|(action, label)| Hint::new(ctx.bindings.key(action), label));
            let extras = if ctx.device.has_touch { extras.into() } else { Vec::new() };
            return Some(Banner { heading: "Paused".into(), choices, extras, ..Banner::default() });
        }
        let frame = round.frame().filter(|_| self.is_settled())?;
        let mut banner = result::banner(round, frame, self.play.honour.as_ref());
        let has_other_best =
            self.play.best.is_some() && self.play.honour.as_ref().is_none_or(|it| it.place > 0);
        let goes_on = self.level_to_go_on_to().is_some();
        let hall = if self.play.honour.is_some() { "Put your name up" } else { "Hall of fame" };
        let choices = [
            (true, Key::Enter, if goes_on { "Next level" } else { "Play again" }),
            (self.play.is_turn_based(), ctx.bindings.key(Action::Undo), "Undo"),
            (goes_on, restart, "Play again"),
            (true, WATCH, "Watch it"),
            (true, RACE, "Race it"),
            (has_other_best, RACE_BEST, "Race your best"),
            (true, EXPORT, "Make a GIF"),
            (ctx.has_menus, HALL_OF_FAME, hall),
            (true, Key::Escape, "Leave"),
        ];
        banner.choices = choices
            .iter()
            .filter(|it| it.0)
            .map(|&(_, key, label)| Hint::new(key, label))
            .collect();
        banner.extras = save_hints(ctx);
        banner.footnote = self
            .play
            .unranked()
            .map(|kind| format!("{kind} game sets no record."))
            .unwrap_or_default();
        let saved = match &ctx.export {
            Export::Saved(gif) if self.play.was_exported => Some(gif.as_path()),
            _ => self.play.recording.path(),
        };
        banner.file = match self.play.page.as_deref().or(saved) {
            _ if ctx.device.is_page => String::new(),
            Some(path) => printable(&format!("Saved as {}", path.display())),
            None => "This game could not be saved.".into(),
        };
        Some(banner)
    }

    fn status_line(&self, round: &Round) -> String {
        match (self.play.phase, self.play.problem()) {
            _ if self.play.is_preparing() && !self.play.is_undoing() => "Loading...".into(),
            _ if self.asked().is_some() => String::new(),
            (Phase::Held, _) => format!("Paused at tick {}", round.session.last_tick()),
            (Phase::Running | Phase::CountIn(_), Some(problem)) => problem.to_string(),
            _ => String::new(),
        }
    }

    fn caption(&self, round: &Round, ctx: &Context) -> String {
        let level = &round.header().level;
        let question = round.frame().and_then(|frame| frame.question.as_ref());
        let answer = question.zip(self.play.asking.answer).map(|(it, index)| &it.options[index]);
        if let Some(answer) = answer.filter(|_| self.play.phase == Phase::Running)
            && self.play.is_turn_based()
        {
            return format!("Move to go on with “{}”", printable(answer));
        }
        let about = match level.rules.goal {
            _ if self.asked().is_some() => return String::new(),
            _ if self.play.phase != Phase::Ready || self.play.stage.shows_overlay => {
                return String::new();
            }
            Goal::Endless => printable(&level.description),
            _ if !level.description.is_empty() => printable(&level.description),
            _ => describe::goal(level),
        };
        let start = match round.people() {
            _ if !ctx.device.has_touch => "",
            0 | 1 => "Swipe to start.",
            _ => "Each player swipes on their own side.",
        };
        format!("{about}\n{start}").trim().into()
    }

    fn hints(&self, ctx: &Context) -> Vec<Hint> {
        let hint = |action, label| Hint::new(ctx.bindings.key(action), label);
        let steer =
            |person, label: &str| Hint::several(&ctx.bindings.steering(person), label).keys_only();
        let leave = Hint::new(Key::Escape, "Leave");
        let Some(round) = &self.play.round else { return vec![leave] };
        let seats: Vec<usize> = round.game.people().collect();
        let people = left_to_right(round);
        // The second set, with Space, is the handier for one alone.
        let sets = if seats.len() == 1 { vec![1] } else { people.clone().collect() };
        let actions = actions(round).into_iter().map(|(slot, input)| {
            let bound = |set| slot.map_or(Action::Player(set, input), |it| Action::Named(set, it));
            let keys: Vec<Key> = sets.iter().map(|&set| ctx.bindings.key(bound(set))).collect();
            Hint::several(&keys, describe::label(input.name())).keys_only()
        });
        let can_undo = self.play.is_turn_based() && round.session.last_tick() > 0;
        let undo = can_undo.then(|| hint(Action::Undo, "Undo"));
        let best = self.play.best.as_ref().map(|_| Hint::new(RACE_BEST, "Race your best"));
        let (restart, debug) = (hint(Action::Restart, "Restart"), hint(Action::Debug, "Debug"));
        match self.play.phase {
            phase if self.asked().is_some() => {
                let choose = Hint::several(&[Dir::Up, Dir::Down].map(Key::Arrow), "Choose");
                let keys = [choose.keys_only(), Hint::new(Key::Enter, "Answer").keys_only()];
                let out =
                    if phase == Phase::Running { hint(Action::Pause, "Pause") } else { leave };
                keys.into_iter().chain(undo).chain([restart, out]).collect()
            }
            Phase::Ready if seats.len() > 1 => {
                // A small window has room for four sets of keys, and for nothing else.
                let word = if seats.len() == 2 { "Player " } else { "P" };
                let sets =
                    people.map(|person| steer(person, &format!("{word}{}", seats[person] + 1)));
                sets.chain((seats.len() < 4 || ctx.device.has_touch).then_some(leave)).collect()
            }
            Phase::Ready => {
                [steer(0, "Start")].into_iter().chain(actions).chain(best).chain([leave]).collect()
            }
            Phase::Held | Phase::Paused => {
                let rest = [hint(Action::Step, "Step"), debug, restart, leave];
                [hint(Action::Pause, "Resume")].into_iter().chain(undo).chain(rest).collect()
            }
            Phase::Over(_) if self.play.problem().is_some() => undo
                .into_iter()
                .chain([restart, Hint::new(WATCH, "Watch it"), debug, leave])
                .collect(),
            Phase::Over(_) => Vec::from_iter(undo.filter(|_| !self.is_settled())),
            Phase::Running | Phase::CountIn(_) => actions
                .chain(undo)
                .chain([hint(Action::Pause, "Pause"), restart, hint(Action::Mute, "Mute")])
                .collect(),
        }
    }

    /// Several people share the screen in strips.
    fn person_at(&self, point: Point) -> usize {
        let people: Vec<usize> = self.play.round.iter().flat_map(left_to_right).collect();
        let strip = point.x.clamp(0, self.width - 1) * people.len() as i32 / self.width;
        people.get(strip as usize).copied().unwrap_or(0)
    }

    fn glide(&self) -> f32 {
        let length = self.play.tick_length().min(LONGEST_GLIDE);
        self.play.since_tick.min(length).div_duration_f32(length)
    }
}

fn left_to_right(round: &Round) -> impl Iterator<Item = usize> + Clone + use<> {
    let people = round.people();
    LEFT_TO_RIGHT.into_iter().filter(move |&person| person < people)
}

/// The actions that mods take from people, each with its place among the named ones.
fn actions(round: &Round) -> Vec<(Option<usize>, Input)> {
    let Some(frame) = round.frame().filter(|_| round.people() > 0) else { return Vec::new() };
    let slots = [None].into_iter().chain((0..).map(Some));
    slots.zip(frame.controls.actions()).skip((!frame.controls.uses_plain).into()).collect()
}

impl Screen for PlayScreen {
    fn title(&self) -> String {
        let name = self.play.round.as_ref().map_or("Play", |round| &round.header().level.name);
        let state = match self.play.phase {
            _ if self.play.problem().is_some() => " (error)",
            _ if self.play.is_preparing() => " (loading)",
            _ if self.asked().is_some() => " (question)",
            Phase::Ready => " (ready)",
            Phase::Paused | Phase::Held => " (paused)",
            Phase::Over(_) if self.is_settled() && self.has_won() => " (won)",
            Phase::Over(_) if self.is_settled() => " (game over)",
            _ => "",
        };
        format!("{name}{state}")
    }

    fn status(&self) -> String {
        let ended = self.play.round.as_ref().filter(|_| matches!(self.play.phase, Phase::Over(_)));
        match (self.play.problem(), ended.and_then(|round| Some((round, round.frame()?)))) {
            (Some(problem), _) => problem.to_string(),
            (None, Some((round, frame))) => {
                let Banner { heading, detail, figures, .. } = result::banner(round, frame, None);
                let figures = figures.iter().map(|(label, value)| format!("{label}: {value}"));
                let parts =
                    [heading, detail].into_iter().chain(figures).filter(|it| !it.is_empty());
                parts.collect::<Vec<_>>().join(". ").replace("!.", "!")
            }
            (None, None) => self.asked().map_or(self.title(), |Asked { question, .. }| {
                let options = (1..).zip(&question.options).map(|(at, it)| format!(" {at}: {it}."));
                question.title.to_string() + &options.collect::<String>()
            }),
        }
    }

    fn header(&self) -> Option<&Header> {
        self.play.round.as_ref().map(Round::header)
    }

    fn replay(&self) -> Option<Replay> {
        self.play.replay()
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if self.choose(event, ctx) {
            return Transition::Stay;
        }
        match event {
            Event::Key { key, repeat: false, .. } => return self.press(key, ctx),
            Event::Key { key, .. } if key == ctx.bindings.key(Action::Step) => self.play.step(ctx),
            Event::Key { key, .. } if key == ctx.bindings.key(Action::Undo) => self.play.undo(ctx),
            Event::Swipe { dir, from, is_first } if is_first || !self.play.is_turn_based() => {
                self.play.press(self.person_at(from), Input::Turn(dir), ctx)
            }
            Event::Click(Spot::Action(person, input)) => self.play.press(person, input, ctx),
            Event::FocusLost => self.play.pause(),
            Event::MouseMove(_) if self.play.stage.shows_overlay => ctx.redraw(),
            _ => {}
        }
        Transition::Stay
    }

    fn update(&mut self, elapsed: Duration, ctx: &mut Context) -> Transition {
        self.play.update(elapsed, ctx);
        Transition::Stay
    }

    fn next_update(&self) -> Option<Duration> {
        let loading = self.play.is_preparing().then_some(Duration::ZERO);
        [loading, self.play.until_tick()].into_iter().flatten().min()
    }

    fn is_moving(&self) -> bool {
        let is_counting =
            matches!(self.play.phase, Phase::CountIn(_) | Phase::Over(_)) && !self.is_settled();
        is_counting || self.glide() < 1.0 || self.play.stage.is_moving()
    }

    fn on_show(&self, ctx: &Context) -> Option<Show<'_>> {
        let play = &self.play;
        // While the last good game is played on, the error shrinks to a line.
        let problem =
            play.problem().filter(|_| !matches!(play.phase, Phase::Running | Phase::CountIn(_)));
        let show = Show { problem, hints: self.hints(ctx), ..Show::default() };
        let Some(round) = &play.round else { return Some(show) };
        let frame = round.frame();
        Some(Show {
            frame,
            ghost: play.ghost.as_ref().and_then(|ghost| ghost.frame()),
            title: &round.header().level.name,
            best: play.best.as_ref().map(|best| best.score),
            glide: self.glide(),
            steering: std::array::from_fn(|seat| {
                play.presses[seat].coming_turn(frame?.player_snakes().get(seat)?)
            }),
            followed: round.game.people().next().unwrap_or(0),
            banner: self.banner(ctx),
            status: self.status_line(round),
            caption: self.caption(round, ctx),
            question: self.asked(),
            people: left_to_right(round).collect(),
            action_buttons: match ctx.device.has_touch {
                true => actions(round).into_iter().map(|(_, input)| input).collect(),
                false => Vec::new(),
            },
            countdown: if let Phase::CountIn(left) = play.phase { Some(beats(left)) } else { None },
            overlay: play.stage.overlay(&round.session),
            ..show
        })
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        self.width = ui.canvas.bounds().w.max(1);
        let mut painter = std::mem::take(&mut self.painter);
        self.on_show(ctx)
            .into_iter()
            .for_each(|show| painter.draw(ui, &show, &self.play.stage, ctx));
        self.painter = painter;
    }

    fn leave(&mut self, ctx: &mut Context) {
        self.play.leave(ctx);
    }
}
