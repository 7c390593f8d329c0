//! Which ghost runs beside the player.

use super::{PATIENCE, Play};
use crate::level::Medal;
use crate::replay::{Header, Replay};
use crate::screens::Context;
use crate::screens::play::race::Race;
use crate::screens::records::under_files_of;
use crate::store::{BackgroundRead, LeaderboardKey, Store, stale_ghost_warning};
use crate::text::Problem;
use std::time::Duration;

type ReplayReading = BackgroundRead<Result<Replay, Problem>>;

/// The readings of the player's best replay that are under way.
#[derive(Default)]
pub struct AwaitedGhosts {
    /// For a race that the player asked for.
    race: Option<ReplayReading>,
    /// For a trial in which the player has gold, with the level's own ghost in case it fails.
    gold: Option<(ReplayReading, Replay)>,
}

impl Play {
    /// Makes it a race, and so no longer a match.
    pub fn choose_ghost(&mut self, replay: Replay, whose: Option<&str>) {
        self.race = Some(Race::new(replay, whose, true));
        self.standings = None;
        self.awaited_ghosts = AwaitedGhosts::default();
    }

    /// Starts reading the replay that [`Self::take_best_replay`] gives.
    pub fn ask_for_best_replay(&mut self, ctx: &Context) {
        let header = self.round.as_ref().map(|round| round.header());
        self.awaited_ghosts.race = header.and_then(|header| self.read_best(header, &ctx.store));
    }

    /// Gives it once. It is dropped if the player has begun a game in the meantime.
    pub fn take_best_replay(&mut self, ctx: &mut Context) -> Option<Replay> {
        if self.phase.is_under_way() {
            self.awaited_ghosts.race = None;
        }
        let read = self.awaited_ghosts.race.as_mut()?.finish(PATIENCE)?;
        self.awaited_ghosts.race = None;
        ctx.or_warn(read.flatten())
    }

    /// The best may have been set before an edit, so its inputs are moved to the present files.
    fn read_best(&self, header: &Header, store: &Store) -> Option<ReplayReading> {
        let path = store.profile.replay_of(self.best.as_ref()?)?;
        let header = header.clone();
        let read =
            move |store: &Store| Ok(under_files_of(&header, store.loader.load_replay(&path)?));
        Some(store.read_in_background(read))
    }

    /// A trial has its level's ghost, and the player's own best once that is gold. Any ghost goes
    /// if a saved file has made another game of the trial.
    pub(super) fn renew_ghost(&mut self, header: &Header, ctx: &mut Context) {
        let fits =
            |ghost: &Header| header.trial().and(stale_ghost_warning(ghost, header)).is_none();
        self.race.take_if(|race| !race.is_chosen || !fits(race.header()));
        self.awaited_ghosts = AwaitedGhosts::default();
        if self.race.is_some() || self.hides_ghost || header.trial().is_none() {
            return;
        }
        let Some(request) = self.source.request() else { return };
        let ghost = ctx.store.loader.ghost_of(&request.level).and_then(|ghost| ctx.or_warn(ghost));
        let Some(ghost) = ghost.filter(|ghost| fits(&ghost.header)) else { return };
        let medal =
            self.best.as_ref().and_then(|best| LeaderboardKey::of(header, self.pace).medal(best));
        if medal == Some(Medal::Gold)
            && let Some(reading) = self.read_best(header, &ctx.store)
        {
            self.awaited_ghosts.gold = Some((reading, ghost));
            self.take_gold_ghost(PATIENCE);
        } else {
            self.race = Some(Race::new(ghost, None, false));
        }
    }

    fn take_gold_ghost(&mut self, patience: Duration) {
        let Some((reading, _)) = &mut self.awaited_ghosts.gold else { return };
        let Some(read) = reading.finish(patience) else { return };
        let Some((_, levels_own)) = self.awaited_ghosts.gold.take() else { return };
        self.race = Some(match read.flatten() {
            Ok(best) => Race::new(best, Some("your best"), false),
            Err(_) => Race::new(levels_own, None, false),
        });
    }

    pub(super) fn move_ghost(&mut self, ctx: &mut Context) {
        self.take_gold_ghost(Duration::ZERO);
        let is_drawn_ahead = self.is_drawn_ahead(ctx);
        if let (Some(race), Some(round)) = (&mut self.race, &self.round)
            && round.frame().is_some_and(|frame| race.follow(frame, is_drawn_ahead))
        {
            ctx.redraw();
        }
    }

    /// Sends the ghost away, or calls a trial's back.
    pub fn toggle_ghost(&mut self, ctx: &mut Context) {
        self.hides_ghost = self.race.take().is_some() || self.awaited_ghosts.gold.is_some();
        if let Some(header) = self.round.as_ref().map(|round| round.header().clone()) {
            self.renew_ghost(&header, ctx);
        }
    }
}
