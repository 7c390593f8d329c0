//! The screen of a game, and what each key does there.

use super::choices::NextStep;
use super::game::{Phase, Play};
use super::round::Round;
use super::seats;
use crate::engine::{Dir, Input};
use crate::replay::{Header, Replay};
use crate::screens::stage::{GameView, Painter, QuestionView};
use crate::screens::{Context, Screen, ScreenResult, Transition};
use crate::store::LoadRequest;
use crate::ui::{Action, ClickTarget, Event, Key, Point, Ui};
use std::path::Path;
use std::time::Duration;

/// The end of a game takes no key for this long, so that a late turn chooses nothing.
const SETTLING: Duration = Duration::from_millis(700);

pub const RACE: Key = Key::Char('g');
pub const RACE_BEST: Key = Key::Char('b');

pub struct PlayScreen {
    pub(super) play: Play,
    pub(super) next_step: Option<NextStep>,
    /// Which of the card's choices Enter takes.
    pub(super) selected: usize,
    /// Set once it has opened the ending, after which it closes.
    pub(super) is_done: bool,
    pub(super) painter: Painter,
    canvas_width: i32,
}

impl PlayScreen {
    pub fn new(play: Play, ctx: &Context) -> Self {
        let next_step = NextStep::of(&play.source, &ctx.store);
        Self {
            play,
            next_step,
            selected: 0,
            is_done: false,
            painter: Painter::default(),
            canvas_width: 1,
        }
    }

    /// Whether the game has been over for long enough to show its card.
    pub(super) fn is_settled(&self) -> bool {
        matches!(self.play.phase, Phase::Over(since) if since >= SETTLING)
    }

    pub(super) fn action(&self, key: Key, ctx: &Context) -> Option<Action> {
        match ctx
            .bindings
            .action(key, self.play.rounds.current.as_ref().map_or(1, Round::people))?
        {
            Action::Named(person, slot) => {
                let name = self.play.frame()?.controls.named.get(slot)?;
                Some(Action::Player(person, Input::Named(*name)))
            }
            Action::Undo if !self.play.is_turn_based() => None,
            action => Some(action),
        }
    }

    /// The question, unless the game is paused over it.
    pub(super) fn asked(&self) -> Option<QuestionView<'_>> {
        let question = self.play.question().filter(|_| self.play.phase != Phase::Paused)?;
        Some(QuestionView {
            question,
            marked: Some(self.play.input.answer.selected),
            is_open: true,
        })
    }

    /// Tells whether the event was for the question.
    fn handle_question(&mut self, event: Event, ctx: &mut Context) -> bool {
        let Some(count) = self.asked().map(|it| it.question.options.len()) else { return false };
        let key = event.key();
        let action = key.and_then(|key| self.action(key, ctx));
        let asking = &mut self.play.input.answer;
        // A terminal gives every digit as the number pad's, which would count as steering.
        let is_digit = ctx.is_terminal && matches!(key, Some(Key::Pad(_)));
        let is_for_snake = asking.is_fresh() && !is_digit && (action.is_some() || key.is_none());
        let picked = match (event, action, key) {
            (Event::Hover(ClickTarget::Row(index)), ..) => {
                asking.selected = index;
                return true;
            }
            (_, None | Some(Action::Player(..)), Some(Key::Pad(digit @ 1..))) => digit as usize - 1,
            (_, Some(Action::Player(_, Input::Turn(dir))), _)
            | (_, None, Some(Key::Arrow(dir))) => {
                let step = if matches!(dir, Dir::Up | Dir::Left) { count - 1 } else { 1 };
                if !is_for_snake {
                    asking.selected = (asking.selected + step) % count;
                    ctx.play("click");
                }
                return true;
            }
            (Event::Click(ClickTarget::Row(index)), ..) => index,
            (_, Some(Action::Player(_, Input::Action)), _) | (_, None, Some(Key::Enter)) => {
                asking.selected
            }
            (_, None, Some(Key::Char(digit @ '1'..='9'))) => digit as usize - '1' as usize,
            (_, action, _) => return matches!(action, Some(Action::Player(..))),
        };
        if is_for_snake {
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
            (Phase::Over(since), ..) if since < SETTLING => {}
            (Phase::Over(_), ..) => return self.choose_after_game(key, ctx),
            (phase, Some(Action::Pause), _) | (phase, _, Key::Escape) if phase.is_under_way() => {
                play.pause()
            }
            (_, _, Key::Escape) => return Transition::Pop,
            (_, Some(Action::Pause), _)
            | (Phase::Paused | Phase::Held, _, Key::Enter | Key::Space) => play.resume(ctx),
            (_, Some(Action::Step), _) => play.step(ctx),
            (_, _, Key::Enter | Key::Space) if play.awaits_count_in() => play.count_in(ctx),
            (_, Some(Action::Player(set, input)), _) => play.press(set, input, ctx),
            (Phase::Ready, _, RACE) if play.ghost.race.as_ref().is_none_or(|it| !it.is_chosen) => {
                play.toggle_ghost(ctx)
            }
            (Phase::Ready, _, RACE_BEST) => self.race_best(ctx),
            _ => {}
        }
        Transition::Stay
    }

    /// The set of keys that a swipe from here stands for. Each person has a strip of the screen.
    fn set_at(&self, point: Point, ctx: &Context) -> usize {
        let people =
            Vec::from_iter(self.play.rounds.current.iter().flat_map(|it| seats::people(it, ctx)));
        let strip =
            point.x.clamp(0, self.canvas_width - 1) * people.len() as i32 / self.canvas_width;
        people.get(strip as usize).map_or(0, |person| person.set)
    }
}

impl Screen for PlayScreen {
    fn title(&self) -> String {
        self.window_title()
    }

    fn status(&self) -> String {
        self.spoken_status()
    }

    fn header(&self) -> Option<&Header> {
        self.play.rounds.current.as_ref().map(Round::header)
    }

    fn request(&self) -> Option<LoadRequest> {
        self.play.source.request().cloned()
    }

    fn switch_files(&mut self, request: &LoadRequest, ctx: &mut Context) -> bool {
        self.play.switch_files(request.clone(), ctx);
        self.next_step = NextStep::of(&self.play.source, &ctx.store);
        true
    }

    fn file_moved(&mut self, from: &Path, to: &Path, ctx: &mut Context) {
        self.play.recording.file_moved(from, to);
        if let Some(request) = self.request().filter(|request| request.level == from) {
            self.switch_files(&LoadRequest { level: to.into(), ..request }, ctx);
        }
    }

    fn replay(&self) -> Option<Replay> {
        self.play.replay()
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if self.handle_question(event, ctx) {
            return Transition::Stay;
        }
        match self.through_card(event, ctx) {
            Event::Key { key, repeat: false, .. } => return self.press(key, ctx),
            Event::Key { key, .. } if key == ctx.bindings.key(Action::Step) => self.play.step(ctx),
            Event::Key { key, .. } if key == ctx.bindings.key(Action::Undo) => self.play.undo(ctx),
            Event::Swipe { dir, from, is_first } if is_first || !self.play.is_turn_based() => {
                self.play.press(self.set_at(from, ctx), Input::Turn(dir), ctx)
            }
            Event::Click(ClickTarget::Action(set, input)) => self.play.press(set, input, ctx),
            Event::FocusLost => self.play.pause(),
            Event::MouseMove(_) if self.play.stage.shows_overlay => ctx.redraw(),
            _ => {}
        }
        Transition::Stay
    }

    fn update(&mut self, elapsed: Duration, ctx: &mut Context) -> Transition {
        self.play.update(elapsed, ctx);
        self.race_best_once_read(ctx);
        if self.play.phase != Phase::Paused && !self.is_settled() {
            self.selected = 0;
        }
        if self.is_done { Transition::Pop } else { Transition::Stay }
    }

    fn next_update(&self) -> Option<Duration> {
        if self.play.rounds.is_preparing() { Some(Duration::ZERO) } else { self.play.until_tick() }
    }

    fn is_moving(&self) -> bool {
        let is_counting =
            matches!(self.play.phase, Phase::CountIn(_) | Phase::Over(_)) && !self.is_settled();
        is_counting || self.play.glide() < 1.0 || self.play.stage.is_moving()
    }

    fn game_view(&self, ctx: &Context) -> Option<GameView<'_>> {
        Some(self.view(ctx))
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        self.canvas_width = ui.canvas.bounds().w.max(1);
        let mut painter = std::mem::take(&mut self.painter);
        painter.draw(ui, &self.view(ctx), &self.play.stage, ctx);
        self.painter = painter;
    }

    fn take_result(&mut self) -> Option<ScreenResult> {
        self.play.scoring.medal_run.take().map(|run| ScreenResult::MedalRun(run.into()))
    }

    fn resume(&mut self, _: Option<ScreenResult>, ctx: &mut Context) {
        self.play.sign(ctx);
        self.play.refresh_best(ctx);
    }

    fn refresh(&mut self, ctx: &mut Context) {
        self.play.refresh_best(ctx);
    }

    fn leave(&mut self, ctx: &mut Context) {
        self.play.leave(ctx);
    }
}
