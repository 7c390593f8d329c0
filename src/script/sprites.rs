//! Reads the sprites that a mod declares, from rows of letters or from images, and finds them by
//! name.

use super::arguments::{Argument, Field, field, field_names};
use super::error::GameError;
use super::host::Host;
use super::mod_table;
use super::native::{Call, CallError, CallResult};
use super::stack::{Slot, Stack, Table};
use super::value::LuaValue;
use crate::engine::RulesVersion::{self, V2, V3};
use crate::engine::SpriteId;
use crate::frame::{Bitmap, Sprite, SpriteSet};
use crate::text::{Source, did_you_mean, folder};
use std::collections::BTreeMap;

/// The limit on each side of an image.
pub const MAX_SHEET_SIDE: usize = 2048;
/// The limit on each side of a sprite that is written as rows, and of an image before rules 3.
pub const MAX_SMALL_SIDE: usize = 256;
const MAX_SPRITES: usize = 1024;
const DEFAULT_FPS: f64 = 8.0;
const MAX_FPS: f64 = 120.0;
/// What a call pays, in instructions, if reading the sprites fails. A mod that catches the error
/// could otherwise have its images decoded over and over.
const FAILURE_COST: usize = 2_000_000;
const EXPECTED_FORM: &str = r#"it must be an image's name, or like { rows = { "ab" }, palette = { a = "red", b = "blue" } }"#;
const FIELDS: &[Field] = &[
    field(V2, "rows"),
    field(V2, "palette"),
    field(V3, "image"),
    field(V3, "x"),
    field(V3, "y"),
    field(V3, "w"),
    field(V3, "h"),
    field(V3, "frames"),
    field(V3, "fps"),
];

/// Reads the current script's sprites and adds them to the host's, unless that has been done. If
/// one is wrong, none is added. It is called after the top level, and earlier if that uses a
/// sprite.
pub fn resolve(stack: &mut Stack, host: &mut Host) -> Result<(), GameError> {
    if mod_table::SPRITES.since > host.script().api || host.script().sprites.is_some() {
        return Ok(());
    }
    let Reader { set, sheets_by_path, names, .. } = stack.scope(|stack| read_all(stack, host))?;
    let first_id = host.sprite_names.len() as SpriteId;
    host.script_mut().sprites = Some(names.iter().cloned().zip(first_id..).collect());
    host.script_mut().assets = sheets_by_path.into_keys().collect();
    host.sprite_names.extend(names);
    host.sprites = set;
    Ok(())
}

/// Returns the sprite that an argument names: the running mod's own, or else that of the first mod
/// that has one of this name.
pub fn named(call: &mut Call, argument: Argument) -> CallResult<SpriteId> {
    let name = argument.text()?;
    if let Err(error) = resolve(&mut call.stack, call.host) {
        if call.api() >= V3 {
            call.charge(FAILURE_COST)?;
        }
        return Err(error.problem.message.clone().into());
    }
    let own = &call.host.script().sprites;
    let all = call.host.scripts.iter().flat_map(|script| &script.sprites);
    own.iter().chain(all).find_map(|sprites| sprites.get(&*name).copied()).ok_or_else(|| {
        let hint = match own.as_ref().filter(|own| !own.is_empty()) {
            Some(own) => did_you_mean(&name, own.keys().map(String::as_str)),
            None => "declare it in `mod.sprites`, above its first use".into(),
        };
        format!("there is no sprite `{name}`; {hint}").into()
    })
}

/// Like [`named`], but nil and false mean no sprite.
pub fn optional(call: &mut Call, argument: Argument) -> CallResult<Option<SpriteId>> {
    match argument.value {
        LuaValue::Missing | LuaValue::Nil | LuaValue::Bool(false) => Ok(None),
        _ => named(call, argument).map(Some),
    }
}

/// Returns the longer side of a PNG image, given the first bytes of its file.
pub fn longest_side(start: &[u8]) -> Option<usize> {
    Bitmap::png_size(start).ok().map(|(width, height)| width.max(height))
}

/// Reads the sprites of one script.
struct Reader {
    rules: RulesVersion,
    /// The sprites of the earlier scripts, followed by those that have been read so far.
    set: SpriteSet,
    /// The index in `set` of each of this script's images that has been decoded.
    sheets_by_path: BTreeMap<String, usize>,
    /// The names of this script's sprites.
    names: Vec<String>,
}

fn read_all(stack: &mut Stack, host: &Host) -> Result<Reader, GameError> {
    let script = host.script();
    let mut reader = Reader {
        rules: script.api,
        set: host.sprites.clone(),
        sheets_by_path: BTreeMap::new(),
        names: Vec::new(),
    };
    let manifest = stack.get(stack.registry_table(script.globals), "mod").table();
    let given = manifest.map(|it| stack.get(it, "sprites")).filter(|it| !it.is_nil());
    let Some(given) = given else { return Ok(reader) };
    let Some(table) = given.table().filter(|table| table.length() == 0) else {
        // `require` returns true for a file that has no `return`.
        let is_true = given.value() == LuaValue::Bool(true);
        let hint = if is_true { "; does its file end with `return`?" } else { "" };
        let message = format!("`sprites` must be a table of sprites by name{hint}");
        return Err(script.error_at_field("sprites", message));
    };
    for name in stack.text_keys(table) {
        stack
            .scope(|stack| reader.add_sprite(stack, stack.get(table, &*name), &script.source))
            .map_err(|why| script.error_at_field(&name, format!("sprite `{name}`: {why}")))?;
        reader.names.push(name);
    }
    Ok(reader)
}

impl Reader {
    fn add_sprite(
        &mut self,
        stack: &mut Stack,
        given: Slot,
        source: &Source,
    ) -> Result<(), String> {
        let sprite = match (given.value(), given.table()) {
            (LuaValue::Text(path), _) => {
                let sheet = self.sheet_of_image(path, source)?;
                self.whole(sheet)
            }
            (_, Some(table)) => {
                let sheet = self.sheet_of_table(stack, table, source)?;
                if self.rules >= V3 {
                    part(stack, table, self.whole(sheet))?
                } else {
                    self.whole(sheet)
                }
            }
            _ => return Err(EXPECTED_FORM.into()),
        };
        self.check_room(0)?;
        self.set.sprites.push(sprite);
        Ok(())
    }

    /// Returns a still sprite of all of a sheet.
    fn whole(&self, sheet: usize) -> Sprite {
        let Bitmap { width, height, .. } = *self.set.sheets[sheet];
        Sprite { sheet, x: 0, y: 0, width, height, frames: 1, fps: DEFAULT_FPS as f32 }
    }

    /// Fails if the game has no room for another sprite, with this many more pixels.
    fn check_room(&self, more_pixels: usize) -> Result<(), String> {
        let (max_pixels, written) =
            if self.rules >= V3 { (1 << 23, "8,388,608") } else { (1 << 20, "1,048,576") };
        let pixels: usize = self.set.sheets.iter().map(|sheet| sheet.pixels.len()).sum();
        if pixels + more_pixels > max_pixels || self.set.sprites.len() == MAX_SPRITES {
            return Err(format!("past the limit of 1,024 sprites and {written} pixels in a game"));
        }
        Ok(())
    }

    fn add_sheet(&mut self, bitmap: Bitmap) -> usize {
        self.set.sheets.push(bitmap.into());
        self.set.sheets.len() - 1
    }

    fn sheet_of_table(
        &mut self,
        stack: &mut Stack,
        sprite: Table,
        source: &Source,
    ) -> Result<usize, String> {
        let known = field_names(FIELDS, self.rules);
        let is_unknown = |key: &&String| known.clone().all(|name| name != *key);
        if let Some(key) = stack.text_keys(sprite).iter().find(is_unknown) {
            return Err(format!("it has no field `{key}`; {}", did_you_mean(key, known)));
        }
        let image =
            if self.rules >= V3 { stack.get(sprite, "image").value() } else { LuaValue::Nil };
        match image {
            LuaValue::Nil if self.rules >= V3 && stack.get(sprite, "rows").is_nil() => Err(
                r#"it needs `rows`, or an image, as in { image = "sheet.png", w = 16, h = 16 }"#
                    .into(),
            ),
            LuaValue::Nil => from_rows(stack, sprite).map(|bitmap| self.add_sheet(bitmap)),
            _ if !stack.get(sprite, "rows").is_nil() || !stack.get(sprite, "palette").is_nil() => {
                Err("it has an `image`, so it cannot have `rows` or a `palette`".into())
            }
            LuaValue::Text(path) => self.sheet_of_image(path, source),
            other => Err(format!("`image` must be an image's name, not {}", other.describe())),
        }
    }

    /// Returns the sheet of an image in the mod's folder, and decodes it if that has not been done.
    fn sheet_of_image(&mut self, path: &[u8], source: &Source) -> Result<usize, String> {
        let path = String::from_utf8_lossy(&path[..path.len().min(1024)]).into_owned();
        // Before rules 3, each use of an image counted towards the limit on pixels.
        if self.rules >= V3
            && let Some(&sheet) = self.sheets_by_path.get(&path)
        {
            return Ok(sheet);
        }
        let bitmap = self.decode(&path, image_file(&path, source)?)?;
        let sheet = self.add_sheet(bitmap);
        self.sheets_by_path.insert(path, sheet);
        Ok(sheet)
    }

    /// Decodes a PNG file, once the size in its header has been checked against the limits.
    fn decode(&self, path: &str, file: &[u8]) -> Result<Bitmap, String> {
        if self.rules >= V3 && !Bitmap::is_png(file) {
            return Err(format!("`{path}` {}", Bitmap::NOT_PNG));
        }
        let damaged =
            |error: png::DecodingError| format!("`{path}` is not a good PNG image: {error}");
        let (width, height) = Bitmap::png_size(file).map_err(damaged)?;
        if self.rules >= V3 {
            check_size(&format!("`{path}`"), width, height, MAX_SHEET_SIDE)?;
            self.check_room(width * height)?;
        } else {
            check_size("it", width, height, MAX_SMALL_SIDE)?;
        }
        Bitmap::from_png(file).map_err(damaged)
    }
}

/// Returns the part of `whole` that a declaration's `x`, `y`, `w`, `h` and `frames` pick out.
fn part(stack: &Stack, declaration: Table, whole: Sprite) -> Result<Sprite, String> {
    let argument = |name| Argument { name, value: stack.get(declaration, name).value() };
    let message = |error: CallError| error.message().to_owned();
    let number = |name, least| argument(name).optional(|it| it.at_least(least)).map_err(message);
    let x = number("x", 0)?.unwrap_or(0);
    let y = number("y", 0)?.unwrap_or(0);
    let frames = number("frames", 1)?.unwrap_or(1);
    let room_across = u64::from(whole.width).saturating_sub(x);
    let room_down = u64::from(whole.height).saturating_sub(y);
    let width = match number("w", 1)? {
        Some(width) => width,
        None if room_across.is_multiple_of(frames) => (room_across / frames).max(1),
        None => {
            return Err(format!(
                "{room_across} pixels do not divide into {frames} frames; give `w`"
            ));
        }
    };
    let height = number("h", 1)?.unwrap_or(room_down.max(1));
    if width.saturating_mul(frames) > room_across || height > room_down {
        let what = if frames == 1 { "a part".into() } else { format!("a row of {frames} frames") };
        let sheet = match argument("image").text() {
            Ok(path) => format!("`{path}`"),
            Err(_) => "its `rows`".into(),
        };
        return Err(format!(
            "{what} of {width} x {height} pixels at ({x}, {y}) goes outside the {} x {} of {sheet}",
            whole.width, whole.height
        ));
    }
    let fps = argument("fps").optional(Argument::number).map_err(message)?.unwrap_or(DEFAULT_FPS);
    if fps <= 0.0 || fps > MAX_FPS {
        return Err(message(argument("fps").must_be("above 0, and at most 120")));
    }
    let [x, y, width, height, frames] = [x, y, width, height, frames].map(|it| it as u16);
    Ok(Sprite { sheet: whole.sheet, x, y, width, height, frames, fps: fps as f32 })
}

/// Fails if a picture is too large. The message calls it `subject`.
fn check_size(subject: &str, width: usize, height: usize, max_side: usize) -> Result<(), String> {
    if width.max(height) > max_side {
        let limit = format!("{max_side} x {max_side}");
        return Err(format!("{subject} is {width} x {height} pixels, past the limit of {limit}"));
    }
    Ok(())
}

fn from_rows(stack: &mut Stack, sprite: Table) -> Result<Bitmap, String> {
    let rows =
        stack.get(sprite, "rows").table().filter(|rows| rows.length() > 0).ok_or(EXPECTED_FORM)?;
    let palette = stack.get(sprite, "palette").table().ok_or(EXPECTED_FORM)?;
    let row = |stack: &mut Stack, y: usize| {
        stack.scope(|stack| match stack.get(rows, y).value() {
            LuaValue::Text(row) if !row.is_empty() => Ok(String::from_utf8_lossy(row).into_owned()),
            other => Err(format!("row {y} must be a text of letters, not {}", other.describe())),
        })
    };
    let width = row(stack, 1)?.chars().count();
    check_size("it", width, rows.length(), MAX_SMALL_SIDE)?;
    let mut pixels = Vec::new();
    for y in 1..=rows.length() {
        let row = row(stack, y)?;
        let length = row.chars().count();
        if length != width {
            return Err(format!("row {y} is {length} wide, and row 1 is {width}"));
        }
        for letter in row.chars() {
            pixels.push(stack.scope(|stack| pixel(stack, palette, letter, y))?);
        }
    }
    Ok(Bitmap { width: width as u16, height: rows.length() as u16, pixels })
}

fn pixel(stack: &Stack, palette: Table, letter: char, row: usize) -> Result<[u8; 4], String> {
    let name = &*letter.to_string();
    match (stack.get(palette, name).value(), letter) {
        (_, '.') => Ok([0; 4]),
        (LuaValue::Nil, ' ') => {
            Err(format!("a space in row {row} has no colour; write `.` for clear"))
        }
        (LuaValue::Nil, _) => {
            let key =
                if letter.is_ascii_alphabetic() { name.into() } else { format!("[{name:?}]") };
            Err(format!(
                "in row {row}, `{name}` has no colour in the palette; add one, as in `{key} = \"red\"`"
            ))
        }
        (value, _) => match (Argument { name, value }).color() {
            Ok(color) => color.rgba().ok_or("a sprite cannot be `floor`; `.` is clear".into()),
            Err(error) => Err(format!("in its palette, {}", error.message())),
        },
    }
}

fn image_file<'a>(path: &str, source: &'a Source) -> Result<&'a [u8], String> {
    source.others.get(path).map(|bytes| &**bytes).ok_or_else(|| {
        let images = source.others.keys().map(String::as_str).filter(|it| folder::is_image(it));
        let hint = if source.others.is_empty() {
            "a mod with images is a folder, with them beside its `init.lua`".into()
        } else {
            did_you_mean(path, images)
        };
        format!("this mod's folder has no image `{path}`; {hint}")
    })
}
