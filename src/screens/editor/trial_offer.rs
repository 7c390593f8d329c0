//! Offers to set a level's medals and ghost from a game just played.

use crate::engine::{Goal, Outcome};
use crate::level::{Measure, Medal, Trial};
use crate::replay::Replay;
use crate::ui::widgets::{Hint, columns, split_bottom};
use crate::ui::{Command, Ui};

pub struct TrialOffer {
    /// The run, with the new trial already in its header.
    pub replay: Replay,
    pub trial: Trial,
    /// The run's time, moves or score.
    figure: i64,
    pub old_trial: Option<Trial>,
    pub replaces_ghost: bool,
}

impl TrialOffer {
    /// Derives the medal targets from a run. Gold is the run's own result, and silver and bronze
    /// are easier.
    pub fn of(mut replay: Replay) -> Option<Self> {
        let level = &replay.header.level;
        let tally = replay.log.final_scores.last()?;
        let is_won = replay.log.checkpoints.last()?.outcome == Some(Outcome::Won);
        let is_puzzle = is_won && level.turn_based && level.rules.goal == Goal::Endless;
        let measure = if is_puzzle {
            Measure::Moves
        } else {
            Measure::usual(level.rules.goal, level.turn_based)
        };
        let figure = measure.pick(tally.time_ms, tally.tick, tally.scores[0]?);
        let best = figure.clamp(0, Trial::MAX_VALUE).cast_unsigned();
        // The order is bronze, silver, gold. Each time is rounded up to a multiple of its step in
        // milliseconds.
        let targets = match measure {
            Measure::Score => [best.div_ceil(2), (best * 3).div_ceil(4), best],
            Measure::Moves => [best + best / 2 + 2, best + best / 4 + 1, best],
            Measure::Time => [(best * 3 / 2, 1000), (best * 6 / 5, 500), (best, 100)]
                .map(|(time, step)| time.next_multiple_of(step)),
        };
        let trial =
            Trial { seed: replay.header.seed, measure, targets: targets.map(u64::cast_signed) };
        replay.header.level.trial = Some(trial);
        Some(Self { replay, trial, figure, old_trial: None, replaces_ghost: false })
    }

    pub fn draw(&self, ui: &mut Ui) {
        let Trial { measure, .. } = self.trial;
        let inside = ui.dialogue(560, 360);
        let (rest, choices) = split_bottom(inside, ui.tappable(44) + 6);
        let (heading, rest) = rest.split_top(44);
        let verb = if measure == Measure::Score { "scored" } else { "won in" };
        let result = format!("You {verb} {}", measure.show(self.figure));
        ui.text(heading, &result, ui.heading().centered());
        let (words, medals) = split_bottom(rest, 96);
        let mut question = String::from(
            "Set the medals from this run? Everyone then has the same luck, and races your ghost.",
        );
        if let Some(old) = self.old_trial {
            question += &format!(" Gold is {} now.", old.show_target(Medal::Gold));
        }
        if self.replaces_ghost {
            question += " The old ghost is replaced.";
        }
        ui.wrapped(words, &question, ui.small().centered());
        for (place, medal) in columns(medals, 3, 8).zip(Medal::ALL.into_iter().rev()) {
            let (picture, label) = place.split_top(52);
            ui.medal(picture, Some(medal));
            let target = self.trial.show_target(medal);
            ui.text(label.split_top(34).0, &target, ui.strong().centered());
        }
        let hints =
            [Hint::new(Command::Confirm, "Set the medals"), Hint::new(Command::Back, "Not now")];
        ui.hints(choices, &hints);
    }
}
