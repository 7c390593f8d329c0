//! Describes a game for the renderer, for the window's title and for a screen reader.

use super::commands::actions;
use super::game::{Phase, countdown_number};
use super::round::Round;
use super::screen::PlayScreen;
use super::{result, seats};
use crate::engine::Goal;
use crate::frame::Frame;
use crate::level::{Measure, Medal};
use crate::render::{Hud, MedalTarget};
use crate::screens::stage::{Card, GameView, NameTag, QuestionView};
use crate::screens::{Context, Screen, describe};
use crate::store::daily_twist;
use crate::text::printable;
use crate::ui::Command;

impl PlayScreen {
    pub(super) fn view(&self, ctx: &Context) -> GameView<'_> {
        let play = &self.play;
        // While the player goes on with the last version that loaded, the error is shown only in
        // the status line.
        let problem = if play.phase.is_under_way() { None } else { play.problem() };
        let view = GameView { problem, hints: self.hints(ctx), ..GameView::default() };
        let Some(round) = self.round_to_show() else { return view };
        let debugger = &play.stage.debugger;

        GameView {
            frame: round.frame(),
            ghost: play.ghost.race.as_ref().and_then(|race| race.frame()),
            hud: self.hud(round),
            race: play.ghost.race.as_ref().map(|race| {
                let (gap, tone) = race.gap();
                (race.label(), gap, tone)
            }),
            glide: play.glide(),
            lead: std::array::from_fn(|seat| {
                if round.game.bots[seat].is_none() { play.lead(ctx) } else { 0.0 }
            }),
            name_tags: self.name_tags(round, ctx),
            steering: play.steering(),
            followed: round.game.people().next().unwrap_or(0),
            card: if debugger.is_open() { None } else { self.card(ctx) },
            status: self.status_line(),
            caption: self.caption(round, ctx),
            question: self.asked(),
            people: seats::people(round, ctx),
            action_buttons: if ctx.device.has_touch && !self.debugger_has_keyboard() {
                actions(round)
            } else {
                Vec::new()
            },
            countdown: if let Phase::Countdown(left) = play.phase {
                Some(countdown_number(left))
            } else {
                None
            },
            debugger: debugger.is_open().then_some(debugger),
            ..view
        }
    }

    fn hud<'a>(&'a self, round: &'a Round) -> Hud<'a> {
        let play = &self.play;
        let header = round.header();
        let is_for_points = play.match_score.is_none() && header.trial().is_none();
        Hud {
            best: if is_for_points {
                play.scoring.best.as_ref().map(|best| best.score)
            } else {
                None
            },
            // Next to a result, the target could be mistaken for the medal that was earned.
            target: if play.phase.is_over() { None } else { self.target(round) },
            // A daily game counts down instead.
            clock: if header.daily.is_some() { None } else { Some(describe::clock(&header.level)) },
            trial: header.trial(),
            rounds: play.match_score.as_ref().map(|it| (&it.won[..], it.first_to)),
            ..Hud::titled(if header.daily.is_some() { "Daily game" } else { &header.level.name })
        }
    }

    /// Returns the next medal to earn or, once the player has gold, their best result.
    fn target(&self, round: &Round) -> Option<MedalTarget> {
        let trial = round.header().trial()?;
        if self.no_medal_reason().is_some() {
            return None;
        }
        let measure = trial.measure;
        let best = self.play.scoring.best.as_ref();
        let best = best.map(|it| measure.pick(it.time_ms.unwrap_or_default(), it.ticks, it.score));
        // Points count as soon as they are scored, and a time only at the end.
        let scoring = if measure == Measure::Score { round.frame() } else { None };
        let best = best.max(scoring.map(|frame| describe::figure(measure, frame)));
        let held = best.and_then(|figure| trial.medal(figure));
        Some(match Medal::ALL.into_iter().find(|&medal| Some(medal) > held) {
            Some(medal) => MedalTarget { medal, measure, value: trial.target(medal) },
            None => MedalTarget { medal: Medal::Gold, measure, value: trial.rounded(best?) },
        })
    }

    /// In a trial that can no longer earn a medal, says so. A test from the editor never could, and
    /// still shows the medals to aim for.
    fn no_medal_reason(&self) -> Option<String> {
        let round = self.play.rounds.current.as_ref()?;
        round.header().trial()?;
        if self.play.source.is_test() || round.people() == 0 {
            return None;
        }
        Some(format!("{} game earns no medal", self.play.unranked_reason()?))
    }

    fn name_tags(&self, round: &Round, ctx: &Context) -> Vec<NameTag> {
        let is_starting = matches!(self.play.phase, Phase::Ready | Phase::Countdown(_));
        if !is_starting || self.asked().is_some() {
            return Vec::new();
        }
        let Some(frame) = round.frame() else { return Vec::new() };
        let people = seats::people(round, ctx);
        let players = frame.player_snakes().iter().filter(|it| frame.players > 1 && it.state.alive);
        let tags = players.map(|snake| {
            let seat = snake.id as usize - 1;
            let person = people.iter().find(|it| it.seat == seat && !ctx.device.has_touch);
            let steering = person.map(|it| Command::steering(it.set).into()).unwrap_or_default();
            let has_pad = seats::has_pad(round, seat, ctx);
            NameTag { seat, name: round.header().label(snake.id), steering, has_pad }
        });
        tags.collect()
    }

    fn status_line(&self) -> String {
        let state = self.describe_state();
        match self.no_medal_reason() {
            Some(_) if self.play.phase.is_over() || self.asked().is_some() => state,
            Some(reason) if state.is_empty() => reason,
            Some(reason) if self.play.phase == Phase::Held => format!("{state}. {reason}"),
            _ => state,
        }
    }

    fn describe_state(&self) -> String {
        match (self.play.phase, self.play.problem()) {
            _ if self.play.rounds.is_loading() => "Loading...".into(),
            _ if self.asked().is_some() => String::new(),
            // The debugger's hints need the whole footer.
            (Phase::Held, _) if self.debugger_has_keyboard() => String::new(),
            (Phase::Held, _) => "Paused".into(),
            (phase, Some(problem)) if phase.is_under_way() => problem.to_string(),
            _ => String::new(),
        }
    }

    fn caption(&self, round: &Round, ctx: &Context) -> String {
        let play = &self.play;
        let level = &round.header().level;
        let question = round.frame().and_then(|frame| frame.question.as_ref());
        if let Some((question, index)) = question.zip(play.input.answer.chosen)
            && play.phase == Phase::Running
            && play.is_turn_based()
        {
            return format!("Move to go on with “{}”", printable(&question.options[index]));
        }
        if play.stage.debugger.is_open() {
            // The debugger takes the place of the result card.
            return self.result().map(|card| card.heading).unwrap_or_default();
        }
        if play.phase != Phase::Ready || self.asked().is_some() {
            return String::new();
        }
        let mut about: String = match round.header().daily {
            Some(day) => daily_twist(day).into(),
            // A mod's speech goes in the same place, and a small window has no room for both.
            None if round.frame().and_then(Frame::current_speech).is_some() => String::new(),
            None if level.description.is_empty() && level.rules.goal != Goal::Endless => {
                describe::goal(level)
            }
            // Several players' cards have no room for the goal's words.
            None if level.rules.goal == Goal::Custom && round.header().players() > 1 => {
                describe::goal(level)
            }
            None => printable(&level.description),
        };
        if play.ghost.needs_introduction && play.ghost.race.is_some() {
            about = add_sentence(&about, "You race a ghost: a harmless recording.");
        }
        let start = match round.people() {
            _ if !ctx.device.has_touch => return about,
            0 | 1 => "Swipe to start.",
            _ => "Each player swipes on their own side.",
        };
        add_sentence(&about, start)
    }

    fn result(&self) -> Option<Card> {
        if !self.play.phase.is_over() {
            return None;
        }
        let round = self.play.rounds.current.as_ref()?;
        Some(result::card(&self.play, round, round.frame()?))
    }

    pub(super) fn window_title(&self) -> String {
        let play = &self.play;
        let header = self.header();
        let name = header.map_or("Play", |header| &header.level.name);
        let has_stakes = play.ghost.race.is_some()
            || play.match_score.is_some()
            || header.is_some_and(|header| header.trial().is_some());
        let state = match play.phase {
            _ if play.problem().is_some() => " (error)",
            _ if play.rounds.is_preparing() => " (loading)",
            _ if self.asked().is_some() => " (question)",
            Phase::Ready => " (ready)",
            Phase::Countdown(_) => " (get set)",
            Phase::Paused | Phase::Held => " (paused)",
            _ if !self.is_settled() => "",
            _ if !play.frame().is_some_and(Frame::is_won) => " (game over)",
            _ => match self.result() {
                Some(card) if has_stakes => {
                    &format!(" (won: {})", card.heading.trim_end_matches('!').to_lowercase())
                }
                _ => " (won)",
            },
        };
        let daily = if header.is_some_and(|it| it.daily.is_some()) { "Daily game: " } else { "" };
        format!("{daily}{name}{state}")
    }

    pub(super) fn spoken_status(&self) -> String {
        match (self.play.problem(), self.result(), self.asked()) {
            (Some(problem), ..) => problem.to_string(),
            (_, Some(Card { heading, detail, figures, news, .. }), _) => {
                let mut parts = vec![heading, detail];
                parts.extend(figures.iter().map(|(label, value)| format!("{label}: {value}")));
                parts.extend(news.into_iter().map(|(text, _)| text));
                parts.retain(|part| !part.is_empty());
                parts.join(". ").replace("!.", "!")
            }
            (.., Some(QuestionView { question, .. })) => {
                let options = (1..).zip(&question.options).map(|(at, it)| format!(" {at}: {it}."));
                question.title.to_string() + &options.collect::<String>()
            }
            _ => self.window_title(),
        }
    }
}

fn add_sentence(text: &str, sentence: &str) -> String {
    let stop = if text.ends_with(char::is_alphanumeric) { "." } else { "" };
    format!("{text}{stop} {sentence}").trim().into()
}
