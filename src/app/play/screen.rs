//! The keys of a game, and what it shows.

use super::card::Onward;
use super::game::{Phase, Play, beats};
use super::hints::actions;
use super::round::Round;
use super::{result, seats};
use crate::app::stage::{Asked, Banner, Painter, Show};
use crate::app::{Action, Context, Event, Key, Point, Screen, Spot, Transition, Ui};
use crate::engine::{Dir, Input};
use crate::frame::Frame;
use crate::replay::{Header, Replay};
use std::time::Duration;

/// The end of a game takes no key for this long, so that a late turn chooses nothing.
const LAST_GASP: Duration = Duration::from_millis(700);

pub const RACE: Key = Key::Char('g');
pub const RACE_BEST: Key = Key::Char('b');

pub struct PlayScreen {
    pub(super) play: Play,
    pub(super) onward: Option<Onward>,
    /// Among the card's choices.
    pub(super) selected: usize,
    /// It has led to an ending, and closes with that.
    pub(super) is_done: bool,
    pub(super) painter: Painter,
    /// Of the canvas, as last drawn.
    width: i32,
}

impl PlayScreen {
    pub fn new(play: Play, ctx: &Context) -> Self {
        let onward = Onward::of(&play.source, &ctx.store);
        Self { play, onward, selected: 0, is_done: false, painter: Painter::default(), width: 1 }
    }

    pub(super) fn is_settled(&self) -> bool {
        matches!(self.play.phase, Phase::Over(since) if since >= LAST_GASP)
    }

    pub(super) fn action(&self, key: Key, ctx: &Context) -> Option<Action> {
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
    pub(super) fn asked(&self) -> Option<Asked<'_>> {
        let question = self.play.question().filter(|_| self.play.phase != Phase::Paused)?;
        Some(Asked { question, marked: Some(self.play.asking.selected), is_open: true })
    }

    /// Tells whether the event was for the question.
    fn choose(&mut self, event: Event, ctx: &mut Context) -> bool {
        let Some(count) = self.asked().map(|it| it.question.options.len()) else { return false };
        let key = event.key();
        let action = key.and_then(|key| self.action(key, ctx));
        let asking = &mut self.play.asking;
        // A terminal gives every digit as the number pad's.
        let is_digit = !ctx.has_menus && matches!(key, Some(Key::Pad(_)));
        let is_late = asking.is_fresh() && !is_digit && (action.is_some() || key.is_none());
        let picked = match (event, action, key) {
            (Event::Hover(Spot::Row(index)), ..) => {
                asking.selected = index;
                return true;
            }
            (_, None | Some(Action::Player(..)), Some(Key::Pad(digit @ 1..))) => digit as usize - 1,
            (_, Some(Action::Player(_, Input::Turn(dir))), _)
            | (_, None, Some(Key::Arrow(dir))) => {
                let step = if matches!(dir, Dir::Up | Dir::Left) { count - 1 } else { 1 };
                if !is_late {
                    asking.selected = (asking.selected + step) % count;
                    ctx.play("click");
                }
                return true;
            }
            (Event::Click(Spot::Row(index)), ..) => index,
            (_, Some(Action::Player(_, Input::Action)), _) | (_, None, Some(Key::Enter)) => {
                asking.selected
            }
            (_, None, Some(Key::Char(digit @ '1'..='9'))) => digit as usize - '1' as usize,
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
            (_, None, Key::Tab) if play.source.is_test() => return Transition::Pop,
            (Phase::Over(since), ..) if since < LAST_GASP => {}
            (Phase::Over(_), ..) => return self.choose_after_game(key, ctx),
            (Phase::Running | Phase::CountIn(_), Some(Action::Pause), _)
            | (Phase::Running | Phase::CountIn(_), _, Key::Escape) => play.pause(),
            (_, _, Key::Escape) => return Transition::Pop,
            (_, Some(Action::Pause), _)
            | (Phase::Paused | Phase::Held, _, Key::Enter | Key::Space) => play.resume(ctx),
            (_, Some(Action::Step), _) => play.step(ctx),
            (_, _, Key::Enter | Key::Space) if play.awaits_count_in() => play.count_in(ctx),
            (_, Some(Action::Player(set, input)), _) => play.press(set, input, ctx),
            (Phase::Ready, ..) if play.source.is_test() || play.standings.is_some() => {}
            (Phase::Ready, _, RACE) if play.race.as_ref().is_none_or(|it| !it.is_chosen) => {
                play.toggle_ghost(ctx)
            }
            (Phase::Ready, _, RACE_BEST) => self.race_best(ctx),
            _ => {}
        }
        Transition::Stay
    }

    fn result(&self) -> Option<Banner> {
        let round =
            self.play.round.as_ref().filter(|_| matches!(self.play.phase, Phase::Over(_)))?;
        Some(result::banner(&self.play, round, round.frame()?))
    }

    /// Several people share the screen in strips, as they would a keyboard.
    fn set_at(&self, point: Point, ctx: &Context) -> usize {
        let people = Vec::from_iter(self.play.round.iter().flat_map(|it| seats::people(it, ctx)));
        let strip = point.x.clamp(0, self.width - 1) * people.len() as i32 / self.width;
        people.get(strip as usize).map_or(0, |&(set, _)| set)
    }
}

impl Screen for PlayScreen {
    fn title(&self) -> String {
        let name = self.play.round.as_ref().map_or("Play", |round| &round.header().level.name);
        let state = match self.play.phase {
            _ if self.play.problem().is_some() => " (error)",
            _ if self.play.is_preparing() => " (loading)",
            _ if self.asked().is_some() => " (question)",
            Phase::Ready => " (ready)",
            Phase::CountIn(_) => " (get set)",
            Phase::Paused | Phase::Held => " (paused)",
            Phase::Over(_) if self.is_settled() && self.play.frame().is_some_and(Frame::is_won) => {
                " (won)"
            }
            Phase::Over(_) if self.is_settled() => " (game over)",
            _ => "",
        };
        let daily =
            if self.header().is_some_and(|it| it.daily.is_some()) { "Daily game: " } else { "" };
        // What was at stake, beyond the level itself.
        let has_stakes = self.play.race.is_some()
            || self.play.standings.is_some()
            || self.header().is_some_and(|header| header.trial().is_some());
        match self.result().filter(|_| has_stakes && state == " (won)") {
            Some(result) => {
                format!("{name} (won: {})", result.heading.trim_end_matches('!').to_lowercase())
            }
            None => format!("{daily}{name}{state}"),
        }
    }

    fn status(&self) -> String {
        match (self.play.problem(), self.result()) {
            (Some(problem), _) => problem.to_string(),
            (None, Some(Banner { heading, detail, figures, news, .. })) => {
                let figures = figures.iter().map(|(label, value)| format!("{label}: {value}"));
                let parts = [heading, detail]
                    .into_iter()
                    .chain(figures)
                    .chain(news.into_iter().map(|it| it.0))
                    .filter(|it| !it.is_empty());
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
        match self.through_card(event, ctx) {
            Event::Key { key, repeat: false, .. } => return self.press(key, ctx),
            Event::Key { key, .. } if key == ctx.bindings.key(Action::Step) => self.play.step(ctx),
            Event::Key { key, .. } if key == ctx.bindings.key(Action::Undo) => self.play.undo(ctx),
            Event::Swipe { dir, from, is_first } if is_first || !self.play.is_turn_based() => {
                self.play.press(self.set_at(from, ctx), Input::Turn(dir), ctx)
            }
            Event::Click(Spot::Action(set, input)) => self.play.press(set, input, ctx),
            Event::FocusLost => self.play.pause(),
            Event::MouseMove(_) if self.play.stage.shows_overlay => ctx.redraw(),
            _ => {}
        }
        Transition::Stay
    }

    fn update(&mut self, elapsed: Duration, ctx: &mut Context) -> Transition {
        self.play.update(elapsed, ctx);
        if self.is_done { Transition::Pop } else { Transition::Stay }
    }

    fn next_update(&self) -> Option<Duration> {
        let loading = self.play.is_preparing().then_some(Duration::ZERO);
        [loading, self.play.until_tick()].into_iter().flatten().min()
    }

    fn is_moving(&self) -> bool {
        let is_counting =
            matches!(self.play.phase, Phase::CountIn(_) | Phase::Over(_)) && !self.is_settled();
        is_counting || self.play.glide() < 1.0 || self.play.stage.is_moving()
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
            ghost: play.race.as_ref().and_then(|race| race.frame()),
            hud: self.hud(round),
            race: play.race.as_ref().zip(frame).map(|(race, frame)| {
                let (gap, tone) = race.gap(frame);
                (race.label(), gap, tone)
            }),
            glide: play.glide(),
            lead: std::array::from_fn(|seat| {
                if round.game.bots[seat].is_none() { play.lead(ctx) } else { 0.0 }
            }),
            tags: self.tags(round, ctx),
            steering: play.steering(),
            followed: round.game.people().next().unwrap_or(0),
            banner: self.banner(ctx),
            status: self.status_line(round),
            caption: self.caption(round, ctx),
            question: self.asked(),
            people: seats::people(round, ctx),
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
        self.play.recording.finish();
    }
}
