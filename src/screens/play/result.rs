//! Builds the result card of a finished game.

use super::game::NewEntry;
use super::game::Play;
use super::match_score::{MatchScore, crashed_together, round_winners};
use super::race::Race;
use super::round::Round;
use crate::engine::Outcome;
use crate::frame::Frame;
use crate::level::{Measure, Medal, Trial};
use crate::render::ResultText;
use crate::replay::Header;
use crate::screens::describe;
use crate::screens::stage::{Card, Tone};
use crate::text::{counted, label};
use std::cmp::Ordering;

/// A lost game is congratulated on a record only if a snake ate this many times, or ate twice and
/// scored `PRAISED_POINTS`.
const PRAISED_BITES: u32 = 5;
const PRAISED_POINTS: i64 = 50;

/// Returns the card of a finished game, without its choices.
pub fn card(play: &Play, round: &Round, frame: &Frame) -> Card {
    let header = round.header();
    let ResultText { heading, is_win, detail, medal } = ResultText::for_player(header, frame);
    let mut card = Card { heading, tone: tone(is_win), detail, ..Card::default() };
    if header.daily.is_some() && frame.is_won() {
        card.heading = "Time is up".into();
        card.detail = String::new();
    }
    let by_seat = |figure: &dyn Fn(usize) -> i64| {
        (1..=frame.players.into())
            .map(|id| (header.label(id), figure(id as usize - 1).to_string()))
            .collect()
    };
    card.is_by_seat = frame.players > 1;
    if let Some(match_score) = &play.match_score {
        card.figures = by_seat(&|seat| match_score.won[seat].into());
        add_match_result(&mut card, match_score, header, frame);
        return card;
    }
    card.figures = match frame.player_snakes() {
        [only] => vec![
            if header.level.turn_based {
                ("Moves".into(), frame.tick.to_string())
            } else {
                ("Time".into(), Measure::Time.show_in(header.trial(), frame.time_ms.cast_signed()))
            },
            ("Score".into(), only.state.score.to_string()),
            ("Length".into(), only.body.len().to_string()),
        ],
        players => by_seat(&|seat| players[seat].state.score),
    };
    if let Some(trial) = header.trial()
        && play.unranked_reason().is_none()
    {
        let target = |it| (it, trial.show_target(it), Some(it) <= medal);
        card.medals = Medal::ALL.map(target).into();
        if header.finished_trial(frame).is_some() {
            add_trial_result(&mut card, trial, medal, frame);
        }
    }
    if let Some(race) = &play.ghost.race {
        add_race_result(&mut card, race, frame);
    }
    if deserves_praise(frame)
        && let Some(words) = play.scoring.new_entry.as_ref().and_then(praise)
    {
        card.news.push((words, Tone::Good));
    }
    if let Some(words) = play.scoring.new_entry.as_ref().and_then(leading_friend) {
        card.news.push((words, Tone::Plain));
    }
    if let Some(streak) = play.scoring.streak {
        let score = describe::figure(Measure::Score, frame);
        let best =
            Measure::Score.show(play.scoring.best.as_ref().map_or(score, |it| it.score.max(score)));
        card.news.push((format!("Your best in this daily game: {best}"), Tone::Plain));
        if streak > 1 {
            card.news.push((format!("{} in a row", counted(streak as u64, "day")), Tone::Good));
        }
    }
    card
}

/// Whether a finished game was won, or went well enough to be worth a record.
pub fn deserves_praise(frame: &Frame) -> bool {
    frame.is_won()
        || frame.player_snakes().iter().any(|it| {
            it.state.eaten >= PRAISED_BITES
                || it.state.eaten > 1 && it.state.score >= PRAISED_POINTS
        })
}

fn tone(is_win: bool) -> Tone {
    if is_win { Tone::Good } else { Tone::Plain }
}

fn add_match_result(card: &mut Card, match_score: &MatchScore, header: &Header, frame: &Frame) {
    let MatchScore { round: number, first_to, .. } = match_score;
    let (winners, what) = match match_score.champions() {
        none if none.is_empty() => (round_winners(frame), " the round"),
        champions => (champions, " the match!"),
    };
    card.heading = ResultText::winners(header, &winners, what);
    // The rules named no winner, so say how the round was decided.
    if frame.ending.outcome == Outcome::Lost {
        let rule = match round_winners(frame).first() {
            Some(&id) => {
                let score = frame.player_snakes()[id as usize - 1].state.score;
                format!("The top score wins: {}", Measure::Score.show(score))
            }
            None if crashed_together(frame) => "The last snakes crashed together".into(),
            None => "The scores are level".into(),
        };
        card.news.push((rule, Tone::Plain));
    }
    card.tone = if let [only] = winners[..] { Tone::Player(only) } else { Tone::Plain };
    card.news.push((format!("Round {number}, first to {first_to}"), Tone::Plain));
}

fn add_race_result(card: &mut Card, race: &Race, frame: &Frame) {
    let Some((order, sentence)) = race.verdict(frame) else { return };
    if race.is_chosen {
        (card.heading, card.tone) = match order {
            Ordering::Greater => ("You win the race!".into(), Tone::Good),
            Ordering::Equal => ("A dead heat".into(), Tone::Plain),
            Ordering::Less => ("The ghost wins".into(), Tone::Bad),
        };
    }
    card.news.push((sentence, tone(order.is_gt())));
}

fn add_trial_result(card: &mut Card, trial: Trial, earned: Option<Medal>, frame: &Frame) {
    (card.heading, card.tone) = match earned {
        Some(medal) => (format!("{} medal!", label(medal.name())), Tone::Good),
        None if frame.is_won() => ("Level cleared".into(), Tone::Good),
        None => ("Game over".into(), Tone::Plain),
    };
    if let Some(next) = Medal::ALL.into_iter().find(|&medal| Some(medal) > earned) {
        let figure = describe::figure(trial.measure, frame);
        let short = trial.show(figure.saturating_sub(trial.target(next)).saturating_abs());
        card.news.push((format!("{short} from {}", next.name()), Tone::Plain));
    }
}

/// Names the friend whose received score leads the leaderboard, if one does.
fn leading_friend(new: &NewEntry) -> Option<String> {
    let key = &new.leaderboard_key;
    let friend = new.leader.as_ref().filter(|leader| !leader.is_own())?;
    Some(format!("{} leads, with {}", friend.player, key.format_result(key.result_of(friend))))
}

fn praise(new: &NewEntry) -> Option<String> {
    let NewEntry { place, place_with_received, leaderboard_key, entry, beaten, .. } = new;
    if *place > 0 {
        return Some(format!("Number {} in the hall of fame", place_with_received + 1));
    }
    let result = leaderboard_key.result_of(entry);
    let gain = result.saturating_sub(leaderboard_key.result_of(beaten.as_ref()?));
    if gain == 0 {
        return Some("A new best!".into());
    }
    Some(format!("A new best, by {}!", leaderboard_key.format_result(gain.saturating_abs())))
}
