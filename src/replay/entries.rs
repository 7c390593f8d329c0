//! Reads the lines after the header. Nothing is allocated for a line unless it is wrong.

use super::{Checkpoint, Entry, Log, Press};
use crate::engine::{Dir, Input, Outcome, limits};
use crate::level::notation::name_character;
use crate::text::{Problem, did_you_mean};

const HASH_DIGITS: usize = 16;
const VERBS: [&str; 7] = ["up", "down", "left", "right", "action", "check", "end"];

/// What was wanted, and the word that stood there instead, which is empty at the end of the line.
struct Fault<'a>(Wanted, &'a str);

enum Wanted {
    Tick,
    TickInLimit,
    TickOfInput,
    Verb,
    Player,
    Outcome,
    Hash,
    Nothing,
}

/// Reads `text` from `start` on.
pub fn parse(text: &str, start: usize, players: u8) -> Result<Log, Problem> {
    let mut log = Log::default();
    let (lines, unfinished) = text[start..].rsplit_once('\n').unwrap_or(("", &text[start..]));
    for line in lines.split('\n') {
        match entry(line, players) {
            Ok(Some(entry)) => log.push(entry),
            Ok(None) => {}
            Err(fault) => return Err(fault.explain(text, line, players)),
        }
    }
    if let Ok(Some(entry)) = entry(unfinished, players) {
        let player_may_be_cut = players > 1 && unfinished.split_ascii_whitespace().count() == 2;
        if !player_may_be_cut || unfinished.contains("//") {
            log.push(entry);
        }
    }
    if !log.presses.is_sorted_by_key(|press| press.tick) {
        log.presses.sort_by_key(|press| press.tick);
    }
    if !log.checkpoints.is_sorted_by_key(|checkpoint| checkpoint.tick) {
        log.checkpoints.sort_by_key(|checkpoint| checkpoint.tick);
    }
    Ok(log)
}

fn entry(line: &str, players: u8) -> Result<Option<Entry>, Fault<'_>> {
    let mut rest = line;
    let mut word = || next_word(&mut rest);
    let first = word();
    if first.is_empty() {
        return Ok(None);
    }
    let tick = tick(first)?;
    let entry = match word() {
        "check" => Entry::Checkpoint(Checkpoint { tick, outcome: None, hash: hash(word())? }),
        "end" => {
            let outcome = Some(outcome(word())?);
            Entry::Checkpoint(Checkpoint { tick, outcome, hash: hash(word())? })
        }
        verb => {
            let input = input(verb)?;
            if tick == 0 {
                return Err(Fault(Wanted::TickOfInput, first));
            }
            Entry::Press(Press { tick, input, player: player(word(), players)? })
        }
    };
    match word() {
        "" => Ok(Some(entry)),
        extra => Err(Fault(Wanted::Nothing, extra)),
    }
}

/// Empty at the end of the line, or at a comment.
fn next_word<'a>(rest: &mut &'a str) -> &'a str {
    let text = rest.trim_ascii_start();
    let bytes = text.as_bytes();
    let ends = |&at: &usize| bytes[at].is_ascii_whitespace() || bytes[at..].starts_with(b"//");
    let (word, after) = text.split_at((0..bytes.len()).find(ends).unwrap_or(bytes.len()));
    *rest = after;
    word
}

fn tick(word: &str) -> Result<u32, Fault<'_>> {
    word.bytes().try_fold(0, |tick: u32, byte| match byte {
        b'0'..=b'9' => Some(tick * 10 + u32::from(byte - b'0'))
            .filter(|&tick| tick <= limits::TICKS)
            .ok_or(Fault(Wanted::TickInLimit, word)),
        _ => Err(Fault(Wanted::Tick, word)),
    })
}

fn input(word: &str) -> Result<Input, Fault<'_>> {
    let action = (word == Input::Action.name()).then_some(Input::Action);
    Dir::from_name(word).map(Input::Turn).or(action).ok_or(Fault(Wanted::Verb, word))
}

fn player(word: &str, players: u8) -> Result<u8, Fault<'_>> {
    match word {
        "" | "1" => Ok(1),
        "2" if players == 2 => Ok(2),
        _ => Err(Fault(Wanted::Player, word)),
    }
}

fn outcome(word: &str) -> Result<Outcome, Fault<'_>> {
    let named = Outcome::ALL.into_iter().find(|outcome| outcome.name() == word);
    named.ok_or(Fault(Wanted::Outcome, word))
}

fn hash(word: &str) -> Result<u64, Fault<'_>> {
    let well_formed = word.len() == HASH_DIGITS && !word.starts_with('+');
    u64::from_str_radix(word, 16).ok().filter(|_| well_formed).ok_or(Fault(Wanted::Hash, word))
}

impl Fault<'_> {
    fn explain(self, text: &str, line: &str, players: u8) -> Problem {
        let Self(wanted, word) = self;
        let found =
            if word.is_empty() { "the end of the line".into() } else { format!("`{word}`") };
        let message = match (wanted, word.chars().find_map(name_character)) {
            (_, Some(odd)) => format!("{odd} cannot stand in an entry"),
            _ if crate::replay::looks_like(line) => "a second replay begins here".into(),
            (Wanted::Tick, _) => format!("expected a tick, as in `12 left`, not {found}"),
            (Wanted::TickInLimit, _) => format!("this tick is {}", limits::Limit::Ticks.describe()),
            (Wanted::TickOfInput, _) => "inputs begin at tick 1".into(),
            (Wanted::Verb, _) => {
                format!("expected an entry, not {found}; {}", did_you_mean(word, VERBS))
            }
            (Wanted::Player, _) if players == 1 => {
                format!("expected player 1, the only one, not {found}")
            }
            (Wanted::Player, _) => format!("expected player 1 or 2, not {found}"),
            (Wanted::Outcome, _) => {
                let hint = did_you_mean(word, Outcome::ALL.map(Outcome::name));
                format!("expected an outcome, not {found}; {hint}")
            }
            (Wanted::Hash, _) => {
                format!("expected a hash of {HASH_DIGITS} hex digits, not {found}")
            }
            (Wanted::Nothing, _) => format!("expected the end of the line, not {found}"),
        };
        // Every word is a slice of `text`.
        Problem::error(message).at_offset(text, word.as_ptr().addr() - text.as_ptr().addr())
    }
}
