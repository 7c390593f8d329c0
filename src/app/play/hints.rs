//! What the screen says around a game: its keys, its caption, the labels and what there is to beat.

use super::card::watch_hint;
use super::game::Phase;
use super::round::Round;
use super::screen::{PlayScreen, RACE, RACE_BEST};
use super::seats;
use crate::app::stage::Tag;
use crate::app::widgets::Hint;
use crate::app::{Action, Context, Key, describe};
use crate::engine::{Dir, Goal, Input};
use crate::level::{Measure, Medal};
use crate::render::{Hud, Target};
use crate::store::daily_twist;
use crate::text::printable;

impl PlayScreen {
    pub(super) fn hud<'a>(&'a self, round: &'a Round) -> Hud<'a> {
        let (play, header) = (&self.play, round.header());
        let clock = if header.level.turn_based { Measure::Moves } else { Measure::Time };
        Hud {
            best: play.best.as_ref().map(|best| best.score).filter(|_| play.standings.is_none()),
            target: self.target(round),
            // A daily game counts down instead.
            clock: Some(clock).filter(|_| header.daily.is_none()),
            rounds: play.standings.as_ref().map(|it| (&it.won[..], it.first_to)),
            ..Hud::titled(&header.level.name)
        }
    }

    /// The next medal to earn, and after gold the player's best.
    fn target(&self, round: &Round) -> Option<Target> {
        let trial = round.header().trial()?;
        let measure = trial.measure;
        let best = self.play.best.as_ref();
        let best = best.map(|it| measure.pick(it.time_ms.unwrap_or_default(), it.ticks, it.score));
        let score =
            round.frame().filter(|_| measure == Measure::Score).map(|it| it.snakes[0].state.score);
        let best = best.max(score);
        let held = best.and_then(|figure| trial.medal(figure));
        Some(match Medal::ALL.into_iter().find(|&medal| Some(medal) > held) {
            Some(medal) => Target { medal, measure, figure: trial.target(medal) },
            None => Target { medal: Medal::Gold, measure, figure: best? },
        })
    }

    pub(super) fn tags(&self, round: &Round, ctx: &Context) -> Vec<Tag> {
        let is_starting = matches!(self.play.phase, Phase::Ready | Phase::CountIn(_));
        let Some(frame) = round.frame().filter(|_| is_starting && self.asked().is_none()) else {
            return Vec::new();
        };
        let people = seats::people(round, ctx);
        let players = frame.player_snakes().iter().filter(|it| frame.players > 1 && it.state.alive);
        let tags = players.map(|snake| {
            let seat = snake.id as usize - 1;
            let set = people.iter().find(|it| it.1 == seat).filter(|_| !ctx.device.has_touch);
            let keys = set.map(|&(set, _)| ctx.bindings.steering(set).into()).unwrap_or_default();
            Tag { seat, name: round.header().label(snake.id), keys }
        });
        tags.collect()
    }

    pub(super) fn status_line(&self, round: &Round) -> String {
        match (self.play.phase, self.play.problem()) {
            _ if self.play.is_preparing() && !self.play.is_undoing() => "Loading...".into(),
            _ if self.asked().is_some() => String::new(),
            (Phase::Held, _) => match self.play.stage.shows_overlay {
                true => format!("Paused at tick {}", round.session.last_tick()),
                false => "Paused".into(),
            },
            (Phase::Running | Phase::CountIn(_), Some(problem)) => problem.to_string(),
            _ => String::new(),
        }
    }

    pub(super) fn caption(&self, round: &Round, ctx: &Context) -> String {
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
            _ if let Some(day) = round.header().daily => daily_twist(day).into(),
            Goal::Endless => printable(&level.description),
            _ if !level.description.is_empty() => printable(&level.description),
            _ => describe::goal(level),
        };
        let start = match round.people() {
            _ if !ctx.device.has_touch => "",
            0 | 1 => "Swipe to start.",
            _ => "Each player swipes on their own side.",
        };
        format!("{about} {start}").trim().into()
    }

    pub(super) fn hints(&self, ctx: &Context) -> Vec<Hint> {
        let hint = |action, label| Hint::new(ctx.bindings.key(action), label);
        let steer =
            |set, label: &str| Hint::several(&ctx.bindings.steering(set), label).keys_only();
        let is_test = self.play.source.is_test();
        let leave =
            if is_test { Hint::new(Key::Tab, "Edit") } else { Hint::new(Key::Escape, "Leave") };
        let Some(round) = &self.play.round else { return vec![leave] };
        let people = seats::people(round, ctx);
        // The second set, with Space, is the handier for one alone.
        let sets = if people.len() == 1 { vec![1] } else { people.iter().map(|it| it.0).collect() };
        let actions = actions(round).into_iter().map(|(slot, input)| {
            let bound = |set| slot.map_or(Action::Player(set, input), |it| Action::Named(set, it));
            let keys: Vec<Key> = sets.iter().map(|&set| ctx.bindings.key(bound(set))).collect();
            Hint::several(&keys, describe::label(input.name())).keys_only()
        });
        let can_undo = self.play.is_turn_based() && round.session.last_tick() > 0;
        let undo = can_undo.then(|| hint(Action::Undo, "Undo"));
        let (restart, debug) = (hint(Action::Restart, "Restart"), hint(Action::Debug, "Debug"));
        let arrows = Hint::several(&[Dir::Up, Dir::Down].map(Key::Arrow), "Choose").keys_only();
        match self.play.phase {
            phase if self.asked().is_some() => {
                let keys = [arrows, Hint::new(Key::Enter, "Answer").keys_only()];
                let out =
                    if phase == Phase::Running { hint(Action::Pause, "Pause") } else { leave };
                keys.into_iter().chain(undo).chain([restart, out]).collect()
            }
            // A terminal has no labels on its snakes.
            Phase::Ready if people.len() > 1 && !ctx.has_menus => {
                let word = if people.len() == 2 { "Player " } else { "P" };
                let sets =
                    people.iter().map(|&(set, seat)| steer(set, &format!("{word}{}", seat + 1)));
                sets.chain((people.len() < 4).then_some(leave)).collect()
            }
            Phase::Ready if self.play.awaits_count_in() => {
                [Hint::new(Key::Enter, "Start")].into_iter().chain(actions).chain([leave]).collect()
            }
            Phase::Ready => {
                let best = self.play.best.as_ref().filter(|_| !is_test);
                let best = best.map(|_| Hint::new(RACE_BEST, "Race your best"));
                let ghost = match &self.play.race {
                    Some(race) if !race.is_chosen => Some(Hint::new(RACE, "Hide ghost")),
                    None if self.play.hides_ghost => Some(Hint::new(RACE, "Show ghost")),
                    _ => None,
                };
                [steer(0, "Start")]
                    .into_iter()
                    .chain(actions)
                    .chain(ghost)
                    .chain(best)
                    .chain([leave])
                    .collect()
            }
            Phase::Held | Phase::Paused => {
                let rest = [hint(Action::Step, "Step"), debug, restart, leave];
                [hint(Action::Pause, "Resume")].into_iter().chain(undo).chain(rest).collect()
            }
            Phase::Over(_) if self.play.problem().is_some() => {
                undo.into_iter().chain([restart, watch_hint(), debug, leave]).collect()
            }
            Phase::Over(_) if self.is_settled() => vec![arrows, Hint::new(Key::Enter, "Confirm")],
            Phase::Over(_) => Vec::from_iter(undo),
            Phase::Running | Phase::CountIn(_) => {
                let last = if is_test { leave } else { hint(Action::Mute, "Mute") };
                actions.chain(undo).chain([hint(Action::Pause, "Pause"), restart, last]).collect()
            }
        }
    }
}

/// The actions that mods take from people, each with its place among the named ones.
pub fn actions(round: &Round) -> Vec<(Option<usize>, Input)> {
    let Some(frame) = round.frame().filter(|_| round.people() > 0) else { return Vec::new() };
    let slots = [None].into_iter().chain((0..).map(Some));
    slots.zip(frame.controls.actions()).skip((!frame.controls.uses_plain).into()).collect()
}
