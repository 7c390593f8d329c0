//! Builds small games for tests. Each one is recorded, and its replay is verified.

use super::{Game, Report, RunResult, Status, run, verify};
use crate::engine::{Carry, Dir, Input, RulesVersion};
use crate::frame::Frame;
use crate::replay::{self, Header, Log, Press, Replay, Seat};
use crate::script::{GameErrorKind, Message, Value};
use crate::text::Source;
use std::ops::ControlFlow;
use std::sync::Arc;

#[derive(Clone)]
pub struct TestGame {
    pub game: Game,
    presses: Vec<Press>,
    /// The bots, which take the last seats.
    bots: Vec<Source>,
}

pub struct Played {
    pub finished: RunResult,
    pub replay: Replay,
    /// The lines that scripts printed, and the warnings.
    pub output: Vec<String>,
    pub failed_to_start: bool,
}

/// Starts building a game. `map` has `/` between its rows, and `fields` holds more of the level's
/// fields as RON.
pub fn scene(map: &str, fields: &str) -> TestGame {
    let text = format!("(map: {:?}, {fields})", map.split('/').collect::<Vec<_>>());
    let level = crate::level::parse(&Source::new("test", "test.ron", &text)).unwrap();
    let header = Header::plain("test", level);
    TestGame { game: Game::of(header), presses: Vec::new(), bots: Vec::new() }
}

impl TestGame {
    /// Adds a mod. The mods are named `a`, `b` and so on.
    pub fn with(mut self, lua: &str) -> Self {
        let name = char::from(b'a' + self.game.header.mods.len() as u8).to_string();
        self.game.header.mods.push(Source::lua(&name, lua));
        self
    }

    /// Adds a file to the last mod's folder.
    pub fn file(mut self, path: &str, bytes: impl AsRef<[u8]>) -> Self {
        let source = self.game.header.mods.last_mut().unwrap();
        source.file = format!("{}/init.lua", source.name);
        Arc::make_mut(&mut source.others).insert(path.into(), bytes.as_ref().into());
        self
    }

    /// Adds an input for player 1, such as a named action, that has no letter in [`Self::play`].
    pub fn press(mut self, tick: u32, input: Input) -> Self {
        self.presses.push(Press { tick, player: 1, input });
        self
    }

    pub fn set(mut self, key: &str, value: &str) -> Self {
        self.game.header.settings.insert(key.into(), Value::parse(value));
        self
    }

    pub fn rules(mut self, rules: RulesVersion) -> Self {
        self.game.header.rules = rules;
        self
    }

    pub fn carry(mut self, json: &str) -> Self {
        self.game.header.carry = Carry::parse(json).unwrap();
        self
    }

    pub fn seed(mut self, seed: u64) -> Self {
        self.game.header.seed = seed;
        self
    }

    pub fn bot(mut self, lua: &str) -> Self {
        self.bots.push(Source::lua("bot", lua));
        self
    }

    /// Runs the game with moves written as for `moonsnake run`. A space separates the moves of
    /// different players.
    pub fn play(mut self, moves: &str) -> Played {
        let input = |letter| match "UDLR".find(letter) {
            Some(index) => Some(Input::Turn(Dir::ALL[index])),
            None => (letter == 'A').then_some(Input::Action),
        };
        let players: Vec<&str> = moves.split(' ').collect();
        for (player, moves) in (1..).zip(&players) {
            let press = |(tick, letter)| Some(Press { tick, player, input: input(letter)? });
            self.presses.extend((1..).zip(moves.chars()).filter_map(press));
        }
        self.presses.sort_by_key(|press| press.tick);
        self.game.header.seats = vec![Seat::default(); players.len()];
        self.run(players.iter().map(|moves| moves.len()).max().unwrap() as u32)
    }

    pub fn run(self, ticks: u32) -> Played {
        let Self { mut game, presses, bots } = self;
        for (seat, bot) in (game.header.seats.len() - bots.len()..).zip(bots) {
            game.bots[seat] = Some(bot);
        }
        let mut output = Vec::new();
        let mut failed_to_start = false;
        let mut recorded = Replay { header: game.header.clone(), log: Log::default() };
        let take = |report: Report| {
            report.entries.iter().for_each(|&entry| recorded.log.push(entry));
            output.extend(report.messages.into_iter().map(|(_, message)| match message {
                Message::Print(text) => text,
                Message::Problem(problem) => problem.to_string(),
            }));
            failed_to_start = report.failed_to_start;
            Ok(())
        };
        let finished = run(&game, (Arc::new(Log::of_presses(presses)), ticks), true, take);
        let replay = replay::parse(&recorded.to_text(), "test.replay").unwrap();
        if !failed_to_start
            && finished.error.as_ref().is_none_or(|it| it.kind == GameErrorKind::Lua)
        {
            let verification = verify(replay.clone(), None);
            assert_eq!(
                (verification.status, &verification.summary),
                (Status::Ok, &finished.summary)
            );
        }
        Played { finished, replay, output, failed_to_start }
    }
}

impl Played {
    /// Returns the result as the one line that `run` prints.
    #[track_caller]
    pub fn result(&self) -> String {
        assert_eq!(self.finished.error, None);
        self.finished.summary.to_string()
    }

    /// Returns all frames of the game, from tick 0.
    pub fn frames(&self) -> Vec<Frame> {
        let mut frames = Vec::new();
        let keep = |frame: &Frame| {
            frames.push(frame.clone());
            ControlFlow::Continue(())
        };
        super::frames(&self.replay, &Default::default(), keep).unwrap();
        frames
    }

    pub fn body(&self, id: usize) -> &[[u16; 2]] {
        &self.finished.summary.snakes[id - 1].body
    }

    /// Returns what was printed, with `|` between lines and a space between values.
    #[track_caller]
    pub fn printed(&self) -> String {
        assert_eq!(self.finished.error, None);
        self.output.join("|").replace('\t', " ")
    }

    /// Asserts that the game failed with this kind of error, and that its report contains all of
    /// `words`.
    #[track_caller]
    pub fn fails(&self, kind: GameErrorKind, words: &[&str]) {
        let error =
            self.finished.error.as_ref().unwrap_or_else(|| panic!("no fault with {words:?}"));
        let report = error.problem.report(false);
        assert_eq!((error.kind, self.finished.summary.outcome), (kind, "error"), "{report}");
        for word in words {
            assert!(report.contains(word), "no `{word}` in:\n{report}");
        }
        let has_result = self.replay.log.checkpoints.iter().any(|check| check.outcome.is_some());
        assert_eq!(has_result, kind == GameErrorKind::Lua && !self.failed_to_start);
    }
}
