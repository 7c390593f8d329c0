//! The player's best results and medals on a level.

use super::{Group, MenuLevel, built_in};
use crate::level::{Medal, Trial};
use crate::replay::Header;
use crate::store::{HallOfFame, HighScore, LeaderboardKey, Pace, Store};

#[derive(Clone, Debug, Default)]
pub struct PersonalBests {
    pub trial: Option<Trial>,
    /// The trial's best entry, with its time, moves or score.
    pub best_trial: Option<(HighScore, i64)>,
    /// The best entry for the same level in free play.
    pub best_score: Option<HighScore>,
}

impl PersonalBests {
    pub fn of(header: &Header, hall: &HallOfFame, pace: Pace) -> Self {
        let leaderboard_key = LeaderboardKey::of(header, pace);
        let best = hall.best(&leaderboard_key);
        let Some(trial) = leaderboard_key.trial else {
            return Self { best_score: best, ..Self::default() };
        };
        let mut free = header.clone();
        free.level.trial = None;
        Self {
            trial: Some(trial),
            best_trial: best.map(|entry| (entry.clone(), leaderboard_key.result_of(&entry))),
            best_score: hall.best(&LeaderboardKey::of(&free, pace)),
        }
    }

    pub fn medal(&self) -> Option<Medal> {
        self.trial?.medal(self.best_trial.as_ref()?.1)
    }

    /// Returns the next medal to earn, and its target as text.
    pub fn next_medal(&self) -> Option<(Medal, String)> {
        let trial = self.trial?;
        let earned = self.medal();
        let next = Medal::ALL.into_iter().find(|&medal| Some(medal) > earned)?;
        Some((next, trial.show_target(next)))
    }
}

/// Counts the campaign's levels by their best medal. The result is indexed by [`Medal`].
pub fn medals(store: &Store, hall: &HallOfFame, pace: Pace) -> [usize; 3] {
    let mut counts = [0; 3];
    for level in built_in(store).into_iter().filter(|(group, _)| *group == Group::Campaign) {
        let game = store.loader.load_game(&MenuLevel::read(level).default_request()).game;
        let medal = game.ok().and_then(|game| PersonalBests::of(&game.header, hall, pace).medal());
        if let Some(medal) = medal {
            counts[medal as usize] += 1;
        }
    }
    counts
}
