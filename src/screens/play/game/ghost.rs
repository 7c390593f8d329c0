//! Chooses and loads the ghost that runs beside the player.

use super::FRAME_TIMEOUT;
use super::scoring::Scoring;
use crate::frame::Frame;
use crate::level::Medal;
use crate::replay::{Header, Replay};
use crate::screens::Context;
use crate::screens::play::race::{GhostKind, Race};
use crate::screens::score_review::under_files_of;
use crate::store::{BackgroundRead, LoadRequest, Store, stale_ghost_warning};
use crate::text::Problem;
use std::time::Duration;

type ReplayRead = BackgroundRead<Result<Replay, Problem>>;

#[derive(Default)]
pub struct Ghost {
    pub race: Option<Race>,
    /// Whether the player has switched a trial's ghost off.
    pub is_hidden: bool,
    /// Whether to say what a ghost is, which is done until the player has won a level.
    pub needs_introduction: bool,
    /// The player's best replay, while it is read for a race that they asked for.
    best_to_race: Option<ReplayRead>,
    gold_ghost: Option<GoldGhost>,
}

/// The player's best replay, while it is read to be the ghost of a trial in which they have gold.
struct GoldGhost {
    best: ReplayRead,
    /// The level's own ghost, which runs if the best replay cannot be read.
    fallback: Replay,
}

impl Ghost {
    /// Races a replay that the player chose. `whose` names the ghost in place of its player.
    pub fn choose(&mut self, replay: Replay, whose: Option<&str>) {
        self.race = Some(Race::new(replay, whose, GhostKind::Chosen));
        self.stop_reading();
    }

    /// Hides the ghost if there is one. Otherwise the next [`Self::renew`] shows a trial's again.
    pub fn toggle(&mut self) {
        self.is_hidden = self.race.take().is_some() || self.gold_ghost.is_some();
    }

    /// Picks the ghost for a new round. A chosen ghost stays unless an edit has changed the trial.
    /// Otherwise a trial gets its level's ghost, or the player's best once that has earned gold.
    pub fn renew(
        &mut self,
        header: &Header,
        request: Option<&LoadRequest>,
        scoring: &Scoring,
        ctx: &mut Context,
    ) {
        let is_trial = header.trial().is_some();
        let fits = |ghost: &Header| !is_trial || stale_ghost_warning(ghost, header).is_none();
        self.race.take_if(|race| !race.is_chosen || !fits(race.header()));
        self.stop_reading();
        self.needs_introduction = is_trial && !ctx.store.profile.progress().value.has_any_win();
        if self.race.is_some() || self.is_hidden || !is_trial {
            return;
        }
        let Some(request) = request else { return };
        let ghost = ctx.store.loader.ghost_of(&request.level).and_then(|ghost| ctx.or_warn(ghost));
        let Some(ghost) = ghost.filter(|ghost| fits(&ghost.header)) else { return };
        if scoring.best_medal(header) == Some(Medal::Gold)
            && let Some(best) = read_best(header, scoring, &ctx.store)
        {
            self.gold_ghost = Some(GoldGhost { best, fallback: ghost });
            self.poll_gold_ghost(FRAME_TIMEOUT);
        } else {
            self.race = Some(Race::new(ghost, None, GhostKind::Automatic));
        }
    }

    /// Advances the ghost to the player's tick. Returns whether there is anything new to draw.
    pub fn follow(&mut self, player: Option<&Frame>, is_drawn_ahead: bool) -> bool {
        self.poll_gold_ghost(Duration::ZERO);
        match (&mut self.race, player) {
            (Some(race), Some(frame)) => race.follow(frame, is_drawn_ahead),
            _ => false,
        }
    }

    pub fn start_reading_best(&mut self, header: &Header, scoring: &Scoring, store: &Store) {
        self.best_to_race = read_best(header, scoring, store);
    }

    pub fn stop_reading_best(&mut self) {
        self.best_to_race = None;
    }

    /// Returns the result of [`Self::start_reading_best`] once, when it is ready.
    pub fn take_best(&mut self) -> Option<Result<Replay, Problem>> {
        let result = self.best_to_race.as_mut()?.finish(FRAME_TIMEOUT)?;
        self.best_to_race = None;
        Some(result.flatten())
    }

    fn stop_reading(&mut self) {
        self.best_to_race = None;
        self.gold_ghost = None;
    }

    fn poll_gold_ghost(&mut self, timeout: Duration) {
        if let Some(result) = self.gold_ghost.as_mut().and_then(|gold| gold.best.finish(timeout))
            && let Some(GoldGhost { fallback, .. }) = self.gold_ghost.take()
        {
            self.race = Some(match result.flatten() {
                Ok(best) => Race::new(best, Some("your best"), GhostKind::Automatic),
                Err(_) => Race::new(fallback, None, GhostKind::Automatic),
            });
        }
    }
}

/// Starts reading the replay of the best score. That may have been set before an edit, so its inputs
/// are combined with the level and mods of `header`.
fn read_best(header: &Header, scoring: &Scoring, store: &Store) -> Option<ReplayRead> {
    let path = store.profile.replay_of(scoring.best.as_ref()?)?;
    let header = header.clone();
    let read = move |store: &Store| Ok(under_files_of(&header, store.loader.load_replay(&path)?));
    Some(store.read_in_background(read))
}
