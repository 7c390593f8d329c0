//! The replay format: its data types, and how they are parsed and written.

mod entries;
pub mod errors;
mod header;
mod pace;
mod pasted;
mod presses;
#[cfg(test)]
mod tests;
mod write;

pub use pace::Pace;

// The pack format stores mods and entries in the same way, and reuses these.
pub use entries::parse as parse_entries;
pub use header::{ModFile, checked_carry, checked_mods};
pub use presses::{Press, Presses};
pub use write::{base64_lines, mods_block, stop_line};

use crate::engine::{Carry, Goal, Outcome, RulesVersion, SnakeId, limits};
use crate::frame::Frame;
use crate::level::settings::Settings;
use crate::level::{Level, Measure, Signature, TextKind, Trial};
use crate::text::{Day, Problem, Source, folder, printable};
use errors::TextFormat;
use serde::{Deserialize, Serialize};

const FORMAT: TextFormat = TextFormat {
    kind: TextKind::Replay,
    noun: "replay",
    version: 3,
    cut_short: "this replay is cut short inside its header, so there is no game to play",
};
/// The words that can follow the tick in an entry.
const VERBS: [&str; 9] =
    ["up", "down", "left", "right", "action", "check", "end", "time", "answer"];

/// Returns the verbs that a format version allows. Format 1 lacks the last two.
fn verbs(format: u32) -> &'static [&'static str] {
    if format > 1 { &VERBS } else { &VERBS[..VERBS.len() - 2] }
}

/// Begins the comment that holds [`Log::stop_reason`]. It is no entry, since it cannot be verified.
const STOP_COMMENT: &str = "// stopped: ";
/// The most characters of a stop reason that are kept.
const MAX_STOP_REASON: usize = 500;

pub const MAX_BYTES: u64 = 256 << 20;
/// The size limit on each Lua file of a mod or a bot.
pub const MAX_LUA_BYTES: usize = 1 << 20;

/// Everything that determines a game, except for the players' inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub rules: RulesVersion,
    pub seed: u64,
    /// The players, starting with player 1. There is at least one, and no more than the rules and
    /// the level's starts allow.
    pub seats: Vec<Seat>,
    /// The level's file name without its extension, or `PACK/LEVEL` for a level in a pack.
    pub level_id: String,
    /// The level. Its own `mods` and `settings` are empty, because they are merged into the two
    /// fields below.
    pub level: Level,
    /// The mods in load order. No two have the same name.
    pub mods: Vec<Source>,
    pub settings: Settings,
    /// What the pack's previous level passed on. It does not separate records.
    pub carry: Carry,
    pub origin: Origin,
    /// It has no effect on the rules, but each pace has its own records.
    pub pace: Pace,
    /// The date, if this is a daily game.
    pub daily: Option<Day>,
}

impl Header {
    /// Makes the header of a one-player game on `level`, with seed 0 and no mods.
    pub fn plain(level_id: &str, level: Level) -> Self {
        Self {
            rules: RulesVersion::NEWEST,
            seed: 0,
            seats: vec![Seat::default()],
            level_id: level_id.into(),
            level,
            mods: Vec::new(),
            settings: Settings::new(),
            carry: Carry::default(),
            origin: Origin::default(),
            pace: Pace::Normal,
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

    /// Returns the names of the bots that played, in seat order.
    pub fn bots(&self) -> impl Iterator<Item = &str> {
        self.seats.iter().filter_map(Seat::bot)
    }

    /// Returns the level's trial if this game is an attempt at it, which takes the trial's seed and
    /// a single player.
    pub fn trial(&self) -> Option<Trial> {
        self.level.trial.filter(|trial| trial.seed == self.seed && self.seats.len() == 1)
    }

    /// Returns the trial if this game's result counts for a medal: it was won, or it is an endless
    /// game for points that was played to its end.
    pub fn finished_trial(&self, frame: &Frame) -> Option<Trial> {
        let is_lost_anyway = frame.goal == Goal::Endless && frame.ending.outcome == Outcome::Lost;
        self.trial().filter(|it| frame.is_won() || is_lost_anyway && it.measure == Measure::Score)
    }

    /// Returns the name to show for a snake. Bots that share a name get their seats' numbers.
    pub fn label(&self, id: SnakeId) -> String {
        match self.seats.get(id as usize - 1) {
            Some(Seat::Bot(name)) if self.bots().filter(|bot| bot == name).count() > 1 => {
                format!("{} {id} (bot)", printable(name))
            }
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

/// Who controls one player, and their name. It has no effect on the rules, because a bot's turns
/// are recorded like a person's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    /// A person. The name is empty if it is unknown.
    Person(String),
    Bot(String),
}

impl Default for Seat {
    fn default() -> Self {
        Self::Person(String::new())
    }
}

impl Seat {
    /// Returns the name to show for this seat, whose `number` counts from 1. A bot's name is marked
    /// as such.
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

/// Whether a game was changed by a reload, taken over from a replay or advanced tick by tick. It
/// has no effect on the rules, but such a game cannot set a record.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub reloaded: bool,
    pub taken_over: bool,
    pub stepped: bool,
}

/// The hash of the game's state after a tick. It is a `check` line in the file, or an `end` line if
/// it has an outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub tick: u32,
    pub hash: u64,
    pub outcome: Option<Outcome>,
}

/// The time and the scores at a game's `end`. They are stored so that a list can show them without
/// playing the replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FinalScores {
    pub tick: u32,
    pub time_ms: u64,
    /// The scores by seat. Unused seats are `None`.
    pub scores: [Option<i64>; limits::PLAYERS],
}

/// One line of a replay after the header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entry {
    Press(Press),
    Checkpoint(Checkpoint),
    FinalScores(FinalScores),
}

/// All entries of a replay. Each list is sorted by tick, and entries of the same tick keep their
/// order in the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Log {
    pub presses: Presses,
    pub checkpoints: Vec<Checkpoint>,
    pub final_scores: Vec<FinalScores>,
    /// Why the game could not go on, if it was stopped without a result, as when a mod hung.
    pub stop_reason: Option<String>,
}

impl Log {
    pub fn push(&mut self, entry: Entry) {
        match entry {
            Entry::Press(press) => self.presses.push(press),
            Entry::Checkpoint(checkpoint) => self.checkpoints.push(checkpoint),
            Entry::FinalScores(final_scores) => self.final_scores.push(final_scores),
        }
    }

    /// Makes a log of inputs without checkpoints, so that they can be played on a changed level or
    /// mod.
    pub fn of_presses(presses: impl IntoIterator<Item = Press>) -> Self {
        let mut log = Self::default();
        log.presses.extend(presses);
        log
    }

    /// Returns the tick of the last input or checkpoint.
    pub fn last_tick(&self) -> u32 {
        let pressed = self.presses.iter().next_back().map_or(0, |press| press.tick);
        pressed.max(self.checkpoints.last().map_or(0, |checkpoint| checkpoint.tick))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub header: Header,
    pub log: Log,
}

/// Parses a replay from decoded text, which may be a mail or chat message that contains one. If the
/// text is truncated after the header, the complete entries are returned.
pub fn parse(text: &str, file: &str) -> Result<Replay, Problem> {
    let text = Signature::find(text).map_or(text.into(), Signature::without_margin);
    let replay = header::parse(&text).and_then(|(header, format, end)| {
        let mut log = entries::parse(end, format, header.players())?;
        if log.checkpoints.last().is_none_or(|last| last.outcome.is_none()) {
            log.stop_reason = find_stop_reason(end.rest());
        }
        Ok(Replay { header, log })
    });
    replay.map_err(|problem| problem.in_file(file))
}

fn find_stop_reason(entries: &str) -> Option<String> {
    /// How many lines of a message may follow it, if the replay was pasted.
    const LINES_SEARCHED: usize = 100;
    let mut last_lines = entries.lines().rev().take(LINES_SEARCHED);
    let reason = last_lines.find_map(|line| line.strip_prefix(STOP_COMMENT))?;
    let shortened = String::from_iter(reason.chars().take(MAX_STOP_REASON));
    Some(printable(shortened.trim_end()))
}

/// Whether `text` contains the start of a replay, of any format version.
pub fn looks_like(text: &str) -> bool {
    TextKind::of(text) == TextKind::Replay
}
