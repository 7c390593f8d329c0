//! Starting another game in the same screen, and taking a restart back.

use super::{Phase, Play};
use crate::replay::{Header, Origin};
use crate::runner::Game;
use crate::screens::Context;
use crate::screens::play::round::{Past, Preparation, Purpose, Round};
use crate::screens::play::standings::Standings;
use crate::store::{HighScore, LeaderboardKey, Recorder};

/// A turn-based game as it stood when it was restarted. Undo returns to it until a move is made.
pub struct RestartedGame {
    game: Game,
    past: Past,
    recorder: Option<Recorder>,
    standings: Option<Standings>,
    entered: Option<(LeaderboardKey, HighScore)>,
    was_stepped: bool,
}

impl Play {
    /// Plays the same level again or, once a daily game's day has passed, today's daily game.
    pub fn restart(&mut self, ctx: &mut Context) {
        if self.source.advance_to_today() {
            // The ghost was of the earlier day's game.
            self.race = None;
            ctx.notify("A new day has begun. This is its daily game.");
        }
        let Some(game) = self.next_game(ctx) else { return };
        let given_up = self.give_up_round(ctx);
        // After two restarts in a row, the game to return to is the one that had moves in it.
        if self.restarted.is_none() {
            self.restarted = given_up;
        }
        self.begin(game, ctx);
    }

    /// Starts the game of a source or a ghost that has just been chosen.
    pub fn start_chosen_game(&mut self, ctx: &mut Context) {
        let Some(game) = self.next_game(ctx) else { return };
        self.give_up_round(ctx);
        self.restarted = None;
        self.begin(game, ctx);
    }

    pub fn can_undo_restart(&self) -> bool {
        self.restarted.is_some()
    }

    /// Returns to the game that was restarted, and goes on recording it in its own file.
    pub(super) fn undo_restart(&mut self, restarted: RestartedGame, ctx: &mut Context) {
        self.end_recording(ctx);
        self.source.set_seed(restarted.game.header.seed);
        self.recording.continue_in(restarted.recorder);
        self.standings = restarted.standings;
        self.entered = restarted.entered;
        self.was_stepped = restarted.was_stepped;
        self.phase = Phase::Running;
        self.preparing =
            Some(Preparation::new(restarted.game, Some(restarted.past), Purpose::Undo));
        ctx.play("click");
    }

    /// A new game, from the files if they are good and otherwise from the last that were.
    fn next_game(&mut self, ctx: &mut Context) -> Option<Game> {
        let seed = self.source.reseed();
        match self.source.load(&ctx.store) {
            Ok(game) => {
                self.broken = None;
                Some(game)
            }
            Err(problem) => {
                self.report_broken(problem, ctx);
                let Round { game, .. } = self.round.as_ref()?;
                let origin = Origin { reloaded: false, ..game.header.origin.clone() };
                let seed = seed.unwrap_or(game.header.seed);
                Some(Game {
                    header: Header { seed, origin, ..game.header.clone() },
                    ..game.clone()
                })
            }
        }
    }

    /// Ends the recording of the round on show. Returns that round if undo could go back to it.
    fn give_up_round(&mut self, ctx: &mut Context) -> Option<RestartedGame> {
        self.leave(ctx);
        let has_moves = self.is_turn_based() && self.recording.has_begun();
        let recorder = self.recording.reset();
        let standings = self.standings;
        self.standings.iter_mut().for_each(Standings::restart);
        let round = self.round.as_ref()?;
        if !has_moves || round.session.last_tick() == 0 {
            return None;
        }
        let last_tick = round.session.last_tick();
        Some(RestartedGame {
            game: round.game.clone(),
            past: Past { was_over: round.session.is_over(), ..round.past_until(last_tick) },
            recorder,
            standings,
            entered: self.entered.clone(),
            was_stepped: self.was_stepped,
        })
    }
}
