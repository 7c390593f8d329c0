//! A level's trial: a fixed seed, and the result that earns each medal on that seed.

use super::notation::Place;
use crate::engine::Goal;
use crate::text::{Problem, counted, exact_seconds, seconds, seconds_to};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

const MOD_DECIDES: &str =
    r#"for medals for time in a level that a mod wins, add `goal: Custom("Reach the door")`"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    pub const ALL: [Self; 3] = [Self::Bronze, Self::Silver, Self::Gold];

    pub fn name(self) -> &'static str {
        ["bronze", "silver", "gold"][self as usize]
    }
}

/// What a game's result is measured in: milliseconds of game time, moves or points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    Time,
    Moves,
    Score,
}

impl Measure {
    /// Returns the measure for a level with this goal. A puzzle whose mod decides the win is an
    /// exception; see [`TrialFile::checked`].
    pub fn usual(goal: Goal, turn_based: bool) -> Self {
        match goal {
            Goal::Endless | Goal::Survive(_) => Self::Score,
            _ if turn_based => Self::Moves,
            _ => Self::Time,
        }
    }

    /// Returns whichever of a game's time, ticks and score this measure uses.
    pub fn pick(self, time_ms: u64, ticks: u32, score: i64) -> i64 {
        match self {
            Self::Time => time_ms.cast_signed(),
            Self::Moves => ticks.into(),
            Self::Score => score,
        }
    }

    /// Compares two results. It returns `Greater` if `value` is the better one.
    pub fn compare(self, value: i64, other: i64) -> Ordering {
        if self == Self::Score { value.cmp(&other) } else { other.cmp(&value) }
    }

    /// Formats a result, such as `41.5 s`, `12 moves` or `30 points`.
    pub fn show(self, value: i64) -> String {
        match self {
            Self::Time => seconds(value.unsigned_abs()),
            Self::Moves => counted(value.unsigned_abs(), "move"),
            Self::Score if value < 0 => format!("{value} points"),
            Self::Score => counted(value.unsigned_abs(), "point"),
        }
    }

    /// Like [`Self::show`], but in a trial a time gets as many decimals as the trial's targets
    /// have. The time on screen then always agrees with the medal.
    pub fn show_in(self, trial: Option<Trial>, value: i64) -> String {
        match trial {
            Some(trial) if self == Self::Time => seconds_to(value.unsigned_abs(), trial.decimals()),
            _ => self.show(value),
        }
    }

    /// Formats a target. A time is shown exactly and without trailing zeros, such as `50 s`.
    pub fn show_target(self, value: i64) -> String {
        if self == Self::Time { exact_seconds(value.unsigned_abs()) } else { self.show(value) }
    }

    /// Returns the factor from a level file's unit to ours: times are seconds in the file, and
    /// milliseconds here.
    fn scale(self) -> f64 {
        if self == Self::Time { 1000.0 } else { 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trial {
    pub seed: u64,
    pub measure: Measure,
    /// The result that earns each medal, indexed by [`Medal`].
    pub targets: [i64; 3],
}

impl Trial {
    /// The largest target that a level file may give.
    pub const MAX_VALUE: i64 = 1_000_000_000_000;

    pub fn target(&self, medal: Medal) -> i64 {
        self.targets[medal as usize]
    }

    pub fn show_target(&self, medal: Medal) -> String {
        self.measure.show_target(self.target(medal))
    }

    /// Formats a result in this trial's measure.
    pub fn show(&self, value: i64) -> String {
        self.measure.show_in(Some(*self), value)
    }

    /// Returns a result rounded up in the same way as [`Self::show`] rounds it.
    pub fn rounded(&self, value: i64) -> i64 {
        if self.measure != Measure::Time {
            return value;
        }
        let step = 10u64.pow(3 - self.decimals());
        value.unsigned_abs().next_multiple_of(step).try_into().unwrap_or(i64::MAX)
    }

    /// Returns how many decimals are needed to show every target time exactly, and at least one.
    fn decimals(&self) -> u32 {
        let all_divide_by = |ms: i64| self.targets.iter().all(|target| target % ms == 0);
        if self.measure != Measure::Time || all_divide_by(100) {
            1
        } else if all_divide_by(10) {
            2
        } else {
            3
        }
    }

    /// Returns the best medal that a result earns, if any.
    pub fn medal(&self, value: i64) -> Option<Medal> {
        Medal::ALL.into_iter().rfind(|&it| self.measure.compare(value, self.target(it)).is_ge())
    }

    pub fn to_ron(self) -> String {
        let [bronze, silver, gold] = self.targets.map(|it| it as f64 / self.measure.scale());
        format!("(seed: {}, gold: {gold}, silver: {silver}, bronze: {bronze})", self.seed)
    }
}

/// A trial as a level file gives it, before validation.
#[derive(Deserialize)]
#[serde(rename = "Trial", deny_unknown_fields)]
pub struct TrialFile {
    seed: u64,
    gold: f64,
    silver: f64,
    bronze: f64,
}

impl TrialFile {
    /// Validates the targets and works out the measure. `place` is where the trial is in the
    /// level's text.
    pub fn checked(self, goal: Goal, turn_based: bool, place: Place) -> Result<Trial, Problem> {
        // A puzzle has the goal `Endless`, because its mod decides the win. It is recognised by
        // gold needing a lower number than bronze.
        let is_puzzle = turn_based && goal == Goal::Endless && self.gold < self.bronze;
        let measure = if is_puzzle { Measure::Moves } else { Measure::usual(goal, turn_based) };
        let unit = ["seconds", "whole moves", "whole points"][measure as usize];
        let mut targets = [0; 3];
        let most = Trial::MAX_VALUE as f64;
        for (medal, value) in Medal::ALL.into_iter().zip([self.bronze, self.silver, self.gold]) {
            let name = medal.name();
            let refuse = |message| Err(place.within(name).point(Problem::error(message)));
            let is_exact = measure == Measure::Time || value.fract() == 0.0;
            if !(is_exact && (0.0..=most).contains(&value)) {
                return refuse(format!("here `{name}` takes {unit}, from 0 to {most}"));
            }
            let index = medal as usize;
            targets[index] = (value * measure.scale()).round() as i64;
            if index > 0 && measure.compare(targets[index], targets[index - 1]).is_lt() {
                let lesser = Medal::ALL[index - 1].name();
                let way = if measure == Measure::Score { "more" } else { "fewer" };
                let unit = unit.trim_start_matches("whole ");
                let message = format!("`{name}` is easier than `{lesser}`: here {way} {unit} win");
                let mut problem = place.within(name).point(Problem::error(message));
                if goal == Goal::Endless && measure == Measure::Score {
                    problem = problem.note(MOD_DECIDES);
                }
                return Err(problem);
            }
        }
        Ok(Trial { seed: self.seed, measure, targets })
    }
}
