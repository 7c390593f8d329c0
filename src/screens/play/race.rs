//! A race against a ghost: runs the ghost, measures the gap to it, and says who won.

use crate::frame::Frame;
use crate::level::Measure;
use crate::replay::{Header, Replay, Seat};
use crate::runner::Session;
use crate::screens::describe;
use crate::screens::stage::Tone;
use std::cmp::Ordering;
use std::sync::Arc;
use std::time::Duration;

/// How many bytes of frames the ghost caches, so that a restart need not simulate it again.
const CACHE_BYTES: usize = 32 << 20;

pub struct Race {
    /// Whose ghost it is, such as "Luna" or "your best".
    whose: String,
    /// Whether the player asked for this race. If not, the result card leads with the trial's
    /// medal.
    pub is_chosen: bool,
    ghost: Session,
    /// A second copy of the ghost, which runs straight to its end to find `finish`, its last frame.
    scout: Option<Session>,
    finish: Option<Frame>,
    /// The measure that decides the race.
    measure: Measure,
    /// The measure that breaks a tie: time, or moves in a turn-based level.
    clock: Measure,
    /// The ghost's splits, then the player's.
    splits: [Splits; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GhostKind {
    /// The player asked to race it.
    Chosen,
    /// It runs in a trial without being asked for.
    Automatic,
}

/// Split times: when a game first reached each step towards its goal.
#[derive(Default)]
struct Splits {
    /// Pairs of progress and the clock's value at that moment. Both only rise.
    reached: Vec<(i64, i64)>,
    /// The clock's current value.
    now: i64,
    score: i64,
}

impl Splits {
    fn record(&mut self, frame: &Frame, clock: Measure) {
        let now = describe::figure(clock, frame);
        // A restart or an undo turns the clock back.
        self.reached.truncate(self.reached.partition_point(|&(_, time)| time <= now));
        self.now = now;
        self.score = describe::figure(Measure::Score, frame);
        let progress = frame.snakes.first().and_then(|snake| frame.progress(snake));
        let done = progress.map_or(0, |(done, wanted)| done.min(wanted));
        if self.reached.last().is_none_or(|&(best, _)| done > best) {
            self.reached.push((done, now));
        }
    }

    fn best_progress(&self) -> i64 {
        self.reached.last().map_or(0, |&(done, _)| done)
    }

    fn time_of(&self, done: i64) -> Option<i64> {
        self.reached.get(self.reached.partition_point(|&(it, _)| it < done)).map(|&(_, time)| time)
    }

    /// Returns how much later than `other` this game reached the last step that both have reached.
    /// If `other` has reached a further step, the result is at least the time since it did.
    fn lag_behind(&self, other: &Self) -> i64 {
        if self.best_progress() > other.best_progress() {
            return -other.lag_behind(self);
        }
        let last = self.time_of(self.best_progress()).zip(other.time_of(self.best_progress()));
        let last = last.map_or(0, |(own, others)| own - others);
        other.time_of(self.best_progress() + 1).map_or(last, |next| last.max(self.now - next))
    }
}

impl Race {
    /// If `whose` is `None`, the ghost is named after the replay's player.
    pub fn new(Replay { header, log }: Replay, whose: Option<&str>, kind: GhostKind) -> Self {
        let measure = describe::measure(&header);
        let clock = describe::clock(&header.level);
        let whose = match (whose, &header.seats[0]) {
            (Some(whose), _) => whose.into(),
            (None, seat) if *seat == Seat::default() => "a nameless player".into(),
            (None, Seat::Bot(_)) if kind == GhostKind::Automatic => "the computer".into(),
            (None, seat) => seat.label(1),
        };
        let log = Arc::new(log);
        let mut scout = Session::watch(header.clone(), log.clone()).with_budget(0);
        scout.seek(u32::MAX);
        Self {
            whose,
            is_chosen: kind == GhostKind::Chosen,
            ghost: Session::watch(header, log).with_budget(CACHE_BYTES),
            scout: Some(scout),
            finish: None,
            measure,
            clock,
            splits: Default::default(),
        }
    }

    pub fn header(&self) -> &Header {
        self.ghost.header()
    }

    pub fn frame(&self) -> Option<&Frame> {
        self.ghost.frame()
    }

    pub fn label(&self) -> String {
        format!("Ghost of {}", self.whose)
    }

    /// Keeps the ghost at the player's tick, and returns whether there is anything new to draw. If
    /// the player's head is drawn ahead, on its way to the next cell, the ghost goes one tick
    /// further.
    pub fn follow(&mut self, player: &Frame, is_drawn_ahead: bool) -> bool {
        let before = (self.frame().map(|frame| frame.tick), self.finish.is_some());
        // The splits must be compared at the same tick, so the ghost stops there first.
        if !is_drawn_ahead || before.0 != Some(player.tick + 1) {
            self.ghost.seek(player.tick);
            self.ghost.poll(Duration::ZERO);
            for (splits, frame) in self.splits.iter_mut().zip([self.ghost.frame(), Some(player)]) {
                if let Some(frame) = frame {
                    splits.record(frame, self.clock);
                }
            }
        }
        self.ghost.seek(player.tick + u32::from(is_drawn_ahead));
        if let Some(scout) = &mut self.scout {
            scout.poll(Duration::ZERO);
        }
        if let Some(scout) = self.scout.take_if(|scout| !scout.is_busy()) {
            self.finish = scout.frame().cloned();
        }
        before != (self.frame().map(|frame| frame.tick), self.finish.is_some())
    }

    /// Describes the gap, as in "You are 0.4 s ahead".
    pub fn gap(&self) -> (String, Tone) {
        let [ghost, own] = &self.splits;
        let (lag, measure) = match self.measure {
            Measure::Score => (ghost.score.saturating_sub(own.score), Measure::Score),
            _ => (own.lag_behind(ghost), self.clock),
        };
        let by = measure.show(lag.saturating_abs());
        match lag.signum() {
            0 if own.now == 0 => ("Ready".into(), Tone::Plain),
            0 => ("Neck and neck".into(), Tone::Plain),
            1 => (format!("You are {by} behind"), Tone::Bad),
            _ => (format!("You are {by} ahead"), Tone::Good),
        }
    }

    /// Compares the player's result with the ghost's, and describes it in a sentence. Returns
    /// `None` until the ghost has been simulated to its end.
    pub fn verdict(&self, player: &Frame) -> Option<(Ordering, String)> {
        let ghost = self.finish.as_ref()?;
        let whose = &self.whose;
        let has_won = |frame: &Frame| frame.ending.winners.contains(&1);
        let measures = match (has_won(player), has_won(ghost)) {
            (true, false) => {
                return Some((Ordering::Greater, format!("The ghost of {whose} did not finish")));
            }
            (false, true) => {
                let figure = self.measure.show(describe::figure(self.measure, ghost));
                let word = if self.measure == Measure::Score { "with" } else { "in" };
                let sentence = format!("The ghost of {whose} finished {word} {figure}");
                return Some((Ordering::Less, sentence));
            }
            (true, true) => &[self.measure, self.clock][..],
            (false, false) => &[Measure::Score],
        };
        let margin = |&measure: &Measure| {
            let [own, ghost] = [player, ghost].map(|frame| describe::figure(measure, frame));
            let by = measure.show(own.saturating_sub(ghost).saturating_abs());
            match measure.compare(own, ghost) {
                Ordering::Equal => None,
                Ordering::Less => {
                    Some((Ordering::Less, format!("The ghost of {whose} won by {by}")))
                }
                more => Some((more, format!("You beat the ghost of {whose} by {by}"))),
            }
        };
        let tie = || (Ordering::Equal, format!("You tied with the ghost of {whose}"));
        Some(measures.iter().find_map(margin).unwrap_or_else(tie))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gap_is_that_at_the_last_shared_bite_until_the_wait_for_the_next_is_longer() {
        let splits =
            |reached: &[(i64, i64)], now| Splits { reached: reached.into(), now, score: 0 };
        let ghost = splits(&[(0, 0), (1, 900), (2, 2000)], 2000);
        let lags = [
            splits(&[(0, 0), (1, 600)], 1500),
            splits(&[(0, 0), (1, 1200)], 2100),
            splits(&[(0, 0), (1, 1200)], 2700),
            splits(&[(0, 0), (3, 1000)], 2000),
        ];
        assert_eq!(lags.map(|own| own.lag_behind(&ghost)), [-300, 300, 700, -1000]);
    }
}
