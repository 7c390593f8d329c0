//! What a finished game earns: a level won, a day of a streak, a place in the hall of fame.

use super::round::Round;
use crate::engine::Outcome;
use crate::platform::unix_seconds;
use crate::replay::Header;
use crate::runner::GameResult;
use crate::screens::Context;
use crate::store::{Date, HighScore, LeaderboardKey, LoadRequest, Pace, PlayedFrom};
use crate::text::Day;
use std::path::Path;

/// A daily game that ends within this many seconds after midnight still counts for its day.
const MIDNIGHT_GRACE: i64 = 600;

/// A new entry in the hall of fame.
pub struct Honour {
    /// Counted from 0.
    pub place: usize,
    /// Who set it, as [`crate::store::Preferences::person`] counts. No bot plays in such a game, so
    /// this is the seat too.
    pub person: usize,
    pub leaderboard_key: LeaderboardKey,
    pub entry: HighScore,
    /// What stood first until now.
    pub beaten: Option<HighScore>,
}

/// Saves what the game earned. With undos it can end many times, but it has one entry in the hall
/// of fame, its best, which `entered` remembers.
pub fn award(
    round: &Round,
    request: Option<&LoadRequest>,
    pace: Pace,
    replay: Option<&Path>,
    entered: &mut Option<(LeaderboardKey, HighScore)>,
    ctx: &mut Context,
) -> Option<Honour> {
    let frame = round.frame()?;
    let result = GameResult::of(frame)?;
    if !matches!(result.outcome, Outcome::Won | Outcome::Lost) {
        return None;
    }
    let mut header = round.header().clone();
    let has_won = result.is_won && frame.players == 1;
    let open_days = [0, MIDNIGHT_GRACE].map(|ago| Day::at(unix_seconds() - ago));
    match header.daily {
        Some(day) if open_days.contains(&day) => ctx.warn(ctx.store.profile.mark_played(day)),
        None if has_won => mark_won(&header, request, ctx),
        _ => {}
    }
    if !has_won && result.score <= 0 {
        return None;
    }
    // A trial that was lost has no time, and goes into the level's table of scores.
    header.level.trial = header.finished_trial(frame);
    let leaderboard_key = LeaderboardKey::of(&header, pace);
    let entry = HighScore {
        player: header.label(frame.player_snakes()[result.seat].id),
        score: result.score,
        length: result.length,
        ticks: result.ticks,
        time_ms: (!header.level.turn_based).then_some(result.time_ms),
        date: Date::now(),
        seed: header.seed,
        replay: replay.map(|path| ctx.store.profile.replay_name(path)),
    };
    let first = ctx.accept(ctx.store.profile.hall_of_fame()).best(&leaderboard_key);
    if let Some((earlier_key, earlier)) = entered {
        let rank = |leaderboard_key: &LeaderboardKey, entry| {
            (leaderboard_key.trial.is_some(), leaderboard_key.rank_key(entry))
        };
        if rank(&leaderboard_key, &entry) <= rank(earlier_key, earlier) {
            return None;
        }
        ctx.warn(ctx.store.profile.remove_score(earlier_key, earlier));
    }
    *entered = Some((leaderboard_key.clone(), entry.clone()));
    let played_from = if request.is_some() { PlayedFrom::Files } else { PlayedFrom::Replay };
    let place =
        ctx.accept(ctx.store.profile.enter_score(&header, pace, entry.clone(), played_from));
    if let Some(replay) = replay
        && has_won
        && header.daily.is_none()
    {
        ctx.warn(ctx.store.profile.set_winning_replay(&leaderboard_key, replay));
    }
    let place = place?;
    let beaten = if place == 0 { first } else { None };
    Some(Honour { place, person: result.seat, leaderboard_key, entry, beaten })
}

/// A win with the player's own mods or settings counts for the level as it was made, too.
fn mark_won(header: &Header, request: Option<&LoadRequest>, ctx: &mut Context) {
    match request {
        Some(request) if !request.mods.is_empty() || !request.settings.is_empty() => {
            ctx.warn(ctx.store.profile.mark_won(&request.level));
        }
        _ => ctx.warn(ctx.store.profile.mark_game_won(header)),
    }
}
