//! Reads the sounds that a mod declares, and warns of names that no sound has.

use super::arguments::{Argument, MAX_TEXT_BYTES};
use super::error::{GameError, GameErrorKind};
use super::hook::EntryPoint;
use super::host::{Host, SoundBank, SoundUsage};
use super::link::Message;
use super::loaded_script::Script;
use super::native::{Call, CallError, CallResult};
use super::stack::{Slot, Stack, Table};
use super::tokens::{Token, TokenKind, at_word, tokens};
use super::value::LuaValue;
use crate::audio::{GameSounds, NoteError, Sound, Style, Voice, Wav, Wave, built_in_names};
use crate::engine::RulesVersion;
use crate::frame::SoundName;
use crate::text::{Problem, Source, closest, did_you_mean, folder};
use std::ops::RangeInclusive;

/// Under earlier rules, `mod.sounds` is ignored and no name is warned of.
const SINCE: RulesVersion = RulesVersion::V3;

const MAX_VOICES: usize = 8;
const MAX_SECONDS: f64 = 120.0;
// The other limits are for all of a game's mods together.
const MAX_SOUNDS: usize = 256;
const MAX_NOTE_BYTES: usize = 256 << 10;
const MAX_FILE_BYTES: usize = 32 << 20;
const MAX_NOTE_SECONDS: f64 = 3600.0;
const MAX_WARNINGS: usize = 8;

const TUNE_FIELDS: [&str; 6] = ["notes", "tempo", "wave", "volume", "fade", "slide"];
const EXPECTED_FORM: &str = r#"it must be a WAV file's name, or like { notes = "c5 e5 - g#5" }"#;

/// What is wrong with a sound.
struct SoundError {
    message: String,
    /// The note, field or path to point at. If it is empty, the error points at the sound's name.
    word: String,
}

impl SoundError {
    fn at(word: &str, message: impl Into<String>) -> Self {
        Self { message: message.into(), word: word.into() }
    }
}

impl From<&str> for SoundError {
    fn from(message: &str) -> Self {
        Self::at("", message)
    }
}

/// Reads the current script's `mod.sounds`. It is called once, after the top level.
pub fn declare(stack: &mut Stack, host: &mut Host) -> Result<(), GameError> {
    if host.rules < SINCE {
        return Ok(());
    }
    let globals = stack.registry_table(host.script().globals);
    let Some(manifest) = stack.get(globals, "mod").table() else { return Ok(()) };
    let given = stack.get(manifest, "sounds");
    if given.is_nil() {
        warn_of_mistyped_field(stack, manifest, host);
        return Ok(());
    }
    let script = &mut host.scripts[host.current];
    let Some(table) = given.table().filter(|table| table.length() == 0) else {
        // `require` returns true for a file that has no `return`.
        let is_true = given.value() == LuaValue::Bool(true);
        let hint = if is_true { "; does its file end with `return`?" } else { "" };
        let message = format!("`sounds` must be a table of sounds by name{hint}");
        return Err(script.error_at_field("sounds", message));
    };
    let bank = &mut host.sound_bank;
    for name in stack.text_keys(table) {
        let mut reader =
            Reader { source: &script.source, usage: &mut bank.usage, paths: &mut script.assets };
        let sound = stack.scope(|stack| reader.sound(stack, &name, stack.get(table, &*name)));
        let sound = sound.map_err(|error| locate(error, &name, script))?;
        bank.sounds.add(host.current, name, sound);
    }
    Ok(())
}

/// This is no error, as it is for the other fields, because a field such as `rounds` or `sound` may
/// be the mod's own.
fn warn_of_mistyped_field(stack: &mut Stack, manifest: Table, host: &Host) {
    let is_close = |key: &String| {
        let key = key.to_ascii_lowercase();
        key.starts_with('s') && key.len() < 8 && strsim::osa_distance(&key, "sounds") <= 1
    };
    let Some(key) = stack.text_keys(manifest).into_iter().find(is_close) else { return };
    if stack.get(manifest, &*key).table().is_some() {
        let warning = Problem::warning(format!("`mod.{key}` is ignored; did you mean `sounds`?"));
        host.link.send(0, Message::Problem(at_word(warning, &host.script().source, &key)));
    }
}

/// Reads the declaration of one sound.
struct Reader<'a> {
    source: &'a Source,
    usage: &'a mut SoundUsage,
    /// The paths of the files that it has read.
    paths: &'a mut Vec<String>,
}

impl Reader<'_> {
    fn sound(&mut self, stack: &mut Stack, name: &str, given: Slot) -> Result<Sound, SoundError> {
        self.usage.sounds += 1;
        if self.usage.sounds > MAX_SOUNDS {
            return Err("past the limit of 256 sounds in a game".into());
        } else if name.len() > MAX_TEXT_BYTES {
            return Err("its name is past the limit of 1 KiB".into());
        }
        let sound = match given.table() {
            None => self.file(given.value())?,
            Some(table) => self.tune(stack, table)?,
        };
        let seconds = sound.seconds();
        self.usage.seconds += seconds;
        self.usage.note_seconds += sound.note_seconds();
        if seconds > MAX_SECONDS {
            let message = format!("it lasts {} seconds, past the limit of 120", seconds.ceil());
            Err(message.as_str().into())
        } else if self.usage.seconds > GameSounds::MAX_SECONDS {
            Err("past the limit of 10 minutes for all the sounds in a game".into())
        } else if self.usage.note_seconds > MAX_NOTE_SECONDS {
            Err("past the limit of one hour for all the notes in a game, laid end to end".into())
        } else {
            Ok(sound)
        }
    }

    fn file(&mut self, path: LuaValue) -> Result<Sound, SoundError> {
        let LuaValue::Text(path) = path else { return Err(EXPECTED_FORM.into()) };
        let path = String::from_utf8_lossy(&path[..path.len().min(MAX_TEXT_BYTES)]);
        let wrong = |message: String| SoundError::at(&path, message);
        if !folder::is_sound(&path) {
            return Err(wrong(format!("`{path}` does not end in .wav; {EXPECTED_FORM}")));
        }
        let Some(bytes) = self.source.others.get(&*path) else {
            let paths = self.source.others.keys().map(String::as_str);
            let known = Vec::from_iter(paths.filter(|path| folder::is_sound(path)));
            let hint = if known.is_empty() {
                "a mod with WAV files is a folder, with them beside its `init.lua`".into()
            } else {
                did_you_mean(&path, known)
            };
            return Err(wrong(format!("this mod's folder has no `{path}`; {hint}")));
        };
        self.usage.file_bytes += bytes.len();
        if self.usage.file_bytes > MAX_FILE_BYTES {
            return Err(wrong("past the limit of 32 MiB for the WAV files in a game".into()));
        }
        self.paths.push(path.to_string());
        let wav = Wav::new(bytes.clone()).map_err(|cause| wrong(format!("`{path}` {cause}")))?;
        Ok(Sound::file(wav))
    }

    fn tune(&mut self, stack: &mut Stack, table: Table) -> Result<Sound, SoundError> {
        let style = style(stack, table, Style::default())?;
        let notes = stack.get(table, "notes");
        // The list of voices is `notes`, or else the sound's own table.
        let list = if notes.is_nil() { Some(table) } else { notes.table() };
        let Some(list) = list else {
            return Ok(Sound::tune(vec![self.voice(notes.value(), style)?]));
        };
        if list.length() == 0 {
            return Err(EXPECTED_FORM.into());
        } else if list.length() > MAX_VOICES {
            return Err("past the limit of 8 voices in a tune".into());
        } else if !notes.is_nil()
            && let Some(key) = stack.text_keys(list).first()
        {
            let message = format!("`{key}` belongs beside `notes`, or in a voice's own table");
            return Err(SoundError::at(key, message));
        }
        let mut voices = Vec::new();
        for position in 1..=list.length() {
            let given = stack.get(list, position);
            voices.push(match given.table() {
                Some(own) => {
                    let style = self::style(stack, own, style)?;
                    self.voice(stack.get(own, "notes").value(), style)?
                }
                None => self.voice(given.value(), style)?,
            });
        }
        Ok(Sound::tune(voices))
    }

    fn voice(&mut self, notes: LuaValue, style: Style) -> Result<Voice, SoundError> {
        let LuaValue::Text(text) = notes else {
            let error = Argument { name: "notes", value: notes }.must_be(r#"a text like "c5 e5""#);
            return Err(SoundError::at("notes", error.message()));
        };
        self.usage.note_bytes += text.len();
        if self.usage.note_bytes > MAX_NOTE_BYTES {
            return Err("past the limit of 256 KiB of notes in a game".into());
        }
        let voice = Voice::parse(&String::from_utf8_lossy(text), style)
            .map_err(|NoteError { word, message }| SoundError { message, word })?;
        if voice.is_empty() {
            return Err(SoundError::at("notes", r#"`notes` is empty; for silence, write "-""#));
        }
        Ok(voice)
    }
}

/// Reads the fields of a tune or a voice. Those that it leaves out are taken from `outer`.
fn style(stack: &mut Stack, table: Table, outer: Style) -> Result<Style, SoundError> {
    check_fields(stack, table)?;
    if table.length() > 0 && !stack.get(table, "notes").is_nil() {
        let message = r#"several voices need braces, as in notes = { "c5 e5", "c3 ~" }"#;
        return Err(SoundError::at("notes", message));
    }
    let wave = Argument { name: "wave", value: stack.get(table, "wave").value() }.optional(wave);
    let wave = wave.map_err(|error| SoundError::at("wave", error.message()))?;
    Ok(Style {
        tempo: number(stack, table, "tempo", Style::TEMPOS)?.unwrap_or(outer.tempo),
        wave: wave.unwrap_or(outer.wave),
        // A tune's volume turns all of its voices up or down.
        volume: number(stack, table, "volume", Style::VOLUMES)?.unwrap_or(1.0) * outer.volume,
        fade: number(stack, table, "fade", Style::FADES)?.or(outer.fade),
        slide: number(stack, table, "slide", Style::SLIDES)?.unwrap_or(outer.slide),
    })
}

fn wave(argument: Argument) -> CallResult<Wave> {
    let name = argument.text()?;
    let found = Wave::NAMED.into_iter().find(|(known, _)| *known == name);
    found.map(|(_, wave)| wave).ok_or_else(|| {
        let hint = did_you_mean(&name, Wave::NAMED.map(|(known, _)| known));
        CallError::Message(format!("there is no wave `{name}`; {hint}"))
    })
}

fn number(
    stack: &Stack,
    table: Table,
    name: &str,
    range: RangeInclusive<f64>,
) -> Result<Option<f64>, SoundError> {
    let in_range = |argument: Argument| match argument.number() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(argument.must_be(&format!("a number from {} to {}", range.start(), range.end()))),
    };
    let number = Argument { name, value: stack.get(table, name).value() }.optional(in_range);
    number.map_err(|error| SoundError::at(name, error.message()))
}

fn check_fields(stack: &mut Stack, table: Table) -> Result<(), SoundError> {
    let Some(key) = stack.text_keys(table).into_iter().find(|key| !TUNE_FIELDS.contains(&&**key))
    else {
        return Ok(());
    };
    let hint = did_you_mean(&key, TUNE_FIELDS);
    Err(SoundError::at(&key, format!("it has no field `{key}`; {hint}")))
}

/// Points an error at its word in the source, or else at the sound's name.
fn locate(SoundError { message, word }: SoundError, name: &str, script: &Script) -> GameError {
    let message = format!("sound `{}`: {message}", &name[..name.floor_char_boundary(100)]);
    let places = script.chunks.iter().filter_map(|chunk| {
        let (distance, offset) = find_word(&chunk.source.text, name, &word)?;
        Some((distance, offset, &chunk.source))
    });
    let Some((_, offset, source)) = places.min_by_key(|&(distance, ..)| distance) else {
        return script.error_at_field(name, message);
    };
    let problem = Problem::error(message).in_file(&source.file).at_offset(&source.text, offset);
    GameError { kind: GameErrorKind::Lua, problem }
}

/// Finds the occurrence of `word` that most closely follows a field called `name`, since a sprite or
/// another sound may use the same words. Returns their distance in tokens, and the word's offset.
/// An empty `word` stands for the name itself, where it most closely follows `sounds`.
fn find_word(lua: &str, name: &str, word: &str) -> Option<(usize, usize)> {
    let (anchor, word) = if word.is_empty() { ("sounds", name) } else { (name, word) };
    let mut last_anchor = None;
    let mut found = Vec::new();
    for (index, token) in tokens(lua).into_iter().enumerate() {
        if let Some(offset) = offset_in(token, word) {
            let distance = last_anchor.map_or(usize::MAX, |anchor| index - anchor);
            found.push((distance, offset));
        }
        if token.text.trim_matches(['"', '\'']) == anchor {
            last_anchor = Some(index);
        }
    }
    found.into_iter().min()
}

/// Returns the offset of `word` if the token is that name, or a string literal with that word in it.
fn offset_in(token: Token, word: &str) -> Option<usize> {
    if token.kind != TokenKind::Text {
        return (token.text == word).then_some(token.offset);
    }
    let is_boundary = |c: char| c.is_whitespace() || "|\"'[]".contains(c);
    let is_whole = |&(at, _): &(usize, &str)| {
        token.text[..at].ends_with(is_boundary)
            && token.text[at + word.len()..].starts_with(is_boundary)
    };
    token.text.match_indices(word).find(is_whole).map(|(at, _)| token.offset + at)
}

/// The two ways to play a sound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SoundRole {
    Effect,
    Music,
}

/// Reads the name that `game.sound` or `game.music` was given, and warns if no sound has it.
pub fn named(call: &mut Call, role: SoundRole) -> CallResult<SoundName> {
    let name = call.argument(1, "name").text()?;
    let caller = call.host.current;
    // While the mods load, not all sounds have been declared. `warn_of_written_names` covers that.
    if !matches!(call.host.entry_point, EntryPoint::TopLevel)
        && let Some(warning) = first_warning(call.host, caller, &name, role)
    {
        let chunks = || call.host.scripts.iter().flat_map(|script| &script.chunks);
        let place = call.stack.frames().find_map(|frame| {
            let name = frame.chunk.strip_prefix(b"=")?;
            Some((&chunks().find(|chunk| chunk.name.as_bytes() == name)?.source, frame.line))
        });
        let warning = match place {
            Some((source, line)) => warning.in_file(&source.file).at(&source.text, line, None),
            None => warning.in_file(&call.host.script().source.file),
        };
        call.host.link.send(call.world.tick(), Message::Problem(warning));
    }
    Ok(SoundName { name: name.into(), caller })
}

/// Warns of each call like `game.sound("coinn")` in the mods' source, even if it never runs. It is
/// called when all mods have loaded.
pub fn warn_of_written_names(host: &mut Host) {
    if host.rules < SINCE {
        return;
    }
    for caller in 0..host.scripts.len() {
        let chunks = host.scripts[caller].chunks.iter();
        for source in Vec::from_iter(chunks.map(|chunk| chunk.source.clone())) {
            for (literal, role) in written_names(&source.text) {
                let name = literal.text.trim_matches(['"', '\'']);
                if let Some(warning) = first_warning(host, caller, name, role) {
                    let warning =
                        warning.in_file(&source.file).at_offset(&source.text, literal.offset);
                    host.link.send(0, Message::Problem(warning));
                }
            }
        }
    }
}

/// Returns each plain string literal that is the whole argument of `game.sound` or `game.music`.
fn written_names(lua: &str) -> Vec<(Token<'_>, SoundRole)> {
    let mut names = Vec::new();
    for run in tokens(lua).windows(6) {
        let role = match [run[0].text, run[1].text, run[2].text] {
            ["game", ".", "sound"] => SoundRole::Effect,
            ["game", ".", "music"] => SoundRole::Music,
            _ => continue,
        };
        let argument = if [run[3].text, run[5].text] == ["(", ")"] { run[4] } else { run[3] };
        if argument.text.starts_with(['"', '\'']) && !argument.text.contains('\\') {
            names.push((argument, role));
        }
    }
    names
}

/// Returns the warning for a name that seems to be a mistake, unless it has been given before.
///
/// Any name is a valid effect, which plays two notes. So that is taken for a mistake only if it is
/// close to a known name, or if the mod has sounds of its own.
fn first_warning(host: &mut Host, caller: usize, name: &str, role: SoundRole) -> Option<Problem> {
    let SoundBank { sounds, warned_of, .. } = &mut host.sound_bank;
    let known = || sounds.names().chain(built_in_names());
    if host.rules < SINCE
        || warned_of.len() == MAX_WARNINGS
        || known().chain(warned_of.iter().map(String::as_str)).any(|other| other == name)
    {
        return None;
    }
    let hint = match closest(name, known()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if role == SoundRole::Effect && !sounds.has_any_of(caller) => return None,
        None => "declare it in `mod.sounds`".into(),
    };
    warned_of.push(name.into());
    Some(Problem::warning(format!("there is no sound `{name}`; {hint}")))
}
