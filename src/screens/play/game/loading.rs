//! Putting another round in place of the present one: on a start, a restart, a saved file or an undo.

use super::{PATIENCE, Phase, Play};
use crate::runner::Game;
use crate::screens::Context;
use crate::screens::play::round::{Preparation, Purpose, Round};
use crate::screens::play::seats;
use crate::screens::play::source::GameSource;
use crate::screens::play::standings::Standings;
use crate::script::Message;
use crate::store::{LeaderboardKey, LoadRequest};
use crate::text::Problem;
use std::time::Duration;

impl Play {
    pub(super) fn begin(&mut self, mut game: Game, ctx: &mut Context) {
        seats::put_names(&mut game, &ctx.preferences);
        let is_single =
            self.race.is_some() || self.source.is_test() || self.source.past().is_some();
        if game.header.players() > 1 && !is_single {
            self.standings.get_or_insert(Standings::new(ctx.preferences.first_to));
        }
        self.hold();
        self.preparing = Some(Preparation::new(game, self.source.past(), Purpose::Start));
        self.moves.clear();
        self.finish_preparing(PATIENCE, ctx);
    }

    /// Reloads from other files, which the game follows from now on.
    pub fn switch_files(&mut self, request: LoadRequest, ctx: &mut Context) {
        self.source = GameSource::files(request, true, &ctx.store);
        self.reload(ctx);
    }

    pub(super) fn reload(&mut self, ctx: &mut Context) {
        let mut game = match self.source.load(&ctx.store) {
            Ok(game) => game,
            Err(problem) => return self.report_broken(problem, ctx),
        };
        self.take_in_ticks(PATIENCE, ctx);
        // During a restart, the round on show is the one that was given up.
        let round = self.round.as_ref().filter(|_| !self.is_preparing_for(Purpose::Start));
        let Some(round) = round else { return self.begin(game, ctx) };
        game.header.origin.reloaded = round.header().origin.reloaded;
        for seat in round.game.people() {
            game.header.seats[seat] = round.header().seats[seat].clone();
        }
        if game == round.game {
            self.preparing.take_if(|preparing| preparing.purpose == Purpose::Reload);
            if self.broken.take().is_some() {
                self.hold();
                ctx.toasts.clear();
                ctx.notify("Reloaded");
            }
            return ctx.redraw();
        }
        let past = round.past();
        self.restarted = None;
        game.header.origin.reloaded |= past.tick > 0;
        self.hold();
        self.preparing = Some(Preparation::new(game, Some(past), Purpose::Reload));
    }

    pub(super) fn report_broken(&mut self, problem: Problem, ctx: &mut Context) {
        self.hold();
        self.preparing.take_if(|preparing| preparing.purpose == Purpose::Reload);
        if self.broken.as_ref() != Some(&problem) {
            (ctx.console)(Message::Problem(problem.clone()));
        }
        self.broken = Some(problem);
        ctx.redraw();
    }

    pub(super) fn finish_preparing(&mut self, patience: Duration, ctx: &mut Context) {
        let Some(done) = self.preparing.take_if(|preparing| preparing.poll(patience)) else {
            return;
        };
        let Preparation { mut round, purpose, .. } = done;
        let (is_reload, tick) = (purpose == Purpose::Reload, round.session.last_tick());
        if purpose == Purpose::Undo {
            // What the mods say on the way has been heard once already.
            round.session.take_messages();
            self.stage.forget_prints_after(tick);
        } else {
            self.stage.forget_prints();
            if is_reload {
                // Warnings about the files as they were no longer hold.
                ctx.toasts.clear();
            }
            self.stage.pass_on_messages(&mut round.session, ctx);
        }
        if let Some(fault) = round.session.fault().filter(|_| is_reload) {
            return self.report_broken(fault.problem.clone(), ctx);
        }
        if self.phase.is_over() {
            self.recording.keep();
        }
        if round.session.failed_to_start() {
            // There is no game to record, and the named file must keep what it holds.
        } else if tick > 0 || self.recording.has_begun() {
            self.recording.write(&round.replay(), ctx);
        } else if self.round.is_none() || is_reload {
            // After a restart the named file keeps the last game until this one begins.
            self.recording.write_named(&round.replay(), ctx);
        }
        if is_reload {
            ctx.notify(match round.kept {
                Some(_) => "Reloaded, and stopped just before your moves would now end the game",
                None => "Reloaded",
            });
        }
        self.broken.take_if(|_| is_reload || self.round.is_none());
        self.phase = match purpose {
            _ if tick == 0 => Phase::Ready,
            Purpose::Undo => self.phase,
            Purpose::Start | Purpose::Reload => Phase::Held,
        };
        self.was_stepped &= purpose == Purpose::Undo;
        let is_all_bots = round.people() == 0;
        self.adopt(round, purpose, ctx);
        if is_all_bots && !is_reload && self.phase == Phase::Ready {
            self.phase = Phase::Running;
        } else if purpose == Purpose::Start
            && self.standings.is_some_and(|standings| standings.round > 1)
            && self.awaits_count_in()
            && self.question().is_none()
        {
            self.count_in(ctx);
        }
    }

    /// Puts the round on show, and forgets all that belonged to the one before.
    fn adopt(&mut self, round: Round, purpose: Purpose, ctx: &mut Context) {
        let hall = ctx.accept(ctx.store.profile.hall_of_fame());
        self.best = hall.best(&LeaderboardKey::of(round.header(), self.pace));
        (self.shown_tick, self.since_tick) = (round.session.last_tick(), Duration::MAX);
        (self.presses, self.clock, self.honour, self.stopped) = Default::default();
        (self.asking, self.owes_effects, self.has_died, self.streak) = Default::default();
        self.stage.stop_effects();
        if purpose != Purpose::Undo {
            self.entered = None;
            self.renew_ghost(round.header(), ctx);
        }
        self.round = Some(round);
        self.notice_ending(ctx);
        ctx.redraw();
    }
}
