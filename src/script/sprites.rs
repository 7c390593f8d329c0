//! Reads the sprites that a mod declares, from rows of letters or from images, and finds them by
//! name.

use super::arguments::Argument;
use super::error::GameError;
use super::host::Host;
use super::mod_table;
use super::native::{Call, CallResult};
use super::stack::{Slot, Stack, Table};
use super::value::LuaValue;
use crate::engine::SpriteId;
use crate::frame::Bitmap;
use crate::text::{Source, did_you_mean};
use std::io::Cursor;

const MAX_SIDE: usize = 256;
const MAX_SPRITES: usize = 1024;
const MAX_PIXELS: usize = 1 << 20;
const EXPECTED_FORM: &str = r#"it must be an image's name, or like { rows = { "ab" }, palette = { a = "red", b = "blue" } }"#;

/// Reads the current script's sprites and adds them to the host's, unless that has been done. If
/// one is wrong, none is added. It is called after the top level, and earlier if that uses a
/// sprite.
pub fn resolve(stack: &mut Stack, host: &mut Host) -> Result<(), GameError> {
    if mod_table::SPRITES.since <= host.script().api && host.script().sprites.is_none() {
        let mut images = Vec::new();
        let sprites = stack.scope(|stack| read_all(stack, host, &mut images))?;
        host.script_mut().images = images;
        let names = sprites.iter().map(|(name, _)| name.clone());
        host.script_mut().sprites = Some(names.zip(host.sprites.len() as SpriteId..).collect());
        host.sprites.extend(sprites);
    }
    Ok(())
}

/// Returns the sprite that an argument names: the running mod's own, or else that of the first mod
/// that has one of this name.
pub fn named(call: &mut Call, argument: Argument) -> CallResult<SpriteId> {
    let name = argument.text()?;
    resolve(&mut call.stack, call.host).map_err(|error| error.problem.message.clone())?;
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

/// Returns the current script's sprites with their names, and adds the path of each image that it
/// reads to `images`.
fn read_all(
    stack: &mut Stack,
    host: &Host,
    images: &mut Vec<String>,
) -> Result<Vec<(String, Bitmap)>, GameError> {
    let script = host.script();
    let mut sprites = Vec::new();
    let manifest = stack.get(stack.registry_table(script.globals), "mod").table();
    let given = manifest.map(|it| stack.get(it, "sprites")).filter(|it| !it.is_nil());
    let Some(given) = given else { return Ok(sprites) };
    let Some(table) = given.table().filter(|table| table.length() == 0) else {
        // `require` returns true for a file that has no `return`.
        let is_true = given.value() == LuaValue::Bool(true);
        let hint = if is_true { "; does its file end with `return`?" } else { "" };
        let message = format!("`sprites` must be a table of sprites by name{hint}");
        return Err(script.error_at_field("sprites", message));
    };
    let mut pixels: usize = host.sprites.iter().map(|(_, bitmap)| bitmap.pixels.len()).sum();
    for name in stack.text_keys(table) {
        let wrong = |why: &str| script.error_at_field(&name, format!("sprite `{name}`: {why}"));
        let bitmap =
            stack.scope(|stack| read(stack, stack.get(table, &*name), &script.source, images));
        let bitmap = bitmap.map_err(|why| wrong(&why))?;
        pixels += bitmap.pixels.len();
        if pixels > MAX_PIXELS || host.sprites.len() + sprites.len() == MAX_SPRITES {
            return Err(wrong("past the limit of 1,024 sprites and 1,048,576 pixels in a game"));
        }
        sprites.push((name, bitmap));
    }
    Ok(sprites)
}

fn read(
    stack: &mut Stack,
    given: Slot,
    source: &Source,
    images: &mut Vec<String>,
) -> Result<Bitmap, String> {
    match (given.value(), given.table()) {
        (LuaValue::Text(path), _) => {
            let path = String::from_utf8_lossy(&path[..path.len().min(1024)]);
            images.push(path.to_string());
            from_image(&path, source)
        }
        (_, Some(table)) => from_rows(stack, table),
        _ => Err(EXPECTED_FORM.into()),
    }
}

/// Checks the size, and returns a bitmap whose pixels are still to be added.
fn empty_bitmap(width: usize, height: usize) -> Result<Bitmap, String> {
    if width.max(height) > MAX_SIDE {
        let limit = format!("{MAX_SIDE} x {MAX_SIDE}");
        return Err(format!("it is {width} x {height} pixels, past the limit of {limit}"));
    }
    Ok(Bitmap { width: width as u16, height: height as u16, pixels: Vec::new() })
}

fn from_rows(stack: &mut Stack, sprite: Table) -> Result<Bitmap, String> {
    if let Some(key) =
        stack.text_keys(sprite).iter().find(|key| *key != "rows" && *key != "palette")
    {
        return Err(format!("it has no field `{key}`; {}", did_you_mean(key, ["rows", "palette"])));
    }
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
    let mut bitmap = empty_bitmap(width, rows.length())?;
    for y in 1..=rows.length() {
        let row = row(stack, y)?;
        let length = row.chars().count();
        if length != width {
            return Err(format!("row {y} is {length} wide, and row 1 is {width}"));
        }
        for letter in row.chars() {
            bitmap.pixels.push(stack.scope(|stack| pixel(stack, palette, letter, y))?);
        }
    }
    Ok(bitmap)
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

/// Whether a file that starts with these bytes is a PNG image that is small enough for a sprite.
pub fn may_be_sprite(start: &[u8]) -> bool {
    let mut decoder = png::Decoder::new(Cursor::new(start));
    decoder.read_header_info().is_ok_and(|info| info.width.max(info.height) as usize <= MAX_SIDE)
}

fn from_image(path: &str, source: &Source) -> Result<Bitmap, String> {
    let Some(bytes) = source.others.get(path) else {
        let images = source.others.keys().map(String::as_str).filter(|it| !it.ends_with(".lua"));
        let hint = if source.others.is_empty() {
            "a mod with images is a folder, with them beside its `init.lua`".into()
        } else {
            did_you_mean(path, images)
        };
        return Err(format!("this mod's folder has no image `{path}`; {hint}"));
    };
    let damaged = |error: png::DecodingError| format!("`{path}` is not a good PNG image: {error}");
    let mut decoder = png::Decoder::new(Cursor::new(&**bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (width, height) = reader.info().size();
    let mut bitmap = empty_bitmap(width as usize, height as usize)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    let pixel = |samples: &[u8]| match *samples {
        [grey, alpha] => [grey, grey, grey, alpha],
        _ => samples.try_into().unwrap_or_default(),
    };
    bitmap.pixels = samples.chunks(frame.color_type.samples()).map(pixel).collect();
    Ok(bitmap)
}
