//! The replay format: text to value and back.

mod entries;
pub mod errors;
mod header;
mod pasted;
#[cfg(test)]
mod tests;
mod write;

// A pack holds mods and entries as a replay does.
pub use entries::parse as parse_entries;
pub use header::{ModFile, checked_mods};
pub use write::mods_block;

use crate::engine::{Goal, Input, Outcome, RulesVersion, SnakeId, limits};
use crate::frame::Frame;
use crate::level::settings::Settings;
use crate::level::{Level, Measure, Signature, TextKind, Trial};
use crate::text::{Day, Problem, Source, folder, printable};
use errors::TextFormat;
use serde::{Deserialize, Serialize};

const FORMAT: TextFormat = TextFormat {
    kind: TextKind::Replay,
    noun: "replay",
    version: 2,
    cut_short: "this replay is cut short inside its header, so there is no game to play",
};
pub const MAX_BYTES: u64 = 256 << 20;
/// For each file of a mod or a bot.
pub const MAX_LUA_BYTES: usize = 1 << 20;

/// Everything that a game depends on, but for its inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub rules: RulesVersion,
    pub seed: u64,
    /// Player 1 first: at least one, and no more than the rules and the level's starts allow.
    pub seats: Vec<Seat>,
    /// The level's file name less its ending; `PACK/LEVEL` in a pack.
    pub level_id: String,
    /// Its `mods` and `settings` are empty: they are merged into the two fields below.
    pub level: Level,
    /// In load order, each name once.
    pub mods: Vec<Source>,
    pub settings: Settings,
    pub origin: Origin,
    /// The day whose daily game this is.
    pub daily: Option<Day>,
}

impl Header {
    /// One player on `level`, with seed 0 and nothing added.
    pub fn plain(level_id: &str, level: Level) -> Self {
        Self {
            rules: RulesVersion::NEWEST,
            seed: 0,
            seats: vec![Seat::default()],
            level_id: level_id.into(),
            level,
            mods: Vec::new(),
            settings: Settings::new(),
            origin: Origin::default(),
            daily: None,
        }
    }

    /// Swaps the mods for the copies that the user has now. If their code is not what was recorded,
    /// it was written for the newest rules, so the game gets those.
    pub fn replace_mods(&mut self, mods: Vec<Source>) {
        let is_same_code = self.mods.len() == mods.len()
            && self.mods.iter().zip(&mods).all(|(old, new)| has_same_code(old, new));
        if !is_same_code {
            self.rules = RulesVersion::NEWEST;
        }
        self.mods = mods;
    }

    pub fn players(&self) -> u8 {
        self.seats.len() as u8
    }

    /// The names of the bots that played, by seat.
    pub fn bots(&self) -> impl Iterator<Item = &str> {
        self.seats.iter().filter_map(Seat::bot)
    }

    /// The level's trial, if this game is it.
    pub fn trial(&self) -> Option<Trial> {
        self.level.trial.filter(|trial| trial.seed == self.seed && self.seats.len() == 1)
    }

    /// The trial, if this game counts for it: it was won, or played to its end in an endless level.
    pub fn finished_trial(&self, frame: &Frame) -> Option<Trial> {
        let is_lost_anyway = frame.goal == Goal::Endless && frame.ending.outcome == Outcome::Lost;
        self.trial().filter(|it| frame.is_won() || is_lost_anyway && it.measure == Measure::Score)
    }

    /// What to call the snake of this id. Several bots may be one script, so they go by number.
    pub fn label(&self, id: SnakeId) -> String {
        match self.seats.get(id as usize - 1) {
            Some(Seat::Bot(_)) if self.bots().count() > 1 => format!("Bot {id}"),
            Some(seat) => seat.label(id as usize),
            None => format!("Snake {id}"),
        }
    }

    pub fn may_set_record(&self) -> bool {
        self.origin == Origin::default() && self.bots().next().is_none()
    }
}

/// Whether two mods have the same Lua files. Images do not count, since a replay omits unused ones.
fn has_same_code(one: &Source, other: &Source) -> bool {
    let [one_modules, other_modules] =
        [one, other].map(|source| source.others.iter().filter(|(path, _)| folder::is_lua(path)));
    one.text == other.text && one_modules.eq(other_modules)
}

/// Who steers one player, by name. It never reaches the rules: a bot's turns are recorded inputs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    /// The name is empty where none is known.
    Person(String),
    Bot(String),
}

impl Default for Seat {
    fn default() -> Self {
        Self::Person(String::new())
    }
}

impl Seat {
    /// What to call the player of this number, counted from 1. A bot is said to be one.
    pub fn label(&self, number: usize) -> String {
        match self {
            Self::Person(name) if name.is_empty() => format!("Player {number}"),
            Self::Person(name) => printable(name),
            Self::Bot(name) => format!("{} (bot)", printable(name)),
        }
    }

    pub fn bot(&self) -> Option<&str> {
        if let Self::Bot(name) = self { Some(name) } else { None }
    }
}

/// How a game came about. None of it reaches the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub reloaded: bool,
    pub taken_over: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Press {
    pub tick: u32,
    /// Counted from 1.
    pub player: u8,
    pub input: Input,
}

/// The state after a tick: a `check` line, or with an outcome, an `end` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub tick: u32,
    pub hash: u64,
    pub outcome: Option<Outcome>,
}

/// How a game stood at its `end`, so that a list can show that without playing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FinalScores {
    pub tick: u32,
    pub time_ms: u64,
    /// By seat; `None` past the last.
    pub scores: [Option<i64>; limits::PLAYERS],
}

/// One line after the header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entry {
    Press(Press),
    Checkpoint(Checkpoint),
    FinalScores(FinalScores),
}

/// A game's entries. Each list is sorted by tick, and otherwise in the file's order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Log {
    pub presses: Vec<Press>,
    pub checkpoints: Vec<Checkpoint>,
    pub final_scores: Vec<FinalScores>,
}

impl Log {
    pub fn push(&mut self, entry: Entry) {
        match entry {
            Entry::Press(press) => self.presses.push(press),
            Entry::Checkpoint(checkpoint) => self.checkpoints.push(checkpoint),
            Entry::FinalScores(final_scores) => self.final_scores.push(final_scores),
        }
    }

    /// Only the inputs, to be played again under other rules.
    pub fn of_presses(presses: Vec<Press>) -> Self {
        Self { presses, ..Self::default() }
    }

    /// The tick of the last input or checkpoint.
    pub fn last_tick(&self) -> u32 {
        let pressed = self.presses.last().map_or(0, |press| press.tick);
        pressed.max(self.checkpoints.last().map_or(0, |checkpoint| checkpoint.tick))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub header: Header,
    pub log: Log,
}

/// Reads decoded text: a replay, or a message that holds one. A file that was cut after its header
/// gives its whole entries.
pub fn parse(text: &str, file: &str) -> Result<Replay, Problem> {
    let text = Signature::find(text).map_or(text.into(), Signature::without_margin);
    let replay = header::parse(&text).and_then(|(header, format, end)| {
        Ok(Replay { log: entries::parse(end, format, header.players())?, header })
    });
    replay.map_err(|problem| problem.in_file(file))
}

/// Whether `text` holds the beginning of a replay of any version.
pub fn looks_like(text: &str) -> bool {
    TextKind::of(text) == TextKind::Replay
}
