//! How a finished game is told.

use super::game::Play;
use super::honours::Honour;
use super::race::Race;
use super::round::Round;
use super::standings::{Standings, round_winners};
use crate::app::describe;
use crate::app::stage::{Banner, Tone};
use crate::frame::Frame;
use crate::level::{Medal, Trial};
use crate::render::Closing;
use crate::replay::Header;
use crate::text::{counted, seconds};
use std::cmp::Ordering;

/// A lost game is praised for a record only after this many bites, or two and this many points.
const PRAISED_BITES: u32 = 5;
const PRAISED_POINTS: i64 = 50;

/// The card of a finished game, without its choices.
pub fn banner(play: &Play, round: &Round, frame: &Frame) -> Banner {
    let header = round.header();
    let Closing { heading, is_win, detail, .. } = Closing::of(header, frame, true);
    let mut banner = Banner { heading, tone: tone(is_win), detail, ..Banner::default() };
    if header.daily.is_some() && frame.is_won() {
        (banner.heading, banner.detail) = ("Time is up".into(), String::new());
    }
    let by_seat = |figure: &dyn Fn(usize) -> i64| {
        (1..=frame.players.into())
            .map(|id| (header.label(id), figure(id as usize - 1).to_string()))
            .collect()
    };
    banner.is_by_seat = frame.players > 1;
    if let Some(standings) = &play.standings {
        banner.figures = by_seat(&|seat| standings.won[seat].into());
        tell_match(&mut banner, standings, header, frame);
        return banner;
    }
    banner.figures = match frame.player_snakes() {
        [only] => vec![
            match header.level.turn_based {
                true => ("Moves".into(), frame.tick.to_string()),
                false => ("Time".into(), seconds(frame.time_ms)),
            },
            ("Score".into(), only.state.score.to_string()),
            ("Length".into(), only.body.len().to_string()),
        ],
        players => by_seat(&|seat| players[seat].state.score),
    };
    if let Some(trial) = header.trial().filter(|_| play.unranked().is_none()) {
        tell_trial(&mut banner, trial, header.finished_trial(frame).is_some(), frame);
    }
    if let Some(race) = &play.race {
        tell_race(&mut banner, race, frame);
    }
    let has_done_much = frame.player_snakes().iter().any(|it| {
        it.state.eaten >= PRAISED_BITES || it.state.eaten > 1 && it.state.score >= PRAISED_POINTS
    });
    let honour = play.honour.as_ref().filter(|_| frame.is_won() || has_done_much);
    banner.news.extend(honour.and_then(praise).map(|words| (words, Tone::Good)));
    if let Some(streak @ 2..) = play.streak {
        banner.news.push((format!("{} in a row", counted(streak as u64, "day")), Tone::Good));
    }
    banner
}

fn tone(is_win: bool) -> Tone {
    if is_win { Tone::Good } else { Tone::Plain }
}

fn tell_match(banner: &mut Banner, standings: &Standings, header: &Header, frame: &Frame) {
    let Standings { round: number, first_to, .. } = standings;
    let (winners, what) = match standings.champions() {
        none if none.is_empty() => (round_winners(frame), " the round"),
        champions => (champions, " the match!"),
    };
    banner.heading = Closing::winners(header, &winners, what);
    banner.tone = if let [only] = winners[..] { Tone::Player(only) } else { Tone::Plain };
    banner.news.push((format!("Round {number}, first to {first_to}"), Tone::Plain));
}

fn tell_race(banner: &mut Banner, race: &Race, frame: &Frame) {
    let Some((order, sentence)) = race.verdict(frame) else { return };
    if race.is_chosen {
        (banner.heading, banner.tone) = match order {
            Ordering::Greater => ("You win the race!".into(), Tone::Good),
            Ordering::Equal => ("A dead heat".into(), Tone::Plain),
            Ordering::Less => ("The ghost wins".into(), Tone::Bad),
        };
    }
    banner.news.push((sentence, tone(order.is_gt())));
}

fn tell_trial(banner: &mut Banner, trial: Trial, is_finished: bool, frame: &Frame) {
    let figure = trial.measure.pick(frame.time_ms, frame.tick, frame.snakes[0].state.score);
    let earned = trial.medal(figure).filter(|_| is_finished);
    let target = |it| (it, trial.measure.show(trial.target(it)), Some(it) <= earned);
    banner.medals = Medal::ALL.map(target).into();
    if !is_finished {
        return;
    }
    (banner.heading, banner.tone) = match earned {
        Some(medal) => (format!("{} medal!", describe::label(medal.name())), Tone::Good),
        None if frame.is_won() => ("Level cleared".into(), Tone::Good),
        None => ("Game over".into(), Tone::Plain),
    };
    if let Some(next) = Medal::ALL.into_iter().find(|&medal| Some(medal) > earned) {
        let short = trial.measure.show(figure.saturating_sub(trial.target(next)).saturating_abs());
        banner.news.push((format!("{short} from {}", next.name()), Tone::Plain));
    }
}

fn praise(Honour { place, contest, entry, beaten }: &Honour) -> Option<String> {
    if *place > 0 {
        return Some(format!("Number {} in the hall of fame", place + 1));
    }
    Some(match contest.figure(entry).saturating_sub(contest.figure(beaten.as_ref()?)) {
        0 => "A new best!".into(),
        gain => format!("A new best, by {}!", contest.measure().show(gain.saturating_abs())),
    })
}
