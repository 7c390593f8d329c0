//! Which ghost runs beside the player.

use super::Play;
use crate::app::Context;
use crate::app::play::race::Race;
use crate::level::Medal;
use crate::replay::{Header, Replay};
use crate::store::{Contest, ghost_fault};

impl Play {
    /// Makes it a race, and so no longer a match.
    pub fn choose_ghost(&mut self, replay: Replay, whose: Option<&str>) {
        (self.race, self.standings) = (Some(Race::new(replay, whose, true)), None);
    }

    pub fn best_replay(&self, ctx: &mut Context) -> Option<Replay> {
        let path = ctx.store.replay_of(self.best.as_ref()?)?;
        ctx.or_warn(ctx.store.load_replay(&path))
    }

    /// A trial has its level's ghost, and the player's own best once that is gold. Any ghost goes
    /// if a saved file has made another game of the trial.
    pub(super) fn renew_ghost(&mut self, header: &Header, ctx: &mut Context) {
        let fits = |ghost: &Header| header.trial().and(ghost_fault(ghost, header)).is_none();
        self.race.take_if(|race| !race.is_chosen || !fits(race.header()));
        let is_wanted = self.race.is_none() && !self.hides_ghost && header.trial().is_some();
        let level = self.source.request().filter(|_| is_wanted).map(|request| &request.level);
        let ghost = level.and_then(|level| ctx.or_warn(ctx.store.ghost_of(level)?));
        let Some(ghost) = ghost.filter(|ghost| fits(&ghost.header)) else { return };
        let contest = Contest::of(header, self.pace);
        let gold = self.best.as_ref().filter(|best| contest.medal(best) == Some(Medal::Gold));
        let best = gold.and_then(|best| ctx.store.load_replay(&ctx.store.replay_of(best)?).ok());
        self.race = Some(match best {
            Some(best) => Race::new(best, Some("your best"), false),
            None => Race::new(ghost, None, false),
        });
    }

    pub(super) fn move_ghost(&mut self, ctx: &mut Context) {
        let is_drawn_ahead = self.is_drawn_ahead(ctx);
        if let (Some(race), Some(round)) = (&mut self.race, &self.round)
            && round.frame().is_some_and(|frame| race.follow(frame, is_drawn_ahead))
        {
            ctx.redraw();
        }
    }

    /// Sends the ghost away, or calls a trial's back.
    pub fn toggle_ghost(&mut self, ctx: &mut Context) {
        self.hides_ghost = self.race.take().is_some();
        if let Some(header) = self.round.as_ref().map(|round| round.header().clone()) {
            self.renew_ghost(&header, ctx);
        }
    }
}
