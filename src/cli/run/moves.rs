//! `--moves`: one player's inputs, tick by tick.

use crate::engine::{ActionName, Controls, Dir, Input, limits};
use crate::replay::{Entry, Press};
use crate::runner::Report;
use crate::script::Message;
use crate::text::{Problem, did_you_mean};

#[derive(Clone, Debug, Default)]
pub struct Moves {
    pub ticks: u32,
    /// Each with its tick, in order.
    pub inputs: Vec<(u32, Input)>,
}

impl Moves {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut moves = Self::default();
        let mut letters = text.chars();
        while let Some(next) = letters.find(|it| !it.is_whitespace()) {
            moves.ticks += 1;
            if next == '[' {
                let (words, rest) = (letters.as_str().split_once(']'))
                    .filter(|(words, _)| !words.contains('['))
                    .ok_or_else(|| format!("the `[` of tick {} is never closed", moves.ticks))?;
                moves.add_together(words)?;
                letters = rest.chars();
            } else if next != '.' {
                let input = letter(next).ok_or_else(|| {
                    format!("`{next}` is not a move; use U, D, L, R, A or ., or [ ] around a tick")
                })?;
                moves.inputs.push((moves.ticks, input));
            }
        }
        Ok(moves)
    }

    fn add_together(&mut self, words: &str) -> Result<(), String> {
        let tick = self.ticks;
        let mut turns = 0;
        let mut answers = 0;
        for input in words.split_whitespace().map(word) {
            let input = input?;
            turns += usize::from(matches!(input, Input::Turn(_)));
            answers += usize::from(matches!(input, Input::Answer(_)));
            self.inputs.push((tick, input));
        }
        if turns.max(answers) > 1 {
            return Err(format!("tick {tick} can have only one turn and one answer"));
        }
        Ok(())
    }

    pub fn has_answer(&self) -> bool {
        self.inputs.iter().any(|(_, input)| matches!(input, Input::Answer(_)))
    }
}

fn letter(letter: char) -> Option<Input> {
    match letter.to_ascii_uppercase() {
        'U' => Some(Input::Turn(Dir::Up)),
        'D' => Some(Input::Turn(Dir::Down)),
        'L' => Some(Input::Turn(Dir::Left)),
        'R' => Some(Input::Turn(Dir::Right)),
        'A' => Some(Input::Action),
        _ => None,
    }
}

fn word(word: &str) -> Result<Input, String> {
    let input = match *word.as_bytes() {
        [digit @ b'1'..=b'9'] => Some(Input::Answer(digit - b'0')),
        [single] => letter(single.into()),
        _ => ActionName::new(word).map(Input::Named),
    };
    input.ok_or_else(|| {
        format!(
            "`{word}` is not a move; between [ and ], use U, D, L, R, A, an action's name or an \
             answer from 1 to {}, with spaces between them",
            limits::OPTIONS
        )
    })
}

/// Refuses what a game with these controls would drop. `presses` are by tick, and then by player.
pub fn check(presses: &[Press], controls: &Controls) -> Result<(), Problem> {
    for together in presses.chunk_by(|a, b| (a.tick, a.player) == (b.tick, b.player)) {
        let inputs = || together.iter().map(|press| press.input);
        let refusal = |what: String| {
            Err(Problem::error(format!("tick {} of --moves has {what}", together[0].tick)))
        };
        for input in inputs() {
            if matches!(input, Input::Named(name) if !controls.named.contains(&name)) {
                let name = input.name();
                let hint = did_you_mean(name, controls.named.iter().map(ActionName::as_str));
                return refusal(format!("`{name}`, but no mod declares that action; {hint}"));
            }
        }
    }
    Ok(())
}

/// The presses that answer a question.
pub fn answers(presses: &[Press]) -> Vec<Press> {
    presses.iter().copied().filter(|press| matches!(press.input, Input::Answer(_))).collect()
}

/// Takes from `answers` those whose ticks have run, and warns of each that the game did not record.
pub fn warn_of_dropped(answers: &mut Vec<Press>, report: &mut Report) {
    // The tick of a failure may have recorded nothing.
    let has_failed = report.done.as_ref().is_some_and(|done| done.error.is_some());
    let played = answers.partition_point(|it| it.tick + u32::from(has_failed) <= report.tick);
    let is_dropped = |&answer: &Press| !report.entries.contains(&Entry::Press(answer));
    for Press { tick, .. } in answers.drain(..played).filter(is_dropped) {
        let problem = Problem::warning(format!("the answer in tick {tick} of --moves is ignored"))
            .note("it must be one of the options, in the tick right after the one that asks");
        report.messages.push((tick, Message::Problem(problem)));
    }
}
