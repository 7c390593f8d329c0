//! The text format of a pack's file: parsing and writing. It holds levels, mods and entries in the
//! same notation as a replay.

mod checksum;
mod format1;

use super::kind::Kind;
use super::names::{is_portable, level_file_name};
use crate::engine::{Carry, RulesVersion, limits};
use crate::level::notation::{Bounded, ParseError, Place, quoted, struct_block};
use crate::level::{Level, LevelFile, PackInfo, Signature, TextKind, notation, rewrite};
use crate::page::Contents;
use crate::replay::errors::{ASK_AGAIN, TextFormat, too_new};
use crate::replay::{Header, Log, ModFile, Replay, Seat};
use crate::text::{Problem, Source, same_name};
use crate::{level, replay, text};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use std::path::Path;

const FORMAT: TextFormat = TextFormat {
    kind: TextKind::Pack,
    noun: "pack",
    version: 2,
    cut_short: "this pack is cut short, so none of it is read",
};
/// The replay format that a ghost's entry lines are written in.
const GHOST_FORMAT: u32 = 2;
pub const MAX_BYTES: u64 = 64 << 20;
const MAX_LEVELS: usize = 500;
const MAX_MODS: usize = 256;

/// The contents of a pack's file.
#[derive(Clone, Debug, PartialEq)]
pub struct PackContents {
    /// The name that the pack gets when it arrives in a page or a message. A `.pack` file goes by
    /// its file name.
    pub name: String,
    /// What its `pack.ron` says, if it has one. A cover always has the name `cover.png` here.
    pub info: Option<PackInfo>,
    pub levels: Vec<PackedLevel>,
    /// The mods that its levels share.
    pub mods: Vec<Source>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PackedLevel {
    /// The level's file name without its extension.
    pub id: String,
    pub level: Level,
    /// The text of the level's file, if that has comments. Only `level` decides the game.
    pub commented_text: Option<String>,
    pub ghost: Option<Ghost>,
    /// This level's own versions of mods, where the pack shares another mod of the same name.
    pub mods: Vec<Source>,
}

/// The parts of a ghost's replay that the level does not already give.
#[derive(Clone, Debug, PartialEq)]
pub struct Ghost {
    pub rules: RulesVersion,
    pub player: Seat,
    pub carry: Carry,
    pub log: Log,
}

#[derive(Deserialize)]
#[serde(rename = "Pack", deny_unknown_fields)]
struct PackFile<'a> {
    name: String,
    about: Option<PackInfo>,
    about_text: Option<String>,
    cover: Option<CoverFile>,
    #[serde(borrow)]
    levels: Bounded<LevelEntry<'a>, MAX_LEVELS>,
    #[serde(default)]
    mods: Bounded<ModFile, MAX_MODS>,
    #[serde(borrow)]
    checksum: Option<&'a str>,
}

#[derive(Deserialize)]
#[serde(rename = "Image", deny_unknown_fields)]
struct CoverFile {
    base64: String,
}

#[derive(Deserialize)]
#[serde(rename = "Entry", deny_unknown_fields)]
struct LevelEntry<'a> {
    id: String,
    level: LevelFile,
    text: Option<String>,
    #[serde(borrow)]
    ghost: Option<GhostFile<'a>>,
    #[serde(default)]
    mods: Bounded<ModFile, { limits::MODS }>,
}

#[derive(Deserialize)]
#[serde(rename = "Ghost", deny_unknown_fields)]
struct GhostFile<'a> {
    rules: u32,
    player: Seat,
    carry: Option<String>,
    entries: &'a str,
}

impl PackContents {
    /// Parses a pack, or a message that contains one.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let text = &*Signature::of_pack(text).map_or(text.into(), Signature::without_margin);
        check_size(text.len())?;
        let Signature { version, end: place, .. } =
            Signature::of_pack(text).ok_or_else(|| FORMAT.unrecognised(text))?;
        let Ok(version @ (1 | 2)) = version.parse::<u32>() else {
            return Err(FORMAT.unknown_version(text, version));
        };
        let first_line = place.rest().split('\n').next().unwrap_or_default();
        if first_line.contains("Mod(") || first_line.contains("Ghost(") {
            return Err(place.point(FORMAT.lost_line_ends()));
        }
        let (file, end) =
            notation::read::<PackFile>(place).map_err(|ParseError { problem, cut_short }| {
                if cut_short { FORMAT.ran_out(text, problem) } else { problem.note(ASK_AGAIN) }
            })?;
        expect_end(end)?;
        check_level_count(file.levels.count).map_err(|it| place.within("levels").point(it))?;
        check_mod_count(file.mods.count).map_err(|it| place.within("mods").point(it))?;
        let mods = checked_mods(file.mods.items, place)?;
        let about = file.about.map(|it| PackInfo { commented_text: file.about_text, ..it });
        let info = checked_info(about, file.cover, place)?;
        let mut contents = Self { name: file.name, info, levels: Vec::new(), mods };
        let mut places = place.within("levels").items();
        for entry in file.levels.items {
            contents.levels.push(contents.checked(entry, places.next().unwrap_or(place))?);
        }
        // The checksum is checked last, since any other error can be shown at its own line.
        if let Some(stored) = file.checksum {
            contents.check_unchanged(version, place, stored)?;
        }
        Ok(contents)
    }

    /// Checks that `stored` is the checksum of the text from `start` up to the checksum itself.
    fn check_unchanged(&self, version: u32, start: Place, stored: &str) -> Result<(), Problem> {
        let end = start.at(stored);
        let text = &start.text[start.offset..end.offset];
        let cause = if stored.split('-').next() != Some(&checksum::of_characters(text)) {
            Some("it has changed since it was made")
        } else if version == 1 {
            format1::damage(text, self)
        } else if stored != checksum::of(text) {
            Some("the spaces or line breaks in its Lua, maps or texts have changed")
        } else {
            None
        };
        let Some(cause) = cause else { return Ok(()) };
        let problem = end.point(Problem::error(format!("this pack is damaged: {cause}")));
        Err(problem
            .note("mail and chat can do that to pasted text; ask for it as an attached file")
            .note("if you edited it, delete its `checksum` line"))
    }

    fn checked(&self, file: LevelEntry, place: Place) -> Result<PackedLevel, Problem> {
        let error = |place: Place, message: String| Err(place.point(Problem::error(message)));
        let LevelEntry { id, level, text, ghost, mods } = file;
        self.check_new_level_name(&id).map_err(|it| place.within("id").point(it))?;
        let level = level.into_parsed(&id, place.within("level")).finish()?;
        if let Some(error) = level::too_many_mods(mods.count, place) {
            return Err(error);
        }
        let mods = checked_mods(mods.items, place)?;
        let entry = PackedLevel { id, level, commented_text: text, ghost: None, mods };
        if let Some(name) = entry.level.mods.iter().find(|it| self.mod_of(&entry, it).is_none()) {
            let message = format!("the mod `{name}` is missing from this pack");
            return error(place.within("level").within("mods"), message);
        }
        let Some(GhostFile { rules, player, carry, entries }) = ghost else {
            return Ok(entry);
        };
        if entry.level.trial.is_none() {
            return error(place.within("ghost"), "this level has a ghost, and no trial".into());
        }
        let rules = RulesVersion::from_number(rules).ok_or_else(|| {
            let problem = too_new("this pack has rules", rules, RulesVersion::NEWEST as u32);
            place.within("ghost").point(problem)
        })?;
        let carry = replay::checked_carry(carry, rules, place.within("ghost"))?;
        let start = place.at(entries);
        let text = &start.text[..start.offset + entries.len()];
        let log = replay::parse_entries(Place { text, ..start }, GHOST_FORMAT, 1)?;
        Ok(PackedLevel { ghost: Some(Ghost { rules, player, carry, log }), ..entry })
    }

    pub fn to_text(&self) -> String {
        let entries = String::from_iter(self.levels.iter().map(PackedLevel::to_item));
        let about = self.info.as_ref().map(|it| it.to_ron().trim_end().replace('\n', "\n    "));
        let about_text = self.info.as_ref().and_then(|info| info.commented_text.as_deref());
        let about_text = about_text.map(notation::quoted_lines);
        let png = self.info.as_ref().and_then(|info| info.cover_png.as_ref());
        let cover = png.map(|png| {
            format!("Image(base64: {})", notation::quoted_lines(&replay::base64_lines(png)))
        });
        let fields = [
            ("name", true, quoted(&self.name)),
            ("about", about.is_some(), about.unwrap_or_default()),
            ("about_text", about_text.is_some(), about_text.unwrap_or_default()),
            ("cover", cover.is_some(), cover.unwrap_or_default()),
            ("levels", true, format!("[\n{entries}    ]")),
            ("mods", true, replay::mods_block(&self.mods)),
        ];
        let block = struct_block("\nPack", fields);
        let summed = format!("{}    checksum: \"", block.trim_end_matches(")\n"));
        format!("{}{summed}{}\",\n)\n", FORMAT.first_line(), checksum::of(&summed))
    }

    /// Returns a page that plays this pack, and has its title if it has one.
    pub fn to_page(&self) -> Result<Vec<u8>, Problem> {
        let contents = Contents::Pack { text: self.to_text() };
        match self.title() {
            Some(title) => contents.to_titled_page(title),
            None => contents.to_page(),
        }
    }

    pub fn title(&self) -> Option<&str> {
        self.info.as_ref().map(|info| info.title.trim()).filter(|title| !title.is_empty())
    }

    /// Returns the header of a one-player game on one of its levels, with the trial's seed if there
    /// is one.
    pub fn header(&self, entry: &PackedLevel) -> Header {
        let mut level = entry.level.clone();
        let mut mods: Vec<Source> = Vec::new();
        for name in std::mem::take(&mut level.mods) {
            mods.extend(self.mod_of(entry, &name).filter(|it| !mods.contains(it)).cloned());
        }
        let settings = std::mem::take(&mut level.settings);
        let seed = level.trial.map_or(0, |trial| trial.seed);
        Header { seed, mods, settings, ..Header::plain(&entry.id, level) }
    }

    /// Returns a level's ghost as a whole replay.
    pub fn ghost(&self, entry: &PackedLevel) -> Option<Replay> {
        let Ghost { rules, player, carry, log } = entry.ghost.clone()?;
        Some(Replay {
            header: Header { rules, seats: vec![player], carry, ..self.header(entry) },
            log,
        })
    }

    /// Returns the names of the files that it holds: the levels and ghosts, and then the mods'.
    pub fn file_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        if let Some(info) = &self.info {
            names.push(PackInfo::FILE.into());
            names.extend(info.cover_png.is_some().then(|| info.cover.clone()));
        }
        for entry in &self.levels {
            names.push(format!("{}.{}", entry.id, Kind::Level.extension()));
            if entry.ghost.is_some() {
                names.push(format!("{}.{}", entry.id, Kind::Replay.extension()));
            }
        }
        names.extend(self.mods.iter().flat_map(Source::file_names));
        for entry in &self.levels {
            let own = entry.mods.iter().flat_map(Source::file_names);
            names.extend(own.map(|name| format!("{}/{name}", entry.folder_of_mods())));
        }
        names
    }

    /// Whether it contains the characters that decoding substitutes for invalid bytes.
    pub(super) fn has_lost_characters(&self) -> bool {
        let text = self.to_text();
        text.contains(char::REPLACEMENT_CHARACTER) || text.contains("\\u{0}")
    }

    pub(super) fn check_new_level_name(&self, name: &str) -> Result<(), Problem> {
        if self.levels.iter().any(|entry| same_name(&entry.id, name)) {
            return Err(Problem::error(format!("two levels are called `{name}`")));
        }
        if self.info.is_some() && same_name(&format!("{name}.ron"), PackInfo::FILE) {
            return Err(Problem::error(format!("`{name}` is the name of the pack's description")));
        }
        if is_portable(name) { Ok(()) } else { Err(name_error(name, "level")) }
    }

    /// Returns the mod that a level means by `name`.
    fn mod_of<'a>(&'a self, entry: &'a PackedLevel, name: &str) -> Option<&'a Source> {
        let own = entry.mods.iter().find(|source| same_name(&source.name, name));
        own.or_else(|| self.mod_named(name))
    }

    pub(super) fn mod_named(&self, name: &str) -> Option<&Source> {
        self.mods.iter().find(|source| same_name(&source.name, name))
    }
}

impl PackedLevel {
    /// Returns the name of the folder that its own mods are unpacked into.
    pub fn folder_of_mods(&self) -> String {
        format!("{}_mods", self.id)
    }

    /// Returns the text of the level's file, with any comments that the original had.
    pub fn file_text(&self) -> String {
        rewrite::text_like(self.commented_text.as_deref(), &self.level, &self.id)
    }

    fn to_item(&self) -> String {
        let mut level = self.level.to_ron().trim_end().replace('\n', "\n        ");
        if let Some(text) = &self.commented_text {
            level += &format!(", text: {}", notation::quoted_lines(text));
        }
        let ghost =
            self.ghost.as_ref().map_or(String::new(), |Ghost { rules, player, carry, log }| {
                let rules = *rules as u32;
                let player = player.to_ron();
                let mut start = format!(", ghost: Ghost(rules: {rules}, player: {player}, ");
                if !carry.is_empty() {
                    start += &format!("carry: {}, ", notation::quoted_lines(carry.as_json()));
                }
                start += "entries: \"\n";
                log.written_after(start) + "\")"
            });
        let mut mods = String::new();
        if !self.mods.is_empty() {
            mods = format!(", mods: {}", replay::mods_block(&self.mods));
        }
        format!("        Entry(id: {}, level: {level}{ghost}{mods}),\n", quoted(&self.id))
    }
}

/// Validates the fields `about` and `cover` of the pack at `place`, and joins them.
fn checked_info(
    about: Option<PackInfo>,
    cover: Option<CoverFile>,
    place: Place,
) -> Result<Option<PackInfo>, Problem> {
    if let Some(info) = &about {
        info.check(place.within("about"))?;
    }
    let Some(CoverFile { mut base64 }) = cover else {
        if about.as_ref().is_some_and(|info| !info.cover.is_empty()) {
            let problem = Problem::error("the cover is missing from this pack");
            return Err(place.within("about").within("cover").point(problem));
        }
        return Ok(about);
    };
    let error = |message: &str| place.within("cover").point(Problem::error(message));
    base64.retain(|c| !c.is_ascii_whitespace());
    if base64.trim_end_matches('=').len() as u64 * 3 / 4 > PackInfo::MAX_COVER_BYTES {
        return Err(error("the cover is past the limit of 2 MiB"));
    }
    let png = BASE64_STANDARD.decode(base64);
    let png = png.map_err(|_| error("the cover is damaged: it is not base64"))?;
    level::decode_cover(&png).map_err(|message| error(&message))?;
    let cover = PackInfo::COVER_FILE.into();
    Ok(Some(PackInfo { cover, cover_png: Some(png.into()), ..about.unwrap_or_default() }))
}

/// Validates a list of mods. `place` is the position of the pack or the entry that has the list.
fn checked_mods(files: Vec<ModFile>, place: Place) -> Result<Vec<Source>, Problem> {
    let mods = replay::checked_mods(files, place)?;
    for (index, source) in mods.iter().enumerate() {
        let here = || place.within("mods").items().nth(index).unwrap_or(place);
        check_mod_name(&source.name).map_err(|it| here().point(it))?;
    }
    Ok(mods)
}

pub(super) fn check_size(bytes: usize) -> Result<(), Problem> {
    if bytes as u64 > MAX_BYTES {
        return Err(Problem::error("this pack is past the limit of 64 MiB"));
    }
    Ok(())
}

pub(super) fn check_level_count(count: usize) -> Result<(), Problem> {
    Err(Problem::error(match count {
        0 => "a pack needs a level".into(),
        1..=MAX_LEVELS => return Ok(()),
        _ => format!("{count} levels are past a pack's limit of {MAX_LEVELS}"),
    }))
}

pub(super) fn check_mod_count(count: usize) -> Result<(), Problem> {
    if count > MAX_MODS {
        return Err(Problem::error(format!("{count} mods are past a pack's limit of {MAX_MODS}")));
    }
    Ok(())
}

pub(super) fn check_mod_name(name: &str) -> Result<(), Problem> {
    let is_fit = is_portable(name) && Kind::of(Path::new(name)).is_none();
    if is_fit { Ok(()) } else { Err(name_error(name, "mod")) }
}

/// Returns the error for a name that is not portable. A pack must unpack unchanged on every system.
fn name_error(name: &str, what: &str) -> Problem {
    let cause = "not every system allows such a file";
    Problem::error(format!("in a pack, `{name}` cannot name a {what}, since {cause}"))
}

/// Fails if more of a pack follows its last `)`. Other text may follow, as in a message.
fn expect_end(end: Place) -> Result<(), Problem> {
    let is_more = |line: &&str| {
        line.starts_with(Signature::PACK) && Signature::of_pack(line).is_some()
            || line.starts_with("Entry(")
            || line.starts_with("Mod(")
    };
    let mut lines = end.rest().lines().map(|line| line.trim_start_matches([' ', '\t', '`', '~']));
    match lines.find(is_more) {
        Some(line) => {
            Err(end.at(line).point(Problem::error("this comes after the pack's last `)`")))
        }
        None => Ok(()),
    }
}

impl PackContents {
    /// Reads a pack's file, a message that contains a pack, or the page of a pack or a level.
    pub fn read(bytes: &[u8], file: &str) -> Result<Self, Problem> {
        let (text, warning) = text::decode_truncated(bytes, file);
        let read = match Contents::of_page(&text) {
            None => Self::parse(&text),
            Some(Ok(Contents::Pack { text })) => Self::parse(&text).map_err(|problem| {
                problem.note("lines are counted in the pack that the page holds")
            }),
            Some(Ok(Contents::Level { text })) => {
                replay::parse(&text, file).and_then(|replay| Self::of_level(replay.header))
            }
            Some(Ok(_)) => Err(Problem::error("this page holds no pack")),
            Some(Err(problem)) => Err(problem),
        };
        let contents =
            read.map_err(|problem| problem.in_file(file).with_warning(warning.as_ref()))?;
        // Invalid bytes are an error inside the pack, but not in a message around it.
        if let Some(mut problem) = warning
            && contents.has_lost_characters()
        {
            problem.severity = text::Severity::Error;
            return Err(problem);
        }
        Ok(contents)
    }
}

impl PackContents {
    /// Makes a pack of one game's level and mods.
    pub(super) fn of_level(header: Header) -> Result<Self, Problem> {
        let name = level_file_name(&header.level_id);
        let mut contents =
            Self { name: name.clone(), info: None, levels: Vec::new(), mods: Vec::new() };
        contents.add_level(&name, header, None, None)?;
        check_size(contents.to_text().len()).map(|()| contents)
    }

    /// Adds a level and its mods, and returns how many bytes of mods that added. `text` is that of
    /// the level's file.
    pub(super) fn add_level(
        &mut self,
        id: &str,
        header: Header,
        text: Option<&str>,
        ghost: Option<Ghost>,
    ) -> Result<usize, Problem> {
        let Header { mut level, mods, settings, .. } = header;
        level.mods = mods.iter().map(|source| source.name.clone()).collect();
        level.settings = settings;
        // The file may list its mods by their paths on this computer, which must not be sent.
        let commented_text = text
            .map(|text| rewrite::text_like(Some(text), &level, id))
            .filter(|text| notation::may_have_comments(text));
        let mut own_mods = Vec::new();
        let mut added = 0;
        for Source { name, text, others, .. } in mods {
            check_mod_name(&name)?;
            let source = Source::lua_with(&name, &text, (*others).clone());
            match self.mod_named(&name) {
                Some(shared) if *shared == source => continue,
                // It differs from the shared mod of its name. Renaming it would change its random
                // numbers.
                Some(_) => own_mods.push(source),
                None => self.mods.push(source),
            }
            added += text.len() + others.values().map(|bytes| bytes.len()).sum::<usize>();
        }
        self.levels.push(PackedLevel {
            id: id.into(),
            level,
            commented_text,
            ghost,
            mods: own_mods,
        });
        Ok(added)
    }
}
