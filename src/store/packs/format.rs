//! A pack's file: text to value and back. It holds levels, mods and entries as a replay does.

use crate::engine::RulesVersion;
use crate::level::notation::{self, Bounded, Place, Unread, given, quoted, struct_block};
use crate::level::{Kind as Look, Level, LevelFile, Signature};
use crate::replay::refusals::{ASK_AGAIN, lost_line_ends, too_new};
use crate::replay::{self, Header, Log, ModFile, Replay, Seat};
use crate::store::Kind;
use crate::store::names::is_portable;
use crate::text::{Problem, Source, same_name};
use serde::Deserialize;
use std::path::Path;

/// The format that is written.
const VERSION: u32 = 1;
/// The replay format whose entry lines a ghost has.
const GHOST_FORMAT: u32 = 2;
pub const MAX_BYTES: u64 = 64 << 20;
const MOST_LEVELS: usize = 500;
const MOST_MODS: usize = 256;

/// All that a pack's file holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Packed {
    /// What to call it when it comes in a page or a message. A `.pack` file goes by its own name.
    pub name: String,
    pub levels: Vec<PackedLevel>,
    /// Every mod that a level lists.
    pub mods: Vec<Source>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PackedLevel {
    /// The level's file name less its ending.
    pub id: String,
    pub level: Level,
    pub ghost: Option<Ghost>,
}

/// What a replay of a level's trial adds to the level.
#[derive(Clone, Debug, PartialEq)]
pub struct Ghost {
    pub rules: RulesVersion,
    pub player: Seat,
    pub log: Log,
}

#[derive(Deserialize)]
#[serde(rename = "Pack", deny_unknown_fields)]
struct PackFile<'a> {
    name: String,
    #[serde(borrow)]
    levels: Bounded<LevelEntry<'a>, MOST_LEVELS>,
    #[serde(default)]
    mods: Bounded<ModFile, MOST_MODS>,
}

#[derive(Deserialize)]
#[serde(rename = "Entry", deny_unknown_fields)]
struct LevelEntry<'a> {
    id: String,
    level: LevelFile,
    #[serde(borrow, default, deserialize_with = "given")]
    ghost: Option<GhostFile<'a>>,
}

#[derive(Deserialize)]
#[serde(rename = "Ghost", deny_unknown_fields)]
struct GhostFile<'a> {
    rules: u32,
    player: Seat,
    entries: &'a str,
}

impl Packed {
    /// Reads decoded text: a pack, or a message that holds one.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let text = &*Signature::of_pack(text).map_or(text.into(), Signature::without_margin);
        size_fault(text.len()).map_or(Ok(()), Err)?;
        let Signature { version, end: place, .. } =
            Signature::of_pack(text).ok_or_else(|| not_a_pack(text))?;
        if version.parse() != Ok(VERSION) {
            return Err(place.at(version).point(too_new("this pack has format", version, VERSION)));
        }
        let first_line = place.rest().split('\n').next().unwrap_or_default();
        if first_line.contains("Mod(") || first_line.contains("Ghost(") {
            return Err(place.point(lost_line_ends("pack")));
        }
        let (file, end) = notation::read::<PackFile>(place).map_err(|it| explain(it, text))?;
        expect_end(end)?;
        if let Some(fault) = count_fault(file.levels.count, file.mods.count) {
            let is_mods = file.mods.count > MOST_MODS;
            return Err(place.within(if is_mods { "mods" } else { "levels" }).point(fault));
        }
        let mods = replay::checked_mods(file.mods.items, place)?;
        for (index, source) in mods.iter().enumerate() {
            if let Some(fault) = mod_name_fault(&source.name) {
                let here = place.within("mods").items().nth(index).unwrap_or(place);
                return Err(here.point(Problem::error(fault)));
            }
        }
        let mut packed = Self { name: file.name, levels: Vec::new(), mods };
        let mut places = place.within("levels").items();
        for entry in file.levels.items {
            packed.levels.push(packed.checked(entry, places.next().unwrap_or(place))?);
        }
        Ok(packed)
    }

    fn checked(&self, file: LevelEntry, place: Place) -> Result<PackedLevel, Problem> {
        let refusal = |place: Place, message: String| Err(place.point(Problem::error(message)));
        let LevelEntry { id, level, ghost } = file;
        if let Some(fault) = level_name_fault(&id, self.levels.iter().map(|entry| &*entry.id)) {
            return refusal(place.within("id"), fault);
        }
        let level = level.into_draft(&id, place.within("level")).finish()?;
        if let Some(name) = level.mods.iter().find(|name| self.mod_called(name).is_none()) {
            let message = format!("the mod `{name}` is missing from this pack");
            return refusal(place.within("level").within("mods"), message);
        }
        let Some(GhostFile { rules, player, entries }) = ghost else {
            return Ok(PackedLevel { id, level, ghost: None });
        };
        if level.trial.is_none() {
            return refusal(place.within("ghost"), "this level has a ghost, and no trial".into());
        }
        let rules = RulesVersion::from_number(rules).ok_or_else(|| {
            let problem = too_new("this pack has rules", rules, RulesVersion::NEWEST as u32);
            place.within("ghost").point(problem)
        })?;
        let start = place.at(entries);
        let text = &start.text[..start.offset + entries.len()];
        let log = replay::parse_entries(Place { text, ..start }, GHOST_FORMAT, 1)?;
        Ok(PackedLevel { id, level, ghost: Some(Ghost { rules, player, log }) })
    }

    pub fn to_text(&self) -> String {
        let entries = String::from_iter(self.levels.iter().map(PackedLevel::to_item));
        let fields = [
            ("name", true, quoted(&self.name)),
            ("levels", true, format!("[\n{entries}    ]")),
            ("mods", true, replay::mods_block(&self.mods)),
        ];
        struct_block(&format!("{} {VERSION}\nPack", Signature::PACK), fields)
    }

    /// One player on one of its levels, with the seed of the trial if there is one.
    pub fn header(&self, entry: &PackedLevel) -> Header {
        let mut level = entry.level.clone();
        let mut mods: Vec<Source> = Vec::new();
        for name in std::mem::take(&mut level.mods) {
            mods.extend(self.mod_called(&name).filter(|it| !mods.contains(it)).cloned());
        }
        let settings = std::mem::take(&mut level.settings);
        let seed = level.trial.map_or(0, |trial| trial.seed);
        Header { seed, mods, settings, ..Header::plain(&entry.id, level) }
    }

    /// A level's ghost, as a whole replay.
    pub fn ghost(&self, entry: &PackedLevel) -> Option<Replay> {
        let Ghost { rules, player, log } = entry.ghost.clone()?;
        Some(Replay { header: Header { rules, seats: vec![player], ..self.header(entry) }, log })
    }

    /// Whether they differ in their names at most.
    pub(super) fn plays_like(&self, other: &Self) -> bool {
        self.levels == other.levels && self.mods == other.mods
    }

    /// Whether it holds what decoding puts in place of bytes that are not text.
    pub(super) fn has_lost_characters(&self) -> bool {
        let text = self.to_text();
        text.contains(char::REPLACEMENT_CHARACTER) || text.contains("\\u{0}")
    }

    fn mod_called(&self, name: &str) -> Option<&Source> {
        self.mods.iter().find(|source| same_name(&source.name, name))
    }
}

impl PackedLevel {
    fn to_item(&self) -> String {
        let level = self.level.to_ron().trim_end().replace('\n', "\n        ");
        let ghost = self.ghost.as_ref().map_or(String::new(), |Ghost { rules, player, log }| {
            let (rules, player) = (*rules as u32, player.to_ron());
            let start = format!(", ghost: Ghost(rules: {rules}, player: {player}, entries: \"\n");
            log.written_after(start) + "\")"
        });
        format!("        Entry(id: {}, level: {level}{ghost}),\n", quoted(&self.id))
    }
}

pub(super) fn size_fault(bytes: usize) -> Option<Problem> {
    (bytes as u64 > MAX_BYTES).then(|| Problem::error("this pack is past the limit of 64 MiB"))
}

pub(super) fn count_fault(levels: usize, mods: usize) -> Option<Problem> {
    Some(Problem::error(match levels {
        _ if mods > MOST_MODS => format!("{mods} mods are past a pack's limit of {MOST_MODS}"),
        0 => "a pack needs a level".into(),
        1..=MOST_LEVELS => return None,
        _ => format!("{levels} levels are past a pack's limit of {MOST_LEVELS}"),
    }))
}

/// Every name in a pack can be a file's on any system, so that it unpacks as it is.
fn unfit(name: &str, what: &str) -> String {
    format!("in a pack, `{name}` cannot name a {what}, since not every system allows such a file")
}

pub(super) fn level_name_fault<'a>(
    name: &str,
    mut taken: impl Iterator<Item = &'a str>,
) -> Option<String> {
    if !is_portable(name) {
        return Some(unfit(name, "level"));
    }
    taken.any(|it| same_name(it, name)).then(|| format!("two levels are called `{name}`"))
}

pub(super) fn mod_name_fault(name: &str) -> Option<String> {
    (!is_portable(name) || Kind::of(Path::new(name)).is_some()).then(|| unfit(name, "mod"))
}

/// A message may go on below a pack, but not with more of one.
fn expect_end(end: Place) -> Result<(), Problem> {
    let is_more = |line: &&str| {
        line.starts_with(Signature::PACK) && Signature::of_pack(line).is_some()
            || line.starts_with("Entry(")
            || line.starts_with("Mod(")
    };
    let mut lines = end.rest().lines().map(|line| line.trim_start_matches([' ', '\t', '`', '~']));
    lines.find(is_more).map_or(Ok(()), |line| {
        Err(end.at(line).point(Problem::error("this comes after the pack's last `)`")))
    })
}

fn explain(Unread { problem, cut_short: ran_out }: Unread, text: &str) -> Problem {
    if !ran_out {
        return problem.note(ASK_AGAIN);
    }
    let line = problem.line.unwrap_or(1);
    cut_short(text).note(format!("if it was edited, see line {line}: {}", problem.message))
}

fn cut_short(text: &str) -> Problem {
    let problem = Problem::error("this pack is cut short, so none of it is read");
    problem.at_offset(text, text.trim_end().len()).note(ASK_AGAIN)
}

fn not_a_pack(text: &str) -> Problem {
    let (look, first) = (Look::of(text), Place::start(text).past_blanks());
    if look != Look::Empty && Signature::PACK.starts_with(first.rest().trim_end()) {
        return cut_short(text);
    }
    let mistaken = (look != Look::Pack).then(|| look.mistaken_for("a pack", text));
    mistaken.flatten().unwrap_or_else(|| {
        let line = format!("{} {VERSION}", Signature::PACK);
        first.point(Problem::error(format!("this is not a pack: it has no line `{line}`")))
    })
}
