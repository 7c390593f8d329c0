//! Reads a replay's first line and its RON header.

use super::{FORMAT_VERSION, Header, Origin, Seat};
use crate::engine::{RulesVersion, limits};
use crate::level::notation::{self, Bounded, Fields, Place, SettingsMap, Unread};
use crate::level::{self, Kind, Level, LevelFile, REPLAY_SIGNATURE};
use crate::text::{Problem, Source, same_name};
use serde::Deserialize;

const RULES_VERSION: u32 = 1;
const MOD_BYTES: usize = 1 << 20;
/// More than any file system allows in a file's name.
const NAME_BYTES: usize = 1 << 10;

const FIELDS: Fields = &[
    ("rules", "a version number"),
    ("seed", "a whole number from 0 to 18,446,744,073,709,551,615"),
    ("players", "1 or 2"),
    ("level_id", "a text in double quotes"),
    ("mods", "a list of Mod(name: \"...\", source: \"...\")"),
    ("source", "a mod's Lua as a quoted text"),
    ("bot", "a text in double quotes"),
    ("reloaded", "true or false"),
    ("taken_over", "true or false"),
];

#[derive(Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
struct HeaderFile {
    rules: u32,
    seed: u64,
    players: u8,
    #[serde(default = "unnamed_level")]
    level_id: String,
    level: LevelFile,
    #[serde(default)]
    mods: Bounded<ModFile, { limits::MODS }>,
    #[serde(default)]
    settings: SettingsMap,
    #[serde(default, deserialize_with = "given")]
    bot: Option<String>,
    #[serde(default)]
    reloaded: bool,
    #[serde(default)]
    taken_over: bool,
}

#[derive(Deserialize)]
#[serde(rename = "Mod", deny_unknown_fields)]
struct ModFile {
    name: String,
    source: String,
}

fn unnamed_level() -> String {
    "level".into()
}

fn given<'de, D: serde::Deserializer<'de>>(reader: D) -> Result<Option<String>, D::Error> {
    String::deserialize(reader).map(Some)
}

/// The header, and the offset at which the entries begin.
pub fn parse(text: &str) -> Result<(Header, usize), Problem> {
    let place = after_first_line(text)?;
    // A newer header may have fields that this version has never heard of.
    if let Some(rules) = place.field("rules")
        && let Some(problem) = newer("rules", rules.text, RULES_VERSION)
        && place.is_closed()
    {
        return Err(rules.place.point(problem));
    }
    let (file, end) =
        notation::read(place, &[FIELDS, level::FIELDS]).map_err(|unread| match unread {
            Unread { problem, cut_short: false } => problem,
            Unread { problem, cut_short: true } => {
                let line = problem.line.unwrap_or(1);
                cut_short(text)
                    .note(format!("if it was edited, see line {line}: {}", problem.message))
            }
        })?;
    Ok((checked(file, place)?, end))
}

fn after_first_line(text: &str) -> Result<Place<'_>, Problem> {
    let kind = Kind::of(text);
    let mut tokens = Place::start(text).tokens().peekable();
    let first = tokens.peek().map_or(Place::start(text), |token| token.place);
    if kind != Kind::Empty && REPLAY_SIGNATURE.starts_with(first.rest().trim_end()) {
        return Err(cut_short(text));
    }
    let not_a_replay = || {
        let expected = format!("{REPLAY_SIGNATURE} {FORMAT_VERSION}");
        let problem = Problem::error(format!("this is not a replay: it must begin `{expected}`"));
        let odd = first.rest().chars().take(expected.len()).find_map(notation::name_character);
        let notes = odd.filter(|_| first.rest().starts_with("moonsnake"));
        first.point(notes.into_iter().fold(problem, |p, odd| p.note(format!("it holds {odd}"))))
    };
    if kind != Kind::Replay {
        return Err(kind.mistaken_for("a replay", text).unwrap_or_else(not_a_replay));
    }
    let version = tokens.nth(2).ok_or_else(|| cut_short(text))?;
    if version.text.parse() == Ok(FORMAT_VERSION) {
        return Ok(version.place.skip(version.text.len()));
    }
    let problem = newer("format", version.text, FORMAT_VERSION);
    Err(problem.map_or_else(not_a_replay, |problem| version.place.point(problem)))
}

fn newer(what: &str, version: &str, known: u32) -> Option<Problem> {
    let is_number = version.bytes().all(|byte| byte.is_ascii_digit());
    (is_number && !version.parse().is_ok_and(|version: u32| version <= known)).then(|| {
        Problem::error(format!(
            "this replay has {what} version {version}, and this Moonsnake knows only up to \
             version {known}"
        ))
        .note("install a newer Moonsnake to play it")
    })
}

fn cut_short(text: &str) -> Problem {
    Problem::error("this replay is cut short inside its header, so there is no game to play")
        .at_offset(text, text.trim_end().len())
        .note("if it was sent to you, ask for the whole file again")
}

fn checked(file: HeaderFile, place: Place) -> Result<Header, Problem> {
    if !(1..=RULES_VERSION).contains(&file.rules) {
        let problem = newer("rules", &file.rules.to_string(), RULES_VERSION);
        let problem = problem.unwrap_or_else(|| Problem::error("rules versions count from 1"));
        return Err(place.within("rules").point(problem));
    }
    let level = checked_level(file.level, &file.level_id, place.within("level"))?;
    let most_players = RulesVersion::V1.most_players().min(level.map.starts.len());
    if !(1..=most_players).contains(&file.players.into()) {
        let message = match file.players {
            2 => "2 players need 2 start cells, and the map has 1".into(),
            players => format!("`players` takes 1 or 2, not {players}"),
        };
        return Err(place.within("players").point(Problem::error(message)));
    }
    level::too_many_mods(file.mods.count, place).map_or(Ok(()), Err)?;
    let mut seats = vec![Seat::default(); file.players.into()];
    seats.last_mut().zip(file.bot).into_iter().for_each(|(last, bot)| *last = Seat::Bot(bot));
    Ok(Header {
        rules: RulesVersion::V1,
        seed: file.seed,
        seats,
        level_id: file.level_id,
        level,
        mods: checked_mods(file.mods.items, place)?,
        settings: file.settings.0,
        origin: Origin { reloaded: file.reloaded, taken_over: file.taken_over },
    })
}

fn checked_level(file: LevelFile, id: &str, place: Place) -> Result<Level, Problem> {
    let level = file.into_draft(id, place).finish()?;
    let field = match (level.mods.is_empty(), level.settings.is_empty()) {
        (true, true) => return Ok(level),
        (false, _) => "mods",
        (_, false) => "settings",
    };
    let message = format!("in a replay, `{field}` belongs after the level, not inside it");
    Err(place.within(field).point(Problem::error(message)))
}

fn checked_mods(files: Vec<ModFile>, place: Place) -> Result<Vec<Source>, Problem> {
    let mut mods: Vec<Source> = Vec::new();
    for ModFile { name, source } in files {
        let message = if name.len() > NAME_BYTES {
            "this mod's name is past the limit of 1 KiB".into()
        } else if source.len() > MOD_BYTES {
            format!("the mod `{name}` is past the limit of 1 MiB")
        } else if mods.iter().any(|earlier| same_name(&earlier.name, &name)) {
            format!("the mod `{name}` is given twice")
        } else {
            mods.push(Source::lua(&name, &source));
            continue;
        };
        let item = place.within("mods").items().nth(mods.len());
        return Err(item.map_or(place, |item| item.place).point(Problem::error(message)));
    }
    Ok(mods)
}
