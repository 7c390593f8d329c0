//! What a finished game earns: a level won, a day of a streak, a place in the hall of fame.

use super::round::Round;
use crate::app::Context;
use crate::engine::Outcome;
use crate::platform::unix_seconds;
use crate::store::{Contest, Date, Pace, Score};
use crate::text::Day;
use std::cmp::Reverse;
use std::path::Path;

/// A daily game that ends within this many seconds after midnight still counts for its day.
const MIDNIGHT_GRACE: i64 = 600;

/// A new entry in the hall of fame.
pub struct Honour {
    /// Counted from 0.
    pub place: usize,
    pub contest: Contest,
    pub entry: Score,
    /// What stood first until now.
    pub beaten: Option<Score>,
}

/// Saves what the game earned. With undos it can end many times, but it has one entry in the hall
/// of fame, its best, which `entered` remembers.
pub fn award(
    round: &Round,
    pace: Pace,
    replay: Option<&Path>,
    entered: &mut Option<(Contest, Score)>,
    ctx: &mut Context,
) -> Option<Honour> {
    let (mut header, frame) = (round.header().clone(), round.frame()?);
    let leader = frame.player_snakes().iter().min_by_key(|snake| Reverse(snake.state.score))?;
    if !matches!(frame.ending.outcome, Outcome::Won | Outcome::Lost) {
        return None;
    }
    let has_won = frame.is_won() && frame.players == 1;
    let open_days = [0, MIDNIGHT_GRACE].map(|ago| Day::at(unix_seconds() - ago));
    match header.daily {
        Some(day) if open_days.contains(&day) => ctx.warn(ctx.store.mark_played(day)),
        None if has_won => ctx.warn(ctx.store.mark_game_won(&header)),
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
    let first = ctx.accept(ctx.store.hall_of_fame()).best(&contest);
    if let Some((earlier_contest, earlier)) = entered {
        let rank = |contest: &Contest, entry| (contest.trial.is_some(), contest.merit(entry));
        if rank(&contest, &entry) <= rank(earlier_contest, earlier) {
            return None;
        }
        ctx.warn(ctx.store.remove_score(earlier_contest, earlier));
    }
    *entered = Some((contest.clone(), entry.clone()));
    let place = ctx.accept(ctx.store.add_score(&header, pace, entry.clone()))?;
    Some(Honour { place, contest, entry, beaten: first.filter(|_| place == 0) })
}
