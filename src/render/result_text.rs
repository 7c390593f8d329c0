//! The words that announce a game's result, both on the result screen and at the end of a GIF.

use crate::engine::{Ending, Outcome, SnakeId};
use crate::frame::{Frame, GameEvent};
use crate::level::Medal;
use crate::replay::{Header, Seat};
use crate::text::{label, printable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResultText {
    pub heading: String,
    /// Whether the heading names a winner.
    pub is_win: bool,
    /// Why the game was lost, or the text that a mod gave for a win. It may be empty.
    pub detail: String,
    /// The medal that the game earned, if it was a trial.
    pub medal: Option<Medal>,
}

impl ResultText {
    /// Describes the result in `frame` to someone who watched the game.
    pub fn of(header: &Header, frame: &Frame) -> Self {
        Self::new(header, frame, false)
    }

    /// Describes the result to the players. A person who played alone is addressed as "You".
    pub fn for_player(header: &Header, frame: &Frame) -> Self {
        Self::new(header, frame, matches!(header.seats[..], [Seat::Person(_)]))
    }

    fn new(header: &Header, frame: &Frame, is_you: bool) -> Self {
        let Ending { outcome, cause, winners, text, .. } = &frame.ending;

        let (heading, is_win) = match (outcome, &winners[..]) {
            (Outcome::Won, []) if frame.players == 1 => ("Nobody wins".into(), false),
            (Outcome::Won, _) if is_you && frame.is_won() => ("You win!".into(), true),
            (Outcome::Won, _) if frame.players == 1 && frame.is_won() => {
                (Self::winners(header, &[1], "!"), true)
            }
            (Outcome::Won, _) => (Self::winners(header, winners, "!"), !winners.is_empty()),
            _ => ("Game over".into(), false),
        };
        let detail = text.as_deref().map(printable).or(cause.as_deref().map(Self::cause));
        let detail = detail.or_else(|| why_won(frame));
        Self { heading, is_win, detail: detail.unwrap_or_default(), medal: medal(header, frame) }
    }

    /// Returns a phrase such as "Luna wins", followed by `what`.
    pub fn winners(header: &Header, ids: &[SnakeId], what: &str) -> String {
        match &Vec::from_iter(ids.iter().map(|&id| header.label(id)))[..] {
            [] => "A draw".into(),
            [only] => format!("{only} wins{what}"),
            [others @ .., last] => format!("{} and {last} win{what}", others.join(", ")),
        }
    }

    /// Turns the name of a cause of death, such as `wall`, into a phrase for the player.
    pub fn cause(cause: &str) -> String {
        match cause {
            "wall" => "Hit a wall".into(),
            "edge" => "Fell off the edge".into(),
            "self" => "Bit its own tail".into(),
            "snake" => "Ran into another snake".into(),
            "item" => "Ran into something solid".into(),
            other => label(&printable(other)),
        }
    }
}

/// Explains a win among several players that came from the others' crashes.
fn why_won(frame: &Frame) -> Option<String> {
    let players = frame.player_snakes();
    let [id] = frame.ending.winners[..] else { return None };
    let winner = players.iter().find(|snake| snake.id == id)?;
    let others = || players.iter().filter(|snake| snake.id != id);
    if players.len() < 2 || others().any(|snake| snake.state.alive) {
        return None;
    }
    if winner.state.alive {
        return Some("The last one alive".into());
    }
    let has_just_died = |id| {
        let is_death = |it: &GameEvent| matches!(it, GameEvent::Died { snake, .. } if *snake == id);
        frame.events.iter().any(is_death)
    };
    let rivals = others().filter(|snake| has_just_died(snake.id));
    let next_best = rivals.map(|snake| snake.state.score).max()?;
    let score = winner.state.score;
    (score > next_best)
        .then(|| format!("Crashed together, so points decide: {score} to {next_best}"))
}

fn medal(header: &Header, frame: &Frame) -> Option<Medal> {
    let trial = header.finished_trial(frame)?;
    let score = frame.snakes.first()?.state.score;
    trial.medal(trial.measure.pick(frame.time_ms, frame.tick, score))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::samples::played;
    use crate::runner::testing::scene;

    fn result_text(fields: &str, seat: Seat, moves: &str) -> ResultText {
        let game = scene("..>*..#", &format!("food: 0, interval_ms: 100, {fields}"));
        let header = Header { seats: vec![seat], ..game.game.header.clone() };
        ResultText::of(&header, played(game, moves).last().unwrap())
    }

    #[test]
    fn the_heading_names_the_winner() {
        let heading = |seat| result_text("goal: Eat(1)", seat, ".").heading;
        assert_eq!(heading(Seat::Person("Selene".into())), "Selene wins!");
        assert_eq!(heading(Seat::Bot("greedy".into())), "greedy (bot) wins!");
    }

    #[test]
    fn a_loss_is_explained_in_words() {
        let lost = result_text("", Seat::default(), "....");
        assert_eq!(
            (&*lost.heading, &*lost.detail, lost.is_win),
            ("Game over", "Hit a wall", false)
        );
        assert_eq!(["été_froid", ""].map(ResultText::cause), ["Été froid", ""]);
    }

    #[test]
    fn a_medal_is_earned_only_by_a_finished_trial() {
        let times = "gold: 0.05, silver: 1, bronze: 9";
        let points = "gold: 3, silver: 2, bronze: 1";
        for (goal, seed, targets, medal) in [
            ("Eat(1)", 0, times, Some(Medal::Silver)),
            ("Eat(1)", 1, times, None),
            ("Eat(2)", 0, times, None),
            ("Survive(3)", 0, points, Some(Medal::Bronze)),
            ("Survive(9)", 0, points, None),
            ("Endless", 0, points, Some(Medal::Bronze)),
            ("Custom(\"Leave\")", 0, times, None),
        ] {
            let fields = format!("goal: {goal}, trial: (seed: {seed}, {targets})");
            assert_eq!(result_text(&fields, Seat::default(), "....").medal, medal, "{fields}");
        }
    }
}
