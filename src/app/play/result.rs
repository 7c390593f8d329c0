//! What a finished game earns, and how it is told.

use super::round::Round;
use crate::app::stage::{Banner, Tone, clock_time};
use crate::app::{Context, describe};
use crate::engine::{Ending, Outcome};
use crate::frame::{Frame, SnakeView};
use crate::store::{Contest, Date, Pace, Score};
use crate::text::printable;
use std::cmp::Reverse;
use std::path::Path;

/// A place in the hall of fame, counted from 0.
pub struct Honour {
    pub place: usize,
    pub contest: Contest,
    pub entry: Score,
}

/// What orders the hall of fame: the score, and then fewer ticks.
pub type Merit = (i64, Reverse<u32>);

/// Whether the game was won. A mod may give the win to a snake that is not the only player's.
pub fn is_won(frame: &Frame) -> bool {
    let Ending { outcome, winners, .. } = &frame.ending;
    *outcome == Outcome::Won && (frame.players > 1 || winners.contains(&1))
}

/// Saves that a level was won, and the score if it beats what this same game has `entered`.
pub fn enter(
    round: &Round,
    pace: Pace,
    replay: Option<&Path>,
    entered: &mut Option<Merit>,
    ctx: &mut Context,
) -> Option<Honour> {
    let (header, frame) = (round.header(), round.frame()?);
    let leader = frame.player_snakes().iter().min_by_key(|snake| Reverse(snake.state.score))?;
    let has_won = is_won(frame) && frame.players == 1;
    let has_scored = frame.ending.outcome != Outcome::Error && leader.state.score > 0;
    if !frame.ending.is_over() || !(has_won || has_scored) {
        return None;
    }
    if has_won {
        ctx.warn(ctx.store.mark_won(&header.level_id));
    }
    let merit = Some((leader.state.score, Reverse(frame.tick)));
    if merit <= *entered {
        return None;
    }
    *entered = merit;
    let entry = Score {
        player: ctx.preferences.player.clone(),
        score: leader.state.score,
        length: leader.body.len() as u32,
        ticks: frame.tick,
        time_ms: Some(frame.time_ms),
        date: Date::now(),
        seed: header.seed,
        replay: replay.map(|path| ctx.store.replay_name(path)),
    };
    let place = ctx.accept(ctx.store.add_score(header, pace, entry.clone()))?;
    Some(Honour { place, contest: Contest::of(header, pace), entry })
}

/// The banner of a finished game, but for its choices.
pub fn banner(round: &Round, frame: &Frame, honour: Option<&Honour>) -> Banner {
    let Ending { outcome, cause, winners, text } = &frame.ending;
    // Nobody was beaten, and no mod says what was won.
    let is_tie = text.is_none() && frame.player_snakes().iter().all(|it| winners.contains(&it.id));
    let (heading, tone) = match (outcome, &winners[..]) {
        (Outcome::Won, []) if frame.players == 1 => ("Nobody wins".into(), Tone::Plain),
        (Outcome::Won, [1]) if frame.players == 1 && round.people() == 0 => {
            ("The bot wins".into(), Tone::Good)
        }
        (Outcome::Won, _) if frame.players == 1 && is_won(frame) => ("You win!".into(), Tone::Good),
        (Outcome::Won, &[winner]) => (format!("{} wins!", name(round, winner)), Tone::Good),
        (Outcome::Won, [others @ .., last]) if !is_tie => {
            let others: Vec<String> = others.iter().map(|&id| name(round, id)).collect();
            (format!("{} and {} win!", others.join(", "), name(round, *last)), Tone::Good)
        }
        (Outcome::Won, _) => ("A draw".into(), Tone::Plain),
        _ => ("Game over".into(), Tone::Plain),
    };
    let score = |snake: &SnakeView| snake.state.score.to_string();
    let mut figures: Vec<(String, String)> = match frame.player_snakes() {
        [only] => {
            vec![("Score".into(), score(only)), ("Length".into(), only.body.len().to_string())]
        }
        players => players.iter().map(|snake| (name(round, snake.id), score(snake))).collect(),
    };
    figures.push(("Time".into(), clock_time(frame.time_ms)));
    let news = match honour {
        Some(Honour { place: 0, .. }) => "A new best!".into(),
        Some(Honour { place, .. }) => format!("Number {} in the hall of fame", place + 1),
        None => String::new(),
    };
    let detail = text.as_deref().map(printable).or(cause.as_deref().map(describe_cause));
    let detail = detail.unwrap_or_default();
    Banner { heading, tone, detail, figures, news, ..Banner::default() }
}

fn name(round: &Round, player: u32) -> String {
    match round.header().bots().count() {
        _ if round.game.people().any(|seat| seat + 1 == player as usize) => {
            format!("Player {player}")
        }
        _ if player as usize > round.header().seats.len() => format!("Snake {player}"),
        1 => "The bot".into(),
        _ => format!("Bot {player}"),
    }
}

fn describe_cause(cause: &str) -> String {
    match cause {
        "wall" => "Hit a wall".into(),
        "edge" => "Fell off the edge".into(),
        "self" => "Bit its own tail".into(),
        "snake" => "Ran into another snake".into(),
        "item" => "Ran into something solid".into(),
        other => describe::label(&printable(other)),
    }
}
