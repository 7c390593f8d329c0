//! A ghost, the gap to it as the game goes, and who won in the end.

use crate::frame::Frame;
use crate::level::Measure;
use crate::replay::{Header, Replay, Seat};
use crate::runner::Session;
use crate::screens::describe;
use crate::screens::stage::Tone;
use std::cmp::Ordering;
use std::sync::Arc;
use std::time::Duration;

/// The bytes of its past that a ghost keeps, so that a restart need not run it again.
const KEPT: usize = 32 << 20;

pub struct Race {
    /// Such as "Luna" or "your best".
    whose: String,
    /// Whether the player asked for it. A trial's ghost comes unasked, and the medal matters more.
    pub is_chosen: bool,
    ghost: Session,
    /// A second copy of the ghost, which runs straight to its end to find `finish`, its last frame.
    scout: Option<Session>,
    finish: Option<Frame>,
    /// What decides the race.
    measure: Measure,
    /// Time, or moves in a turn-based level. It breaks a tie.
    clock: Measure,
    /// The ghost's and the player's.
    splits: [Splits; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GhostKind {
    /// The player asked to race it.
    Chosen,
    /// It runs in a trial without being asked for.
    Automatic,
}

/// When a game first reached each step towards its goal, and how it stands now.
#[derive(Default)]
struct Splits {
    /// The progress and the clock, both rising.
    reached: Vec<(i64, i64)>,
    now: i64,
    score: i64,
}

impl Splits {
    fn note(&mut self, frame: &Frame, clock: Measure) {
        let now = describe::figure(clock, frame);
        // A restart or an undo turns the clock back.
        self.reached.truncate(self.reached.partition_point(|&(_, when)| when <= now));
        (self.now, self.score) = (now, describe::figure(Measure::Score, frame));
        let progress = frame.snakes.first().and_then(|snake| frame.progress(snake));
        let done = progress.map_or(0, |(done, wanted)| done.min(wanted));
        if self.reached.last().is_none_or(|&(most, _)| done > most) {
            self.reached.push((done, now));
        }
    }

    fn most(&self) -> i64 {
        self.reached.last().map_or(0, |&(done, _)| done)
    }

    fn when(&self, done: i64) -> Option<i64> {
        self.reached.get(self.reached.partition_point(|&(it, _)| it < done)).map(|&(_, when)| when)
    }

    /// How much later than `other` it got to the last step that both have reached. While `other` is
    /// a step further, the lag is at least the time since it got there.
    fn lag_behind(&self, other: &Self) -> i64 {
        if self.most() > other.most() {
            return -other.lag_behind(self);
        }
        let last = self.when(self.most()).zip(other.when(self.most()));
        let last = last.map_or(0, |(own, others)| own - others);
        other.when(self.most() + 1).map_or(last, |next| last.max(self.now - next))
    }
}

impl Race {
    /// With no `whose`, the ghost goes by its player's name.
    pub fn new(Replay { header, log }: Replay, whose: Option<&str>, kind: GhostKind) -> Self {
        let (measure, clock) = (describe::measure(&header), describe::clock(&header.level));
        let whose = match (whose, &header.seats[0]) {
            (Some(whose), _) => whose.into(),
            (None, seat) if *seat == Seat::default() => "a nameless player".into(),
            (None, seat) => seat.label(1),
        };
        let log = Arc::new(log);
        let mut scout = Session::watch(header.clone(), log.clone()).with_budget(0);
        scout.seek(u32::MAX);
        Self {
            whose,
            is_chosen: kind == GhostKind::Chosen,
            ghost: Session::watch(header, log).with_budget(KEPT),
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

    /// Keeps the ghost at the player's tick, and tells whether there is anything new to draw. If the
    /// player's head `is_drawn_ahead`, on its way to the next cell, the ghost goes a tick further.
    pub fn follow(&mut self, player: &Frame, is_drawn_ahead: bool) -> bool {
        let before = (self.frame().map(|frame| frame.tick), self.finish.is_some());
        // The gap compares the two at one tick, so the ghost stops there first.
        if !is_drawn_ahead || before.0 != Some(player.tick + 1) {
            self.ghost.seek(player.tick);
            self.ghost.poll(Duration::ZERO);
            for (splits, frame) in self.splits.iter_mut().zip([self.ghost.frame(), Some(player)]) {
                frame.into_iter().for_each(|frame| splits.note(frame, self.clock));
            }
        }
        self.ghost.seek(player.tick + u32::from(is_drawn_ahead));
        self.scout.iter_mut().for_each(|scout| scout.poll(Duration::ZERO));
        if let Some(scout) = self.scout.take_if(|scout| !scout.is_busy()) {
            self.finish = scout.frame().cloned();
        }
        before != (self.frame().map(|frame| frame.tick), self.finish.is_some())
    }

    /// Such as "You are 0.4 s ahead".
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

    /// Whether the player did better, and a sentence on it; nothing until the ghost's end is known.
    pub fn verdict(&self, player: &Frame) -> Option<(Ordering, String)> {
        let (ghost, whose) = (self.finish.as_ref()?, &self.whose);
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
