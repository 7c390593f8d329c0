//! Parses a replay's first line and its RON header. Each format version has its own struct, and all
//! share the validation.

mod format1;
mod format2;
mod format3;
mod mods;

use super::errors::too_new;
use super::{FORMAT, Header, Origin, Pace, Seat, pasted};
use crate::engine::{Carry, RulesVersion};
use crate::level::notation::{self, ParseError, Place, SettingsMap};
use crate::level::{self, Level, LevelFile, Signature};
use crate::text::{Day, Problem};
use mods::ModList;
pub use mods::{ModFile, checked as checked_mods};
use serde::de::DeserializeOwned;

/// A header of any format version, before validation.
struct Unchecked {
    rules: u32,
    seed: u64,
    /// The number of players in the file. If that is past the limit, `seats` holds fewer.
    players: usize,
    seats: Vec<Seat>,
    level_id: String,
    level: LevelFile,
    mods: ModList,
    settings: SettingsMap,
    /// The carried data, as JSON.
    carry: Option<String>,
    origin: Origin,
    pace: Option<String>,
    daily: Option<Day>,
}

fn unnamed_level() -> String {
    "level".into()
}

/// Parses a header, and returns it with its format version and the place where the entries begin.
pub fn parse(text: &str) -> Result<(Header, u32, Place<'_>), Problem> {
    let Signature { version, end: place, .. } =
        Signature::find(text).ok_or_else(|| FORMAT.unrecognised(text))?;
    let format = version.parse().unwrap_or(u32::MAX);
    let (header, end) = match format {
        1 => read::<format1::HeaderFile>(place, RulesVersion::V1),
        2 => read::<format2::HeaderFile>(place, RulesVersion::V3),
        3 => read::<format3::HeaderFile>(place, RulesVersion::NEWEST),
        _ => Err(FORMAT.unknown_version(text, version)),
    }?;
    Ok((header, format, end))
}

fn read<File: DeserializeOwned + Into<Unchecked>>(
    place: Place<'_>,
    newest_rules: RulesVersion,
) -> Result<(Header, Place<'_>), Problem> {
    let (file, end) =
        notation::read::<File>(place).map_err(|parse_error| explain(parse_error, place))?;
    let first_line = pasted::line_at(place);
    let header_length = end.offset - place.offset;
    if first_line.get(header_length..).is_some_and(|after| pasted::entries_in(after) > 0) {
        return Err(end.point(FORMAT.lost_line_ends()));
    }
    Ok((checked(file.into(), place, newest_rules)?, end))
}

fn explain(ParseError { problem, cut_short }: ParseError, place: Place) -> Problem {
    // Check for newer rules first, because a newer header may have failed to parse only through its
    // unknown fields.
    if let Some(rules) = place.field("rules")
        && let Some(digits) = rules.rest().split(|c: char| !c.is_ascii_digit()).next()
        && let Some(problem) = newer_rules(digits)
    {
        return rules.point(problem);
    }
    let first_line = pasted::line_at(place);
    if first_line.contains("//") && pasted::entries_in(first_line) > 1 {
        place.point(FORMAT.lost_line_ends())
    } else if cut_short {
        FORMAT.ran_out(place.text, problem)
    } else {
        problem
    }
}

/// Returns an error if `version` is a rules version newer than this program knows. It is a string,
/// since it may not fit in an integer.
fn newer_rules(version: &str) -> Option<Problem> {
    let known = RulesVersion::NEWEST as u32;
    let is_known = version.is_empty() || version.parse().is_ok_and(|it: u32| it <= known);
    (!is_known).then(|| too_new("this replay has rules", version, known))
}

fn checked(file: Unchecked, place: Place, newest_rules: RulesVersion) -> Result<Header, Problem> {
    let known = RulesVersion::from_number(file.rules).filter(|&rules| rules <= newest_rules);
    let Some(rules) = known else {
        let problem = newer_rules(&file.rules.to_string());
        let absent = || Problem::error(format!("this format has no rules version {}", file.rules));
        return Err(place.within("rules").point(problem.unwrap_or_else(absent)));
    };
    let level = checked_level(file.level, &file.level_id, place.within("level"))?;
    let players = file.players;
    let most = rules.max_players();
    let starts = level.map.starts.len();
    if !(1..=most.min(starts)).contains(&players) {
        let message = if (1..=most).contains(&players) {
            format!("{players} players need {players} start cells, and the map has {starts}")
        } else {
            format!("rules version {} has 1 to {most} players, not {players}", file.rules)
        };
        return Err(place.within("players").point(Problem::error(message)));
    }
    if let Some(problem) = level::too_many_mods(file.mods.count, place) {
        return Err(problem);
    }
    Ok(Header {
        rules,
        seed: file.seed,
        seats: file.seats,
        level_id: file.level_id,
        level,
        mods: mods::checked(file.mods.items, place)?,
        settings: file.settings.0,
        carry: checked_carry(file.carry, rules, place)?,
        origin: file.origin,
        pace: checked_pace(file.pace, place)?,
        daily: file.daily,
    })
}

fn checked_pace(name: Option<String>, place: Place) -> Result<Pace, Problem> {
    let Some(name) = name else { return Ok(Pace::Normal) };
    Pace::from_name(&name).ok_or_else(|| {
        let problem = Problem::error(r#"`pace` must be "slow", "normal" or "fast""#);
        place.within("pace").point(problem)
    })
}

/// Validates the `carry` field of the header or the ghost at `place`.
pub fn checked_carry(
    json: Option<String>,
    rules: RulesVersion,
    place: Place,
) -> Result<Carry, Problem> {
    let Some(json) = json else { return Ok(Carry::default()) };
    let carry = if rules < RulesVersion::V3 {
        Err(format!("rules version {} has no carried data", rules as u32))
    } else {
        Carry::parse(&json)
    };
    carry.map_err(|message| place.within("carry").point(Problem::error(message)))
}

fn checked_level(file: LevelFile, id: &str, place: Place) -> Result<Level, Problem> {
    let level = file.into_parsed(id, place).finish()?;
    let field = match (level.mods.is_empty(), level.settings.is_empty()) {
        (true, true) => return Ok(level),
        (false, _) => "mods",
        (_, false) => "settings",
    };
    let message = format!("in a replay, `{field}` belongs after the level, not inside it");
    Err(place.within(field).point(Problem::error(message)))
}
