//! A win of the level, on offer as its trial and its ghost.

use crate::app::widgets::{Hint, columns, split_bottom};
use crate::app::{Key, Ui};
use crate::engine::{Goal, Outcome};
use crate::level::{Measure, Medal, Trial};
use crate::replay::Replay;

/// As high as a level can set a medal.
const MOST_POINTS: i64 = 1_000_000_000_000;

pub struct Proof {
    /// Its header has the trial.
    pub replay: Replay,
    pub trial: Trial,
    /// The run's own.
    figure: i64,
    /// The trial that the level has now, and whether there is a ghost to replace.
    pub replaces: (Option<Trial>, bool),
}

impl Proof {
    /// Gold is the run itself. Silver and bronze leave room for a slower or a poorer one.
    pub fn of(mut replay: Replay) -> Option<Self> {
        let (level, tally) = (&replay.header.level, replay.log.tallies.last()?);
        let is_won = replay.log.checkpoints.last()?.outcome == Some(Outcome::Won);
        let is_puzzle = is_won && level.turn_based && level.rules.goal == Goal::Endless;
        let measure = if is_puzzle {
            Measure::Moves
        } else {
            Measure::usual(level.rules.goal, level.turn_based)
        };
        let figure = measure.pick(tally.time_ms, tally.tick, tally.scores[0]?);
        let best = figure.clamp(0, MOST_POINTS).cast_unsigned();
        let targets = match measure {
            Measure::Score => [best.div_ceil(2), (best * 3).div_ceil(4), best],
            Measure::Moves => [best + best / 2 + 2, best + best / 4 + 1, best],
            Measure::Time => [(best * 3 / 2, 1000), (best * 6 / 5, 500), (best, 100)]
                .map(|(time, step)| time.next_multiple_of(step)),
        };
        let trial =
            Trial { seed: replay.header.seed, measure, targets: targets.map(u64::cast_signed) };
        replay.header.level.trial = Some(trial);
        Some(Self { replay, trial, figure, replaces: (None, false) })
    }

    pub fn draw(&self, ui: &mut Ui) {
        let Trial { measure, .. } = self.trial;
        let inside = ui.dialogue(560, 360);
        let (rest, choices) = split_bottom(inside, ui.tappable(44) + 6);
        let (heading, rest) = rest.split_top(44);
        let verb = if measure == Measure::Score { "scored" } else { "won in" };
        ui.text(
            heading,
            &format!("You {verb} {}", measure.show(self.figure)),
            ui.heading().centered(),
        );
        let (words, medals) = split_bottom(rest, 96);
        let mut question = String::from(
            "Make this run the level's trial? Everyone then plays the same game, and races your ghost.",
        );
        if let Some(old) = self.replaces.0 {
            question += &format!(" Gold is {} now.", old.measure.show(old.target(Medal::Gold)));
        }
        if self.replaces.1 {
            question += " The old ghost is replaced.";
        }
        ui.wrapped(words, &question, ui.small().centered());
        for (place, medal) in columns(medals, 3, 8).zip(Medal::ALL.into_iter().rev()) {
            let (picture, label) = place.split_top(52);
            ui.medal(picture, Some(medal));
            ui.text(
                label.split_top(34).0,
                &measure.show(self.trial.target(medal)),
                ui.strong().centered(),
            );
        }
        ui.hints(
            choices,
            &[Hint::new(Key::Enter, "Make it the trial"), Hint::new(Key::Escape, "Not now")],
        );
    }
}
