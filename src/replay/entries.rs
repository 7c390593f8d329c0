//! Parses the entries, which are the lines after a replay's header. For speed, a valid line causes
//! no allocation of its own.

use super::{Checkpoint, Entry, FORMAT, FinalScores, Log, Press, Presses, pasted, verbs};
use crate::engine::{ActionName, Dir, Input, Outcome, limits};
use crate::level::REPLAY_SIGNATURE;
use crate::level::notation::{Place, name_character};
use crate::text::{Problem, did_you_mean};

const HASH_DIGITS: usize = 16;

/// A parse error, which names what was expected in place of the last word that was read.
#[derive(Clone, Copy, PartialEq)]
enum Expected {
    Tick,
    TickInLimit,
    TickOfInput,
    Verb,
    Action,
    Answer,
    Player,
    Outcome,
    Hash,
    Time,
    ScoreWord,
    Score,
    Nothing,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    bytes: &'a [u8],
    /// The offset at which the last word began. It ended at `at`, where reading continues.
    word_start: usize,
    at: usize,
    format: u32,
    players: u8,
}

/// Parses entries from `start` to the end of the text, or to where a surrounding mail or chat
/// message resumes.
pub fn parse(start: Place, format: u32, players: u8) -> Result<Log, Problem> {
    let text = start.text;
    let at = start.offset;
    let mut reader = Reader { bytes: text.as_bytes(), word_start: at, at, format, players };
    let mut log = Log::default();
    loop {
        reader.read_plain_turns(&mut log.presses);
        let line = Place { text, offset: reader.at };
        let read = reader.entry();
        if let Ok(entry) = read
            && reader.pass_line_end()
        {
            if let Some(entry) = entry {
                log.push(entry);
            }
        } else {
            finish(reader, line, &mut log)?;
            break;
        }
    }
    log.presses.sort();
    log.checkpoints.sort_by_key(|checkpoint| checkpoint.tick);
    log.final_scores.sort_by_key(|final_scores| final_scores.tick);
    Ok(log)
}

/// Handles the first line that is not a valid entry followed by a newline. It may be the file's
/// last line, whole or truncated; the start of a message below the replay; or an error.
fn finish(mut reader: Reader, place: Place, log: &mut Log) -> Result<(), Problem> {
    let line = pasted::line_at(place);
    let code = line.split("//").next().unwrap_or_default();
    let fence = pasted::fence_in(code).map(|at| place.skip(at));
    let end = fence.unwrap_or(place.skip(line.len())).offset;
    reader = Reader { bytes: &reader.bytes[..end], at: place.offset, ..reader };
    let read = reader.entry();
    let may_be_cut = end == place.text.len() && code == line;
    let (below, closed) = match read {
        Ok(entry) => {
            let words = line.split_ascii_whitespace().count();
            let may_go_on = |entry: &Entry| match entry {
                Entry::Press(press) => match press.input {
                    Input::Action if reader.format > 1 => words == 2,
                    Input::Named(_) => words == 3,
                    _ => reader.players > 1 && words == 2,
                },
                Entry::Checkpoint(_) => false,
                Entry::FinalScores(_) => true,
            };
            // Drop an entry that may be only the start of a longer one that was cut off.
            if let Some(entry) = entry
                && !(may_be_cut && may_go_on(&entry))
            {
                log.push(entry);
            }
            (&place.text[end..], true)
        }
        Err(wanted) if may_be_cut && reader.is_at_cut_word(wanted) => return Ok(()),
        Err(_) => (place.rest(), log.checkpoints.iter().any(|last| last.outcome.is_some())),
    };
    match (pasted::stray_line(below, closed, reader.format), read) {
        (None, _) => Ok(()),
        (Some(stray), _) if stray.starts_with(REPLAY_SIGNATURE) => {
            Err(place.at(stray).point(Problem::error("a second replay begins here")))
        }
        (_, Ok(_)) => Err(place.at(below).point(
            Problem::error("a code block ends here, and more entries follow it")
                .note("if the replay was sent in parts, take out what stands between them"),
        )),
        _ if pasted::entries_in(code) > 1 => Err(place.point(FORMAT.lost_line_ends())),
        (_, Err(wanted)) => Err(reader.explain(wanted, place.text)),
    }
}

/// If `text` begins with a line such as `12 left` or `12 left 2`, returns its tick, its direction,
/// its player and its length. The fixed size of `text` spares the checks of each index.
#[inline(always)]
fn plain_turn(text: &[u8; 17]) -> Option<(u32, Dir, u8, usize)> {
    let (tick, digits) = leading_number(*text.first_chunk()?)?;
    let (dir, end) = match text[digits..] {
        [b' ', b'u', b'p', ..] => (Dir::Up, digits + 3),
        [b' ', b'd', b'o', b'w', b'n', ..] => (Dir::Down, digits + 5),
        [b' ', b'l', b'e', b'f', b't', ..] => (Dir::Left, digits + 5),
        [b' ', b'r', b'i', b'g', b'h', b't', ..] => (Dir::Right, digits + 6),
        _ => return None,
    };
    match text[end..] {
        [b'\n', ..] => Some((tick, dir, 1, end + 1)),
        [b' ', player @ b'1'..=b'9', b'\n', ..] => Some((tick, dir, player - b'0', end + 3)),
        _ => None,
    }
}

/// Returns the number that `text` begins with, and how many digits it has. It works on all eight
/// bytes at once, and returns `None` unless one to seven of them are its digits.
#[inline(always)]
fn leading_number(text: [u8; 8]) -> Option<(u32, usize)> {
    let each_byte = |byte| u64::from_le_bytes([byte; 8]);
    // This turns the digits into 0 to 9. Adding to the bytes then sets the top bit of any other.
    let values = u64::from_le_bytes(text) ^ each_byte(b'0');
    let others = (values | values.wrapping_add(each_byte(0x80 - 10))) & each_byte(0x80);
    let count = others.trailing_zeros() as usize / 8;
    if !(1..8).contains(&count) {
        return None;
    }
    // Pad the number with leading zeros, and join its digits in pairs, then fours, then eights.
    let digits = values << (64 - 8 * count);
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some(((fours as u32) * 10_000 + (fours >> 32) as u32, count))
}

impl<'a> Reader<'a> {
    /// The fast path: reads lines for as long as they are turns exactly as the game writes them, as
    /// nearly all lines are. It does not split them into words, and so is several times as fast as
    /// [`Self::entry`].
    fn read_plain_turns(&mut self, presses: &mut Presses) {
        let mut rest = &self.bytes[self.at..];
        while let Some(line) = rest.first_chunk()
            && let Some((tick, dir, player, length)) = plain_turn(line)
            && (1..=limits::TICKS).contains(&tick)
            && player <= self.players
        {
            presses.push(Press { tick, player, input: Input::Turn(dir) });
            rest = &rest[length..];
        }
        self.at = self.bytes.len() - rest.len();
    }

    /// Parses one line, up to its end or its comment. Returns `None` for a blank line.
    fn entry(&mut self) -> Result<Option<Entry>, Expected> {
        let Some(tick) = self.tick()? else { return Ok(None) };
        let entry = match self.word() {
            b"up" => self.press(tick, Input::Turn(Dir::Up)),
            b"down" => self.press(tick, Input::Turn(Dir::Down)),
            b"left" => self.press(tick, Input::Turn(Dir::Left)),
            b"right" => self.press(tick, Input::Turn(Dir::Right)),
            b"action" => self.action(tick),
            b"answer" if self.format > 1 => self.answer(tick),
            b"check" => self.checkpoint(tick, None),
            b"end" => self.outcome().and_then(|outcome| self.checkpoint(tick, Some(outcome))),
            b"time" if self.format > 1 => self.final_scores(tick),
            _ => Err(Expected::Verb),
        }?;
        if self.word().is_empty() { Ok(Some(entry)) } else { Err(Expected::Nothing) }
    }

    /// Reads the next word. It is empty at the end of the line or at a comment.
    fn word(&mut self) -> &'a [u8] {
        let bytes = self.bytes;
        let mut at = self.at;
        while matches!(bytes.get(at), Some(b' ' | b'\t' | b'\r' | b'\x0c')) {
            at += 1;
        }
        self.word_start = at;
        while let Some(&byte) = bytes.get(at)
            && (byte > b'/' || !(byte.is_ascii_whitespace() || bytes[at..].starts_with(b"//")))
        {
            at += 1;
        }
        self.at = at;
        &bytes[self.word_start..at]
    }

    /// Skips to the start of the next line. Returns false if there is none.
    fn pass_line_end(&mut self) -> bool {
        let Some(length) = self.bytes[self.at..].iter().position(|&byte| byte == b'\n') else {
            return false;
        };
        self.at += length + 1;
        true
    }

    fn tick(&mut self) -> Result<Option<u32>, Expected> {
        let word = self.word();
        let tick = word.iter().try_fold(0, |tick: u32, byte| match byte {
            b'0'..=b'9' => Some(tick * 10 + u32::from(byte - b'0'))
                .filter(|&tick| tick <= limits::TICKS)
                .ok_or(Expected::TickInLimit),
            _ => Err(Expected::Tick),
        })?;
        Ok((!word.is_empty()).then_some(tick))
    }

    fn press(&mut self, tick: u32, input: Input) -> Result<Entry, Expected> {
        if tick == 0 {
            return Err(Expected::TickOfInput);
        }
        let player = match *self.word() {
            [] => 1,
            [digit @ b'1'..=b'9'] if digit - b'0' <= self.players => digit - b'0',
            _ => return Err(Expected::Player),
        };
        Ok(Entry::Press(Press { tick, player, input }))
    }

    fn action(&mut self, tick: u32) -> Result<Entry, Expected> {
        let mut ahead = *self;
        let word = ahead.word();
        if self.format == 1 || tick == 0 || word.iter().all(u8::is_ascii_digit) {
            return self.press(tick, Input::Action);
        }
        *self = ahead;
        let name = str::from_utf8(word).ok().and_then(ActionName::new).ok_or(Expected::Action)?;
        self.press(tick, Input::Named(name))
    }

    fn answer(&mut self, tick: u32) -> Result<Entry, Expected> {
        if tick == 0 {
            return Err(Expected::TickOfInput);
        }
        let [digit @ b'1'..=b'9'] = *self.word() else { return Err(Expected::Answer) };
        Ok(Entry::Press(Press { tick, player: 1, input: Input::Answer(digit - b'0') }))
    }

    fn outcome(&mut self) -> Result<Outcome, Expected> {
        let word = self.word();
        let named = Outcome::ALL.into_iter().find(|outcome| outcome.name().as_bytes() == word);
        named.ok_or(Expected::Outcome)
    }

    fn checkpoint(&mut self, tick: u32, outcome: Option<Outcome>) -> Result<Entry, Expected> {
        let word = self.word();
        let add = |hash, &byte| Some(hash << 4 | u64::from(char::from(byte).to_digit(16)?));
        if word.len() != HASH_DIGITS {
            return Err(Expected::Hash);
        }
        let hash = word.iter().try_fold(0_u64, add).ok_or(Expected::Hash)?;
        Ok(Entry::Checkpoint(Checkpoint { tick, outcome, hash }))
    }

    fn final_scores(&mut self, tick: u32) -> Result<Entry, Expected> {
        let time_ms = self.number().ok_or(Expected::Time)?;
        if self.word() != b"score" {
            return Err(Expected::ScoreWord);
        }
        let mut scores = [None; limits::PLAYERS];
        for score in &mut scores[..self.players.into()] {
            *score = Some(self.number().ok_or(Expected::Score)?);
        }
        Ok(Entry::FinalScores(FinalScores { tick, time_ms, scores }))
    }

    fn number<T: std::str::FromStr>(&mut self) -> Option<T> {
        str::from_utf8(self.word()).ok()?.parse().ok()
    }

    /// Whether the error could be due to truncation: the bad word is the last one, and may be the
    /// start of a valid word.
    fn is_at_cut_word(mut self, wanted: Expected) -> bool {
        let is_half_a_comment = &self.bytes[self.word_start..self.at] == b"/";
        (wanted != Expected::Nothing || is_half_a_comment) && self.word().is_empty()
    }

    fn explain(self, wanted: Expected, text: &str) -> Problem {
        let word = &text[self.word_start..self.at];
        let players = self.players;
        let found =
            if word.is_empty() { "the end of the line".into() } else { format!("`{word}`") };
        let expected = |what: &str| format!("expected {what}, not {found}");
        let message = match (wanted, word.chars().find_map(name_character)) {
            (_, Some(odd)) => format!("{odd} cannot stand in an entry"),
            (Expected::Tick, _) => expected("a tick, as in `12 left`"),
            (Expected::TickInLimit, _) => {
                format!("this tick is {}", limits::LimitError::Ticks.describe())
            }
            (Expected::TickOfInput, _) => "inputs begin at tick 1".into(),
            (Expected::Verb, _) => {
                let verbs = verbs(self.format).iter().copied();
                format!("{}; {}", expected("an entry"), did_you_mean(word, verbs))
            }
            (Expected::Action, _) => expected(&format!("an action's name ({})", ActionName::RULE)),
            (Expected::Answer, _) => expected(&format!("an answer from 1 to {}", limits::OPTIONS)),
            (Expected::Player, _) if players == 1 => expected("player 1, the only one"),
            (Expected::Player, _) => expected(&format!("a player from 1 to {players}")),
            (Expected::Outcome, _) => {
                let hint = did_you_mean(word, Outcome::ALL.map(Outcome::name));
                format!("{}; {hint}", expected("an outcome"))
            }
            (Expected::Hash, _) => expected(&format!("a hash of {HASH_DIGITS} hex digits")),
            (Expected::Time, _) => expected("a time in milliseconds"),
            (Expected::ScoreWord, _) => expected("`score`"),
            (Expected::Score, _) => expected("a whole score for each player"),
            (Expected::Nothing, _) => expected("the end of the line"),
        };
        Problem::error(message).at_offset(text, self.word_start)
    }
}
