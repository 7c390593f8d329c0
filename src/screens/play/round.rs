//! A round is one run of a game. A new round starts at tick 0, or by simulating recorded inputs up
//! to a given tick.

use crate::frame::Frame;
use crate::replay::{Entry, Header, Log, Replay};
use crate::runner::{Game, Session};
use crate::script::{GameError, GameErrorKind};
use crate::text::Problem;
use std::sync::Arc;
use std::time::Duration;

/// If a reload makes the recorded inputs end the game early, it pauses this many ticks before that.
const TICKS_TO_REACT: u32 = 4;

/// The inputs of an earlier round, and the tick up to which to simulate them.
#[derive(Clone)]
pub struct RecordedInputs {
    pub log: Arc<Log>,
    pub tick: u32,
    /// Whether the game ended at that tick, and so may end there again.
    pub was_over: bool,
}

pub struct Round {
    pub game: Game,
    pub session: Session,
    pub log: Log,
    /// All of the recorded inputs, if a reload had to stop before their end. The next reload tries
    /// them again.
    pub unplayed_inputs: Option<RecordedInputs>,
}

impl Round {
    fn start(game: Game, inputs: Option<(&Arc<Log>, u32)>) -> Self {
        let mut session = Session::live(game.clone());
        if let Some((log, tick)) = inputs {
            session.catch_up(log.clone(), tick);
        }
        Self { game, session, log: Log::default(), unplayed_inputs: None }
    }

    pub fn header(&self) -> &Header {
        &self.game.header
    }

    pub fn frame(&self) -> Option<&Frame> {
        self.session.frame()
    }

    /// Returns the number of human players.
    pub fn people(&self) -> usize {
        self.game.people().count()
    }

    /// Whether ticks wait for a person's keys. A game of bots always runs on the clock.
    pub fn is_turn_based(&self) -> bool {
        self.header().level.turn_based && self.people() > 0
    }

    /// Returns the error that stopped the game, if a mod or a bot had one.
    pub fn mod_error(&self) -> Option<&Problem> {
        Some(&self.session.error()?.problem)
    }

    /// Receives the ticks that the worker has run, and returns their replay entries.
    pub fn poll(&mut self, timeout: Duration) -> Vec<Entry> {
        self.session.poll(timeout);
        let entries = self.session.take_entries();
        entries.iter().for_each(|&entry| self.log.push(entry));
        self.log.stop_reason = self.session.error().and_then(GameError::stop_reason);
        entries
    }

    pub fn replay(&self) -> Replay {
        Replay { header: self.session.without_unused_assets(self.header()), log: self.log.clone() }
    }

    /// Returns the inputs that a reload must simulate again.
    pub fn past(&self) -> RecordedInputs {
        let was_cut_short = self.session.error().is_some_and(|it| it.kind != GameErrorKind::Lua);
        // A tick that was cut short has no entries, so its input is not known.
        let tick = self.session.last_tick().saturating_sub(was_cut_short.into());
        let was_over = self.session.is_over() && self.session.error().is_none();
        self.unplayed_inputs
            .clone()
            .unwrap_or_else(|| RecordedInputs { was_over, ..self.inputs_until(tick) })
    }

    pub fn inputs_until(&self, tick: u32) -> RecordedInputs {
        RecordedInputs {
            log: Arc::new(Log::of_presses(self.log.presses.iter())),
            tick,
            was_over: false,
        }
    }
}

/// Why a new round replaces the current one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RoundReason {
    Start,
    Reload,
    Undo,
}

/// A round whose recorded inputs are still being simulated. The previous round stays on screen
/// meanwhile.
pub struct PendingRound {
    pub round: Round,
    past: Option<RecordedInputs>,
    pub reason: RoundReason,
}

impl PendingRound {
    pub fn new(game: Game, past: Option<RecordedInputs>, reason: RoundReason) -> Self {
        let round = Round::start(game, past.as_ref().map(|past| (&past.log, past.tick)));
        Self { round, past, reason }
    }

    /// Returns true once the round is ready or has failed.
    pub fn poll(&mut self, timeout: Duration) -> bool {
        self.round.poll(timeout);
        let session = &self.round.session;
        if session.is_busy() {
            return false;
        }
        let end = session.last_tick();
        let is_broken_save = self.reason == RoundReason::Reload && session.error().is_some();
        let ends_too_soon = |past: &mut RecordedInputs| {
            session.is_over() && end > 0 && !is_broken_save && (end < past.tick || !past.was_over)
        };
        let Some(past) = self.past.take_if(ends_too_soon) else { return true };
        // A Lua state cannot be rewound, so simulate the game again and stop earlier.
        let inputs = (&past.log, end.saturating_sub(TICKS_TO_REACT));
        self.round = Round::start(self.round.game.clone(), Some(inputs));
        self.round.unplayed_inputs = Some(past);
        false
    }
}
