//! What a finished game earns: a level won, a day of a streak, a place in the hall of fame.

use crate::engine::Outcome;
use crate::level::Medal;
use crate::platform::unix_seconds;
use crate::replay::{Header, Replay};
use crate::runner::GameResult;
use crate::screens::Context;
use crate::screens::catalogue::carried_into;
use crate::screens::play::round::Round;
use crate::store::{Date, HighScore, KeptWin, LeaderboardKey, LoadRequest, PlayedFrom};
use crate::text::Day;
use std::path::Path;

/// A daily game that ends within this many seconds after midnight still counts for its day.
const MIDNIGHT_GRACE: i64 = 600;

/// A high score, and the leaderboard that it is on.
pub type SavedScore = (LeaderboardKey, HighScore);

#[derive(Default)]
pub struct Scoring {
    /// The score to beat: the first on the leaderboard when the round began.
    pub best: Option<HighScore>,
    /// The place in the hall of fame that this ending earned.
    pub new_entry: Option<NewEntry>,
    /// The best score that this game has saved. With undos a game can end many times, but it keeps
    /// only one entry in the hall of fame.
    pub saved: Option<SavedScore>,
    /// After a daily game, how many days in a row have been played.
    pub streak: Option<usize>,
    /// The latest run of a test game from which the editor can set medals.
    pub medal_run: Option<Replay>,
}

/// An entry that a game has just added to the hall of fame.
pub struct NewEntry {
    /// Its place among the user's own scores, counted from 0.
    pub place: usize,
    /// Its place among those and the received scores.
    pub place_with_received: usize,
    /// The best of them all.
    pub leader: Option<HighScore>,
    /// The seat of the person who set it. No bot plays in a game that sets a record, so this is
    /// also their index for [`crate::store::Preferences::person`].
    pub person: usize,
    pub leaderboard_key: LeaderboardKey,
    pub entry: HighScore,
    /// The score that was first until now, if this one has replaced it.
    pub beaten: Option<HighScore>,
}

impl Scoring {
    /// Forgets the last ending, and reads the score to beat.
    pub fn begin_round(&mut self, header: &Header, ctx: &mut Context) {
        self.best = read_best(&LeaderboardKey::of(header, header.pace), ctx);
        self.new_entry = None;
        self.streak = None;
    }

    /// Reads the score to beat again, and returns whether it has changed.
    pub fn refresh_best(&mut self, header: &Header, ctx: &mut Context) -> bool {
        // Once this game's own score is on the leaderboard, the top entry may be that score.
        if self.saved.is_some() {
            return false;
        }
        let best = read_best(&LeaderboardKey::of(header, header.pace), ctx);
        let has_changed = best != self.best;
        self.best = best;
        has_changed
    }

    pub fn best_medal(&self, header: &Header) -> Option<Medal> {
        LeaderboardKey::of(header, header.pace).medal(self.best.as_ref()?)
    }

    /// Saves what a finished round has earned. `replay` is the file that it was recorded in.
    pub fn award(
        &mut self,
        round: &Round,
        request: Option<&LoadRequest>,
        replay: Option<&Path>,
        ctx: &mut Context,
    ) {
        let result = round.frame().and_then(GameResult::of);
        if let Some(result) = result.filter(|it| matches!(it.outcome, Outcome::Won | Outcome::Lost))
        {
            let has_won = result.is_won && round.header().players() == 1;
            save_progress(round.header(), has_won, request, ctx);
            if has_won {
                Self::save_pack_win(round, request, ctx);
            }
            if has_won || result.score > 0 {
                let played_from =
                    if request.is_some() { PlayedFrom::Files } else { PlayedFrom::Replay };
                self.new_entry = self.save_score(round, &result, played_from, replay, ctx);
            }
        }
        if round.header().daily.is_some() {
            let progress = ctx.value_and_warn(ctx.store.profile.progress());
            self.streak = Some(progress.streak(Day::at(unix_seconds())));
        }
    }

    /// Keeps what a win passed on, if its level is in a pack.
    fn save_pack_win(round: &Round, request: Option<&LoadRequest>, ctx: &mut Context) {
        let header = round.header();
        let Some(frame) = round.frame() else { return };
        if !header.level_id.contains('/') {
            return;
        }
        let store = &ctx.store;
        if request.is_none() {
            // A race that began with someone else's data must not replace the player's own.
            let progress = store.profile.progress().value;
            let own = carried_into(store, header.level_id.as_ref());
            if header.carry != own && progress.passed_on_by(header).is_some() {
                return;
            }
        }
        let table_id = LeaderboardKey::of(header, header.pace).id;
        let problem = store.profile.save_pack_win(header, &table_id, &frame.ending.carry);
        ctx.warn(problem);
    }

    fn save_score(
        &mut self,
        round: &Round,
        result: &GameResult,
        played_from: PlayedFrom,
        replay: Option<&Path>,
        ctx: &mut Context,
    ) -> Option<NewEntry> {
        let frame = round.frame()?;
        let mut header = round.header().clone();
        // A trial that was lost has no time, so it goes on the level's leaderboard of scores.
        header.level.trial = header.finished_trial(frame);
        let key = LeaderboardKey::of(&header, header.pace);
        let entry = HighScore {
            player: header.label(frame.player_snakes()[result.seat].id),
            score: result.score,
            length: result.length,
            ticks: result.ticks,
            time_ms: (!header.level.turn_based).then_some(result.time_ms),
            date: Date::now(),
            seed: header.seed,
            replay: replay.map(|path| ctx.store.profile.replay_name(path)),
            received: None,
        };
        let first = read_best(&key, ctx);
        if let Some((earlier_key, earlier)) = &self.saved {
            let rank = |key: &LeaderboardKey, entry| (key.trial.is_some(), key.rank_key(entry));
            if rank(&key, &entry) <= rank(earlier_key, earlier) {
                return None;
            }
        }
        let earlier = self.saved.replace((key.clone(), entry.clone()));
        let place = ctx.store.profile.enter_score(
            &header,
            header.pace,
            entry.clone(),
            played_from,
            earlier.as_ref(),
        );
        let place = ctx.value_and_warn(place);
        if result.is_won && frame.players == 1 && header.daily.is_none() {
            let win = KeptWin::of(&header, &round.log);
            ctx.warn(ctx.store.profile.keep_win(&key, win, place == Some(0)));
        }
        let place = place?;
        let beaten = if place == 0 { first } else { None };
        let all = ctx.store.profile.peek_hall_of_fame().scores_with_received(&key);
        Some(NewEntry {
            place,
            place_with_received: all.iter().rposition(|it| *it == entry).unwrap_or(place),
            leader: all.into_iter().next(),
            person: result.seat,
            leaderboard_key: key,
            entry,
            beaten,
        })
    }
}

fn read_best(key: &LeaderboardKey, ctx: &mut Context) -> Option<HighScore> {
    ctx.value_and_warn(ctx.store.profile.hall_of_fame()).best(key)
}

/// Marks a daily game's day as played, or any other level as won.
fn save_progress(header: &Header, has_won: bool, request: Option<&LoadRequest>, ctx: &mut Context) {
    let profile = &ctx.store.profile;
    let open_days = [0, MIDNIGHT_GRACE].map(|ago| Day::at(unix_seconds() - ago));
    let problem = match (header.daily, request) {
        (Some(day), _) if open_days.contains(&day) => profile.mark_played(day),
        (Some(_), _) => None,
        (None, _) if !has_won => None,
        // A win with the player's own mods or settings counts for the level as it was made, too.
        (None, Some(request)) if !request.mods.is_empty() || !request.settings.is_empty() => {
            profile.mark_won(&request.level)
        }
        (None, _) => profile.mark_game_won(header),
    };
    ctx.warn(problem);
}
