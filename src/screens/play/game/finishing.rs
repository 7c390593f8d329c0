//! The moment at which a game ends.

use super::{Phase, Play};
use crate::engine::{Goal, Outcome};
use crate::platform::unix_seconds;
use crate::screens::Context;
use crate::screens::play::round::Round;
use crate::screens::play::{honours, seats};
use crate::script::Message;
use crate::store::LeaderboardKey;
use crate::text::Day;
use std::time::Duration;

impl Play {
    pub(super) fn notice_ending(&mut self, ctx: &mut Context) {
        let Some(round) = &self.round else { return };
        self.standings.iter_mut().zip(round.frame()).for_each(|(it, frame)| it.follow(frame));
        let has_ended = round.session.is_over() || self.stopped.is_some();
        if !has_ended || self.phase.is_over() {
            return;
        }
        self.phase = Phase::Over(Duration::ZERO);
        if self.unranked().is_none() {
            let path = self.recording.lasting_path();
            let request = self.source.request();
            self.honour = honours::award(round, request, self.pace, path, &mut self.entered, ctx);
            let today = round.header().daily.map(|_| Day::at(unix_seconds()));
            self.streak = today.map(|today| ctx.accept(ctx.store.profile.progress()).streak(today));
        } else if self.is_proof() {
            self.medal_run = Some(round.replay());
        }
        if self.honour.is_some() {
            self.recording.keep();
        }
        let fault = round.session.fault().map(|fault| &fault.problem);
        if let Some(problem) = fault.or(self.stopped.as_ref()) {
            (ctx.console)(Message::Problem(problem.clone()));
        }
        ctx.redraw();
    }

    /// Whether the editor can set the level's medals from this finished game: a person alone has
    /// won it or, where there is no goal, has scored.
    pub fn is_proof(&self) -> bool {
        let is_fair = |it: &&Round| it.header().may_set_record() && !self.was_stepped;
        let frame = self.round.as_ref().filter(is_fair).and_then(Round::frame);
        frame.filter(|it| it.players == 1 && self.source.is_test()).is_some_and(|frame| {
            let has_scored =
                frame.ending.outcome == Outcome::Lost && frame.snakes[0].state.score > 0;
            frame.is_won() || frame.goal == Goal::Endless && has_scored
        })
    }

    /// Takes in records that were set in another window, or were found to hold after an edit.
    pub fn refresh_best(&mut self, ctx: &mut Context) {
        let Some(header) = self.round.as_ref().map(|round| round.header().clone()) else { return };
        // Once this game has an entry, the hall of fame no longer tells what it had to beat.
        if self.entered.is_some() {
            return;
        }
        let best = ctx
            .accept(ctx.store.profile.hall_of_fame())
            .best(&LeaderboardKey::of(&header, self.pace));
        if best != self.best {
            self.best = best;
            if self.phase == Phase::Ready {
                self.renew_ghost(&header, ctx);
            }
            ctx.redraw();
        }
    }

    /// Puts the name that was just typed in the hall of fame on the game's replay too.
    pub fn sign(&mut self, ctx: &mut Context) {
        let (Some(round), Some(_)) = (&mut self.round, &self.honour) else { return };
        let before = round.header().seats.clone();
        seats::put_names(&mut round.game, &ctx.preferences);
        if round.header().seats != before {
            self.recording.amend(&round.replay(), ctx);
        }
    }
}
