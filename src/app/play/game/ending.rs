//! The moment at which a game ends.

use super::{Phase, Play};
use crate::app::Context;
use crate::app::play::record;
use crate::app::play::round::Round;
use crate::engine::{Goal, Outcome};
use crate::platform::unix_seconds;
use crate::script::Message;
use crate::text::Day;
use std::time::Duration;

impl Play {
    pub(super) fn notice_ending(&mut self, ctx: &mut Context) {
        let Some(round) = &self.round else { return };
        self.standings.iter_mut().zip(round.frame()).for_each(|(it, frame)| it.follow(frame));
        let has_ended = round.session.is_over() || self.stopped.is_some();
        if !has_ended || matches!(self.phase, Phase::Over(_)) {
            return;
        }
        self.phase = Phase::Over(Duration::ZERO);
        if self.unranked().is_none() {
            let path = self.recording.lasting_path();
            self.honour = record::enter(round, self.pace, path, &mut self.entered, ctx);
            let today = round.header().daily.map(|_| Day::at(unix_seconds()));
            self.streak = today.map(|today| ctx.accept(ctx.store.progress()).streak(today));
        } else if self.source.is_test() && !self.was_stepped && is_proof(round) {
            ctx.proof = Some(round.replay());
        }
        // An undo may yet rewrite the file, or a restart discard it, unless a score points to it.
        if self.honour.is_some() {
            self.recording.finish();
        }
        let fault = round.session.fault().map(|fault| &fault.problem);
        if let Some(problem) = fault.or(self.stopped.as_ref()) {
            (ctx.console)(Message::Problem(problem.clone()));
        }
        ctx.redraw();
    }
}

/// Whether a person alone has won it or, where nothing can be won, has scored.
fn is_proof(round: &Round) -> bool {
    round.frame().filter(|it| it.players == 1 && round.header().may_set_record()).is_some_and(
        |frame| {
            let has_scored =
                frame.ending.outcome == Outcome::Lost && frame.snakes[0].state.score > 0;
            frame.is_won() || frame.goal == Goal::Endless && has_scored
        },
    )
}
