//! What a finished game earns: a tick in the picker, a day of a streak, a place in the hall of fame.

use super::round::Round;
use crate::app::Context;
use crate::engine::Outcome;
use crate::platform::unix_seconds;
use crate::store::{Contest, Date, Merit, Pace, Score};
use crate::text::Day;
use std::cmp::Reverse;
use std::path::Path;

pub struct Honour {
    /// In the hall of fame, counted from 0.
    pub place: usize,
    pub contest: Contest,
    pub entry: Score,
    /// What stood first until now.
    pub beaten: Option<Score>,
}

/// Saves what the game earned. Its score goes in only if it beats what this same game has `entered`.
pub fn enter(
    round: &Round,
    pace: Pace,
    replay: Option<&Path>,
    entered: &mut Option<(String, Merit)>,
    ctx: &mut Context,
) -> Option<Honour> {
    let (mut header, frame) = (round.header().clone(), round.frame()?);
    let leader = frame.player_snakes().iter().min_by_key(|snake| Reverse(snake.state.score))?;
    if !matches!(frame.ending.outcome, Outcome::Won | Outcome::Lost) {
        return None;
    }
    let has_won = frame.is_won() && frame.players == 1;
    // A game that was begun before midnight still counts for its day.
    let is_its_day = |day: &Day| [0, 600].map(|ago| Day::at(unix_seconds() - ago)).contains(day);
    match header.daily {
        Some(day) if is_its_day(&day) => ctx.warn(ctx.store.mark_played(day)),
        None if has_won => ctx.warn(ctx.store.mark_won(&header.level_id)),
        _ => {}
    }
    if !has_won && leader.state.score <= 0 {
        return None;
    }
    // A trial that was lost has no time, and goes into the level's table of scores.
    header.level.trial = header.finished_trial(frame);
    let contest = Contest::of(&header, pace);
    let entry = Score {
        player: header.label(leader.id),
        score: leader.state.score,
        length: leader.body.len() as u32,
        ticks: frame.tick,
        time_ms: (!header.level.turn_based).then_some(frame.time_ms),
        date: Date::now(),
        seed: header.seed,
        replay: replay.map(|path| ctx.store.replay_name(path)),
    };
    let merit = contest.merit(&entry);
    if entered.as_ref().is_some_and(|(key, earlier)| *key == contest.key && merit <= *earlier) {
        return None;
    }
    *entered = Some((contest.key.clone(), merit));
    let first = ctx.accept(ctx.store.hall_of_fame()).best(&contest).cloned();
    let place = ctx.accept(ctx.store.add_score(&header, pace, entry.clone()))?;
    Some(Honour { place, contest, entry, beaten: first.filter(|_| place == 0) })
}
