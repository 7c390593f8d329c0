//! Tiny games for tests, each recorded and verified as it runs.

use super::headless::Finished;
use super::{Plan, Status, run, verify};
use crate::engine::{Dir, Input};
use crate::replay::{self, Entry, Header, Log, Replay};
use crate::script::{FaultKind, Message, Value};
use crate::text::Source;
use std::sync::{Arc, Mutex};

#[derive(Clone)]
pub struct Scene(pub Plan);

pub struct Played {
    pub finished: Finished,
    pub replay: Replay,
    /// What was printed, and the warnings.
    pub output: Vec<String>,
}

/// `map` has `/` between its rows; `fields` are more of the level's RON.
pub fn scene(map: &str, fields: &str) -> Scene {
    let text = format!("(map: {:?}, {fields})", map.split('/').collect::<Vec<_>>());
    let level = crate::level::parse(&Source::new("test", "test.ron", &text)).unwrap();
    let header = Header::plain("test", level);
    Scene(Plan { header, bot: None, moves: Vec::new(), ticks: 0 })
}

impl Scene {
    /// Adds a mod. They are called `a`, `b` and so on.
    pub fn with(mut self, lua: &str) -> Self {
        let name = char::from(b'a' + self.0.header.mods.len() as u8).to_string();
        self.0.header.mods.push(Source::lua(&name, lua));
        self
    }

    pub fn set(mut self, key: &str, value: &str) -> Self {
        self.0.header.settings.insert(key.into(), Value::parse(value));
        self
    }

    pub fn seed(mut self, seed: u64) -> Self {
        self.0.header.seed = seed;
        self
    }

    pub fn bot(mut self, lua: &str) -> Self {
        self.0.bot = Some(Source::lua("bot", lua));
        self
    }

    /// Runs the moves of `moonsnake run`, with a space between two players'.
    pub fn play(mut self, moves: &str) -> Played {
        let input = |letter| match "UDLR".find(letter) {
            Some(index) => Some(Input::Turn(Dir::ALL[index])),
            None => (letter == 'A').then_some(Input::Action),
        };
        self.0.moves = moves.split(' ').map(|moves| moves.chars().map(input).collect()).collect();
        self.0.header.seats = vec![Default::default(); self.0.moves.len()];
        let ticks = self.0.moves.iter().map(Vec::len).max().unwrap();
        self.run(ticks as u32)
    }

    pub fn run(mut self, ticks: u32) -> Played {
        self.0.ticks = ticks;
        let output = Arc::new(Mutex::new(Vec::new()));
        let lines = output.clone();
        let console = Arc::new(move |message| match message {
            Message::Print(text) => lines.lock().unwrap().push(text),
            Message::Problem(problem) => lines.lock().unwrap().push(problem.to_string()),
        });
        let mut recorded = Replay { header: self.0.header.clone(), log: Log::default() };
        let mut record = |entries: &[Entry]| {
            entries.iter().for_each(|&entry| recorded.log.push(entry));
            Ok(())
        };
        let finished = run(self.0, console, Some(&mut record));
        let replay = replay::parse(&recorded.to_text(), "test.replay").unwrap();
        if finished.fault.as_ref().is_none_or(|fault| fault.kind == FaultKind::Lua) {
            let verification = verify(replay.clone(), None);
            assert_eq!(
                (verification.status, &verification.summary),
                (Status::Ok, &finished.summary)
            );
        }
        let output = output.lock().unwrap().clone();
        Played { finished, replay, output }
    }
}

impl Played {
    /// The result in one line, as `run` prints it.
    #[track_caller]
    pub fn result(&self) -> String {
        assert_eq!(self.finished.fault, None);
        self.finished.summary.to_string()
    }

    pub fn body(&self, id: usize) -> &[[u16; 2]] {
        &self.finished.summary.snakes[id - 1].body
    }

    /// What was printed, with `|` between lines and a space between values.
    #[track_caller]
    pub fn printed(&self) -> String {
        assert_eq!(self.finished.fault, None);
        self.output.join("|").replace('\t', " ")
    }

    /// Expects a fault of this kind whose report holds all of `words`.
    #[track_caller]
    pub fn fails(&self, kind: FaultKind, words: &[&str]) {
        let fault =
            self.finished.fault.as_ref().unwrap_or_else(|| panic!("no fault with {words:?}"));
        let report = fault.problem.report(false);
        assert_eq!((fault.kind, self.finished.summary.outcome), (kind, "error"), "{report}");
        for word in words {
            assert!(report.contains(word), "no `{word}` in:\n{report}");
        }
        let has_result = self.replay.log.checkpoints.iter().any(|check| check.outcome.is_some());
        assert_eq!(has_result, kind == FaultKind::Lua);
    }
}
